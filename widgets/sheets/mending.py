"""Mends a problem by choosing: the nearest phrase or word, or to leave its card unmodelled."""

from collections.abc import Callable
from copy import copy
from functools import partial

from tabletop.cards.nearest import nearest, pieces, unknown
from tabletop.cards.reading.draft import Draft
from tabletop.cards.sheet import MODELLED, Checked, Problem, Sheet
from tabletop.support.errors import quote

from ..kit import blocks as b
from ..kit.frames import Block

MOST_CHOICES = 12


def mending(
    sheet: Sheet,
    draft: Draft,
    checked: Checked,
    row: object,
    change: Callable[[Draft], object],
) -> Block | None:
    """For the first problem of a row, or else of the sheet."""
    lines = dict(draft.lines)
    problems = [one for one in checked.problems if one.row in lines and one.at >= 0]
    if not problems:
        return None
    problem = next((one for one in problems if one.row == row), problems[0])
    cells = lines[problem.row]
    wrong, meant = _offers(sheet, checked, problem, cells)

    def replace(right: str) -> None:
        change(_replaced(draft, problem.at, wrong, right))

    def leave_out(rows: set[int]) -> None:
        change(_unmodelled(draft, checked, rows))

    buttons = [b.button(one, partial(replace, one), primary=True) for one in meant]
    if MODELLED in sheet.columns:
        rows = {one.row for one in problems}
        buttons.append(b.button("Mark it as not modelled", partial(leave_out, {problem.row})))
        if len(rows) > 1:
            buttons.append(b.button(f"Mark all {len(rows)} so", partial(leave_out, rows)))
    name = cells[checked.places.get(sheet.columns[0].name, 0)]
    words = f"Choose what to put for {quote(wrong)}, wherever it is in this column."
    said = b.text(f"Row {problem.row}, {name}: {words if meant else problem.message}", "note")
    return b.stack(said, b.row(*buttons), boxed=True) if buttons else None


def _offers(
    sheet: Sheet, checked: Checked, problem: Problem, cells: list[str]
) -> tuple[str, list[str]]:
    """What is wrong in a cell, and what may take its place."""
    cell, places = cells[problem.at], checked.places
    column = next((one for one in sheet.columns if places.get(one.name) == problem.at), None)
    if column and column.name in sheet.effects:
        book = checked.book
        kind = cells[places["kind"]].casefold() if "kind" in places else ""
        known = kind if kind in sheet.kinds else None
        if wrong := next(unknown(book, cell, known), ""):
            return wrong, nearest(book, wrong, known)
        return cell, ["; ".join(pieces(cell))] if len(pieces(cell)) > 1 else []
    return cell, list(column.choices[:MOST_CHOICES]) if column else []


def _replaced(draft: Draft, at: int, wrong: str, right: str) -> Draft:
    draft = copy(draft)
    draft.lines = [(number, list(cells)) for number, cells in draft.lines]
    for _, cells in draft.lines:
        if cells[at] == wrong and any(cells):
            cells[at] = right
        elif wrong in (parts := pieces(cells[at])):
            cells[at] = "; ".join(right if part == wrong else part for part in parts)
    return draft


def _unmodelled(draft: Draft, checked: Checked, rows: set[int]) -> Draft:
    draft, at = copy(draft), checked.places.get(MODELLED.name, len(draft.headings))
    if at == len(draft.headings):
        draft.headings = [*draft.headings, MODELLED.name]
        draft.lines = [(number, [*cells, ""]) for number, cells in draft.lines]
    draft.lines = [
        (number, [*cells[:at], "no", *cells[at + 1 :]] if number in rows else cells)
        for number, cells in draft.lines
    ]
    return draft
