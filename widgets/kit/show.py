"""Puts a chart or a panel in a notebook."""

import json
from collections.abc import Callable
from typing import Any

from tabletop.support.charts import ChartSpec

from . import blocks as b
from .frames import Blocks
from .page import Page


class Shown(Page):
    def __init__(self, things: tuple[Any, ...]) -> None:
        super().__init__()
        self.things = [drawable(thing) for thing in things]
        self.draw()

    def blocks(self) -> Blocks:
        drawn: list[Any] = []
        for at, thing in enumerate(self.things):
            if isinstance(thing, ChartSpec):
                drawn.append(b.chart(thing))
            elif isinstance(thing, dict) and "type" in thing:  # a block
                drawn.append(thing)
            elif callable(thing):
                drawn += [b.when_seen(self._maker(at)), b.text("Working it out…", "quiet")]
            elif hasattr(thing, "blocks"):
                drawn += thing.blocks()
            elif hasattr(thing, "to_dict"):
                drawn.append(b.table(thing.round(3).astype(str).to_dict("records")))
            else:
                drawn.append(b.text(str(thing)))
        return drawn

    def _maker(self, at: int) -> Callable[[], None]:
        def make() -> None:
            self.things[at] = drawable(self.things[at]())

        return make


def drawable(figure: Any) -> Any:
    """A plotly figure as a chart block. Anything else stays as it is."""
    if not hasattr(figure, "to_plotly_json"):
        return figure
    plain = json.loads(figure.to_json())
    layout = plain["layout"]
    layout.pop("template", None)
    title = layout.pop("title", {}).get("text", "")
    meta = layout.pop("meta", None)
    about = {"title": title, "reading": "", "height": 320, "table": []}
    about |= meta if isinstance(meta, dict) else {}
    return {"type": "chart", "chart": about | {"data": plain["data"], "layout": layout}}


def show(*things: Any) -> Page:
    """Draw plotly figures, DataFrames or text, the same under Voila and JupyterLab.

    A function of no arguments stands for what it returns, and is called when it comes into sight.
    """
    return Shown(things)
