"""Pools of dice, from icepool. It loads when first needed, so the engine can do without it."""

from functools import lru_cache


@lru_cache(maxsize=64)
def totals(count: int, sides: int) -> dict[int, int]:
    """The number of ways in which `count` dice make each total."""
    import icepool

    return dict((count @ icepool.d(sides)).items())
