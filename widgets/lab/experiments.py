"""The lab's panels that compare two versions, sweep a number and tune several."""

from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from typing import Any

from tabletop.engine.game import Game
from tabletop.playtest.experiments.comparison import Comparison, compare, sentence
from tabletop.playtest.experiments.parameters import cards_of
from tabletop.playtest.experiments.retest import NO, UNKNOWN, YES, Answer, retest
from tabletop.playtest.experiments.sweeping import Sweep, sweep
from tabletop.playtest.experiments.tuning import Tuned, tune
from tabletop.playtest.report.findings import Finding, Report
from tabletop.playtest.simulation.measures import all_measures
from tabletop.support.errors import TabletopError, quote

from ..kit import blocks as b
from ..kit.frames import Block, Blocks
from .bench import Bench, changes
from .charts import comparison_table, differences, sweep_line, tuning_trials
from .dial import Dial
from .keeping import Version, with_players
from .outcomes import LastOutcome, Outcome

MOST_DIALS = 4
MOST_RETESTED = 100_000
NO_TUNER = (
    "Tuning needs Optuna, which does not run in a browser. Sweep does the same for one number at a "
    "time. To tune several, install the project and run `tabletop lab`."
)
TONES = {YES: "good", NO: "bad", UNKNOWN: "note"}


def games(label: str, owner: Any, *sizes: int) -> Block:
    return b.choice(label, owner, "n", {n: f"{n:,}" for n in sorted({*sizes, owner.n})})


class ComparePanel:
    def __init__(self, bench: Bench, last: LastOutcome) -> None:
        self.bench, self.last = bench, last
        self.n = 2000
        self.asked: tuple[Report, Finding] | None = None
        self.question = ""  # the finding's headline, which outlasts its report in a reload
        self.answer: Answer | None = None
        self.answered_for: Game | None = None

    def ask(self, found: Report, finding: Finding, n: int | None = None) -> None:
        """Whether the version on the bench mends a finding. The other differences follow."""
        bench, answers = self.bench, list[Answer]()

        def answer_first(game: Game, so_far: Callable[[Answer], object], **run: Any) -> Comparison:
            bots = run.pop("bots", None)
            asked = with_players(finding, partial(bench.trained, run["cancel"]))
            answers.append(retest(found, asked, game, n, **run))
            so_far(answers[0])
            return compare(found.game.variant(), game, bots, self.n, **run)

        def show(compared: Comparison | Answer) -> None:
            self.answer = compared if isinstance(compared, Answer) else answers[0]
            if isinstance(compared, Answer):
                bench.background.label = "Looking for other differences"
            elif compared.rows:
                self.show(compared)

        bench.start("Testing the change", answer_first, show, so_far=show)
        self.last.hide()
        self.asked, self.answer = (found, finding), None
        self.question, self.answered_for = finding.headline, bench.game

    def keep(self) -> list[str] | None:
        """The question, verdict and reason, if they are about the version on the bench."""
        if self.answer and self.answered_for is self.bench.game:
            return [self.question, self.answer.verdict, self.answer.text]
        return None

    def restore(self, kept: object) -> bool:
        match kept:
            case [str(question), str(verdict), str(text)] if verdict in TONES:
                self.question, self.answer = question, Answer(verdict, text)
                self.answered_for = self.bench.game
                return True
        return False

    def _answer(self) -> Block | None:
        if self.answered_for is not self.bench.game:
            return None
        answer, again = self.answer, None
        if self.asked and answer and answer.verdict == UNKNOWN and answer.games:
            n = min(MOST_RETESTED, max(2 * answer.games, answer.games + answer.more_games))
            again = self.bench.button("Play more games", partial(self.ask, *self.asked, n))
        return b.stack(
            b.heading(f"Did that fix it? {f'{answer.verdict}.' if answer else 'Testing…'}", 2),
            b.text(f"The finding was: {self.question}", "quiet"),
            answer and b.text(answer.text, TONES[answer.verdict]),
            again and b.row(again),
            boxed=True,
        )

    def run(self, earlier: Game | None = None) -> None:
        """With the baseline, or with another version. The baseline stays where it is."""
        bench = self.bench
        before, after = (earlier or bench.baseline).variant(), bench.game.variant()
        bench.start("Comparing", compare, self.show, n=self.n, game=before, variant=after)

    def show(self, found: Comparison) -> None:
        real = [row for row in found.rows if row["measure"] in found.changed]
        what = changes(found.base.game, found.variant.game)
        about = f"Changed: {what or 'nothing'}. {found.summary} {found.note}"
        lines = [(about, "quiet"), *[(sentence(row), "note") for row in real]]
        outcome = Outcome(found.headline, lines)
        if found.rows:
            outcome.table, outcome.charts = comparison_table(found), [differences.chart(found)]
            outcome.download = "Download the differences", "differences.csv", found.rows
        self.last.keep(outcome)

    def _keep(self) -> None:
        self.bench.baseline = self.bench.game

    def blocks(self) -> Blocks:
        bench = self.bench
        what = changes(bench.baseline, bench.game)
        about = f"Your version differs from the baseline in: {what}. Both play the same seeds."
        if not what:
            about = "Your version is the same as the baseline. Edit a card or an option first."
        return [
            self._answer(),
            b.text(about),
            b.row(
                bench.button("Compare them", self.run),
                games("Games of each", self, 500, 2000, 10_000, 50_000),
                *bench.settings(),
                b.button("Make your version the baseline", self._keep, disabled=not what),
            ),
            *self.last.blocks(),
        ]


