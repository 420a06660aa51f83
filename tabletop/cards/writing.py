"""Turns rows into a CSV or XLSX file."""

import math
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ..support.errors import TabletopError, quote
from ..support.files import write_atomically
from .reading import delimited
from .reading.cells import as_shown, grid_of
from .reading.numbers import measure


def sheet_bytes(rows: Sequence[Mapping[str, Any]], form: str, title: str = "cards") -> bytes:
    """Rows as a "csv" or "xlsx" file, in which no text can run as a formula."""
    return grid_bytes(*grid_of(rows), form, title)


def grid_bytes(
    headings: Sequence[object], rows: Sequence[Sequence[object]], form: str, title: str
) -> bytes:
    grid = [[_plain(value) for value in row] for row in (headings, *rows)]
    if form == "csv":
        return delimited.write(grid)
    if form == "xlsx":
        from .reading import workbook

        return workbook.write({title: grid})
    raise TabletopError(f"A sheet is written as 'csv' or 'xlsx', not as {quote(form)}.")


def export(
    rows: Sequence[Mapping[str, Any]],
    path: str | os.PathLike[str],
    title: str = "cards",
    headings: Sequence[str] = (),
) -> None:
    """Write rows as the path's ending says. `headings` serve if there are no rows."""
    form = Path(path).suffix.lower().lstrip(".")
    if form not in ("csv", "xlsx"):
        raise TabletopError(f"Cannot write {path}: its name must end in .csv or .xlsx.")
    data = sheet_bytes(rows, form, title) if rows else grid_bytes(headings, [], form, title)
    write_atomically(path, data)


def as_typed(cell: str) -> str | int:
    """A cell to write again. What it shows is kept if it reads back alike, as `+2` does."""
    shown, value = measure(as_shown(cell)), measure(cell)
    if shown and value and shown[0] == value[0] and shown[1] in ("", "%"):
        cell = as_shown(cell)
    plain = cell.removeprefix("-").isdecimal() and len(cell) < 15 and str(int(cell)) == cell
    return int(cell) if plain else cell


def _plain(value: object) -> object:
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value if value is None or isinstance(value, int | str) else str(value)
