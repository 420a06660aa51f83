"""The charts of a review."""

from itertools import accumulate

from tabletop.engine.pieces import Row, Rows
from tabletop.playtest.review.evaluation import PLAYOUTS
from tabletop.playtest.review.moments import Review
from tabletop.support.charts import COLOURS, SYMBOLS, ChartSpec, chart, level, line
from tabletop.support.words import percent

from ..table.board import board_for
from .words import LETTERS


def _plotted(review: Review, reading: float) -> float:
    return round(review.stakes.times * reading, review.stakes.places + 1)


def colours(review: Review) -> list[int]:
    """The colours that the seats have on the board at the end."""
    return board_for(review.match.game).colours(review.match.view(None))


def _band(review: Review, seat: int, style: int) -> Row:
    """The 95% sampling error round a line."""
    readings = [(m.after.chances[seat], m.after.margins[seat]) for m in review.moments]
    steps = list(range(len(readings)))
    least, most = review.stakes.limits
    highs = [_plotted(review, min(most, chance + margin)) for chance, margin in readings]
    lows = [_plotted(review, max(least, chance - margin)) for chance, margin in readings]
    shape = {"x": steps + steps[::-1], "y": highs + lows[::-1], "fill": "toself", "mode": "none"}
    look = {"fillcolor": COLOURS[style], "opacity": 0.18, "hoverinfo": "skip"}
    return {"type": "scatter", "showlegend": False, **shape, **look}


def _checks(review: Review, seat: int, style: int, shift: float) -> Row:
    rows = [row for row in review.check_rows() if row["seat"] == seat]
    colour = COLOURS[style]
    return {
        "type": "scatter",
        "mode": "markers",
        "name": f"{review.names[seat]}: playouts won",
        "showlegend": False,
        "x": [row["step"] + shift for row in rows],
        "y": [_plotted(review, row["won"]) for row in rows],
        "opacity": 0.8,
        "marker": {"color": colour, "symbol": f"{SYMBOLS[style]}-open", "size": 7},
        "error_y": {
            "array": [_plotted(review, row["high"] - row["won"]) for row in rows],
            "arrayminus": [_plotted(review, row["won"] - row["low"]) for row in rows],
            "color": colour,
            "thickness": 1,
            "width": 2,
        },
    }


@chart
def chances_of_winning(review: Review) -> ChartSpec:
    """Each side's estimated chance after each move, with the playouts that check it."""
    seats, moments = [side[0] for side in review.sides], review.moments
    steps = range(len(moments))
    chances = {seat: [_plotted(review, m.after.chances[seat]) for m in moments] for seat in seats}
    styles, names = colours(review), review.names
    data = [_band(review, seat, styles[seat]) for seat in seats]
    data += [line(styles[seat], names[seat], steps, chances[seat], mode="lines") for seat in seats]
    # With two sides, one's playouts are the mirror of the other's.
    checked = seats[:1] if len(seats) == 2 else seats
    data += [
        _checks(review, seat, styles[seat], at * len(moments) / 120)
        for at, seat in enumerate(checked)
    ]
    stakes = review.stakes
    unit = stakes.unit if stakes.by_score else "%"
    table: Rows = [
        {"Move": at} | {f"{review.names[seat]} ({unit})": chances[seat][at] for seat in seats}
        for at in steps
    ]
    for row in review.check_rows():
        won = f"{percent(row['won'])} ({percent(row['low'])} to {percent(row['high'])})"
        table[row["step"]][f"{row['name']}: playouts won"] = won
    flags = [
        {"x": moment.step, "y": 1, "yref": "paper", "text": letter, "showarrow": False}
        for letter, moment in zip(LETTERS, review.turning_points(), strict=False)
    ]
    reading = (
        f"Lines are estimates, checked at each hollow mark by {PLAYOUTS} games played to the end; "
        "bands and bars are 95% intervals."
    )
    layout = {
        "xaxis": {"range": [-0.02 * len(moments), review.match.moves_made + 1]},
        "yaxis": {"range": [-3, 112], "tickvals": [0, 25, 50, 75, 100]},
        "annotations": flags,
    }
    if stakes.by_score:
        reading = "Lines are mean final scores from each position; bands are 95% intervals."
        del layout["yaxis"]
    title, axis = f"The {stakes.name}", f"{stakes.name.capitalize()} ({unit})"
    return ChartSpec(title, reading, "Move", axis, data, layout, table, 280)


@chart
def luck_so_far(review: Review) -> ChartSpec:
    """What the dice and the draws have added to each side's chance, move by move."""
    data, styles = [], colours(review)
    for seat, *_ in review.sides:
        sums = accumulate(m.luck.chances[seat] if m.luck else 0.0 for m in review.moments)
        totals = [_plotted(review, total) for total in sums]
        data.append(
            line(styles[seat], review.names[seat], range(len(totals)), totals, mode="lines")
        )
    luckiest = max(review.total_rows(), key=lambda row: row["luck"])
    gain, unit = review.stakes.change(luckiest["luck"]), review.stakes.unit
    reading = f"Luck favoured {luckiest['name']} most: {gain} {unit} in all."
    if luckiest["luck"] <= luckiest["luck_margin"]:
        reading = "Luck favoured nobody clearly."
    layout = {"shapes": [level("y", 0)]}
    return ChartSpec("Luck so far", reading, "Move", unit.capitalize(), data, layout, height=220)
