"""Numbers and lists in sentences, as every part of the project writes them."""

from collections.abc import Iterable


def counted(number: object, thing: str) -> str:
    shown = f"{number:,}" if isinstance(number, int) else number
    return f"{shown} {thing}" + "s" * (number != 1)


def listed(things: Iterable[object], last: str = "and") -> str:
    *most, final = map(str, things)
    return f"{', '.join(most)} {last} {final}" if most else final


def percent(share: float) -> str:
    """Never rounds to 0% or 100% what is not."""
    if 0 < share < 0.001:
        return f"{max(share, 0.0001):.2%}"
    fine = 0 < share < 0.1 or 0.99 < share < 1
    return f"{min(share, 0.999):.1%}" if fine else f"{share:.0%}"


def signed(number: float, places: int = 0) -> str:
    return f"{number:+,.{places}f}".replace("-", "−") if round(number, places) else "0"
