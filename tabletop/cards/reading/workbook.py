"""XLSX workbooks. Imported only when one is met, as openpyxl is slow to load."""

import datetime
import io
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import zip_longest
from typing import Any
from xml.etree import ElementTree

from ...support.errors import TabletopError
from .archives import damage_told, unpacked
from .cells import (
    DATE,
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_TABS,
    RISKY,
    UNSAVED,
    UNSEEN,
    Line,
    Tab,
    cell_of,
    failed_formula,
    fill_merged,
    filled_lines,
    lazy_tab,
    spoilt,
)
from .formats import formatted

LAST_ROW = 1_048_576  # Excel's own
ESCAPE = "x([0-9A-Fa-f]{4})_"  # after an underscore, it stands for one UTF-16 unit


def read(data: bytes) -> list[Tab]:
    """Every tab that is not hidden."""
    data, parts = unpacked(data)
    if not any(re.fullmatch(r"xl/workbook\d*\.xml", name) for name in parts):
        raise TabletopError("It is not an XLSX workbook. Save the sheet as XLSX or CSV.")
    with _reading():
        return _Reader(data, parts).tabs()


@contextmanager
def _reading() -> Iterator[None]:
    with damage_told(), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions that openpyxl cannot keep
        yield


class _Strings:
    """The texts that cells share. openpyxl's own table is slow to build, and spoils escapes."""

    def __init__(self, xml: bytes) -> None:
        self.items = ElementTree.fromstring(xml).findall("{*}si")

    def __getitem__(self, at: int) -> str:
        runs = [*self.items[at].findall("{*}t"), *self.items[at].findall("{*}r/{*}t")]
        return "".join(run.text or "" for run in runs)


class _Reader:
    def __init__(self, data: bytes, parts: dict[str, bytes]) -> None:
        self.data, self.parts = data, parts
        self.strings: _Strings | None = None
        self.typed: list[Any] = []  # the tabs again, with formulas in place of their values
        # A program that cannot work out formulas saves each as 0, and asks for this.
        self.uncalculated = any(
            re.search(rb'fullCalcOnLoad="(1|true)"', xml)
            for name, xml in parts.items()
            if name.startswith("xl/workbook")
        )
        self._refill()

    def _refill(self) -> None:
        self.room = MAX_BYTES  # characters; one long text can be shared by every cell
        self.steps = 10 * LAST_ROW  # cells and rows to pass over, the empty ones too

    def tabs(self) -> list[Tab]:
        sheets = self._open(saved=True)
        if len(sheets) > MAX_TABS:
            raise TabletopError(f"It has over {MAX_TABS} tabs, the most for a workbook.")
        tabs = [
            lazy_tab(sheet.title, self._rows(sheet, None), partial(self._lines, sheet, at))
            for at, sheet in enumerate(sheets)
        ]
        return [tab._replace(hidden=self._hidden_rows(tab.title)) for tab in tabs]

    def _hidden_rows(self, title: str) -> frozenset[int]:
        hidden = rb'row (?=[^<>]{0,300}hidden="(?:1|true)")[^<>]{0,300}?\br="(\d{1,9})"'
        return frozenset(map(int, re.findall(hidden, self._source(title))))

    def _lines(self, sheet: Any, at: int) -> list[Line]:
        with _reading():
            self._refill()
            xml = self._source(sheet.title)  # openpyxl tells of merges only in its slow mode
            typed = None
            if re.search(rb"[<:]f[ >]", xml):
                self.typed = self.typed or self._open(saved=False)
                typed = self.typed[at]
            return fill_merged(filled_lines(self._rows(sheet, typed)), _merges(xml))

    def _read_strings(self) -> None:
        from openpyxl.xml.constants import SHARED_STRINGS

        if part := self.reader.package.find(SHARED_STRINGS):
            self.strings = self.strings or _Strings(self.parts[part.PartName[1:]])
            self.reader.shared_strings = self.strings

    def _open(self, saved: bool) -> list[Any]:
        from openpyxl.reader.excel import ExcelReader

        self.reader = ExcelReader(
            io.BytesIO(self.data), read_only=True, data_only=saved, keep_links=False
        )
        self.reader.read_strings = self._read_strings
        self.reader.read()
        book = self.reader.wb
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # what a file says of its size is often wrong
        return [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]

    def _source(self, title: str) -> bytes:
        paths = {sheet.name: link.target for sheet, link in self.reader.parser.find_sheets()}
        return self.parts[paths[title]]

    def _rows(self, sheet: Any, typed: Any) -> Iterator[tuple[int, list[str]]]:
        rows = sheet.iter_rows()
        pairs = zip(rows, typed.iter_rows(), strict=True) if typed else ((r, r) for r in rows)
        for number, (row, as_typed) in enumerate(pairs, 1):
            self._spend(2 + len(row))
            if number > LAST_ROW:
                raise TabletopError(f"It has rows past {LAST_ROW:,}, a spreadsheet's last.")
            if len(row) > MAX_COLUMNS and all(c.value is None for c in as_typed[MAX_COLUMNS:]):
                row = row[:MAX_COLUMNS]
            if row:
                cells = [_text(*two, self.uncalculated) for two in zip(row, as_typed, strict=False)]
                self.room -= sum(map(len, cells))
                if self.room < 0:
                    raise TabletopError(f"It is too large: over {MAX_BYTES:,} characters.")
                yield number, cells

    def _spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TabletopError("It is too large. Copy the filled cells to a new workbook.")


