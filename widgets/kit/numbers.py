"""Exact chances, for people."""

from fractions import Fraction


def fine_percent(chance: Fraction) -> str:
    """To one decimal place, and never 0% or 100% unless it is exactly that."""
    if 0 < chance < Fraction(1, 1000):
        return "under 0.1%"
    return "over 99.9%" if Fraction(999, 1000) < chance < 1 else f"{float(chance):.1%}"
