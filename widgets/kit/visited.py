"""A page that knows its visitor's browser: its address, its theme, and the work that it keeps."""

from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl

from tabletop.engine.pieces import Row
from tabletop.hosting.watch import Watch

from .frames import Download
from .page import Page
from .records import Record, Records, new_name

LONGEST_QUERY = 4000


class VisitedPage(Page):
    records: Records | None = None  # set it before `draw`
    address: str | None = None  # the query that the tab should have, so that a reload returns here
    live = False  # whether the browser says that it is there, and reloads to mend a broken line
    _watch: Watch | None = None

    def __init__(self) -> None:
        super().__init__()
        self.in_lab = False
        self.fragment = ""  # what follows # in its address, which no server is sent
        self.theme = ""  # that the browser holds to, as theme.js explains. A page may set it
        self._arrived = False

    def arrive(self, query: dict[str, str]) -> None:
        """A browser has opened the page with this in its address, and `records` are filled."""

    def beat(self, there: bool) -> None:
        """Every few seconds while a `live` page is in sight, and once when it goes out of it."""

    def store(self) -> None:
        """Put the page's work in `records`. Called before each drawing, once it has arrived."""

    def clash(self, mine: Record) -> None:
        """Another tab wrote that record first, so this page's work goes in a new one."""
        assert self.records
        name = new_name()
        self.records.put(name, mine.text, mine.about)
        if self.records.open == mine.name:
            self.records.open = name

    def watch(self, look: Callable[[], object], every: float) -> None:
        """Redraw whenever `look` gives something new, until the page is closed."""
        self._watch = Watch(look, self.redraw, every)

    def close(self) -> None:
        if self._watch:
            self._watch.stop()
        super().close()

    def draw(self) -> None:
        if self._arrived:
            self.store()
            if self.records and (refused := self.records.settle()):
                for mine in refused:
                    self.clash(mine)
                self.store()
                for mine in self.records.settle():
                    self.clash(mine)
        super().draw()
        if self.records and self.records.disk:
            self._actions |= {"export work": self._export, "import work": self.records.take_in}

    def _export(self, name: str) -> Download:
        assert self.records
        return Download(str(name), self.records.exported())

    def _about(self) -> Row:
        return super()._about() | {
            "arrived": self._arrived,
            "records": self.records and self.records.orders(),
            "theme": self.theme,
            "address": self.address,
            "live": self.live,
        }

    def _do(self, action: str, args: tuple[Any, ...], report: Row) -> None:
        for mine in self.records.hear(report) if self.records else ():
            self.clash(mine)
        if action not in ("arrive", "report"):
            super()._do(action, args, report)
        elif action == "arrive" and not self._arrived:
            query, browser = str(args[0]), args[1] if args[1:] else {}
            self._arrived, self.in_lab = True, bool(browser.get("inLab"))
            self.theme = str(browser.get("theme", ""))
            self.fragment = str(browser.get("fragment", "")).removeprefix("#")
            self.arrive(dict(parse_qsl(query.lstrip("?")[:LONGEST_QUERY])))

    def _on_message(self, _: object, message: Row, buffers: list[Any]) -> None:
        if message.get("action") == "beat":
            self.send({"beat": True})
            self.beat(bool(message.get("there")))
        else:
            super()._on_message(_, message, buffers)
