"""ODS and XLS workbooks. Imported only when one is met."""

import io
import re
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from ...support.errors import TabletopError
from .archives import damage_told, unpacked
from .cells import (
    DATE,
    MAX_BYTES,
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_TABS,
    RISKY,
    SPREADSHEET_ERROR,
    UNSAVED,
    Figure,
    Line,
    Tab,
    cell_of,
    failed_formula,
    fill_merged,
    filled_lines,
    lazy_tab,
    missing_reader,
    spoilt,
)
from .formats import formatted

PASSWORD = "It has a password. Save it without one."
TOO_LARGE = f"It is too large: it may have {MAX_CELLS:,} cells and {MAX_BYTES:,} characters."
OFFICE, TABLE, TEXT, STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style")
)


class _Grid:
    """One tab's filled cells, by row and column from 0."""

    def __init__(self, title: str, earlier: "list[_Grid]") -> None:
        if len(earlier) >= MAX_TABS:
            raise TabletopError(f"It has over {MAX_TABS} tabs, the most for a workbook.")
        self.title = title
        self.rows: dict[int, dict[int, str]] = {}
        self.merges: list[tuple[int, int, int]] = []  # a top row, a column and a height
        self.hidden: set[int] = set()
        self.cells: int = earlier[-1].cells if earlier else 0
        self.characters: int = earlier[-1].characters if earlier else 0

    def put(self, down: int, across: int, text: str) -> None:
        self.cells, self.characters = self.cells + 1, self.characters + len(text)
        if self.cells > MAX_CELLS or self.characters > MAX_BYTES:
            raise TabletopError(TOO_LARGE)
        guarded = text[:1] == "'" and RISKY.match(text)  # by an exported CSV
        self.rows.setdefault(down, {})[min(across, MAX_COLUMNS)] = text[1:] if guarded else text

    def tab(self) -> Tab:
        tab = lazy_tab(self.title, self._rows(), self._lines)
        return tab._replace(hidden=frozenset(down + 1 for down in self.hidden))

    def _rows(self) -> Iterator[Line]:
        for down, row in sorted(self.rows.items()):
            yield down + 1, [row.get(across, "") for across in range(max(row) + 1)]

    def _lines(self) -> list[Line]:
        merges = [(top + 1, across, height) for top, across, height in self.merges]
        return fill_merged(filled_lines(self._rows()), merges)


def read_xls(data: bytes) -> list[Tab]:
    if not find_spec("xlrd"):
        raise missing_reader("XLS", "xlrd")
    import xlrd

    opened = partial(xlrd.open_workbook, formatting_info=True, ragged_rows=True, on_demand=True)
    grids: list[_Grid] = []
    try:
        book = opened(file_contents=data, logfile=io.StringIO())
    except Exception as error:  # xlrd has no one error for a damaged file
        if "encrypted" in str(error) or "EncryptedPackage".encode("utf-16-le") in data:
            raise TabletopError(PASSWORD) from None
        raise TabletopError("It is damaged, or no workbook. Save it as XLSX or CSV.") from None
    with damage_told():
        for sheet in (one for one in book if not one.visibility):
            grids.append(grid := _Grid(sheet.name, grids))
            for down in range(sheet.nrows):
                for across, value in enumerate(sheet.row_values(down)):
                    if value != "":
                        grid.put(down, across, _xls_text(sheet.cell(down, across), book))
            grid.merges = [(top, left, end - top) for top, end, left, _ in sheet.merged_cells]
            grid.hidden = {down for down, row in sheet.rowinfo_map.items() if row.hidden}
            book.unload_sheet(sheet.name)
    return [grid.tab() for grid in grids]


def _xls_text(cell: Any, book: Any) -> str:
    import xlrd

    if cell.ctype == xlrd.XL_CELL_ERROR:
        return failed_formula(xlrd.error_text_from_code.get(cell.value, "#N/A"))
    if cell.ctype == xlrd.XL_CELL_DATE:
        day = xlrd.xldate_as_datetime(cell.value, book.datemode)
        return spoilt(str(day).removesuffix(" 00:00:00"), DATE)
    if cell.ctype == xlrd.XL_CELL_NUMBER:
        style = book.format_map.get(book.xf_list[cell.xf_index].format_key)
        return formatted(cell.value, (style and style.format_str) or "General")
    return str(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)


def read_ods(data: bytes) -> list[Tab]:
    """The file itself holds each cell as it is shown, beside its value."""
    parts = unpacked(data)[1]
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise TabletopError(PASSWORD)
    grids: list[_Grid] = []
    with damage_told():
        root = fromstring(parts["content.xml"])
        unseen = {
            style.get(f"{STYLE}name")
            for style in root.iter(f"{STYLE}style")
            if any(inner.get(f"{TABLE}display") == "false" for inner in style)
        }
        for table in root.iterfind(f".//{OFFICE}spreadsheet/{TABLE}table"):
            if table.get(f"{TABLE}style-name", "") not in unseen:
                grids.append(_Grid(table.get(f"{TABLE}name", ""), grids))
                _fill(grids[-1], table)
    return [grid.tab() for grid in grids]


def _fill(grid: _Grid, table: Element) -> None:
    def times(element: Element, what: str) -> int:
        return max(1, int(element.get(f"{TABLE}number-{what}", 1)))

    top = 0
    for row in table.iter(f"{TABLE}table-row"):
        downs, left = range(top, top + times(row, "rows-repeated")), 0
        for cell in row:
            width = times(cell, "columns-repeated")
            if text := _ods_text(cell):
                for down in downs:
                    for across in range(left, left + width):
                        grid.put(down, across, text)
                if (height := times(cell, "rows-spanned")) > 1:
                    grid.merges.append((top, left, height))
            left += width
        if top in grid.rows and row.get(f"{TABLE}visibility", "visible") != "visible":
            grid.hidden.update(downs)
        top = downs.stop


def _ods_text(cell: Element) -> str:
    shown = "\n".join(map(_words, cell.iterfind(f"{TEXT}p")))
    kind, formula = cell.get(f"{OFFICE}value-type"), cell.get(f"{TABLE}formula")
    if formula and re.fullmatch(SPREADSHEET_ERROR, shown):
        return failed_formula(shown)
    if formula and not kind and cell.find(f"{TEXT}p") is None:
        return spoilt(formula, UNSAVED)
    if kind in ("date", "time"):
        return spoilt(cell.get(f"{OFFICE}date-value") or shown, DATE)
    if kind == "boolean":
        return str(cell.get(f"{OFFICE}boolean-value") == "true")
    if kind in ("float", "percentage", "currency"):
        figure = Figure(cell_of(float(cell.get(f"{OFFICE}value", ""))))
        figure.shown = shown or None
        return figure
    return shown or cell.get(f"{OFFICE}string-value", "")


def _words(part: Element) -> str:
    if part.tag == f"{TEXT}s":
        return " " * min(100, int(part.get(f"{TEXT}c", 1)))
    own = {f"{TEXT}line-break": "\n", f"{TEXT}tab": "\t"}.get(part.tag, part.text or "")
    return own + "".join(_words(inner) + (inner.tail or "") for inner in part)
