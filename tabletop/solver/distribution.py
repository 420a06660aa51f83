"""A distribution: a dict of values to chances, with its mean, its tails and a picture."""

from __future__ import annotations

import random
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from math import sqrt
from numbers import Real
from typing import Any, TypeVar

from ..engine.chance import Chance, Seeded
from ..engine.odds import MAX_PATHS, UNREPEATABLE, added_up, paths
from ..support.charts import ChartSpec, bars
from ..support.errors import EndlessError, TabletopError, UnsoundError, quote
from ..support.markup import MOST_ROWS, chance_rows, html
from ..support.words import percent
from .repeats import endless

H = TypeVar("H", bound=Hashable)
Number = Fraction | float

TOLERANCE = 1e-9
MOST_PATHS = 3_000_000  # more than a solve allows one move, as none of them is held
REPEATS = 12  # of one path, to see that nothing but `chance` decides it


class Distribution(dict[H, Any]):
    """Each value's chance. Any one chance, or sum of them, is within `error` of the truth."""

    def __init__(self, chances: Mapping[H, Any], error: Number = 0, name: str = "Value") -> None:
        super().__init__(chances)
        self.error = error
        self.name = name

    @property
    def mean(self) -> Any:
        return sum(value * p for value, p in self._numbers())

    @property
    def sd(self) -> float:
        mean = self.mean
        return sqrt(sum((value - mean) ** 2 * p for value, p in self._numbers()))

    def at_least(self, least: Any) -> Any:
        return sum((p for value, p in self._numbers() if value >= least), Fraction(0))

    def at_most(self, most: Any) -> Any:
        return sum((p for value, p in self._numbers() if value <= most), Fraction(0))

    def plot(self) -> Any:
        """A plotly bar chart, without any tail that is too thin to see."""
        numeric = all(isinstance(v, Real) and not isinstance(v, bool) for v in self)
        likeliest = max(self, key=self.__getitem__)
        rows: list[tuple[Any, Any]] = self._numbers() if numeric else list(self.items())
        rows = [(v if numeric else str(v), p) for v, p in rows if p >= self[likeliest] / 10_000]
        x = [float(value) if numeric else value for value, _ in rows]
        reading = f"The likeliest is {likeliest}, at {percent(self[likeliest], 1)}"
        reading += f", and the mean is {float(self.mean):.4g}." if numeric else "."
        table = [{self.name: str(value), "Chance": f"{percent(p, 3)}"} for value, p in rows]
        data = [bars(0, "Chance", x, [float(p) for _, p in rows])]
        layout = {"yaxis": {"tickformat": ".1~%"}}
        return ChartSpec(self.name, reading, self.name, "Chance", data, layout, table).figure()

    def _repr_html_(self) -> str:
        numeric = all(isinstance(v, Real) and not isinstance(v, bool) for v in self)
        order = self._numbers() if numeric else sorted(self.items(), key=_likeliest)
        rows = chance_rows(dict(order), self.name)
        notes = [
            f"The mean is {float(self.mean):.4g}, and the standard deviation {self.sd:.3g}."
            if numeric and self
            else "",
            f"These are the {MOST_ROWS} likeliest of {len(self):,}." * (len(self) > MOST_ROWS),
            "Some very unlikely outcomes are left out." * bool(self.error),
        ]
        return html("", rows, " ".join(filter(None, notes)))

    def _numbers(self) -> list[tuple[Any, Any]]:
        for value in self:
            if not isinstance(value, Real):
                raise TabletopError(f"This needs outcomes that are numbers, not {quote(value)}.")
        return sorted(self.items())


def _likeliest(outcome: tuple[Any, Any]) -> tuple[Any, str]:
    return -outcome[1], str(outcome[0])


def check_tolerance(tolerance: Any) -> float:
    if isinstance(tolerance, bool) or not isinstance(tolerance, Real | float):
        raise TabletopError(f"tolerance must be a number, not {quote(tolerance)}.")
    if not 1e-15 <= float(tolerance) < 1:
        raise TabletopError(f"tolerance must be from 1e-15 to below 1, not {quote(tolerance)}.")
    return float(tolerance)


def outcomes(experiment: Callable[[Chance], H], tolerance: float = TOLERANCE) -> Distribution[H]:
    """The exact chance of each value that `experiment(chance)` can return.

    If it can roll for ever, the paths that are left out have a chance of `tolerance` at most.
    """
    tolerance = check_tolerance(tolerance)
    outside, lost = random.getstate(), Fraction(0)
    try:
        chances = added_up(paths(experiment, MOST_PATHS))
    except EndlessError:
        found, lost = endless(experiment, tolerance, MAX_PATHS)
        chances = added_up(found)
    again = {experiment(Seeded(0)) for _ in range(REPEATS)}
    if len(again) > 1 or random.getstate() != outside or sum(chances.values()) + lost != 1:
        raise UnsoundError(UNREPEATABLE)
    return Distribution(chances, lost)
