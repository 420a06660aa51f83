"""Traces for estimates and their 95% intervals."""

from tabletop.engine.pieces import Row
from tabletop.support.charts import COLOURS, SYMBOLS

BARS = "Bars are 95% intervals."


def whiskers(values: list[float], lows: list[float], highs: list[float], colour: str) -> Row:
    return {
        "type": "data",
        "array": [high - value for value, high in zip(values, highs, strict=True)],
        "arrayminus": [value - low for value, low in zip(values, lows, strict=True)],
        "color": colour,
        "thickness": 2,
        "width": 4,
    }


def dots(name: str, labels: list[str], sizes: list[tuple[float, ...]], style: int = 0) -> Row:
    """A dot for each label, with its interval. A size is a value, its low and its high."""
    values, lows, highs = ([size[at] for size in sizes] for at in range(3))
    return {
        "type": "scatter",
        "mode": "markers",
        "orientation": "h",
        "name": name,
        "x": values,
        "y": labels,
        "error_x": whiskers(values, lows, highs, COLOURS[style]),
        "marker": {"color": COLOURS[style], "symbol": SYMBOLS[style], "size": 11},
    }


def ladder(count: int) -> Row:
    """The y axis of `dots`: the first label on top."""
    return {"type": "category", "range": [count - 0.4, -0.8], "dtick": 1}
