"""Charts of many games, and of one car's life between rebuilds."""

from collections.abc import Sequence
from statistics import fmean

from tabletop.engine.match import Match
from tabletop.engine.pieces import Row, Rows
from tabletop.games.clutch.duel import Build
from tabletop.support.charts import ChartSpec, bars, chart, line
from tabletop.support.words import counted, percent

from ...kit import fans


@chart
def hp_r_fan(
    games: Sequence[Match], names: Sequence[str] | None = None, own: Match | None = None
) -> ChartSpec:
    """Each player's HP and R by turn over many games, with the first seat of `own` laid on top."""
    games = fans.checked(games, "clutch")
    names, last = fans.seat_names(games, names), fans.usual_length(games)
    below = {"yaxis": "y2", "showlegend": False}
    hp = [t for at, name in enumerate(names) for t in fans.fan(games, at, name, "hp", last)]
    r = [t for at, name in enumerate(names) for t in fans.fan(games, at, name, "r", last, **below)]
    rows = zip(fans.fan_table(hp, "HP").values(), fans.fan_table(r, "R").values(), strict=True)
    won = percent(fmean([0 in game.winners for game in games]))
    reading = f"Of {counted(len(games), 'game')}, {names[0]} won {won}. {fans.KEY}"
    traces = hp + r
    if own is not None:
        traces += [fans.own_line(own, "hp"), fans.own_line(own, "r", **below)]
        reading = f"You have {traces[-2]['y'][-1]} HP and {traces[-1]['y'][-1]} R. {fans.KEY}"
    layout = {
        "xaxis": {"anchor": "y2"},
        "yaxis": {"domain": [0.54, 1]},
        "yaxis2": {"domain": [0, 0.46], "title": {"text": "R"}, "rangemode": "tozero"},
    }
    table = [one | other for one, other in rows]
    return ChartSpec("HP and R", reading, "Turn", "HP", traces, layout, table, 400)


def _between_rebuilds(car: Build, limit: int) -> tuple[float, float]:
    """The races that a car runs from full R, and its chance of ending with a blow-up.

    Its driver rebuilds at `limit` R or less.
    """
    damages = {lost: float(p) for lost, p in car.damage().items()}
    races, blown = [0.0] * (car.full_r + 1), [0.0] * (car.full_r + 1)
    moving = 1 - damages.pop(0, 0.0)  # a race with no damage leaves it where it was
    for r in range(limit + 1, car.full_r + 1):
        races[r] = (1 + sum(p * races[r - d] for d, p in damages.items() if d < r)) / moving
        blown[r] = sum(p * (blown[r - d] if d < r else 1) for d, p in damages.items()) / moving
    return races[-1], blown[-1]


@chart
def when_to_rebuild(car: Build) -> ChartSpec:
    """For each R at which a driver might rebuild: the exact blow-ups and turns lost, a race."""
    worst = max(car.damage())
    limits = range(min(worst + 2, car.full_r) if worst else 0)
    table: Rows = []
    for limit in limits:
        races, blown = _between_rebuilds(car, limit)
        lost = blown * car.rebuild_turns(forced=True) + (1 - blown) * car.rebuild_turns()
        row: Row = {"Rebuild at": limit, "Races between rebuilds": races}
        table.append(row | {"Blow-ups (%)": 100 * blown / races, "Turns a race": lost / races})
    blowups, turns = ([row[key] for row in table] for key in ("Blow-ups (%)", "Turns a race"))
    reading = f"The {car.name} takes no damage, so it never needs one."
    if table:
        safest = min(worst, limits[-1])
        reading = (
            f"Driven until it breaks, the {car.name} blows up in {blowups[0]:.0f}% of its "
            f"races and skips {turns[0]:.2f} turns for each. Rebuilt at {safest} R, that is "
            f"{blowups[safest]:.0f}% and {turns[safest]:.2f} turns."
        )
    traces = [
        bars(1, "Races lost to a blow-up", limits, blowups),
        line(0, "Turns skipped a race", limits, turns, yaxis="y2"),
    ]
    layout = {
        "xaxis": {"dtick": 1, "anchor": "y2"},
        "yaxis": {"domain": [0.54, 1], "rangemode": "tozero"},
        "yaxis2": {"domain": [0, 0.46], "title": {"text": "Turns"}, "rangemode": "tozero"},
    }
    x = "Rebuild at this R or less (0 is never)"
    return ChartSpec("When to rebuild", reading, x, "Blow-ups (%)", traces, layout, table, 340)
