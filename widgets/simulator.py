"""An experiment run 1, 100 or 10,000 times, beside its exact answer."""

from collections.abc import Callable, Generator, Hashable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from tabletop.engine.chance import Chance, Seeded, check_seed
from tabletop.engine.odds import outcomes
from tabletop.support.charts import GREY, ChartSpec, line
from tabletop.support.errors import whole_number
from tabletop.support.words import counted, percent
from tabletop.support.work import SLICE, Job

from .kit import blocks as b
from .kit.frames import Block, Blocks
from .kit.page import Page
from .kit.traits import held

FIRST_RUN = 1000
MAX_TRIALS = 10_000_000
PATIENCE = 2.0  # seconds that setting `trials` waits, before the page takes over the rest


def _minus(number: str) -> str:
    return number.replace("-", "−")


def exactly(value: Fraction) -> str:
    return _minus(str(value) if value.denominator < 10**6 else f"{float(value):.6g}")


def trials_in_words(trials: int) -> str:
    return counted(trials, "trial")


def settling(
    title: str, points: Sequence[tuple[int, float]], reading: str, is_chance: bool = True
) -> ChartSpec:
    """An estimate after each number of trials."""
    what = "Share of trials" if is_chance else "Average"
    trace = line(0, what, [trials for trials, _ in points], [estimate for _, estimate in points])
    layout = {
        "xaxis": {"type": "log", "dtick": 1, "tickformat": ",d"},
        "yaxis": {"range": [-0.03, 1.03], "tickformat": ".0%"} if is_chance else {},
    }
    table = [{"Trials": trials, what: estimate} for trials, estimate in points]
    return ChartSpec(title, reading, "Trials", what, [trace], layout, table)


def settling_on(
    title: str, points: Sequence[tuple[int, float]], exact: Fraction, is_chance: bool
) -> ChartSpec:
    reading = f"The exact value is {exactly(exact)}. Run some trials to close in on it."
    if points:
        trials, estimate = points[-1]
        reading = (
            f"After {trials_in_words(trials)} the estimate is {_minus(f'{estimate:.3f}')}, "
            f"which is {abs(estimate - exact):.3f} from the exact value."
        )
    drawn = settling(title, points, reading, is_chance)
    # The exact value is a trace, so that its label is in the legend, clear of the estimate.
    across = [1, max([10, *[trials for trials, _ in points]])]
    dotted = {"mode": "lines", "line": {"color": GREY, "dash": "dot", "width": 2}}
    drawn.data.append(line(0, f"Exactly {exactly(exact)}", across, [float(exact)] * 2, **dotted))
    drawn.layout["showlegend"] = True
    return drawn


def estimate_in_words(value: float | Fraction, is_chance: bool) -> str:
    return percent(value, 1) if is_chance else _minus(f"{float(value):.3f}")


class Trials:
    """The panel of a `Simulator`, for pages that hold one among other things."""

    sizes: tuple[int, ...] = (1, 100, 10_000)

    def __init__(
        self,
        title: str,
        experiment: Callable[[Chance], Any],
        result: Hashable = None,
        exact: Fraction | None = None,
        seed: int | None = None,
    ) -> None:
        self.title = title
        self.experiment = experiment
        self.result = result
        self.known = exact
        self.seed = check_seed(seed)
        self.chance = Seeded(self.seed)
        self.job: Job[None] | None = None
        self.reset()

    @property
    def exact(self) -> Fraction:
        if self.known is None:
            found = outcomes(self.experiment).items()
            self.known = sum((p * self._score(value) for value, p in found), Fraction(0))
        return self.known

    def _score(self, value: Any) -> Any:
        return value if self.result is None else value == self.result

    def reset(self) -> None:
        self.job = None
        self.total, self.trials, self.wanted = 0.0, 0, 0
        self.points: list[tuple[int, float]] = []

    def run(self, trials: int, patience: float = SLICE) -> None:
        self.wanted = self.trials + trials
        self.job = Job(self._run(trials))
        self.job.advance(patience)

    def run_to(self, trials: int, patience: float) -> None:
        """For fewer than are done, the seed starts again, so a slider can go back and forth."""
        if trials < self.trials:
            self.reset()
            self.chance = Seeded(self.seed)
        self.run(trials - self.trials, patience)

    def _run(self, trials: int) -> Generator[float, None, None]:
        for done in range(trials):
            self.total += self._score(self.experiment(self.chance))
            self.trials += 1
            # The axis is logarithmic, so points can thin out as the trials grow.
            if not self.points or self.trials >= 1.04 * self.points[-1][0]:
                self.points.append((self.trials, self.total / self.trials))
            yield done / trials

    def so_far(self) -> list[tuple[int, float]]:
        """The estimate after some of the trials, and always after the last."""
        earlier = [point for point in self.points if point[0] < self.trials]
        return [*earlier, (self.trials, self.total / self.trials)] if self.trials else []

    def findings(self) -> tuple[ChartSpec, Block]:
        """The chart, and the figures that stand beside it."""
        exact, is_chance = self.exact, self.result is not None
        known = b.figure("Exact", exactly(exact), estimate_in_words(exact, is_chance))
        drawn = settling_on(self.title, self.so_far(), exact, is_chance)
        return drawn, b.row(known, self.simulated())

    def estimate(self) -> str:
        if not self.trials:
            return "–"
        return estimate_in_words(self.total / self.trials, self.result is not None)

    def simulated(self) -> Block:
        return b.figure("Simulated", self.estimate(), f"in {trials_in_words(self.trials)}")

    def blocks(self) -> Blocks:
        drawn, figures = self.findings()
        buttons = [b.button(trials_in_words(n), partial(self.run, n)) for n in self.sizes]
        numbers = b.stack(
            figures,
            b.row(*buttons, b.button("Start again", self.reset)),
            b.progress(self.job, "Running"),
        )
        return [b.stack(b.columns(b.chart(drawn), numbers), boxed=True)]


class Simulator(Page):
    """The chance that `experiment(chance)` returns `result` or, with no result, its average.

    The exact value is counted from the same function, unless it is given as `exact`.
    """

    trials: int = held(int, "How many trials are run, or being run.", settable=True)
    estimate: float | None = held(float, "What they have given so far.", optional=True)

    def __init__(
        self,
        title: str,
        experiment: Callable[[Chance], Any],
        result: Hashable = None,
        *,
        exact: Fraction | None = None,
        seed: int | None = None,
    ) -> None:
        super().__init__()
        self._trials = Trials(title, experiment, result, exact, seed)
        self._seen = False
        self.draw()

    @property
    def exact(self) -> Fraction:
        return self._trials.exact

    def holds(self) -> dict[str, Any]:
        panel = self._trials
        running = panel.job is not None and panel.job.running
        return {
            "trials": panel.wanted if running else panel.trials,
            "estimate": panel.total / panel.trials if panel.trials else None,
        }

    def take(self, name: str, value: Any) -> None:
        self._trials.run_to(whole_number(name, value, 0, MAX_TRIALS), PATIENCE)
        self._seen = True

    def _begin(self) -> None:
        self._seen = True
        self._trials.run(FIRST_RUN)

    def blocks(self) -> Blocks:
        if self._seen:
            return self._trials.blocks()
        return [b.when_seen(self._begin), b.text(f"{self._trials.title}…", "quiet")]
