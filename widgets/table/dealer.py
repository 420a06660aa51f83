"""Every way that a game comes to the table: an address, a form, a file or the browser's store."""

from collections.abc import Callable, Sequence
from typing import Any

from tabletop.bots import BotLike
from tabletop.cards.reading.files import Upload
from tabletop.engine import saves
from tabletop.engine.game import Game
from tabletop.engine.match import Match
from tabletop.engine.pieces import Row
from tabletop.games import doubt_about, load, names
from tabletop.sessions.seats import GUEST, against, fill_seats, seat_names
from tabletop.sessions.session import Session
from tabletop.support.errors import TabletopError, quote

from ..kit.frames import Panel
from . import storage
from .address import read_address
from .board import Board, board_for
from .game_list import GameList
from .kept_games import DEALT, KeptGames
from .seating import Seating
from .setup import Setup, Start
from .themes import lasting_theme, themed


class Dealer:
    """Holds the session that is on the table. `seated` is told of each new one."""

    def __init__(self, session: Session, seated: Callable[[], None]) -> None:
        self.seated = seated
        self.kept: KeptGames | None = None  # a table inside another page keeps nothing
        self.host: Start | None = None  # opens a room, where other devices can reach one
        self.theme = ""  # one that holds for every game from now on
        self.form: Panel | None = None  # shown above the board
        self.begun = False  # whether a person has set this game up, or moved in it
        self.note = ""  # about the game that is on the table
        self._take(session)

    @property
    def game(self) -> Game:
        return self.session.match.game

    def sit(self, session: Session) -> None:
        """Show another session. Its revisions go on from the last one's."""
        session.outdate(self.session.revision)
        self._take(session)
        self.seated()

    def _take(self, session: Session) -> None:
        self.session, self.board = session, board_for(session.match.game)
        self.form, self.begun, self.note = None, bool(session.last_choice()), ""
        self.theme = lasting_theme(session.match.game) or self.theme
        if self.kept:
            self.kept.begin(session)

    def store(self) -> None:
        if self.kept:
            typed = self.form.typed() if isinstance(self.form, Setup) else None
            self.kept.store(self.session, self.begun, typed)

    def arrive(self, query: dict[str, str], resume: bool) -> None:
        """Show the game that this tab had, or else the one that the address asks for."""
        assert self.kept
        session, had = self.session, self.kept.records.read(self.kept.records.open)
        self.kept.begin(session)
        self.take_theme(query)  # first, as the rest may fail
        if had and resume and not (self.host and GUEST in query.get("seats", "")):
            self.reopen(had.name)
            if isinstance(typed := had.about.get("form"), dict):
                self.new_game().retype(typed)
            return
        try:
            if asked := read_address(query, self.game, session.seats):
                self._start(*asked)
        except TabletopError as error:
            raise TabletopError(f"The address was not followed. {error}") from None
        if not asked and self.host and GUEST in session.seats:
            self._start(self.game, session.seats, None)

    def take_theme(self, query: dict[str, str]) -> None:
        session = self.session
        self.theme = lasting_theme(self.game, query.get("theme", "")) or self.theme
        if themed(self.game, self.theme) is not self.game:
            save = saves.unseal(session.dumps())
            self.sit(session.branch(self._open(save).match))

    def new_game(self, board: Board | None = None, seats: Sequence[BotLike] = ()) -> Setup:
        board, seats = board or self.board, seats or self.session.seats
        self.form = form = Setup(board, seats, self.set_up, self.shut)
        return form

    def your_games(self, review: Callable[[], None]) -> None:
        assert self.kept
        self.form = GameList(self.kept, self.reopen, review, self._deal_under_the_form, self.shut)

    def shut(self) -> None:
        self.form = None

    def again(self, opponent: str | None = None, /, **options: Any) -> None:
        game = load(self.game, **options, rules_version=None)
        seats = fill_seats(self.session.seats, game.players)
        self._start(game, against(seats, opponent), None)

    def play_on(self, match: Match) -> None:
        self.sit(self.session.branch(match))
        self.begun = True

    def load(self, upload: Upload) -> None:
        save = saves.unseal(upload.data)
        self.sit(self._open(save))
        self.begun, self.note = True, doubt_about(save, self.game)
        if "seats" not in save and self.game.players > 1:
            self.form = Seating(self.session.match, self._reseat)

    def reopen(self, name: str) -> None:
        assert self.kept
        record = self.kept.read(name)
        save = storage.unpack(record.text)
        session, seats = self._open(save), self.session.seats
        if session.seats != seats and session.seats == seat_names(seats):  # a bot of one's own
            session = session.branch(session.match, seats)
        self.sit(session)
        self.note = doubt_about(save, self.game)
        self.kept.begin(session, name)
        self.begun = record.about.get("stage") != DEALT

    def _start(self, game: Game, seats: Sequence[BotLike], seed: int | None) -> None:
        if self.host and GUEST in seats:
            self.host(themed(game, self.theme), seats, seed)
            self.form = None
        else:
            session = Session(themed(game, self.theme).start(seed), seats)
            for seat, was in zip(session.people, self.session.people, strict=False):
                session.rename(seat, self.session.names.get(was, ""))
            self.sit(session)

    def set_up(self, game: Game, seats: Sequence[BotLike], seed: int | None) -> None:
        self._start(game, seats, seed)
        self.begun = self.begun or not (self.host and GUEST in seats)

    def _deal_under_the_form(self) -> None:
        form = self.form
        self.again()
        self.form = form

    def _reseat(self, seats: list[BotLike]) -> None:
        name = self.kept.records.open if self.kept else ""
        self.sit(Session(self.session.match.rewound(self.session.match.moves_made), seats))
        self.begun = True
        if self.kept:
            self.kept.begin(self.session, name)

    def _open(self, save: Row) -> Session:
        if (name := save["game"]) != self.game.name:
            other = themed(load(name), self.theme).heading() if name in names() else quote(name)
            raise TabletopError(f"This is a save of {other}, not of {self.board.title()}.")
        if lasting_theme(self.game, self.theme):
            save = save | {"options": save["options"] | {"theme": self.theme}}
        return Session.loads(saves.seal(save), self.game)
