"""The results that pupils send to their teacher when no class has been started."""

import os

from ..support.errors import TabletopError
from .schema import results_file

VARIABLE = "TABLETOP_INBOX"  # how a classroom server tells its kernels where the file is
MAX_CODES = 5_000  # for one lesson


class Inbox:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.file = results_file(path)

    @classmethod
    def current(cls) -> "Inbox | None":
        """The inbox of the classroom server that runs this page, if one does."""
        path = os.environ.get(VARIABLE)
        return cls(path) if path else None

    def send(self, lesson: str, identifier: str, code: str, seed: int | None = None) -> None:
        """Store a pupil's code, in place of any earlier one with the same identifier."""
        others = "SELECT count(*) FROM results WHERE lesson = ? AND identifier != ? AND NOT cleared"
        if self.file.read(others, lesson, identifier)[0][0] >= MAX_CODES:
            raise TabletopError(f"The teacher has {MAX_CODES:,} results, and must clear them.")
        insert = "REPLACE INTO results (lesson, identifier, code, seed) VALUES (?, ?, ?, ?)"
        self.file.write(insert, lesson, identifier, code, seed)

    def codes(self, lesson: str) -> list[str]:
        query = "SELECT code FROM results WHERE lesson = ? AND NOT cleared ORDER BY rowid"
        return [code for (code,) in self.file.read(query, lesson)]

    def seeds(self, lesson: str) -> list[int]:
        """Those that the results were played with. Format 1 did not note them."""
        query = "SELECT DISTINCT seed FROM results WHERE lesson = ? AND NOT cleared"
        return [seed for (seed,) in self.file.read(query, lesson) if seed is not None]

    def clear(self, lesson: str) -> None:
        """Start afresh for the next class. The old rows stay in the file, marked as cleared."""
        self.file.write("UPDATE results SET cleared = 1 WHERE lesson = ?", lesson)

    def was_cleared(self, lesson: str, identifier: str) -> bool:
        query = "SELECT 1 FROM results WHERE lesson = ? AND identifier = ? AND cleared"
        return bool(self.file.read(query, lesson, identifier))

    def expect(self, lesson: str, seed: int) -> None:
        """Note the seed on the teacher's page, so that a pupil on another can be told."""
        self.file.write("REPLACE INTO seeds VALUES (?, ?)", lesson, seed)

    def expected(self, lesson: str) -> int | None:
        found = self.file.read("SELECT seed FROM seeds WHERE lesson = ?", lesson)
        return found[0][0] if found else None
