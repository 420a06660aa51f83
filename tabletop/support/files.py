"""Reading and writing users' files safely."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from .errors import TabletopError, quote


def read_file(path: Any, limit: int) -> bytes:
    """At most one byte past `limit`, so that a caller can refuse a huge file at once."""
    try:
        with Path(path).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise TabletopError(f"Cannot read {path}: {error.strerror}.") from None
    except (TypeError, ValueError):
        raise TabletopError(f"{quote(path)} is not the name of a file.") from None


def check_writable(path: str | os.PathLike[str]) -> None:
    """Before a long run, so that a slip in a name does not cost its results."""
    target = Path(path).resolve()
    if target.is_dir():
        raise TabletopError(f"Cannot write {path}: it is a folder.")
    if not target.parent.is_dir():
        raise TabletopError(f"Cannot write {path}: there is no folder {target.parent}.")
    if not os.access(target.parent, os.W_OK):
        raise TabletopError(f"Cannot write {path}: permission denied.")


def write_atomically(path: str | os.PathLike[str], data: bytes | Iterable[bytes]) -> None:
    """Whatever goes wrong, the file holds all of the old data or all of the new."""
    target = Path(path).resolve()
    draft = target.parent / f".{target.name}.{os.urandom(4).hex()}.tmp"
    try:
        with draft.open("xb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise TabletopError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        if draft.exists():
            draft.unlink()
