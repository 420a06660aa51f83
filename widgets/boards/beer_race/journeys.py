"""Journeys across the map: the quickest route by each way, how long it takes, and who uses it."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from heapq import heappop, heappush
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, cast

from tabletop.engine.chance import Chance, Seeded
from tabletop.engine.game import Game
from tabletop.engine.match import Match
from tabletop.engine.odds import outcomes
from tabletop.engine.pieces import Row, Rows
from tabletop.games.beer_race import actions
from tabletop.games.beer_race import terms as t
from tabletop.games.beer_race.components import Action, Components, Place
from tabletop.games.beer_race.rules import Race
from tabletop.solver.distribution import Distribution
from tabletop.support.charts import COLOURS, GREY, ChartSpec, chart, level, line
from tabletop.support.errors import TabletopError, quote, suggest, whole_number
from tabletop.support.markup import html
from tabletop.support.words import counted, percent

from ...kit import fans

WAYS = ("Bike", "Public transport", "Hitchhiking")
BIKE = 0
HORIZON = 120  # TU. What takes longer is the distribution's `error`
DASHES = ("solid", "9px,4px", "3px,3px")  # the same at any width
SQUASH = 0.635  # a degree of longitude here, in degrees of latitude

Tries = dict[tuple[bool, int], Fraction]  # whether one try arrives, and the TU that it takes


class Journey(NamedTuple):
    way: str
    stops: list[str]
    times: Distribution[int]

    def _repr_html_(self) -> str:
        times = self.times
        spread = f"At best {min(times)} TU, and {float(times.mean):.1f} on average."
        return html(WAYS[t.ACTIONS.index(self.way)], " → ".join(self.stops), spread)


def place_named(box: Components, name: str) -> Place:
    if name not in box.place_at:
        raise TabletopError(f"There is no place {quote(name)}. {suggest(name, box.place_at)}")
    return box.places[box.place_at[name]]


def plain_race(game: Game) -> Race:
    """A race with the usual rules: no event, character or card is in force."""
    race = cast(Race, game.deal(Seeded(0)))
    for racer in race.racers:
        racer.rules, racer.clock = race.box.rules.copy(), 0
    return race


def tries_at(race: Race, leg: Action) -> Tries:
    def one_try(chance: Chance) -> tuple[bool, int]:
        trial = race.copy()
        racer, trial.dusk = trial.racers[trial.active], 1000
        return actions.carry_out(trial, racer, leg, chance), racer.clock

    return dict(outcomes(one_try))


def onward(waiting: dict[int, Any], tries: Tries, horizon: int) -> dict[int, Any]:
    """From the chance of each time of setting out, that of each time of arriving."""
    arrived: dict[int, Any] = {}
    for now in range(horizon):
        for (moved, time), p in tries.items():
            if now in waiting and now + time <= horizon:
                then = arrived if moved else waiting
                then[now + time] = then.get(now + time, 0) + waiting[now] * p
    return arrived


def journey(game: Game, start: str, end: str, way: str, offer: int = 0) -> Journey:
    """The route that is quickest on average by one way, with the exact chance of each time.

    Where that way does not run, the racer cycles. `offer` is what each driver is offered.
    """
    if way not in t.ACTIONS[:3]:
        raise TabletopError(f"There is no way {quote(way)}. {suggest(way, t.ACTIONS[:3])}")
    race, kind = plain_race(game), t.ACTIONS.index(way)
    rules, places = race.racers[race.active].rules, race.box.places
    rules[t.LIFT_FACES] = min(6, rules[t.LIFT_FACES] + whole_number("offer", offer, 0, 6))
    known: dict[tuple[int, int], Tries] = {}
    goal, seen = place_named(race.box, end).number, set[int]()
    first = place_named(race.box, start).number
    paths: list[tuple[Fraction, list[int], list[Tries]]] = [(Fraction(0), [first], [])]
    while paths and paths[0][1][-1] != goal:
        spent, stops, legs = heappop(paths)
        if stops[-1] in seen:
            continue
        seen.add(stops[-1])
        ways = places[stops[-1]].legs
        best = {leg.to: leg for wanted in (BIKE, kind) for leg in ways if leg.kind == wanted}
        for to, leg in best.items():
            if (leg.kind, leg.time) not in known:
                known[leg.kind, leg.time] = tries_at(race, leg)
            tries = known[leg.kind, leg.time]
            if arrives := sum(p for (moved, _), p in tries.items() if moved):
                mean = Fraction(sum(time * p for (_, time), p in tries.items())) / arrives
                heappush(paths, (spent + mean, [*stops, to], [*legs, tries]))
    times = {0: 1.0}
    for tries in paths[0][2] if paths else ():
        times = onward(times, tries, HORIZON)
    if not paths or not times:
        raise TabletopError(f"No {way} route joins {start} and {end} within {HORIZON} TU.")
    spread = Distribution(dict(sorted(times.items())), max(0, 1 - sum(times.values())), "TU")
    return Journey(way, [places[stop].name for stop in paths[0][1]], spread)


@chart
def risk_against_time(journeys: Sequence[Journey], left: int) -> ChartSpec:
    """Each journey's chance of being over within each time, and within `left` TU."""
    left = whole_number("left", left, 0, HORIZON)
    times = range(max(left + 4, *[2 * min(one.times) for one in journeys], 24) + 1)
    traces, chances = [], []
    for one in journeys:
        way = t.ACTIONS.index(one.way)
        trace = line(way, WAYS[way], times, [round(float(one.times.at_most(n)), 6) for n in times])
        traces.append(trace | {"mode": "lines", "line": trace["line"] | {"shape": "hv"}})
        chances.append(f"{WAYS[way].lower()} {percent(trace['y'][left])}")
    reading = f"The chance of arriving within {left} TU: {', '.join(chances)}."
    layout = {
        "yaxis": {"tickformat": ".0%", "range": [-0.03, 1.03]},
        "shapes": [level("x", left)],
    }
    return ChartSpec(
        "Risk against time", reading, "TU allowed", "In time", traces, layout, height=240
    )


