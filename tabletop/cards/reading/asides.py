"""The rows of a table that are not cards: totals, section headings, notes and a sideboard."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from ...support.errors import TabletopError
from . import labels
from .cells import Line
from .columns import COUNT
from .headings import key
from .numbers import is_number

Asides = dict[int, str]  # by a row's number, what it is instead


def totals(lines: Sequence[Line], places: Mapping[str, int], separator: str) -> Asides:
    """Rows that hold a label at most, and say that they are totals or add up those above."""
    found: Asides = {}
    # Of all rows, of those since the last total, and of those since a break: copies, and blanks.
    sums = [[0, 0], [0, 0], [0, 0]]
    at, named = places.get("count"), places.get("name")
    last = above = most = 0
    for number, cells in lines:
        if number > last + 1 and sum(map(bool, cells)) > 1 and named is not None and cells[named]:
            sums[2] = sums[2] if labels.mentions_total(cells[named]) else [0, 0]
        last, count = number, None
        if at is not None and cells[at]:
            with suppress(TabletopError):
                count = int(COUNT.parse(cells[at], separator))
        words = [cell for cell in cells if cell and not is_number(cell)]
        adds_up = above > 0 and any(count in (n, n + blanks) for n, blanks in sums)
        if not words:
            is_total = adds_up and named is not None and not cells[named]
        else:
            # A total may be out of date, but is still more than any one card's copies.
            large = above > 1 and len(words) < sum(map(bool, cells)) and (count or 1e9) > most
            says = large and labels.is_total(words[0]) and "total" in key(words[0])
            # "Total War" with 2 copies may follow one card with 2.
            hints = labels.mentions_total(words[0]) and (above > 1 or labels.is_total(words[0]))
            is_total = len(words) == 1 and (says or (adds_up and hints))
            if len(words) == 2:  # "Subtotal" beside the kind that it counts
                is_total = adds_up and any(key(word) == "subtotal" for word in words)
        if is_total:
            found[number] = "is a total"
            sums[1:] = [0, 0], [0, 0]
            continue
        above, most = above + 1, max(most, count or 0)
        for one in sums:
            one[count is None] += 1 if count is None else count
        if count is None and sum(map(bool, cells)) == 1:
            sums[2] = [0, 0]
    return found


def in_game_sheet(lines: Sequence[Line], places: Mapping[str, int], kinds: Sequence[str]) -> Asides:
    """Only rows that could not be cards. One that may be unfinished is left to be reported."""
    found: Asides = {}
    known = set(map(key, kinds))
    for number, cells in lines:
        filled = [cell for cell in cells if cell]
        if not any(cells[at] for at in places.values()):
            found[number] = "has nothing in the game's columns"
        elif len(filled) == 1 and (len(kinds) > 1 or not cells[places.get("name", 0)]):
            if labels.is_note(filled[0]):
                found[number] = "is a note"
            elif labels.is_section(filled[0]) or _heads(filled[0], known):
                found[number] = "heads a section"
    return found


def in_any_list(lines: Sequence[Line], places: Mapping[str, int], header: Sequence[str]) -> Asides:
    """Rows with no count that say what they are, or that stand apart from the cards."""
    named, counted = places["name"], places.get("count")
    filled = {number: list(filter(None, cells)) for number, cells in lines}
    cards = {number: cells for number, cells in lines if cells[named] and filled[number][1:]}
    if not cards:
        return {n: "is a note" for n, row in filled.items() if row[0].startswith(("//", "# "))}
    values = {key(c) for cells in cards.values() for at, c in enumerate(cells) if at != named}
    found: Asides = {}
    outside, below, last = False, False, max(cards)
    for number, cells in lines:
        text, opens = filled[number][0], number - 1 not in filled
        below = below or (number > last and opens)
        has_count = counted is not None and any(map(str.isdecimal, cells[counted][:2]))
        lone = len(filled[number]) == 1 and not has_count
        says = lone and (labels.is_section(text) or _heads(text, values))
        stands = lone and opens and number + 1 in cards and counted is not None
        if (says or stands) and number < last and not labels.is_note(text):
            found[number] = "heads a section"
            outside = labels.is_outside(text) or (outside and labels.is_group(text))
        elif (lone and below) or (not has_count and labels.is_note(text) and text == cells[0]):
            found[number] = "is a note"
        elif not cells[named] and not has_count and (below or lone):
            found[number] = "has no name"
        elif outside or _is_tagged(cells, header, named):
            found[number] = "is in a sideboard or the like"
    return {} if cards.keys() <= found.keys() else found


def _is_tagged(cells: Sequence[str], header: Sequence[str], named: int) -> bool:
    """By a cell that says `Sideboard`, or by a tick under that heading."""
    tags = (
        h if c.lower() in ("true", "yes", "x") else c for h, c in zip(header, cells, strict=True)
    )
    return any(
        key(tag) in ("sideboard", "maybeboard") for at, tag in enumerate(tags) if at != named
    )


def _heads(text: str, values: set[str]) -> bool:
    """Whether it is `Spells` or `Spell cards`, over cards that have `spell` in a column."""
    word = key(text)
    return any(
        one and one in values for one in [word.removesuffix("cards"), *labels.singulars(word)]
    )
