"""Race for the Title's description: its players, options and sheet."""

from typing import ClassVar, cast

from ...engine.estimates import Features, Weights, weights_in
from ...engine.game import Game, SheetReader
from ...engine.options import Option
from ...engine.pieces import Move
from ...engine.state import State
from . import estimate, heuristics, sheets
from .components import Components
from .matchday import RESULTS
from .rules import Season


class RaceForTheTitle(Game):
    name: ClassVar[str] = "race-for-the-title"
    title: ClassVar[str] = "Race for the Title"
    goal: ClassVar[str] = "Build a squad, win matches, and be first to the top of the league table."
    unit: ClassVar[str] = "league points"
    player_counts: ClassVar[tuple[int, ...]] = (1, 2, 3, 4)
    results: ClassVar[dict[str, tuple[str, ...]]] = {"match": RESULTS}
    styles: ClassVar[tuple[str, ...]] = ("attack", "income", "thin")
    WEIGHTS: ClassVar[Weights] = weights_in("tabletop.games.race_for_the_title")
    OPTIONS: ClassVar[dict[str, Option]] = {
        "target": Option(70, "League points that win the title", low=3, high=200),
        "choose_clubs": Option(True, "Managers choose their clubs"),
        "max_turns": Option(5000, "Turns before a game is given up", low=1, source="ruling"),
    }
    SHEETS: ClassVar[dict[str, SheetReader]] = {"cards": sheets.CARDS}

    def prepare(self) -> None:
        self.box = Components(self.players, self.options, self.sheets)
        self.scouting = heuristics.Scouting(self.box)
        self.seats = self.box.seats

    def new_state(self) -> Season:
        return Season(self, self.box)

    def rate(self, state: State, moves: list[Move], style: str = "") -> list[float]:
        return heuristics.rate(cast(Season, state), moves, style, self.scouting)

    def shortlist(self, state: State, moves: list[Move]) -> list[Move]:
        """Actions are free, so they come first. A search would skip one to avoid a poor sequel."""
        return [move for move in moves if move.kind == "action"] or moves

    def features(self, state: State) -> Features:
        return estimate.features(cast(Season, state), self.scouting)
