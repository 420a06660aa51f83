"""A sheet as it was typed: where its header is, and which of its columns is which."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...support.errors import TabletopError, quote, suggest
from ...support.words import listed
from ..problems import Doubt, Problem, some_rows
from . import asides
from . import headings as names
from .cells import HEADROOM, Line, Tab, as_shown, letters
from .choices import NONE, ChoiceError, Reading
from .columns import COUNT, Column
from .numbers import is_number

NOT_COPIES = r"[xyz]|id|cost|cout|price|attack|defen[cs]e|power|health|hp|points|vp|width|height"


class Layout(NamedTuple):
    places: dict[str, int]  # of the columns that were found
    lines: list[Line]  # without repeated headers or a total
    problems: list[Problem]
    notes: list[str]  # what was assumed
    left: asides.Asides  # the rows that are not cards
    kept: set[int]  # those that the designer says are

    def leave_out(self, rows: Mapping[int, str]) -> None:
        gone = [line for line in self.lines if line[0] in rows and line[0] not in self.kept]
        self.left.update((number, rows[number]) for number, _ in gone)
        self.lines[:] = [line for line in self.lines if line[0] not in self.left]
        self.problems[:] = [problem for problem in self.problems if problem.row not in self.left]
        for why in dict.fromkeys(rows[number] for number, _ in gone):
            self.notes.append(_left_out([line for line in gone if rows[line[0]] == why], why))


def _left_out(lines: Sequence[Line], why: str) -> Doubt:
    words = [quote(row_words(cells)) for _, cells in lines[:5]] + (["more"] if lines[5:] else [])
    return Doubt(f"{some_rows([n for n, _ in lines])} {why}, and was left out: {listed(words)}.")


def row_words(cells: Sequence[str]) -> str:
    """Enough of a row to know it by."""
    filled = [as_shown(cell) for cell in cells if cell]
    return next((cell for cell in filled if not is_number(cell)), " ".join(filled))[:60]


class Draft:
    """Headings, and rows of text that are all as wide. Nothing in it has been checked."""

    def __init__(
        self, name: str, tab: Tab, header: int | None, reading: Reading | None = None
    ) -> None:
        """`header` is a place in the tab's lines, or None if the rows have none."""
        self.name = name
        self.title = tab.title
        self.separator = tab.separator
        self.notes = list(tab.notes)
        self.reading = reading or Reading()
        self.left, self.hidden = tab.left, tab.hidden
        lines = tab.lines or [(1, [])]
        self.header_row, headings = (0, []) if header is None else lines[header]
        body = lines if header is None else lines[header + 1 :]
        self.above = lines[: header or 0]
        width = max(_width(cells) for cells in [headings, *[cells for _, cells in body]])
        self.headings = _padded(headings, width)
        self.lines = [(number, _padded(cells, width)) for number, cells in body]
        # A spreadsheet writes every row as wide as the header, so a wider one was split in two.
        self.spilt = len(headings) if tab.separator and header is not None else width

    def cells(self, at: int) -> list[str]:
        return [cells[at] for _, cells in self.lines]

    def label(self, at: int) -> str:
        return " ".join(self.headings[at].split())[:60] or letters(at)

    def problem(self, row: int, at: int, message: str) -> Problem:
        return Problem(row, self.label(at), message, at)

    def is_numeric(self, at: int) -> bool:
        filled = [cell for cell in self.cells(at)[:200] if cell]
        return sum(map(is_number, filled)) > len(filled) / 2

    def lay_out(self, columns: Sequence[Column], given: dict[str, int] | None = None) -> Layout:
        """Find the columns, beside those whose places are `given`."""
        kept = {number for number, is_card in self.reading.rows.items() if is_card}
        layout = Layout({**(given or {}), **self.chosen()}, list(self.lines), [], [], {}, kept)
        own = {names.key(column.name): column for column in columns}
        for column in columns:
            if column.name not in (*layout.places, *self.reading.columns):
                free = [
                    at
                    for at, heading in enumerate(self.headings)
                    if own.get(names.key(heading), column) is column
                    and at not in layout.places.values()
                ]
                self._place(column, free, layout)
        if self.above:
            layout.notes.append(_left_out(self.above, "is above the header"))
        layout.lines[:] = [line for line in layout.lines if any(line[1])]
        header = [names.key(heading) for heading in self.headings]
        repeats = [
            number
            for number, cells in layout.lines
            if cells[1:]
            and all(names.key(cell) == one for cell, one in zip(cells, header, strict=True))
        ]
        rules = [n for n, cells in layout.lines if re.fullmatch(r"[-=:_]{3,}", "".join(cells))]
        layout.leave_out(dict.fromkeys(rules, "is a ruled line"))
        unwanted = [number for number, is_card in self.reading.rows.items() if not is_card]
        layout.leave_out(dict.fromkeys(unwanted, "is not wanted"))
        layout.leave_out({**self.left, **dict.fromkeys(repeats, "repeats the header")})
        for number, cells in layout.lines:
            self._check_spill(number, cells, layout)
        layout.leave_out(asides.totals(layout.lines, layout.places, self.separator))
        if hidden := [number for number, _ in layout.lines if number in self.hidden]:
            layout.notes.append(Doubt(f"{some_rows(hidden)} is hidden, but was counted."))
        return layout

    def labels(self) -> list[str]:
        return [self.label(at) for at in range(len(self.headings))]

    def distinct_labels(self) -> list[str]:
        labels = self.labels()
        return [f"{x} ({letters(at)})" if x in labels[:at] else x for at, x in enumerate(labels)]

    def chosen(self) -> dict[str, int]:
        """The places of the columns that the designer has named."""
        places = {}
        for column, heading in self.reading.columns.items():
            fits = names.named(heading, self.labels())
            if len({self.label(at) for at in fits}) > 1:
                both = listed([quote(self.label(at)) for at in fits], "or")
                raise TabletopError(f"{quote(heading)} may be {both}. Give its whole heading.")
            if fits:
                places[column] = fits[0]
            elif heading != NONE:
                nearest = suggest(heading, self.labels())
                raise TabletopError(f"{self.name} has no column {quote(heading)}. {nearest}")
        return places

    def described(self, places: Mapping[str, int]) -> str:
        """Which tab, header and columns were taken."""
        tab = f"The tab {quote(self.title)} was read. " if self.title else ""
        if self.header_row:
            header = f"The header is row {self.header_row}."
        elif any(self.headings):
            header = "Each entry is a card."
        else:
            header = "It has no header, so its columns go by their letters."
        taken = [f"{column} from {quote(self.label(at))}" for column, at in places.items()]
        return f"{tab}{header} It takes {listed(taken)}." if taken else tab + header

    def _place(self, column: Column, free: list[int], layout: Layout) -> None:
        ranks = {at: names.rank(self.headings[at], column.name) for at in free}
        ranked = sorted((rank, at) for at, rank in ranks.items() if rank is not None)
        for rank, at in ranked:
            label = quote(self.label(at))
            if not self._may_be(column, at, rank % 10):
                continue
            if column.name in layout.places:
                first = layout.places[column.name]
                if self.cells(at) == self.cells(first):
                    continue
                if column is COUNT and names.DESCRIBED in (rank, ranks[first]):
                    taken = quote(self.label(first))
                    layout.notes.append(Doubt(f"The copies came from {taken}, and not {label}."))
                elif rank == ranks[first]:
                    both = f"Columns {letters(first)} and {letters(at)} both give the {column.name}"
                    advice = f"{both}, and they differ. Remove or rename one of them."
                    layout.problems.append(self.problem(self.header_row, at, advice))
            elif (
                column is COUNT and rank % 10 > names.DESCRIBED and self._numbers_the_rows(at, rank)
            ):
                advice = "If it gives their copies, call it 'count'."
                layout.notes.append(
                    Doubt(f"{label} seems to number the cards, so each is counted once. {advice}")
                )
            else:
                layout.places[column.name] = at
                if column is COUNT and rank:
                    layout.notes.append(Doubt(f"{label} was taken for the number of copies."))

    def _may_be(self, column: Column, at: int, rank: int) -> bool:
        heading = names.key(self.headings[at])
        if column is not COUNT:  # "nombre" is a name in Spanish, and a number in French
            return heading != "nombre" or not self.is_numeric(at)
        if heading == "x" and any("y" in names.words_of(other) for other in self.headings):
            return False
        return (rank < names.VAGUE and rank != names.DESCRIBED) or self.has_counts(at)

    def has_counts(self, at: int) -> bool:
        filled = [cell.strip("xX× ") for cell in self.cells(at)[:200] if cell]
        return sum(map(is_number, filled)) > len(filled) / 2

    def doubt_of_copies(self, layout: Layout) -> list[str]:
        """A note, if some cards or all are counted once for want of a number."""
        if (at := layout.places.get("count")) is not None:
            blank = [number for number, cells in layout.lines if not cells[at]]
            return [Doubt(f"{some_rows(blank)} has no count, so it has one copy.")] if blank else []
        note = "No column gives the number of copies, so there is one of each card."
        spare = [
            quote(self.label(at))
            for at, heading in enumerate(self.headings)
            if at not in layout.places.values()
            and not re.fullmatch(NOT_COPIES, names.key(heading))
            and self.has_counts(at)
        ]
        if spare:
            return [Doubt(f"{note} If {listed(spare[:6], 'or')} gives them, call it 'count'.")]
        return [note]

    def _numbers_the_rows(self, at: int, rank: int) -> bool:
        serials = [int(cell) for cell in self.cells(at) if cell.isdecimal() and len(cell) < 20]
        if rank % 10 == names.SERIAL:  # "#" and "No." more often do than not
            return len(serials) > 1 and all(a < b for a, b in pairwise(serials))
        return len(serials) >= 6 and sorted(serials) == [
            min(serials) + step for step in range(len(serials))
        ]

    def _check_spill(self, number: int, cells: list[str], layout: Layout) -> None:
        for at in range(self.spilt, len(cells)):
            if cells[at] and not self.headings[at]:
                advice = (
                    f"{quote(cells[at])} is past the last heading. If a cell of this row has "
                    f"{self.separator!r} in it, put that cell in quotes. Or give this a heading."
                )
                layout.problems.append(self.problem(number, at, advice))
                return


