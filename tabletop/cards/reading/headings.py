"""What a column's heading means, under the names that card tools and designers give it."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

NAMES = "names nom nombre nome naam namn navn nazwa titel titre titulo titolo название 名前 名称"
# Each column's other names, best first. Names in one group are equally good.
OTHER_NAMES = {
    "name": ("cardname", "title cardtitle", NAMES, "card carte karte"),
    "count": (
        "qty quantity copies duplication cardcount counts quant qnt cnt numcopies numberofcopies "
        "noofcopies ofcopies numberofcards numcards copycount cardqty cardquantity deckcount "
        "countindeck qtyindeck howmany anzahl quantite qte cantidad quantita aantal",
        "",  # see DESCRIBED
        "num amount amt copy duplicates repeat frequency freq indeck",
        "number n x nombre nb nbre cant multiplicity",
        "# no nr",
    ),
    "kind": ("cardkind", "type cardtype", "category"),
    "effect": ("effects cardeffect",),
    "cost": ("cout kosten coste costo",),
    "defence": ("defense",),
}
# Beside one of these, the column's own name is no better: a sheet with both must agree.
AS_GOOD = ("count", "effect", "defence")
# The ranks of a heading of the copies. From VAGUE on, it must have numbers under it.
DESCRIBED, VAGUE, SERIAL = 1, 3, 4
# A heading describes the copies if it has one word for them, and otherwise only words for where.
COPIES = (
    "qty qtys quantity quantities count copies duplicates dupes anzahl anz menge stuck stueck stk "
    "stuckzahl kopien exemplare kartenanzahl quantite qte exemplaires cantidad copias ejemplares "
    "quantidade qtd qtde quantita copie aantal antal antall ilosc liczba sztuk maara kpl pocet "
    "darab adet количество кол кількість 数量 數量 枚数 张数 수량"
)
AMOUNTS = "number num no nr nb nbre nombre numero amount amt total many n #"
WHERE = "deck decks box set pack game pile print printed main mainboard paquet mazo stapel talii"
FILLERS = (
    "card cards item items in per of the to a each this how needed required base starting starter "
    "copy im pro der de d du dans le par en el di nel w karten cartes cartas carte kart карт во"
)
# Real words that are one slip from a heading of the copies.
NOT_SLIPS = "cout couts court mount fount county counter counters account cent quart quint copier"


@lru_cache(maxsize=1024)
def key(heading: str) -> str:
    """A heading without its case, spacing, accents or punctuation. Icons and signs stay."""
    return _letters(heading) + "".join(_signs(heading[:200])) or heading.strip()


def _letters(heading: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", heading[:200].casefold())))


def _signs(heading: str) -> list[str]:
    marks = re.sub(r"(?<=\w)-(?=\w)| - (?=\w)", "", heading.replace("−", "-"))
    return [mark for mark in marks if mark in "-%" or unicodedata.category(mark)[0] == "S"]


def named(wanted: str, headings: Sequence[str]) -> list[int]:
    """The places of the headings that someone may mean. An icon need not be typed."""
    for same in (str, str.casefold, key):
        if found := [at for at, one in enumerate(headings) if same(one) == same(wanted)]:
            return found
    return [at for at, one in enumerate(headings) if _letters(one) == key(wanted) != ""]


@lru_cache(maxsize=1024)
def words_of(heading: str) -> tuple[str, ...]:
    """Its words, each as its `key`. `deckQty` is two."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:200]).replace("ł", "l")
    return tuple(map(key, re.findall(r"[^\W\d_]+|\d+|#", spaced)))


@lru_cache(maxsize=4096)
def rank(heading: str, column: str) -> int | None:
    """How well a heading names a column: 0 is best, and None is not at all."""
    names = _names(column)
    found = names.get(key(heading))
    if column == "count" and found in (None, VAGUE) and _describes_copies(heading):
        return DESCRIBED
    if found is not None:
        return found
    found = names.get(_letters(heading.partition("(")[0]))  # as in "Cost (gold)" or "Cost 💰"
    return None if found is None else found + 10


def _describes_copies(heading: str) -> bool:
    """`Deck Qty`, `item-count` and `Number in deck` do. `Word count` and `Card number` do not."""
    words = set(words_of(heading.partition("(")[0]))
    copies, amounts, where, fillers = (set(w.split()) for w in (COPIES, AMOUNTS, WHERE, FILLERS))
    if not words <= copies | amounts | where | fillers:
        joined = f"({'|'.join(where | {'card', 'item', 'total'})})(qty|count|quantity|copies)"
        return bool(re.fullmatch(joined, key(heading)))
    linked = words & {"in", "per", "of", "to", "im", "pro", "de", "dans", "par", "en", "how"}
    cards = words & {"cards", "cartes", "cartas", "karten"}
    counted = words & amounts and ((linked and words & where) or cards)
    return bool(words & copies or counted or (cards and linked and words & where))


def is_common(heading: str) -> bool:
    """Whether this could head the names or the counts of any card list."""
    return rank(heading, "name") is not None or rank(heading, "count") in range(VAGUE)


def is_misspelt(heading: str, column: str) -> bool:
    """Whether a heading is one slip of the hand from a good name of the column."""
    names = [name for name, place in _names(column).items() if place == 0]
    slipped = any(_one_slip(key(heading), name) for name in names if len(name) > 2)
    return slipped and not _is_own_word(heading, column)


def _is_own_word(heading: str, column: str) -> bool:
    return column == "count" and key(heading) in NOT_SLIPS.split()


def resembles(heading: str, column: str) -> bool:
    """Whether a heading is misspelt, cut short or drawn out from the column's name."""
    from difflib import SequenceMatcher

    typed, name = key(heading), key(column)
    letters = iter(name)
    return not _is_own_word(heading, column) and (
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
