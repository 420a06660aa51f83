"""One person's work on their own disk, for a kernel that is surely theirs alone."""

import json
import os
import sys
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from ..engine.pieces import Row
from .database import Database, StorageError
from .visitor import Visitor

PLACE = "TABLETOP_WORK"  # another folder, or "browser" for none
ALONE = "TABLETOP_ALONE"  # `tabletop serve` tells a kernel that nobody else can reach it
FORMATS = [
    [
        """CREATE TABLE records (
            shelf TEXT, name TEXT, revision TEXT, at REAL, about TEXT, text TEXT,
            PRIMARY KEY (shelf, name)
        )""",
        # What has been copied from a browser, so that it stays away once it is deleted here.
        "CREATE TABLE copied (shelf, name, revision, UNIQUE (shelf, name, revision))",
    ]
]


class Record(NamedTuple):
    name: str
    revision: str  # its writer, and that writer's count of writes
    at: float  # when it was written, in seconds since 1970
    about: Row  # a little JSON for lists, so that they need not open `text`
    text: str


def _on_binder() -> bool:
    return "BINDER_REQUEST" in os.environ


def hub_user() -> str:
    """All of a JupyterHub's users share one address. Binder's names last one session only."""
    return "" if _on_binder() else os.environ.get("JUPYTERHUB_USER", "")


def _is_one_persons() -> bool:
    """Only the server can say so, and never a browser. Binder's disk is gone within hours."""
    if sys.platform == "emscripten" or _on_binder() or Visitor.current():
        return False
    if os.environ.get("SERVER_SOFTWARE", "").startswith("voila"):
        return os.environ.get(ALONE) == "yes"
    return "JPY_SESSION_NAME" in os.environ


class OwnWork:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.file = Database(folder / "work.sqlite", FORMATS)

    @classmethod
    def current(cls) -> "OwnWork | None":
        """None where the browser must keep the work, as when the folder cannot be written."""
        place = os.environ.get(PLACE)
        if place == "browser" or not _is_one_persons():
            return None
        from jupyter_core.paths import jupyter_data_dir

        work = cls(Path(place) if place else Path(jupyter_data_dir(), "tabletop-work"))
        try:
            work.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            work.file.check()
        except (OSError, StorageError):
            return None
        return work

    def on(self, shelf: str) -> list[Record]:
        return [record for _, record in self._records("shelf = ?", shelf)]

    def everything(self) -> list[tuple[str, Record]]:
        return self._records("1")

    def write(self, shelf: str, write: Row) -> bool:
        """False, and no change, if another page has written since the revision that is `base`."""
        name, writer = write["name"], write["revision"].split()[0]
        with self.file.transaction():
            there = self._one(shelf, name)
            if there and there.revision != write["base"] and not there.revision.startswith(writer):
                return False
            if write["text"] is None:
                self.file.write("DELETE FROM records WHERE shelf = ? AND name = ?", shelf, name)
            else:
                self._put(shelf, Record._make(write[field] for field in Record._fields))
        return True

    def take_in(self, records: Iterable[tuple[str, Record]], once: bool = False) -> None:
        """Of two with one name, the later keeps it. keeping.js does the same in a browser."""
        with self.file.transaction():
            for shelf, new in records:
                noting = "INSERT OR IGNORE INTO copied VALUES (?, ?, ?)"
                if once and not self.file.write(noting, shelf, new.name, new.revision):
                    continue
                there = self._one(shelf, new.name)
                if there is None:
                    self._put(shelf, new)
                elif (there.text, there.about) != (new.text, new.about):
                    older, later = sorted((new, there), key=lambda record: record.at)
                    mark = sha256(older.revision.encode()).hexdigest()[:6]
                    self._put(shelf, older._replace(name=f"{older.name} {mark}"))
                    self._put(shelf, later)

    def _put(self, shelf: str, record: Record) -> None:
        name, revision, at, about, text = record
        insert = "REPLACE INTO records VALUES (?, ?, ?, ?, ?, ?)"
        self.file.write(insert, shelf, name, revision, at, json.dumps(about), json.dumps(text))

    def _one(self, shelf: str, name: str) -> Record | None:
        found = self._records("shelf = ? AND name = ?", shelf, name)
        return found[0][1] if found else None

    def _records(self, where: str, *values: object) -> list[tuple[str, Record]]:
        """Text is stored as JSON, as a browser's may hold half an emoji, which SQLite refuses."""
        rows = self.file.read(f"SELECT * FROM records WHERE {where}", *values)
        return [
            (shelf, Record(name, revision, at, json.loads(about), json.loads(text)))
            for shelf, name, revision, at, about, text in rows
        ]
