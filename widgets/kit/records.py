"""Named records of a person's work, which several tabs can use at once.

They are on the kernel's disk where that is one person's, and otherwise in the browser. A write
names the revision that it builds on, and is refused if another tab has written since, so no page
replaces work that it has not seen.
"""

import json
import secrets
import time
from collections.abc import Callable
from itertools import count
from typing import Any

from tabletop.engine.pieces import Row
from tabletop.hosting.database import StorageError
from tabletop.hosting.own_work import OwnWork, Record, hub_user

__all__ = ["Record", "Records", "new_name"]


def new_name() -> str:
    return secrets.token_hex(6)


class Records:
    """A page's copy of the records on one `shelf`. It is empty until the page has arrived.

    `open` is the name of the record that this tab is working on. The browser remembers it for
    the tab, the address and `slot`, so it has its old value again after a reload.
    `earlier` is the key under which earlier releases kept all of this as one text.
    """

    def __init__(self, shelf: str, slot: str = "", earlier: str = "") -> None:
        self.earlier = earlier
        self._earlier_text = ""
        self._migrated = False
        self.shelf = shelf
        self.slot = slot
        self.open = ""
        self.trouble = ""  # "full", "blocked" or "disk" while what is put is not being kept
        self.disk = OwnWork.current()
        self._stamp: int | None = None  # of the disk, when it was last read
        self._writer = new_name()
        self._count = count(1)
        self._stored: dict[str, Record] = {}
        self._known: dict[str, Record] = {}  # as this page last read or wrote each
        self._bases: dict[str, str] = {}
        self._mine: dict[str, Record] = {}
        self._unconfirmed: dict[str, Row] = {}

    def all(self) -> list[Record]:
        """Newest first."""
        return sorted(self._stored.values(), key=lambda record: -record.at)

    def read(self, name: str) -> Record | None:
        """A record, which the next `put` of that name builds on."""
        if record := self._stored.get(name):
            self._known[name], self._bases[name] = record, record.revision
        return record

    def put(self, name: str, text: str, about: Row | None = None) -> None:
        """Write a record, unless it is as this page last read or wrote it."""
        old, about = self._known.get(name), about or {}
        if old and (old.text, old.about) == (text, about):
            return
        record = Record(name, self._next_revision(), time.time(), about, text)
        self._stored[name] = self._known[name] = self._mine[name] = record
        self._unconfirmed[name] = record._asdict() | {"base": self._bases.get(name)}

    def delete(self, name: str) -> None:
        """Remove a record, unless it has changed since `all` listed it."""
        if record := self._stored.pop(name, None):
            self._mine.pop(name, None)
            self._known.pop(name, None)
            self._unconfirmed[name] = {
                "name": name,
                "revision": self._next_revision(),
                "base": record.revision,
                "text": None,
            }

    def migrate(self, convert: Callable[[str], object]) -> None:
        """`convert` puts that text in records. Once they are all kept, the browser drops it."""
        if self._earlier_text and not self._migrated:
            self._migrated = True  # even if it is damaged, which is then said only once
            convert(self._earlier_text)

    def orders(self) -> Row:
        """For the browser. A write is repeated in every frame until it is confirmed."""
        return {
            "shelf": self.shelf,
            "slot": self.slot,
            "writer": self._writer,
            "open": self.open,
            "earlier": self.earlier,
            "migrated": self._migrated and not self._unconfirmed,
            "writes": [] if self.disk else list(self._unconfirmed.values()),
            "owner": f"{user}@" if (user := hub_user()) else "",
            "folder": str(self.disk.folder) if self.disk else "",
            "trouble": self.trouble if self.disk else "",
        }

    def hear(self, report: Row) -> list[Record]:
        """Take in the browser's report. Returns this page's records that it refused."""
        if report.get("writer") != self._writer:
            return []
        self.open = self.open or str(report.get("open") or "")
        self._earlier_text = self._earlier_text or str(report.get("earlier") or "")
        if self.disk:
            self.take_in(report.get("carried", ()), once=True)
            return self.settle()
        return self._confirm(report)

    def settle(self) -> list[Record]:
        """Write to the disk, if there is one, and read others' changes. Returns what it refused."""
        if not self.disk:
            return []
        report: Row = {"done": [], "refused": []}
        try:
            for name, write in self._unconfirmed.items():
                if not self.disk.write(self.shelf, write):
                    report["refused"].append(name)
                report["done"].append(write["revision"])
            if (stamp := self.disk.file.stamp()) != self._stamp:
                report["all"] = [record._asdict() for record in self.disk.on(self.shelf)]
                self._stamp = stamp
        except StorageError:
            report["trouble"] = "disk"
        return self._confirm(report)

    def exported(self) -> bytes:
        """All that is on the disk, as keeping.js writes all that is in a browser."""
        assert self.disk
        records = [{"shelf": shelf, **one._asdict()} for shelf, one in self.disk.everything()]
        return json.dumps({"kind": "tabletop work", "format": 1, "records": records}).encode()

    def take_in(self, found: list[Any], once: bool = False) -> None:
        """Records for any shelf of the disk, from such a file or from a browser."""
        sound = [(str(one.get("shelf")), record) for one in found if (record := _checked(one))]
        if self.disk and sound:
            self.disk.take_in(sound, once)
            self._stamp = None

    def _confirm(self, report: Row) -> list[Record]:
        self.trouble = str(report.get("trouble", ""))
        clashes = [self._mine.pop(name) for name in report.get("refused", ()) if name in self._mine]
        settled = {*report.get("done", ()), *(record.revision for record in clashes)}
        self._unconfirmed = {
            name: write
            for name, write in self._unconfirmed.items()
            if write["revision"] not in settled
        }
        if "all" in report:
            found = {record.name: record for record in map(_checked, report["all"]) if record}
            for name, write in self._unconfirmed.items():
                found.pop(name, None)
                if write["text"] is not None:
                    found[name] = self._mine[name]
            self._stored = found
        return clashes

    def _next_revision(self) -> str:
        return f"{self._writer} {next(self._count)}"


def _checked(found: Any) -> Record | None:
    kinds = (str, str, int | float, dict, str)
    values = [found.get(field) for field in Record._fields] if isinstance(found, dict) else []
    return Record._make(values) if values and all(map(isinstance, values, kinds)) else None
