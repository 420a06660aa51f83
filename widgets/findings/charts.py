"""The charts of a playtest report."""

from collections import Counter

from tabletop.engine.pieces import Row, Rows
from tabletop.playtest.report.findings import Report
from tabletop.support.charts import (
    COLOURS,
    GREY,
    SYMBOLS,
    ChartFunction,
    ChartSpec,
    bars,
    chart,
    level,
    line,
)
from tabletop.support.errors import TabletopError
from tabletop.support.words import percent, signed

from ..kit.intervals import BARS, dots, ladder, whiskers

RATE_AXIS = {"tickformat": ".0%"}
MOST_BINS = 40
VERDICTS = {"": "No finding", "strong": "Strong", "weak": "Weak", "dead": "Unused"}


def _table(report: Report, name: str) -> Rows:
    if not report.tables.get(name):
        raise TabletopError(f"This report has no {name} to chart.")
    return report.tables[name]


def _rates(title: str, reading: str, rows: Rows, key: str, even: float) -> ChartSpec:
    labels = [row[key] for row in rows]
    trace = dots("Wins", labels, [(row["wins"], row["low"], row["high"]) for row in rows])
    low, high = min(row["low"] for row in rows), max(row["high"] for row in rows)
    layout = {
        "xaxis": RATE_AXIS
        | {"range": [min(low, even - 0.08) - 0.02, max(high, even + 0.08) + 0.02]},
        "yaxis": ladder(len(rows)),
        "shapes": [level("x", even, "even")],
    }
    table = [
        {key.capitalize(): row[key], "Wins": percent(row["wins"])}
        | {"95% interval": f"{percent(row['low'])} to {percent(row['high'])}"}
        | {"Games": row["games"]}
        for row in rows
    ]
    height = max(220, 90 + 30 * len(rows))
    return ChartSpec(
        title, reading, "Share of wins", key.capitalize(), [trace], layout, table, height
    )


@chart
def seat_wins(report: Report) -> ChartSpec:
    """Each seat's share of the wins, and the first player's."""
    rows = _table(report, "seats")
    off = [row["seat"] for row in rows if not row["low"] <= row["even"] <= row["high"]]
    reading = f"Clear of even: {', '.join(off)}." if off else "None is clear of an even share."
    return _rates("Who wins", f"{reading} {BARS}", rows, "seat", rows[0]["even"])


@chart
def game_lengths(report: Report) -> ChartSpec:
    """How many turns the games took, with percentiles."""
    rows, marks = _table(report, "lengths"), _table(report, "percentiles")
    first, last = rows[0]["turns"], rows[-1]["turns"]
    width = (last - first) // MOST_BINS + 1
    bins: Counter[int] = Counter()
    for row in rows:
        bins[row["turns"] - (row["turns"] - first) % width] += row["games"]
    middles = [start + (width - 1) / 2 for start in bins]
    trace = bars(0, "Games", middles, bins.values(), width=0.9 * width)
    at = {row["percentile"]: row["turns"] for row in marks}
    named = {at[5]: "5%", at[95]: "95%", at[50]: "median"}
    layout = {
        "xaxis": {"range": [first - 3, last + 3 + width]},
        "yaxis": {"range": [0, 1.18 * max(bins.values())]},
        "shapes": [level("x", turns, name) for turns, name in named.items()],
    }
    reading = f"Nine games in ten take from {at[5]:,} to {at[95]:,} turns."
    if first == last:
        reading = f"Every game takes {first:,} turns."
    table = [
        {"Percentile": row["percentile"], "Turns": row["turns"]}
        | {"95% interval": f"{row['low']} to {row['high']}"}
        for row in marks
    ]
    return ChartSpec("Game length", reading, "Turns", "Games", [trace], layout, table, 220)


@chart
def leader_holds_on(report: Report) -> ChartSpec:
    """How often the leader at each stage wins, beside what pure chance would give."""
    rows = _table(report, "leads")
    stages, wins = [row["stage"] for row in rows], [row["leader wins"] for row in rows]
    errors = whiskers(wins, [row["low"] for row in rows], [row["high"] for row in rows], COLOURS[0])
    data = [
        line(0, "This game", stages, wins, error_y=errors),
        line(1, "Pure chance", stages, [row["by chance"] for row in rows]),
    ]
    table = [
        {"Played": percent(row["stage"]), "Leader wins": percent(row["leader wins"])}
        | {"By pure chance": percent(row["by chance"]), "Games": row["games"]}
        for row in rows
    ]
    reading = "Above the line of pure chance, a lead grows by itself. Below it, leads slip."
    layout = {"xaxis": RATE_AXIS, "yaxis": RATE_AXIS}
    axes = "Share of the game played", "The leader goes on to win"
    return ChartSpec("Does the leader run away?", reading, *axes, data, layout, table)


