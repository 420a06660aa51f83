"""A file's cells as text, whatever kind of file it was, and the limits on them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from ...support.errors import TabletopError

MAX_BYTES = 5_000_000
MAX_ROWS = 5_000
MAX_COLUMNS = 200
MAX_COPIES = 20_000
MAX_TEXT = 2_000
MAX_CELLS = 300_000
MAX_TABS = 100
MAX_DEPTH = 20  # of JSON and YAML
HEADROOM = 30  # filled rows in which the header is looked for
SAMPLE = 64  # filled rows by which a tab is judged

# In any language: a word in capitals between # and ! or ?, or one for "not available".
SPREADSHEET_ERROR = (
    r"#[¡¿]?[A-ZÀ-ÞĀ-ž\u0386-\u03ab\u0400-\u042f][^\sa-z\u0430-\u044f]{1,20}[!?]|#\w/\w|#{4,}"
    r"|#(?:NV|YOK|BRAK|HIÁNYZIK|NENÍ_K_DISPOZICI|GETTING_DATA)|(?:Err|Fehler|Erreur) ?:5\d\d"
)
# Text that a spreadsheet would run or take for an error, and that an apostrophe keeps as text.
RISKY = re.compile(rf"[\s']*(?:[=+\-@]|(?:{SPREADSHEET_ERROR})$)")
COLOUR_CODE = r"\x1b\[[0-9;]*m"  # in text that was saved from a terminal
UNSEEN = f"{COLOUR_CODE}|[\x00-\x08\x0e-\x1f\x7f\u200b\u2060\ufeff\ufffe\uffff\ud800-\udfff]"
UNSAVED = "This formula has no saved value. Open the file in a spreadsheet and save it again."
DATE = "The spreadsheet turned this into a date. Type it again with ' in front."

Line = tuple[int, list[str]]  # a row's number, as a spreadsheet shows it, and its cells


class Figure(str):
    """A cell that was stored as a number, so its `.` is surely a decimal point."""

    shown: str | None = None  # the number as the spreadsheet shows it


class Spoilt(str):
    """A cell that does not hold what was typed. It is a problem only if it is needed."""

    why = ""


class Tab(NamedTuple):
    """The filled rows of a CSV file, or of one tab of a workbook."""

    title: str
    lines: list[Line]
    separator: str = ""
    notes: tuple[str, ...] = ()
    text: str = ""  # of a text file, as it was typed
    header: int | None = None  # the number of the row that is surely the header
    rest: Callable[[], list[Line]] | None = None  # gives all the lines, if these are a sample
    hidden: frozenset[int] = frozenset()  # the rows that the spreadsheet does not show
    left: Mapping[int, str] = {}  # by a row's number, why its own form shows it to be no card

    def whole(self) -> "Tab":
        return self._replace(lines=self.rest(), rest=None) if self.rest else self


def lazy_tab(title: str, rows: Iterable[Line], rest: Callable[[], list[Line]]) -> Tab:
    """A tab that is read to its end, and held to a sheet's limits, only if it is chosen."""
    first = islice(((n, row[:MAX_COLUMNS]) for n, row in rows if any(row)), SAMPLE)
    return Tab(title, filled_lines(first), rest=cache(rest))


def as_shown(cell: str) -> str:
    """What was typed, or what the spreadsheet shows."""
    return cell.shown if isinstance(cell, Figure) and cell.shown is not None else str(cell)


def text_lines(text: str) -> Iterator[tuple[int, str]]:
    """Numbered lines, each with the blank ones after it, so that those cost no time.

    A long run of empty cells, as a spreadsheet leaves under its rows, counts as blank.
    """
    number = 1
    for found in re.finditer(r"(?=[\s\S])[^\r\n]*+(?:[\s,;]{200,}[\r\n]|\s*[\r\n])?", text):
        line = found[0]
        yield number, line
        number += line.count("\n") or line.count("\r")


def missing_reader(form: str, package: str) -> TabletopError:
    lack = f"{form} needs {package}, which this Python lacks, as a browser's does."
    return TabletopError(f"{lack} Save the sheet as CSV or XLSX.")


def spoilt(text: str, why: str) -> Spoilt:
    cell = Spoilt(text)
    cell.why = why
    return cell


def failed_formula(text: str) -> Spoilt:
    why = "If this was text that starts with +, - or =, type it again with ' in front."
    return spoilt(text, f"The spreadsheet took this for a formula, which gives an error. {why}")


def tidy(text: str) -> str:
    """Without outer spaces or invisible characters, and with one kind of line break."""
    if isinstance(text, Figure | Spoilt):
        return text
    if not (text.isascii() and text.isprintable()):
        text = re.sub("\r\n|[\r\v\f\x85\u2028\u2029]", "\n", re.sub(UNSEEN, "", text))
        text = unicodedata.normalize("NFC", text)
    return text.strip()


def cell_of(value: object) -> str:
    """A Python value as a cell."""
    if isinstance(value, str):
        return value
    if isinstance(value, float):  # to 15 figures, as a spreadsheet shows it
        return Figure(f"{value:.15g}") if value == value else ""
    return "" if value is None else str(value)


def filled_lines(rows: Iterable[tuple[int, Sequence[str]]]) -> list[Line]:
    """The rows that hold anything. It stops at the first that is past a limit."""
    lines: list[Line] = []
    for number, row in rows:
        if not any(row):
            continue
        if any(row[MAX_COLUMNS:]):
            raise TabletopError(f"Row {number} has over {MAX_COLUMNS} columns, the most allowed.")
        cells = [tidy(cell) for cell in row[:MAX_COLUMNS]]
        if any(cells):
            lines.append((number, cells))
            check_length(len(lines) - HEADROOM)
    return lines


def fill_merged(lines: list[Line], merges: Sequence[tuple[int, int, int]]) -> list[Line]:
    """A cell that is merged down is in each of its rows. A merge is a row, column and height."""
    if sum(height for _, _, height in merges) > MAX_BYTES:
        raise TabletopError("It is too large. Copy the filled cells to a new workbook.")
    by_number = dict(lines)
    for top, at, height in merges:
        if at < len(first := by_number.get(top, [])) and first[at]:
            for cells in filter(None, map(by_number.get, range(top + 1, top + height))):
                cells += [""] * (at + 1 - len(cells))
                cells[at] = first[at]
    return lines


def check_length(rows: int) -> None:
    if rows > MAX_ROWS:
        raise TabletopError(f"It has over {MAX_ROWS:,} rows, the most for a sheet.")


def letters(column: int) -> str:
    """A spreadsheet's name for a column, counted from 0."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def grid_of(rows: Sequence[Mapping[str, Any]]) -> tuple[list[str], list[list[Any]]]:
    """The headings of some rows, and their values in that order."""
    headings = list({key: None for row in rows for key in row})
    return headings, [[row.get(key) for key in headings] for row in rows]
