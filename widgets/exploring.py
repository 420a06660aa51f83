"""Charts that follow ipywidgets controls."""

from collections.abc import Callable, Generator, Iterator
from typing import Any

import ipywidgets

from tabletop.support.errors import TabletopError, quote
from tabletop.support.work import Job

from .chart import block_for
from .kit import blocks as b
from .kit.frames import Block, Blocks
from .kit.page import Page

FRAME = 450  # ms between the steps of an animation, in which a chart can be drawn


class Drawing(Page):
    """Shows what a function last gave, or has so far yielded."""

    def __init__(self, make: Callable[..., Any]) -> None:
        super().__init__()
        self.make = make
        self.figures: tuple[Any, ...] = ()
        self._charts: list[Block | None] = []
        self._job: Job[None] | None = None

    def start(self, values: dict[str, Any]) -> None:
        """Whatever was still being worked out for earlier values is dropped."""
        self.error, self._job = "", None
        made = self.make(**values)
        if isinstance(made, Iterator):
            self._take(next(made, None))
            self._job = Job(self._improve(made))
        else:
            self._take(made)

    def _improve(self, drafts: Iterator[Any]) -> Generator[float, None, None]:
        for draft in drafts:
            self._take(draft)
            yield 0.0

    def _take(self, made: Any) -> None:
        self.figures = made if isinstance(made, tuple) else (made,)
        self._charts = [block_for(figure) for figure in self.figures]

    def blocks(self) -> Blocks:
        busy = self._job is not None and self._job.running
        charts = [b.stack(chart) for chart in self._charts]
        return [*charts, b.text("Playing more…", "quiet") | {"job": self._job} if busy else None]


class Explored(ipywidgets.VBox):  # type: ignore[misc]
    """What `explore` returns. `controls` are by name, and `figures` are those on show."""

    def __init__(self, make: Callable[..., Any], controls: dict[str, Any]) -> None:
        self.controls = controls
        self._drawing = Drawing(make)
        self._drawing.start(self._values())
        self._drawing.draw()
        shown = [part for control in controls.values() for part in _with_slider(control)]
        row = ipywidgets.HBox(shown, layout={"flex_flow": "row wrap", "grid_gap": "4px 16px"})
        super().__init__([row, self._drawing])
        self.add_class("tt-explore")
        for control in controls.values():
            control.observe(self._follow, "value")

    @property
    def figures(self) -> tuple[Any, ...]:
        return self._drawing.figures

    def _values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def _follow(self, _: object) -> None:
        try:
            self._drawing.start(self._values())
        except Exception as error:  # nobody would see it, as no cell is running
            plain = isinstance(error, TabletopError)
            self._drawing.error = str(error) if plain else f"{type(error).__name__}: {error}"
        self._drawing.draw()


def _with_slider(control: Any) -> list[Any]:
    """A Play button has no label and shows no value, so a slider goes with it."""
    if not isinstance(control, ipywidgets.Play):
        return [control]
    reach = control.value, control.min, control.max, control.step
    slider = _labelled(ipywidgets.IntSlider(*reach), control.description)
    ipywidgets.jslink((control, "value"), (slider, "value"))
    control.interval = max(control.interval, FRAME)
    return [slider, control]


def _labelled(control: Any, label: str) -> Any:
    control.description = control.description or label
    control.style.description_width = "initial"
    if control.has_trait("continuous_update"):
        control.continuous_update = False
    return control


def explore(make: Callable[..., Any], /, **controls: Any) -> Explored:
    """Controls above a chart, which is `make(**their values)` and is redrawn when one changes.

    A control is any ipywidget with a value, or what `interact` takes for one, such as a list.
    `make` gives a figure or a tuple of them. It may instead yield better and better ones: the
    first shows at once, and the rest are worked out while the page goes on answering.
    """
    made = {}
    for name, control in controls.items():
        if not isinstance(control, ipywidgets.ValueWidget):
            control = ipywidgets.interactive.widget_from_abbrev(control)
        if not isinstance(control, ipywidgets.ValueWidget):
            raise TabletopError(
                f"{name} must be an ipywidgets control or a list, not {quote(controls[name])}."
            )
        made[name] = _labelled(control, name.replace("_", " ").capitalize())
    return Explored(make, made)
