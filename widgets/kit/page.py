"""The one kind of widget: it sends the browser a list of blocks, and answers their actions."""

import json
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from tabletop.engine.pieces import Row
from tabletop.support.errors import TabletopError, explain
from tabletop.support.work import Job

from . import scripts
from .cells import close_last_run
from .frames import Blocks, Download, Frame
from .traits import Holder

HERE = Path(__file__).parent


class Page(anywidget.AnyWidget, Holder):
    """A subclass writes `blocks`, and calls `draw` at the end of its `__init__`."""

    _esm = (HERE / "loader.js").read_text(encoding="utf-8")
    modules: Any = traitlets.List().tag(sync=True)
    frame: Any = traitlets.Unicode().tag(sync=True)

    patience: int | None = None  # ms before the browser says that Python is not answering

    def __init__(self) -> None:
        super().__init__(modules=list(scripts.bundle(HERE / "page.js")))
        self.error = ""
        self._answered: object = None
        self._actions: dict[str, Callable[..., object]] = {}
        self._jobs: list[Job[Any]] = []
        self._acting = False
        self._watch_traits()
        self.on_msg(self._on_message)
        close_last_run(self)

    def blocks(self) -> Blocks:
        raise NotImplementedError

    def reword(self, message: str) -> str:
        """An error in the page's own words."""
        return message

    def redraw(self) -> None:
        """For a change made from outside the page. An action is drawn when it ends in any case."""
        if not self._acting:
            self.draw()

    def draw(self) -> None:
        frame = Frame(list(self.blocks()), self.modules)
        self._actions, self._jobs = frame.actions, frame.jobs
        with self.hold_sync():
            self.modules = list(frame.modules)
            self.frame = f"[{json.dumps(self._about())},{frame.json}]"
        self._set_traits()  # last, so that no observer delays the page

    def _about(self) -> Row:
        """What page.js is told beside the blocks."""
        waits = [max(0.0, job.due - time.monotonic()) for job in self._jobs]
        return {
            "answered": self._answered,
            "error": self.error,
            "tick": 1000 * min(waits) if waits else None,
            "patience": self.patience,
        }

    def act(self, action: str, *args: Any, report: Row | None = None) -> None:
        """Do what the browser asks. Whatever goes wrong is shown on the page."""
        self._acting = True
        try:
            self._do(action, args, report or {})
        except Exception as error:
            self.error = self.reword(_explain(error))
        finally:
            self._acting = False
        try:
            self.draw()
        except Exception as error:
            about, blocks = json.loads(self.frame)
            about |= {"answered": self._answered, "error": _explain(error), "tick": None}
            self.frame = json.dumps([about, blocks])

    def _do(self, action: str, args: tuple[Any, ...], report: Row) -> None:
        if action == "tick":
            for job in self._jobs:
                job.advance()
            return
        self.error = ""
        run = self._actions.get(action)  # gone, if the click was on an older drawing
        result = run(*args) if run else None
        if isinstance(result, Download):
            self.send({"download": result.name}, [result.data])

    def _on_message(self, _: object, message: Row, buffers: list[Any]) -> None:
        if message.get("action") == "plotly":
            self.send({"plotly": True}, [scripts.plotly_js()])
            return
        self._answered = message.get("id")
        args = [*message.get("args", ()), *map(bytes, buffers)]
        self.act(str(message.get("action")), *args, report=message.get("report"))

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: run this cell in Jupyter to see it>"


def _explain(error: Exception) -> str:
    if isinstance(error, TabletopError):
        return str(error)
    traceback.print_exception(error)
    return f"Something went wrong ({explain(error)})."
