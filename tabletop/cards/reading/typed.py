"""A deck as players type it: a card a line with its copies, among headings and comments."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...support.errors import quote
from ..problems import Doubt, some_rows
from . import labels
from .cells import Line, Tab, text_lines, tidy
from .headings import is_common, rank

COMMENT = r"//|#(?!\d)|!"
FORMS = {
    "first": r"(?:[x×] ?)?(?P<count>\d{1,9})(?: ?[x×*]| ?[-:])? +(?!of )(?P<name>\S.*)",
    "joined": r"(?P<count>\d{1,9}) ?×(?P<name>\D.*)",
    "last": r"(?P<name>.*?[^\s,])(?:,? +[(\[]?[x×*]|×) ?(?P<count>\d{1,4})[)\]]?",
    "times": r"(?P<name>.*\S) +\(?(?P<count>\d{1,4}) ?[x×]\)?",
    "bare": r"(?P<name>.*?[^\s,;|:(=-]) *(?:: ?| - | = | \(| )(?P<count>\d{1,2})\)?",
}
# What deck sites put after a name: a printing such as `(m21) 52★`, and then tags.
TAGS = r"(?: +(?:\[[^\]]*\]|\^[^^]*\^|\*\w+\*|#(?!\d).*))*"
PRINTING = r" +\((?P<set>\w{2,6})\)(?: (?P<number>\S*\d\S*))?"
SUFFIXED = re.compile(rf"(?P<name>.+?)(?:{PRINTING})?(?P<tags>{TAGS})")
EXPORTED = r" \(([A-Z\d]{3,5}|[a-z]+\d\w*)\)| \(\w+\) \S*\d| #\D"  # unlike "Potion (big)"
SET = r" \(\w{3}\)$"
SIDEBOARD = 15  # at most, after a deck of one of these sizes
DECKS = (60, 80, 100)
HEADING, OUTSIDE = "is a heading, a comment or a total", "is in a sideboard or the like"


class Entry(NamedTuple):
    row: int
    text: str
    form: str = ""  # none for a line with no count
    copies: int = 1
    cells: tuple[str, ...] = ()  # the name, and whatever follows it


def read(tab: Tab) -> Tab | None:
    """The list as a table with a header, or None if the tab is no such list."""
    entries = [_entry(row, text) for row, text in texts(tab)]
    if not _is_list(tab, entries):
        return None
    forms = [one.form for one in entries if one.form and not _is_label(one)]
    bare = forms.count("bare") > len(forms) / 2 and "first" not in forms
    if not bare:  # among counted cards, "Area 51" is a name
        entries = [Entry(one.row, one.text) if one.form == "bare" else one for one in entries]
    left = _left_out(entries, leading=not bare and not {"last", "times"} & set(forms))
    kept = [one for one in entries if one.row not in left]
    if not kept:
        return None
    notes = [*tab.notes, *_last_block(kept, left)]
    if uncounted := [one.row for one in kept if not one.form]:
        notes.append(Doubt(f"{some_rows(uncounted)} has no count, and was taken for one card."))
    if bare:
        notes.append(Doubt("The number that ends each line was taken for the copies."))
    elif len(kept) > 3 and [one.copies for one in kept] == list(range(1, len(kept) + 1)):
        notes.append(Doubt("The numbers were taken for copies, but may just number the lines."))
    return Tab(tab.title, _table(entries), "", tuple(notes), header=0, left=left)


def texts(tab: Tab) -> list[tuple[int, str]]:
    """Each filled line, whole."""
    if not tab.text:
        return [(row, "\t".join(cells).strip()) for row, cells in tab.lines]
    lines = ((row, tidy(line).rstrip(",;")) for row, line in text_lines(tab.text))
    return [(row, re.sub(r'^"([^"]*)"$', r"\1", text)) for row, text in lines if text]


def _table(entries: Sequence[Entry]) -> list[Line]:
    """What follows a name goes in columns of its own."""
    rows = [one.cells or (re.sub(r"^[-*•] +", "", one.text),) for one in entries]
    header, found = ["name"], [SUFFIXED.fullmatch(cells[0][:300]) for cells in rows]
    cards = [one.text for one in entries if one.form]
    exported = any(re.search(EXPORTED, x) for x in cards) or all(re.search(SET, x) for x in cards)
    if max(map(len, rows)) == 1 and (exported or any(map(_is_tagged, entries))):
        header += [part for part in ("set", "number", "tags") if any(m and m[part] for m in found)]
        rows = [
            tuple((parts[part] or "").strip() for part in header) if parts and one.form else cells
            for one, parts, cells in zip(entries, found, rows, strict=True)
        ]
    lines = [(one.row, [str(one.copies), *row]) for one, row in zip(entries, rows, strict=True)]
    return [(0, ["count", *header]), *lines]


def _entry(row: int, text: str) -> Entry:
    line = re.sub(r"^(?:SB: *|[-*•] +)", "", text, flags=re.IGNORECASE)
    if re.match(COMMENT, line) or len(line) > 300:
        return Entry(row, text)
    line, comment = re.split(r"(?= # )|$", line, maxsplit=1)
    first, *rest = [cell.strip() for cell in line.split("\t")]
    if rest and (count := re.fullmatch(r"[x×]?(\d{1,3}) ?[x×]?", first, re.IGNORECASE)):
        named = rest[0] and not rest[0].isdecimal()
        return Entry(row, text, "tabbed", int(count[1]), tuple(rest)) if named else Entry(row, text)
    line = " ".join(line.split()) if len(rest) < 2 else ""
    for form, pattern in FORMS.items():
        if found := re.fullmatch(pattern, line, re.IGNORECASE):
            return Entry(row, text, form, int(found["count"]), (found["name"] + comment,))
    return Entry(row, text)


def _is_list(tab: Tab, entries: Sequence[Entry]) -> bool:
    rows = [one for one in entries if not re.match(COMMENT, one.text) and not _is_label(one)]
    counted = [one for one in rows if one.form]
    sure = [one for one in counted if one.form != "bare"]
    tabbed = [one.copies for one in rows if one.form == "tabbed"]
    if not counted or tabbed == list(range(1, max(4, len(rows) + 1))):  # or the rows are numbered
        return False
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
    """`Commander`, `Total: 60` and `60 cards` are no cards, but `2 Commander` is."""
    if entry.form in ("", "bare"):
        return labels.is_section(entry.text) or labels.is_total(entry.text)
    return bool(re.fullmatch(r"(?i)cards|(cards )?total|(side|maybe) ?board", entry.cells[0]))


def _is_tagged(entry: Entry) -> bool:
    found = entry.form and re.search(r"[\[(#^`].*", entry.text)
    tags = re.split(r"[][(){}#^`,]", found[0]) if found else []
    return entry.text.upper().startswith("SB:") or any(map(labels.is_outside, tags))


def _left_out(entries: Sequence[Entry], leading: bool) -> dict[int, str]:
    left, section = {}, ""
    for at, one in enumerate(entries):
        opens = not at or one.row > entries[at - 1].row + 1
        if opens and entries[at - 1].form and not re.search("(?i)side|maybe", section):
            section = ""  # a commander's block ends at the blank line
        comment = re.match(COMMENT, one.text)
        if comment or _is_heading(one, entries[at + 1 : at + 200], opens and leading):
            left[one.row] = HEADING
            if labels.is_outside(one.cells[0] if one.form else one.text):
                section = one.text
            elif labels.is_main(one.text) or not (
                comment or labels.is_group(one.text) or labels.is_total(one.text)
            ):
                section = ""
        elif section or _is_tagged(one):
            left[one.row] = OUTSIDE
    if len(left) == len(entries):  # a sideboard by itself is the deck
        return {row: why for row, why in left.items() if why != OUTSIDE}
    return left


def _is_heading(one: Entry, following: Sequence[Entry], opens: bool) -> bool:
    if not one.form:
        numbered = re.search(r"(: ?| - |[(\[])\d+( cards)?[)\]]?$", one.text)
        over = any(next_one.form or next_one.row > one.row + 1 for next_one in following[:1])
        return bool((opens or numbered) and over) or _is_label(one) or labels.is_note(one.text)
    if not labels.is_group(one.cells[0]):
        return _is_label(one) and (one.form != "bare" or not labels.is_outside(one.text))
    # "24 Lands" heads the lines that add up to it.
    block = []
    for row, entry in enumerate(following, one.row + 1):
        if entry.row != row or not entry.form or labels.is_group(entry.text) or _is_label(entry):
            break
        block.append(entry.copies)
    return one.copies in (sum(block), len(block))


def _last_block(kept: Sequence[Entry], left: dict[int, str]) -> list[str]:
    """Magic's tools part the sideboard from the deck by a blank line alone."""
    gaps = [at for at in range(1, len(kept)) if kept[at].row > kept[at - 1].row + 1]
    if not 0 < len(gaps) < len(kept) - 1 or OUTSIDE in left.values():
        return []
    block = kept[gaps[-1] :]
    if any(row > kept[gaps[-1] - 1].row for row in left):  # it has a heading
        return []
    last = sum(one.copies for one in block)
    deck = sum(one.copies for one in kept) - last
    whole = deck in DECKS or (deck >= 40 and last == SIDEBOARD and deck + last not in DECKS)
    if whole and last <= SIDEBOARD:
        left.update((one.row, "is in a last block that fits a sideboard") for one in block)
        return []
    named = f"The last block, {last} cards from {quote(block[0].text.split(' ', 1)[-1])} on,"
    return [Doubt(f"{named} was counted. If it is a sideboard, put 'Sideboard' above it.")]
