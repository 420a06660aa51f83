"""Reads a card list of any game at all: a name and a count for each card, and its own fields."""

import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import pairwise
from typing import Any

from ...engine.pieces import Row, Rows
from ...support.errors import TabletopError, quote, suggest
from ..problems import MAX_PROBLEMS, Doubt, Problem, SheetError, some_rows
from ..reading import asides, headings, labels, typed
from ..reading.cells import HEADROOM, MAX_COPIES, Figure, Spoilt, Tab, check_length, letters
from ..reading.columns import COUNT, NAME
from ..reading.draft import Draft, Layout
from ..reading.files import naming, read_tabs
from ..reading.numbers import AmbiguousError, is_number, number
from .tabs import likeliest

NO_COLUMN = "none"


def draft_list(source: Any, title: str = "") -> Draft:
    """The tab with this title, or else the likeliest, with its header found."""
    name, tabs = read_tabs(source)
    tabs = [tab for tab in tabs if tab.title == title] or tabs
    with naming(name):
        if not tabs[0].lines:
            raise TabletopError("It has no cards.")
        tab = likeliest(tabs).whole()
        if not tab.headed:
            tab = typed.read(tab) or tab
        header = 0 if tab.headed else _header(tab)
        check_length(len(tab.lines) - (0 if header is None else header + 1))
    draft = Draft(name, tab, header)
    if header is None:
        draft.notes.append("It has no header, so its columns go by their letters.")
    if others := [quote(other.title) for other in tabs if other.title != tab.title]:
        read = f"The tab {quote(tab.title)} was read, and not {' or '.join(others)}."
        draft.notes.append(Doubt(read))
    return draft


def read_list(draft: Draft, chosen: Mapping[str, str | None]) -> tuple[Rows, list[str]]:
    """The cards, and what was assumed. `chosen` may give the headings of `name` and `count`."""
    layout = _lay_out(draft, chosen)
    fields = _fields(draft, layout)
    places, problems, notes = layout.places, layout.problems, [*draft.notes, *layout.notes]
    marks = {at: _decimal_mark(draft, at) for at in fields}
    unread: dict[int, str] = {}
    cards: Rows = []
    for row, cells in layout.lines:
        card: Row = {}
        for column in (NAME, COUNT):
            at = places.get(column.name, -1)
            cell = "" if at < 0 else cells[at]
            try:
                card[column.name] = column.parse(cell or _blank(column.name, row), draft.separator)
            except TabletopError as error:
                problems.append(draft.problem(row, at, str(error)))
        for at, field in fields.items():
            card[field], doubt = _value(cells[at], marks[at])
            if doubt:
                unread.setdefault(at, f"Row {row}, column {draft.label(at)}: {doubt}")
        cards.append(card)
    if problems:
        raise SheetError(draft.name, sorted(problems)[:MAX_PROBLEMS])
    if not cards:
        raise TabletopError(f"{draft.name} has a header, but no cards under it.")
    if sum(card["count"] for card in cards) > MAX_COPIES:
        raise TabletopError(f"{draft.name} has over {MAX_COPIES:,} cards, the most for a deck.")
    return cards, [*notes, *unread.values(), *_doubtful_rows(layout, len(fields))]


def _blank(column: str, row: int) -> str:
    return f"(row {row})" if column == "name" else ""