def find_header(tab: Tab, columns: Sequence[Column]) -> tuple[int, int]:
    """How many of the columns the likeliest header names, and its place in the tab's lines."""
    best, place = (0, False), 0
    for at, (number, cells) in enumerate(tab.lines[:HEADROOM]):
        if tab.header not in (None, number):
            continue
        filled = [cell for cell in cells if cell]
        named = sum(any(names.rank(c, col.name) is not None for c in filled) for col in columns)
        # A lone word such as "Cards" may be a title.
        if (merit := (named, len(filled) > 1)) > best:
            best, place = merit, at
        if named == len(columns):
            break
    return best[0], place


def row_at(tab: Tab, header: str) -> int:
    """The place in a tab's lines of the header that the designer has named."""
    numbers = [str(number) for number, _ in tab.lines]
    if header not in numbers:
        raise TabletopError(f"The header must be the number of a filled row, not {quote(header)}.")
    return numbers.index(header)


def which_tab(name: str, tabs: Sequence[Tab]) -> ChoiceError:
    titles = [tab.title for tab in tabs]
    question = f"In {name}, the tabs {listed(map(quote, titles))} fit equally. Which is meant?"
    how = f"Give the file as '{name}#{titles[0]}', or call that tab 'Cards'."
    return ChoiceError(question, how, "tab", {title: title for title in titles})


def _width(cells: list[str]) -> int:
    width = len(cells)
    while width and not cells[width - 1]:
        width -= 1
    return width


def _padded(cells: list[str], width: int) -> list[str]:
    return cells[:width] + [""] * (width - len(cells))
