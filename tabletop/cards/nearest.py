"""For an effect that is not understood, the phrases that its designer may have meant."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import product

from ..support.errors import TabletopError
from .phrases import NUMBER_SLOTS, Phrase, Phrasebook

MOST = 4
NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}


def pieces(effect: str) -> list[str]:
    """Its phrases, or its sentences."""
    return [one for part in re.split(r"[;\n]|\. ", effect) if (one := part.strip(" ."))]


def unknown(book: Phrasebook, effect: str, kind: str | None) -> Iterator[str]:
    for piece in pieces(effect):
        try:
            book.respell(piece, kind)
        except TabletopError:
            yield piece


def nearest(book: Phrasebook, piece: str, kind: str | None) -> list[str]:
    """The likeliest first. Each is understood."""
    lead, _, rest = piece[:200].rpartition(":")
    found = _ranked(book, rest, kind)[:MOST]
    parts = [part for part in re.split(r", | and ", rest) if part.strip()]
    if len(parts) > 1:
        found.insert(0, "; ".join(one for part in parts for one in _ranked(book, part, kind)[:1]))
    if lead and book.triggers:
        leads = [lead, *_ranked(book.triggers, lead, kind)[:MOST]]
        found = [found[0], *[f"{one}: {found[0]}" for one in leads], *found[1:]] if found else []
    return [one for one in dict.fromkeys(found) if not any(unknown(book, one, kind))]


def _ranked(book: Phrasebook, typed: str, kind: str | None) -> list[str]:
    """By how like it is to a phrase's pattern, or to its sentence on a card."""
    words = _words(typed)
    figures = [int(one) for one in re.findall(r"-?\d{1,4}", typed)]
    numbers = figures or [NUMBERS[word] for word in words if word in NUMBERS]
    likeness: dict[str, float] = {}
    for phrase in [phrase for phrase in book.phrases if phrase.suits(kind)]:
        for slots in _fillings(book, phrase, numbers):
            spelt = phrase.pattern.format_map(slots)
            said = phrase.text.format(**slots, size=slots.get("n", 1), s="")
            likeness[spelt] = max(_likeness(words, _words(one)) for one in (spelt, said))
    return sorted(likeness, key=lambda one: -likeness[one])


def _fillings(book: Phrasebook, phrase: Phrase, numbers: list[int]) -> Iterator[dict[str, object]]:
    counted = [slot for slot in phrase.slots if slot in NUMBER_SLOTS]
    worded = [slot for slot in phrase.slots if slot not in NUMBER_SLOTS]
    for words in product(*[book.words[slot] for slot in worded]):
        yield dict(zip([*worded, *counted], [*words, *numbers, 1, 1], strict=False))


def _words(text: str) -> list[str]:
    return [word.removesuffix("s") for word in re.findall(r"\w+", text.casefold())]


def _likeness(typed: list[str], other: list[str]) -> float:
    shared = len(set(typed) & set(other)) / max(1, len({*typed, *other}))
    return shared + SequenceMatcher(None, typed, other).ratio() / 4
