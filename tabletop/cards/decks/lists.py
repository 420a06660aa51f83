"""Reads a card list of any game at all: a name and a count for each card, and its own fields."""

import re
from contextlib import suppress
from itertools import pairwise
from typing import Any

from ...engine.pieces import Row, Rows
from ...support.errors import TabletopError, quote, suggest
from ..problems import MAX_PROBLEMS, Doubt, Problem, SheetError, some_rows
from ..reading import asides, headings, labels, typed
from ..reading.cells import (
    HEADROOM,
    MAX_COPIES,
    Figure,
    Spoilt,
    Tab,
    as_shown,
    check_length,
    letters,
)
from ..reading.choices import LINES, NONE, ChoiceError, Reading
from ..reading.columns import COUNT, NAME
from ..reading.draft import Draft, Layout, row_at
from ..reading.files import naming, read_tabs
from ..reading.numbers import AmbiguousError, is_number, measure, number
from .tabs import the_cards

FIELDS = "id type kind cost text effect rules description question answer category art image"
CODE = r"[^\W\d]{0,6}[-_ #.]?\d[\w./-]*"  # such as K01 or BASE-007


def draft_list(source: Any, reading: Reading | None = None) -> Draft:
    """The tab that holds the cards, with its header found."""
    reading = reading or Reading()
    name, tabs = read_tabs(source)
    chosen = [tab for tab in tabs if reading.tab.casefold() in ("", tab.title.casefold())]
    with naming(name):
        if not chosen:
            nearest = suggest(reading.tab, [tab.title for tab in tabs])
            raise TabletopError(f"It has no tab {quote(reading.tab)}. {nearest}")
        if not tabs[0].lines:
            raise TabletopError("It has no cards.")
        tab, header = the_cards(name, chosen).whole(), None
        if reading.header == LINES:
            tab = Tab(tab.title, [(n, [text]) for n, text in typed.texts(tab)], notes=tab.notes)
        elif reading.header not in ("", NONE):
            header = row_at(tab, reading.header)
        elif not reading.header:
            if tab.header is None and (listed := typed.read(tab)):
                tab = listed._replace(hidden=tab.hidden)
            header = _header(name, tab) if tab.header is None else row_at(tab, str(tab.header))
        check_length(len(tab.lines) - (0 if header is None else header + 1))
    draft = Draft(name, tab, header, reading)
    if header is None:
        draft.notes.append("It has no header, so its columns go by their letters.")
    if others := [quote(other.title) for other in tabs if other.title not in (tab.title, "Look")]:
        read = f"The tab {quote(tab.title)} was read, and not {' or '.join(others)}."
        draft.notes.append(read if reading.tab else Doubt(read))
    return draft


def read_list(draft: Draft, layout: Layout) -> tuple[Rows, list[dict[str, str]], list[str]]:
    """The cards; their other cells as they were typed, by heading; and what was assumed."""
    fields = _fields(draft, layout)
    places, problems, notes = layout.places, list(layout.problems), [*draft.notes, *layout.notes]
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
                unread.setdefault(at, Doubt(f"Row {row}, column {draft.label(at)}: {doubt}"))
        cards.append(card)
    if problems:
        raise SheetError(draft.name, sorted(problems)[:MAX_PROBLEMS])
    if not cards:
        raise TabletopError(f"{draft.name} has a header, but no cards under it.")
    if sum(card["count"] for card in cards) > MAX_COPIES:
        raise TabletopError(f"{draft.name} has over {MAX_COPIES:,} cards, the most for a deck.")
    titles = draft.distinct_labels()
    shown = [{titles[at]: as_shown(cells[at]) for at in fields} for _, cells in layout.lines]
    return cards, shown, [*notes, *unread.values(), *_doubtful_rows(layout, len(fields))]


def _blank(column: str, row: int) -> str:
    return f"(row {row})" if column == "name" else ""