@chart
def lead_changes(report: Report) -> ChartSpec:
    """How many times the lead changes hands in a game."""
    rows = _table(report, "lead changes")
    changes, games = [row["changes"] for row in rows], [row["games"] for row in rows]
    reading = f"In {percent(games[0] / sum(games))} of games the first leader is never passed."
    layout = {"xaxis": {"dtick": 1} if len(rows) < 15 else {}}
    data = [bars(0, "Games", changes, games)]
    return ChartSpec("Lead changes", reading, "Changes of lead in a game", "Games", data, layout)


@chart
def skill_ladder(report: Report) -> ChartSpec:
    """How often a better bot beats a worse one."""
    rows = [
        row | {"pairing": row["pairing"].replace(" against ", "\nagainst ")}
        for row in _table(report, "skill")
    ]
    reading = f"The further from even, the more that choices count. {BARS}"
    return _rates("How much skill matters", reading, rows, "pairing", 0.5)


@chart
def strategy_wins(report: Report) -> ChartSpec:
    """Each strategy's share of the wins against all the others."""
    rows = _table(report, "strategies")
    reading = f"{rows[0]['strategy'].capitalize()} does best against the field. {BARS}"
    return _rates("Strategies", reading, rows, "strategy", 0.5)


@chart
def round_robin(report: Report) -> ChartSpec:
    """Each strategy against each other."""
    rows, names = _table(report, "pairings"), [r["strategy"] for r in report.tables["strategies"]]
    return _pairings("The round robin", "strategy", names, rows)


@chart
def deck_against_deck(report: Report) -> ChartSpec:
    """Each deck of a duel against each other."""
    rows = _table(report, "decks")
    return _pairings("Deck against deck", "deck", sorted({row["deck"] for row in rows}), rows)


def _pairings(title: str, what: str, names: list[str], rows: Rows) -> ChartSpec:
    wins = {(row[what], row["against"]): row["wins"] for row in rows}
    grid = [[wins.get((one, other)) for other in names] for one in names]
    heat = {
        "type": "heatmap",
        "x": names,
        "y": names,
        "z": grid,
        "text": [["" if cell is None else f"{percent(cell)}" for cell in cells] for cells in grid],
        "texttemplate": "%{text}",
        "textfont": {"color": "#1d2433"},
        "hoverinfo": "x+y+text",
        "zmin": 0,
        "zmax": 1,
        "colorscale": [[0, "#f0a58c"], [0.5, "#f3f3f0"], [1, "#86b3f0"]],
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
    }
    table = [
        {what.capitalize(): row[what], "Against": row["against"], "Wins": percent(row["wins"])}
        | {"95% interval": f"{percent(row['low'])} to {percent(row['high'])}"}
        for row in rows
    ]
    plain = {"showgrid": False, "type": "category"}
    layout = {"xaxis": plain, "yaxis": plain | {"autorange": "reversed"}}
    games = min(row["games"] for row in rows)
    more = "" if games == max(row["games"] for row in rows) else " or more"
    reading = f"How often the row beats the column, in {games:,}{more} games a pairing."
    height = max(220, 100 + 30 * len(names))
    return ChartSpec(title, reading, "Against", what.capitalize(), [heat], layout, table, height)


def unit(report: Report) -> tuple[int, str]:
    """What a lift or a worth is multiplied by to be shown, and what it then counts."""
    stakes = report.game.played_for
    return stakes.times, stakes.unit if stakes.by_score else "points of win rate"


def points(row: Row, key: str, times: int) -> str:
    """A card's lift or worth, with its interval."""
    if row.get(key) is None:
        return ""
    places = 0 if times > 1 else 2
    value, low, high = (signed(times * row[key + end], places) for end in ("", "_low", "_high"))
    return f"{value} ({low} to {high})"


