"""What a column's heading means, under the names that card tools and designers give it."""

import re
import unicodedata
from functools import lru_cache

# Each column's other names, best first. Names in one group are equally good.
OTHER_NAMES = {
    "name": ("cardname", "title cardtitle", "names nom nombre nome naam", "card carte karte"),
    "count": (
        "qty quantity copies duplication cardcount counts quant qnt cnt numcopies numberofcopies "
        "noofcopies ofcopies numberofcards numcards copycount cardqty cardquantity deckcount "
        "countindeck qtyindeck howmany anzahl quantite qte cantidad quantita aantal",
        "num amount amt copy duplicates repeat frequency freq indeck",
        "number n x",
        "# no nr",
    ),
    "kind": ("cardkind", "type cardtype", "category"),
    "effect": ("effects cardeffect",),
    "defence": ("defense",),
}
# Beside one of these, the column's own name is no better: a sheet with both must agree.
AS_GOOD = ("count", "effect", "defence")


@lru_cache(maxsize=1024)
def key(heading: str) -> str:
    """A heading without its case, spacing, accents or punctuation."""
    plain = unicodedata.normalize("NFKD", heading[:200].casefold())
    return "".join(filter(str.isalnum, plain)) or heading.strip()


def rank(heading: str, column: str) -> int | None:
    """How well a heading names a column: 0 is best, and None is not at all."""
    names = _names(column)
    if key(heading) in names or "(" not in heading:
        return names.get(key(heading))
    found = names.get(key(heading.partition("(")[0]))  # as in "Cost (gold)"
    return None if found is None else found + 10


def is_common(heading: str) -> bool:
    """Whether this could head the names or the counts of any card list."""
    return rank(heading, "name") is not None or rank(heading, "count") in (0, 1)


def is_misspelt(heading: str, column: str) -> bool:
    """Whether a heading is one slip of the hand from a good name of the column."""
    names = [name for name, place in _names(column).items() if place == 0]
    return any(_one_slip(key(heading), name) for name in names if len(name) > 2)


def resembles(heading: str, column: str) -> bool:
    """Whether a heading is misspelt, cut short or drawn out from the column's name."""
    from difflib import SequenceMatcher

    typed, name = key(heading), key(column)
    letters = iter(name)
    return (
        is_misspelt(heading, column)
        or SequenceMatcher(None, typed, name).ratio() >= 0.75
        or (len(typed) > 2 and typed[0] == name[0] and all(letter in letters for letter in typed))
        or name in re.findall(r"[^\W\d_]+", heading.casefold())
    )


@lru_cache(maxsize=256)
def _names(column: str) -> dict[str, int]:
    groups = enumerate(OTHER_NAMES.get(column, ()), column not in AS_GOOD)
    return {name: place for place, group in groups for name in group.split()} | {key(column): 0}


def _one_slip(typed: str, name: str) -> bool:
    """One letter added, dropped or changed, or two swapped."""
    at = next((at for at, (a, b) in enumerate(zip(typed, name, strict=False)) if a != b), None)
    if at is None:
        return abs(len(typed) - len(name)) == 1
    one, other = typed[at:], name[at:]
    swapped = one[:2] == other[1::-1] and one[2:] == other[2:]
    changed = one[1:] == other[1:] and len(name) > 3
    return swapped or changed or one[1:] == other or one == other[1:]
