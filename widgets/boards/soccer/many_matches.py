"""Charts of many matches."""

from collections.abc import Sequence
from statistics import fmean

from tabletop.engine.match import Match
from tabletop.engine.pieces import Rows
from tabletop.support.charts import COLOURS, GOLD, GREY, ChartSpec, chart, level
from tabletop.support.statistics import wilson
from tabletop.support.words import counted, percent

from ...kit import fans
from ...kit.intervals import whiskers

RESULTS = {
    1: ("won", COLOURS[0], "circle"),
    0: ("drew", GREY, "square"),
    -1: ("lost", COLOURS[1], "x"),
}


def _share(match: Match, seat: int) -> float:
    return float(seat in match.winners) if match.winners else 0.5


@chart
def chances_and_results(matches: Sequence[Match], names: Sequence[str] | None = None) -> ChartSpec:
    """A mark for each match at the two teams' expected goals, which shows who really won."""
    matches = fans.checked(matches, "soccer")
    first, second = fans.seat_names(matches, names)
    rows: Rows = [
        {
            "For": round(fans.course(match, 0, "expected_goals")[-1], 3),
            "Against": round(fans.course(match, 1, "expected_goals")[-1], 3),
            "Score": "{}–{}".format(*match.scores),
            "Result": RESULTS[round(2 * _share(match, 0) - 1)][0],
        }
        for match in matches
    ]
    traces = []
    for result, colour, symbol in RESULTS.values():
        some = [row for row in rows if row["Result"] == result]
        x, y, text = ([row[key] for row in some] for key in ("For", "Against", "Score"))
        marker = {"color": colour, "symbol": symbol, "size": 7, "opacity": 0.7}
        trace = {"type": "scatter", "mode": "markers", "name": f"{first} {result} ({len(some)})"}
        traces.append(trace | {"x": x, "y": y, "text": text, "marker": marker})
    robbed = fmean(
        [
            r["Result"] == ("lost" if r["For"] > r["Against"] else "won")
            and r["For"] != r["Against"]
            for r in rows
        ]
    )
    made, allowed = (fmean([row[key] for row in rows]) for key in ("For", "Against"))
    reading = (
        f"In {len(rows)} match{'es' * (len(rows) != 1)}, {first} expected {made:.1f} goals and "
        f"{second} {allowed:.1f}. The team with the better chances lost {percent(robbed)} of them."
    )
    top = max(4, *[max(row["For"], row["Against"]) for row in rows]) + 0.3
    even = {"type": "line", "x0": 0, "y0": 0, "x1": top, "y1": top}
    even |= {"line": {"color": GREY, "dash": "dot", "width": 1.5}}
    layout = {"xaxis": {"range": [-0.2, top]}, "yaxis": {"range": [-0.2, top]}, "shapes": [even]}
    x_label, y_label = (f"Expected goals: {name}" for name in (first, second))
    return ChartSpec("Chances and results", reading, x_label, y_label, traces, layout, rows, 360)


def signing_rates(matches: Sequence[Match]) -> Rows:
    """For each player, best first: the share of the win taken by the team that drafted them.

    A row has `name`, `kind`, `star`, `matches`, `rate`, and a 95% interval from `low` to `high`.
    """
    matches = fans.checked(matches, "soccer")
    shares: dict[tuple[str, str, bool], list[float]] = {}
    for match in matches:
        view = match.view(None)
        for seat in (0, 1):
            for card in view["teams"][seat] + view["piles"][seat]:
                who = card["name"], card["kind"], bool(card["star"])
                shares.setdefault(who, []).append(_share(match, seat))
    rows: Rows = [
        {"name": name, "kind": kind, "star": star, "matches": len(its), "rate": fmean(its)}
        | dict(zip(("low", "high"), wilson(sum(its), len(its)), strict=True))
        for (name, kind, star), its in shares.items()
    ]
    return sorted(rows, key=lambda row: (-row["rate"], row["name"]))


@chart
def draft_worth(rates: Rows) -> ChartSpec:
    """Rows of `signing_rates`, as a mark with its interval for each player."""
    traces = []
    for star, name, colour, symbol in (
        (True, "Star", GOLD, "star"),
        (False, "Other", COLOURS[0], "circle"),
    ):
        some = [row for row in rates if row["star"] == star]
        x, lows, highs = ([100 * row[key] for row in some] for key in ("rate", "low", "high"))
        traces.append(
            {"type": "scatter", "mode": "markers", "name": name, "x": x}
            | {"y": [row["name"] for row in some], "error_x": whiskers(x, lows, highs, GREY)}
            | {"marker": {"color": colour, "symbol": symbol, "size": 14 if star else 9}}
        )
    reading = "No player has been drafted."
    if rates:
        best = max(rates, key=lambda row: row["rate"])
        reading = (
            f"The team with {best['name']} took {percent(best['rate'])} of the wins in "
            f"{counted(best['matches'], 'draft')}. The whiskers are 95% intervals."
        )
    order = [row["name"] for row in rates][::-1]
    layout = {
        "yaxis": {"categoryorder": "array", "categoryarray": order, "dtick": 1, "type": "category"},
        "shapes": [level("x", 50)],
    }
    x_label, height = "The team's share of the wins (%)", 110 + 19 * len(rates)
    return ChartSpec(
        "What a player is worth", reading, x_label, "Player", traces, layout, rates, height
    )
