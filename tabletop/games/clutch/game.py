"""Clutch's description: its players, options and sheets."""

from collections.abc import Sequence
from typing import ClassVar, cast

from ...engine.estimates import Features, Weights, weights_in
from ...engine.game import Game, SheetReader
from ...engine.options import Option
from ...engine.pieces import Move
from ...engine.state import State
from . import estimate, heuristics, sheets
from .components import Components
from .duel import Build
from .rules import Meet


def _price(default: int, goods: str, source: str) -> Option:
    return Option(default, f"Price of {goods}", low=500, high=100_000, step=500, source=source)


class Clutch(Game):
    name: ClassVar[str] = "clutch"
    title: ClassVar[str] = "Clutch"
    goal: ClassVar[str] = (
        "Buy a faster car, keep its engine alive, and be first to win enough races."
    )
    unit: ClassVar[str] = "races"
    player_counts: ClassVar[tuple[int, ...]] = (2, 3, 4, 5, 6)
    rules_version: ClassVar[int] = 2
    older_rules: ClassVar[tuple[int, ...]] = (1,)
    secrets: ClassVar[bool] = True
    assumption: ClassVar[str] = "Nobody plays another boost or sabotage."
    styles: ClassVar[tuple[str, ...]] = ("climber", "saver", "tuner", "reckless", "charger")
    horizon: ClassVar[int] = 6
    search_style: ClassVar[str] = "charger"
    WEIGHTS: ClassVar[Weights] = weights_in("tabletop.games.clutch")
    OPTIONS: ClassVar[dict[str, Option]] = {
        "races": Option(None, "Races to win", low=1, high=16),
        "races_near_top": Option(False, "Race cards near the top of the deck"),
        "hand_size": Option(7, "Cards in a hand", low=1, high=15),
        "garage_size": Option(2, "Cards that a plain garage stores", high=10, source="stand-in"),
        "garage_price": _price(2_000, "the Advanced Garage", "rulebook"),
        "stage_2_price": _price(5_000, "a Stage 2 car", "rulebook"),
        "stage_3_price": _price(9_000, "a Stage 3 car", "stand-in"),
        "stage_4_price": _price(13_000, "a Stage 4 car", "stand-in"),
        "max_turns": Option(10_000, "Turns before a game is stopped", low=1, source="ruling"),
    }
    SHEETS: ClassVar[dict[str, SheetReader]] = {"cards": sheets.CARDS}

    def prepare(self) -> None:
        self.box = Components(self.players, self.options, self.sheets)

    def new_state(self) -> Meet:
        return Meet(self, self.box)

    def build(self, car: str, upgrades: Sequence[str] = (), r: int | None = None) -> Build:
        """A car from the sheet, with upgrades and `r` R left, to ask for its exact chances."""
        return Build(self.box, car, upgrades, r)

    def rate(self, state: State, moves: list[Move], style: str = "") -> list[float]:
        return heuristics.rate(cast(Meet, state), moves, style)

    def shortlist(self, state: State, moves: list[Move]) -> list[Move]:
        return heuristics.shortlist(cast(Meet, state), moves)

    def features(self, state: State) -> Features:
        return estimate.features(cast(Meet, state))
