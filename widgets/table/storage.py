"""A game as the browser keeps it: a session's save.

It is compressed, so a casual look at the browser's storage shows no hidden card.
"""

import json
import zlib
from base64 import b64decode, b64encode

from tabletop.engine import saves
from tabletop.engine.pieces import Row
from tabletop.sessions.session import Session
from tabletop.support.errors import TabletopError


def pack(session: Session) -> str:
    return b64encode(zlib.compress(session.dumps().encode(), 1)).decode()


def unpack(kept: str) -> Row:
    """The opened save."""
    try:
        text = zlib.decompressobj().decompress(b64decode(kept), saves.MAX_BYTES)
        content = json.loads(text)
        if "save" in content:  # the first release wrapped a save that had no seats
            return saves.unseal(content["save"]) | {"seats": content["seats"]}
    except (ValueError, TypeError, KeyError, RecursionError, zlib.error):
        raise TabletopError("The game that this browser kept is damaged.") from None
    return saves.unseal(text)
