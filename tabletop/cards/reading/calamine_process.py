"""A script: an XLS or ODS file on standard input, and its visible tabs as JSON on standard output.

calamine holds every cell between a tab's corners, and ends the whole process if it cannot. So it
runs here, where a damaged file takes nobody's notebook with it.
"""

import datetime
import inspect
import io
import json
import sys
from contextlib import suppress
from typing import Any

MAX_MEMORY = 1_000_000_000


def tabs(data: bytes, form: str, most_cells: int, most_characters: int) -> Any:
    """Each tab's title, filled cells and, for XLS, merges; or a word for why not."""
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        return "password"
    merged = form == "XLS"  # calamine knows no merges of ODS, and from 0.12 raises if asked
    asked: dict[str, Any] = {}
    if "load_merged_cells" in inspect.signature(book.get_sheet_by_name).parameters:
        asked["load_merged_cells"] = merged
    found = []
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet, cells = book.get_sheet_by_name(about.name, **asked), []
        top, left = sheet.start or (0, 0)
        for down, row in enumerate(sheet.to_python(), top):
            for across, value in enumerate(row, left):
                if value != "":
                    dated = isinstance(value, datetime.date | datetime.time | datetime.timedelta)
                    cells.append((down, across, [str(value)] if dated else value))
                    most_cells, most_characters = most_cells - 1, most_characters - len(str(value))
            if most_cells < 0 or most_characters < 0:
                return "large"
        found.append((about.name, cells, sheet.merged_cell_ranges if merged else []))
    return found


if __name__ == "__main__":
    with suppress(ImportError, ValueError, OSError):  # Windows and macOS have no such limit
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    print(json.dumps(tabs(sys.stdin.buffer.read(), sys.argv[1], *map(int, sys.argv[2:]))))