def _merges(xml: bytes) -> list[tuple[int, int, int]]:
    from openpyxl.utils import column_index_from_string

    return [
        (int(top), column_index_from_string(letters.decode()) - 1, max(0, int(end) - int(top) + 1))
        for letters, top, end in re.findall(rb'mergeCell ref="([A-Z]+)(\d+):\D+(\d+)"', xml)
    ]


def _text(saved: Any, typed: Any, uncalculated: bool) -> str:
    value = saved.value
    if typed.data_type == "f":
        formula = str(getattr(typed.value, "text", typed.value))
        if saved.data_type == "e":
            return failed_formula(formula)
        if value is None and saved.data_type != "str":  # "str" is a result that is empty text
            return spoilt(formula, UNSAVED)
        if uncalculated and value in (0, "0"):
            return spoilt(formula, UNSAVED)
    if saved.data_type == "e" and value:
        return failed_formula(value)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return spoilt(str(value).removesuffix(" 00:00:00"), DATE)
    if isinstance(value, str):
        # An exported CSV's guard, if that file was opened and then saved as a workbook.
        guarded = value[:1] == "'" and RISKY.match(value) and not saved.style_array.quotePrefix
        return _unescaped(value[1:] if guarded else value)
    if type(value) in (int, float):
        return formatted(value, saved.number_format)
    return cell_of(value)


def _unescaped(text: str) -> str:
    if "_x" not in text:
        return text
    text = re.sub(f"_{ESCAPE}", lambda found: chr(int(found[1], 16)), text)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def write(tabs: Mapping[str, Sequence[Sequence[object]]]) -> bytes:
    from openpyxl import Workbook

    book, out = Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    for title, rows in tabs.items():
        _fill(book.create_sheet(re.sub(r"\W", " ", title)[:31]), rows)
    book.save(out)
    return out.getvalue()


def _fill(sheet: Any, rows: Sequence[Sequence[object]]) -> None:
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    sheet.freeze_panes = "B2"
    for across, column in enumerate(zip_longest(*rows), 1):
        for down, value in enumerate(column, 1):
            cell = sheet.cell(down, across)
            if isinstance(value, str):
                text = re.sub(UNSEEN, "", re.sub("[\v\f]", "\n", value))
                cell.value = re.sub(f"_(?={ESCAPE})", "_x005F_", text) or None
                if text:
                    cell.data_type = "s"  # never a formula
                cell.quotePrefix = bool(RISKY.match(text))
                cell.number_format = "@"  # so that "+2", typed here later, stays text too
            else:
                cell.value = value
        sheet.cell(1, across).font = Font(bold=True)
        longest = max(len(cell_of(value)) for value in column)
        sheet.column_dimensions[get_column_letter(across)].width = min(60, longest + 3)
