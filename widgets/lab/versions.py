"""The versions of a game that are kept: the named ones, and each tab's unnamed edits."""

import time
from collections.abc import Callable
from functools import partial
from typing import Protocol

from tabletop.engine.game import Game
from tabletop.playtest.simulation.journal import fingerprint
from tabletop.support.errors import TabletopError, quote

from ..kit import blocks as b
from ..kit.frames import Block, Blocks
from ..kit.records import Record, Records, new_name
from .bench import changes
from .keeping import Version

LONGEST_NAME = 80


class Work(Protocol):
    """One game's work in the lab."""

    original: Game

    def version(self) -> Version: ...

    def edits(self) -> str | None: ...

    def open(self, version: Version) -> None: ...


class VersionsPanel:
    def __init__(
        self,
        work: Work,
        records: Records,
        read: Callable[[str], Version],
        compare_with: Callable[[Game], object],
    ) -> None:
        self.work, self.records = work, records
        self.read, self.compare_with = read, compare_with
        self.name = ""
        self.deleted: Record | None = None

    def all(self) -> list[Record]:
        """Without this tab's own unnamed edits, which are the version that is open."""
        mine, game = f"{self.records.open}:", self.work.original.name
        kept = [one for one in self.records.all() if not one.name.startswith(mine)]
        return [one for one in kept if one.about.get("game") == game]

    def changes(self) -> str:
        now = self.work.version()
        edited = changes(self.work.original, now.game)
        if now.drafts and not edited:
            edited = "the sheet as typed"
        return ", ".join(filter(None, [edited, "the look" if now.face else ""]))

    def _put(self, title: str) -> None:
        now = self.work.version()
        about = {"game": now.game.name, "title": title, "changes": self.changes()}
        self.records.put(new_name(), now.text(), about | {"is": fingerprint(now.game)})

    def keep_report(self) -> None:
        """A report that has just been made goes with each named version that it is about."""
        report = self.work.version().report
        for record in self.all():
            if report and record.about.get("is") == fingerprint(report.game):
                self.records.read(record.name)
                text = self.read(record.text)._replace(report=report).text()
                self.records.put(record.name, text, record.about)

    def _keep(self) -> None:
        title = " ".join(self.name.split())
        if not title:
            raise TabletopError("Give this version a name first.")
        if title.casefold() in [str(one.about.get("title")).casefold() for one in self.all()]:
            raise TabletopError(f"There is already a version called {quote(title)}.")
        self._put(title)
        self.name = ""

    def set_aside(self) -> None:
        """So that opening another version loses no edit, and no report."""
        text = self.work.edits()
        if text and text not in [one.text for one in self.all()]:
            self._put("")

    def open(self, version: Version) -> None:
        self.set_aside()
        self.work.open(version)

    def _delete(self, record: Record) -> None:
        self.records.delete(record.name)
        self.deleted = record

    def _bring_back(self, record: Record) -> None:
        self.records.put(new_name(), record.text, record.about)
        self.deleted = None

    def _row(self, record: Record) -> Block:
        button = partial(b.button, of=record.name)
        return b.stack(
            b.heading(str(record.about.get("title") or "Unnamed edits")),
            b.text(
                f"Kept on {day_of(record)}. Changed: {record.about.get('changes') or 'nothing'}.",
                "quiet",
            ),
            b.row(
                button("Open", lambda: self.open(self.read(record.text))),
                button(
                    "Compare with yours", lambda: self.compare_with(self.read(record.text).game)
                ),
                button("Delete", partial(self._delete, record)),
            ),
            boxed=True,
        )

    def blocks(self) -> Blocks:
        original, deleted = self.work.original, self.deleted
        return [
            b.text(
                "A version keeps its sheets as you typed them, its look and its report. "
                "Download a sheet under Edit to share it."
            ),
            b.row(
                b.entry(
                    "Name this version",
                    self,
                    "name",
                    "such as Cheaper strikers",
                    limit=LONGEST_NAME,
                    draft=f"lab/{original.name}/version",
                ),
                b.button("Keep this version", self._keep, primary=True),
                b.button(
                    "Open the original",
                    partial(self.open, Version(original)),
                    disabled=not self.changes(),
                ),
                deleted and b.button("Undo the delete", partial(self._bring_back, deleted)),
            ),
            *map(self._row, self.all()),
        ]


def day_of(record: Record) -> str:
    return time.strftime("%d %b %Y", time.localtime(record.at)).lstrip("0")
