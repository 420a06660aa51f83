"""A finished game as one HTML file that needs no server and no network."""

import os
from pathlib import Path

from tabletop.engine.match import Match
from tabletop.playtest.review.moments import Review, review
from tabletop.support.errors import TabletopError
from tabletop.support.files import write_atomically
from tabletop.support.markup import render

from ..kit import blocks as b
from ..kit.offline import offline_page
from ..table.board import Board, board_for
from ..table.headline import outcome
from ..table.names import Names
from .frames import frame, summary

HERE = Path(__file__).parent


def replay_html(board: Board, reviewed: Review, seat: int | None, named: Names) -> str:
    match = reviewed.match
    steps = range(match.moves_made + 1)
    blocks = [
        b.custom(HERE / "review.js", last=steps[-1], go="go", **named(summary(reviewed, True))),
        b.heading("The game in charts", 2),
        b.columns(*[b.chart(named(drawn.chart(match))) for drawn in board.charts]),
    ]
    frames = [frame(board, reviewed, step, seat, named) for step in steps]
    title, ending = f"{board.title()}: a replay", outcome(match)
    result = named(f"{ending['title']}. {ending['text']}")
    body = render(HERE / "replay.html.j2", title=title, result=result)
    return offline_page(title, body, [HERE / "replay.css"], blocks, frames)


def save_replay(game: Match | Review, path: str | os.PathLike[str], seat: int | None = 0) -> None:
    """Write a finished match, or its review, as one offline page. The board is `seat`'s view."""
    match = game.match if isinstance(game, Review) else game
    if not isinstance(match, Match) or not match.over:
        raise TabletopError("Only a finished match can be exported as a replay.")
    match.view(seat)  # refuses a seat that is not one, before the long part
    reviewed = game if isinstance(game, Review) else review(match, seat)
    board = board_for(match.game)
    write_atomically(path, replay_html(board, reviewed, seat, Names(board, [], {})).encode())
