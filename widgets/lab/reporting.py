"""The report on a page."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from tabletop.cards.reading.files import Upload
from tabletop.engine.game import Game
from tabletop.engine.match import Match
from tabletop.games import load
from tabletop.playtest.experiments.remedies import MENDABLE
from tabletop.playtest.report.findings import FINE, Finding, Report
from tabletop.playtest.report.people import people_table
from tabletop.playtest.report.reporting import MAX_GAMES, report
from tabletop.playtest.report.sizing import usual_size
from tabletop.playtest.simulation.results import line_up
from tabletop.playtest.simulation.tracing import card_rows
from tabletop.support.web_workers import blocks_page

from ..findings.charts import charts_of
from ..findings.view import Tools, card_list, chart_grid, finding_list, tally
from ..kit import blocks as b
from ..kit.frames import Block, Blocks, Download
from ..kit.page import Page
from ..kit.traits import held
from ..review.panel import ReviewPanel
from ..table.board import board_for, built_in
from .bench import Bench, changes
from .examples import example_report
from .export import report_html
from .playing import Playing
from .remedies import Remedies

QUICK = 0.25
PEOPLE = "People beside the bots"
SIZES = {QUICK: "Quick: a quarter of the games", 1: "Standard", 5: "Large: five times the games"}


class Mending(Protocol):
    """What the lab can do about a finding."""

    remedies: Remedies

    def edit_card(self, found: Report, finding: Finding) -> None: ...

    def ask(self, found: Report, finding: Finding | None = None) -> None: ...


class ReportPanel:
    def __init__(
        self,
        bench: Bench,
        play_on: Callable[[Match], None],
        n: int | None = None,
        mending: Mending | None = None,
    ) -> None:
        self.bench = bench
        self.play_on = play_on
        self.mending = mending
        self.n = n
        self.size: float = 1
        self.thorough = False
        self.saves: list[Upload] = []  # people's games
        self.report: Report | None = None
        self.early: Report | None = None  # the findings so far of the one being made
        self.replay: tuple[Finding, ReviewPanel] | None = None
        self._drawn: tuple[Report | None, Blocks] = (None, [])
        self._job: object = None

    def run(self) -> None:
        size, given, saves = self.size, self.n, list(self.saves) or None

        def sized(game: Game, bots: Any = None, **run: Any) -> Report:
            n = size * (given or usual_size(game, line_up(game, bots)))
            return report(game, bots, min(MAX_GAMES, max(1, round(n))), saves=saves, **run)

        early = partial(setattr, self, "early")
        self.bench.start("Playtesting", sized, self.show, early, True, thorough=self.thorough)
        self.early, self._job = None, self.bench.background.job

    def run_unasked(self) -> None:
        if not blocks_page():
            self.run()

    def show(self, found: Report) -> None:
        self.report, self.early, self.replay = found, None, None
        self.bench.take_player(found.player)

    @property
    def shown(self) -> Report | None:
        """The last report or, until there is one, the example on the game as it is shipped."""
        game = self.bench.game
        if self.report or not self.mending or not built_in(game):
            return self.report
        return example_report(game.name)

    def _charts_and_cards(self, found: Report) -> Blocks:
        if self._drawn[0] is not found:
            cards = card_list(found) if "cards" in found.tables else None
            real = people_table(found.tables.get("people", []))
            beside = b.stack(b.heading(PEOPLE), b.table(real, "With 95% intervals"), boxed=True)
            self._drawn = found, [beside if real else None, chart_grid(charts_of(found)), cards]
        return self._drawn[1]

    def _findings(self, found: Report, changed: bool) -> Block:
        cards, mending = card_rows(self.bench.game), self.mending

        def tools(finding: Finding) -> Tools:
            offered: Tools = []
            if mending and finding.kind.endswith("-card") and finding.subject in cards:
                offered.append(("edit", "Edit this card", partial(mending.edit_card, found)))
            if mending and finding.kind in MENDABLE and finding.subject in cards:
                offered += mending.remedies.tools(found, finding)
            if mending and changed and finding.level != FINE and not finding.real:
                offered.append(("ask", "Did that fix this?", partial(mending.ask, found)))
            return [*offered, ("replay", "Replay a game", self._replay)]

        return finding_list(found, tools, mending.remedies.said if mending else lambda _: "")

    def _replay(self, finding: Finding) -> None:
        match = finding.replay()
        step, seat = _moment(match, _card_of(self.shown, finding))
        review = ReviewPanel(board_for(match.game), match, seat, self.play_on)
        review.step = step
        self.replay = finding, review

    def _download(self, found: Report) -> Download:
        html = report_html(found).encode(errors="replace")
        return Download(f"{found.game.name}-report.html", html)

    def _finished(self, found: Report) -> Blocks:
        since = changes(found.game, self.bench.game) if self.mending else ""
        return [
            b.row(
                b.text(f"Changed since this report: {since}.", "note"),
                self.bench.button("Did that fix it?", partial(self.mending.ask, found)),
            )
            if since and self.mending
            else None,
            b.heading(tally(found), 2),
            b.text(EXAMPLE, "note") if found is not self.report else None,
            b.text(f"{found.summary} {found.note}", "quiet"),
            self._findings(found, bool(since)) if found.findings else None,
            *[b.text(line, "quiet") for line in found.skipped],
            *self._charts_and_cards(found),
        ]

    def _so_far(self) -> Blocks:
        if not self.early:
            return [b.text("The first findings will show here in a moment.", "quiet")]
        return [
            b.heading(f"So far: {tally(self.early).lower()}", 2),
            b.text(f"{self.early.summary} These may change. {self.early.note}", "quiet"),
            *[b.text(line, "note") for line in self.early.skipped],
            finding_list(self.early),
        ]

    def blocks(self) -> Blocks:
        if self.replay:
            finding, review = self.replay
            back = b.button("Back to the report", partial(setattr, self, "replay", None))
            return [b.top(), back, b.text(finding.text, "note"), *review.blocks()]
        bench = self.bench
        running = bench.background.busy and bench.background.job is self._job
        found = None if running else self.shown
        idle = self._finished(found) if found else [b.text(INVITATION, "quiet")]
        thorough = b.switch("Thorough: recheck with search (ten times as long)", self, "thorough")
        return [
            b.row(
                bench.button("Run the report", self.run),
                b.choice("Size", self, "size", SIZES),
                b.button("Forget the saves", self.saves.clear) if self.saves else None,
                b.button("Download the report", partial(self._download, found)) if found else None,
            ),
            b.fold("Bots and seed", b.row(*bench.settings(), thorough)),
            *(self._so_far() if running else idle),
        ]


def _card_of(found: Report | None, finding: Finding) -> str:
    pairs = found.tables.get("pairs", []) if found else []
    return next((str(r["card"]) for r in pairs if r["pair"] == finding.subject), finding.subject)


def _moment(match: Match, card: str) -> tuple[int, int]:
    """The step and seat to open a replay at: where its card is first used, or else first seen."""
    for wanted in ("used", "seen"):
        for at, what, seat, name in match.card_notes():
            if (what, name) == (wanted, card):
                return at, seat if 0 <= seat < match.game.players else 0
    return 0, 0


EXAMPLE = (
    "This is an example: a quick report on the game as it is shipped. Edit a card or drop in your "
    "own sheet, and then run the report on that."
)
INVITATION = (
    "Bots play a few thousand games, and findings show as they come. The report says whether a "
    "seat is favoured, how long a game takes, whether leaders run away, which strategy wins, and "
    "which cards are too strong or never used."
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
