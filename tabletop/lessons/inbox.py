"""The results that a class has sent to its teacher, in a file that outlives the server."""

import os
from contextlib import closing
from pathlib import Path
from typing import Any

from ..engine.errors import TabletopError

VARIABLE = "TABLETOP_INBOX"  # how a classroom server tells its kernels where the file is
FORMAT = 1
MAX_CODES = 5_000  # for one lesson

SCHEMA = """
CREATE TABLE IF NOT EXISTS results (
    lesson TEXT NOT NULL,
    identifier TEXT NOT NULL,
    code TEXT NOT NULL,
    sent TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    cleared INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (lesson, identifier)
)
"""


class Inbox:
    """Each call opens the SQLite file afresh, because every pupil is another process."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)

    @classmethod
    def current(cls) -> "Inbox | None":
        """The inbox of the classroom server that runs this page, if one does."""
        path = os.environ.get(VARIABLE)
        return cls(path) if path else None

    def send(self, lesson: str, identifier: str, code: str) -> None:
        """Store a pupil's code, in place of any earlier one with the same identifier."""
        others = "SELECT count(*) FROM results WHERE lesson = ? AND identifier != ? AND NOT cleared"
        if self._run(others, lesson, identifier)[0][0] >= MAX_CODES:
            raise TabletopError(f"The teacher has {MAX_CODES:,} results, and must clear them.")
        insert = "INSERT OR REPLACE INTO results (lesson, identifier, code) VALUES (?, ?, ?)"
        self._run(insert, lesson, identifier, code)

    def codes(self, lesson: str) -> list[str]:
        query = "SELECT code FROM results WHERE lesson = ? AND NOT cleared ORDER BY rowid"
        return [code for (code,) in self._run(query, lesson)]

    def clear(self, lesson: str) -> None:
        """Start afresh for the next class. The old rows stay in the file, marked as cleared."""
        self._run("UPDATE results SET cleared = 1 WHERE lesson = ?", lesson)

    def _run(self, statement: str, *values: str) -> list[Any]:
        import sqlite3  # Python in a browser has none

        try:
            with closing(sqlite3.connect(self.path, timeout=20)) as database, database:
                (version,) = database.execute("PRAGMA user_version").fetchone()
                if version > FORMAT:
                    raise TabletopError(f"{self.path.name} is from a newer release. Upgrade.")
                if not version:
                    database.execute(SCHEMA)
                    database.execute(f"PRAGMA user_version = {FORMAT}")
                return database.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            raise TabletopError(
                f"The results in {self.path.name} cannot be used: {error}."
            ) from None
