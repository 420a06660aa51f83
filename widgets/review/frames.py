"""What review.js draws, the same in the tab and in an exported replay."""

from tabletop.engine.pieces import Row
from tabletop.playtest.review.moments import Review
from tabletop.sessions.views import SeatView

from ..table.board import Board
from ..table.names import Names
from ..table.scene import scene
from .charts import chances_of_winning, colours, luck_so_far
from .words import findings, moment_card


def frame(board: Board, review: Review, step: int, seat: int | None, named: Names) -> Row:
    """The board after one step, as `seat` saw it, and what that step did."""
    moments, seen = review.moments, SeatView(review.match.rewound(step), seat)
    return {
        "step": step,
        "scene": scene(board, seen, stamp=f"{step}.{seat}", named=named),
        "moment": named(moment_card(review, moments[step], seat)) if step < len(moments) else None,
    }


def summary(review: Review, judged: bool) -> Row:
    return {
        "colours": colours(review),
        "chances": chances_of_winning.chart(review),
        "luck": luck_so_far.chart(review),
        "findings": findings(review, judged),
    }
