"""The simulating step, and the sliders that it shares with the exact one."""

from math import sqrt

from tabletop.classroom.work import Work
from tabletop.lessons.pictures import Experiment
from tabletop.support.charts import ChartSpec
from tabletop.support.words import percent

from ..kit import blocks as b
from ..kit.frames import Block, Blocks
from ..simulator import Trials, settling, trials_in_words
from .charts import sampled_share
from .step import Step

ENOUGH = 100  # trials, before a pupil who works alone is shown the exact value


def sliders(work: Work, experiment: int | None = None) -> Block | None:
    """The scene's sliders, or those of one experiment."""
    dials = {name: d for name, d in work.lesson.dials.items() if d.experiment == experiment}
    shown = [b.slider(d.label, work.dials, name, d.low, d.high) for name, d in dials.items()]
    if experiment is not None or not shown:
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
        margin = f"±{percent(1 / sqrt(self.trials), 1)}" if self.trials else "–"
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
        reading = "Run some trials. Where does the line settle?"
        if self.trials:
            reading = f"After {trials_in_words(self.trials)} the estimate is {self.estimate()}."
        when = f"after {ENOUGH} trials" if self.revealed is None else "when your teacher reveals it"
        drawn = settling(self.title, self.so_far(), reading, self.result is not None)
        return drawn, b.row(b.figure("Exact", "?", when), self.simulated())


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
        if self.dials != self.work.dials or not self.running:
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
                trials.revealed = None if self.setting.self_paced else bool(self.setting.revealed)
            intro = b.text(experiment.intro) if experiment.intro else None
            drawn.append(b.stack(intro, sliders(self.work, at), *trials.blocks()))
        return drawn
