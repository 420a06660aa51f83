"""The Quick playtest tab: greedy bots play the game that is on the table, in pure Python."""

from collections.abc import Generator

from tabletop.engine.chance import fresh_seed
from tabletop.engine.game import Game
from tabletop.support import resources
from tabletop.support.work import Job

from ..kit import blocks as b
from ..kit.frames import Block, Blocks
from .board import built_in

LAB = "playtest.ipynb"


class QuickPlaytest:
    def __init__(self, game: Game) -> None:
        from tabletop.playtest.report.quick import (
            QuickReport,  # only now, so that a page starts sooner
        )

        self.game = game
        self.quick = QuickReport(game, fresh_seed())
        self.shown: Blocks = []
        self._more()

    def _more(self) -> None:
        self.job = Job(self._play())

    def _play(self) -> Generator[float, None, None]:
        try:
            for share in self.quick.play():
                if len(self.quick.watched) == 40:  # something to read while the rest are played
                    self._draw()
                yield share
        except GeneratorExit:  # stopped: the finished games still count
            self._draw()
            raise
        self._draw()

    def _draw(self) -> None:
        from ..findings.charts import charts_of
        from ..findings.view import chart_grid, finding_list

        report = self.quick.report()
        self.shown = [
            b.text(f"Greedy bots played this set-up: {report.summary} {report.note}", "quiet"),
            finding_list(report) if report.findings else None,
            chart_grid(charts_of(report)),
            b.fold("How often each card is used", b.table(cards))
            if (cards := self.quick.cards())
            else None,
        ]

    def _lab(self) -> Block | None:
        there = (resources.folder("notebooks") / LAB).exists()
        if not there or not built_in(self.game):
            return None
        address = f"{LAB}?game={self.game.name}&players={self.game.players}"
        return b.link("The full report, and your own cards", address)

    def blocks(self) -> Blocks:
        tools = b.row(b.button("Play more games", self._more), self._lab())
        return [b.progress(self.job, "Greedy bots are playing") or tools, *self.shown]
