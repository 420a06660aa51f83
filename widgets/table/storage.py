"""What the browser keeps so that a game survives a reload: a save and the seats.

It is compressed, so a casual look at the browser's storage shows no hidden card.
"""

import json
import zlib
from base64 import b64decode, b64encode

from tabletop.engine.errors import TabletopError
from tabletop.engine.game import Game
from tabletop.engine.match import Match
from tabletop.engine.saves import MAX_BYTES
from tabletop.games import loads
from tabletop.sessions.seats import LEVELS, PERSON, USUAL
from tabletop.sessions.session import Session


def pack(session: Session) -> str:
    seats = [who if who in (PERSON, *LEVELS) else USUAL for who in session.seats]
    text = json.dumps({"format": 1, "seats": seats, "save": session.match.dumps()})
    return b64encode(zlib.compress(text.encode(), 1)).decode()


def unpack(kept: str, game: Game) -> tuple[Match, list[str]]:
    try:
        content = json.loads(zlib.decompressobj().decompress(b64decode(kept), MAX_BYTES))
        seats = [who if who in (PERSON, *LEVELS) else USUAL for who in content["seats"]]
        return loads(content["save"], game), seats
    except (ValueError, TypeError, KeyError, zlib.error):
        raise TabletopError("The game that this browser kept is damaged.") from None
