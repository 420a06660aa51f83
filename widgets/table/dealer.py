"""Every way that a game comes to the table: an address, a form, a file or the browser's store."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from tabletop.bots import BotLike
from tabletop.cards.reading.files import Upload
from tabletop.engine import saves
from tabletop.engine.game import Game
from tabletop.engine.match import Match
from tabletop.engine.pieces import Row
from tabletop.games import load, names
from tabletop.sessions.seats import GUEST, against, fill_seats, seat_names
from tabletop.sessions.session import Session
from tabletop.support.errors import TabletopError, quote

from ..kit.page import Panel
from ..table_tabs import REVIEW
from . import storage
from .address import read_address
from .board import Board
from .game_list import GameList
from .kept_games import DEALT, KeptGames
from .seating import Seating
from .setup import Setup, Start
from .themes import lasting_theme, themed

if TYPE_CHECKING:
    from .panel import TablePanel


class Dealer:
    def __init__(self, table: TablePanel) -> None:
        self.table = table
        self.kept: KeptGames | None = None  # a table inside another page keeps nothing
        self.host: Start | None = None  # opens a room, where other devices can reach one
        self.theme = ""  # one that holds for every game from now on
        self.form: Panel | None = None  # shown above the board
        self.begun = False  # whether a person has set this game up, or moved in it

    @property
    def game(self) -> Game:
        return self.table.match.game

    def notice(self, session: Session) -> None:
        """The table has another session."""
        self.form, self.begun = None, bool(session.last_choice())
        self.theme = lasting_theme(session.match.game) or self.theme
        if self.kept:
            self.kept.begin(session)

    def store(self) -> None:
        if self.kept:
            typed = self.form.typed() if isinstance(self.form, Setup) else None
            self.kept.store(self.table.session, self.begun, typed)

    def arrive(self, query: dict[str, str], resume: bool) -> None:
        """Show the game that this tab had, or else the one that the address asks for."""
        assert self.kept
        session, had = self.table.session, self.kept.records.read(self.kept.records.open)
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
        session = self.table.session
        self.theme = lasting_theme(self.game, query.get("theme", "")) or self.theme
        if themed(self.game, self.theme) is not self.game:
            save = saves.unseal(session.dumps())
            self.table.sit(session.branch(self._open(save).match))

    def new_game(self, board: Board | None = None, seats: Sequence[BotLike] = ()) -> Setup:
        board, seats = board or self.table.board, seats or self.table.session.seats
        self.form = form = Setup(board, seats, self._set_up, self.shut)
        return form

    def your_games(self) -> None:
        assert self.kept
        self.form = GameList(self.kept, self.reopen, self._deal_under_the_form, self.shut)

    def shut(self) -> None:
        self.form = None

    def again(self, opponent: str | None = None, /, **options: Any) -> None:
        game = load(self.game, **options, rules_version=None)
        seats = fill_seats(self.table.session.seats, game.players)
        self._start(game, against(seats, opponent), None)

    def play_on(self, match: Match) -> None:
        self.table.sit(self.table.session.branch(match))
        self.begun = True

    def load(self, upload: Upload) -> None:
        save = saves.unseal(upload.data)
        self.table.sit(self._open(save))
        self.begun = True
        if "seats" not in save and self.game.players > 1:
            self.form = Seating(self.table.match, self._reseat)

    def reopen(self, name: str, review: bool = False) -> None:
        assert self.kept
        record = self.kept.read(name)
        session = self._open(storage.unpack(record.text))
        if session.seats == seat_names(self.table.session.seats):  # it may have a bot of one's own
            session = session.branch(session.match, self.table.session.seats)
        self.table.sit(session)
        self.kept.begin(session, name)
        self.begun = record.about.get("stage") != DEALT
        if review:
            self.table.open_tab(REVIEW)

    def _start(self, game: Game, seats: Sequence[BotLike], seed: int | None) -> None:
        if self.host and GUEST in seats:
            self.host(themed(game, self.theme), seats, seed)
            self.form = None
        else:
            self.table.sit(Session(themed(game, self.theme).start(seed), seats))

    def _set_up(self, game: Game, seats: Sequence[BotLike], seed: int | None) -> None:
        self._start(game, seats, seed)
        self.begun = self.begun or not (self.host and GUEST in seats)

    def _deal_under_the_form(self) -> None:
        form = self.form
        self.again()
        self.form = form

    def _reseat(self, seats: list[BotLike]) -> None:
        name = self.kept.records.open if self.kept else ""
        self.table.sit(Session(self.table.match.rewound(self.table.match.moves_made), seats))
        self.begun = True
        if self.kept:
            self.kept.begin(self.table.session, name)

    def _open(self, save: Row) -> Session:
        if (name := save["game"]) != self.game.name:
            other = themed(load(name), self.theme).heading() if name in names() else quote(name)
            raise TabletopError(f"This is a save of {other}, not of {self.table.board.title()}.")
        if lasting_theme(self.game, self.theme):
            save = save | {"options": save["options"] | {"theme": self.theme}}
        return Session.loads(saves.seal(save), self.game)
