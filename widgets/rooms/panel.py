"""A room's table: the usual one, less all that would show a secret or overrule the others."""

import time
from collections.abc import Callable, Generator
from contextlib import suppress
from functools import partial
from random import SystemRandom
from typing import NamedTuple

from tabletop.engine.match import Match
from tabletop.engine.pieces import Row
from tabletop.hosting.database import StorageError
from tabletop.hosting.visitor import Visitor
from tabletop.hosting.watch import Watch
from tabletop.sessions.referee import Referee, tidy_name
from tabletop.sessions.rooms.room import GONE, Room
from tabletop.sessions.session import Session
from tabletop.support.errors import TabletopError
from tabletop.support.work import Job, Pause

from ..kit import blocks as b
from ..kit.asking import Asking
from ..kit.frames import Block, Blocks
from ..table.board import board_for
from ..table.names import name_boxes
from ..table.panel import REVIEW, TablePanel
from ..table_tabs import tabs_for
from . import company
from .hosting import Hosting
from .lobby import lobby
from .parts import part

EAGER, IDLE = 0.025, 0.2  # seconds between looks: while others are to move, and otherwise
THINKING = 0.05  # seconds of a bot's thought between two looks
HESITATION = (0.5, 1.6)  # seconds before a pass, as one made at once would show an empty hand
NEWS_LASTS = 8  # moves
EDITED = "The game has been edited. This room keeps its old rules, and New game has the new ones."


class Exits(NamedTuple):
    """What a room's table asks of the page that holds it."""

    redraw: Callable[[], None]
    new_game: Callable[[], None]
    play_on: Callable[[Match], None]
    take: Callable[[Room, str], None]  # the seat that has that invitation
    leave: Callable[[], None]


