"""One game's work in the lab. It is kept while another game is open."""

from collections.abc import Callable

from tabletop.cards.faces import Face
from tabletop.engine.game import Game
from tabletop.engine.match import Match
from tabletop.playtest.experiments.comparison import changed_cards
from tabletop.playtest.report.findings import FINE, Finding, Report
from tabletop.playtest.simulation.journal import fingerprint
from tabletop.support.errors import TabletopError

from ..kit.frames import Panel
from ..sheets.memory import Memory
from .bench import Bench, changes
from .editing import EditPanel
from .experiments import ComparePanel, SweepPanel, TunePanel
from .keeping import Version
from .long_run import LongRunPanel
from .outcomes import LastOutcome
from .playing import Playing
from .remedies import Remedies
from .reporting import ReportPanel
from .versions import VersionsPanel

REPORT, EDIT, COMPARE, PLAY = "Report", "Edit", "Compare", "Play"


class Workspace:
    def __init__(
        self,
        game: Game,
        memory: Memory,
        read: Callable[[str], Version],
        show: Callable[[str], None],
    ) -> None:
        def last(kind: str) -> LastOutcome:
            return LastOutcome(memory, f"{game.name}/{kind}")

        self.bench = bench = Bench(game)
        self.original, self.origin, self.show = game, fingerprint(game), show
        self.face: Face | None = None  # as it was set under Look
        self.dropped = False  # whether the game is a workbook that was dropped here
        self.edit = EditPanel(bench, self.ask, memory)
        self.remedies = Remedies(bench, self.edit)
        self.report = ReportPanel(bench, self._play_on, mending=self)
        self.compare = ComparePanel(bench, last("comparison"))
        self.playing = Playing(bench)
        self.versions = VersionsPanel(self, memory.records, read, self._compare_with)
        self.panels: dict[str, Panel] = {
            REPORT: self.report,
            EDIT: self.edit,
            COMPARE: self.compare,
            "Versions": self.versions,
            "Sweep": SweepPanel(bench, last("sweep")),
            "Tune": TunePanel(bench, last("tuning"), lambda text: self.edit.adopt(read(text).game)),
            PLAY: self.playing,
            "Many games": LongRunPanel(bench, last("games")),
        }
        self._kept: tuple[Version, str | None] = Version(game), None
        self._filed: Report | None = None  # the last that was put with its versions

    def version(self) -> Version:
        bench = self.bench
        baseline, original = bench.baseline, self.original
        usual = (baseline.options, baseline.sheets) == (original.options, original.sheets)
        return Version(
            bench.game,
            self.edit.editor.drafts,
            self.face,
            self.report.report,
            None if usual else baseline,
        )

    def edits(self) -> str | None:
        """The version as text, if there is anything in it to lose."""
        bench, last = self.bench, self._kept[0]
        now = Version(
            bench.game, self.edit.editor.drafts, self.face, self.report.report, bench.baseline
        )
        if now != last:
            edited = now.game.options != self.original.options or now.drafts or now.face
            self._kept = (
                now,
                self.version().text() if edited or now.report or self.dropped else None,
            )
        return self._kept[1]

    def file_report(self) -> None:
        if self.report.report is not self._filed:
            self._filed = self.report.report
            self.versions.keep_report()

    def open(self, version: Version, resuming: bool = False) -> None:
        """The baseline stays where it is, unless the page is `resuming` its own work."""
        baseline = (resuming and version.baseline) or self.bench.baseline
        self.bench.baseline = baseline.variant(players=version.game.players)
        self.edit.restore(version.game, version.drafts)
        self.face = version.face
        if version.report:
            self.report.show(version.report)
            self._filed = version.report

    def set_players(self, players: object) -> None:
        baseline = self.bench.baseline.variant(players=players)
        self.edit.change(players=players)
        self.bench.baseline = baseline

    def edit_card(self, found: Report, finding: Finding) -> None:
        self.edit.find(finding.subject)
        self.edit.mending = found, finding
        self.show(EDIT)

    def ask(self, found: Report, finding: Finding | None = None) -> None:
        """Without a finding, it is about the card being edited, a changed one, or the worst."""
        game, mending = self.bench.game, self.edit.mending
        if not changes(found.game, game):
            raise TabletopError("Nothing has changed since the report. Edit a card or an option.")
        changed, editing = changed_cards(found.game, game), mending and mending[1]
        faults = [one for one in found.findings if one.level != FINE and not one.real]
        faults.sort(key=lambda one: (one.subject not in changed, one is not editing))
        if finding := finding or next(iter(faults), None):
            self.compare.ask(found, finding)
            self.show(COMPARE)
        else:
            self._compare_with(found.game)

    def _compare_with(self, earlier: Game) -> None:
        self.compare.run(earlier)
        self.show(COMPARE)

    def _play_on(self, match: Match) -> None:
        self.playing.sit(match)
        self.show(PLAY)
