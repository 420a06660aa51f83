"""What every command needs of its console: any encoding, and a sheet's notes in plain words."""

import codecs
import io
import sys
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ...cards.problems import SheetWarning

PLAIN = {"−": "-", "–": "-", "×": "x", "≤": "<=", "≥": ">=", "≈": "~", "±": "+/-", "→": "->"}
PLAIN |= {"’": "'", "“": '"', "”": '"', "Ł": "L", "ł": "l", "Ø": "O", "ø": "o", "ß": "ss"}


def _nearest(error: UnicodeError) -> tuple[str, int]:
    """A character without its accent, or else its escape."""
    assert isinstance(error, UnicodeEncodeError)
    char = error.object[error.start]
    bare = unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()
    return PLAIN.get(char) or bare or ascii(char)[1:-1], error.start + 1


def survive_any_encoding() -> None:
    """On Windows, output that is redirected has a code page with few characters."""
    codecs.register_error("tabletop-nearest", _nearest)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="tabletop-nearest")


@contextmanager
def notes_shown() -> Iterator[None]:
    with warnings.catch_warnings():
        usual = warnings.showwarning

        def show(message: Warning | str, category: type[Warning], *where: Any) -> None:
            if category is SheetWarning:
                print(f"Note: {message}", file=sys.stderr)
            else:
                usual(message, category, *where)

        warnings.simplefilter("always", SheetWarning)
        warnings.showwarning = show  # type: ignore[assignment]
        yield
