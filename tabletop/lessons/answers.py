"""Reads a number as people type it, and says whether it is the exact value."""

import re
import unicodedata
from contextlib import suppress
from fractions import Fraction
from numbers import Rational
from typing import NamedTuple

from ..engine.errors import TabletopError, quote

MAX_LENGTH = 100
FEWEST_FIGURES = 2
EXAMPLES = "Type a fraction such as 3/8, a decimal such as 0.375, or a percentage such as 37.5%."

DECIMAL = r"(?:[0-9]+(?:[.,][0-9]+)?|[.,][0-9]+)"
GROUPED = r"[1-9][0-9]{0,2}(?:[, ][0-9]{3})+(?:\.[0-9]+)?"  # 20,475
NUMBER = rf"(?:{GROUPED}|{DECIMAL})"
ANSWER = re.compile(
    rf"(?:[=≈~] ?|about )?(?P<sign>[-+]?) ?"
    rf"(?:(?:(?P<whole>[0-9]+) (?=[0-9]+ ?/))?(?P<top>{NUMBER}) ?(?:/|÷|out of|over|in) ?"
    rf"(?P<bottom>{NUMBER})|(?P<decimal>{NUMBER}))"
    r" ?(?P<percent>%|per ?cent)?\.?"
)
SIGNS = str.maketrans("\u2212\u2013\u2044\u2215\u00b7", "--//.")  # minus, dash, slashes, raised dot


class Reading(NamedTuple):
    value: Fraction
    figures: range  # how many significant figures it can claim; none for a fraction

    def is_rounding_of(self, exact: Fraction, fewest: int = FEWEST_FIGURES) -> bool:
        claims = [figures for figures in self.figures if figures >= fewest]
        return any(rounded(exact, figures) == self.value for figures in claims)


def check_answer(text: str, exact: Fraction | float | str) -> bool:
    """Whether `text`, such as `5/12`, `.42`, `0,417`, `41.7%` or `5 out of 12`, is `exact`.

    A fraction must be equal to it. A decimal or percentage may also be it correctly rounded, with
    halves going up, to two or more significant figures. Text that is no number is an error.
    """
    value = _exact(exact)
    return any(one.value == value or one.is_rounding_of(value) for one in readings(text))


def readings(text: object) -> list[Reading]:
    """What some text can mean: `1,250` is one thing in Leeds and another in Lyon."""
    if isinstance(text, bool) or not isinstance(text, str | int | float | Fraction):
        raise TabletopError(f"An answer is text, not {quote(text)}. {EXAMPLES}")
    typed = str(text).strip()
    if not typed:
        raise TabletopError(f"There is no answer yet. {EXAMPLES}")
    if len(typed) > MAX_LENGTH:
        raise TabletopError(f"An answer has at most {MAX_LENGTH} characters. {EXAMPLES}")
    found = ANSWER.fullmatch(_plain(typed))
    if not found:
        working = re.search(r"[0-9)] ?[-+*x×=^] ?[0-9(]", typed)
        advice = "Work it out, and type just the result." if working else EXAMPLES
        raise TabletopError(f"{quote(typed)} is not a number that I can read. {advice}")
    scale = Fraction(-1 if found["sign"] == "-" else 1, 100 if found["percent"] else 1)
    if found["decimal"]:
        return [Reading(scale * Fraction(d), _figures(d)) for d in _decimals(found["decimal"])]
    top, bottom = (Fraction(_decimals(found[part])[0]) for part in ("top", "bottom"))
    if not bottom:
        raise TabletopError(f"{quote(typed)} divides by zero. {EXAMPLES}")
    return [Reading(scale * (int(found["whole"] or 0) + top / bottom), range(0))]


def rounded(value: Fraction, figures: int) -> Fraction:
    """To so many significant figures, with halves away from zero, as schools round."""
    if not value:
        return value
    size, unit = abs(value), Fraction(1)
    while size / unit >= 10**figures:
        unit *= 10
    while size / unit < 10 ** (figures - 1):
        unit /= 10
    return int(size / unit + Fraction(1, 2)) * unit * (1 if value > 0 else -1)


def confusable(one: Fraction, other: Fraction) -> bool:
    """Whether some way of typing one of them is also a right way to type the other."""

    def forms(value: Fraction) -> set[Fraction]:
        return {value, *[rounded(value, figures) for figures in range(FEWEST_FIGURES, 7)]}

    close = abs(one - other) * 10 <= max(abs(one), abs(other))
    return close and bool(forms(one) & forms(other))


def _plain(typed: str) -> str:
    """Lower case and single spaces, with 1½ as 1 1/2. A power is no digit, so it stays."""
    spelt = []
    for char in typed:
        form = unicodedata.decomposition(char).partition(" ")[0]
        plain = char if form in ("<super>", "<sub>") else unicodedata.normalize("NFKC", char)
        spelt.append(f" {plain}" if form == "<fraction>" else plain)
    return " ".join("".join(spelt).translate(SIGNS).lower().split())


def _decimals(number: str) -> list[str]:
    ways = [re.sub("[, ]", "", number)] if re.fullmatch(GROUPED, number) else []
    return ways + ([number.replace(",", ".")] if re.fullmatch(DECIMAL, number) else [])


def _figures(decimal: str) -> range:
    """The zeros that end a whole number may or may not be significant."""
    digits = decimal.replace(".", "").lstrip("0")
    fewest = len(digits) if "." in decimal else len(digits.rstrip("0"))
    return range(fewest, len(digits) + 1)


def _exact(exact: object) -> Fraction:
    with suppress(ValueError, OverflowError, TabletopError):
        if isinstance(exact, Rational) and not isinstance(exact, bool):
            return Fraction(int(exact.numerator), int(exact.denominator))
        if isinstance(exact, float):  # 5 / 12 means five twelfths
            simple = Fraction(exact).limit_denominator(10**7)
            return simple if float(simple) == exact else Fraction(str(exact))
        if isinstance(exact, str):
            return readings(exact)[0].value
    raise TabletopError(f"The exact value must be a number, not {quote(exact)}.")
