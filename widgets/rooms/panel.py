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
from tabletop.sessions.referee import Referee
from tabletop.sessions.rooms.room import GONE, Room
from tabletop.sessions.session import Session
from tabletop.support.errors import TabletopError
from tabletop.support.work import Job, Pause

from ..kit import blocks as b
from ..kit.frames import Block, Blocks
from ..table.panel import REVIEW, TablePanel
from ..table_tabs import tabs_for
from . import company
from .hosting import Hosting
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


class RoomPanel(TablePanel):
    def __init__(self, room: Room, visitor: Visitor, pace: float, exits: Exits) -> None:
        self.room, self.exits = room, exits
        self.note = ""  # for this device alone
        self.offer = ""  # an invitation that it opened when it had a seat already
        self._hosting = Hosting(self.room, visitor, self.manage)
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
        self._watcher.every = EAGER if eager and not self.match.over else IDLE
        return self._news()

    def _news(self) -> object:
        room = self.room
        return room.revision, self.session.revision, room.present, room.gone, self._trouble

    def _draw_news(self) -> None:
        if self._news() != self._on_screen:
            self.exits.redraw()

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
        return [name for name in self._tabs if name != REVIEW or self.match.over]

    def open_tab(self, name: str) -> None:
        if name in self._open_tabs():
            super().open_tab(name)

    def blocks(self) -> Blocks:
        self._on_screen = self._news()
        if self.room.gone and not self.match.over:
            if self.dealer.form:
                return [b.stack(*self.dealer.form.blocks(), boxed=True)]
            return [
                b.text(GONE, "note"),
                b.row(b.button("New game", self.exits.new_game, primary=True)),
            ]
        [table] = super().blocks()
        assert table
        now, clock = self.room.now, None
        if deadline := now.deadline():
            clock = part("clock", deadline=deadline, left=deadline - self.room.rooms.clock())
        headline = company.headline(self.session, self.room) or table["headline"]
        return [
            table | {"headline": headline, "job": None, "tabs": self._open_tabs(), "clock": clock}
        ]

    def _company(self) -> Blocks:
        room, session = self.room, self.session
        record, made = room.now.record, room.now.match.moves_made
        news = record.news if made <= record.news_at + NEWS_LASTS else ""
        return [
            company.seats(session, room, self._drawn["scene"]["colours"]),
            company.undo_request(room, self.session.change),
            b.text(self._trouble, "bad") if self._trouble else None,
            b.text(self.note, "note") if self.note else None,
            b.text(EDITED, "note") if room.edited_since else None,
            self._second_seat(),
            b.text(news, "note") if news else None,
            *self._hosting.blocks(self._own_settings()),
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
        session, record, over = self.session, self.room.now.record, self.match.over
        can_undo = session.sealed() or (session.last_choice() and not record.undo)
        return [
            b.button("New game", self.exits.new_game),
            b.button("Undo", session.undo, disabled=over or not can_undo, single=True)
            if session.people
            else None,
            b.button("Hint", self._ask_for_hint, disabled=not mine) if record.hints else None,
            b.button("Save", self._save, single=True) if over else None,
            b.link("Your rooms", "/voila/render/rooms.ipynb"),
        ]

    def _welcome(self) -> Block | None:
        label = "Stop guiding" if self._guiding else "Guide my first turn"
        early = self.session.people and self.match.state.turns < self.match.game.seats
        guide = b.button(label, self._guide) if self._guiding or early else None
        return {"goal": self.board.goal(), "buttons": [guide]}

    def _result(self) -> Row:
        result, session, room = super()._result(), self.session, self.room
        record, number = room.now.record, room.now.record.number
        agreed = any(record.seats[seat].agrees for seat in session.people)
        rematch = partial(self.session.change, lambda now: now.ask_for_rematch(room.device, number))
        can_ask = session.people and not agreed and not room.gone
        buttons = [
            b.button("Rematch", rematch, primary=True, of=number) if can_ask else None,
            *result["buttons"][1:],
            b.button("Download the save", self._save, single=True),
        ]
        return result | {"buttons": buttons, "text": result["text"] + company.rematch(room.now)}
