"""A chart that can be changed after it is shown."""

from typing import Any

from tabletop.support.charts import ChartSpec
from tabletop.support.errors import TabletopError, quote

from .kit import blocks as b
from .kit.frames import Block, Blocks
from .kit.page import Page
from .kit.show import drawable
from .kit.traits import held


def block_for(figure: Any) -> Block | None:
    if isinstance(figure, ChartSpec):
        return b.chart(figure)
    if figure is not None and not hasattr(figure, "to_plotly_json"):
        raise TabletopError(f"A chart draws a plotly Figure, not {quote(figure)}.")
    block: Block | None = drawable(figure)
    return block


class Chart(Page):
    """Draws a plotly figure, and redraws in place when `figure` is set to another.

    Unlike plotly's `FigureWidget`, all the charts of a page share one copy of plotly.js.
    """

    figure: Any = held(object, "The figure, or None for nothing.", settable=True, optional=True)

    def __init__(self, figure: Any = None) -> None:
        self.take("figure", figure)
        super().__init__()
        self.draw()

    def __setattr__(self, name: str, value: Any) -> None:
        # traitlets is silent when a figure that was changed in place is set again.
        if name == "figure" and value is self._figure:
            self.take(name, value)
            self.draw()
        super().__setattr__(name, value)

    def holds(self) -> dict[str, Any]:
        return {"figure": self._figure}

    def take(self, name: str, value: Any) -> None:
        self._figure, self._block = value, block_for(value)

    def blocks(self) -> Blocks:
        return [self._block]
