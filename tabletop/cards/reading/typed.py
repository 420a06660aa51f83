"""A deck as players type it: a card a line with its copies, among headings and comments."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from ...support.errors import quote
from ..problems import Doubt, some_rows
from . import labels
from .cells import Line, Tab, tidy
from .headings import is_common, rank

COMMENT = r"//|#(?!\d)|!"
FORMS = {
    "first": r"(?:[x×] ?)?(?P<count>\d{1,9})(?: ?[x×*]| ?[-:])? +(?!of )(?P<name>\S.*)",
    "joined": r"(?P<count>\d{1,9}) ?×(?P<name>\D.*)",
    "last": r"(?P<name>.*?[^\s,])(?:,? +[(\[]?[x×*]|×) ?(?P<count>\d{1,4})[)\]]?",
    "times": r"(?P<name>.*\S) +\(?(?P<count>\d{1,4}) ?[x×]\)?",
    "bare": r"(?P<name>.*?[^\s,;|:(=-]) *(?:: ?| - | = | \(| )(?P<count>\d{1,2})\)?",
}
PRINTING = r"(.+?) +\(([A-Z0-9]{3,5})\)(?: [\w-]*\d\w*)?(?: \*\w+\*)?"  # as Magic's tools add it
SIDEBOARD = 15  # at most, after a deck of one of these sizes
DECKS = (60, 80, 100)


class Entry(NamedTuple):
    row: int
    text: str
    form: str = ""  # none for a line with no count
    copies: int = 1
    cells: tuple[str, ...] = ()  # the name, and whatever follows it


def read(tab: Tab) -> Tab | None:
    """The list as a table with a header, or None if the tab is no such list."""
    texts = _texts(tab)
    entries = [_entry(row, text) for row, text in texts]
    if not _is_list(tab, entries):
        return None
    kept, notes = _in_deck(entries)
    if not kept:
        return None
    lines: list[Line] = [(one.row, [str(one.copies), *one.cells]) for one in kept]
    header = ["count", "name"]
    if all(len(cells) == 2 for _, cells in lines):
        for _, cells in lines:
            if printing := re.fullmatch(PRINTING, cells[1]):
                cells[1:], header = printing.groups(), ["count", "name", "set"]
    if all(one.form == "bare" for one in kept):
        notes.append(Doubt("The number that ends each line was taken for the copies."))
    elif len(kept) > 3 and [one.copies for one in kept] == list(range(1, len(kept) + 1)):
        notes.append(Doubt("The numbers were taken for copies, but may just number the lines."))
    return Tab(tab.title, [(0, header), *lines], "", (*tab.notes, *notes), headed=True)


def _texts(tab: Tab) -> list[tuple[int, str]]:
    if not tab.text:
        return [(row, "\t".join(cells).strip()) for row, cells in tab.lines]
    texts = (tidy(line).rstrip(",;") for line in re.split(r"\r*\n|\r", tab.text))
    unquoted = (re.sub(r'^"([^"]*)"$', r"\1", text) for text in texts)
    return [(row, text) for row, text in enumerate(unquoted, 1) if text]


def _entry(row: int, text: str) -> Entry:
    line = re.sub(r"^(?:SB: *|[-*•] +)", "", text, flags=re.IGNORECASE)
    if re.match(COMMENT, line) or len(line) > 300:
        return Entry(row, text)
    line = re.sub(r" +# .*", "", line)
    first, *rest = [cell.strip() for cell in line.split("\t")]
    if rest and (count := re.fullmatch(r"[x×]?(\d{1,3}) ?[x×]?", first, re.IGNORECASE)):
        named = rest[0] and not rest[0].isdecimal()
        return Entry(row, text, "tabbed", int(count[1]), tuple(rest)) if named else Entry(row, text)
    line = " ".join(line.split()) if len(rest) < 2 else ""
    for form, pattern in FORMS.items():
        if found := re.fullmatch(pattern, line, re.IGNORECASE):
            return Entry(row, text, form, int(found["count"]), (found["name"],))
    return Entry(row, text)


def _is_list(tab: Tab, entries: Sequence[Entry]) -> bool:
    lines = [one for one in entries if not re.match(COMMENT, one.text)]
    rows = [one for one in lines if not _is_label(one) and not _is_total(one)]
    counted = [one for one in rows if one.form]
    sure = [one for one in counted if one.form != "bare"]
    if not counted:
        return False
    if [one.copies for one in rows if one.form == "tabbed"] == list(
        range(1, max(4, len(rows) + 1))
    ):
        return False  # a table whose rows are numbered
    if len(sure) == len(rows):
        return True
    by_row = {row: list(filter(None, cells)) for row, cells in tab.lines}
    table = [by_row.get(one.row, []) for one in rows]
    for one, cells in zip(rows[:30], table, strict=False):
        heads = any(map(is_common, cells)) if len(cells) > 1 else rank(one.text, "name") is not None
        if heads and not one.form:
            return False
    if sum(len(cells) > 1 for cells in table) > len(table) / 2 and tab.separator in ",;|":
        return False
    if not sure:  # "Goblin 1" and "Goblin 2" are two cards, and "Area 51" may be one
        names = {one.cells[0] for one in counted}
        return len(names) == len(counted) > 1 and len(counted) >= 0.8 * len(rows)
    marked = any(one.form in ("last", "times", "joined") for one in sure)
    return len(sure) >= len(rows) / (4 if marked else 2)


def _is_label(entry: Entry) -> bool:
    """`Commander` heads a section, and `2 Commander` is a card."""
    return entry.form in ("", "bare") and labels.is_section(entry.text)


def _is_total(entry: Entry) -> bool:
    """`Total: 60`, `60 cards` or `Deck (60)`."""
    if entry.form not in ("", "bare"):
        return entry.cells[0].lower() in ("cards", "total", "cards total")
    return labels.is_total(entry.text) or (entry.form == "bare" and labels.is_main(entry.text))


def _in_deck(entries: list[Entry]) -> tuple[list[Entry], list[str]]:
    forms = [one.form for one in entries if one.form and not _is_label(one)]
    bare = forms.count("bare") > len(forms) / 2 and "first" not in forms
    leading = sum((form in ("first", "tabbed")) - (form in ("last", "times")) for form in forms) > 0
    kept: list[Entry] = []
    outside: dict[str, list[Entry]] = {}
    headings, uncounted = [], []
    section, blocks, last = "", [0], 0
    for at, one in enumerate(entries):
        opens, last = one.row > last + 1 or not last, one.row
        if opens and entries[at - 1].form and not re.search("(?i)side|maybe", section):
            section = ""  # a commander's block ends at the blank line
        following = entries[at + 1 : at + 200]
        comment = bool(re.match(COMMENT, one.text))
        if comment or _is_heading(one, following, bare, opens and leading):
            if labels.is_outside(one.cells[0] if one.form else one.text):
                section = one.text
            elif labels.is_main(one.text) or not (comment or labels.is_group(one.text)):
                section = section if labels.is_total(one.text) else ""
            headings += [one.row] * (not comment and not labels.is_outside(one.text))
            blocks.append(-1)
            continue
        if not one.form or (one.form == "bare" and not bare):
            one = Entry(one.row, one.text, cells=(re.sub(r"^[-*•] +", "", one.text),))
            uncounted += [one.row] * (not section)
        if under := section or ("SB:" if one.text.upper().startswith("SB:") else ""):
            outside.setdefault(under, []).append(one)
        else:
            blocks += [len(kept)] * (opens and bool(kept))
            kept.append(one)
    if not kept:  # a sideboard by itself is the deck
        return [one for group in outside.values() for one in group], []
    notes: list[str] = [
        Doubt(f"The {_copies(group)} cards under {quote(title)} are not in the deck.")
        for title, group in outside.items()
        if any(one.form for one in group)
    ]
    if headings:
        notes.append(f"{some_rows(headings)} is a heading or a total, and not a card.")
    if uncounted:
        notes.append(Doubt(f"{some_rows(uncounted)} has no count, and was taken for one card."))
    if not outside and blocks[-1] > 0 and len(blocks) < len(kept):
        kept, note = _without_last_block(kept, blocks[-1])
        notes.append(note)
    return kept, notes


def _is_heading(one: Entry, following: Sequence[Entry], bare: bool, opens: bool) -> bool:
    if _is_total(one):
        return True
    if not one.form:
        starts = opens and any(e.form or e.row > one.row + 1 for e in following[:1])
        return starts or labels.is_section(one.text) or labels.is_note(one.text)
    if re.search("(?i)(side|maybe) ?board", one.cells[0]) and labels.is_outside(one.cells[0]):
        return True
    if one.form == "bare" and not bare:
        if labels.is_section(one.text):
            return True
    elif not labels.is_group(one.cells[0]):
        return False
    # "24 Lands" or "Red (12)" heads the lines that add up to it.
    block = next(groupby(enumerate(following, one.row + 1), lambda p: p[1].row - p[0]), (0, ()))[1]
    total = 0
    for _, entry in block:
        if not entry.form or labels.is_group(entry.text) or (entry.form == "bare") > bare:
            break
        total += 0 if _is_total(entry) else entry.copies
    return total == one.copies


def _without_last_block(kept: list[Entry], start: int) -> tuple[list[Entry], str]:
    """Magic's tools part the sideboard from the deck by a blank line alone."""
    deck, last = _copies(kept[:start]), _copies(kept[start:])
    block = f"The last block, {last} cards from {quote(kept[start].cells[0])} on,"
    whole = deck in DECKS or (deck >= 40 and last == SIDEBOARD and deck + last not in DECKS)
    if whole and last <= SIDEBOARD:
        advice = "If it is part of the deck, take out the blank line above it."
        return kept[:start], Doubt(f"{block} was left out as a sideboard. {advice}")
    advice = "If it is a sideboard, put the line 'Sideboard' above it."
    return kept, Doubt(f"{block} was counted in the deck. {advice}")


def _copies(entries: Sequence[Entry]) -> int:
    return sum(one.copies for one in entries)