class RoomPanel(TablePanel):
    def __init__(self, room: Room, visitor: Visitor, pace: float, exits: Exits) -> None:
        self.room, self.exits = room, exits
        self.note = ""  # for this device alone
        self.offer = ""  # an invitation that it opened when it had a seat already
        self._hosting = Hosting(self.room, visitor, self.manage)
        self._asking = Asking()
        self._trouble = ""
        self._looking = False
        self._read: object = None
        self._on_screen: object = None
        super().__init__(Session(room), tabs_for, pace, self._changed)
        self._watcher = Watch(self._look, self._draw_news, EAGER)

    def close(self) -> None:
        self._watcher.stop()
        super().close()

    def check_in(self, there: bool) -> None:
        with suppress(TabletopError):  # the next look will meet it too, and say so
            self.room.check_in(there)
        self._read = None

    def manage(self, edit: Callable[[Referee], object]) -> None:
        try:
            self.room.manage(edit)
        finally:
            self.session.follow()

    # Keeping up. Bots move on the kernel's own loop, so no browser's timers can hold up the rest.

    def _look(self) -> object:
        room, session = self.room, self.session
        self._looking = True
        try:
            if (read := (room.rooms.file.stamp(), int(time.monotonic()))) != self._read:
                self._read = read
                room.refresh()
                room.watch_the_clock()
                session.follow()
                if not (self._job and self._job.running) and not room.gone:
                    self._job = self._next_job()
                    self._trouble = self._trouble if self._job else ""
            if self._job:
                self._job.advance(THINKING)
        except Exception as error:
            known = isinstance(error, TabletopError)
            self._trouble = str(error) if known else f"{type(error).__name__}: {error}."
            self._trouble += " The page goes on trying." * isinstance(error, StorageError)
        finally:
            self._looking = False
        eager = self._job or (room.device in room.present and session.asked() is None)
        self._watcher.every = EAGER if eager and room.now.playing else IDLE
        return self._news()

    def _news(self) -> object:
        room = self.room
        return room.revision, self.session.revision, room.present, room.gone, self._trouble

    def _draw_news(self) -> None:
        if self._news() != self._on_screen:
            self.exits.redraw()

    def _on_change(self, session: Session) -> None:
        if session.match.game is self.board.game:
            super()._on_change(session)
        else:  # dealt again, and perhaps with other settings
            self.dealer.board = board_for(session.match.game)
            self._watch()
            self._changed()

    def _changed(self) -> None:
        self._trouble = ""
        if self.session.last_choice():
            self.note = ""
        if not self._looking:
            self.exits.redraw()

    def _next_job(self) -> Job[None] | None:
        if self.session.passing() and self.match.game.secrets:
            return Job(self._hesitant_pass())
        return super()._next_job()

    def _hesitant_pass(self) -> Generator[float | Pause, None, None]:
        yield Pause(time.monotonic() + SystemRandom().uniform(*HESITATION))
        self.session.play_bot()

    # What a room does differently.

    def _play_on(self, match: Match) -> None:
        self.exits.play_on(match)

    def _open_tabs(self) -> list[str]:
        return [name for name in self._tabs if name != REVIEW or self.session.over]

    def open_tab(self, name: str) -> None:
        if name in self._open_tabs():
            super().open_tab(name)

    def blocks(self) -> Blocks:
        self._on_screen = self._news()
        if self.room.gone and not self.session.over:
            if self.dealer.form:
                return [b.stack(*self.dealer.form.blocks(), boxed=True)]
            return [
                b.text(GONE, "note"),
                b.row(b.button("New game", self.exits.new_game, primary=True)),
            ]
        if self.room.now.record.lobby:
            form = b.stack(*self.dealer.form.blocks(), boxed=True) if self.dealer.form else None
            own = [
                *self._name_boxes(),
                self._leave_button(),
                b.button("New game", self.exits.new_game),
            ]
            return [lobby(self.session, self.board, self._hosting, [form, *self._notes()], own)]
        [table] = super().blocks()
        assert table
        now, clock = self.room.now, None
        if deadline := now.deadline():
            clock = part("clock", deadline=deadline, left=deadline - self.room.rooms.clock())
        return [table | {"job": None, "tabs": self._open_tabs(), "clock": clock}]

    def _headline(self) -> str:
        return company.headline(self.session, self.room) or super()._headline()

    def _company(self) -> Blocks:
        room, session = self.room, self.session
        return [
            company.seats(session, room, self._drawn),
            company.undo_request(session, room, self._named),
            *self._notes(),
            *self._hosting.blocks(self._own_settings(), self._named),
        ]

    def _notes(self) -> Blocks:
        room = self.room
        record, made = room.now.record, room.now.match.moves_made
        news = record.news if made <= record.news_at + NEWS_LASTS else ""
        return [
            b.text(self._trouble, "bad") if self._trouble else None,
            b.text(self.note, "note") if self.note else None,
            b.text(EDITED, "note") if room.edited_since else None,
            self._second_seat(),
            b.text(self._named(news), "note") if news else None,
        ]

    def _second_seat(self) -> Block | None:
        seats = self.room.now.record.seats
        if not any(seat.vacant and seat.code == self.offer for seat in seats):
            return None

        def take() -> None:
            self.exits.take(self.room, self.offer)
            self.session.follow()

        return b.row(
            b.text("That link is for another device, as this one has a seat already.", "note"),
            b.button("Take that seat too", take, single=True),
        )

    def _own_settings(self) -> Block | None:
        session, device = self.session, self.room.device
        if not session.people or not self.match.game.secrets or session.shared:
            return None
        form = {"always": self.room.now.record.seats[session.people[0]].always_asked}
        return b.switch(
            "Ask me even when I can only pass, so that nobody can tell",
            form,
            "always",
            lambda: self.session.change(lambda now: now.always_ask(device, form["always"])),
        )

    def _tools(self, mine: bool) -> Blocks:
        session, record, over = self.session, self.room.now.record, self.session.over
        can_undo = session.sealed() or (session.last_choice() and not record.undo)
        return [
            b.button("Undo", session.undo, disabled=over or not can_undo, single=True)
            if session.people
            else None,
            b.button("Hint", self._ask_for_hint, disabled=not mine) if record.hints else None,
        ]

    def _menu(self) -> Blocks:
        session, device, seat = self.session, self.room.device, self.session.viewer
        resign = None
        if seat is not None and not session.over:
            give_up = partial(session.change, lambda now: now.resign(device, seat))
            warning = "You lose this game. If others play on, a bot takes your seat."
            resign = self._asking.button("Resign", warning, give_up, of=seat, no="No, play on")
        return [
            b.button("New game", self.exits.new_game),
            b.button("Save", self._save, single=True) if session.over else None,
            b.link("Your rooms", "/voila/render/rooms.ipynb"),
            resign,
            self._leave_button(),
            part("sound") if session.people else None,
            *self._name_boxes(),
        ]

    def _leave_button(self) -> Block:
        def leave() -> None:
            if self.session.people and not self.room.gone:
                self.session.change(lambda now: now.leave(self.room.device))
            self.exits.leave()

        if not (self.session.people and self.room.now.playing):
            return b.button("Leave", leave, single=True)
        warning = "You give up your seat, and a bot plays on."
        return self._asking.button("Leave", warning, leave, no="No, stay")

    def _name_boxes(self) -> Blocks:
        """A class that was paired keeps the names that its teacher knows."""
        return [] if self.room.pairing else name_boxes(self.session, self._rename)

    def _rename(self, seat: int, name: str) -> None:
        if tidy_name(name):
            super()._rename(seat, name)
            if seat == self.session.people[0]:
                self.room.rooms.rename(self.room.device, self.session.names[seat])

    def _welcome(self) -> Block | None:
        label = "Stop guiding" if self._guiding else "Guide my first turn"
        early = self.session.people and self.match.state.turns < self.match.game.seats
        guide = b.button(label, self._guide) if self._guiding or early else None
        return {"goal": self.board.goal(), "buttons": [guide]}

    def _result(self) -> Row:
        result, session, room = super()._result(), self.session, self.room
        record, line = room.now.record, room.now.record.line
        agreed = any(record.seats[seat].agrees for seat in session.people)
        rematch = partial(self.session.change, lambda now: now.be_ready(room.device, line))
        can_ask = session.people and not agreed and not room.gone
        buttons = [
            b.button("Rematch", rematch, primary=True, of=line) if can_ask else None,
            *result["buttons"][1:],
            b.button("Download the save", self._save, single=True),
        ]
        text = result["text"] + self._named(company.rematch(room.now))
        return result | {"buttons": buttons, "text": text}
