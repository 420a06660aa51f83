"""A small sheet, and the files that people might make of it."""

import csv
import io
import zipfile

import openpyxl
import pytest

import tabletop as tt
from tabletop.cards.reading.files import Upload

SHEET = tt.Sheet(
    [],
    [tt.Column("cost", int, default=0, low=-9, high=10_000)],
    kinds=["spell", "big beast"],
    phrases=[
        tt.Phrase("draw", "draw {n}", "Draw {n} card{s}.", low=1),
        tt.Phrase("attack", "attack {n}", "{n:+} attack."),
        tt.Phrase("later", "next attack {n}", "{n:+} attack next turn.", kinds=["spell"]),
    ],
)
GRID = [
    ["name", "kind", "count", "cost", "effect"],
    ["Café Crème", "spell", 2, 5000, "draw 1; attack -2"],
    ['Ogre, "the Red"', "big beast", 1, -3, "attack +2"],
    ["Wisp", "spell", 0, 0, "next attack +1"],
]
CLEAN = [dict(zip(GRID[0], row, strict=True), source="custom") for row in GRID[1:]]


def text_of(grid, separator=",", ending="\r\n"):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator=ending).writerows(grid)
    return out.getvalue()


def as_csv(grid, separator=",", encoding="utf-8"):
    return Upload("cards.csv", text_of(grid, separator).encode(encoding))


def typed(text):
    return Upload("cards.csv", text.encode())


def as_xlsx(grid=None, edit=lambda sheet: None, **tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in (tabs or {"Sheet1": grid}).items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        edit(sheet)
    out = io.BytesIO()
    book.save(out)
    return Upload("cards.xlsx", out.getvalue())


def patched(upload, old, new, part="xl/worksheets/sheet1.xml"):
    """A workbook with some of its XML changed, for what openpyxl will not write."""
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(upload.data)) as source,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        assert old in source.read(part)
        for name in source.namelist():
            data = source.read(name)
            target.writestr(name, data.replace(old, new) if name == part else data)
    return Upload(upload.name, out.getvalue())


def changed(row, column, value, grid=GRID):
    """`row` is as a spreadsheet numbers it."""
    grid = [list(line) for line in grid]
    grid[row - 1][GRID[0].index(column)] = value
    return grid


def widened(heading, *cells):
    return [[*line, cell] for line, cell in zip(GRID, [heading, *cells], strict=True)]


def read(source):
    return SHEET.read(source, {})


def problems(source):
    with pytest.raises(tt.SheetError) as raised:
        read(source)
    return [problem[:3] for problem in raised.value.problems]
