"""The one kind of widget: it sends the browser a list of blocks, and answers their actions."""

import json
import time
import traceback
from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Protocol
from urllib.parse import parse_qsl

import anywidget
import traitlets

from tabletop.support.charts import ChartSpec
from tabletop.support.errors import TabletopError, explain
from tabletop.support.work import Job

from . import scripts
from .records import Record, Records, new_name

HERE = Path(__file__).parent

Block = dict[str, Any]
Blocks = Sequence[Block | None]  # None draws nothing


class Panel(Protocol):
    """A part of a page. It keeps its own state, and is asked for its blocks after every action."""

    def blocks(self) -> Blocks: ...


class Action:
    """A function that the browser may call, by a name that outlives one drawing of the page."""

    def __init__(self, name: str, run: Callable[..., object]) -> None:
        self.name = name
        self.run = run


class Download(NamedTuple):
    """An action that returns one of these makes the browser save a file."""

    name: str
    data: bytes


class Page(anywidget.AnyWidget):
    """A subclass writes `blocks`, and calls `draw` at the end of its `__init__`.

    Inside a block, a function or an `Action` becomes something that the browser can call, a `Path`
    a JavaScript module, a `Job` work that goes on, and a `ChartSpec` or `Fraction` its JSON.
    Public traits are declared with `traits.held`.
    """

    _esm = (HERE / "loader.js").read_text(encoding="utf-8")
    modules: Any = traitlets.List().tag(sync=True)
    frame: Any = traitlets.Unicode().tag(sync=True)

    patience: int | None = None  # ms before the browser says that Python is not answering
    keep_as = ""  # the browser's storage key for what `keep` returns
    records: Records | None = None  # for a page that keeps many things; set it before `draw`
    address: str | None = None  # the query that the tab should have, so that a reload returns here
    live = False  # whether the browser says that it is there, and reloads to mend a broken line
    _by_cell: ClassVar[dict[str, tuple[str, list["Page"]]]] = {}

    def __init__(self) -> None:
        super().__init__(modules=list(scripts.bundle(HERE / "page.js")))
        self.error = ""
        self.in_lab = False
        self.theme = ""  # that the browser holds to, as theme.js explains. A page may set it
        self._arrived = False
        self._answered: object = None
        self._actions: dict[str, Callable[..., object]] = {}
        self._jobs: list[Job[Any]] = []
        self._acting = False
        for name in self.trait_names(held=True):
            self.observe(self._on_trait, name)
        self.on_msg(self._on_message)
        self._replace_last_run()

    def blocks(self) -> Blocks:
        raise NotImplementedError

    def arrive(self, query: dict[str, str], kept: str | None) -> None:
        """A browser has opened the page, with this in its address and this in its storage."""

    def beat(self, there: bool) -> None:
        """Every few seconds while a `live` page is in sight, and once when it goes out of it."""

    def keep(self) -> str | None:
        """Text for the browser to keep over a reload. None leaves what it has."""
        return None

    def store(self) -> None:
        """Put the page's work in `records`. Called before each drawing, once it has arrived."""

    def clash(self, mine: Record) -> None:
        """Another tab wrote that record first, so this page's work goes in a new one."""
        assert self.records
        name = new_name()
        self.records.put(name, mine.text, mine.about)
        if self.records.open == mine.name:
            self.records.open = name

    def reword(self, message: str) -> str:
        """An error in the page's own words."""
        return message

    def holds(self) -> dict[str, Any]:
        """The value of each trait that was declared with `held`."""
        return {}

    def take(self, name: str, value: Any) -> None:
        """Someone has set one of those traits. If this raises, the trait goes back."""

    def redraw(self) -> None:
        """For a change made from outside the page. An action is drawn when it ends in any case."""
        if not self._acting:
            self.draw()

    def draw(self) -> None:
        actions: dict[str, Callable[..., object]] = {}
        jobs: list[Job[Any]] = []
        modules = dict.fromkeys(self.modules)

        def encode(value: object) -> object:
            if isinstance(value, Path):
                modules.update(dict.fromkeys(scripts.bundle(value)))
                return scripts.module_name(value)
            if isinstance(value, Job):
                jobs.append(value)
                return {"share": value.share, "running": value.running}
            if isinstance(value, ChartSpec):
                return value.json()
            if isinstance(value, Fraction):
                return float(value)
            if callable(value):
                value = Action(getattr(value, "__name__", "action"), value)
            if not isinstance(value, Action):
                raise TypeError(f"A block cannot hold a {type(value).__name__}.")
            name = value.name
            while name in actions:
                name += "'"
            actions[name] = value.run
            return name

        if self._arrived:
            self.store()
        blocks = json.dumps(list(self.blocks()), default=encode, allow_nan=False)
        self._actions, self._jobs = actions, [job for job in jobs if job.running]
        waits = [max(0.0, job.due - time.monotonic()) for job in self._jobs]
        about = {
            "answered": self._answered,
            "error": self.error,
            "tick": 1000 * min(waits) if waits else None,
            "patience": self.patience,
            "keepAs": self.keep_as,
            "keep": self.keep() if self._arrived else None,
            "records": self.records and self.records.orders(),
            "theme": self.theme,
            "address": self.address,
            "live": self.live,
            "arrived": self._arrived,
        }
        with self.hold_sync():
            self.modules = list(modules)
            self.frame = f"[{json.dumps(about)},{blocks}]"
        self._set_traits()  # last, so that no observer delays the page

    def _set_traits(self) -> None:
        with self.hold_trait_notifications():  # an observer of one sees all the others up to date
            for name, value in self.holds().items():
                self.set_trait(name, value)

    def _on_trait(self, change: Any) -> None:
        value, now = getattr(self, change.name), self.holds()[change.name]
        if value is now or (isinstance(now, int | float | str) and value == now):
            return
        try:
            if value is None and self.trait_metadata(change.name, "required"):
                raise TabletopError(f"{change.name} cannot be None.")
            self.take(change.name, value)
        finally:
            self.draw()

    def act(self, action: str, *args: Any, report: dict[str, Any] | None = None) -> None:
        """Do what the browser asks. Whatever goes wrong is shown on the page."""
        self._acting = True
        try:
            if self.records and report:
                for mine in self.records.hear(report):
                    self.clash(mine)
            if action == "tick":
                for job in self._jobs:
                    job.advance()
            elif action == "arrive":
                if not self._arrived:
                    browser = args[2] if args[2:] else {}
                    self._arrived, self.in_lab = True, bool(browser.get("inLab"))
                    self.theme = str(browser.get("theme", ""))
                    self.arrive(dict(parse_qsl(str(args[0]).lstrip("?")[:4000])), args[1])
            elif action != "report":
                self.error = ""
                run = self._actions.get(action)  # gone, if the click was on an older drawing
                result = run(*args) if run else None
                if isinstance(result, Download):
                    self.send({"download": result.name}, [result.data])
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

    def _on_message(self, _: object, message: dict[str, Any], buffers: list[Any]) -> None:
        if message.get("action") == "plotly":
            self.send({"plotly": True}, [scripts.plotly_js()])
            return
        if message.get("action") == "beat":
            self.send({"beat": True})
            self.beat(bool(message.get("there")))
            return
        self._answered = message.get("id")
        args = [*message.get("args", ()), *map(bytes, buffers)]
        self.act(str(message.get("action")), *args, report=message.get("report"))

    def _replace_last_run(self) -> None:
        """Close the pages that an earlier run of this cell made."""
        from IPython.core.getipython import get_ipython

        request = getattr(get_ipython(), "parent_header", None) or {}
        if cell := request.get("metadata", {}).get("cellId"):
            run = request["header"]["msg_id"]
            last_run, pages = self._by_cell.get(cell, (run, []))
            if last_run != run:
                while pages:
                    pages.pop().close()
            self._by_cell[cell] = (run, [*pages, self])

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: run this cell in Jupyter to see it>"


def _explain(error: Exception) -> str:
    if isinstance(error, TabletopError):
        return str(error)
    traceback.print_exception(error)
    return f"Something went wrong ({explain(error)}). Nothing was lost."
