"""A whole class in rooms: all who come with a pairing's code fill its tables as they arrive.

So nobody waits for a partner who is absent, and a latecomer needs no new step.
"""

import json
from typing import NamedTuple

from ...engine.game import Game
from ...engine.match import replay
from ...engine.pieces import Row
from ...hosting.codes import new_code, plain
from ...support.errors import TabletopError
from ..record import Seat
from ..referee import CODE_LENGTH
from ..seats import GUEST, USUAL
from .room import new_room, settings_of
from .rules import dealt_with, keep_rules
from .store import DAY, Rooms

OPEN_SECONDS = DAY / 8  # for which a pairing seats newcomers


class Pairing(NamedTuple):
    id: int
    code: str
    open: bool
    made: float
    host: str
    page: str
    title: str
    hints: bool
    clock: int


class Pairings:
    def __init__(self, rooms: Rooms) -> None:
        self.rooms, self.file = rooms, rooms.file

    def start(self, game: Game, host: str, page: str, hints: bool, clock: int) -> Pairing:
        code, now = new_code(CODE_LENGTH), self.rooms.clock()
        keep_rules(self.file.path.parent, type(game))
        about = (host, page, game.heading(), hints, clock, json.dumps(settings_of(game)))
        insert = "INSERT INTO pairings VALUES (NULL, ?, 1, ?, ?, ?, ?, ?, ?, ?)"
        self.file.write(insert, code, now, *about)
        return self._pairings("code = ?", code)[0]

    def all(self) -> list[Pairing]:
        """Newest first."""
        return self._pairings("1")

    def find(self, code: str) -> Pairing | None:
        return next(iter(self._pairings("code = ?", plain(code))), None)

    def delete(self, pairing: Pairing) -> None:
        with self.file.transaction():
            for table in ("rooms", "results"):
                self.file.write(f"DELETE FROM {table} WHERE pairing = ?", pairing.id)
            self.file.write("DELETE FROM pairings WHERE id = ?", pairing.id)

    def place(self, pairing: Pairing, device: str, kind: type[Game]) -> str:
        """The code of this device's room, or else of a free seat, at a new table if need be.

        Another device may take that seat first. Then ask again.
        """
        with self.file.transaction():
            tables = self.rooms.paired(pairing.id)
            for room in tables:
                if room.record.held_by(device):
                    return room.code
            if not pairing.open:
                raise TabletopError("That game is over. Ask your teacher for today's code.")
            for room in tables:
                for seat in room.record.seats:
                    if seat.vacant:
                        return seat.code
            settings = self.settings(pairing)
            if settings.get("game") != kind.name:
                raise TabletopError("That code is for another game.")
            kind = dealt_with(self.file.path.parent, kind, settings.get("rules", ""))
            game = replay(kind, settings | {"seed": 0, "setup": None, "moves": []}).game
            room = new_room(self.rooms, game, [GUEST] * game.players, pairing.host, pairing.page)
            room.record.hints, room.record.clock = bool(pairing.hints), pairing.clock
            self.rooms.add(room._replace(pairing=pairing.id), settings)
            return room.record.seats[0].code

    def fill_with_bots(self, pairing: Pairing) -> None:
        """For whoever is left over. It needs no match, so the teacher's page needs no game."""
        with self.file.transaction():
            for room in self.rooms.paired(pairing.id):
                record = room.record
                if any(seat.vacant for seat in record.seats):
                    record.seats = [Seat(USUAL) if seat.vacant else seat for seat in record.seats]
                    record.since = self.rooms.clock()
                    self.rooms.write_record(room.code, room.revision, record)

    def settings(self, pairing: Pairing) -> Row:
        found = self.file.read("SELECT settings FROM pairings WHERE id = ?", pairing.id)
        return dict(json.loads(found[0][0])) if found else {}

    def _pairings(self, where: str, *values: object) -> list[Pairing]:
        columns = "id, code, open AND made > ?, made, host, page, title, hints, clock"
        query = f"SELECT {columns} FROM pairings WHERE {where} ORDER BY id DESC"
        rows = self.file.read(query, self.rooms.clock() - OPEN_SECONDS, *values)
        return [Pairing(*row) for row in rows]
