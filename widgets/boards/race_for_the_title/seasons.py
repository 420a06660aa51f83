"""Charts of many seasons."""

from collections.abc import Sequence
from statistics import fmean

from tabletop.engine.match import Match
from tabletop.support.charts import ChartSpec, bars, chart, level
from tabletop.support.errors import whole_number
from tabletop.support.words import counted, percent

from ...kit import fans

GAME = "race-for-the-title"


def _titles(seasons: Sequence[Match], seat: int) -> float:
    return fmean([(seat in one.winners) / max(1, len(one.winners)) for one in seasons])


@chart
def league_fan(
    seasons: Sequence[Match], names: Sequence[str] | None = None, own: Match | None = None
) -> ChartSpec:
    """Each club's points by turn over many seasons, with the first club of `own` laid on top."""
    seasons = fans.checked(seasons, GAME)
    names, last = fans.seat_names(seasons, names), fans.usual_length(seasons, 0.9)
    traces = [
        t for at, name in enumerate(names) for t in fans.fan(seasons, at, name, "score", last)
    ]
    table = list(fans.fan_table(traces).values())
    reading = (
        f"In {counted(len(seasons), 'season')}, {names[0]} won {percent(_titles(seasons, 0))} of "
        f"the titles, and the usual season took {fans.usual_length(seasons)} turns. {fans.KEY}"
    )
    if own is not None:
        traces.append(fans.own_line(own, "score"))
        reading = (
            f"After {counted(own.stats['turns'], 'turn')} you have {own.scores[0]}. {fans.KEY}"
        )
    target = seasons[0].game.options["target"]
    title = level("y", target, f"The title: {target}")
    title["label"]["textposition"] = "start"
    layout = {"shapes": [title], "yaxis": {"rangemode": "tozero"}}
    return ChartSpec("The league race", reading, "Turn", "Points", traces, layout, table, 340)


@chart
def league_standings(
    seasons: Sequence[Match], turn: int, names: Sequence[str] | None = None
) -> ChartSpec:
    """The league table after a turn, averaged over many seasons, with how often each club leads."""
    seasons = fans.checked(seasons, GAME)
    names, turn = fans.seat_names(seasons, names), whole_number("turn", turn, 0, 10**6)
    seats = range(len(names))
    tables = [
        [fans.course(one, seat, "score")[: turn + 1][-1] for seat in seats] for one in seasons
    ]
    points = [fmean([table[seat] for table in tables]) for seat in seats]
    leads = [fmean([(t[seat] == max(t)) / t.count(max(t)) for t in tables]) for seat in seats]
    order = sorted(seats, key=lambda seat: -points[seat])
    places = {seat: f"{at}. {names[seat]}" for at, seat in enumerate(order, 1)}
    traces = [
        bars(seat, names[seat], [points[seat]], [places[seat]], orientation="h")
        | {"text": [f"{points[seat]:.1f} points, top in {percent(leads[seat])}"]}
        | {"textposition": "outside", "cliponaxis": False}
        for seat in order[::-1]
    ]
    ended = sum(one.over and one.stats["turns"] <= turn for one in seasons)
    reading = (
        f"On average, {names[order[0]]} has most points. "
        f"Of {counted(len(seasons), 'season')}, {ended or 'none'} had ended."
    )
    table = [{"Club": names[s], "Points": points[s], "Top (%)": 100 * leads[s]} for s in order]
    reach = [0, 1.4 * seasons[0].game.options["target"]]
    layout = {"xaxis": {"range": reach}, "yaxis": {"type": "category"}, "showlegend": False}
    title, height = f"The table after turn {turn}", 90 + 45 * len(names)
    return ChartSpec(title, reading, "Average points", "Place", traces, layout, table, height)
