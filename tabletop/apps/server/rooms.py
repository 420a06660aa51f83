"""The server's part in rooms: what their codes open, and calling a class to its tables."""

import json
import time
from contextlib import suppress
from urllib.parse import quote

from tornado.websocket import WebSocketClosedError

from ...engine.pieces import Row
from ...hosting.database import StorageError
from ...hosting.visitor import PUPIL
from ...sessions.rooms.pairing import Pairings
from ...sessions.rooms.store import Rooms
from ...support.errors import TabletopError
from .attendance import Attendance
from .door import Pass

CALL_SECONDS = 60  # for which a page that was still loading is waited for
TIDY_SECONDS = 3600


def room_pass(rooms: Rooms, code: str) -> Pass | None:
    if room := rooms.find(code):
        return Pass(PUPIL, _address(room.page, "room", code, rooms.settings(room.code)))
    pairings = Pairings(rooms)
    if pairing := pairings.find(code):
        if not pairing.open:
            raise TabletopError("That game is over. Ask your teacher for today's code.")
        return Pass(PUPIL, _address(pairing.page, "pair", code, pairings.settings(pairing)))
    return None


def _address(page: str, key: str, code: str, settings: Row) -> str:
    """A school's theme is in it, so that the page has the right title from the start."""
    theme = "&theme=chocolate" * (settings.get("options", {}).get("theme") == "chocolate")
    return f"/voila/render/{quote(page)}?{key}={code}{theme}"


class Usher:
    """Sends each pupil who is here to a new pairing, and clears away what has expired."""

    def __init__(self, rooms: Rooms, attendance: Attendance) -> None:
        self.rooms, self.attendance = rooms, attendance
        self._latest = max([one.id for one in Pairings(rooms).all()], default=0)
        self._uncalled: set[str] = set()
        self._call, self._until = "", 0.0
        self._tidy_at = 0.0

    def sweep(self) -> None:
        now = time.monotonic()
        with suppress(StorageError):  # the pages say so, where someone can read it
            if now >= self._tidy_at:
                self._tidy_at = now + TIDY_SECONDS
                self.rooms.expire()
            for pairing in Pairings(self.rooms).all()[:1]:
                if pairing.id > self._latest:
                    self._latest, self._until = pairing.id, now + CALL_SECONDS
                    self._uncalled = self.attendance.pupils()
                    self._call = json.dumps({"call": f"/?join={pairing.code}", "content": {}})
        if self._uncalled and now < self._until:
            self._send_calls()

    def _send_calls(self) -> None:
        """To the page that each used last. The template's page.js follows it."""
        for page in sorted(self.attendance.pages.values(), key=lambda page: -page.active):
            for socket in page.sockets if page.visitor.name in self._uncalled else ():
                with suppress(WebSocketClosedError):
                    socket.write_message(self._call)
                    self._uncalled.discard(page.visitor.name)
