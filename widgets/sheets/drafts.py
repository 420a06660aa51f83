"""A sheet as typed, brought into line with a game that was changed some other way."""

from copy import copy
from pathlib import Path

from tabletop.cards.reading.cells import as_shown
from tabletop.cards.reading.draft import Draft
from tabletop.cards.reading.files import Upload
from tabletop.cards.sheet import Sheet
from tabletop.engine.game import Game
from tabletop.engine.pieces import Rows


def first_draft(game: Game, key: str, sheet: Sheet) -> Draft:
    """The designer's own file, if the game's rows came from it."""
    own = sheet.default
    if isinstance(own, Upload) or (isinstance(own, Path) and own.is_file()):
        draft = sheet.draft(None)
        if sheet.inspect(draft, game.sheets).rows == game.sheets[key]:
            return draft
    draft = sheet.draft(game.sheets[key])
    draft.name = ""
    return draft


def following(draft: Draft, sheet: Sheet, before: Rows, after: Rows) -> Draft:
    """Only cells whose values differ are written, so the designer's own columns and words stay."""
    draft, first = copy(draft), sheet.columns[0].name
    layout = draft.lay_out(sheet.columns)
    places, old = dict(layout.places), {str(row[first]): row for row in before}
    for column in sheet.columns:
        if column.name not in places and any(row[column.name] != column.default for row in after):
            places[column.name], draft.headings = (
                len(draft.headings),
                [*draft.headings, column.name],
            )
    width = len(draft.headings)
    lines = {number: cells + [""] * (width - len(cells)) for number, cells in draft.lines}
    named = {" ".join(as_shown(lines[n][places[first]]).split()): n for n, _ in layout.lines}
    known = old.keys() | {str(row[first]) for row in after}
    free = sorted(number for name, number in named.items() if name in known)
    typed = {name: lines.pop(number) for name, number in named.items() if name in known}
    for row in after:
        name = str(row[first])
        cells, was = typed.get(name, [""] * width), old.get(name, {}) if name in typed else {}
        for heading, at in places.items():
            if was.get(heading) != row[heading] or heading not in layout.places:
                cells[at] = str(row[heading])
        lines[free.pop(0) if free else max(lines, default=draft.header_row) + 1] = cells
    draft.lines = sorted(lines.items())
    return draft
