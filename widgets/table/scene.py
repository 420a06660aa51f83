"""A match as one seat sees it, ready to draw. Nothing else about a match reaches the browser."""

from collections.abc import Callable, Sequence
from pathlib import Path

from tabletop.engine.pieces import Move, Row
from tabletop.sessions.views import SeatView

from ..kit import blocks as b
from ..kit.frames import Action, Block
from .board import Board
from .faces import table_faces

LOG_LINES = 80


def scene(
    board: Board,
    seen: SeatView,
    play: Callable[[Move], object] | None = None,
    *,
    moves: Sequence[Move] | None = None,
    since: int | None = None,
    stamp: str = "",
) -> Block:
    """The board and hand, as a block.

    Given `play`, the seat's legal moves can be clicked, or just `moves` of them. Log entries from
    step `since` on, by default the last move's, are fresh: boards animate them. `stamp` names
    the position, such as by a session's ticket.
    """
    legal = [] if play is None else seen.moves()
    offered = {move.key: move for move in legal if moves is None or move in moves}

    def click(key: str, clicked_at: str) -> object:
        # A click on an earlier position must not count in this one.
        return play(offered[key]) if play and clicked_at == stamp and key in offered else None

    view, log = seen.view(seen.seat), seen.log(seen.seat)
    fresh = seen.log(seen.seat, seen.moves_made if since is None else since)
    return b.custom(
        Path(__file__).with_suffix(".js"),
        board=board.script,
        faces=table_faces(board.game),
        game=seen.game.name,
        stamp=stamp,
        view=view,
        colours=board.colours(view),
        notes=board.notes(seen),
        moves=[describe(board, seen, move) for move in offered.values()],
        forecast=b.odds_rows(seen.forecast()),
        assumption=seen.game.assumption,
        log=log[-LOG_LINES:],
        logged=len(log),
        fresh=min(len(fresh), LOG_LINES),
        play=Action("play", click),
    )


def describe(board: Board, seen: SeatView, move: Move) -> Row:
    return {
        "key": move.key,
        "kind": move.kind,
        "label": move.label,
        "card": None if move.card is None else str(move.card),
        "target": move.target,
        "data": move.data if isinstance(move.data, str | int) else None,
        "odds": b.odds_rows(seen.odds(move)),
        **board.describe(seen, move),
    }
