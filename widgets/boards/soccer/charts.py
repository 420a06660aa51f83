from tabletop.engine.pieces import Row, Rows
from tabletop.sessions.views import MatchLike
from tabletop.support.charts import COLOURS, GOLD, GREY, SYMBOLS, ChartSpec, bars, chart, line
from tabletop.support.words import counted

# Up the timeline's axis, from -1 to 3: the Blues attack upwards.
PLACES = ("Blue goal", "Blue end", "Midfield", "Red end", "Red goal")
STRENGTHS = {
    "Defence": lambda card: card["defence"],
    "Long pass": lambda card: card["skill"] * (card["skill_name"] == "long pass"),
    "Long shots": lambda card: card["skill"] * (card["skill_name"] == "long shots"),
    "Shot power": lambda card: card["skill"] * (card["skill_name"] == "shot power"),
}


def _turn_axis(history: Rows) -> Row:
    return {"range": [-0.5, max(12, history[-1]["turn"]) + 0.7]}


def _marks(name: str, x: list[int], y: list[int], marker: Row, text: list[str]) -> Row:
    trace = {"type": "scatter", "mode": "markers", "name": name, "x": x, "y": y, "marker": marker}
    return trace | {"text": text, "hoverinfo": "x+text"}


@chart
def match_timeline(match: MatchLike) -> ChartSpec:
    """Where the ball was after each turn and who had it, with every save and goal."""
    view, history = match.view(None), match.history_rows()
    names, rows = view["names"], [row for row in history if row["seat"] == 0]
    path = line(0, "The ball", [row["turn"] for row in rows], [row["zone"] for row in rows])
    path |= {"mode": "lines", "line": {"color": GREY, "width": 1.5}, "showlegend": False}
    traces = [path | {"hoverinfo": "skip"}]
    for seat, name in enumerate(names):
        held = [row for row in rows if row["possession"] != seat]  # the rows are the Blues'
        marker = {"color": COLOURS[seat], "symbol": SYMBOLS[seat], "size": 8}
        turns, zones = [row["turn"] for row in held], [row["zone"] for row in held]
        traces.append(_marks(name, turns, zones, marker, [f"{name} on the ball"] * len(held)))
    shots = match.events("goal") + match.events("save")
    for kind, symbol, size, colour in (("save", "x", 8, GREY), ("goal", "star", 15, GOLD)):
        some = [shot for shot in shots if shot["kind"] == kind]
        traces.append(
            _marks(
                kind.capitalize(),
                [shot["turn"] for shot in some],
                [-1 if shot["active"] else 3 for shot in some],
                {"symbol": symbol, "size": size, "color": colour},
                [shot["players"][0] for shot in some],
            )
        )
    told = {shot["turn"]: f"{shot['players'][0]}: {shot['kind']}" for shot in shots}
    table = [
        {"Turn": row["turn"], "Ball": PLACES[row["zone"] + 1]}
        | {"Possession": names[1 - row["possession"]], "Shot": told.get(row["turn"], "")}
        for row in rows
    ]
    blues, reds = view["shots"]
    reading = f"{names[0]} has had {counted(blues, 'shot')}, and {names[1]} {reds}."
    layout = {
        "xaxis": _turn_axis(history),
        "yaxis": {"range": [-1.5, 3.5], "tickvals": list(range(-1, 4)), "ticktext": PLACES}
        | {"zeroline": False},
    }
    return ChartSpec("Match timeline", reading, "Turn", "The ball", traces, layout, table)


@chart
def expected_goals(match: MatchLike) -> ChartSpec:
    """Each team's goals, beside the sum of its shots' exact chances of scoring."""
    view, history = match.view(None), match.history_rows()
    traces = []
    for seat, name in enumerate(("Blue", "Red")):  # short, to keep the legend to two lines
        rows = [row for row in history if row["seat"] == seat]
        for column, label, dash in (
            ("score", "goals", "solid"),
            ("expected_goals", "expected", "dot"),
        ):
            turns, values = [row["turn"] for row in rows], [row[column] for row in rows]
            trace = line(seat, f"{name} {label}", turns, values, yhoverformat=".2f")
            trace["mode"] = "lines+markers" if column == "score" else "lines"
            trace["line"] |= {"dash": dash, "shape": "hv"}
            traces.append(trace)
    goals, expected = view["scores"], view["expected_goals"]
    reading = (
        f"The shots were worth {expected[0]:.1f} goals to {expected[1]:.1f}, "
        f"and the score is {goals[0]}–{goals[1]}."
    )
    layout = {
        "xaxis": _turn_axis(history),
        "yaxis": {"range": [-0.15, max(2, *goals, *expected) + 0.3], "tick0": 0, "dtick": 1},
    }
    reading = reading if any(view["shots"]) else "Each shot will add its exact chance of scoring."
    return ChartSpec("Expected goals", reading, "Turn", "Goals", traces, layout)


@chart
def team_strength(match: MatchLike) -> ChartSpec:
    """The numbers on each team's cards, added up."""
    view = match.view(None)
    squads = [team + pile for team, pile in zip(view["teams"], view["piles"], strict=True)]
    totals = [[sum(map(number, squad)) for number in STRENGTHS.values()] for squad in squads]
    traces = [bars(seat, name, STRENGTHS, totals[seat]) for seat, name in enumerate(view["names"])]
    reading = (
        f"{view['names'][0]} has {sum(totals[0])} points on {counted(len(squads[0]), 'card')}, "
        f"and {view['names'][1]} {sum(totals[1])} on {len(squads[1])}."
    )
    reading = reading if any(squads) else "The bars grow as each team signs its players."
    layout = {"yaxis": {"range": [0, max(15, *totals[0], *totals[1]) + 2]}}
    return ChartSpec("Team strength", reading, "Number on the cards", "Team total", traces, layout)
