"""A match as one seat sees it, ready to draw. Nothing else about a match reaches the browser."""

from collections.abc import Callable, Sequence
from pathlib import Path

from tabletop.engine.game import Game
from tabletop.engine.pieces import Move, Row
from tabletop.sessions.views import SeatView

from ..kit import blocks as b
from ..kit.frames import Action, Block
from .board import Board
from .faces import table_faces
from .names import Names

LOG_LINES = 40
LONGEST_ACCOUNT = 120  # steps, as when a bot has finished the game
SENTENCES = ("text", "label", "note", "verdict", "odds")  # of a log's entry or a move


def scene(
    board: Board,
    seen: SeatView,
    play: Callable[[Move], object] | None = None,
    *,
    moves: Sequence[Move] | None = None,
    since: int | None = None,
    told_from: int | None = None,
    stamp: str = "",
    named: Names | None = None,
) -> Block:
    """The board and hand, as a block.

    Given `play`, the seat's legal moves can be clicked, or just `moves` of them. Log entries from
    step `since` on, by default the last move's, are fresh: boards animate them. The log
    reaches back at least to step `told_from`. `stamp` names the position, as a ticket does.
    """
    legal = [] if play is None else seen.moves()
    offered = {move.key: move for move in legal if moves is None or move in moves}

    def click(key: str, clicked_at: str) -> object:
        # A click on an earlier position must not count in this one.
        return play(offered[key]) if play and clicked_at == stamp and key in offered else None

    first_fresh = seen.moves_made if since is None else since
    first_told = max(
        first_fresh if told_from is None else told_from, seen.moves_made - LONGEST_ACCOUNT
    )
    view, log = seen.view(seen.seat), seen.latest(LOG_LINES, first_told)
    described = [describe(board, seen, move) for move in offered.values()]
    forecast, colours = b.odds_rows(seen.forecast()), board.colours(view)
    if named:
        view["names"], forecast = named(view["names"]), named(forecast)
        for row in (*log, *described):
            row |= {key: named(row[key]) for key in SENTENCES if key in row}
    return b.custom(
        Path(__file__).with_suffix(".js"),
        board=board.script,
        faces=table_faces(board.game),
        game=seen.game.name,
        stamp=stamp,
        view=view,
        colours=colours,
        notes=board.notes(seen),
        moves=described,
        forecast=forecast,
        assumption=seen.game.assumption,
        stand_ins=has_stand_ins(board.game),
        log=log,
        fresh=sum(entry["step"] >= first_fresh for entry in log),
        play=Action("play", click),
    )


def has_stand_ins(game: Game) -> bool:
    return any(row.get("source") == "stand-in" for rows in game.sheets.values() for row in rows)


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
