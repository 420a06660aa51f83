"""The page “Play together”: a device's rooms and finished games, and a teacher's view of all."""

import io
import time
import zipfile
from collections.abc import Sequence
from functools import partial

from tabletop.engine.game import Game
from tabletop.engine.pieces import Row
from tabletop.games import load, names, others_than_ours
from tabletop.hosting.database import StorageError
from tabletop.hosting.visitor import TEACHER, Visitor
from tabletop.own_games import notebook_of
from tabletop.sessions.record import Record
from tabletop.sessions.rooms.pairing import Pairing, Pairings
from tabletop.sessions.rooms.store import RESULT_DAYS, ROOM_DAYS, Listing, Result, Rooms
from tabletop.support.words import counted, listed

from ..kit import blocks as b
from ..kit.asking import Asking
from ..kit.frames import Block, Blocks, Download
from ..kit.visited import VisitedPage
from ..table.guests import HOW
from ..table.themes import LASTING, lasting_theme, themed
from .pairing_form import PairingForm
from .parts import invitation, part

LOOK_EVERY = 1.0  # seconds
RESULTS_SHOWN = 60


class RoomsPage(VisitedPage):
    def __init__(self, own: Game | None = None) -> None:
        super().__init__()
        self._visitor, self._rooms = Visitor.current(), Rooms.current()
        self._games = [*others_than_ours(own), *map(load, names())]
        self._titles: dict[str, str] = {}  # in this page's theme
        self._asking = Asking()
        self._form: PairingForm | None = None
        self.draw()

    def arrive(self, query: dict[str, str]) -> None:
        theme = LASTING if self._visitor and self._visitor.school else self.theme
        self._titles = {game.heading(): themed(game, theme).heading() for game in self._games}
        self._games = [themed(game, theme) for game in self._games]
        if (rooms := self._rooms) and self._visitor:
            if self._visitor.role == TEACHER and self._visitor.school:
                self._form = PairingForm(Pairings(rooms), self._visitor)
            self.watch(self._news, LOOK_EVERY)

    def _news(self) -> object:
        assert self._rooms
        return self._rooms.file.stamp(), time.monotonic() // 10  # people leave with no word

    def blocks(self) -> Blocks:
        title = b.heading("Play together", 1)
        if not self._rooms or not self._visitor:
            about = (
                "In a room, each person plays at their own device, and sees only their own hand."
            )
            back = b.link("Take turns at this device instead", "index.ipynb")
            return [title, b.text(about, "lead"), b.text(HOW, "note"), back]
        games = [b.link(game.heading(), _address(game)) for game in self._games]
        start = b.stack(
            b.heading("Open a room", 2),
            b.row(*games),
            b.text(
                "That seats you and one guest. Its lobby has other seats and lengths.",
                "quiet",
            ),
            boxed=True,
        )
        try:
            lists = self._lists(self._rooms, self._visitor)
        except StorageError as error:
            lists = [b.text(f"{error} The page goes on trying.", "bad")]
        return [title, start, self._form.block() if self._form else None, *lists]

    def _lists(self, store: Rooms, visitor: Visitor) -> Blocks:
        teacher = visitor.role == TEACHER

        def mine(one: Listing) -> bool:
            return teacher or one.host == visitor.name or bool(one.record.held_by(visitor.name))

        rooms, results = (
            list(filter(mine, store.all())),
            store.results(None if teacher else visitor.name),
        )
        blocks: list[Block | None] = []
        for pairing in Pairings(store).all() if teacher else ():
            tables = [one for one in rooms if one.pairing == pairing.id]
            played = [one for one in results if one.pairing == pairing.id]
            blocks.append(self._pairing(pairing, tables, played))
        if teacher:
            rooms = [one for one in rooms if not one.pairing]
        if rooms:
            heading = b.heading("Other rooms" if blocks else "Rooms", 2)
            blocks.append(b.stack(heading, self._room_list(rooms[::-1]), boxed=True))
        if results:
            blocks.append(
                b.stack(b.heading("Finished games", 2), *self._results("all", results), boxed=True)
            )
        kept = (
            f"A room is kept for {ROOM_DAYS} days after its last move, and a finished game for "
            f"{RESULT_DAYS} days."
        )
        return [*blocks, b.text(kept, "quiet")]

    def _pairing(self, pairing: Pairing, tables: list[Listing], played: list[Result]) -> Block:
        assert self._rooms and self._visitor
        pairings = Pairings(self._rooms)
        seats = [seat for table in tables for seat in table.record.seats]
        empty = sum(seat.vacant for seat in seats)
        count = (
            f"{counted(sum(bool(seat.device) for seat in seats), 'pupil')} at "
            f"{counted(len(tables), 'table')}. {counted(len(played), 'game')} finished."
        )
        fill = partial(pairings.fill_with_bots, pairing)
        label = f"Give {counted(empty, 'empty seat')} to {'a bot' if empty == 1 else 'bots'}"
        warning = "Its rooms and finished games go for good."
        began = time.strftime("%d %b, %H:%M", time.localtime(pairing.made))
        return b.stack(
            b.heading(f"{pairing.title} · {began}", 2),
            invitation(self._visitor, "To be given a seat", pairing.code, "pair")
            if pairing.open
            else None,
            b.text(count, "lead"),
            b.row(
                b.button(label, fill, primary=True, of=pairing.id) if empty else None,
                self._download(pairing.id, played) if played else None,
                self._asking.button(
                    "Delete it all", warning, partial(pairings.delete, pairing), of=pairing.id
                ),
            ),
            self._room_list(tables) if tables else None,
            boxed=True,
        )

    def _room_list(self, rooms: Sequence[Listing]) -> Block:
        assert self._rooms and self._visitor
        visitor, rows = self._visitor, []
        for room in rooms:
            record, present = room.record, self._rooms.present(room.code)
            way_in = "Return" if record.held_by(visitor.name) else "Watch"
            items = [b.link(way_in, f"{room.page}?room={room.code}")]
            if visitor.role == TEACHER or room.host == visitor.name:
                close, warning = (
                    partial(self._rooms.close, room.code),
                    "An unfinished game is lost.",
                )
                items.append(self._asking.button("Close it", warning, close, of=room.code))
            cells = [_how_it_stands(record), _scores(record, present)]
            title = [] if room.pairing and visitor.role == TEACHER else [self._title(record)]
            rows.append({"key": room.code, "cells": [*title, *cells], "items": items})
        return part("list", label="Rooms", rows=rows)

    def _results(self, subject: object, results: list[Result]) -> Blocks:
        rows: list[Row] = []
        for one in results[:RESULTS_SHOWN]:
            key, record = f"{one.room}-{one.number}", one.record
            cells = [self._title(record), _how_it_stands(record), _scores(record)]
            rows.append(
                {
                    "key": key,
                    "cells": cells,
                    "items": [b.button("Save", partial(self._save, one), of=key)],
                }
            )
        older = len(results) - len(rows)
        return [
            b.row(self._download(subject, results)),
            part("list", label="Finished games", rows=rows),
            b.text(f"The download has {older} more.", "quiet") if older else None,
        ]

    def _title(self, record: Record) -> str:
        title: str = record.standing["title"]
        return self._titles.get(title, title)

    def _download(self, subject: object, results: list[Result]) -> Block:
        label = "Download the finished games"
        return b.button(label, partial(self._archive, results), of=subject)

    def _save(self, result: Result) -> Download:
        assert self._rooms
        return Download(
            f"game-{result.room}-{result.number}.json",
            self._rooms.save(result.room, result.number).encode(),
        )

    def _archive(self, results: list[Result]) -> Download:
        """A folder for each game, as `tabletop report GAME --saves` takes one."""
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for result in results:
                name, data = self._save(result)
                archive.writestr(f"{result.game}/{name}", data)
        return Download("finished-games.zip", packed.getvalue())


