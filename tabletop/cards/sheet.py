"""What a game expects of one of its sheets, and the check of a user's sheet against that."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ..engine.errors import TabletopError, quote, suggest, whole_number
from ..engine.pieces import Effect, Row, Rows
from .files import read_grid
from .phrases import Phrase, Phrasebook, Words

C = TypeVar("C")

MAX_ROWS = 5_000
MAX_COPIES = 20_000
MAX_TEXT = 2_000
SOURCES = ("rulebook", "ruling", "stand-in", "custom")


class Problem(NamedTuple):
    row: int  # as a spreadsheet numbers it
    column: str
    message: str

    def __str__(self) -> str:
        return f"row {self.row}, column {self.column}: {self.message}"


class SheetError(TabletopError):
    """Everything that is wrong with a sheet, at once."""

    def __init__(self, name: str, problems: Sequence[Problem]) -> None:
        super().__init__(name, problems)
        self.name = name
        self.problems = list(problems)

    def __str__(self) -> str:
        count = f"{len(self.problems)} problem{'s' * (len(self.problems) > 1)}"
        return "\n  ".join([f"{self.name} has {count}:", *map(str, self.problems)])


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
        self.name = name
        self.kind = kind
        self.default = default
        self.low = low
        self.high = high
        self.choices = tuple(choices)

    def parse(self, cell: str) -> int | str:
        if not (text := cell.strip()):
            if self.default is None:
                raise TabletopError("This cell is empty, and must be filled in.")
            return self.default
        if len(text) > MAX_TEXT:
            raise TabletopError(f"A cell may have {MAX_TEXT:,} characters.")
        if self.kind is int:
            return whole_number(self.name, text, self.low, self.high)
        for choice in self.choices:
            if choice.casefold() == text.casefold():
                return choice
        if self.choices:
            raise TabletopError(f"{quote(text)} is not known. {suggest(text, self.choices)}")
        return text


class Sheet:
    """A table of a game: its cards, its board or its numbers.

    `default` is the shipped CSV file, or a list of rows. The first column names the rows. Given
    `kinds`, it is a card sheet, and has the common columns as well as its own. `words` gives the
    words of the phrases' slots, from the sheets read before this one. `check` yields a column and
    a message for whatever else is wrong with a row. A sheet with `blanks` is one that a player
    fills in on the page, with up to that many cards.
    """

    def __init__(
        self,
        default: Path | Rows,
        columns: Sequence[Column] = (),
        *,
        kinds: Sequence[str] = (),
        phrases: Sequence[Phrase] = (),
        words: Callable[[Mapping[str, Rows]], Words] = lambda sheets: {},
        check: Callable[[Row, Mapping[str, Rows]], Iterable[tuple[str, str]]] = lambda *_: (),
        blanks: int = 0,
    ) -> None:
        self.default = default
        self.kinds = tuple(kinds)
        self.phrases = tuple(phrases)
        self.words = words
        self.check = check
        self.blanks = blanks
        self.columns = list(columns)
        if kinds:
            self.columns = [
                Column("name"),
                Column("kind", choices=kinds, default=kinds[0] if len(kinds) == 1 else None),
                Column("count", int, default=1, high=MAX_COPIES),
                *columns,
                Column("effect", default=""),
                Column("source", choices=SOURCES, default="custom"),
            ]

    def read(self, source: Any, earlier: dict[str, Rows]) -> Rows:
        """Checked rows from a path, an upload, a DataFrame or a list of rows."""
        name, lines = self._lines(self.default if source is None else source)
        if len(lines) > MAX_ROWS:
            raise TabletopError(f"{name} has over {MAX_ROWS:,} rows, the most for a sheet.")
        book = Phrasebook(self.phrases, self.words(earlier))
        rows: Rows = []
        problems: list[Problem] = []
        named: dict[str, int] = {}
        first = self.columns[0].name
        for number, cells in lines:
            row, faults = self._row(cells, book, earlier)
            if first in row and named.setdefault(str(row[first]).casefold(), number) != number:
                twin = named[str(row[first]).casefold()]
                faults.append((first, f"Row {twin} has this {first} too. Rename or merge them."))
            problems += [Problem(number, *fault) for fault in faults]
            rows.append(row)
        if problems:
            raise SheetError(name, problems)
        limit = self.blanks or MAX_COPIES
        if self.kinds and sum(row["count"] for row in rows) > limit:
            raise TabletopError(f"{name} has over {limit:,} cards, the most that it may have.")
        return rows

    def cards(
        self,
        rows: Rows,
        sheets: Mapping[str, Rows],
        make: Callable[[int, Row, tuple[Effect, ...]], C],
    ) -> list[C]:
        """A card for each checked row. `make` is `Card` or a subclass."""
        book = Phrasebook(self.phrases, self.words(sheets))
        return [
            make(number, row, book.parse(row["effect"], row["kind"]))
            for number, row in enumerate(rows)
        ]

    def _row(
        self, cells: dict[str, str], book: Phrasebook, earlier: dict[str, Rows]
    ) -> tuple[Row, list[tuple[str, str]]]:
        row: Row = {}
        faults = []
        for column in self.columns:
            try:
                row[column.name] = column.parse(cells.get(column.name, ""))
                if column.name == "effect" and self.kinds and "kind" in row:
                    book.parse(row["effect"], row["kind"])
            except TabletopError as error:
                faults.append((column.name, str(error)))
        return row, faults or list(self.check(row, earlier))

    def _lines(self, source: Any) -> tuple[str, list[tuple[int, dict[str, str]]]]:
        if hasattr(source, "to_dict"):
            source = source.astype(object).where(source.notna(), None).to_dict("records")
        if isinstance(source, list | tuple) and not hasattr(source, "data"):
            if not all(isinstance(row, Mapping) for row in source):
                raise TabletopError("Each row of a sheet must be a dict of its columns.")
            cells = [{k: "" if v is None else str(v) for k, v in row.items()} for row in source]
            return "The sheet", list(enumerate(cells, 2))
        name, grid = read_grid(source)
        header = [cell.strip().lower() for cell in grid[0]] if grid else []
        for column in self.columns:
            if column.default is None and column.name not in header:
                raise TabletopError(f"{name} has no column {column.name!r}.")
        lines = [(n, dict(zip(header, line, strict=False))) for n, line in enumerate(grid[1:], 2)]
        return name, [(number, cells) for number, cells in lines if any(cells.values())]
