"""Reads a wish such as `2 type=land` or `no cost>4` into the cards that it means."""

import operator
import re
from collections.abc import Callable, Iterable
from typing import Any

from ...engine.errors import TabletopError, quote, suggest, whole_number
from ...engine.pieces import Row, Rows
from ..reading.cells import MAX_COPIES, MAX_TEXT
from ..reading.headings import key
from ..reading.numbers import number
from .draws import Want

# Text, or (how many, which): a number or (least, most), then text, names or a test of a card.
Wish = str | tuple[int | tuple[int, int], str | Iterable[str] | Callable[[Row], object]]

NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
HOW_MANY = rf"(?:(at least|at most|exactly) )?(\d{{1,9}}|{'|'.join(NUMBER_WORDS)})x? (.+)"
ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def read_want(wish: Wish, cards: Rows) -> Want:
    if isinstance(wish, str):
        return _from_text(" ".join(wish.split()), cards)
    if not isinstance(wish, tuple | list) or len(wish) != 2:
        raise TabletopError(f"A want is text such as '2 type=land', or a pair, not {quote(wish)}.")
    many, which = wish
    if isinstance(which, str):
        rows = group(which, cards)
    elif callable(which):
        rows = frozenset(at for at, card in enumerate(cards) if which(card))
    elif isinstance(which, Iterable):
        rows = frozenset().union(*[_equal(cards, "name", str(name)) for name in which])
    else:
        raise TabletopError(f"{quote(which)} does not name any cards.")
    if isinstance(many, tuple | list) and len(many) == 2:
        least = whole_number("The least", many[0], 0, MAX_COPIES)
        return Want(rows, least, whole_number("The most", many[1], least, MAX_COPIES))
    return counted("at least", whole_number("How many", many, 0, MAX_COPIES), rows)


def counted(how: str, many: int, rows: frozenset[int]) -> Want:
    if how == "at most":
        return Want(rows, 0, many)
    return Want(rows, many, many if how == "exactly" else None)


def group(text: str, cards: Rows) -> frozenset[int]:
    """The cards that some names, values or tests of columns pick out. `and` binds tighter."""
    if len(text) > MAX_TEXT:
        raise TabletopError(f"A want may have {MAX_TEXT:,} characters.")
    if rows := _having(cards, "name", text):
        return rows
    for word, join in ((" or ", frozenset.union), (" and ", frozenset.intersection)):
        parts = re.split(word, text, flags=re.IGNORECASE)
        if len(parts) > 1:
            return join(*[group(part, cards) for part in parts])
    plain = text.replace("≤", "<=").replace("≥", ">=").replace("≠", "!=")
    if test := re.fullmatch(r"([^<>=!~]+?) ?(<=|>=|!=|==?|<|>|~) ?(.*)", plain):
        return _test(cards, *test.groups())
    columns = [name for name in cards[0] if name != "count" and _having(cards, name, text)]
    if len(columns) > 1:
        choices = " or ".join(quote(f"{name}={text}") for name in columns)
        raise TabletopError(f"{quote(text)} is in more than one column. Write {choices}.")
    if not columns:
        words = (value for card in cards for value in card.values() if isinstance(value, str))
        raise TabletopError(f"No card is {quote(text)}. {suggest(text, dict.fromkeys(words))}")
    return _having(cards, columns[0], text)


def _from_text(text: str, cards: Rows) -> Want:
    found = re.fullmatch(HOW_MANY, text, re.IGNORECASE)
    if named := _having(cards, "name", text):  # as with "Two of Cups"
        if found and (rest := _having(cards, "name", found[3])) and rest != named:
            raise TabletopError(
                f"{quote(text)} is a card, and so is {quote(found[3])}. "
                f"Write '1 {text}' or 'at least {text}'."
            )
        return Want(named, 1)
    if not found:
        return Want(group(text, cards), 1)
    word = found[2].lower()
    many = NUMBER_WORDS.index(word) if word in NUMBER_WORDS else int(word)
    how = found[1] or ("at least" if many else "exactly")
    return counted(
        how.lower(), whole_number("How many", many, 0, MAX_COPIES), group(found[3], cards)
    )


def _test(cards: Rows, heading: str, sign: str, value: str) -> frozenset[int]:
    name = next((name for name in cards[0] if key(name) == key(heading)), None)
    if name is None:
        raise TabletopError(f"There is no column {quote(heading)}. {suggest(heading, cards[0])}")
    cells = [card[name] for card in cards]
    if sign == "~":
        texts = [folded(cell) for cell in cells]
        return frozenset(at for at, text in enumerate(texts) if folded(value) in text)
    if sign not in ORDERS:
        equal = _equal(cards, name, value)
        return frozenset(range(len(cards))) - equal if sign == "!=" else equal
    limit = number(value, ".")
    if limit is None:
        raise TabletopError(f"{sign} needs a number after it, not {quote(value)}.")
    numbers = {at: cell for at, cell in enumerate(cells) if isinstance(cell, int | float)}
    if not numbers:
        raise TabletopError(f"The column {quote(name)} has no numbers. Use = or ~ for its text.")
    return frozenset(at for at, cell in numbers.items() if ORDERS[sign](cell, float(limit)))


def _equal(cards: Rows, name: str, value: str) -> frozenset[int]:
    """A word that no card has is more likely a slip than a question."""
    rows = _having(cards, name, value)
    if not rows and value and (name == "name" or number(value, ".") is None):
        known = dict.fromkeys(str(card[name]) for card in cards if card[name] is not None)
        raise TabletopError(f"No card has the {name} {quote(value)}. {suggest(value, known)}")
    return rows


def _having(cards: Rows, name: str, value: str) -> frozenset[int]:
    text, size = folded(value), number(value, ".")
    return frozenset(
        at
        for at, card in enumerate(cards)
        if folded(card[name]) == text or (size is not None and card[name] == float(size))
    )


def folded(value: Any) -> str:
    return "" if value is None else " ".join(str(value).casefold().replace("’", "'").split())
