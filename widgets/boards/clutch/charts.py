from itertools import pairwise

from tabletop.engine.pieces import Row, Rows
from tabletop.games.clutch.duel import Build
from tabletop.sessions.views import MatchLike
from tabletop.support.charts import COLOURS, GREY, SYMBOLS, ChartSpec, chart, line, seat_lines
from tabletop.support.words import listed

# What is marked on the curves: the history column that counts it, and the curve that it sits on.
MARKS = {
    "Race": ("races", "r", {"symbol": "circle-open", "size": 7}),
    "Purchase": ("purchases", "hp", {"symbol": "triangle-up", "size": 12}),
    "Blow-up": ("blowups", "r", {"symbol": "x", "size": 11}),
    "Rebuild": ("rebuilds", "r", {"symbol": "diamond", "size": 10}),
}


def rows_so_far(match: MatchLike) -> Rows:
    """The history, with a race under way as its dials have it, so a chart never lags the board."""
    history, race = match.history_rows(), match.view(None)["race"]
    if match.over:
        return history
    now = match.state.rows(match.state.turns + 1)
    for racer in race["racers"] if race else ():
        now[racer["seat"]]["r"] = max(0, racer["r"])
    return [row for row in history if row["turn"] < now[0]["turn"]] + now


def standing(now: Rows) -> str:
    """Who is fastest and who is most worn, with every tie told as one."""
    hp, r = max(row["hp"] for row in now), min(row["r"] for row in now)
    fastest = [row["name"] for row in now if row["hp"] == hp]
    weakest = [row["name"] for row in now if row["r"] == r]
    speed = (
        f"{fastest[0]} is fastest" if len(fastest) == 1 else f"{listed(fastest, 'and')} are level"
    )
    if len(weakest) == len(now):
        return f"{speed} on {hp} HP, and every car has {r} R."
    who = "but" if weakest == fastest else f"and {listed(weakest, 'and')}"
    verb = "has" if len(weakest) == 1 else "have"
    return f"{speed} on {hp} HP, {who} {verb} the least reliability, {r} R."


def seat_rows(history: Rows, seat: int) -> Rows:
    return [row for row in history if row["seat"] == seat]


@chart
def hp_r_curves(match: MatchLike) -> ChartSpec:
    """Each player's HP and R by turn, with races, purchases, blow-ups and rebuilds marked."""
    history, seats = rows_so_far(match), range(match.game.players)
    traces = []
    for column, more in (("hp", {}), ("r", {"yaxis": "y2", "showlegend": False})):
        for trace in seat_lines(history, column):
            trace["line"] |= {"shape": "hv", "width": 2}
            traces.append(trace | more | {"mode": "lines", "legendgroup": trace["name"]})
    steps = [pair for seat in seats for pair in pairwise(seat_rows(history, seat))]
    happened: dict[tuple[int, int], list[str]] = {}
    for name, (count, column, marker) in MARKS.items():
        rows = [now for before, now in steps if now[count] > before[count]]
        for row in rows:
            happened.setdefault((row["turn"], row["seat"]), []).append(name)
        if rows:  # the legend's key is grey, as the marks themselves take their player's colour
            key: Row = {"x": [None], "y": [None], "marker": marker | {"color": GREY}}
            traces.append(
                {"type": "scatter", "mode": "markers", "name": name, "legendgroup": name} | key
            )
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": name,
                "legendgroup": name,
                "showlegend": False,
                "x": [row["turn"] for row in rows],
                "y": [row[column] for row in rows],
                "yaxis": "y" if column == "hp" else "y2",
                "text": [f"{name}: {row['name']}, {row['car']}" for row in rows],
                "hoverinfo": "text",
                "cliponaxis": False,
                "marker": marker | {"color": [COLOURS[row["seat"]] for row in rows]},
            }
        )
    now = history[-len(seats) :]
    reading = standing(now)
    hps = [row["hp"] for row in history]
    layout = {
        "xaxis": {"anchor": "y2", "range": [-0.3, max(10, now[0]["turn"]) + 0.5]},
        "yaxis": {"domain": [0.55, 1], "range": [min(hps) - 5, max(hps) + 8]},
        "yaxis2": {"domain": [0, 0.47], "title": {"text": "R"}, "rangemode": "tozero"},
        "legend": {"font": {"size": 11}, "tracegroupgap": 0, "traceorder": "normal"},
    }
    changes = history[: len(seats)] + [row for before, row in steps if _changed(before, row)]
    table = [
        {"Turn": row["turn"], "Player": row["name"], "HP": row["hp"], "R": row["r"]}
        | {"Marked": ", ".join(happened.get((row["turn"], row["seat"]), []))}
        for row in sorted(changes, key=lambda row: row["turn"])
    ]
    return ChartSpec("HP and R", reading, "Turn", "HP", traces, layout, table, height(match))


