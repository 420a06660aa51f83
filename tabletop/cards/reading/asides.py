"""The rows of a table that are not cards: totals, section headings, notes and a sideboard."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from statistics import median_high

from ...support.errors import TabletopError
from ..problems import Doubt, some_rows
from . import labels
from .cells import Line
from .columns import COUNT
from .headings import key
from .numbers import is_number

SENTENCE = 7  # words; a card's name has fewer
Asides = dict[int, str]  # by a row's number, what it is instead


def left_out(asides: Asides) -> list[str]:
    by_kind: dict[str, list[int]] = {}
    for number, kind in sorted(asides.items()):
        by_kind.setdefault(kind, []).append(number)
    return [Doubt(f"{some_rows(rows)} {kind}, and was left out.") for kind, rows in by_kind.items()]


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


def in_any_list(lines: Sequence[Line], places: Mapping[str, int]) -> Asides:
    """A row is judged by how much emptier it is than the cards, and by where it stands."""
    named, counted = places["name"], places.get("count")
    sizes = {number: sum(map(bool, cells)) for number, cells in lines}
    cards = [(number, cells) for number, cells in lines if cells[named] and sizes[number] > 1]
    if not cards:
        marked = [(n, cells[named]) for n, cells in lines if len(cells) == 1]
        return {
            n: "is a note" for n, text in marked if text.startswith("//") or labels.is_note(text)
        }
    usual = median_high(sizes[number] for number, _ in cards)
    values = {key(c) for _, cells in cards[:500] for at, c in enumerate(cells) if at != named}
    shouted = any(cells[named].isupper() for _, cells in cards)
    full = {number for number, _ in cards}
    last_card = cards[-1][0]
    # Lone names that stand where a heading would: at the top or after a gap, and over a card.
    lone = [number for number, cells in lines if sizes[number] == 1 and cells[named]]
    over = [n for n in lone if n + 1 in full and (n - 1 not in sizes or lone[0] == lines[0][0])]
    headings = set(over if usual > 2 or len(over) == len(lone) > 1 else ())
    if len(lone) > len(cards):
        headings = set()
    found: Asides = {}
    outside = below = False
    for number, cells in lines:
        name, text = cells[named], next(filter(None, cells))
        has_count = counted is not None and any(map(str.isdecimal, cells[counted][:2]))
        below = below or (number > last_card and number - 1 not in sizes)
        if sizes[number] == 1 and not has_count:
            is_heading = (
                labels.is_section(text)
                or _heads(text, values)
                or (number + 1 in full and text.isupper() and not shouted)
                or number in headings
            )
            if is_heading and number < last_card and not labels.is_note(text):
                found[number] = "heads a section"
                was_outside, outside = outside, labels.is_outside(text)
                outside = outside or (was_outside and labels.is_group(text))
            elif not name or below or labels.is_note(text) or len(text.split()) >= SENTENCE:
                found[number] = "is a note"
        elif not has_count and labels.is_note(text) and text == cells[0] and sizes[number] < 3:
            found[number] = "is a note"
        elif not name and not has_count and (below or sizes[number] <= usual / 2):
            found[number] = "has no name"
        if outside and number not in found:
            found[number] = "is in a sideboard or the like"
    return {} if full <= found.keys() else found


def _heads(text: str, values: set[str]) -> bool:
    """Whether it is `Spells` or `Spell cards`, over cards that have `spell` in a column."""
    word = key(text)
    return any(
        one and one in values for one in [word.removesuffix("cards"), *labels.singulars(word)]
    )
