"""Charts as plain data. Pages draw them directly, as making a plotly Figure is slow."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, update_wrapper
from html import escape
from typing import TYPE_CHECKING, Any, Generic, ParamSpec

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

P = ParamSpec("P")
Row = dict[str, Any]
Rows = list[Row]

# A seat has a colour, a dash, a symbol and a pattern, so that colour is never the only clue.
COLOURS = ("#3273dc", "#d9453d", "#1a9a68", "#cf8400", "#9160d8", "#1795b0")
DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x", "star")
PATTERNS = ("", "/", ".", "x", "-", "|")
GOLD = "#e0a400"
GREY = "#8590a2"
TEXT_KEYS = {
    "name",
    "text",
    "hovertext",
    "x",
    "y",
    "labels",
    "ticktext",
    "customdata",
    "categoryarray",
}


@dataclass
class ChartSpec:
    """Every chart has a title, a one-sentence reading, labelled axes and its numbers as a table.

    `data` and `layout` are plotly's. Text in them stays text, and a new line is a line break.
    Without `table`, one is made from the traces' x and y. A long one may be given as a function.
    """

    title: str
    reading: str
    x: str
    y: str
    data: Rows
    layout: Row = field(default_factory=dict)
    table: Rows | Callable[[], Rows] | None = None
    height: int = 260

    def json(self) -> Row:
        return self._json

    @cached_property
    def _json(self) -> Row:
        layout = dict(self.layout)
        for axis, label in (("xaxis", self.x), ("yaxis", self.y)):
            layout[axis] = {"title": {"text": label}, **layout.get(axis, {})}
        return {
            "title": self.title,
            "reading": self.reading,
            "height": self.height,
            "table": self.numbers(),
            "data": _escaped(self.data),
            "layout": _escaped(layout),
        }

    def figure(self) -> Figure:
        from plotly.graph_objects import Figure

        drawn = self.json()
        title = {"text": _escaped(self.title, True)}
        title["subtitle"] = {"text": _escaped(self.reading, True)}
        meta = {key: drawn[key] for key in ("title", "reading", "height", "table")}
        extras = {"title": title, "meta": meta, "template": "plotly_white"}
        return Figure(data=drawn["data"], layout=drawn["layout"] | extras)

    def numbers(self) -> Rows:
        if self.table is not None:
            return self.table() if callable(self.table) else self.table
        rows: dict[Any, Row] = {}
        for trace in self.data:
            keys, values, key, value = trace.get("x", ()), trace.get("y", ()), self.x, self.y
            if trace.get("orientation") == "h":
                keys, values, key, value = values, keys, value, key
            for at, number in zip(keys, values, strict=False):
                rows.setdefault(at, {key: at})[trace.get("name", value)] = number
        return list(rows.values())


def _escaped(value: Any, is_text: bool = False) -> Any:
    """plotly reads tags in text, so a card named `<b>` has to be escaped."""
    if isinstance(value, str):
        return escape(value, quote=False).replace("\n", "<br>") if is_text else value
    if isinstance(value, dict):
        return {key: _escaped(item, key in TEXT_KEYS) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [item if type(item) is int else _escaped(item, is_text) for item in value]
    return value


class ChartFunction(Generic[P]):
    """Calling it gives a plotly Figure. `.chart(...)` gives the plain `ChartSpec`, for a page."""

    def __init__(self, make: Callable[P, ChartSpec]) -> None:
        self.chart = make
        update_wrapper(self, make)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Figure:
        return self.chart(*args, **kwargs).figure()


def chart(make: Callable[P, ChartSpec]) -> ChartFunction[P]:
    return ChartFunction(make)


def line(seat: int, name: str, x: Sequence[Any], y: Sequence[Any], **more: Any) -> Row:
    """A seat's line."""
    colour = COLOURS[seat % 6]
    return {
        "type": "scatter",
        "mode": "lines+markers" if len(x) < 30 else "lines",
        "name": name,
        "x": list(x),
        "y": list(y),
        "line": {"color": colour, "dash": DASHES[seat % 6], "width": 2.5},
        "marker": {"color": colour, "symbol": SYMBOLS[seat % 6], "size": 6},
        **more,
    }


def bars(seat: int, name: str, x: Iterable[Any], y: Iterable[Any], **more: Any) -> Row:
    """A seat's bars."""
    colour = COLOURS[seat % 6]
    pattern = {"shape": PATTERNS[seat % 6], "fgcolor": "#fff", "bgcolor": colour, "solidity": 0.15}
    marker = {"color": colour, "pattern": pattern}
    return {"type": "bar", "name": name, "x": list(x), "y": list(y), "marker": marker, **more}


def seat_lines(
    history: Rows, column: str = "score", seats: Sequence[int] = (), colours: Sequence[int] = ()
) -> Rows:
    """A line for each seat, or for some, from a match's history rows."""
    traces = []
    for seat in seats or sorted({row["seat"] for row in history}):
        rows = [row for row in history if row["seat"] == seat]
        turns, values = [row["turn"] for row in rows], [row[column] for row in rows]
        traces.append(line(colours[seat] if colours else seat, rows[-1]["name"], turns, values))
    return traces


def level(axis: str, at: float, label: str = "") -> Row:
    """A shape for `layout["shapes"]`: a dotted line across the chart, at a value of x or y."""
    across = "y" if axis == "x" else "x"
    upright = {"textangle": 0, "xanchor": "left", "yanchor": "top"} if axis == "x" else {}
    return {
        "type": "line",
        f"{axis}0": at,
        f"{axis}1": at,
        f"{across}ref": "paper",
        f"{across}0": 0,
        f"{across}1": 1,
        "line": {"color": GREY, "dash": "dot", "width": 1.5},
        "label": {"text": label, "textposition": "end", "font": {"size": 11}, **upright},
    }
