"""A match's board as it stands, to look at. It is what a match shows as a cell's value."""

from typing import Any

from IPython.core.getipython import get_ipython

from tabletop.engine.match import Match
from tabletop.sessions.views import SeatView

from .kit import blocks as b
from .kit.frames import Blocks
from .kit.page import Page
from .table.board import board_for
from .table.scene import scene


class Position(Page):
    """As `seat` sees it. None is a spectator, who sees no hand."""

    def __init__(self, match: Match, seat: int | None = None) -> None:
        super().__init__()
        self.match = match.rewound(match.moves_made)
        self.seat = seat
        self.draw()

    def blocks(self) -> Blocks:
        match = self.match
        seen = SeatView(match, self.seat)
        board = scene(board_for(match.game), seen, since=match.moves_made + 1)
        return [b.text(match.standing(), "lead"), board]


def display_data(match: Match) -> dict[str, Any]:
    """The widget, where there is a notebook to draw it."""
    shell: Any = get_ipython()
    if shell is None or "text/html" not in shell.display_formatter.active_types:
        return {}
    bundle: Any = Position(match)._repr_mimebundle_()
    data = bundle[0] if isinstance(bundle, tuple) else bundle
    return {kind: content for kind, content in data.items() if kind != "text/plain"}
