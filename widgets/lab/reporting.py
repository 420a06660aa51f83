"""The report on a page."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tabletop.engine.game import Game
from tabletop.engine.match import Match
from tabletop.games import load
from tabletop.playtest.report.findings import Finding, Report
from tabletop.playtest.report.reporting import report

from ..findings.charts import card_table, charts_of
from ..findings.view import card_key, chart_grid, finding_list, tally
from ..kit import blocks as b
from ..kit.page import Block, Blocks, Download, Page
from ..kit.traits import held
from ..review.panel import ReviewPanel
from ..table.board import board_for
from .bench import Bench, changes
from .export import report_html
from .playing import Playing


class ReportPanel:
    def __init__(
        self,
        bench: Bench,
        play_on: Callable[[Match], None],
        n: int | None = None,
        compare_with: Callable[[Game], None] | None = None,
    ) -> None:
        self.bench = bench
        self.play_on = play_on
        self.compare_with = compare_with
        self.n = n
        self.thorough = False
        self.report: Report | None = None
        self.shown: Blocks = []
        self.replay: tuple[Finding, ReviewPanel] | None = None

    def run(self) -> None:
        self.bench.start("Playtesting", report, self.show, n=self.n, thorough=self.thorough)

    def show(self, found: Report) -> None:
        self.report, self.replay = found, None
        self.shown = [
            b.heading(tally(found), 2),
            b.text(f"{found.summary} {found.note}", "quiet"),
            finding_list(found, self._replay) if found.findings else None,
            *[b.text(line, "quiet") for line in found.skipped],
            chart_grid(charts_of(found)),
        ]
        if "cards" in found.tables:
            table = b.table(card_table(found))
            cards = b.stack(
                b.heading("The cards"), b.text(card_key(found), "quiet"), table, boxed=True
            )
            self.shown = [*self.shown, cards]

    def _replay(self, finding: Finding) -> None:
        match = finding.replay()
        step, seat = _moment(match, finding.subject)
        review = ReviewPanel(board_for(match.game), match, seat, self.play_on)
        review.step = step
        self.replay = finding, review

    def _download(self) -> Download:
        assert self.report
        html = report_html(self.report).encode(errors="replace")
        return Download(f"{self.report.game.name}-report.html", html)

    def _stale(self, found: Report) -> Block | None:
        since = changes(found.game, self.bench.game)
        if not since or not self.compare_with:
            return None
        return b.row(
            b.text(f"Changed since this report: {since}.", "note"),
            self.bench.button("Did that fix it?", partial(self.compare_with, found.game)),
        )

    def blocks(self) -> Blocks:
        if self.replay:
            finding, review = self.replay
            back = b.button("Back to the report", partial(setattr, self, "replay", None))
            return [b.top(), back, b.text(finding.text, "note"), *review.blocks()]
        bench, found = self.bench, self.report
        return [
            b.row(
                bench.button("Run the report", self.run),
                *bench.settings(),
                b.switch("Thorough: recheck with search (ten times as long)", self, "thorough"),
                b.button("Download the report", self._download) if found else None,
            ),
            self._stale(found) if found else None,
            *(self.shown or [b.text(INVITATION, "quiet")]),
        ]


def _moment(match: Match, card: str) -> tuple[int, int]:
    """The step and seat to open a replay at: where its card is first used, or else first seen."""
    for wanted in ("used", "seen"):
        for at, what, seat, name in match.card_notes():
            if (what, name) == (wanted, card):
                return at, seat if 0 <= seat < match.game.players else 0
    return 0, 0


INVITATION = (
    "Bots play a few thousand games, in under a minute. The report then says whether a seat is "
    "favoured, how long a game takes, whether leaders run away, which strategy wins, and which "
    "cards are too strong or never used."
)


class Playtest(Page):
    """A game's report, made in the background once it is in sight. It also shows a finished one."""

    report: Report | None = held(Report, "The report on the page now.", optional=True)

    def __init__(
        self, game: str | Game | type[Game] | Report, n: int | None = None, seed: int | None = None
    ) -> None:
        self._bench = Bench(game.game if isinstance(game, Report) else load(game), seed)
        super().__init__()
        self._panel = ReportPanel(self._bench, self._play_on, n)
        self._playing: Playing | None = None
        self._begun = isinstance(game, Report)
        if isinstance(game, Report):
            self._panel.show(game)
        self.draw()

    def holds(self) -> dict[str, Any]:
        return {"report": self._panel.report}

    def _begin(self) -> None:
        if not self._begun:
            self._begun = True
            self._panel.run()

    def _play_on(self, match: Match) -> None:
        self._playing = Playing(self._bench)
        self._playing.sit(match)

    def blocks(self) -> Blocks:
        if self._playing:
            back = b.button("Back to the replay", partial(setattr, self, "_playing", None))
            return [back, *self._playing.blocks()]
        waiting = None if self._begun else b.when_seen(self._begin)
        return [waiting, self._bench.background.block(), *self._panel.blocks()]

    def close(self) -> None:
        if hasattr(self, "_bench"):
            self._bench.background.drop()
        super().close()
