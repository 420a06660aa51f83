"""A SQLite file that many processes read and write at once."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..support.errors import TabletopError

if TYPE_CHECKING:
    from sqlite3 import Connection

PATIENCE = 20  # seconds to wait for another writer

NETWORK_SYSTEMS = (
    *("nfs", "nfs4", "cifs", "smb3", "smbfs", "afpfs", "webdav", "afs", "9p"),
    *("ceph", "lustre", "gpfs", "fuse.sshfs", "fuse.glusterfs"),
)

Formats = Sequence[Sequence[str]]  # the statements that make format 1, then 2 from 1, and so on


class StorageError(TabletopError):
    """The file could not be read or written. Nothing of that transaction was kept."""


def on_a_network(path: Path) -> bool:
    """Whether a file is on another machine's drive, where SQLite's write-ahead log is unsafe."""
    import psutil

    path = path.resolve()
    drives = [
        one for one in psutil.disk_partitions(all=True) if path.is_relative_to(one.mountpoint)
    ]
    drive = max(drives, key=lambda one: len(one.mountpoint), default=None)
    if drive is None:
        return path.drive.startswith("\\\\")  # \\server\share
    return drive.fstype.lower() in NETWORK_SYSTEMS or "remote" in drive.opts.split(",")


class Database:
    """Opened, and brought up to the last of `formats`, when first used.

    A write that has returned outlives `kill -9`. Readers never wait for a writer, except on a
    network drive.
    """

    def __init__(self, path: str | os.PathLike[str], formats: Formats) -> None:
        self.path = Path(path)
        self.formats = formats
        self._connection: Connection | None = None

    def read(self, query: str, *values: object) -> list[Any]:
        with self._connected() as connection:
            return connection.execute(query, values).fetchall()

    def write(self, statement: str, *values: object) -> int:
        """Returns how many rows changed, so that `WHERE revision = ?` can tell a stale write."""
        with self._connected() as connection:
            return connection.execute(statement, values).rowcount

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All that is read and written inside happens at one moment, or not at all."""
        with self._connected() as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            yield

    def stamp(self) -> int:
        """Changes whenever another process has written. It costs microseconds."""
        return int(self.read("PRAGMA data_version")[0][0])

    def check(self) -> None:
        """Fails now if the file is damaged, too new or read-only. It may have been moved, too."""
        self.read(f"PRAGMA journal_mode = {self._journal()}")
        self.write(f"PRAGMA user_version = {len(self.formats)}")

    def erase_deleted(self) -> None:
        """Or the log would go on holding what has been deleted."""
        self.read("PRAGMA wal_checkpoint(TRUNCATE)")

    def _journal(self) -> str:
        return "DELETE" if on_a_network(self.path) else "WAL"

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    __del__ = close

    @contextmanager
    def _connected(self) -> Iterator["Connection"]:
        import sqlite3  # Python in a browser has none

        try:
            self._connection = self._connection or self._open()
            yield self._connection
        except sqlite3.Error as error:
            raise StorageError(f"The file {self.path.name} cannot be used: {error}.") from None

    def _open(self) -> "Connection":
        import sqlite3

        connection = sqlite3.connect(
            self.path, PATIENCE, isolation_level=None, check_same_thread=False
        )
        try:
            for setting in ("foreign_keys = ON", "secure_delete = ON", "synchronous = FULL"):
                connection.execute(f"PRAGMA {setting}")
            if self._format(connection) < len(self.formats):
                self._upgrade(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _format(self, connection: "Connection") -> int:
        found: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if found > len(self.formats):
            raise StorageError(f"{self.path.name} is from a newer release. Upgrade.")
        return found

    def _upgrade(self, connection: "Connection") -> None:
        import sqlite3

        deadline = time.monotonic() + PATIENCE
        while True:  # SQLite does not wait for the lock that this one statement needs
            try:
                connection.execute(f"PRAGMA journal_mode = {self._journal()}")
                break
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for statements in self.formats[self._format(connection) :]:
                for statement in statements:
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {len(self.formats)}")
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # a migration may have deleted
