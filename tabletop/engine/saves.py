"""The save file: JSON with a format number and a checksum."""

import json
from hashlib import sha256
from typing import Any, Final

from ..support.errors import TabletopError
from .pieces import Row

FORMAT: Final = 1
MAX_BYTES: Final = 20_000_000
FIELDS: Final[dict[str, type]] = {
    "game": str,
    "rules_version": int,
    "players": int,
    "options": dict,
    "sheets": dict,
    "seed": int,
    "setup": list,
    "moves": list,
}


def checksum(save: Row) -> str:
    """Of the content, not the spelling, so a save survives new line ends or indentation."""
    content = {key: value for key, value in save.items() if key != "checksum"}
    return sha256(json.dumps(content, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def seal(content: Row) -> str:
    save = {"format": FORMAT, **content}
    return json.dumps(save | {"checksum": checksum(save)}, separators=(",", ":")) + "\n"


def unseal(data: bytes | str) -> Row:
    """The content of a save, with its format, checksum and shape checked."""
    if len(data) > MAX_BYTES:
        raise TabletopError(f"This file is too large to be a save: over {MAX_BYTES:,} bytes.")
    try:
        save = json.loads(data)
    except (ValueError, RecursionError):
        raise TabletopError("This is not a saved game, or it was cut short: not JSON.") from None
    if not isinstance(save, dict) or not isinstance(save.get("format"), int):
        raise TabletopError("This is not a saved game: it has no format number.")
    if save["format"] > FORMAT:
        raise TabletopError(
            f"This save has format {save['format']}, from a newer release. "
            "Upgrade tabletop-notebooks to open it."
        )
    if save.get("checksum") != checksum(save):
        raise TabletopError("This save was altered or damaged: its checksum does not match.")
    for field, kind in FIELDS.items():
        if not isinstance(save.get(field), kind):
            raise TabletopError(f"This save is damaged: {field!r} is missing or malformed.")
    # Rows only: text here would be taken for the name of a file to read.
    if not all(isinstance(rows, list) for rows in save["sheets"].values()):
        raise TabletopError("This save is damaged: a sheet is not a list of rows.")
    if not all(_is_move(entry) for entry in save["moves"]):
        raise TabletopError("This save is damaged: a move is not a key with its luck.")
    return save


def _is_move(entry: Any) -> bool:
    return isinstance(entry, list) and [type(part) for part in entry] == [str, list]
