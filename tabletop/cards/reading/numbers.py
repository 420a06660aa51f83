"""Numbers as people type them, and as spreadsheets in any country show them."""

import re
from fractions import Fraction

from ...support.errors import TabletopError, quote
from .cells import Figure

SIGNS = str.maketrans("\u2212\u2010\u2011\u2012\u2013\u2014\uff0d\uff0b\uff0e\uff0c", "-------+.,")
MONEY = "[$€£¥]"
SHAPE = rf"([+-]?) ?({MONEY}?) ?([+-]?)([\d.,][\d.,'’ ]*?)(?:[eE]([+-]?\d\d?))? ?({MONEY}?)"


class AmbiguousError(TabletopError):
    """`1.234` is about one in London and over a thousand in Berlin."""


def number(cell: str, decimal: str = "") -> Fraction | None:
    """The number in a cell, or None. `decimal` is the decimal mark, if that is known."""
    found = len(cell) <= 40 and re.fullmatch(SHAPE, " ".join(cell.translate(SIGNS).split()))
    if not found:
        return None
    sign, before, late_sign, digits, power, after = found.groups()
    if sign and late_sign:
        return None
    if isinstance(cell, Figure):
        decimal = "."
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits) and not power:
        if before or after:  # money never has three decimal places
            decimal = "," if "." in digits else "."
        elif not decimal:
            large = digits[:-4] + digits[-3:]
            small = f"{digits[:-4]}.{digits[-3:]}".rstrip("0").rstrip(".")
            raise AmbiguousError(
                f"{quote(cell)} may mean {large} or {small}. Write it with no separator."
            )
        marks = decimal
    else:
        marks = ".,"
    for mark in marks:
        whole, _, part = digits.partition(mark)
        grouped = re.fullmatch(r"\d*|[1-9]\d{0,2}([.,'’ ])\d{3}(?:\1\d{3})*", whole)
        if grouped and (whole or part) and (not part or part.isdecimal()):
            size = Fraction(int(re.sub(r"\D", "", whole) + part), 10 ** len(part))
            size *= Fraction(10) ** int(power or 0)
            return -size if "-" in (sign, late_sign) else size
    return None


def whole(cell: str, separator: str = "") -> int:
    """The whole number in a cell of a file whose columns are parted by `separator`."""
    if cell.isdecimal() and len(cell) < 20:
        return int(cell)
    # Semicolons part the columns in just those countries where a comma is the decimal mark.
    found = number(cell, "." if "," in cell and separator != ";" else "")
    if found is None:
        raise TabletopError(f"{quote(cell)} is not a number. Write a whole number, such as 2.")
    if found.denominator > 1:
        below = found.numerator // found.denominator
        raise TabletopError(f"{quote(cell)} is not a whole number. Write {below} or {below + 1}.")
    return int(found)


def measure(cell: str, decimal: str = ".") -> tuple[Fraction, str] | None:
    """A number and its unit, as in `3 gold` or `x2`. `25%` is a quarter, in the unit `%`."""
    if (size := number(cell, decimal)) is not None:
        return size, ""
    found = re.fullmatch(r"([x×]|[^\w\s+\u2212-]{0,3}) ?([+\u2212-]?[\d.,]*\d) ?(\D{0,20})", cell)
    if not found or (size := number(found[2], decimal)) is None:
        return None
    unit = (found[1] + found[3]).strip().casefold()
    return (size / 100, unit) if unit == "%" else (size, unit.removesuffix("s") or unit)


def is_number(cell: str) -> bool:
    return number(cell, ".") is not None
