"""The race's description: its players, options and sheets."""

from typing import ClassVar, cast

from ...engine.estimates import Features, Weights, weights_in
from ...engine.game import Game, SheetReader
from ...engine.options import Option
from ...engine.pieces import Move
from ...engine.state import State
from . import estimate, heuristics, sheets
from .components import Components
from .routes import Planner
from .rules import RESULTS, Race
from .theme import THEMES


class BeerRace(Game):
    name: ClassVar[str] = "beer-race"
    title: ClassVar[str] = "The Belgian Beers Race"
    goal: ClassVar[str] = (
        "Tour Belgium's breweries for the most points, and be back at the Grand-Place in time."
    )
    unit: ClassVar[str] = "VP"
    player_counts: ClassVar[tuple[int, ...]] = (2, 3, 4)
    rules_version: ClassVar[int] = 2
    older_rules: ClassVar[tuple[int, ...]] = (1,)
    secrets: ClassVar[bool] = True
    results: ClassVar[dict[str, tuple[str, ...]]] = RESULTS
    assumption: ClassVar[str] = "Nobody plays a further Confrontation card."
    styles: ClassVar[tuple[str, ...]] = (
        "bike", "public-transport", "hitchhike", "no-tasting", "wanderer", "peaceful",
    )  # fmt: skip
    WEIGHTS: ClassVar[Weights] = weights_in("tabletop.games.beer_race")
    OPTIONS: ClassVar[dict[str, Option]] = {
        "confrontation": Option(True, "Confrontation cards and the Exchange"),
        "events": Option(True, "An event for each day"),
        "characters": Option(True, "Characters"),
        "draft": Option(False, "Draft the Confrontation cards"),
        "short": Option(False, "The short game: two days"),
        "theme": Option("beer", "Theme", choices=THEMES, source="stand-in"),
    }
    SHEETS: ClassVar[dict[str, SheetReader]] = {
        "numbers": sheets.NUMBERS,
        "places": sheets.PLACES,
        "routes": sheets.ROUTES,
        "objectives": sheets.OBJECTIVES,
        "cards": sheets.CARDS,
    }

    def prepare(self) -> None:
        self.box = Components(self.players, self.options, self.sheets)
        self.planner = Planner(self.box)

    def heading(self) -> str:
        return self.box.say(self.title)

    def new_state(self) -> Race:
        return Race(self, self.box)

    def rate(self, state: State, moves: list[Move], style: str = "") -> list[float]:
        return heuristics.rate(cast(Race, state), moves, self.planner, style)

    def features(self, state: State) -> Features:
        return estimate.features(cast(Race, state), self.planner)
