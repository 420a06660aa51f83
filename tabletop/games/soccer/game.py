"""Stupid Little Soccer Game's description: its players, options and sheet."""

from collections.abc import Sequence
from typing import ClassVar, Final, cast

from ...engine.estimates import Features, Weights, weights_in
from ...engine.game import Game, SheetReader
from ...engine.match import Match
from ...engine.options import Option
from ...engine.pieces import Move
from ...engine.state import State
from . import estimate, heuristics, line_ups, sheets
from .components import RESULTS, Components
from .position import DRAFT
from .rules import Fixture

SOLVABLE: Final = 8  # unplayed cards, with the keepers: each one more triples the positions


class Soccer(Game):
    name: ClassVar[str] = "soccer"
    title: ClassVar[str] = "Stupid Little Soccer Game"
    goal: ClassVar[str] = "Draft a team, then score more goals before your players run out."
    unit: ClassVar[str] = "goals"
    results: ClassVar[dict[str, tuple[str, ...]]] = RESULTS
    assumption: ClassVar[str] = "Until a reaction is chosen, odds assume the best one."
    styles: ClassVar[tuple[str, ...]] = ("passing", "long-ball", "shoot-on-sight")
    horizon: ClassVar[int] = 6
    WEIGHTS: ClassVar[Weights] = weights_in("tabletop.games.soccer")
    OPTIONS: ClassVar[dict[str, Option]] = {
        "field_players": Option(10, "Field players in a team", low=2, high=30),
        "max_turns": Option(1000, "Turns before a match is abandoned", low=1, source="ruling"),
    }
    SHEETS: ClassVar[dict[str, SheetReader]] = {"cards": sheets.CARDS}

    def prepare(self) -> None:
        self.box = Components(self.options, self.sheets)

    def new_state(self) -> Fixture:
        return Fixture(self, self.box)

    def kick_off(self, blues: Sequence[str], reds: Sequence[str], seed: object = None) -> Match:
        """A match just after a draft that gave each team these players, its keeper among them."""
        return line_ups.kick_off(self, blues, reds, seed)

    def rate(self, state: State, moves: list[Move], style: str = "") -> list[float]:
        return heuristics.rate(cast(Fixture, state), moves, style)

    def worth_solving(self, state: State) -> bool:
        fixture = cast(Fixture, state)
        unplayed = len(fixture.teams[0]) + len(fixture.teams[1])
        return fixture.phase != DRAFT and unplayed <= SOLVABLE

    def features(self, state: State) -> Features | None:
        return estimate.features(cast(Fixture, state))

    def estimate(self, state: State) -> list[float]:
        return estimate.chances(cast(Fixture, state))
