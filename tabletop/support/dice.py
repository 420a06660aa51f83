"""Pools of dice."""

from functools import lru_cache
from itertools import accumulate
from operator import sub

from .errors import TooLargeError

MAX_SUMS = 20_000_000


@lru_cache(maxsize=64)
def totals(count: int, sides: int) -> dict[int, int]:
    """The number of ways in which `count` dice make each total."""
    if count * count * sides > MAX_SUMS:
        raise TooLargeError(f"{count} dice of {sides} sides are too many to count. Simulate them.")
    ways, padding = [1], [0] * (sides - 1)
    for _ in range(count):  # each new count is the sum of the last `sides` old ones
        ways = list(accumulate(map(sub, ways + padding, [0, *padding, *ways])))
    return dict(enumerate(ways, count))
