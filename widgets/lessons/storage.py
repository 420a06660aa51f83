"""The envelope of what the lesson pages keep in a browser."""

import json
from typing import Any

from tabletop.engine.pieces import Row
from tabletop.support.errors import TabletopError

FORMAT = 1
MAX_LENGTH = 2_000_000


def pack(content: Row) -> str:
    return json.dumps({"format": FORMAT, **content})


def unpack(kept: str | None, **shape: type) -> Row:
    """The kept fields, which must have the types given. With nothing kept, each is empty."""
    if not kept:
        return {name: kind() for name, kind in shape.items()}
    try:
        content: Any = json.loads(kept[:MAX_LENGTH])
        if content["format"] > FORMAT:
            raise TabletopError(
                "What this browser kept is from a newer release, so it is not used."
            )
        if all(isinstance(content[name], kind) for name, kind in shape.items()):
            return {name: content[name] for name in shape}
    except (ValueError, TypeError, KeyError, RecursionError):
        pass
    raise TabletopError("What this browser kept is damaged, so the page starts afresh.")
