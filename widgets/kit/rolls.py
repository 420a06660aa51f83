"""The chart of the 36 ways that two dice can fall."""

from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from tabletop.support.charts import ChartSpec

FACES = range(1, 7)
ROLLS = tuple(product(FACES, FACES))  # your die, and theirs


class Mark(NamedTuple):
    name: str
    symbol: str
    colour: str
    size: int


def roll_grid(
    yours: int,
    theirs: int,
    results: Mapping[tuple[int, int], str],
    marks: Mapping[str, Mark],
    reading: str,
) -> ChartSpec:
    """Each roll's result, with its mark, when the dice are added to `yours` and `theirs`."""
    traces = []
    for result, mark in marks.items():
        rolls = [roll for roll in ROLLS if results[roll] == result]
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": mark.name,
                "x": [x for x, _ in rolls],
                "y": [y for _, y in rolls],
                "text": [f"{yours + x} against {theirs + y}" for x, y in rolls],
                "hoverinfo": "text",
                "marker": {"symbol": mark.symbol, "color": mark.colour, "size": mark.size},
            }
        )
    table = [{"Their die": y} | {f"Your {x}": results[x, y] for x in FACES} for y in FACES]
    axis = {"dtick": 1, "range": [0.5, 6.5], "showgrid": False}
    layout = {"xaxis": axis, "yaxis": axis}
    return ChartSpec("Every roll", reading, "Your die", "Their die", traces, layout, table)