def _address(game: Game) -> str:
    theme = lasting_theme(game)
    return f"{notebook_of(game.name)}?seats=person,guest" + f"&theme={theme}" * bool(theme)


def _who(record: Record, at: int) -> str:
    if at >= len(record.seats):  # an automatic seat
        return str(record.standing["names"][at])
    seat = record.seats[at]
    if seat.human:
        return seat.name or "an empty seat"
    bot = f"the {seat.own_bot or seat.kind} bot"
    return f"{seat.earlier} (and then {bot})" if seat.earlier else bot


def _how_it_stands(record: Record) -> str:
    standing = record.standing
    number = f"Game {record.number}: " * (record.number > 1)
    if record.lobby:
        return "Not begun"
    if record.conceded_to is not None:
        return f"{number}{listed([_who(record, at) for at in record.resigned])} resigned"
    if not standing["over"]:
        waiting = listed([_who(record, at) for at in standing["waiting"]])
        return f"{number}Turn {standing['turn']}, waiting for {waiting}"
    if not standing["winners"]:
        return number + ("Stopped unfinished" if standing["unfinished"] else "No winner")
    return f"{number}Won by {listed([_who(record, at) for at in standing['winners']])}"


def _scores(record: Record, present: frozenset[str] | None = None) -> str:
    away = [
        present is not None and bool(s.device) and s.device not in present for s in record.seats
    ]
    return ", ".join(
        f"{_who(record, at)}{' (away)' * any(away[at : at + 1])} {score}"
        for at, score in enumerate(record.standing["scores"])
    )
