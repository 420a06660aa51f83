"""A draft as JSON, typos and all, so that it outlasts its page."""

from typing import Any

from ...engine.pieces import Row
from ..problems import Doubt
from .cells import Figure, Spoilt, Tab, spoilt
from .choices import Reading
from .draft import Draft


def reading_json(reading: Reading) -> Row:
    return reading._asdict() | {"rows": [list(pair) for pair in reading.rows.items()]}


def reading_from(kept: Row) -> Reading:
    return Reading(kept["tab"], kept["header"], dict(kept["columns"]), dict(kept["rows"]))


def draft_json(draft: Draft) -> Row:
    lines = [*draft.above, (draft.header_row, draft.headings), *draft.lines]
    return {
        "name": draft.name,
        "tab": draft.title,
        "separator": draft.separator,
        "notes": [[note, isinstance(note, Doubt)] for note in draft.notes],
        "header": len(draft.above),
        "lines": [[number, list(map(_cell_json, cells))] for number, cells in lines],
        "spilt": draft.spilt,
        "hidden": sorted(draft.hidden),
        "left": [list(pair) for pair in draft.left.items()],
        "reading": reading_json(draft.reading),
    }


def draft_from(kept: Row) -> Draft:
    lines = [(int(number), list(map(_cell, cells))) for number, cells in kept["lines"]]
    notes = tuple(Doubt(note) if doubt else note for note, doubt in kept["notes"])
    tab = Tab(kept["tab"], lines, kept["separator"], notes)
    tab = tab._replace(hidden=frozenset(kept["hidden"]), left=dict(kept["left"]))
    draft = Draft(kept["name"], tab, kept["header"], reading_from(kept["reading"]))
    draft.spilt = kept["spilt"]
    return draft


def _cell_json(cell: str) -> Any:
    if isinstance(cell, Figure):
        return {"number": cell, "shown": cell.shown}
    return {"text": cell, "why": cell.why} if isinstance(cell, Spoilt) else cell


def _cell(kept: Any) -> str:
    if isinstance(kept, str):
        return kept
    if "why" in kept:
        return spoilt(kept["text"], kept["why"])
    figure = Figure(kept["number"])
    figure.shown = kept["shown"]
    return figure
