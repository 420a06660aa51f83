"""A match as one seat sees it, ready to draw. Nothing else about a match reaches the browser."""

from collections.abc import Callable, Sequence
from pathlib import Path

from tabletop.engine.match import Match
from tabletop.engine.pieces import Move, Row

from ..kit import blocks as b
from ..kit.page import Action, Block
from .board import Board

LOG_LINES = 80


def scene(
    board: Board,
    match: Match,
    seat: int | None,
    play: Callable[[Move], object] | None = None,
    *,
    moves: Sequence[Move] | None = None,
    since: int | None = None,
) -> Block:
    """The board and hand, as a block.

    Given `play`, the seat's legal moves can be clicked, or just `moves` of them. Log entries from
    step `since` on, by default the last move's, are fresh: boards animate them.
    """
    step = match.steps[-1]
    legal = [] if play is None or match.to_move != seat else match.moves()
    offered = {move.key: move for move in legal if moves is None or move in moves}
    stamp = f"{id(step):x}.{len(match.steps)}"

    def click(key: str, clicked_at: str) -> object:
        # A click on an earlier position must not count in this one.
        fresh = clicked_at == stamp and match.steps[-1] is step
        return play(offered[key]) if play and fresh and key in offered else None

    view, log = match.view(seat), match.log(seat)
    fresh = match.log(seat, len(match.steps) - 1 if since is None else since)
    return b.custom(
        Path(__file__).with_suffix(".js"),
        board=board.script,
        game=match.game.name,
        stamp=stamp,
        view=view,
        colours=board.colours(view),
        notes=board.notes(match, seat),
        moves=[describe(board, match, move) for move in offered.values()],
        forecast=b.odds_rows(match.forecast()),
        assumption=match.game.assumption,
        log=log[-LOG_LINES:],
        logged=len(log),
        fresh=min(len(fresh), LOG_LINES),
        play=Action("play", click),
    )


def describe(board: Board, match: Match, move: Move) -> Row:
    return {
        "key": move.key,
        "kind": move.kind,
        "label": move.label,
        "card": None if move.card is None else str(move.card),
        "target": move.target,
        "data": move.data if isinstance(move.data, str | int) else None,
        "odds": b.odds_rows(match.odds(move)),
        **board.describe(match, move),
    }
