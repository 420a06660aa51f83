"""How a table comes into a room, by hosting it or by a link, and how it leaves."""

from collections.abc import Callable, Sequence
from urllib.parse import urlencode

from tabletop.bots import BotLike
from tabletop.classroom import schema as lessons
from tabletop.classroom.classes import Classes
from tabletop.classroom.nicknames import nickname
from tabletop.engine.game import Game
from tabletop.engine.match import Match
from tabletop.hosting.codes import plain
from tabletop.hosting.visitor import TEACHER, Visitor
from tabletop.sessions.referee import TakenError
from tabletop.sessions.rooms.pairing import Pairings
from tabletop.sessions.rooms.room import TRIES, Room, host_room
from tabletop.sessions.rooms.schema import FILE
from tabletop.sessions.rooms.store import Rooms
from tabletop.sessions.seats import GUEST, PERSON, USUAL, bot_name
from tabletop.sessions.session import Session
from tabletop.support.errors import TabletopError

from ..table.panel import TablePanel
from ..table.setup import Setup
from ..table.themes import lasting_theme
from .panel import Exits, RoomPanel


class Stay:
    """`home` is the device's own table, which comes back when it leaves the room."""

    def __init__(
        self, visitor: Visitor, home: TablePanel, redraw: Callable[[], None], query: dict[str, str]
    ) -> None:
        self.visitor, self.home, self.redraw = visitor, home, redraw
        self.rooms = Rooms(visitor.file(FILE))
        self.panel: RoomPanel | None = None
        self.address: str | None = None
        self._look = {"theme": query["theme"]} if "theme" in query else {}
        self._own_bots = {
            bot_name(who): who for who in home.session.seats if not isinstance(who, str)
        }
        self._kept = ""
        home.dealer.host = self.host

    def name(self) -> str:
        """The one that the teacher knows them by, if there is one."""
        known = Classes(self.visitor.file(lessons.FILE)).known_as(self.visitor.name)
        return known or self.rooms.name(self.visitor.name, nickname)

    def host(self, game: Game, seats: Sequence[BotLike], seed: int | None) -> None:
        visitor = self.visitor
        code = host_room(self.rooms, game, seats, visitor.name, self.name(), visitor.page)
        panel = self._enter(self._room(code))
        if seed is not None:
            panel.note = "A room picks its own seed, as yours would tell you every hand."

    def follow_link(self, query: dict[str, str]) -> None:
        if "pair" in query:
            self._pair_up(query["pair"])
            return
        code = plain(query["room"])
        found = self.rooms.find(code)
        here = found and found.page == self.visitor.page and self.rooms.settings(found.code)
        if here and here["game"] != self.home.match.game.name:
            return  # it is for another table on this page
        room, note, offer = self._room(code), "", ""
        record = room.now.record
        seat = next((one for one in record.seats if one.code == code), None)
        if seat and seat.vacant and record.held_by(room.device):
            offer = code  # most likely the host, trying the link before sending it
        elif seat:
            try:
                self.take(room, code)
            except TakenError as error:
                note = str(error)
        panel = self._enter(room)
        panel.note, panel.offer = note, offer

    def take(self, room: Room, code: str) -> None:
        name = self.name()
        room.change(lambda now: now.take(room.device, name, code))

    def _pair_up(self, code: str) -> None:
        pairings = Pairings(self.rooms)
        if not (pairing := pairings.find(code)):
            raise TabletopError("That game is over. Ask your teacher for today's code.")
        for _ in range(TRIES):
            place = pairings.place(pairing, self.visitor.name, type(self.home.match.game))
            room = self._room(place)
            try:
                if not room.now.record.held_by(room.device):
                    self.take(room, place)
            except TakenError:
                continue
            self._enter(room)
            return
        raise TabletopError("Others kept taking the free seat first. Reload to try again.")

    def _room(self, code: str) -> Room:
        game, visitor = self.home.match.game, self.visitor
        theme = lasting_theme(game, self.home.dealer.theme)
        options = {"theme": theme} if theme else {}
        teacher = visitor.role == TEACHER
        return Room(
            self.rooms,
            code,
            visitor.name,
            type(game),
            teacher=teacher,
            options=options,
            own_bots=self._own_bots,
        )

    def _enter(self, room: Room) -> RoomPanel:
        room.check_in()
        self.leave()
        self.home.dealer.take_theme({"theme": lasting_theme(room.now.match.game)})
        exits = Exits(self.redraw, self.new_game, self.play_on, self.take, self.leave)
        panel = RoomPanel(room, self.visitor, self.home.pace, exits)
        panel.session.outdate(self.home.session.revision)
        self.panel = panel
        self._go_to(room=room.code)
        return self.panel

    def leave(self) -> None:
        """The seat stays this device's, and the room's link leads back to it."""
        if panel := self.panel:
            self.panel = None
            panel.close()
            panel.check_in(False)
            self.home.session.outdate(panel.session.revision)
            self._go_to()

    def _go_to(self, **query: str) -> None:
        self.address = f"?{urlencode(query | self._look)}".rstrip("?")

    def new_game(self) -> None:
        """The form opens in the room, which is left only when the new game starts."""
        assert self.panel
        panel, home = self.panel, self.home

        def start(game: Game, seats: Sequence[BotLike], seed: int | None) -> None:
            home.dealer.set_up(game, seats, seed)
            if GUEST not in seats:
                self.leave()

        board = home.board if panel.room.edited_since else panel.board
        panel.dealer.form = Setup(board, panel.session.seats, start, panel.dealer.shut)

    def play_on(self, match: Match) -> None:
        """At this device alone, with bots for the guests."""
        assert self.panel
        seats = [USUAL if who == GUEST else who for who in self.panel.session.seats]
        self.leave()
        self.home.dealer.sit(Session(match, seats if PERSON in seats else None))
        self.home.dealer.begun = True

    def store(self) -> None:
        """A finished game joins “Your games”, so that it outlasts a rematch and the room."""
        kept = self.home.dealer.kept
        if kept and self.panel and self.panel.session.over:
            session, room = self.panel.session, self.panel.room
            name = f"{room.code}-{room.now.record.number}"
            if name != self._kept:
                self._kept = name
                match = session.match.rewound(session.match.moves_made)
                seats = [
                    GUEST if at in room.now.people() and at not in session.people else who
                    for at, who in enumerate(session.seats)
                ]
                own, record = session.branch(match, seats), room.now.record
                own.store.now.record.resigned = record.resigned
                own.store.now.record.conceded_to = record.conceded_to
                kept.add(name, own)
