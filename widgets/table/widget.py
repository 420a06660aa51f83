"""The table as an ipywidget."""

from collections.abc import Sequence
from typing import Any

from tabletop.bots import BotLike
from tabletop.engine.game import Game
from tabletop.engine.match import Match
from tabletop.engine.pieces import Move
from tabletop.games import load
from tabletop.sessions.seats import fill_seats
from tabletop.sessions.session import Session

from ..kit.page import Blocks, Page
from ..kit.traits import held
from .panel import TablePanel


class Table(Page):
    """A game to play at: `Table("frontrunner", seats=["person", "greedy"], seed=7, events=3)`.

    `game` is a name, a loaded game, a game's class, or a match or session to go on with. Each seat
    is "person", a level ("easy", "medium", "hard"), a bot's name, or a bot of your own. `pace`
    scales the pauses between bots' moves. Other arguments go to `tabletop.load`.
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
        if not isinstance(game, Match | Session):
            if seats is not None and isinstance(game, str | type):
                settings.setdefault("players", len(seats))
            game = load(game, **settings).start(seed)
        match = game.match if isinstance(game, Session) else game
        session = game if isinstance(game, Session) else Session.of(match)
        if session is None or seats not in (None, session.seats):
            session = Session(match, seats)
        self._panel = TablePanel(session, pace, self.redraw)
        super().__init__()
        self.keep_as = f"tabletop:{match.game.name}"
        self.draw()

    def play(self, move: Move | str, dice: Sequence[int] | None = None) -> None:
        """Make a move for whoever is to move."""
        self.session.submit(self.match.state.seat, move, self.session.revision, dice)

    def holds(self) -> dict[str, Any]:
        session = self._panel.session
        return {
            "session": session,
            "match": session.match,
            "over": session.match.over,
            "pace": self._panel.pace,
            "revision": session.revision,
        }

    def take(self, name: str, value: Any) -> None:
        if name == "pace":
            self._panel.pace = value
            return
        if name == "match":
            seats = fill_seats(self._panel.session.seats, value.game.players)
            value = Session.of(value) or Session(value, seats)
        self._panel.sit(value)
        self.keep_as = f"tabletop:{value.match.game.name}"

    def arrive(self, query: dict[str, str], kept: str | None) -> None:
        self._panel.arrive(query, kept)

    def keep(self) -> str | None:
        return self._panel.keep()

    def blocks(self) -> Blocks:
        return self._panel.blocks()

    def close(self) -> None:
        if hasattr(self, "_panel"):
            self._panel.close()
        super().close()
