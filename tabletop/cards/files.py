"""Turns a CSV or XLSX file into a grid of text, and rows back into a file."""

import csv
import io
from pathlib import Path
from typing import Any, NamedTuple

from ..engine.errors import TabletopError
from ..engine.pieces import Rows
from ..engine.saves import read_file, write_atomically

MAX_BYTES = 5_000_000

Grid = list[list[str]]


class Upload(NamedTuple):
    """A file that came from a browser, and so has no path."""

    name: str
    data: bytes


def read_grid(source: Any) -> tuple[str, Grid]:
    """The name of a file or an upload, and its cells."""
    if not isinstance(source, Upload):
        data = read_file(source, MAX_BYTES)
        source = Upload(Path(source).name, data)
    name, data = source
    if len(data) > MAX_BYTES:
        raise TabletopError(f"{name} is too large: a sheet may have {MAX_BYTES:,} bytes.")
    try:
        return name, _xlsx(data) if data.startswith(b"PK") else _csv(data)
    except Exception as error:
        raise TabletopError(f"{name} cannot be read as CSV or XLSX: {error}") from None


def _csv(data: bytes) -> Grid:
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def _xlsx(data: bytes) -> Grid:
    from openpyxl import load_workbook

    sheet = load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets[0]
    rows = sheet.iter_rows(values_only=True)
    return [["" if cell is None else str(cell) for cell in row] for row in rows]


def export(rows: Rows, path: str | Path) -> None:
    out = io.StringIO()
    writer = csv.DictWriter(out, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    write_atomically(path, out.getvalue().encode("utf-8-sig"))