def _header(name: str, tab: Tab) -> int | None:
    """A row that names its columns, or that is unlike the rows under it. In doubt, it asks."""
    numbers = [number for number, _ in tab.lines]
    rows = [[cell for cell in cells if cell] for _, cells in tab.lines[:HEADROOM]]
    usual = sorted(map(len, rows))[len(rows) // 2]
    first = next(at for at, row in enumerate(rows) if len(row) >= min(usual, max(2, usual / 2)))
    named = []
    for at, row in enumerate(rows):
        common = {headings.rank(c, "name") is None for c in row if headings.is_common(c)}
        # Further down, a word such as "Card" is a card, unless all above it is a title.
        titled = at and numbers[at - 1] + 1 < numbers[at] <= 5 and "name" in row[0].lower()
        starts = at == first or titled
        if len(common) > 1 or (common and (starts or len(row) > max(map(len, rows[:at] or [row])))):
            named.append((len(common), len(row), -at))
    if named:
        return -max(named)[2]
    if usual == 1 or any(map(is_number, rows[first])):
        return None
    top, body = tab.lines[first][1], [cells for _, cells in tab.lines[first + 1 : HEADROOM]]
    under = [
        (c, [row[at] for row in body if any(row[at : at + 1])]) for at, c in enumerate(top) if c
    ]
    prose = tab.separator == "," and not re.search(r",\S", tab.text)
    if any(headings.key(c) in FIELDS.split() for c, _ in under):
        return first
    if not prose and any(c in cells or (c[-1] in ".?!" and " " in c) for c, cells in under):
        return None
    if any(sum(measure(c) is not None for c in cells) > len(cells) / 2 for _, cells in under):
        return first
    n = str(numbers[first])
    answers = {n: f"Row {n} is the header", NONE: "It is a card", LINES: "Each line is a name"}
    raise ChoiceError(
        f"In {name}, is row {n} ({quote(', '.join(rows[first]))}) the header, or a card?",
        f"Give header={n} or header='none', or header='lines' if each whole line is a name. "
        "A command takes --header.",
        "header",
        answers,
    )


def lay_out(draft: Draft) -> Layout:
    """Which columns give the names and the copies, and which rows are cards."""
    titles, given = draft.labels(), draft.chosen()
    uncounted = draft.reading.columns.get("count") == NONE and "count" not in given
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
        filled = [at for at in named or spare if any(draft.cells(at))]
        worded = [at for at in filled if not _holds_codes(draft, at)] or filled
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
            layout.leave_out(asides.in_any_list(layout.lines, layout.places, draft.headings))
    if not uncounted:
        layout.notes.extend(draft.doubt_of_copies(layout))
    return layout


def _holds_codes(draft: Draft, at: int) -> bool:
    cells = [cell for cell in draft.cells(at)[:200] if cell]
    coded = headings.key(draft.headings[at]) in ("id", "code", "slug", "ref", "sku")
    return coded or all(re.fullmatch(CODE, cell) for cell in cells) or draft.is_numeric(at)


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
        if cell.endswith("%") and (share := measure(cell, decimal or ".")) and share[1] == "%":
            size = share[0]
    except AmbiguousError as error:
        return str(cell), f"{error} It was kept as text."
    if size is None:
        return str(cell) or None, ""
    return int(size) if size.denominator == 1 else float(size), ""


def _doubtful_rows(layout: Layout, fields: int) -> list[str]:
    at = layout.places["name"]
    lone = [row for row, cells in layout.lines if cells[at] and sum(map(bool, cells)) == 1]
    doubts = {
        "has no name": [row for row, cells in layout.lines if not cells[at]],
        "looks like a total": [row for row, cells in layout.lines if labels.is_total(cells[at])],
        "has only a name": lone if fields and len(lone) < len(layout.lines) / 2 else [],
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
    counts = [(row, int(cells[at])) for row, cells in layout.lines if cells[at].isdecimal()]
    below = sum(count for row, count in counts if row >= gaps[0])
    return gaps if below <= typed.SIDEBOARD and sum(n for _, n in counts) - below >= 40 else []
