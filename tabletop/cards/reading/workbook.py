"""XLSX workbooks. Imported only when one is met, as openpyxl is slow to load."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from typing import Any

from ...engine.errors import TabletopError
from .cells import (
    MAX_BYTES,
    MAX_COLUMNS,
    RISKY,
    UNSEEN,
    Line,
    Tab,
    cell_of,
    failed_formula,
    filled_lines,
    spoilt,
)

MAX_UNPACKED = 20_000_000
MAX_CELLS = 300_000
MAX_TABS = 100
LAST_ROW = 1_048_576  # Excel's own
UNSAVED = "This formula has no saved value. Open the file in a spreadsheet and save it again."
DATE = "The spreadsheet turned this into a date. Type it again with ' in front."


def read(data: bytes) -> list[Tab]:
    """Every tab that is not hidden."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions that it cannot keep
            return _Reader(_unpacked(data)).tabs()
    except TabletopError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        fault = f"It is damaged or cut short ({type(error).__name__})."
        raise TabletopError(f"{fault} Save it again as XLSX or CSV.") from None


def _unpacked(data: bytes) -> bytes:
    """The same archive with no compression, so that it is as large as it looks and no larger."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(out, "w") as copy:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise TabletopError(f"It is too large: unpacked, it may have {MAX_UNPACKED:,} bytes.")
        if any(p.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for p in parts):
            raise TabletopError("It is not packed as a workbook is. Save it again as XLSX.")
        if not any(re.fullmatch(r"xl/workbook\d*\.xml", part.filename) for part in parts):
            raise TabletopError("It is not an XLSX workbook. Save the sheet as XLSX or CSV.")
        cells = tags = 0
        for part in parts:
            # Asked for everything, zipfile would unpack past the size that a part declares.
            content = archive.open(part).read(part.file_size)
            cells += sum(map(content.count, (b"<c ", b"<c>", b"<c/", b":c ")))
            tags += content.count(b"<")
            if part.filename.endswith(".xml") and b"<!ENTITY" in content:
                raise TabletopError("It defines XML entities, which no spreadsheet writes.")
            copy.writestr(part.filename, content)
        if cells > MAX_CELLS or tags > 6 * MAX_CELLS:
            raise TabletopError(f"It has over {MAX_CELLS:,} cells, the most for a workbook.")
    return out.getvalue()


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.room = MAX_BYTES  # characters; one long text can be shared by every cell
        self.steps = 10 * LAST_ROW  # cells and rows to pass over, the empty ones too

    def tabs(self) -> list[Tab]:
        sheets = self._open(saved=True)
        if len(sheets) > MAX_TABS:
            raise TabletopError(f"It has over {MAX_TABS} tabs, the most for a workbook.")
        typed: list[Any] = []
        tabs = []
        for at, sheet in enumerate(sheets):
            xml = self._source(sheet.title)  # openpyxl tells of merges only in its slow mode
            if re.search(rb"[<:]f[ >]", xml):
                typed = typed or self._open(saved=False)
                lines = filled_lines(self._rows(sheet, typed[at]))
            else:
                lines = filled_lines(self._rows(sheet, None))
            self._fill_merged(lines, xml)
            tabs.append(Tab(sheet.title, lines))
        return tabs

    def _open(self, saved: bool) -> list[Any]:
        from openpyxl.reader.excel import ExcelReader

        self.reader = ExcelReader(
            io.BytesIO(self.data), read_only=True, data_only=saved, keep_links=False
        )
        self.reader.read()
        book = self.reader.wb
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # what a file says of its size is often wrong
        return [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]

    def _source(self, title: str) -> bytes:
        paths = {sheet.name: link.target for sheet, link in self.reader.parser.find_sheets()}
        return bytes(self.reader.archive.read(paths[title]))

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
                cells = [_text(*pair) for pair in zip(row, as_typed, strict=False)]
                self.room -= sum(map(len, cells))
                if self.room < 0:
                    raise TabletopError(f"It is too large: over {MAX_BYTES:,} characters.")
                yield number, cells

    def _fill_merged(self, lines: list[Line], xml: bytes) -> None:
        """A cell that is merged down over several rows is in each of them."""
        from openpyxl.utils import column_index_from_string

        by_number = dict(lines)
        for letters, top, bottom in re.findall(rb'mergeCell ref="([A-Z]+)(\d+):\D+(\d+)"', xml):
            at, first = column_index_from_string(letters.decode()) - 1, by_number.get(int(top), [])
            rows = range(int(top) + 1, int(bottom) + 1) if at < len(first) else range(0)
            self._spend(len(rows))
            for cells in filter(None, map(by_number.get, rows)):
                cells += [""] * (at + 1 - len(cells))
                cells[at] = first[at]

    def _spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TabletopError("It is too large. Copy the filled cells to a new workbook.")


def _text(saved: Any, typed: Any) -> str:
    value = saved.value
    if typed.data_type == "f":
        formula = str(getattr(typed.value, "text", typed.value))
        if saved.data_type == "e":
            return failed_formula(formula)
        if value is None and saved.data_type != "str":  # "str" is a result that is empty text
            return spoilt(formula, UNSAVED)
    if saved.data_type == "e" and value:
        return failed_formula(value)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return spoilt(str(value).removesuffix(" 00:00:00"), DATE)
    if isinstance(value, str):
        # An exported CSV's guard, if that file was opened and then saved as a workbook.
        guarded = value[:1] == "'" and RISKY.match(value) and not saved.style_array.quotePrefix
        return (value[1:] if guarded else value).replace("_x000D_", "")
    return cell_of(value)


def write(rows: Sequence[Sequence[object]], title: str) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = re.sub(r"\W", " ", title)[:31]
    sheet.freeze_panes = "B2"
    for across, column in enumerate(zip(*rows, strict=True), 1):
        for down, value in enumerate(column, 1):
            cell = sheet.cell(down, across)
            if isinstance(value, str):
                text = re.sub(UNSEEN, "", re.sub("[\v\f]", "\n", value))
                cell.value = text or None
                if text:
                    cell.data_type = "s"  # never a formula
                cell.quotePrefix = bool(RISKY.match(text))
                cell.number_format = "@"  # so that "+2", typed here later, stays text too
            else:
                cell.value = value
        sheet.cell(1, across).font = Font(bold=True)
        longest = max(len(cell_of(value)) for value in column)
        sheet.column_dimensions[get_column_letter(across)].width = min(60, longest + 3)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
