"""A draft with its problems, as grid.js draws it."""

from collections.abc import Sequence

from tabletop.cards.phrases import Phrasebook
from tabletop.cards.reading.cells import letters
from tabletop.cards.reading.draft import Draft
from tabletop.cards.sheet import Checked, Sheet
from tabletop.engine.pieces import Row, Rows
from tabletop.support.errors import TabletopError

PAGE = 120  # rows drawn at a time


def grid_props(
    sheet: Sheet,
    draft: Draft,
    checked: Checked,
    shown: Sequence[int],
    original: Rows,
) -> Row:
    places = checked.places
    by_place = {places[column.name]: column for column in sheet.columns if column.name in places}
    columns = []
    for at, heading in enumerate(draft.headings):
        column = by_place.get(at)
        longest = max(map(len, [heading, *draft.cells(at)]))
        columns.append(
            {
                "heading": heading,
                "letter": letters(at),
                "used": column is not None,
                "number": column is not None and column.kind is int,
                "choices": column.choices if column else (),
                "takes": column.describe() if column else "",
                "width": max(4, min(longest, 38)) + 3 * any(p.at == at for p in checked.problems),
            }
        )
    first = sheet.columns[0].name
    before = {str(row[first]): row for row in original}
    after = {str(row[first]): row for row in checked.rows if first in row}
    lines = dict(draft.lines)
    rows = []
    for number in shown:
        name = " ".join(lines[number][places[first]].split()) if first in places else ""
        was, now = before.get(name), after.get(name, {})
        rows.append(
            {
                "number": number,
                "cells": lines[number],
                "fresh": was is None,
                "was": {places[k]: was[k] for k in places if was and now.get(k, was[k]) != was[k]},
                "text": _card_text(sheet, checked.book, now),
            }
        )
    problems = [problem._asdict() for problem in checked.problems]
    return {"header": draft.header_row, "columns": columns, "rows": rows, "problems": problems}


def _card_text(sheet: Sheet, book: Phrasebook, row: Row) -> str:
    try:
        effects = sheet.effects_of(row, book) if "kind" in row else ()
    except (TabletopError, KeyError):  # the problem is shown in its place
        return ""
    return " ".join(effect.text for effect in effects)
