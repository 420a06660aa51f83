"""The As text tab: the position and the moves, for a screen reader."""

from collections.abc import Callable
from functools import partial

from tabletop.engine.pieces import Row
from tabletop.support.words import percent

from ..kit import blocks as b
from ..kit.frames import Blocks
from .board import Board

AS_TEXT = "As text"


def in_words(board: Board, scene: Row, play: Callable[[str], object]) -> Blocks:
    """It is made from the scene, so it tells no more than the board shows."""
    blocks = []
    for heading, lines in board.in_words(scene["view"]).items():
        if lines:
            blocks += [b.heading(heading), *map(b.text, lines)]
    if scene["forecast"]:
        blocks += [b.heading("The odds"), b.text(_odds(scene["forecast"]))]
    if scene["moves"]:
        blocks.append(b.heading("Your moves"))
    for move in scene["moves"]:
        subject = f"{scene['stamp']} {move['key']}"
        about = f"{move.get('note', '')} {_odds(move['odds'])}".strip()
        button = b.button(move["label"], partial(play, move["key"]), of=subject)
        blocks.append(b.row(button, b.text(about, "quiet") if about else None))
    return blocks


def _odds(odds: list[Row]) -> str:
    return " ".join(f"{one['name']}: {percent(one['p'])}." for one in odds)
