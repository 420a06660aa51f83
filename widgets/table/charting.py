"""The charts beside the board. Only what is on show is sent, as a long game's numbers are many."""

from dataclasses import replace

from tabletop.engine.pieces import Row
from tabletop.sessions.views import SeatView
from tabletop.support.charts import ChartSpec
from tabletop.support.errors import whole_number

from ..kit.frames import Action
from .board import Board
from .names import Names


class Charting:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.at = 0
        self.numbers = False
        self._titles: list[str] = []
        self._made: tuple[object, ChartSpec] | None = None

    def props(self, seen: SeatView, named: Names) -> Row | None:
        charts = self.board.charts
        if not charts:
            return None
        self._titles = self._titles or [one.chart(seen).title for one in charts]
        key = seen, self.at, self.numbers
        if not self._made or self._made[0] != key:
            spec = charts[self.at].chart(seen)
            self._titles[self.at] = spec.title
            self._made = key, named(spec if self.numbers else replace(spec, table=[]))
        return {
            "titles": self._titles,
            "at": self.at,
            "chart": self._made[1],
            "pick": Action("chart", self._pick),
            "numbers": Action("numbers", self._show_numbers),
        }

    def _pick(self, at: object) -> None:
        self.at = whole_number("The chart", at, 0, len(self._titles) - 1)

    def _show_numbers(self, shown: object) -> None:
        self.numbers = bool(shown)
