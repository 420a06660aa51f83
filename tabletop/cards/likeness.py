"""Tells whether a file that was dropped on a page is a version of a game's sheet."""

from ..support.errors import TabletopError
from .reading.cells import Tab
from .reading.headings import key
from .sheet import Sheet

SURE = 10.0  # from this on, it has the sheet's own names, and not only its shape


def likeness(sheet: Sheet, name: str, tabs: list[Tab]) -> float:
    """0 if no tab can be meant for `sheet`, and otherwise more for a closer fit."""
    return 0.0 if sheet.blanks else max(_likeness(sheet, name, tab) for tab in tabs)


def _likeness(sheet: Sheet, name: str, tab: Tab) -> float:
    try:
        draft = sheet.draft_from(name, [tab._replace(rest=None)])  # its first rows are enough
    except TabletopError:
        return 0.0
    layout, usual, first = draft.lay_out(sheet.columns), sheet.draft(None), sheet.columns[0].name
    places, lines = layout.places, layout.lines

    def share(column: str, known: set[str]) -> float:
        found = [key(cells[places[column]]) in known for _, cells in lines if column in places]
        return sum(found) / max(1, len(found))

    names = share(first, set(map(key, usual.cells(usual.lay_out(sheet.columns).places[first]))))
    kinds, columns = share("kind", set(map(key, sheet.kinds))), len(places) / len(sheet.columns)
    if names > 0.5 and (len(places) > 2 or columns >= 2 / 3):
        return SURE + names + kinds + columns
    return kinds + columns if kinds + columns > 1.4 or (columns > 0.8 and len(places) > 2) else 0.0
