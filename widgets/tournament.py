"""The chart of a tournament between bots."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from tabletop.playtest.simulation.results import Results
from tabletop.support.charts import COLOURS, ChartSpec, bars, chart, level
from tabletop.support.errors import TabletopError
from tabletop.support.statistics import wilson

from .kit.intervals import whiskers

__all__ = ["league_table"]


@chart
def league_table(matches: Sequence[Results]) -> ChartSpec:
    """Each bot's share of all its games in some simulations, with a 95% interval."""
    wins: dict[str, float] = defaultdict(float)
    games: Counter[str] = Counter()
    for results in matches:
        finished = sum(not one.unfinished for one in results.played)
        for row in results.rate_rows():
            wins[row["bot"]] += row["rate"] * finished
            games[row["bot"]] += finished
    names = sorted(+games, key=lambda name: wins[name] / games[name])
    if not names:
        raise TabletopError("A league table needs at least one finished game.")
    rates = [100 * wins[name] / games[name] for name in names]
    lows, highs = ([100 * wilson(wins[n], games[n])[end] for n in names] for end in (0, 1))
    errors = whiskers(rates, lows, highs, COLOURS[3])
    clear = all(high < lows[-1] for high in highs[:-1])
    verdict = "clear of the rest" if clear else "but its 95% interval overlaps another's"
    table = [
        {"Bot": name, "Games": games[name], "Won (%)": rate, "Low": low, "High": high}
        for name, rate, low, high in zip(names, rates, lows, highs, strict=True)
    ]
    layout = {
        "xaxis": {"range": [0, 100]},
        "yaxis": {"type": "category"},
        "shapes": [level("x", 100 / len(matches[0].bots))],
    }
    return ChartSpec(
        "The league table",
        f"{names[-1]} leads with {rates[-1]:.0f}% of its games, {verdict}.",
        "Games won (%)",
        "Bot",
        [bars(0, "Games won", rates, names, orientation="h", error_x=errors)],
        layout,
        table[::-1],
        100 + 40 * len(names),
    )
