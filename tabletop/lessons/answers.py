"""Says whether a typed number is the exact value."""

import re
from contextlib import suppress
from fractions import Fraction
from numbers import Rational

from ..support.errors import TabletopError, quote
from .notation import Reading, read_sides

MAX_LENGTH = 100
FEWEST_FIGURES = 2
DISPLAY_FIGURES = 6  # from here on it is a calculator's display, and some of those cut off
FLOAT_FIGURES = 15  # and from here a computer's, whose last digits are noise
FLOAT_ERROR = Fraction(4, 10**15)
EXAMPLES = "Type a fraction such as 3/8, a decimal such as 0.375, or a percentage such as 37.5%."


def check_answer(text: str, exact: Fraction | float | str) -> bool:
    """Whether `text`, such as `5/12`, `.42`, `0,417`, `41.7%` or `5 out of 12`, is `exact`.

    A fraction must be equal to it. A decimal or percentage may also be it correctly rounded, with
    halves going up, to two or more significant figures, or cut off at six or more. Each side of
    `10/24 = 5/12` must be right. Text that is no number is an error.
    """
    value = exactly(exact)
    return all(any(gives(one, value) for one in side) for side in sides(text))


def gives(reading: Reading, exact: Fraction, rounding: bool = True) -> bool:
    """Whether a reading is a right way to write `exact`."""
    value, most = reading.value, max(reading.figures, default=0)
    if most >= FLOAT_FIGURES and abs(value - exact) <= abs(exact) * FLOAT_ERROR:
        return True
    if value == exact or not rounding:
        return value == exact and not reading.goes_on
    fewest_rounded, fewest_cut = FEWEST_FIGURES, DISPLAY_FIGURES
    if reading.goes_on:
        fewest_rounded, fewest_cut = DISPLAY_FIGURES, FEWEST_FIGURES + 1
    return any(
        (figures >= fewest_rounded and rounded(exact, figures) == value)
        or (figures >= fewest_cut and rounded(exact, figures, up_from=Fraction(1)) == value)
        for figures in reading.figures
    )


def sides(text: object) -> list[list[Reading]]:
    """What some text can mean, for each side of its equals signs."""
    if isinstance(text, bool) or not isinstance(text, str | int | float | Fraction):
        raise TabletopError(f"An answer is text, not {quote(text)}. {EXAMPLES}")
    typed = str(text).strip()
    if not typed:
        raise TabletopError(f"There is no answer yet. {EXAMPLES}")
    if len(typed) > MAX_LENGTH:
        raise TabletopError(f"An answer has at most {MAX_LENGTH} characters. {EXAMPLES}")
    try:
        found = read_sides(typed)
    except ZeroDivisionError:
        raise TabletopError(f"{quote(typed)} divides by zero. {EXAMPLES}") from None
    if not all(found):
        working = re.search(r"[0-9)] ?[-+*x×^] ?[0-9(]", typed)
        advice = "Work it out, and type just the result." if working else EXAMPLES
        raise TabletopError(f"{quote(typed)} is not a number that I can read. {advice}")
    return found if isinstance(text, str) else [found[0][:1]]  # a float's point parts no thousands


def rounded(value: Fraction, figures: int, up_from: Fraction = Fraction(1, 2)) -> Fraction:
    """To so many significant figures, with halves away from zero, as schools round."""
    if not value:
        return value
    size, unit = abs(value), Fraction(1)
    while size / unit >= 10**figures:
        unit *= 10
    while size / unit < 10 ** (figures - 1):
        unit /= 10
    return int(size / unit + 1 - up_from) * unit * (1 if value > 0 else -1)


def confusable(one: Fraction, other: Fraction) -> bool:
    """Whether some way of typing one of them is also a right way to type the other."""

    def forms(value: Fraction) -> set[Fraction]:
        return {value, *[rounded(value, figures) for figures in range(FEWEST_FIGURES, 7)]}

    close = abs(one - other) * 10 <= max(abs(one), abs(other))
    return close and bool(forms(one) & forms(other))


def exactly(exact: object) -> Fraction:
    with suppress(ValueError, OverflowError, TabletopError):
        if isinstance(exact, Rational) and not isinstance(exact, bool):
            return Fraction(int(exact.numerator), int(exact.denominator))
        if isinstance(exact, float):  # 5 / 12 means five twelfths
            simple = Fraction(exact).limit_denominator(10**7)
            return simple if float(simple) == exact else Fraction(str(exact))
        if isinstance(exact, str):
            return sides(exact)[0][0].value
    raise TabletopError(f"The exact value must be a number, not {quote(exact)}.")
