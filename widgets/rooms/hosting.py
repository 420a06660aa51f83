"""The host's part of a room's table: invitations, seats, hints and the clock."""

from functools import partial
from typing import Any

from tabletop.hosting.visitor import TEACHER, Visitor
from tabletop.sessions.record import CLOCKS, Seat, clock_label
from tabletop.sessions.rooms.pairing import Pairings
from tabletop.sessions.rooms.room import Room
from tabletop.sessions.rooms.store import ROOM_DAYS
from tabletop.sessions.seats import GUEST, USUAL

from ..kit import blocks as b
from ..kit.asking import Asking
from ..kit.frames import Block, Blocks
from .company import Change
from .parts import invitation, part

LEVELS = ("easy", "medium", "hard")


class Hosting:
    def __init__(self, room: Room, visitor: Visitor, manage: Change) -> None:
        self.room, self.visitor, self.manage = room, visitor, manage
        self.level = USUAL
        self._paired = False
        self._asking = Asking()

    def blocks(self, own: Block | None) -> Blocks:
        """`own` is this device's own setting, which goes in the same fold."""
        room, record = self.room, self.room.now.record
        kept = b.text(f"This room is kept for {ROOM_DAYS} days after its last move.", "quiet")
        if not room.is_host or room.gone:
            rules = f"Hints are {'on' if record.hints else 'off'}."
            rules += f" Time for each move: {clock_label(record.clock).lower()}."
            return [b.fold("This room", b.text(f"{rules} The host chooses."), own, kept)]
        name = room.now.match.state.name
        invitations = [
            invitation(self.visitor, f"To play as {name(at)}", seat.code, "invite")
            for at, seat in enumerate(record.seats)
            if seat.vacant
        ]
        watch = invitation(self.visitor, "To watch, with no hand on show", room.code, "watch")
        close = partial(room.rooms.close, room.code)
        warning = "An unfinished game is lost for everyone."
        lobby = b.stack(b.columns(*invitations, watch), self._rules(), boxed=True)
        more = b.fold(
            "This room: seats, hints and the clock",
            None if invitations else self._rules(),
            part("list", label="Seats", rows=[self._seat(*one) for one in enumerate(record.seats)]),
            b.row(b.choice("A bot that takes a seat is", self, "level", LEVELS)),
            None if invitations else watch,
            own,
            self._pairing(),
            kept,
            self._asking.button("Close the room", warning, close, of=room.code),
        )
        return [lobby if invitations else None, more]

    def _rules(self) -> Block:
        record = self.room.now.record
        form: dict[str, Any] = {"hints": record.hints, "clock": record.clock}
        hints = partial(self.manage, lambda now: now.allow_hints(form["hints"]))
        clock = partial(self.manage, lambda now: now.set_clock(form["clock"]))
        clocks = {seconds: clock_label(seconds) for seconds in CLOCKS}
        return b.row(
            b.choice("Time for each move", form, "clock", clocks, clock),
            b.switch("Hints for everyone", form, "hints", hints),
        )

    def _seat(self, at: int, seat: Seat) -> Block:
        name = self.room.now.match.state.name(at)
        subject = f"{at} {seat.kind} {seat.code} {seat.name}"

        def refill(kind: str = "") -> None:
            self.manage(lambda now: now.refill(at, kind or self.level, seat))

        free = "Free the seat" if seat.device else "New link" if seat.human else "Invite a guest"
        who = (seat.name or "nobody yet") if seat.human else f"{seat.own_bot or seat.kind} bot"
        buttons = [
            b.button(free, partial(refill, GUEST), of=subject),
            b.button("Hand it to a bot", refill, of=subject) if seat.human else None,
        ]
        return {"key": subject, "cells": [name, who], "items": buttons}

    def _pairing(self) -> Block | None:
        """For a game that the list of rooms does not offer, such as one with other cards."""
        room, visitor = self.room, self.visitor
        teacher = visitor.role == TEACHER and visitor.school
        if not teacher or room.pairing or room.now.match.game.players < 2:
            return None
        if self._paired:
            return b.row(b.link("The class is paired. See its rooms", "/voila/render/rooms.ipynb"))

        def pair() -> None:
            game, record = room.now.match.game, room.now.record
            Pairings(room.rooms).start(game, visitor.name, visitor.page, record.hints, record.clock)
            self._paired = True

        return b.row(b.button("Pair the class for this game", pair, single=True))