@cache
def _border() -> Row:
    """From the board's own sketch."""
    sketch = Path(__file__).with_name("belgium.js").read_text(encoding="utf-8")
    parts = dict(re.findall(r"const (\w+) = points\(\s*[`\"]([^`\"]+)", sketch))
    pairs = " ".join(parts[name] for name in ("COAST", "NORTH", "SOUTH", "WEST")).split()
    x, y = ([float(pair.split(",")[at]) for pair in [*pairs, pairs[0]]] for at in (0, 1))
    look = {
        "fill": "toself",
        "fillcolor": fans.tint(GREY, 0.1),
        "line": {"color": GREY, "width": 1},
    }
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "hoverinfo": "skip", **look}


def _map(
    game: Game,
    reading: str,
    legs: Mapping[tuple[int, str, str], float],
    named: Sequence[str],
    table: Rows,
) -> ChartSpec:
    """`legs` has the width of each line, by its way and its two ends."""
    at = {row["name"]: (row["east"] / 1000, row["north"] / 1000) for row in game.sheets["places"]}
    traces: Rows = [_border() | {"showlegend": False}]
    drawn: dict[tuple[int, float], Row] = {}
    for (way, start, end), width in sorted(legs.items()):
        if (way, width) not in drawn:
            first = not any(other == way for other, _ in drawn)
            trace = line(way, WAYS[way], [], [], legendgroup=WAYS[way], showlegend=first)
            look = {"color": COLOURS[way], "width": width, "dash": DASHES[way]}
            drawn[way, width] = trace | {"mode": "lines", "line": look, "hoverinfo": "skip"}
        aside = 0.014 * (way - 1)  # so that two ways on one road both show
        drawn[way, width]["x"] += [at[start][0] + aside, at[end][0] + aside, None]
        drawn[way, width]["y"] += [at[start][1] + aside, at[end][1] + aside, None]
    x, y = zip(*at.values(), strict=True)
    places = {"type": "scatter", "mode": "markers+text", "x": x, "y": y, "showlegend": False}
    places |= {"text": [name * (name in named) for name in at], "textposition": "top center"}
    places |= {"hovertext": list(at), "hoverinfo": "text", "marker": {"color": GREY, "size": 6}}
    layout = {
        "xaxis": {"visible": False},
        "yaxis": {"visible": False, "scaleanchor": "x", "scaleratio": 1 / SQUASH},
        "margin": {"l": 0, "r": 0, "t": 24, "b": 0},
        "showlegend": True,
    }
    traces += [*drawn.values(), places]
    return ChartSpec("On the map", reading, "", "", traces, layout, table, 400)


@chart
def route_map(game: Game, journeys: Sequence[Journey]) -> ChartSpec:
    """The route of each journey."""
    legs = {
        (t.ACTIONS.index(one.way), start, end): 3.0
        for one in journeys
        for start, end in pairwise(one.stops)
    }
    table = [
        {"Way": WAYS[t.ACTIONS.index(one.way)], "Route": ", ".join(one.stops)}
        | {"Average TU": round(float(one.times.mean), 3)}
        for one in journeys
    ]
    means = ", ".join(f"{str(row['Way']).lower()} {row['Average TU']:.1f} TU" for row in table)
    ends = [one.stops[at] for one in journeys for at in (0, -1)]
    return _map(game, f"The quickest routes take, on average: {means}.", legs, ends, table)


@chart
def trail_map(races: Sequence[Match] | Match, seat: int | None = None) -> ChartSpec:
    """Where one seat, or every seat, has travelled in some races. Busier roads are wider."""
    races = fans.checked(races, "beer-race")
    game = races[0].game
    seats = range(game.seats) if seat is None else [whole_number("seat", seat, 0, game.seats - 1)]
    used: Counter[tuple[int, str, str]] = Counter()
    for match in races:
        race = cast(Race, match.state)
        for one in seats:
            here = race.box.places[0].name
            for leg in race.racers[one].trail:
                there = race.box.places[leg.to].name
                if leg.kind >= 0:  # or it is the short game's start
                    used[leg.kind, min(here, there), max(here, there)] += 1
                here = there
    most, trips = max(used.values(), default=1), used.total()
    widest = 7 if len(races) > 1 else 3
    legs = {leg: max(0.5, round(2 * widest * count / most) / 2) for leg, count in used.items()}
    by_way = [sum(n for (kind, *_), n in used.items() if kind == way) for way in range(len(WAYS))]
    shares = ", ".join(
        f"{w.lower()} {percent(n / (trips or 1))}" for w, n in zip(WAYS, by_way, strict=True)
    )
    reading = f"{counted(trips, 'trip')}: {shares}." if trips else "Nobody has set out yet."
    table = [
        {"Way": WAYS[way], "Between": f"{start} and {end}", "Trips": count}
        for (way, start, end), count in used.most_common()
    ]
    far = [row["name"] for row in game.sheets["places"] if row["points"] >= 4]
    return _map(game, reading, legs, [game.sheets["places"][0]["name"], *far], table)
