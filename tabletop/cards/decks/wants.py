"""Reads a wish such as `2 type=land` or `no cost>4` into the cards that it means."""

import operator
import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import combinations
from typing import Any

from ...engine.pieces import Row, Rows
from ...support.errors import TabletopError, quote, suggest, whole_number
from ...support.words import listed
from ..problems import warn_of
from ..reading.cells import MAX_COPIES, MAX_TEXT
from ..reading.headings import named
from ..reading.labels import singulars
from ..reading.numbers import measure
from .draws import MAX_WANTS, Want

# Text, or (how many, which): a number or (least, most), then text, names or a test of a card.
Wish = str | tuple[int | tuple[int, int], str | Iterable[str] | Callable[[Row], object]]

NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
N = rf"(\d{{1,9}}|zero|{'|'.join(NUMBER_WORDS)})"
# Ways to say how many, each with the least and the most that its numbers mean.
AMOUNTS: dict[str, Callable[..., tuple[int, int | None]]] = {
    rf"(?:between |from )?{N} ?(?:-|–|\.\.|to|and) ?{N}": lambda a, b: (a, b),
    rf"{N} or {N}": lambda a, b: (a, b if b == a + 1 else -1),
    rf"(?:at most|up to|no more than|max(?:imum)?(?: of)?|<=|≤) ?{N}": lambda n: (0, n),
    rf"{N} or (?:fewer|less)": lambda n: (0, n),
    rf"(?:at least|no (?:fewer|less) than|min(?:imum)?(?: of)?|>=|≥) ?{N}": lambda n: (n, None),
    rf"{N}(?: ?\+| or more| plus)": lambda n: (n, None),
    rf"(?:more than|over|>) ?{N}": lambda n: (n + 1, None),
    rf"(?:fewer than|less than|under|<) ?{N}": lambda n: (0, n - 1),
    rf"(?:exactly|just|only|=) ?{N}": lambda n: (n, n),
    "none|without": lambda: (0, 0),
    N: lambda n: (n, None if n else 0),
    "an?|any|some": lambda: (1, None),
}
OF = r"(?: ?[x×])?(?: (?:cop(?:y|ies) )?of(?: the)?)? "
ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def read_wants(wish: Wish, cards: Rows) -> dict[str, Want]:
    """By their text. `Lantern and Rope` is two wants, as no one card is both."""
    if not isinstance(wish, str):
        return {"": _from_pair(wish, cards)}
    text = " ".join(wish.split())
    if len(text) > MAX_TEXT:
        raise TabletopError(f"A want may have {MAX_TEXT:,} characters.")
    try:
        return {text: _from_text(text, cards)}
    except TabletopError:
        parts = _parts(re.sub("(?i)^both ", "", text), cards)
        if not 1 < len(parts) == len(set(parts)) <= MAX_WANTS:
            raise
        wants = {part: _from_text(part, cards) for part in parts}
        first = wants[parts[0]]
        plain = [part for part in parts[1:] if _is_name(part, cards) or not _amount(part)]
        either = any(" or " in part.lower() and not _amount(part) for part in parts)
        if either or (plain and (first.least, first.most) != (1, None)):
            raise  # "no Lantern and Rope" may mean two things
        return wants


def _parts(text: str, cards: Rows) -> list[str]:
    """Parted at `and` and commas, but not within a name, a range or the tests of one card."""
    pieces = re.split(r"((?:,? and|,| &| \+) )", text, flags=re.IGNORECASE)
    parts: list[str] = []
    start = 0
    while start < len(pieces) <= 4 * MAX_WANTS:
        runs = ["".join(pieces[start:end]) for end in range(start + 1, len(pieces) + 1, 2)]
        taken = max((at for at, run in enumerate(runs) if _is_want(run, cards)), default=0)
        parts.append(runs[taken])
        start += 2 * taken + 2
    return parts


def _is_want(text: str, cards: Rows) -> bool:
    try:
        _from_text(text, cards)
    except TabletopError:
        return False
    return True