def _header(tab: Tab) -> int | None:
    """A row that names a column, or else the first full row, if it has no numbers in it."""
    rows = [[cell for cell in cells if cell] for _, cells in tab.lines[:HEADROOM]]
    widths = sorted(map(len, rows))
    usual = widths[len(widths) // 2]
    full = next(at for at, row in enumerate(rows) if len(row) >= min(usual, max(2, usual / 2)))
    best, header = (0, 0), -1
    for at, row in enumerate(rows):
        common = list(filter(headings.is_common, row))
        has_name = any(headings.rank(cell, "name") is not None for cell in common)
        has_count = any(headings.rank(cell, "count") is not None for cell in common)
        # One such word may be in a title block above the header, or be a card's name below it.
        plausible = (at >= full or usual == 1) and not any(map(is_number, row))
        if (has_name and has_count) or (common and plausible):
            merit = (has_name + has_count, len(row))
            best, header = max((best, header), (merit, at), key=lambda one: one[0])
    if header >= 0:
        return header
    return None if usual == 1 or any(map(is_number, rows[full])) else full


def _lay_out(draft: Draft, chosen: Mapping[str, str | None]) -> Layout:
    titles = [draft.label(at) for at in range(len(draft.headings))]
    given = {}
    for column, heading in chosen.items():
        fits = [at for at, label in enumerate(titles) if heading == label] or [
            at
            for at, label in enumerate(titles)
            if headings.key(heading or "") == headings.key(label)
        ]
        if fits:
            given[column] = fits[0]
        elif heading and (column, heading) != ("count", NO_COLUMN):
            nearest = suggest(heading, titles)
            raise TabletopError(f"{draft.name} has no column {quote(heading)}. {nearest}")
    uncounted = chosen.get("count") == NO_COLUMN and "count" not in given
    guessed = None if uncounted or "count" in given else _unheaded_counts(draft)
    if guessed is not None and guessed not in given.values():
        given["count"] = guessed
    layout = draft.lay_out([NAME] if uncounted else [NAME, COUNT], given)
    if guessed is not None and guessed == given.get("count"):
        layout.notes.append(Doubt(f"Column {letters(guessed)} was taken for the number of copies."))
    spare = [at for at in range(len(titles)) if at not in layout.places.values()]
    if "count" not in layout.places and not uncounted:
        for at in spare:
            if headings.is_misspelt(titles[at], "count") and draft.is_numeric(at):
                advice = "Did you mean 'count'? Rename it, or choose the column of the copies."
                layout.problems.append(draft.problem(draft.header_row, at, advice))
    if "name" not in layout.places:
        named = [at for at in spare if "name" in headings.key(titles[at])]
        worded = [at for at in named or spare if not draft.is_numeric(at)] or spare
        if not worded:
            layout.problems.append(Problem(draft.header_row, "name", "Add a column of names."))
        else:
            cells = {at: set(filter(None, draft.cells(at))) for at in worded}
            most = max(map(len, cells.values()))
            layout.places["name"] = at = next(a for a in worded if len(cells[a]) >= 0.8 * most)
            layout.notes.append(f"The column {quote(titles[at])} was taken for the names.")
    if "name" in layout.places:
        layout.leave_out(asides.totals(layout.lines, layout.places, draft.separator))
        if draft.header_row or not any(draft.headings):  # JSON and typed lists have only cards
            layout.leave_out(asides.in_any_list(layout.lines, layout.places))
    if not uncounted:
        layout.notes.extend(draft.doubt_of_copies(layout))
    return layout


def _unheaded_counts(draft: Draft) -> int | None:
    """With no header, small numbers before the names, or alone after them, are the copies."""
    rows = [cells for _, cells in draft.lines if sum(map(bool, cells)) > 1]
    if any(draft.headings) or not rows:
        return None
    for at in (0, 1) if len(draft.headings) == 2 else (0,):
        counts = [cells[at].strip("xX× ") for cells in rows]
        serial = len(rows) > 2 and counts == [str(n + 1) for n in range(len(rows))]
        small = all(re.fullmatch(r"[1-9]\d?|0", count) for count in counts)
        if small and not serial and not draft.is_numeric(1 - at):
            return at
    return None


def _fields(draft: Draft, layout: Layout) -> dict[int, str]:
    """A name of its own for each other column, by its place."""
    fields: dict[int, str] = {}
    for at, heading in enumerate(draft.headings):
        if at not in layout.places.values() and (heading or any(draft.cells(at))):
            field = " ".join(heading.lower().split()) or letters(at)
            if field in ("name", "count", *fields.values()):
                layout.notes.append(f"Column {letters(at)} is called {quote(field)} too.")
                field = f"{field} ({letters(at)})"
            fields[at] = field
    return fields


def _decimal_mark(draft: Draft, at: int) -> str:
    """The mark that a column's other numbers show it to use, if they agree."""
    marks = set()
    for cell in draft.cells(at):
        if ("." in cell or "," in cell) and not isinstance(cell, Figure):
            with suppress(AmbiguousError):
                if (size := number(cell)) and size.denominator > 1:
                    marks.add(max(".,", key=cell.rfind))
    if not marks and draft.separator == ",":  # so the comma cannot be the decimal mark
        return "."
    return marks.pop() if len(marks) == 1 else ""


def _value(cell: str, decimal: str) -> tuple[int | float | str | None, str]:
    """A field's value, and any doubt about it."""
    if isinstance(cell, Spoilt):
        is_date = cell[:1].isdigit()
        return (str(cell), "") if is_date else (None, f"{cell.why} It was left empty.")
    if re.fullmatch(r"0\d+", cell):  # a code, such as 007
        return str(cell), ""
    if re.fullmatch(r"\([$€£]?[\d.,]+\)|[\d.,]+-", cell):  # as accountants write a loss
        return str(cell), f"{quote(cell)} was kept as text. If it is negative, put a minus first."
    try:
        size = number(cell, decimal)
    except AmbiguousError as error:
        return str(cell), f"{error} It was kept as text."
    if size is None:
        return str(cell) or None, ""
    return int(size) if size.denominator == 1 else float(size), ""


def _doubtful_rows(layout: Layout, fields: int) -> list[str]:
    at = layout.places["name"]
    lone = [row for row, cells in layout.lines if cells[at] and sum(map(bool, cells)) == 1]
    others = [(row, cells[:at] + cells[at + 1 :]) for row, cells in layout.lines]
    doubts = {
        "has no name": [row for row, cells in layout.lines if not cells[at]],
        "looks like a total": [row for row, cells in layout.lines if labels.is_total(cells[at])],
        "has only a name": lone if fields and len(lone) < len(layout.lines) / 2 else [],
        "is marked as in a sideboard": [
            row for row, cells in others if {"sideboard", "maybeboard"} & set(map(str.lower, cells))
        ],
        "starts a block that may be a sideboard": _short_last_block(layout),
    }
    return [
        Doubt(f"{some_rows(rows)} {doubt}, but was counted as a card.")
        for doubt, rows in doubts.items()
        if rows
    ]


def _short_last_block(layout: Layout) -> list[int]:
    """The row after a table's only gap, if few cards follow it."""
    gaps = [row for (above, _), (row, _) in pairwise(layout.lines) if row > above + 1]
    if len(gaps) != 1 or (at := layout.places.get("count")) is None:
        return []
    counts = [
        (row, int(COUNT.parse(cells[at]))) for row, cells in layout.lines if cells[at].isdecimal()
    ]
    below = sum(count for row, count in counts if row >= gaps[0])
    return gaps if below <= typed.SIDEBOARD and sum(n for _, n in counts) - below >= 40 else []
