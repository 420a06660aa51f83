"""ODS and XLS workbooks, by python-calamine. Imported only when one is met."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from xml.parsers import expat

from ...support.errors import TabletopError
from .archives import unpacked
from .cells import (
    DATE,
    MAX_BYTES,
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_TABS,
    RISKY,
    SPREADSHEET_ERROR,
    UNSAVED,
    Line,
    Tab,
    cell_of,
    failed_formula,
    filled_lines,
    lazy_tab,
    missing_reader,
    spoilt,
)

PATIENCE = 60  # seconds
MAX_AREA = 5_000_000  # between the corners of the filled cells, over all tabs
REFUSALS = {
    "password": "It has a password. Save it without one.",
    "large": f"It is too large: it may have {MAX_CELLS:,} cells and {MAX_BYTES:,} characters.",
    "damaged": "It is damaged, too large, or no workbook. Save it again as XLSX or CSV.",
}
Cells = dict[tuple[int, int], str]  # by row and column, from 0


def read_xls(data: bytes) -> list[Tab]:
    return [_tab(title, cells, merges) for title, cells, merges in _calamine(data, "XLS")]


def read_ods(data: bytes) -> list[Tab]:
    data, parts = unpacked(data)
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise TabletopError(REFUSALS["password"])
    survey = _Survey(parts.get("content.xml", b""))
    return [
        _tab(title, cells | survey.spoilt.get(title, {}), survey.merges.get(title, []))
        for title, cells, _ in _calamine(data, "ODS")
    ]


def _calamine(data: bytes, form: str) -> list[tuple[str, Cells, Any]]:
    if not find_spec("python_calamine"):
        raise missing_reader(form, "python-calamine")
    script = Path(__file__).with_name("calamine_process.py")
    command = [sys.executable, "-P", str(script), form, str(MAX_CELLS), str(MAX_BYTES)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=PATIENCE)
        found = "damaged" if done.returncode else json.loads(done.stdout)
    except subprocess.TimeoutExpired:
        found = "damaged"
    if isinstance(found, str):
        raise TabletopError(REFUSALS[found])
    if len(found) > MAX_TABS:
        raise TabletopError(f"It has over {MAX_TABS} tabs, the most for a workbook.")
    return [
        (title, {(down, across): _text(value) for down, across, value in cells}, merges)
        for title, cells, merges in found
    ]


def _text(value: Any) -> str:
    if isinstance(value, list):
        return spoilt(value[0].removesuffix(" 00:00:00"), DATE)
    if isinstance(value, str) and value[0] == "'" and RISKY.match(value):
        return value[1:]  # an exported CSV's guard
    return cell_of(value)


def _tab(title: str, cells: Cells, merges: Any) -> Tab:
    rows: dict[int, dict[int, str]] = {}
    for (down, across), text in sorted(cells.items()):
        rows.setdefault(down, {})[min(across, MAX_COLUMNS)] = text
    return lazy_tab(title, _rows(rows), partial(_lines, rows, merges))


def _rows(rows: dict[int, dict[int, str]]) -> Iterator[Line]:
    for down, row in rows.items():
        yield down + 1, [row.get(across, "") for across in range(max(row) + 1)]


def _lines(rows: dict[int, dict[int, str]], merges: Any) -> list[Line]:
    """A cell that is merged down over several rows is in each of them."""
    steps = 0
    for (top, across), (bottom, _) in merges:
        if text := rows.get(top, {}).get(across):
            if (steps := steps + bottom - top) > MAX_AREA:
                raise TabletopError(REFUSALS["large"])
            for row in filter(None, map(rows.get, range(top + 1, bottom + 1))):
                row[across] = text
    return filled_lines(_rows(rows))


class _Survey:
    """What calamine does not tell of an ODS file: its size before repeats are written out, its
    merges, and its formulas that gave no value."""

    def __init__(self, xml: bytes) -> None:
        self.merges: dict[str, list[Any]] = {}
        self.spoilt: dict[str, Cells] = {}
        self.title, self.formula = "", False
        self.down = self.across = self.rows = self.cells = self.area = self.width = self.depth = 0
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.CharacterDataHandler = self._start, self._text
        try:
            parser.Parse(xml, True)
        except (expat.ExpatError, ValueError, LookupError):
            raise TabletopError(REFUSALS["damaged"]) from None

    def _start(self, tag: str, given: dict[str, str]) -> None:
        if tag == "table:table":
            self.title, self.area = given.get("table:name", ""), self.area + self.width * self.depth
            self.down = self.rows = self.width = self.depth = 0
        elif tag == "table:table-row":
            self.down, self.across = self.down + self.rows, 0
            self.rows = abs(int(given.get("table:number-rows-repeated", 1)))
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self._cell(given)

    def _cell(self, given: dict[str, str]) -> None:
        self.at = down, across = self.down, self.across
        repeats = abs(int(given.get("table:number-columns-repeated", 1)))
        self.across += repeats
        self.formula = "table:formula" in given
        if self.formula and "office:value-type" not in given:
            self.spoilt.setdefault(self.title, {})[self.at] = spoilt(
                given["table:formula"], UNSAVED
            )
        if (spanned := int(given.get("table:number-rows-spanned", 1))) > 1:
            merge = (down, across), (down + spanned - 1, across)
            self.merges.setdefault(self.title, []).append(merge)
        if any(name.startswith("office:") for name in given):
            self.cells += repeats * self.rows
            self.width, self.depth = max(self.width, self.across), down + self.rows
            if self.cells > MAX_CELLS or self.area + self.width * self.depth > MAX_AREA:
                raise TabletopError(REFUSALS["large"])

    def _text(self, text: str) -> None:
        if self.formula and re.fullmatch(SPREADSHEET_ERROR, text):
            self.spoilt.setdefault(self.title, {})[self.at] = failed_formula(text)
