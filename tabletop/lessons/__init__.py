"""What a lesson is, and its marking. Ours are in `library`.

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
    from .variant import Variant

__all__ = ["check_answer", "examples", "load_lesson", "names"]

USUAL_SEED = 1  # so that a class whose link has no seed still shares its questions
OTHER_NAMES = {"chocolate-race": "beer-race"}  # for wherever pupils can see the name
ANY_LESSON = "lesson"  # the pupils' page of a lesson that has none of its own


def _modules(packages: bool) -> tuple[str, ...]:
    found = [one.name for one in iter_modules(library.__path__) if one.ispkg == packages]
    return tuple(sorted(name.replace("_", "-") for name in found))


def names() -> tuple[str, ...]:
    """The lessons of 45 minutes, each named after its game."""
    return _modules(packages=True)


def examples() -> tuple[str, ...]:
    """The lessons of 15 minutes, each one file to copy."""
    return _modules(packages=False)


def school_name(name: str) -> str:
    return next((other for other, own in OTHER_NAMES.items() if own == name), name)


def find(name: str) -> "Lesson":
    name, known = (
        OTHER_NAMES.get(name, name) if isinstance(name, str) else name,
        names() + examples(),
    )
    if name not in known:
        raise TabletopError(f"There is no lesson called {quote(name)}. {suggest(name, known)}")
    found: Lesson = import_module(f"{library.__name__}.{name.replace('-', '_')}").lesson
    return found


def load_lesson(lesson: "Lesson | str", seed: int | str | None = None) -> "Variant":
    """A lesson, or one of ours by name. The seed fixes its numbers, and never anyone's dice."""
    from .lesson import Lesson
    from .variant import Variant

    written = lesson if isinstance(lesson, Lesson) else find(lesson)
    return Variant(written, USUAL_SEED if seed is None else seed)
