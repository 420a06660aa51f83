from tabletop.engine.pieces import Row, Rows
from tabletop.games.race_for_the_title.sheets import CLUBS
from tabletop.sessions.views import MatchLike
from tabletop.support.charts import GOLD, ChartSpec, chart, level, seat_lines
from tabletop.support.words import counted

# Each score's axis, and its share of the height.
PANELS = {"income": ("y", 0.0, 0.29), "defence": ("y2", 0.355, 0.645), "attack": ("y3", 0.71, 1.0)}


def kits(view: Row) -> list[int]:
    """Each club's colour. Until a seat has picked a club, it has one that no club wears."""
    return [
        CLUBS.index(club["club"]) if club["club"] else len(CLUBS) + seat % 2
        for seat, club in enumerate(view["clubs"])
    ]


def _club_lines(view: Row, history: Rows, column: str, **more: object) -> Rows:
    """A line for each club, in the colour of its kit."""
    return [trace | more for trace in seat_lines(history, column, colours=kits(view))]


def _turn_axis(history: Rows) -> Row:
    return {"range": [-0.3, max(10, history[-1]["turn"] * 1.03) + 0.3]}


def _standing(view: Row) -> str:
    first, second, *_ = sorted(view["clubs"], key=lambda club: -club["points"])
    top, gap, target = first["points"], first["points"] - second["points"], view["target"]
    if not top:
        return f"A win is 3 points and a draw 1. The title takes {target}."
    if not gap:
        return f"{first['name']} and {second['name']} are level on {top}."
    if top >= target:
        return f"{first['name']} won the title by {counted(gap, 'point')}."
    return f"{first['name']} leads by {gap}, and needs {target - top} more."


@chart
def league_race(match: MatchLike) -> ChartSpec:
    """Each club's points after each turn, with the title line and the incidents."""
    view, history = match.view(None), match.history_rows()
    lines = _club_lines(view, history, "score")
    points = [dict(zip(line["x"], line["y"], strict=True)) for line in lines]
    incidents = match.events("incident")
    told = {
        entry["turn"]: f"{view['names'][entry['seat']]}: {entry['card']['name']}"
        for entry in incidents
    }
    marks = {
        "type": "scatter",
        "mode": "markers",
        "name": "Incident",
        "x": list(told),
        "y": [points[entry["seat"]][entry["turn"]] for entry in incidents],
        "text": list(told.values()),
        "hoverinfo": "text",
        "marker": {"symbol": "star", "size": 14, "color": GOLD, "line": {"width": 1}},
    }

    def table() -> Rows:
        return [
            {"Turn": turn}
            | {name: points[seat][turn] for seat, name in enumerate(view["names"])}
            | {"Incident": told.get(turn, "")}
            for turn in points[0]
        ]

    target = view["target"]
    layout = {
        "xaxis": _turn_axis(history),
        "yaxis": {"range": [-0.03 * target, 1.1 * target + 1]},
        "shapes": [level("y", target, f"The title: {target}")],
    }
    traces = [*lines, marks]
    return ChartSpec("League race", _standing(view), "Turn", "League points", traces, layout, table)


@chart
def deck_growth(match: MatchLike) -> ChartSpec:
    """The attack, defence and income of an average Line-Up from each deck, after each turn."""
    view, history = match.view(None), match.history_rows()
    traces: Rows = []
    layout: Row = {"xaxis": _turn_axis(history), "legend": {"tracegroupgap": 0}}
    for score, (axis, low, high) in PANELS.items():
        lines = _club_lines(view, history, score, yaxis=axis, mode="lines", showlegend=not traces)
        traces += [trace | {"legendgroup": trace["name"]} for trace in lines]
        layout[axis.replace("y", "yaxis")] = {
            "domain": [low, high],
            "title": {"text": score.capitalize()},
            "range": [0, 1.15 * max(5, *[row[score] for row in history])],
            "nticks": 4,
        }

    def table() -> Rows:
        return [
            {"Turn": row["turn"], "Club": row["name"]}
            | {key.capitalize(): row[key] for key in ("attack", "defence", "income", "cards")}
            for row in history
        ]

    latest = history[-len(view["clubs"]) :]
    best = max(latest, key=lambda row: row["attack"])
    level_best = sum(row["attack"] == best["attack"] for row in latest) > 1
    whose = "shared" if level_best else f"that of {best['name']}"
    reading = f"The best attack in an average five cards is {whose}: {best['attack']:.1f}."
    return ChartSpec("The decks", reading, "Turn", "Income", traces, layout, table, height=340)
