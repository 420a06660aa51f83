"""Reads the one text in which earlier releases' lesson pages kept their work in a browser."""

import json
from typing import Any

from tabletop.engine.pieces import Row
from tabletop.support.errors import TabletopError

MAX_LENGTH = 2_000_000


def unpack(kept: str, **shape: type) -> Row:
    """Its fields, of which those in `shape` must have the types given."""
    try:
        content: Any = json.loads(kept[:MAX_LENGTH])
        if content["format"] == 1 and all(isinstance(content[k], t) for k, t in shape.items()):
            return dict(content)
    except (ValueError, TypeError, KeyError, RecursionError):
        pass
    raise TabletopError("What this browser kept is damaged, so the page starts afresh.")
