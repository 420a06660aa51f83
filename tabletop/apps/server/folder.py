"""Takes a data folder for this server alone."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ...support.errors import TabletopError


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """SQLite's lock serves, as it works on every system and ends when its process does."""
    advice = "Choose another folder with --data."
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        lock = sqlite3.connect(folder / "server.lock", timeout=0, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        why = getattr(error, "strerror", error)
        raise TabletopError(f"Cannot write in the folder {folder}: {why}. {advice}") from None
    with closing(lock):
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise TabletopError(f"Cannot lock the folder {folder}: {error}. {advice}") from None
            raise TabletopError(
                f"Another classroom server is using the folder {folder}. Stop it, or choose "
                "another folder with --data."
            ) from None
        yield
