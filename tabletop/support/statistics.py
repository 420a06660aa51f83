"""Estimates and their intervals, in pure Python, for any page."""

from collections.abc import Sequence
from functools import cache
from math import ceil, cos, floor, fsum, hypot, pi, sin, sqrt, tan
from statistics import NormalDist, fmean
from typing import NamedTuple

ALPHA = 0.05
Z95 = 1.959964  # standard errors in a 95% margin


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    n: int  # the games behind it


def deviation(values: Sequence[float]) -> float:
    """The sample's standard deviation. `statistics.stdev` is exact, and too slow for a search."""
    n = len(values)
    if n < 2:
        return 0.0
    middle = fmean(values)
    return sqrt(fsum([(value - middle) ** 2 for value in values]) / (n - 1))


def mean_and_error(values: Sequence[float]) -> tuple[float, float]:
    """The mean, and its standard error. One value is taken to be as doubtful as a coin's toss."""
    if len(values) == 1:
        return values[0], 0.5
    return fmean(values), deviation(values) / sqrt(len(values))


def z_for(tests: int) -> float:
    """The normal quantile at which `tests` intervals hold together 95% of the time (Bonferroni)."""
    if tests <= 1:
        return Z95
    return NormalDist().inv_cdf(1 - ALPHA / (2 * tests))


def student(n: int, tests: int = 1) -> float:
    """As `z_for`, where the spread is itself estimated from `n` games."""
    return _t_quantile(max(1, n - 1), max(1, tests))


@cache
def _t_quantile(freedom: int, tests: int) -> float:
    """By Abramowitz and Stegun's 26.7.5 and 26.7.3, as a browser has no SciPy."""
    if freedom > 300:
        z = NormalDist().inv_cdf(1 - ALPHA / (2 * tests))
        terms = (
            (z**3 + z) / 4,
            (5 * z**5 + 16 * z**3 + 3 * z) / 96,
            (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        )
        return z + sum(term / freedom**power for power, term in enumerate(terms, 1))
    low, high, odd = 0.0, pi / 2, freedom % 2
    for _ in range(50):
        angle = (low + high) / 2
        total, term = 0.0, sin(angle) * cos(angle) ** odd
        for power in range(odd, freedom - 1, 2):
            total, term = total + term, term * cos(angle) ** 2 * (power + 1) / (power + 2)
        within = (angle + total) * 2 / pi if odd else total
        low, high = (angle, high) if within < 1 - ALPHA / tests else (low, angle)
    return sqrt(freedom) * tan(low)


def wilson(successes: float, trials: int, tests: int = 1) -> tuple[float, float]:
    """Wilson's interval for a rate. Split wins vary less than whole ones, so it errs wide."""
    if not trials:
        return 0.0, 1.0
    z = z_for(tests)
    rate, pull = successes / trials, z**2 / trials
    middle = (rate + pull / 2) / (1 + pull)
    half = z * sqrt(max(0.0, rate * (1 - rate)) / trials + pull / (4 * trials)) / (1 + pull)
    return max(0.0, min(rate, middle - half)), min(1.0, max(rate, middle + half))


def rate(values: Sequence[float], tests: int = 1) -> Estimate:
    """The mean of values from 0 to 1, one a game."""
    total, n = fsum(values), len(values)
    return Estimate(total / n if n else 0.0, *wilson(total, n, tests), n)


def gap(one: Estimate, other: Estimate) -> Estimate:
    """One rate minus an independent one, by Newcombe's method."""
    difference = one.value - other.value
    below = hypot(one.value - one.low, other.high - other.value)
    above = hypot(one.high - one.value, other.value - other.low)
    return Estimate(difference, difference - below, difference + above, min(one.n, other.n))


def mean(values: Sequence[float], tests: int = 1) -> Estimate:
    n = len(values)
    middle, error = mean_and_error(values or [0.0])
    half = student(n, tests) * error if n > 1 else 0.0
    return Estimate(middle, middle - half, middle + half, n)


def swing(changes: Sequence[float], tests: int = 1) -> Estimate:
    """The mean of changes in a share of the win, each from -1 to 1.

    Half a game is imagined at each extreme, so a few that happen to agree prove nothing.
    """
    n = len(changes)
    middle, error = mean_and_error(changes or [0.0])
    if n < 2:
        return Estimate(middle, -1.0, 1.0, n)
    imagined = sqrt((1 + middle**2) / (n * (n - 1)))
    half = student(n, tests) * hypot(error, imagined)
    return possible(Estimate(middle, middle - half, middle + half, n))


def possible(change: Estimate) -> Estimate:
    """A change in a rate, with its interval cut to the 100 points that a rate can move."""
    return change._replace(low=max(-1.0, change.low), high=min(1.0, change.high))


def percentile(ordered: Sequence[float], share: float) -> Estimate:
    """A percentile of sorted values, with the interval that their ranks give for any shape."""
    n = len(ordered)
    half = Z95 * sqrt(n * share * (1 - share))
    ranks = ceil(n * share), floor(n * share - half), ceil(n * share + half) + 1
    value, low, high = (ordered[min(n, max(1, rank)) - 1] for rank in ranks)
    return Estimate(value, low, high, n)
