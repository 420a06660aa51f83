"""The tabs under the table."""

from collections.abc import Callable

from tabletop.engine.match import Match
from tabletop.sessions.session import Session

from .kit import blocks as b
from .kit.frames import Blocks, Panel
from .table.board import Board
from .table.names import Names
from .table.panel import REVIEW
from .table.quick_playtest import QuickPlaytest


class Rules:
    def __init__(self, board: Board) -> None:
        self.prose = b.markdown(board.rules())

    def blocks(self) -> Blocks:
        return [self.prose]


def review(session: Session, board: Board, play_on: Callable[[Match], None]) -> Panel:
    from .review.panel import ReviewPanel  # only when asked for, so that a page starts sooner

    named = Names.at(session, board)
    return ReviewPanel(board, session.match, session.viewer, play_on, session.stood_in(), named)


def tabs_for(
    session: Session, board: Board, play_on: Callable[[Match], None]
) -> dict[str, Callable[[], Panel | None]]:
    """How to make each tab's panel. One is made when it is first opened."""
    tabs: dict[str, Callable[[], Panel | None]] = {"Rules": lambda: Rules(board)}
    if type(board).explorer is not Board.explorer:
        tabs["Odds explorer"] = board.explorer
    tabs[REVIEW] = lambda: review(session, board, play_on)
    tabs["Quick playtest"] = lambda: QuickPlaytest(board.game)
    return tabs