def _is_name(text: str, cards: Rows) -> bool:
    return bool(_having(cards, "name", text))


def _from_pair(wish: Any, cards: Rows) -> Want:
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
    if len(parts := re.split(" or ", text, flags=re.IGNORECASE)) > 1:
        return frozenset().union(*[group(part, cards) for part in parts])
    if len(parts := re.split(" and ", text, flags=re.IGNORECASE)) > 1:
        return _all_of(parts, cards)
    plain = text.replace("≤", "<=").replace("≥", ">=").replace("≠", "!=")
    if test := re.fullmatch(r"([^<>=!~]+?) ?(<=|>=|!=|==?|<|>|~) ?(.*)", plain):
        return _test(cards, *test.groups())
    for word in _forms(text):
        columns = [name for name in cards[0] if name != "count" and _having(cards, name, word)]
        if len(columns) > 1 and "name" not in columns:
            choices = " or ".join(quote(f"{name}={word}") for name in columns)
            raise TabletopError(f"{quote(text)} is in more than one column. Write {choices}.")
        if columns:
            return _having(cards, "name" if "name" in columns else columns[0], word)
    words = (value for card in cards for value in card.values() if isinstance(value, str))
    raise TabletopError(f"No card is {quote(text)}. {suggest(text, dict.fromkeys(words))}")


def _all_of(parts: list[str], cards: Rows) -> frozenset[int]:
    """A card that fits every part. If none ever could, two cards must have been meant."""
    groups = [group(part, cards) for part in parts]
    rows = frozenset.intersection(*groups)
    if not rows and all(groups):
        values = [
            part.rpartition("=")[2].strip() for part in parts if not re.search("[<>!~≤≥≠]", part)
        ]
        columns = [
            {name for name in cards[0] if any(_having(cards, name, word) for word in _forms(value))}
            for value in values
        ]
        if any("name" in one for one in columns) or any(a & b for a, b in combinations(columns, 2)):
            raise TabletopError(
                f"No one card is {' and '.join(map(quote, parts))}. To draw each of them, give "
                "two wants. For either, write 'or'."
            )
    return rows


def _forms(text: str) -> list[str]:
    """As typed, and then what it may be the plural of: `Elves`, `Bags of Gold`, `land cards`."""
    words = folded(re.sub(r"(?i) cards?$", "", text)).split()
    singles = [
        " ".join([*words[:at], single, *words[at + 1 :]])
        for at, word in enumerate(words[:8])
        for single in singulars(word)
    ]
    return [text, *filter(None, [" ".join(words), *singles])]


def _amount(text: str) -> tuple[int, int | None, str] | None:
    """The least, the most, and the words for the cards."""
    text = re.sub(r"(?i)^(\d+) (.+) (or (?:more|fewer|less))$", r"\1 \3 \2", text)
    text = re.sub(r"(?i)^(\D.*) [x×] ?(\d+\+?)$", r"\2 \1", text)
    for pattern, bounds in AMOUNTS.items():
        if found := re.fullmatch(f"(?:{pattern}){OF}(.+)", text, re.IGNORECASE):
            *many, which = found.groups()
            words = [word.lower().replace("zero", "no") for word in many]
            numbers = [NUMBER_WORDS.index(w) if w in NUMBER_WORDS else int(w) for w in words]
            return *bounds(*numbers), which
    return None


def _from_text(text: str, cards: Rows) -> Want:
    found = _amount(text)
    if exact := _having(cards, "name", text):  # as with "Two of Cups"
        plain = re.fullmatch(rf"{N}x? (.+)", text, re.IGNORECASE)
        if plain and (rest := _having(cards, "name", plain[2])) and rest != exact:
            raise TabletopError(
                f"{quote(text)} is a card, and so is {quote(plain[2])}. "
                f"Write '1 {text}' or 'at least {text}'."
            )
        return Want(exact, 1)
    # "A Log or Imp" starts with a name, and not with a number.
    worded = text[:1].isalpha() and _is_name(re.split("(?i) or | and ", text)[0], cards)
    if not found or worded:
        return Want(group(text, cards), 1)
    least, most, which = found
    if most is not None and most < least:
        raise TabletopError(f"{quote(text)} is no range. Write the least and the most, as in 2-4.")
    whole_number("How many", most or least, 0, MAX_COPIES)
    return Want(group(which, cards), least, most)


