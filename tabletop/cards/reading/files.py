"""Turns a file, an upload or rows into tabs of text."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from ...support.errors import TabletopError, quote, suggest
from ...support.files import read_file
from . import delimited, nested
from .cells import MAX_BYTES, Tab, cell_of, check_length, filled_lines, grid_of
from .choices import ChoiceError
from .decoding import decode

ACCEPT = ".csv,.tsv,.txt,.md,.xlsx,.xlsm,.xls,.ods,.json,.jsonl,.yaml,.yml"  # for a file picker
TAB_ASKED = r"(.*\.(?:xls[xm]?|ods|json|ya?ml))#([^/\\]*)"
FENCED = r"```\w*(\r?\n.*\n)```"  # as a list is pasted from a chat
OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"<!DOCTYPE": "a web page",
    b"<!doctype": "a web page",
    b"<html": "a web page",
    b"<?xml": "XML",
}


class Upload(NamedTuple):
    """A file that came from a browser, and so has no path."""

    name: str
    data: bytes


class Text(NamedTuple):
    """A sheet that is text already, so that nothing has to be inferred."""

    name: str
    text: str

    @classmethod
    def shipped(cls, path: Path) -> "Text":
        return cls(path.name, path.read_text(encoding="utf-8"))


def read_tabs(source: Any) -> tuple[str, list[Tab]]:
    """The name and the filled tabs of a path, an upload, a DataFrame or a list of rows.

    A name such as `cards.xlsx#Spring` asks for one tab. A workbook's tabs hold only their first
    rows, until they are made `whole`.
    """
    if hasattr(source, "to_dict") and hasattr(source, "columns"):
        values = source.astype(object).where(source.notna(), None).to_numpy().tolist()
        return "The sheet", [_tab(list(source.columns), values)]
    if isinstance(source, Text):
        with naming(source.name):
            return source.name, _filled(_text_tabs(source.text, Path(source.name).suffix))
    if isinstance(source, list | tuple) and not isinstance(source, Upload):
        if not all(isinstance(row, Mapping) for row in source):
            raise TabletopError("Each row of a sheet must be a dict of its columns.")
        return "The sheet", [_tab(*grid_of(source))]
    name, wanted = _tab_asked(source)
    data = source.data if isinstance(source, Upload) else read_file(name, MAX_BYTES)
    name = Path(name).name
    with naming(name):
        tabs = _filled(_tabs(data, Path(name).suffix.lower()))
        chosen = [tab for tab in tabs if wanted.casefold() in ("", tab.title.casefold())]
        if not chosen:
            nearest = suggest(wanted, [tab.title for tab in tabs])
            raise TabletopError(f"It has no tab {quote(wanted)}. {nearest}")
    return name, chosen


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Says which file an error is about."""
    try:
        yield
    except ChoiceError:
        raise
    except TabletopError as error:
        raise TabletopError(f"{name} cannot be read. {error}") from None


def file_of(source: str) -> Path:
    """Without the tab that its name asks for."""
    return Path(_tab_asked(source)[0])


def _tab_asked(source: Any) -> tuple[Any, str]:
    name = source.name if isinstance(source, Upload) else source
    if isinstance(name, str | os.PathLike):
        asked = re.fullmatch(TAB_ASKED, str(os.fspath(name)), re.IGNORECASE)
        if asked:
            return asked[1], asked[2]
    return name, ""


def _tabs(data: bytes, ending: str) -> list[Tab]:
    if len(data) > MAX_BYTES:
        raise TabletopError(f"It is too large: a sheet may have {MAX_BYTES:,} bytes.")
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        from . import archives, other_workbooks, workbook

        return other_workbooks.read_ods(data) if archives.is_ods(data) else workbook.read(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        from . import other_workbooks

        return other_workbooks.read_xls(data)
    for start, what in OTHER_FORMATS.items():
        if data.startswith(start):
            raise TabletopError(f"It is {what}. Save the sheet as CSV or XLSX.")
    text, notes = decode(data)
    return [tab._replace(notes=(*notes, *tab.notes)) for tab in _text_tabs(text, ending)]


def _text_tabs(text: str, ending: str) -> list[Tab]:
    if fenced := re.fullmatch(FENCED, text.rstrip(), re.DOTALL):
        text = fenced[1]
    tabs = nested.read(text, ending)
    return [delimited.read(text)] if tabs is None else tabs


def _filled(tabs: list[Tab]) -> list[Tab]:
    if filled := [tab for tab in tabs if tab.lines]:
        return filled
    raise TabletopError("It is empty.")


def _tab(headings: Sequence[object], rows: Sequence[Sequence[object]]) -> Tab:
    with naming("The sheet"):
        check_length(len(rows))
        cells = ([cell_of(value) for value in row] for row in (headings, *rows))
        return Tab("", filled_lines(enumerate(cells, 1)))
