"""What every command needs of its console: any encoding, a closed pipe, and a sheet's notes."""

import codecs
import errno
import io
import os
import sys
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast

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


class _Piped:
    """A stream whose reader may leave, as `| head` does. The command still does its work."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream

    def write(self, text: str) -> int:
        try:
            self.stream.write(text)
            self.stream.flush()
        except OSError as error:
            if error.errno not in (errno.EPIPE, errno.EINVAL):  # the second is Windows' word for it
                raise
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.stream.fileno())
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


@contextmanager
def outlasting_pipes() -> Iterator[None]:
    out, errors = cast(TextIO, _Piped(sys.stdout)), cast(TextIO, _Piped(sys.stderr))
    with redirect_stdout(out), redirect_stderr(errors):
        yield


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
