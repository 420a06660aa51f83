"""What is wrong with a sheet, by row and column."""

import warnings
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from ..support.errors import TabletopError
from ..support.words import counted, listed

MAX_PROBLEMS = 200  # past this many, a sheet has one large fault and not many small ones


class Problem(NamedTuple):
    row: int  # as a spreadsheet numbers it
    column: str
    message: str
    at: int = -1  # the column's place, counted from 0; -1 if the sheet lacks it

    def __str__(self) -> str:
        return f"row {self.row}, column {self.column}: {self.message}"


class SheetError(TabletopError):
    """Everything that is wrong with a sheet, at once, in `problems`."""

    def __init__(self, name: str, problems: Sequence[Problem]) -> None:
        super().__init__(name, problems)
        self.name = name
        self.problems = list(problems)

    def __str__(self) -> str:
        count = counted(len(self.problems), "problem")
        if len(self.problems) >= MAX_PROBLEMS:
            count = f"at least {count}"
        return "\n  ".join([f"{self.name} has {count}:", *map(str, self.problems)])


class Doubt(str):
    """A note on something that, if it was guessed wrong, changes what is in the deck."""


class Inferred(Doubt):
    """A note that names the encoding that a file was taken to have."""


class SheetWarning(UserWarning):
    """What was assumed in reading a sheet."""


def warn_of(name: str, notes: Iterable[str]) -> None:
    """Every time: `warnings.warn` would keep quiet when a file is loaded again."""
    for note in notes:
        warnings.warn_explicit(f"{name}: {note}", SheetWarning, "tabletop", 0)


def some_rows(numbers: Sequence[int]) -> str:
    """The subject of a note about one row or many."""
    if len(numbers) == 1:
        return f"Row {numbers[0]}"
    return f"Row {numbers[0]} (like {spans(numbers[1:])})"


def spans(numbers: Sequence[int]) -> str:
    """`3, 5 to 9 and 12`."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    words = [f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs]
    return listed(words if len(words) <= 40 else [*words[:40], "more"])
