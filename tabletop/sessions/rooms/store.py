"""A server's rooms and their finished games, in one file. Every write names its revision."""

import json
import os
import time
from collections.abc import Callable, Collection
from typing import NamedTuple

from ...engine.pieces import Row
from ...hosting.codes import plain
from ...hosting.database import Database
from ...hosting.visitor import Visitor
from ...support.errors import TabletopError
from ..record import Played, Record
from ..referee import Referee
from .schema import FILE, FORMATS

DAY = 86_400
ROOM_DAYS = 7  # after its last change
RESULT_DAYS = 30
MAX_ROOMS = 300
MAX_HOSTED = 10  # by one device, leaving out a teacher's pairings
MAX_RESULTS = 2_000
MAX_SETTINGS = 1_000_000  # bytes of a game's options and sheets
PRESENT = 12  # seconds for which a device counts as there after it was last heard


class Listing(NamedTuple):
    code: str  # which lets anyone watch
    revision: int
    touched: float
    host: str
    page: str  # the notebook that has its table
    pairing: int | None
    record: Record


class Stored(NamedTuple):
    revision: int
    record: Record
    moves: list[Played]


class Result(NamedTuple):
    room: str
    number: int
    finished: float
    host: str
    pairing: int | None
    game: str
    record: Record


class Rooms:
    def __init__(
        self, path: str | os.PathLike[str], clock: Callable[[], float] = time.time
    ) -> None:
        self.file = Database(path, FORMATS)
        self.clock = clock

    @classmethod
    def current(cls) -> "Rooms | None":
        """Those of the server that runs this page, if other devices can reach it."""
        visitor = Visitor.current()
        return cls(visitor.file(FILE)) if visitor else None

    # Rooms.

    def add(self, room: Listing, settings: Row) -> None:
        """Call it inside a transaction."""
        if len(text := json.dumps(settings)) > MAX_SETTINGS:
            raise TabletopError(f"A room's sheets may come to {MAX_SETTINGS:,} bytes at most.")
        self.expire()
        rooms = self.all()
        own = [one for one in rooms if one.host == room.host and not one.pairing]
        if not room.pairing and len(own) >= MAX_HOSTED:
            self._make_way(own, f"You have {MAX_HOSTED} rooms, which is the most.")
        elif len(rooms) >= MAX_ROOMS:
            self._make_way(rooms, f"This server has {MAX_ROOMS} rooms, which is the most.")
        insert = "INSERT INTO rooms VALUES (?, ?, ?, ?, ?, ?, ?)"
        self.file.write(insert, *room[:-1], room.record.dumps())
        self.file.write("INSERT INTO settings VALUES (?, ?)", room.code, text)
        self._invite(room.code, room.record)

    def _make_way(self, rooms: list[Listing], refusal: str) -> None:
        """A finished game is among the results, so its room can go once everyone has left."""
        spent = [one for one in rooms if one.record.standing["over"] and not self.present(one.code)]
        if not spent:
            raise TabletopError(f"{refusal} Close one on the page “Play together”.")
        self.close(min(spent, key=lambda room: room.touched).code)

    def all(self) -> list[Listing]:
        """Oldest first."""
        return self._rooms("1")

    def paired(self, pairing: int) -> list[Listing]:
        return self._rooms("pairing = ?", pairing)

    def find(self, code: str) -> Listing | None:
        """By its own code, or an invitation's."""
        where = "code IN (?, (SELECT room FROM invitations WHERE code = ?))"
        return next(iter(self._rooms(where, plain(code), plain(code))), None)

    def revision(self, code: str) -> int | None:
        query = "SELECT revision FROM rooms WHERE code = ? AND touched > ?"
        found = self.file.read(query, code, self.clock() - ROOM_DAYS * DAY)
        return found[0][0] if found else None

    def settings(self, code: str) -> Row:
        found = self.file.read("SELECT settings FROM settings WHERE room = ?", code)
        return dict(json.loads(found[0][0])) if found else {}

    def read(self, code: str, known: Referee | None = None) -> Stored | None:
        """It leaves out the moves that are `known`, unless any has been taken back since."""
        line, made = (known.record.line, known.match.moves_made) if known else (-1, 0)
        rows = self.file.read(
            "SELECT revision, record, played FROM rooms LEFT JOIN steps ON room = code AND step > "
            "CASE json_extract(record, '$.line') WHEN ? THEN ? ELSE 0 END "
            "WHERE code = ? ORDER BY step",
            *(line, made, code),
        )
        if not rows:
            return None
        moves = [Played(*json.loads(played)) for _, _, played in rows if played]
        return Stored(rows[0][0], Record.loads(rows[0][1]), moves)

    def write(
        self, code: str, revision: int, was: Referee, after: Referee, settings: Row | None = None
    ) -> bool:
        """False, and no change, unless `revision`, which is that of `was`, is the stored one."""
        kept = was.match.moves_made if was.record.line == after.record.line else 0
        save = after.save() if after.over else None
        with self.file.transaction():
            if not self.write_record(code, revision, after.record):
                return False
            self.file.write("DELETE FROM steps WHERE room = ? AND step > ?", code, kept)
            for step, move in enumerate(after.moves(kept), kept + 1):
                self.file.write("INSERT INTO steps VALUES (?, ?, ?)", code, step, json.dumps(move))
            if settings:
                update = "UPDATE settings SET settings = ? WHERE room = ?"
                self.file.write(update, json.dumps(settings), code)
            if save:
                self.file.write(
                    "INSERT OR IGNORE INTO results SELECT "
                    "code, ?, touched, host, pairing, ?, record, ? FROM rooms WHERE code = ?",
                    *(after.record.number, after.match.game.name, save, code),
                )
        return True

    def write_record(self, code: str, revision: int, record: Record) -> bool:
        """The same for a change to no move. Call it inside a transaction."""
        update = (
            "UPDATE rooms SET revision = revision + 1, touched = ?, record = ? "
            "WHERE code = ? AND revision = ?"
        )
        if written := self.file.write(update, self.clock(), record.dumps(), code, revision):
            self._invite(code, record)
        return bool(written)

    def close(self, code: str) -> None:
        self.file.write("DELETE FROM rooms WHERE code = ?", code)

    def close_all(self) -> None:
        self.file.write("UPDATE pairings SET open = 0")
        self.file.write("DELETE FROM rooms")

    def expire(self) -> None:
        rooms, results = (self.clock() - days * DAY for days in (ROOM_DAYS, RESULT_DAYS))
        self.file.write("DELETE FROM rooms WHERE touched <= ?", rooms)
        self.file.write("DELETE FROM names WHERE used <= ?", results)
        self.file.write(
            "DELETE FROM results WHERE finished <= ? OR rowid IN "
            "(SELECT rowid FROM results ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            *(results, MAX_RESULTS),
        )
        self.file.write(
            "DELETE FROM pairings WHERE made <= ? AND NOT EXISTS (SELECT 1 FROM rooms WHERE "
            "pairing = id) AND NOT EXISTS (SELECT 1 FROM results WHERE pairing = id)",
            rooms,
        )

    def _rooms(self, where: str, *values: object) -> list[Listing]:
        query = f"SELECT * FROM rooms WHERE touched > ? AND {where} ORDER BY rowid"
        rows = self.file.read(query, self.clock() - ROOM_DAYS * DAY, *values)
        return [Listing._make([*row, Record.loads(record)]) for *row, record in rows]

    def _invite(self, room: str, record: Record) -> None:
        codes = {seat.code for seat in record.seats if seat.code}
        known = {
            code for (code,) in self.file.read("SELECT code FROM invitations WHERE room = ?", room)
        }
        for code in known - codes:
            self.file.write("DELETE FROM invitations WHERE code = ?", code)
        for code in codes - known:
            self.file.write("INSERT INTO invitations VALUES (?, ?)", code, room)

    # Who is there.

    def hear(self, room: str, device: str, there: bool = True) -> None:
        insert = "REPLACE INTO presence SELECT code, ?, ? FROM rooms WHERE code = ?"
        self.file.write(insert, device, self.clock() if there else 0, room)

    def present(self, room: str) -> frozenset[str]:
        query = "SELECT device FROM presence WHERE room = ? AND heard > ?"
        return frozenset(one for (one,) in self.file.read(query, room, self.clock() - PRESENT))

    def forget_presence(self) -> None:
        self.file.write("DELETE FROM presence")

    def name(self, device: str, make_up: Callable[[Collection[str]], str]) -> str:
        """A device's name, the same in every room. `make_up` is told some that are taken."""
        with self.file.transaction():
            known = self.file.read("SELECT name FROM names WHERE device = ?", device)
            taken = self.file.read("SELECT name FROM names ORDER BY used DESC LIMIT 500")
            name: str = known[0][0] if known else make_up({one for (one,) in taken})
            self.rename(device, name)
        return name

    def rename(self, device: str, name: str) -> None:
        self.file.write("REPLACE INTO names VALUES (?, ?, ?)", device, name, self.clock())

    # Finished games.

    def results(self, device: str | None = None) -> list[Result]:
        """Newest first: all of them, or those that a device hosted or played in."""
        rows = self.file.read(
            "SELECT room, number, finished, host, pairing, game, record FROM results "
            "WHERE finished > ? AND (? IS NULL OR host = ? OR ? IN (SELECT "
            "json_extract(value, '$.device') FROM json_each(record, '$.seats'))) "
            "ORDER BY rowid DESC",
            self.clock() - RESULT_DAYS * DAY,
            *[device] * 3,
        )
        return [Result._make([*row, Record.loads(record)]) for *row, record in rows]

    def save(self, room: str, number: int) -> str:
        query = "SELECT save FROM results WHERE room = ? AND number = ?"
        for (save,) in self.file.read(query, room, number):
            return str(save)
        raise TabletopError("That game is no longer kept.")
