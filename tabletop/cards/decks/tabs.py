"""Which tab of a workbook holds the cards, beside its lookup tables, sums and notes."""

import re
from collections.abc import Sequence
from math import log2

from ..reading import labels, typed
from ..reading.cells import Tab
from ..reading.columns import COUNT, NAME
from ..reading.draft import Draft, find_header
from ..reading.headings import DESCRIBED, key, rank, words_of

CARDS = r"cards?|decks?|(card|deck)list|main|cartes|karten|cartas|carte"
LOOKUP = (
    r"lookups?|icons?|legend|keys?|keywords?|symbols?|glossary|notes?|readme|config|settings?|types"
    r"|colou?rs|stats|statistics|summary|totals?|pivot|changelog|log|defines|ref|reference|old"
    r"|backup|archive|ideas|todo|rules|template|art|images|backs|sideboard"
)
FIELDS = r"(card)?(type|kind|cost|text|effect|rules|ability|description|attack|power|rarity|suit)"


def likeliest(tabs: Sequence[Tab]) -> Tab:
    """By each tab's first rows. Of tabs that are alike, the first."""
    if len(tabs) == 1:
        return tabs[0]
    drafts = [_draft(tab) for tab in tabs]
    longest: dict[tuple[str, ...], int] = {}
    for draft in drafts:
        header = tuple(draft.headings)
        longest[header] = max(longest.get(header, 1), len(draft.lines))
    layouts = [draft.lay_out([NAME, COUNT]) for draft in drafts]
    fields = [
        {key(c) for _, row in one.lines for at, c in enumerate(row) if at != one.places.get("name")}
        for one in layouts
    ]

    def merit(at: int) -> float:
        draft, places, title = drafts[at], layouts[at].places, words_of(drafts[at].title)
        score = log2(longest[tuple(draft.headings)]) / 2
        score += 4 * (any(re.fullmatch(CARDS, w) for w in title) or labels.is_main(draft.title))
        score -= 5 * any(re.fullmatch(LOOKUP, word) for word in title)
        score += min(3, sum(bool(re.fullmatch(FIELDS, key(h))) for h in draft.headings))
        if "count" in places and any(draft.cells(places["count"])):
            score += 2 if (rank(draft.headings[places["count"]], "count") or 0) <= DESCRIBED else 1
        names = set(map(key, draft.cells(places.get("name", 0)))) - {""}
        # A lookup table's names are what another tab's cards have in their columns.
        looked_up = any(
            len(names & seen) > len(names) / 2 for seen in fields[:at] + fields[at + 1 :]
        )
        return score + 2 * ("name" in places) - 3 * looked_up

    return tabs[max(range(len(tabs)), key=merit)]


def _draft(tab: Tab) -> Draft:
    tab = typed.read(tab) or tab
    return Draft("", tab, find_header(tab, (NAME, COUNT))[1])
