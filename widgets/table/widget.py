"""The table as an ipywidget."""

from collections.abc import Sequence
from typing import Any

from tabletop.bots import BotLike
from tabletop.engine.game import Game
from tabletop.engine.match import Match
from tabletop.engine.pieces import Move
from tabletop.games import load
from tabletop.own_games import edition
from tabletop.sessions.seats import fill_seats, seat_names
from tabletop.sessions.session import Session

from ..kit.page import Blocks, Page
from ..kit.records import Records
from ..kit.traits import held
from .kept_games import KeptGames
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
        self._panel = TablePanel(session, pace, self.redraw)
        super().__init__()
        slot = f"{seed} {seat_names(session.seats)} {match.game.options}"
        self._keep_games(match.game, slot + edition(match.game))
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
        self._resumes = False
        if value.match.game.name != self._panel.match.game.name:
            self._keep_games(value.match.game)
        self._panel.sit(value)

    def _keep_games(self, game: Game, slot: str = "") -> None:
        """`slot` tells this table from others of the same game on its page."""
        self.keep_as = f"tabletop:{game.name}"
        self.records = Records(self.keep_as, slot)
        self._kept = self._panel.dealer.kept = KeptGames(self.records)

    def arrive(self, query: dict[str, str], kept: str | None) -> None:
        if kept:
            self._kept.adopt(kept)
        dealer = self._panel.dealer
        dealer.theme = dealer.theme or self.theme
        # In JupyterLab a new table means that its cell was run again, for a new game.
        dealer.arrive(query, self._resumes and not self.in_lab)

    def store(self) -> None:
        self._panel.dealer.store()
        self.theme = self._panel.dealer.theme

    def keep(self) -> str | None:
        return "" if self._kept.has_adopted() else None

    def reword(self, message: str) -> str:
        return self._panel.board.say(message)

    def blocks(self) -> Blocks:
        return self._panel.blocks()

    def close(self) -> None:
        if hasattr(self, "_panel"):
            self._panel.close()
        super().close()
