"""One column that a game expects, and the reading of a cell of it."""

import re
from collections.abc import Sequence

from ...support.errors import TabletopError, quote, suggest
from .cells import MAX_COPIES, MAX_TEXT, Spoilt, as_shown
from .headings import key
from .numbers import whole

TICKS = {"true": 1, "yes": 1, "x": 1, "false": 0, "no": 0}


class Column:
    """Text, a whole number or one of some words. With no default, it must be filled in."""

    def __init__(
        self,
        name: str,
        kind: type[int] | type[str] = str,
        *,
        default: int | str | None = None,
        low: int = 0,
        high: int = 1_000_000,
        choices: Sequence[str] = (),
    ) -> None:
        if kind not in (int, str):
            raise TabletopError(f"The column {quote(name)} must hold int or str.")
        self.name = name
        self.kind = kind
        self.keeps_lines = name == "effect"
        self.default = default
        self.low = low
        self.high = high
        self.choices = tuple(choices)

    def parse(self, cell: str, separator: str = "") -> int | str:
        """The value of a tidy cell, from a file whose columns are parted by `separator`."""
        if not cell:
            if self.default is None:
                raise TabletopError(f"This cell is empty. It needs {self.describe()}.")
            return self.default
        if isinstance(cell, Spoilt):
            raise TabletopError(f"{quote(cell)}: {cell.why}")
        if len(cell) > MAX_TEXT:
            raise TabletopError(f"This is too long: a cell may have {MAX_TEXT:,} characters.")
        if self.kind is int:
            return self._number(cell, separator)
        if self.choices:
            return self._choice(cell)
        return as_shown(cell) if self.keeps_lines else " ".join(as_shown(cell).split())

    def describe(self) -> str:
        if self.kind is int:
            return f"a whole number from {self.low:,} to {self.high:,}"
        more = ", ..." * (len(self.choices) > 12)
        return f"one of: {', '.join(self.choices[:12])}{more}" if self.choices else "some text"

    def _number(self, cell: str, separator: str) -> int:
        if not cell.isdecimal():
            if (self.low, self.high) == (0, 1) and cell.lower() in TICKS:
                return TICKS[cell.lower()]
            if self.name == "count" and re.fullmatch(r"[xX×] ?\d+|\d+ ?[xX×]", cell):
                cell = cell.strip("xX× ")
        number = whole(cell, separator)
        if not self.low <= number <= self.high:
            limits = f"from {self.low:,} to {self.high:,}"
            raise TabletopError(f"{self.name} must be {limits}, not {quote(number)}.")
        return number

    def _choice(self, cell: str) -> str:
        if cell in self.choices:
            return str(cell)
        for same in (str.casefold, key):
            fits = [choice for choice in self.choices if same(choice) == same(cell)]
            if len(fits) == 1:
                return fits[0]
        raise TabletopError(f"{quote(cell)} is not known. {suggest(cell, self.choices)}")


NAME = Column("name")
COUNT = Column("count", int, default=1, high=MAX_COPIES)
