"""Turns rows into a CSV or XLSX file."""

import math
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ..support.errors import TabletopError, quote
from ..support.files import write_atomically
from .reading import delimited
from .reading.cells import grid_of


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

        return workbook.write(grid, title)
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


def _plain(value: object) -> object:
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value if value is None or isinstance(value, int | str) else str(value)
