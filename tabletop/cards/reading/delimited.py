"""CSV and its relatives, with any common separator."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from ...support.errors import TabletopError
from . import typed
from .cells import HEADROOM, RISKY, SPREADSHEET_ERROR, Tab, failed_formula, filled_lines, text_lines
from .decoding import NOT_TEXT
from .headings import is_common
from .numbers import is_number

SEPARATORS = ",;\t|"
# The header of a Markdown table, and the rule under it.
RULED = re.compile(r"^(?=[^\n]*\|)[^\n]+\n(?=[^\n]*\|)[ |:+=]*-[ |:+=-]*\r?$", re.MULTILINE)


class QuoteError(TabletopError):
    """The quotes of a row do not pair up."""


def read(text: str) -> Tab:
    if "\0" in text:
        raise TabletopError(NOT_TEXT)
    if ruled := RULED.search(text[:5000]):
        return _markdown(text, text.count("\n", 0, ruled.start()) + 1)
    if named := re.match(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', text, re.IGNORECASE):
        separator, text = named[1], text[named.end() :]
        if separator not in SEPARATORS:
            raise TabletopError("Part the columns with commas, semicolons or tabs.")
    else:
        separator = _separator(text[:50_000])
    try:
        lines = filled_lines(_rows(text, separator))
    except QuoteError:
        try:
            lines = filled_lines(_rows(_requoted(text, separator), separator))
        except QuoteError:  # in a typed list, a quote is just part of a name
            lines = filled_lines((n, [line]) for n, line in text_lines(text))
            if separator in text and not typed.read(Tab("", lines)):
                raise
    return Tab("", lines, separator, text=text)


def _markdown(text: str, header: int) -> Tab:
    def cells(line: str) -> list[str]:
        parts = re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))
        return [re.sub(r"<br ?/?>", "\n", part.replace("\\|", "|")) for part in parts]

    rows = ((n, cells(line)) for n, line in text_lines(text) if line.strip(" |:+=-\r\n"))
    lines = filled_lines(rows)
    left = {n: "is outside the table" for n, row in lines if len(row) == 1}
    return Tab("", lines, left=left, header=header)


def _requoted(text: str, separator: str) -> str:
    """Mends the two slips with quotes that have only one reading."""
    if separator == "\t":  # Google Sheets writes TSV with no quoting, so `"Lucky" Jim` is plain
        plain = r'(?<![^\t\r\n])"[^"\t\r\n]*" *[^"\s][^\t\r\n]*'
        text = re.sub(plain, lambda cell: '"' + cell[0].replace('"', '""') + '"', text)
    return re.sub(rf'" +(?=[{separator}\r\n]|\Z)', '"', text)


def write(rows: Sequence[Sequence[object]]) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel garbles accents."""
    out = io.StringIO()
    csv.writer(out).writerows([_guarded(value) for value in row] for row in rows)
    return out.getvalue().encode("utf-8-sig", "replace")


def _guarded(value: object) -> object:
    risky = isinstance(value, str) and RISKY.match(value) and not re.fullmatch(r"-\d+", value)
    return f"'{value}" if risky else value


def _unguarded(cell: str) -> str:
    if cell[0] == "'":
        return cell[1:] if RISKY.match(cell) else cell
    if kept_as_text := re.fullmatch(r'="([^"]*)"', cell):
        return kept_as_text[1]
    return failed_formula(cell) if re.fullmatch(SPREADSHEET_ERROR, cell) else cell


def _separator(sample: str) -> str:
    """The one that gives a header, and then the most rows of one width. A list has none."""

    def rows_by(separator: str) -> list[list[str]]:
        reader = csv.reader(io.StringIO(sample, newline=""), delimiter=separator)
        return list(islice(filter(any, reader), 200))

    def merit(separator: str) -> tuple[bool, int, int]:
        rows = [row for row in rows_by(separator) if len(row) > 1]
        headed = any(is_common(cell) for row in rows[:HEADROOM] for cell in row)
        width, times = (Counter(map(len, rows)).most_common(1) or [(0, 0)])[0]
        return headed, times, width

    if re.match(r"\w+(,\w+)+\r?\n", sample):
        return ","
    best = max(SEPARATORS, key=merit)
    (headed, times, _), rows = merit(best), rows_by(best)
    later = [cell for row in rows for cell in row[1:]]
    words = best != "\t" and any(later) and not any(is_number(cell.strip()) for cell in later)
    spaced = words and all(cell.startswith(" ") for cell in later)  # as in a sentence
    if spaced:
        is_list = times <= len(rows) / 2 or (times < len(rows) and not headed)
    else:
        is_list = words and not headed and times < len(rows) / 2
    if is_list or (any(later) and not headed and is_common(best.join(rows[0]))):
        return next((one for one in SEPARATORS if one not in sample), "\x1f")
    return best


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    line_number = within_cells = number = 0

    def lines() -> Iterator[str]:
        nonlocal line_number
        for at, line in text_lines(text.rstrip("\x1a")):
            line_number, end = at, len(line.partition("\n")[0].partition("\r")[0])
            yield line[:end] + re.sub(r"[^\r\n]+", "", line[end:])

    try:
        for row in csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True):
            within_cells += sum(cell.count("\n") or cell.count("\r") for cell in row)
            number = line_number - within_cells
            if any(row):
                odd = ("'", "=", "#", "Err", "Fehler:")
                yield number, [_unguarded(c) if c.startswith(odd) else c for c in row]
    except csv.Error as error:
        if "limit" in str(error):
            fault = 'has a cell that is far too long, or a quote (") that is never closed.'
        else:
            fault = 'has a quote (") that is not closed at the end of its cell. Close or remove it.'
        raise QuoteError(f"Row {number + 1} {fault}") from None