class SweepPanel:
    def __init__(self, bench: Bench, last: LastOutcome) -> None:
        self.bench, self.last = bench, last
        self.dial = Dial(bench, with_bots=True)
        self.n = 500

    def run(self) -> None:
        values = self.dial.values()
        if len(values) > 12:  # evenly spread, with both ends
            values = list(dict.fromkeys(values[at * (len(values) - 1) // 10] for at in range(11)))
        knob = self.dial.knob
        self.bench.start("Sweeping", sweep, self.show, knob=knob, values=values, n=self.n)

    def show(self, found: Sweep) -> None:
        moving = found.moved
        still = [key for key in found.measures if key not in moving]
        outcome = Outcome(found.headline, [(f"{found.summary} {found.note}", "quiet")])
        outcome.charts = [sweep_line.chart(found, key) for key in moving + still]
        if found.rows:
            outcome.download = "Download the sweep", "sweep.csv", found.rows
        self.last.keep(outcome)

    def blocks(self) -> Blocks:
        bench = self.bench
        return [
            b.text(
                "Play the same seeds at each value of one option, or of a card's or a bot's number."
            ),
            b.stack(*self.dial.blocks(), boxed=True),
            b.row(
                bench.button("Run the sweep", self.run),
                games("Games at each value", self, 200, 500, 2000, 10_000),
                *bench.settings(),
            ),
            *self.last.blocks(),
        ]


class TunePanel:
    def __init__(self, bench: Bench, last: LastOutcome, adopt: Callable[[str], object]) -> None:
        self.bench, self.last, self.adopt = bench, last, adopt
        self.dials = [Dial(bench)]
        self.n = 200
        self.measure, self.goal = "", ""
        self._known: tuple[object, dict[str, Any]] = (None, {})

    def _measures(self) -> dict[str, Any]:
        game, names = self.bench.game, [dial.knob for dial in self.dials]
        if self._known[0] != (game, names):
            self._known = (game, names), all_measures(game, [], cards_of(game, names))
        if self.measure not in self._known[1]:
            self.measure = next(iter(self._known[1]))
            self._suggest_goal()
        return self._known[1]

    def _suggest_goal(self) -> None:
        even = self.measure.startswith(("first_player", "seat_", "wins:"))
        self.goal = f"{100 / max(2, len(self.bench.game.sides)):.3g}" if even else ""

    def run(self) -> None:
        is_rate = self._measures()[self.measure].is_rate
        try:
            goal = float(self.goal.strip().removesuffix("%").replace(",", "."))
        except ValueError:
            raise TabletopError(f"The target must be a number, not {quote(self.goal)}.") from None
        if is_rate and not 0 <= goal <= 100:
            raise TabletopError("This target is a percentage, from 0 to 100.")
        ranges = {dial.knob: dial.values() for dial in self.dials}
        target = {self.measure: goal / 100 if is_rate else goal}
        self.bench.start("Tuning", tune, self.show, ranges=ranges, target=target, n=self.n)

    def show(self, found: Tuned) -> None:
        best, *confirmed = found.sentences()
        lines = [(line, "good" if found.met else "bad") for line in confirmed]
        outcome = Outcome(best, [*lines, (f"{found.about} {found.note}", "quiet")])
        if found.confirmed:
            outcome.charts = [tuning_trials.chart(found)]
        if found.settings:
            outcome.version = Version(found.game).text()
            if rows := found.game.sheets.get(found.sheet):
                name = f"{found.game.name}-{found.sheet}.csv"
                outcome.download = "Download the tuned sheet", name, rows
        self.last.keep(outcome)

    def _use(self) -> Block | None:
        found = self.last.get()
        if found and found.version:
            return b.button("Use this version", partial(self.adopt, found.version))
        return None

    def _add(self) -> None:
        self.dials.append(Dial(self.bench, len(self.dials)))

    def blocks(self) -> Blocks:
        if not find_spec("optuna"):
            return [b.text(NO_TUNER, "note")]
        bench, dials = self.bench, [b.stack(*dial.blocks(), boxed=True) for dial in self.dials]
        measures = self._measures()
        labels = {key: measure.label for key, measure in measures.items()}
        unit = " (%)" * measures[self.measure].is_rate
        return [
            b.text("Search these ranges for a target, and confirm the answer on fresh seeds."),
            *dials,
            b.row(
                b.button("Add a number", self._add, disabled=len(dials) >= MOST_DIALS),
                b.button("Remove the last", self.dials.pop) if len(dials) > 1 else None,
                b.choice("Aim at", self, "measure", labels, self._suggest_goal),
                b.entry(f"Target{unit}", self, "goal"),
            ),
            b.row(
                bench.button("Run the tuner", self.run),
                games("Games a setting", self, 100, 200, 1000, 5000),
                *bench.settings(),
            ),
            *self.last.blocks(self._use()),
        ]