def height(match: MatchLike) -> int:
    """Taller where the legend takes more lines."""
    return 290 + 20 * (match.game.players - 2)


def _changed(before: Row, now: Row) -> bool:
    return any(before[key] != now[key] for key in ("hp", "r", *(m[0] for m in MARKS.values())))


@chart
def trade_off(match: MatchLike) -> ChartSpec:
    """Every car's HP against its R, with each player's path from car to car."""
    rows = match.game.sheets["cards"]
    cars = {row["name"]: row for row in rows if row["kind"] == "car" and row["count"]}
    traces: Rows = [
        {
            "type": "scatter",
            "mode": "markers",
            "name": "All cars",
            "x": [car["hp"] for car in cars.values()],
            "y": [car["r"] for car in cars.values()],
            "text": [f"{name}, Stage {car['stage']}" for name, car in cars.items()],
            "marker": {"color": GREY, "size": 6},
        }
    ]
    history = rows_so_far(match)
    drivers: dict[str, list[str]] = {}
    for seat in range(match.game.players):
        own = seat_rows(history, seat)
        now, path = own[-1], list(dict.fromkeys(row["car"] for row in own))
        for name in path:
            drivers.setdefault(name, []).append(now["name"])
        hps, rs = [[*(cars[name][key] for name in path), now[key]] for key in ("hp", "r")]
        trace = line(seat, now["name"], hps, rs, text=[*path, "Now, with upgrades and damage"])
        symbols = [SYMBOLS[seat]] * len(path) + [f"{SYMBOLS[seat]}-open"]
        trace["marker"] |= {"symbol": symbols, "size": [9] * len(path) + [14]}
        trace["marker"] |= {"opacity": 1, "line": {"width": 2, "color": COLOURS[seat]}}
        traces.append(trace | {"cliponaxis": False})
    slow, fast = [pick(cars.values(), key=lambda car: car["hp"]) for pick in (min, max)]
    reading = (
        f"Cars run from {slow['hp']} HP with {slow['r']} R to {fast['hp']} HP with {fast['r']} R, "
        "and a hollow mark is a player now."
    )
    table = [
        {"Car": name, "Stage": car["stage"], "HP": car["hp"], "R": car["r"]}
        | {"Driven by": ", ".join(drivers.get(name, []))}
        for name, car in cars.items()
    ]
    layout = {"yaxis": {"rangemode": "tozero"}, "legend": {"font": {"size": 11}}}
    return ChartSpec("The trade-off", reading, "HP", "R", traces, layout, table, height(match))


@chart
def survival_curves(*builds: Build, races: int = 8) -> ChartSpec:
    """The exact chance that each car, from `game.build`, is still running after each race."""
    names = [f"{build.name} ({build.hp} HP, {build.r} R)" for build in builds]
    names = [name + " again" * names[:at].count(name) for at, name in enumerate(names)]
    curves = [build.survival(races) for build in builds]
    counts = range(1, races + 1)
    traces = [
        line(at, name, counts, [float(p) for p in curve])
        for at, (name, curve) in enumerate(zip(names, curves, strict=True))
    ]
    lasts = [
        f"{sum(2 * p > 1 for p in curve)}{' or more' * (2 * curve[-1] > 1)} for {name}"
        for name, curve in zip(names, curves, strict=True)
    ]
    reading = f"Races survived more often than not: {', '.join(lasts)}."
    table = [
        {"Races": count}
        | {name: str(curve[count - 1]) for name, curve in zip(names, curves, strict=True)}
        for count in counts
    ]
    layout = {"xaxis": {"dtick": 1}, "yaxis": {"range": [-0.04, 1.04], "tickformat": ".0%"}}
    return ChartSpec(
        "Survival", reading, "Races with no repair", "Still running", traces, layout, table
    )
