"""Plays a game at each of several values of one option or card number."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice
from math import comb
from typing import TYPE_CHECKING, Any

from ...bots import BotLike
from ...engine.chance import check_seed
from ...engine.game import Game
from ...engine.pieces import Rows
from ...games import load
from ...support.errors import TabletopError, whole_number
from ...support.words import counted
from ...support.work import Progress
from ..report.findings import amount, columns, who_played
from ..simulation.measures import Measure, all_measures, difference
from ..simulation.results import MAX_GAMES, Results, caveat, line_up
from ..simulation.running import Cancel, Run
from ..simulation.tracing import Trace, games_for
from .comparison import FEWEST_GAMES
from .parameters import (
    Parameter,
    bot_parameters,
    cards_of,
    find_parameter,
    in_words,
    parameters,
    turned,
    with_bot_turned,
)

if TYPE_CHECKING:
    import pandas as pd

MAX_VALUES = 60
COLUMNS = ("value", "measure", "mean", "low", "high", "games", "label", "is_rate")


class Sweep:
    """What `sweep` returns. `results` holds the games at each value."""

    def __init__(
        self, knob: str, results: dict[Any, Results], rows: Rows, moved: list[str], label: str = ""
    ) -> None:
        self.knob = knob
        self.label = label or knob  # the knob in plain words
        self.note = caveat(next(iter(results.values())).game)
        self.results = results
        self.rows = rows
        self.moved = moved  # the measures that really depend on the knob
        self.cancelled = any(one.cancelled for one in results.values())

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each value and measure, with its mean and 95% interval if it has two games."""
        import pandas as pd

        return pd.DataFrame(self.rows or {name: [] for name in COLUMNS})

    @property
    def measures(self) -> dict[str, str]:
        """Each measure's label."""
        return {row["measure"]: row["label"] for row in self.rows}

    @property
    def too_few(self) -> bool:
        """Whether finding no change says nothing."""
        return self.cancelled or min(len(r.played) for r in self.results.values()) < FEWEST_GAMES

    @property
    def headline(self) -> str:
        if self.moved:
            more = " There are too few games to tell about the rest." * self.too_few
            return f"Changing “{self.label}” moves {counted(len(self.moved), 'measure')}.{more}"
        if self.too_few:
            return f"There are too few games to tell what changing “{self.label}” does."
        return f"Changing “{self.label}” moves nothing clearly."

    @property
    def summary(self) -> str:
        one, *_ = results = list(self.results.values())
        fewest, most = (pick(len(each.played) for each in results) for pick in (min, max))
        games = f"{fewest:,} to " * (fewest < most) + counted(most, "game")
        who, stopped = who_played(one.bots), " Stopped early." * self.cancelled
        return f"{games} at each value, seed {one.seed}. Bots: {who}.{stopped}"

    def __repr__(self) -> str:
        values = f"{self.knob} at {', '.join(map(str, self.results))}. {self.summary}"
        lines = [self.headline, values, ""]
        for key, label in self.measures.items():
            means = [
                "too few games" if row["mean"] is None else amount(row["mean"], row["is_rate"])
                for row in self.rows
                if row["measure"] == key
            ]
            lines.append(f"{label}: {', '.join(means)}")
        return "\n".join([*lines, "", self.note])


def sweep(
    game: str | Game | type[Game],
    knob: str,
    values: Iterable[Any],
    bots: Sequence[BotLike] | None = None,
    n: int = 1000,
    seed: int | None = None,
    jobs: int | None = None,
    *,
    scheduler: Any = None,
    progress: Progress = None,
    cancel: Cancel | None = None,
) -> Sweep:
    """Play the same `n` seeds at each value of an option, or of a number such as `"Longo.cost"`.

    A bot function's own number is one too, such as `"hold_at.k"`. The rest is as for `simulate`.
    """
    game = load(game)
    n, seed = whole_number("n", n, 2, MAX_GAMES), check_seed(seed)
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise TabletopError("values must be a list, such as [1, 3, 5].")
    listed = list(islice(values, MAX_VALUES + 1))
    if not 1 <= len(listed) <= MAX_VALUES:
        raise TabletopError(f"A sweep takes from 1 to {MAX_VALUES} values.")
    if knob in bot_parameters(game, bots or ()):
        cards, versions, parameter = list[str](), [game] * len(listed), Parameter(None)
        players = [line_up(game, with_bot_turned(game, bots, knob, value)) for value in listed]
    else:
        cards, parameter = cards_of(game, [knob]), find_parameter(parameters(game), knob)
        versions = [turned(game, {knob: value}) for value in listed]
        players = [line_up(version, bots) for version in versions]
    works = [games_for(*one, seed, cards) for one in zip(versions, players, strict=True)]
    with Run(jobs, scheduler, progress, cancel) as run:
        runs = run.play_all([(work, n) for work in works])
    results, rows = {}, []
    found: dict[str, list[tuple[float, Measure, list[Trace]]]] = {}
    for value, version, who, games in zip(listed, versions, players, runs, strict=True):
        results[value] = Results(version, who, seed, [one.played for one in games], run.cancelled)
        for key, measure in all_measures(version, who, cards).items():
            size = measure.estimate(games)
            row = {"value": value, "measure": key} | columns(size, "mean")
            if size.n > 1:
                found.setdefault(key, []).append((size.value, measure, games))
            else:
                row |= {"mean": None, "low": None, "high": None}
            rows.append(row | {"label": measure.label, "is_rate": measure.is_rate})
    rows = [row for row in rows if row["measure"] in found]
    tests = len(found) * comb(len(listed), 2)  # as the two extremes are picked from every pair
    moved = [key for key in found if _moves(found[key], tests)]
    label = in_words(game, knob, parameter)
    return run.outcome(Sweep(knob, results, rows, moved, label))


def _moves(at_values: list[tuple[float, Measure, list[Trace]]], tests: int) -> bool:
    ends = [pick(at_values, key=lambda one: one[0]) for pick in (min, max)]
    n = min(len(games) for _, _, games in ends)
    readings = [list(map(measure.read, games[:n])) for _, measure, games in ends]
    change = difference(readings, ends[0][1].is_rate, True, tests)
    return change is not None and change.low > 0
