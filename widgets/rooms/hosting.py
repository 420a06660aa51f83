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
from ..table.names import Names
from .company import Change, who
from .parts import invitation, part

LEVELS = ("easy", "medium", "hard")
KEPT = f"This room is kept for {ROOM_DAYS} days after its last move."


class Hosting:
    def __init__(self, room: Room, visitor: Visitor, manage: Change) -> None:
        self.room, self.visitor, self.manage = room, visitor, manage
        self.level = USUAL
        self._paired = False
        self._asking = Asking()

    def blocks(self, own: Block | None, named: Names) -> Blocks:
        """`own` is this device's own setting, which goes in the same fold."""
        room, record = self.room, self.room.now.record
        if not room.is_host or room.gone:
            return [b.fold("This room", self.rules(), own, b.text(KEPT, "quiet"))]
        vacant = any(seat.vacant for seat in record.seats)
        rows = [
            {"key": at, "cells": [named(self._name(at)), who(seat)], "items": self.seat(at, seat)}
            for at, seat in enumerate(record.seats)
        ]
        more = b.fold(
            "This room: seats, hints and the clock",
            self.rules(),
            part("list", label="Seats", rows=rows),
            self.levels(),
            None if vacant else self.invitations(),
            own,
            *self.closing(),
        )
        return [b.stack(self.invitations(), boxed=True) if vacant else None, more]

    def invitations(self) -> Block:
        room, visitor = self.room, self.visitor
        seats = [
            invitation(visitor, f"To play as {self._name(at)}", seat.code, "invite")
            for at, seat in enumerate(room.now.record.seats)
            if seat.vacant
        ]
        watch = invitation(visitor, "To watch, with no hand on show", room.code, "watch")
        return b.columns(*seats, watch)

    def levels(self) -> Block:
        return b.row(b.choice("A bot that takes a seat is", self, "level", LEVELS))

    def closing(self) -> Blocks:
        close, code = partial(self.room.rooms.close, self.room.code), self.room.code
        warning = "An unfinished game is lost for everyone."
        return [
            self._pairing(),
            b.text(KEPT, "quiet"),
            self._asking.button("Close the room", warning, close, of=code),
        ]

    def _name(self, seat: int) -> str:
        return self.room.now.match.state.name(seat)

    def rules(self) -> Block:
        record = self.room.now.record
        if not self.room.is_host or self.room.gone:
            return b.text(
                f"Hints are {'on' if record.hints else 'off'}. Time for each move: "
                f"{clock_label(record.clock).lower()}. The host chooses."
            )
        form: dict[str, Any] = {"hints": record.hints, "clock": record.clock}
        hints = partial(self.manage, lambda now: now.allow_hints(form["hints"]))
        clock = partial(self.manage, lambda now: now.set_clock(form["clock"]))
        clocks = {seconds: clock_label(seconds) for seconds in CLOCKS}
        return b.row(
            b.choice("Time for each move", form, "clock", clocks, clock),
            b.switch("Hints for everyone", form, "hints", hints),
        )

    def seat(self, at: int, seat: Seat) -> Blocks:
        """The host's buttons for it. Those that put a person out ask first."""
        subject = f"{at} {seat.kind} {seat.code} {seat.name}"

        def button(label: str, kind: str = "") -> Block:
            refill = partial(self.manage, lambda now: now.refill(at, kind or self.level, seat))
            if not seat.device:
                return b.button(label, refill, of=subject)
            warning = f"{seat.name} will lose the seat, and its link will stop working."
            return self._asking.button(label, warning, refill, of=subject)

        free = "Free the seat" if seat.device else "New link" if seat.human else "Invite a guest"
        return [button(free, GUEST), button("Hand it to a bot") if seat.human else None]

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
