"""Numbers and lists in sentences, as every part of the project writes them."""

from collections.abc import Iterable
from typing import SupportsFloat

from .statistics import Estimate


def counted(number: object, thing: str) -> str:
    shown = f"{number:,}" if isinstance(number, int) else number
    return f"{shown} {thing}" + "s" * (number != 1)


def listed(things: Iterable[object], last: str = "and") -> str:
    *most, final = map(str, things)
    return f"{', '.join(most)} {last} {final}" if most else final


def percent(share: SupportsFloat, places: int = 0) -> str:
    """To more places near 0% and 100%, and never those unless it is. numbers.js does the same."""
    share = float(share)
    off = min(share, 1 - share)  # from the nearer end
    if 0 < off < 0.0001 - 1e-12:
        return "<0.01%" if share < 0.5 else ">99.99%"
    if 0 < off < 0.001 - 1e-12:
        places = max(places, 2)
    elif 0 < share < 0.1 or 0.99 < share < 1:
        places = max(places, 1)
    return f"{share:.{places}%}"


def signed(number: float, places: int = 0) -> str:
    return f"{number:+,.{places}f}".replace("-", "−") if round(number, places) else "0"


def as_rate(size: Estimate) -> str:
    return f"{percent(size.value)} (95% interval {percent(size.low)} to {percent(size.high)})"


def in_points(change: float) -> str:
    value = signed(100 * change)
    return f"{value} point" if value[1:] == "1" else f"{value} points"


def as_points(size: Estimate) -> str:
    low, high = signed(100 * size.low), signed(100 * size.high)
    return f"{in_points(size.value)} (95% interval {low} to {high})"
