"""The simulating step, and the sliders that it shares with the exact one."""

from math import sqrt

from tabletop.classroom.work import Work
from tabletop.lessons.pictures import Experiment
from tabletop.support.charts import ChartSpec, line

from ..kit import blocks as b
from ..kit.page import Block, Blocks
from ..simulator import Trials, trials_in_words
from .charts import sampled_share
from .step import Step

ENOUGH = 100  # trials, before a pupil who works alone is shown the exact value


def sliders(work: Work, experiment: int | None = None) -> Block | None:
    """The scene's sliders, or those of one experiment."""
    dials = {name: d for name, d in work.lesson.dials.items() if d.experiment == experiment}
    shown = [b.slider(d.label, work.dials, name, d.low, d.high) for name, d in dials.items()]
    if experiment is not None:
        return b.row(*shown) if shown else None
    usual = {name: dial.start for name, dial in dials.items()}
    changed = any(work.dials[name] != value for name, value in usual.items())
    back = b.button("Back to our scene", lambda: work.dials.update(usual), disabled=not changed)
    return b.stack(
        b.text("What if? Slide to change the scene.", "quiet"), b.row(*shown, back), boxed=True
    )


class Sample(Trials):
    """Trials with no exact answer. Each is a whole game, so fewer are offered."""

    sizes = (1, 100, 1000)

    def findings(self) -> tuple[ChartSpec, Block]:
        margin = f"±{1 / sqrt(self.trials):.1%}" if self.trials else "–"
        figures = b.row(
            b.figure("Wins", f"{self.total:,.0f}", f"in {trials_in_words(self.trials)}"),
            b.figure("Margin of error", margin, "one over √n"),
        )
        return sampled_share.chart(self.title, self.so_far()), figures


class Estimate(Trials):
    """Trials whose exact answer is held back, so that the estimate comes first."""

    revealed: bool | None = None  # by the teacher; None where there is no class

    def findings(self) -> tuple[ChartSpec, Block]:
        if self.revealed or (self.revealed is None and self.trials >= ENOUGH):
            return super().findings()
        is_chance, points = self.result is not None, self.so_far()
        what = "Share of trials" if is_chance else "Average"
        estimate = format(points[-1][1], ".1%" if is_chance else ".3f") if points else "–"
        reading = f"After {trials_in_words(self.trials)} the estimate is {estimate}."
        layout = {
            "xaxis": {"type": "log", "dtick": 1, "tickformat": ",d"},
            "yaxis": {"range": [-0.03, 1.03], "tickformat": ".0%"} if is_chance else {},
        }
        trace = line(0, what, [n for n, _ in points], [value for _, value in points])
        when = f"after {ENOUGH} trials" if self.revealed is None else "when your teacher reveals it"
        figures = b.row(
            b.figure("Exact", "?", when),
            b.figure("Simulated", estimate, f"in {trials_in_words(self.trials)}"),
        )
        reading = reading if points else "Run some trials. Where does the line settle?"
        return ChartSpec(self.title, reading, "Trials", what, [trace], layout), figures


class Simulate(Step):
    name = "Simulate"

    def begin(self) -> None:
        self.dials: dict[str, int] = {}
        self.running: list[tuple[Experiment, Trials]] = []

    def _follow_the_sliders(self) -> None:
        """An experiment that the change left as it was keeps its trials."""
        self.dials = dict(self.work.dials)
        old = {(was.title, was.exact): trials for was, trials in self.running}
        self.running = []
        for new in self.lesson.experiments(self.dials):
            kind = Sample if new.exact is None else Estimate
            fresh = kind(new.title, new.trial, True if new.is_chance else None, new.exact)
            trials = old.get((new.title, new.exact), fresh)
            trials.experiment = new.trial
            self.running.append((new, trials))

    def blocks(self) -> Blocks:
        if self.dials != self.work.dials:
            self._follow_the_sliders()
        drawn = [
            b.text(
                "A computer can play far more than a class can. Run 1 trial a few times, then 100, "
                "then 10,000. Watch the line settle down.",
                "lead",
            ),
            sliders(self.work),
        ]
        for at, (experiment, trials) in enumerate(self.running):
            if isinstance(trials, Estimate):
                trials.revealed = bool(self.setting.revealed) if self.setting.in_class else None
            intro = b.text(experiment.intro) if experiment.intro else None
            drawn.append(b.stack(intro, sliders(self.work, at), *trials.blocks()))
        return drawn
