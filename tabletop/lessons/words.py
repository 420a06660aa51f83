"""Exact numbers as a lesson writes them."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from .answers import rounded

READABLE = 100_000  # a fraction with a larger denominator is written as a decimal


def over(chance: Fraction, cases: int) -> str:
    """Not cancelled down, so that the count shows: 15/36."""
    count = chance * cases
    return f"{count}/{cases}" if count.denominator == 1 and cases > 1 else str(chance)


def decimal(value: Fraction) -> str:
    """To three significant figures, so that it is itself a right answer."""
    near = rounded(value, 3)
    text = f"{Decimal(near.numerator) / near.denominator:f}"
    if near != value:
        missing = 3 - len(text.replace(".", "").lstrip("-0"))
        text += ("" if "." in text or missing <= 0 else ".") + "0" * missing
    return text


def percent(chance: Fraction) -> str:
    return f"{decimal(100 * chance)}%"


def in_full(value: Fraction, is_chance: bool = True) -> str:
    """`5/12, about 41.7%`, or `17/12, about 1.42`."""
    if value.denominator == 1:
        return f"{value.numerator:,}"
    short = percent(value) if is_chance else decimal(value)
    joint = "or" if rounded(value, 3) == value else "about"
    return f"{value}, {joint} {short}" if value.denominator < READABLE else f"about {short}"


def product(factors: Iterable[object]) -> str:
    return " × ".join(map(str, factors))
