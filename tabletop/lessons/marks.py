"""How a question has gone for one pupil, as six bits, and a class's tallies of them."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .lesson import Lesson
from .questions import Question

QUESTIONS = 8  # in a lesson
RIGHT, OTHER, FIRST_SLIP = 1, 2, 4  # the question's other typical mistakes take the next bits
STATES = FIRST_SLIP << 4
UNNAMED = "made some other mistake"


class Tally(NamedTuple):
    number: int
    question: Question
    tried: int
    right: int
    first_time: int  # right with no mistake before
    mistakes: list[tuple[str, int]]  # how many pupils made each, the commonest first


def after(before: int, question: Question, typed: str) -> int:
    """The bits once this answer is checked. A mistake stays on record when it is put right."""
    mark = question.mark(typed)
    if mark.right:
        return before | RIGHT
    if not mark.tried:
        return before
    slips = [at for at, slip in enumerate(question.slips) if slip.feedback == mark.feedback]
    return before & ~RIGHT | (FIRST_SLIP << slips[0] if slips else OTHER)


def mistakes_in(lesson: Lesson, question: Question, bits: int) -> list[str]:
    names = _names()[lesson.name][question.key]
    made = [name for at, name in enumerate(names) if bits & FIRST_SLIP << at]
    return made + [UNNAMED] * bool(bits & OTHER)


def tallies(lesson: Lesson, pupils: Iterable[Sequence[int]]) -> list[Tally]:
    """From each pupil's bits for every question."""
    everyone, found = [marks for marks in pupils if marks], []
    for at, question in enumerate(lesson.core + lesson.extension):
        bits = [marks[at] for marks in everyone if marks[at]]
        made = [name for one in bits for name in mistakes_in(lesson, question, one)]
        order = sorted(set(made), key=lambda name: (name == UNNAMED, -made.count(name), name))
        right = sum([one & RIGHT for one in bits])
        counts = [(name, made.count(name)) for name in order]
        found.append(Tally(at + 1, question, len(bits), right, bits.count(RIGHT), counts))
    return found


@cache
def _names() -> dict[str, dict[str, list[str]]]:
    import tomllib

    named = Path(__file__).parent / "library" / "mistakes.toml"
    return tomllib.loads(named.read_text(encoding="utf-8"))
