"""For an effect that is not understood, the phrases that its designer may have meant."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches
from itertools import chain, product

from ..support.errors import TabletopError
from .phrases import NUMBER_SLOTS, Phrase, Phrasebook

MOST = 4
NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
SMALL_WORDS = {"a", "an", "the", "to", "of", "your", "you", "in", "it", "is", "and", "card"}
# Words of the trade, by the word that phrases have for them. They only guide the suggestions.
ALSO_CALLED = {
    "creature": "minion unit monster",
    "enemy": "opponent foe",
    "rivals": "opponent other player",
    "friends": "characters",
    "guard": "taunt defender provoke",
    "haste": "charge rush",
    "drain": "lifesteal lifelink",
    "venom": "poisonous deathtouch",
    "evasive": "flying unblockable",
    "dies": "deathrattle death",
    "when": "whenever",
    "heal": "restore",
    "energy": "mana",
    "armour": "armor",
    "coins": "gold money trade treasure",
    "attack": "combat damage power",
    "health": "life authority hp",
    "points": "vp victory",
    "score": "points worth vp",
    "each": "set",
    "trash": "scrap banish exile",
}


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
    led = re.fullmatch(r"(?is)(.*):(.*)|((?:when|at |if ).*?),(.*)", piece[:200])
    lead, rest = (led[1] or led[3] or "", led[2] or led[4] or "") if led else ("", piece[:200])
    found = _ranked(book, rest, kind)
    if not found:
        lead, found = "", _ranked(book, piece[:200], kind)
    parts = [part for part in re.split(r", | and ", rest) if part.strip()]
    if len(parts) > 1:
        found.insert(0, "; ".join(one for part in parts for one in _ranked(book, part, kind)[:1]))
    if lead and found:
        leads = [lead, *(_ranked(book.triggers, lead, kind)[:2] if book.triggers else ())]
        found = [*[f"{one}: {found[0]}" for one in leads], *found]
    understood = [book.respell(x, kind) for x in found if x and not any(unknown(book, x, kind))]
    return list(dict.fromkeys(understood))[:MOST]


def _ranked(book: Phrasebook, typed: str, kind: str | None) -> list[str]:
    """Those that share a word with it, by how like it is to their patterns or their sentences."""
    words = _words(typed.replace("$", " coins "))
    figures = [int(one) for one in re.findall(r"-?\d{1,4}", typed)]
    numbers = figures or [NUMBERS[word] for word in words if word in NUMBERS]
    telling = _telling(book, words)
    likeness: dict[str, float] = {}
    for phrase in [phrase for phrase in book.phrases if phrase.suits(kind)]:
        for slots in _fillings(book, phrase, numbers, telling):
            spelt = phrase.pattern.format_map(slots)
            said = phrase.text.format(**slots, size=slots.get("n", 1), s="")
            if telling & {*_words(spelt), *_words(said)}:
                likeness[spelt] = max(_likeness(words, telling, _words(x)) for x in (spelt, said))
    return sorted(likeness, key=lambda one: -likeness[one])[:MOST]


def _telling(book: Phrasebook, words: list[str]) -> set[str]:
    """The words that say most, as the phrases would have them."""
    own = [*[p.pattern + " " + p.text for p in book.phrases], *chain(*book.words.values())]
    known, found = set(_words(" ".join(own))), set()
    wordy = [word for word in words if not word.isdigit()]
    for word in [word for word in wordy if word not in SMALL_WORDS] or wordy:
        meant = [_stem(ours) for ours, theirs in ALSO_CALLED.items() if word in _words(theirs)]
        found |= {word} if word in known else {*(meant or get_close_matches(word, known, 1, 0.75))}
    return found


def _fillings(
    book: Phrasebook, phrase: Phrase, numbers: list[int], telling: set[str]
) -> Iterator[dict[str, object]]:
    """A slot takes the words that were typed, or else its first."""
    counted = [slot for slot in phrase.slots if slot in NUMBER_SLOTS]
    worded = [slot for slot in phrase.slots if slot not in NUMBER_SLOTS]
    choices = [
        [word for word in book.words[slot] if telling & {*_words(word)}] or [*book.words[slot]][:1]
        for slot in worded
    ]
    for words in product(*choices):
        yield dict(zip([*worded, *counted], [*words, *numbers, 1, 1], strict=False))


def _stem(word: str) -> str:
    return re.sub(r"(?<=\w\w)ies$", "y", word).removesuffix("s")


def _words(text: str) -> list[str]:
    return [
        word if word in SMALL_WORDS else _stem(word) for word in re.findall(r"\w+", text.casefold())
    ]


def _likeness(typed: list[str], telling: set[str], other: list[str]) -> float:
    own = {word for word in other if word not in SMALL_WORDS and not word.isdigit()}
    alike = SequenceMatcher(None, typed, other).ratio() + (typed[:1] == other[:1])
    return len(telling & own) - len(own - telling) / 4 + alike / 2
