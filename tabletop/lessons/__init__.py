"""What a lesson is, and its marking. Ours are the folders of `library`.

Importing this package imports no game, so that `tabletop.check_answer` and a lesson's start are
both quick.
"""

from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING

from ..support.errors import TabletopError, quote, suggest
from . import library
from .answers import check_answer

if TYPE_CHECKING:
    from .lesson import Lesson

__all__ = ["check_answer", "load_lesson", "names"]

USUAL_SEED = 1  # so that a class whose link has no seed still shares its questions
OTHER_NAMES = {"chocolate-race": "beer-race"}  # for wherever pupils can see the name


def names() -> tuple[str, ...]:
    """The lessons, each named after its game."""
    return tuple(
        sorted(m.name.replace("_", "-") for m in iter_modules(library.__path__) if m.ispkg)
    )


def school_name(name: str) -> str:
    return next((other for other, own in OTHER_NAMES.items() if own == name), name)


def find(name: str) -> "type[Lesson]":
    name = OTHER_NAMES.get(name, name) if isinstance(name, str) else name
    if name not in names():
        raise TabletopError(f"There is no lesson called {quote(name)}. {suggest(name, names())}")
    found: type[Lesson] = import_module(f"{library.__name__}.{name.replace('-', '_')}").LESSON
    return found


def load_lesson(name: str, seed: int | str | None = None) -> "Lesson":
    """A lesson by its game's name. The seed fixes its numbers, and never anyone's dice."""
    return find(name)(USUAL_SEED if seed is None else seed)