def _test(cards: Rows, heading: str, sign: str, value: str) -> frozenset[int]:
    columns = list(cards[0])
    fits = [columns[at] for at in named(heading, columns)]
    if not fits:
        raise TabletopError(f"There is no column {quote(heading)}. {suggest(heading, cards[0])}")
    if len(fits) > 1:
        raise TabletopError(f"{quote(heading)} may be {listed(map(quote, fits), 'or')}. Say which.")
    name = fits[0]
    cells = [card[name] for card in cards]
    if sign == "~":
        texts = [folded(cell) for cell in cells]
        return frozenset(at for at, text in enumerate(texts) if folded(value) in text)
    if sign not in ORDERS:
        equal = _equal(cards, name, value)
        return frozenset(range(len(cards))) - equal if sign == "!=" else equal
    limit = measure(value)
    if limit is None:
        raise TabletopError(f"{sign} needs a number after it, not {quote(value)}.")
    sizes = _sizes(name, cells, limit[1])
    shares = all(0 <= size <= 1 for size in sizes.values()) and any(s % 1 for s in sizes.values())
    if shares and limit[0] > 1 and not limit[1]:
        raise TabletopError(f"No {name} is over 1, or 100%. For a percentage, write {value}%.")
    return frozenset(at for at, size in sizes.items() if ORDERS[sign](size, float(limit[0])))


def _sizes(name: str, cells: list[Any], unit: str) -> dict[int, float]:
    """The numbers of a column, by their cards' places. `3 gold` is 3, if all are in gold."""
    sizes = {at: cell for at, cell in enumerate(cells) if isinstance(cell, int | float)}
    texts = {at: cell for at, cell in enumerate(cells) if isinstance(cell, str)}
    measured = {at: found for at, cell in texts.items() if (found := measure(cell))}
    if len({unit for _, unit in measured.values()} | ({unit} - {""})) > 1:
        some = listed(map(quote, list(dict.fromkeys(texts[at] for at in measured))[:6]))
        raise TabletopError(f"The units of {quote(name)} differ, so cannot be compared: {some}.")
    sizes |= {at: float(size) for at, (size, _) in measured.items()}
    if not sizes:
        raise TabletopError(f"The column {quote(name)} has no numbers. Use = or ~ for its text.")
    if words := list(dict.fromkeys(cell for at, cell in texts.items() if at not in sizes)):
        some = listed(map(quote, words[:6]))
        warn_of(name, [f"Cells that are not numbers pass no comparison: {some}."])
    return sizes


def _equal(cards: Rows, name: str, value: str) -> frozenset[int]:
    """A word that no card has is more likely a slip than a question."""
    rows = next(filter(None, (_having(cards, name, word) for word in _forms(value))), frozenset())
    if not rows and value and (name == "name" or _plain_size(value) is None):
        known = dict.fromkeys(str(card[name]) for card in cards if card[name] is not None)
        raise TabletopError(f"No card has the {name} {quote(value)}. {suggest(value, known)}")
    return rows


def _having(cards: Rows, name: str, value: str) -> frozenset[int]:
    text, size = folded(value), _plain_size(value)
    return frozenset(
        at
        for at, card in enumerate(cards)
        if folded(card[name]) == text or (size is not None and card[name] == float(size))
    )


def _plain_size(value: str) -> Fraction | None:
    found = measure(value)
    return found[0] if found and found[1] in ("", "%") else None


def folded(value: Any) -> str:
    return "" if value is None else " ".join(str(value).casefold().replace("’", "'").split())
