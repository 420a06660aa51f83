"""Tells whether a file that was dropped on a page is a version of a game's sheet."""

from ..support.errors import TabletopError
from .reading.cells import Tab
from .reading.headings import key
from .sheet import Sheet

COMMON = {"name", "kind", "count", "effect", "source"}


def likeness(sheet: Sheet, name: str, tabs: list[Tab]) -> float:
    """0 if no tab is meant for `sheet`, and otherwise more for a closer fit."""
    return 0.0 if sheet.blanks else max(_likeness(sheet, name, tab) for tab in tabs)


def _likeness(sheet: Sheet, name: str, tab: Tab) -> float:
    try:
        draft = sheet.draft_from(name, [tab._replace(rest=None)])  # its first rows are enough
    except TabletopError:
        return 0.0
    layout = draft.lay_out(sheet.columns)
    places, lines = layout.places, layout.lines
    columns = len(places) / len(sheet.columns)

    def share(column: str, known: set[str]) -> float:
        if column not in places or not lines:
            return 0.0
        return sum(key(cells[places[column]]) in known for _, cells in lines) / len(lines)

    # Any game may have cards of the kind "action" with a cost, so one clue is not enough.
    own = {column.name for column in sheet.columns} - COMMON
    usual, first = sheet.draft(None), sheet.columns[0].name
    at = usual.lay_out(sheet.columns).places.get(first, 0)
    names = share(first, set(map(key, usual.cells(at))))
    if not sheet.kinds:
        is_one = columns >= 2 / 3 and (names > 0.5 or len(own & places.keys()) > 2)
        return names + 2 * columns if is_one else 0.0
    kinds = share("kind", set(map(key, sheet.kinds)))
    owned = len(own & places.keys()) / len(own) if own else 0.0
    is_one = (
        (kinds > 0.5 and (owned >= 0.5 or (kinds > 0.9 and "effect" in places)))
        or (names > 0.5 and len(places) > 2)
        or (owned > 0.8 and len(own) > 3 and columns > 0.8)
    )
    return names + kinds + columns if is_one else 0.0
