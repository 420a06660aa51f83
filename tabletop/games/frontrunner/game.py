"""Frontrunner's description: its players, options and sheets."""

from typing import ClassVar, cast

from ...engine.estimates import Features, Weights, weights_in
from ...engine.game import Game, SheetReader
from ...engine.options import Option
from ...engine.pieces import Move
from ...engine.state import State
from . import estimate, heuristics, sheets
from .components import Components
from .rules import Election


class Frontrunner(Game):
    name: ClassVar[str] = "frontrunner"
    title: ClassVar[str] = "Frontrunner"
    goal: ClassVar[str] = "Pull states to your side, and hold 270 electoral votes on election day."
    unit: ClassVar[str] = "electoral votes"
    player_counts: ClassVar[tuple[int, ...]] = (2, 4)
    secrets: ClassVar[bool] = True
    results: ClassVar[dict[str, tuple[str, ...]]] = {"campaign": ("flip", "no flip")}
    styles: ClassVar[tuple[str, ...]] = ("flipper", "builder")
    horizon: ClassVar[int] = 4
    WEIGHTS: ClassVar[Weights] = weights_in("tabletop.games.frontrunner")
    OPTIONS: ClassVar[dict[str, Option]] = {
        "strategy_cards": Option(36, "Strategy cards in the draw pile", low=4, high=400, step=4),
        "events": Option(5, "Events in the draw pile", high=200),
        "hand_size": Option(5, "Cards in a hand", low=1, high=20),
        "discards": Option(1, "Cards discarded a turn", high=19),
        "literal_ending": Option(False, "An event at the bottom gives one more turn"),
        "neutral_names": Option(False, "Neutral party names", source="ruling"),
        "blanks_to": Option(0, "Seat that starts with the blank cards", high=4, source="ruling"),
    }
    SHEETS: ClassVar[dict[str, SheetReader]] = {
        "states": sheets.STATES,
        "board": sheets.BOARD,
        "cards": sheets.CARDS,
        "blanks": sheets.BLANKS,
    }

    def prepare(self) -> None:
        self.box = Components(self.players, self.options, self.sheets)
        self.sides = tuple([tuple(range(party, self.players, 2)) for party in (0, 1)])

    def new_state(self) -> Election:
        return Election(self, self.box)

    def rate(self, state: State, moves: list[Move], style: str = "") -> list[float]:
        return heuristics.rate(cast(Election, state), moves, style)

    def features(self, state: State) -> Features:
        return estimate.features(cast(Election, state))