def card_table(report: Report) -> Rows:
    """Every card in the sheets: those with a finding, then by lift, then those never met."""
    rows = sorted(_table(report, "cards"), key=lambda r: (not r["verdict"], -(r["lift"] or 0)))
    times = unit(report)[0]
    said = {one.subject: one for one in report.findings if one.kind.endswith("-card")}
    table = {
        row["card"]: {
            "Card": row["card"],
            "Lift": points(row, "lift", times),  # early, as a phone shows only two columns
            "Worth": points(row, "worth", times),
            "Finding": said[row["card"]].headline.removeprefix(row["card"]).strip(" .")
            if row["card"] in said
            else "",
            "Kind": row["kind"],
            "Seen in": percent(row["seen"]),
            "Used in": percent(row["used"]),
            "Used when seen": "" if row["taken"] is None else percent(row["taken"]),
        }
        for row in rows
    }
    blank, game = dict.fromkeys(table[rows[0]["card"]], ""), report.game
    for key, sheet in game.SHEETS.items():
        for row in game.sheets[key] if getattr(sheet, "kinds", ()) else ():
            why = "was not in these games" if row["count"] else "has no copies"
            about = {"Card": row["name"], "Kind": row["kind"], "Finding": why}
            table.setdefault(row["name"], blank | about)
    return list(table.values())


@chart
def card_map(report: Report) -> ChartSpec:
    """Every card, by how often it is used and how its user fares."""
    rows, data, (times, counts) = _table(report, "cards"), [], unit(report)
    for style, (verdict, name) in enumerate(VERDICTS.items()):
        if cards := [row for row in rows if row["verdict"] == verdict]:
            data.append(
                {
                    "type": "scatter",
                    "mode": "markers+text" if verdict in ("strong", "weak") else "markers",
                    "name": name,
                    "x": [row["taken"] or 0 for row in cards],
                    "y": [times * (row["lift"] or 0) for row in cards],
                    "text": [row["card"] for row in cards],
                    "textposition": [
                        "middle left" if (row["taken"] or 0) > 0.5 else "middle right"
                        for row in cards
                    ],
                    "hovertemplate": "%{text}: used by %{x:.0%}, lift %{y:+.0f}<extra></extra>",
                    "marker": {"color": COLOURS[style] if style else GREY, "symbol": SYMBOLS[style]}
                    | {"size": 11 if style else 7, "opacity": 1 if style else 0.7},
                }
            )
    layout = {
        "xaxis": RATE_AXIS | {"range": [-0.04, 1.04]},
        "showlegend": True,
        "hovermode": "closest",
    }
    reading = "Dead cards lie to the left. The higher a card, the more often its user wins."
    axes = "Used, by the sides that could", f"Lift, in {counts}"
    return ChartSpec("Every card", reading, *axes, data, layout, card_table(report), 340)


def _rerun(report: Report) -> Rows:
    rows = [row for row in report.tables.get("cards", []) if row["worth"] is not None]
    return sorted(rows, key=lambda row: -row["worth"])


@chart
def card_worth(report: Report) -> ChartSpec:
    """What each suspect card proved to be worth when games were rerun without it."""
    if not (rows := _rerun(report)):
        raise TabletopError("No card was rerun in this report.")
    names, (times, counts) = [row["card"] for row in rows], unit(report)
    sizes = [tuple(times * row[f"worth{end}"] for end in ("", "_low", "_high")) for row in rows]
    looked: Row = {"type": "scatter", "mode": "markers", "name": "Lift: how it looked", "y": names}
    looked["x"] = [times * (row["lift"] or 0) for row in rows]
    marker = {"marker": {"color": GREY, "symbol": "x-open", "size": 8}}
    data = [dots("Worth: rerun without it", names, sizes), looked | marker]
    table = [
        {"Card": row["card"], "Lift": points(row, "lift", times)}
        | {"Worth": points(row, "worth", times)}
        for row in rows
    ]
    layout = {"yaxis": ladder(len(rows)), "shapes": [level("x", 0)]}
    reading = f"Winners pick up good-looking cards, so only a rerun shows a card's worth. {BARS}"
    axes = counts.capitalize(), "Card"
    return ChartSpec(
        "The suspects", reading, *axes, data, layout, table, max(340, 110 + 22 * len(rows))
    )


_NEEDS: dict[ChartFunction[[Report]], str] = {
    seat_wins: "seats",
    deck_against_deck: "decks",
    game_lengths: "lengths",
    leader_holds_on: "leads",
    lead_changes: "lead changes",
    card_map: "cards",
    card_worth: "reruns",
    strategy_wins: "strategies",
    round_robin: "pairings",
    skill_ladder: "skill",
}


def charts_of(report: Report) -> list[ChartSpec]:
    """Every chart that this report has the numbers for."""
    tables = report.tables | {"reruns": _rerun(report)}
    return [drawn.chart(report) for drawn, name in _NEEDS.items() if tables.get(name)]
