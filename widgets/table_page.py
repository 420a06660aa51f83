"""The table as an ipywidget."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl

from tabletop.bots import BotLike
from tabletop.engine.game import Game
from tabletop.engine.match import Match
from tabletop.engine.pieces import Move
from tabletop.games import load
from tabletop.hosting.visitor import Visitor
from tabletop.own_games import edition
from tabletop.sessions.seats import GUEST, fill_seats, seat_names
from tabletop.sessions.session import Session
from tabletop.support.errors import TabletopError

from .kit.frames import Blocks
from .kit.records import Records
from .kit.traits import held
from .kit.visited import VisitedPage
from .table.address import ROOM_KEYS
from .table.guests import NO_SUCH_ROOM
from .table.kept_games import KeptGames
from .table.panel import TablePanel
from .table_tabs import tabs_for

if TYPE_CHECKING:
    from .rooms.stay import Stay


class Table(VisitedPage):
    """A game to play at: `Table("frontrunner", seats=["person", "greedy"], seed=7, events=3)`.

    `game` is a name, a loaded game, a game's class, or a match or session to go on with. Each seat
    is "person", "guest", a level ("easy", "medium", "hard"), a bot's name, or a bot of your own.
    `pace` scales the pauses between bots' moves. Other arguments go to `tabletop.load`.
    """

    match: Match = held(Match, "The match on the table.", settable=True)
    session: Session = held(Session, "The match with its seats.", settable=True)
    revision: int = held(int, "Grows with every change, a new game included.")
    over: bool = held(bool, "Whether the match has ended.")
    pace: float = held(float, "Scales the pauses between bots' moves.", settable=True)

    def __init__(
        self,
        game: str | Game | type[Game] | Match | Session,
        seats: Sequence[BotLike] | None = None,
        seed: int | None = None,
        *,
        pace: float = 1.0,
        **settings: Any,
    ) -> None:
        # A reload brings back the tab's game, but never in place of one that the code holds.
        self._resumes = not isinstance(game, Match | Session)
        if not isinstance(game, Match | Session):
            if seats is not None and isinstance(game, str | type):
                settings.setdefault("players", len(seats))
            game = load(game, **settings).start(seed)
        match = game.match if isinstance(game, Session) else game
        session = game if isinstance(game, Session) else Session.of(match)
        if session is None or seats not in (None, session.seats):
            session = Session(match, seats)
        self._panel = TablePanel(session, tabs_for, pace, self.redraw)
        self._stay: Stay | None = None
        super().__init__()
        slot = f"{seed} {seat_names(session.seats)} {match.game.options}"
        self._keep_games(match.game, slot + edition(match.game))
        self.draw()

    def play(self, move: Move | str, dice: Sequence[int] | None = None) -> None:
        """Make a move for whoever is to move."""
        self.session.submit(self.match.state.seat, move, self.session.revision, dice)

    @property
    def _shown(self) -> TablePanel:
        """A room's table takes the place of this device's own, which waits under it."""
        return (self._stay and self._stay.panel) or self._panel

    def holds(self) -> dict[str, Any]:
        session = self._shown.session
        return {
            "session": session,
            "match": session.match,
            "over": session.match.over,
            "pace": self._panel.pace,
            "revision": session.revision,
        }

    def take(self, name: str, value: Any) -> None:
        if name == "pace":
            self._panel.pace = self._shown.pace = value
            return
        if self._stay:
            self._stay.leave()
        if name == "match":
            seats = fill_seats(self._panel.session.seats, value.game.players)
            value = Session.of(value) or Session(value, seats)
        self._resumes = False
        if value.match.game.name != self._panel.match.game.name:
            self._keep_games(value.match.game)
        self._panel.dealer.sit(value)

    def _keep_games(self, game: Game, slot: str = "") -> None:
        """`slot` tells this table from others of the same game on its page."""
        shelf = f"tabletop:{game.name}"
        self.records = Records(shelf, slot, earlier=shelf)
        self._kept = self._panel.dealer.kept = KeptGames(self.records)

    def arrive(self, query: dict[str, str]) -> None:
        self._kept.records.migrate(self._kept.adopt)
        dealer = self._panel.dealer
        dealer.theme = dealer.theme or self.theme
        if visitor := Visitor.current():
            from .rooms.stay import Stay  # only a server that others can reach has rooms

            self._stay = Stay(visitor, self._panel, self.redraw, query)
        # In JupyterLab a new table means that its cell was run again, for a new game.
        resume = self._resumes and not self.in_lab
        if not query.keys() & ROOM_KEYS:
            return dealer.arrive(query, resume)
        dealer.take_theme(query)
        if not self._stay:
            raise TabletopError(NO_SUCH_ROOM)
        return self._stay.follow_link(query)

    def beat(self, there: bool) -> None:
        if self._stay and self._stay.panel:
            self._stay.panel.check_in(there)

    def store(self) -> None:
        self.live = self._shown is not self._panel
        if self._stay:
            self._stay.store()
            self.address = self._stay.address
        if not self.live:
            self._panel.dealer.store()
        self.theme = self._panel.dealer.theme

    def reword(self, message: str) -> str:
        return self._shown.board.say(message)

    def blocks(self) -> Blocks:
        if not self._arrived and Visitor.current() and self._is_for_a_room():
            return []  # or another deal's hand would be sent, only to be replaced
        return self._shown.blocks()

    def _is_for_a_room(self) -> bool:
        query = dict(parse_qsl(os.environ.get("QUERY_STRING", "")))  # Voila tells its kernels
        seats = query["seats"].split(",") if "seats" in query else self._panel.session.seats
        return GUEST in seats or bool(query.keys() & ROOM_KEYS)

    def close(self) -> None:
        if hasattr(self, "_panel"):
            self._shown.close()
            self._panel.close()
        super().close()
