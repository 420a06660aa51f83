"""95% intervals, in pure Python so that pages and lessons can use them."""

from math import sqrt

Z95 = 1.959964


def wilson(successes: float, trials: int) -> tuple[float, float]:
    """Wilson's interval for a rate. Split wins vary less than whole ones, so it errs wide."""
    if not trials:
        return 0.0, 1.0
    rate, pull = successes / trials, Z95**2 / trials
    middle = (rate + pull / 2) / (1 + pull)
    half = Z95 * sqrt(max(0.0, rate * (1 - rate)) / trials + pull / (4 * trials)) / (1 + pull)
    return max(0.0, min(rate, middle - half)), min(1.0, max(rate, middle + half))
