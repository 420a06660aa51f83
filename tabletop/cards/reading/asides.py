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
    at, named = places.get("count"), places.get("name")
    copies = blanks = last = above = most = 0
    starts = {(0, 0)}  # those sums, at each break from which a total may count
    for number, cells in lines:
        count, words = None, [cell for cell in cells if cell and not is_number(cell)]
        if at is not None and cells[at]:
            with suppress(TabletopError):
                count = int(COUNT.parse(cells[at], separator))
        adds_up = above and any(count in (copies - c, copies - c + blanks - b) for c, b in starts)
        filled, label = sum(map(bool, cells)), words[0] if len(words) == 1 else ""
        # A total may be out of date, but is still more than any one card's copies.
        large = above > 1 and filled > 1 and (count or 1e9) > most and "total" in key(label)
        # "Total War" with 2 copies may follow one card with 2.
        hints = (above > 1 and labels.mentions_total(label)) or "subtotal" in map(key, words)
        nameless = not words and named is not None and not cells[named]
        if ((adds_up or large) and labels.is_total(label)) or (adds_up and (hints or nameless)):
            found[number] = "is a total"
        else:
            if number > last + 1:
                starts = {(0, 0), (copies, blanks), max(starts)}
            copies, blanks = copies + (count or 0), blanks + (count is None)
            above, most = above + 1, max(most, count or 0)
        if number in found or filled == 1:
            starts = {(0, 0), (copies, blanks), max(starts)}
        last = number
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
        stands = lone and opens and number + 1 in cards and (counted is not None or text.isupper())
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
