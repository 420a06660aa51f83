"""The error that bad input raises, and the checks that several readers share."""

import sys
from collections.abc import Iterable
from operator import index
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from traceback import FrameSummary

SENT = "<dynamic-code>"  # cloudpickle's name for the file of any code that it sends to a worker


class TabletopError(Exception):
    """The base of every error that bad input raises."""


class UnsoundError(TabletopError):
    """A game's rules are written in a way that would give wrong answers."""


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


def own_frame(error: BaseException, libraries: bool = True) -> "FrameSummary | None":
    """The last line of a user's own code that led to an error."""
    from traceback import FrameSummary, walk_tb

    found = None
    for frame, line in walk_tb(error.__traceback__):
        top, code = str(frame.f_globals.get("__name__", "")).partition(".")[0], frame.f_code
        # An installed game is a library too, but one that their other code has called is not it.
        theirs = "-packages" not in code.co_filename or (libraries and not found)
        if theirs and top not in ("tabletop", "widgets", "", *sys.stdlib_module_names):
            file = code.co_filename
            if file == SENT:
                file = frame.f_globals.get("__file__", SENT)
            found = FrameSummary(file, line, code.co_name, lookup_line=False)
    return found


def file_of(frame: "FrameSummary") -> str:
    in_cell = "ipykernel" in frame.filename or frame.filename == SENT
    return "a cell" if in_cell else Path(frame.filename).name


def explain(error: BaseException) -> str:
    """An error in one line, with its place in a user's code: `pig.py, line 9: ...`."""
    ours = isinstance(error, TabletopError)
    cause = str(error) if ours else f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError) and error.filename:
        place = f"{Path(error.filename).name}, line {error.lineno}"
        return f"{place}: {type(error).__name__}: {error.msg}"
    if (frame := own_frame(error, not ours)) is None:
        return cause
    return f"{file_of(frame)}, line {frame.lineno}: {cause}"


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
