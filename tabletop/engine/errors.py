"""The error that bad input raises, and the checks that several readers share."""

from collections.abc import Iterable
from operator import index
from typing import Any


class TabletopError(Exception):
    """The base of every error that bad input raises."""


class TooLargeError(TabletopError):
    """Exact counting would pass one of its limits."""


class EndlessError(TooLargeError):
    """The luck of one move has no last path, as when a die is rolled again until it shows 6."""


def suggest(word: object, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or else lists them."""
    from difflib import get_close_matches

    names = {name.casefold(): name for name in known}
    near = get_close_matches(str(word)[:80].casefold(), names, n=1)
    if near:
        return f"Did you mean {names[near[0]]!r}?"
    if not names:
        return "There are none."
    more = ", ..." if len(names) > 12 else "."
    return f"Choose from: {', '.join(list(names.values())[:12])}{more}"


def quote(value: object) -> str:
    """A user's value for a message, cut short if it is long."""
    text = repr(value)
    return text if len(text) <= 70 else f"{text[:67]}..."


def whole_number(name: str, value: Any, low: int, high: int) -> int:
    """`value` as an int. It may be text, as it is from a form or a command line."""
    try:
        if isinstance(value, bool):
            raise TypeError
        number = int(value) if isinstance(value, str) else index(value)
    except (TypeError, ValueError):
        raise TabletopError(f"{name} must be a whole number, not {quote(value)}.") from None
    if not low <= number <= high:
        raise TabletopError(f"{name} must be from {low:,} to {high:,}, not {quote(number)}.")
    return number
