"""Whether a number is past the bar at which it is a problem, by a rule that other seeds repeat.

A problem's whole interval is past the bar, with room to spare. So the truth is well past it, and
any other seed sees at least enough for a note.
"""

from math import ceil
from typing import NamedTuple

from ...support.statistics import Estimate, z_for

SURE = 2.8  # standard errors, which luck gives once in 400 tries
POWER = 0.8416  # the normal quantile for a four in five chance


class Verdict(NamedTuple):
    past: bool  # surely
    more_games: int  # that would most likely settle it; 0 if it is surely past, or surely not


def weigh(
    size: Estimate, bar: float, above: bool, close: float, tests: int = 1, games: int = 0
) -> Verdict:
    """`size` has an interval for `tests` tests, and came from `games` games if not `size.n`.

    A size within `close` of the bar is taken to be that far off, or no number would be enough.
    """
    if above:
        beyond, back, on = size.value - bar, size.value - size.low, size.high - size.value
    else:
        beyond, back, on = bar - size.value, size.high - size.value, size.value - size.low
    z = z_for(tests)
    sure = max(z, SURE)
    if beyond > sure * back / z:
        return Verdict(True, 0)
    if beyond + on < 0:
        return Verdict(False, 0)
    error, quantile = (back / z, sure) if beyond > 0 else (on / z, z)
    times = ((quantile + POWER) * error / max(abs(beyond), close)) ** 2
    return Verdict(False, roughly((games or size.n) * max(0.25, times - 1)))


def games_to_settle(size: Estimate, bar: float, games: int) -> int:
    """For a plain 95% interval that holds the bar. At most 25 times as many again."""
    error = (size.high - size.low) / (2 * z_for(1))
    times = ((z_for(1) + POWER) * error / max(abs(size.value - bar), error / 2, 1e-9)) ** 2
    return roughly(games * min(25, max(0.25, times - 1)))


def roughly(games: float) -> int:
    """Up to two figures, as it is only an estimate."""
    more = max(1, ceil(games))
    step = int(10 ** max(0, len(str(more)) - 2))
    return ceil(more / step) * step
