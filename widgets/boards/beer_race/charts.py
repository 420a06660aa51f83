from typing import cast

from tabletop.engine.pieces import Row, Rows
from tabletop.games.beer_race import terms as t
from tabletop.games.beer_race.rules import Race
from tabletop.sessions.views import MatchLike
from tabletop.support.charts import ChartSpec, bars, chart, level, line

CLOCK = "Race time (TU)"


def _over_time(match: MatchLike, column: str) -> Rows:
    """A line for each racer against their own clock, as turns differ in length."""
    traces, steps = [], match.rows_by_step()
    for seat in range(match.game.players):
        points: list[tuple[int, int]] = []
        for rows in steps:
            if points[-1:] != [point := (rows[seat]["clock"], rows[seat][column])]:
                points.append(point)
        times, values = zip(*points, strict=True)
        trace = line(seat, match.state.name(seat), times, values)
        trace["line"]["shape"] = "hv"
        traces.append(trace | {"mode": "lines" if len(points) > 1 else "markers"})
    return traces


def _days(race: Race) -> tuple[Rows, dict[str, list[float]]]:
    """A line at each dawn, and an axis for the whole race."""
    dusks = race.box.dusks
    dawns = [level("x", dusk, f"Day {day}") for day, dusk in enumerate(dusks[:-1], 2)]
    return dawns, {"range": [-1, dusks[-1] + 1]}


@chart
def vp_race(match: MatchLike) -> ChartSpec:
    """Each racer's VP against the time that they have used."""
    race = cast(Race, match.state)
    ranked = sorted(range(match.game.players), key=lambda seat: -match.scores[seat])
    first, second = (match.scores[seat] for seat in ranked[:2])
    reading = f"{race.name(ranked[0])} {'won' if race.over else 'leads'} by {first} to {second}."
    traces = _over_time(match, "score")
    dawns, clock = _days(race)
    values = [value for trace in traces for value in trace["y"]]
    points = {"range": [min(values) - 2, max(20, max(values) * 1.1)]}
    layout = {"xaxis": clock, "yaxis": points, "shapes": dawns}
    reading = f"Level at {first} VP." if first == second else reading
    return ChartSpec("VP race", reading, CLOCK, "VP", traces, layout, _by_time(traces), height=220)


@chart
def level_curves(match: MatchLike) -> ChartSpec:
    """Each racer's alcohol level, or sugar level, with the limits that matter."""
    race = cast(Race, match.state)
    box = race.box
    traces = _over_time(match, "level")
    highest = max(traces, key=lambda trace: max(trace["y"]))
    peak = max(highest["y"])
    reading = f"{highest['name']} has been highest, at {peak}." if peak else "Everyone is at 0."
    dawns, clock = _days(race)
    limits = [
        level("y", box.rules[t.BIKE_LIMIT], "bike limit"),
        level("y", box.late_level, "late start"),
    ]
    for limit in limits:  # levels start low, so there is room on the left
        limit["label"]["textposition"] = "start"
    levels = {"range": [-0.4, box.top_level + 0.6]}
    layout = {"xaxis": clock, "yaxis": levels, "shapes": dawns + limits}
    title, label = box.say("Alcohol"), box.say("Alcohol level")
    return ChartSpec(title, reading, CLOCK, label, traces, layout, _by_time(traces), height=220)


def _by_time(traces: Rows) -> Rows:
    """A row for each time, with the last value of each racer who had got that far."""
    rows: Rows = [{CLOCK: time} for time in sorted({x for trace in traces for x in trace["x"]})]
    for trace in traces:
        values, value = dict(zip(trace["x"], trace["y"], strict=True)), None
        for row in rows:
            value = values.get(row[CLOCK], value)
            row[trace["name"]] = value if row[CLOCK] <= trace["x"][-1] else None
    return rows


def score_sheet(view: Row) -> Rows:
    """Each racer's VP by source, and in all."""
    racers = dict(zip(view["names"], view["racers"], strict=True))
    rows = [
        {"VP from": source.capitalize()} | {name: r["points"][source] for name, r in racers.items()}
        for source in t.SOURCES
        if any(racer["points"][source] for racer in racers.values())
    ]
    return [*rows, {"VP from": "Total"} | dict(zip(racers, view["scores"], strict=True))]


@chart
def score_by_source(match: MatchLike) -> ChartSpec:
    """Where each racer's VP came from. Once the race is over, this is the final score."""
    race = cast(Race, match.state)
    sources = [source.capitalize() for source in t.SOURCES]
    traces = [
        bars(seat, race.name(seat), sources, racer.points) for seat, racer in enumerate(race.racers)
    ]
    seat = max(range(len(traces)), key=lambda seat: (seat in race.winners, match.scores[seat]))
    best, source = max(zip(race.racers[seat].points, t.SOURCES, strict=True))
    reading = (
        f"{'At the finish' if race.over else 'So far'}, {race.name(seat)}'s best source is "
        f"{source}: {best} of {match.scores[seat]} VP."
    )
    layout = {"xaxis": {"tickangle": -45, "dtick": 1}, "yaxis": {"rangemode": "tozero"}}
    reading = reading if best else "Nobody has scored yet."
    table = score_sheet(match.view(None))
    return ChartSpec("Score by source", reading, "Source", "VP", traces, layout, table, height=220)
