"""A chart of a reader's own numbers, in the house style."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

from tabletop.support.charts import ChartSpec, chart, line
from tabletop.support.charts import bars as bar_trace
from tabletop.support.errors import TabletopError


@chart
def plot(
    series: Mapping[str, Mapping[Any, Any]],
    title: str,
    reading: str,
    x: str,
    y: str,
    *,
    bars: bool = False,
    percent: bool = False,
) -> ChartSpec:
    """A line, or with `bars` a set of bars, for each name in `{name: {x: y}}`."""
    if not isinstance(series, Mapping) or not all(isinstance(s, Mapping) for s in series.values()):
        raise TabletopError("plot takes a dict of points for each name: {'Mine': {1: 0.5}}.")
    traces = []
    for at, (name, points) in enumerate(series.items()):
        numeric = all(isinstance(key, Real) for key in points)
        keys = sorted(points) if numeric else list(points)
        places = [
            (key if isinstance(key, int) else float(key)) if numeric else str(key) for key in keys
        ]
        values = [float(points[key]) for key in keys]
        traces.append((bar_trace if bars else line)(at, str(name), places, values))
    upright = {"rangemode": "tozero"} | ({"tickformat": ".0%"} if percent else {})
    return ChartSpec(title, reading, x, y, traces, {"yaxis": upright}, height=280)
