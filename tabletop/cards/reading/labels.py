"""The words that people put between and around their cards: sections, totals and notes."""

import re

from .headings import words_of

MAIN = r"(main|my|the)? ?(deck|board|cards?)? ?(list)?|library|(car[td]e|carta)s|karten"
OUTSIDE = (
    r"side ?(board|deck)?|sb|maybe ?(board)?|considering|extra( deck)?|tokens|commanders?"
    r"|companion|reserve|about|no deck"
)
GROUPS = (
    r"(basic |other |non ?creature )?(creature|land|spell|instant|artifact|enchantment|planeswalker"
    r"|monster|trap|trainer|item|event|action|unit|character|weapon|location|resource|upgrade"
    r"|supporter|attachment|common|uncommon|rare|other)(s| cards)|sorceries|allies|heroes"
)
SET_ASIDE = (
    r"removed|cuts?|deleted|discard(s|ed)|dropped|rejected|retired|scrapped|unused|banned|backup"
    r"|archived?|graveyard|ideas|todo|sideboard|maybeboard"
)
REFERENCE = r"lookups?|icons?|legend|keywords|glossary|notes?|readme|summary|log|rules|look"
TOTAL = r"(sub|grand|sous|zwischen)? ?(totals?|totale|totaal|sum|summe|gesamt|somme|suma)"
NOTE = r"//|#+ |\*+ |(notes?|nb|n\.b\.|to ?do|ideas?|comments?|remarks?|last updated) ?(:|- )"
RULED = r"([-=*#_~\u2013\u2014]{2,}).*|\[.*\]|.*:"


def _is(pattern: str, text: str) -> bool:
    """Leaving aside marks and numbers, as in `// Sideboard (15)`."""
    words = " ".join(word for word in words_of(text) if word.isalpha())
    return bool(words and re.fullmatch(pattern, words))


def is_main(text: str) -> bool:
    return _is(MAIN, text)


def is_outside(text: str) -> bool:
    """Whether it heads cards that are not shuffled into the deck."""
    return _is(OUTSIDE, text)


def is_set_aside(title: str) -> bool:
    """Whether a tab says that its cards are out of the game."""
    old = _is(r"(\w+ )*old( cards| deck| list| version| v)?", title)  # but not "Old World"
    return old or any(re.fullmatch(SET_ASIDE, word) for word in words_of(title))


def is_reference(title: str) -> bool:
    return _is(rf"(card )?({REFERENCE})", title)


def is_group(text: str) -> bool:
    return _is(GROUPS, text)


def is_section(text: str) -> bool:
    return is_main(text) or is_outside(text) or is_group(text) or bool(re.fullmatch(RULED, text))


def is_note(text: str) -> bool:
    return bool(re.match(NOTE, text, re.IGNORECASE))


def is_total(text: str) -> bool:
    return _is(rf"(deck |cards? )?{TOTAL}( cards| copies| count| in deck)?", text)


def mentions_total(text: str) -> bool:
    """As `Spells total` does, but so does the card `Total Eclipse`."""
    return any(re.fullmatch(TOTAL, word) for word in words_of(text))


def singulars(word: str) -> list[str]:
    """What an English plural might be the plural of."""
    endings = {
        "s": "",
        "es": "",
        "ies": "y",
        "ves": "f",
        "ives": "ife",
        "men": "man",
        "i": "us",
        "ae": "a",
        "ice": "ouse",
        "dice": "die",
        "eese": "oose",
        "eeth": "ooth",
        "oxen": "ox",
        "children": "child",
        "people": "person",
    }
    return [word.removesuffix(end) + stem for end, stem in endings.items() if word.endswith(end)]
