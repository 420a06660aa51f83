"""The two themes. All text is written once, about beer, and reworded for chocolate."""

import re
from functools import lru_cache
from typing import Final

THEMES: Final = ("beer", "chocolate")

# Longer wordings come before the words that they contain.
CHOCOLATE: Final = {
    "belgian beers race": "Belgian Chocolate Race",
    "trappist beers": "pralines",
    "trappist beer": "praline",
    "trappist": "praline",
    "blonde breweries": "white chocolate shops",
    "brown breweries": "milk chocolate shops",
    "stout breweries": "dark chocolate shops",
    "blonde": "white",
    "brown": "milk",
    "stout": "dark",
    "beers": "chocolates",
    "beer": "chocolate",
    "breweries": "shops",
    "brewery": "shop",
    "an alcohol": "a sugar",
    "alcohol": "sugar",
    "cheers track": "Friendship Track",
    "toasting": "high-fiving",
    "toasts": "high-fives",
    "toast": "high-five",
}
WORDS: Final = re.compile(rf"\b({'|'.join(CHOCOLATE)})\b", re.IGNORECASE)


def reword(text: str, theme: str) -> str:
    return _in_chocolate(text) if theme == "chocolate" else text


@lru_cache(maxsize=2048)  # every view rewords the same cards
def _in_chocolate(text: str) -> str:
    return WORDS.sub(_for_chocolate, text)


def _for_chocolate(found: re.Match[str]) -> str:
    old = found[0]
    new = CHOCOLATE[old.lower()]
    opens_sentence = found.string[: found.start()].rstrip(" *")[-1:] in ("", ".", "\n", "|")
    # Trappist has a capital wherever it stands, and praline does not.
    capital = opens_sentence if old.startswith("Trappist") else old[0].isupper()
    return new[0].upper() + new[1:] if capital else new
