"""The odds explorer: how long does a route take, and will you get home in time?"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import cast

from tabletop.engine.chance import Chance
from tabletop.engine.game import Game
from tabletop.games.beer_race import actions
from tabletop.games.beer_race import terms as t
from tabletop.games.beer_race.components import Action, Components
from tabletop.games.beer_race.game import BeerRace
from tabletop.games.beer_race.racer import Racer
from tabletop.games.beer_race.rules import Race
from tabletop.support.charts import ChartSpec, bars, chart, line
from tabletop.support.errors import TabletopError, quote, suggest, whole_number
from tabletop.support.words import percent

from ...kit import blocks as b
from ...kit.frames import Blocks
from .journeys import WAYS, onward, place_named, plain_race, tries_at

HORIZON = 12  # TU shown in a route's chart


def _legs(box: Components, start: str, end: str) -> list[Action]:
    to = place_named(box, end).number
    return [leg for leg in place_named(box, start).legs if leg.to == to]


def journey_time(
    game: Game, places: Sequence[str], way: str, chance: Chance, limit: int = 8
) -> int | None:
    """The TU that a journey through `places` takes, or None if it takes more than `limit`.

    `way` is "bike", "public-transport" or "hitchhike". With no lift, the racer tries again.
    """
    if way not in t.ACTIONS[:3]:
        raise TabletopError(f"There is no way {quote(way)}. {suggest(way, t.ACTIONS[:3])}")
    race = plain_race(game)
    racer, race.dusk = race.racers[race.active], whole_number("limit", limit, 1, 1000)
    for start, end in pairwise(places):
        legs = [leg for leg in _legs(race.box, start, end) if t.ACTIONS[leg.kind] == way]
        if not legs:
            raise TabletopError(f"No {way} route joins {start} and {end}.")
        while not actions.carry_out(race, racer, legs[0], chance):
            if racer.clock + racer.time_for(legs[0]) > race.dusk:
                return None
    return racer.clock


def _arrivals(race: Race, leg: Action) -> dict[int, Fraction]:
    """The chance of arriving after each time within the horizon, from the rules' own one try."""
    arrived = onward({0: Fraction(1)}, tries_at(race, leg), HORIZON)
    return dict(sorted(arrived.items()))


@chart
def route_times(game: Game, start: str, end: str, lift_faces: int | None = None) -> ChartSpec:
    """The exact chance of each journey time between two neighbours, for each way to travel."""
    race = plain_race(game)
    if lift_faces is not None:
        race.racers[race.active].rules[t.LIFT_FACES] = whole_number("lift_faces", lift_faces, 0, 6)
    times = {leg.kind: _arrivals(race, leg) for leg in _legs(race.box, start, end)}
    if not times:
        raise TabletopError(f"No route joins {start} and {end}.")
    data = [
        bars(way, WAYS[way], chances, map(float, chances.values()), width=0.28)
        for way, chances in times.items()
    ]
    best = [
        f"{WAYS[way].lower()} {min(chances)} TU (chance {chances[min(chances)]})"
        for way, chances in times.items()
        if chances
    ]
    reading = f"At best: {', '.join(best)}." if best else f"It takes over {HORIZON} TU."
    table = [
        {"TU": time} | {WAYS[way]: str(chances.get(time, 0)) for way, chances in times.items()}
        for time in sorted({time for chances in times.values() for time in chances})
    ]
    layout = {"xaxis": {"dtick": 1, "range": [0.4, HORIZON + 0.6]}, "yaxis": {"tickformat": ".0%"}}
    return ChartSpec(f"{start} to {end}", reading, "Time taken (TU)", "Chance", data, layout, table)


@chart
def way_home(game: Game, start: str, left: int = 8, lift_faces: int | None = None) -> ChartSpec:
    """The chance of getting home within each time, by each way alone and by the surest mix."""
    box, planner = cast(BeerRace, game).box, cast(BeerRace, game).planner
    at, left = place_named(box, start).number, whole_number("left", left, 0, box.days[-1])
    traces = []
    for number, name in enumerate([*WAYS, "The surest mix"]):
        racer = Racer()
        racer.rules = box.rules.copy()
        if lift_faces is not None:
            racer.rules[t.LIFT_FACES] = whole_number("lift_faces", lift_faces, 0, 6)
        for way in range(len(WAYS)):
            racer.rules[t.BANNED + way] = int(number not in (way, len(WAYS)))
        chances = [row[at] for row in planner.home_chances(racer, 0)]
        if any(chances) or number == len(WAYS):  # no lift goes into the middle of Brussels
            traces.append(line(number, name, range(len(chances)), chances))
    surest = percent(chances[left], 1)
    reading = f"With {left} TU left, the surest mix is in time with a chance of {surest}."
    layout = {"yaxis": {"tickformat": ".0%", "range": [-0.03, 1.03]}}
    return ChartSpec(
        f"Home from {start}", reading, "TU left", "Chance of being in time", traces, layout
    )


class Explorer:
    def __init__(self, game: BeerRace) -> None:
        self.game = game
        self.start, self.end = game.box.places[-1].name, ""
        self.left = min(12, game.box.days[-1])
        self.lift_faces = min(6, game.box.rules[t.LIFT_FACES])

    def blocks(self) -> Blocks:
        game, box = self.game, self.game.box
        near = sorted({box.places[leg.to].name for leg in place_named(box, self.start).legs})
        self.end = self.end if self.end in near else near[0]
        return [
            b.heading("Bike, train or thumb?"),
            b.text("These are the usual rules, with no event, character or card.", "quiet"),
            b.row(
                b.choice("From", self, "start", sorted(box.place_at)),
                b.choice("To", self, "end", near),
                b.slider("Faces of the die that give a lift", self, "lift_faces", 0, 6),
                b.slider("TU left on the last day", self, "left", 0, box.days[-1]),
            ),
            b.columns(
                b.chart(route_times.chart(game, self.start, self.end, self.lift_faces)),
                b.chart(way_home.chart(game, self.start, self.left, self.lift_faces)),
            ),
        ]
