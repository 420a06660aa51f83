"""How a question has gone for one pupil, as a few bits, and a class's tallies of them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .problems import Problem
from .variant import Variant

QUESTIONS = 8  # in a lesson with TT2 codes
RIGHT, OTHER, FIRST_SLIP = 1, 2, 4  # the question's other typical mistakes take the next bits
STATES = FIRST_SLIP << 4  # of one of its questions
UNNAMED = "made some other mistake"


class Tally(NamedTuple):
    number: int
    question: Problem
    tried: int
    right: int
    first_time: int  # right with no mistake before
    mistakes: list[tuple[str, int]]  # how many pupils made each, the commonest first


def after(before: int, question: Problem, typed: str) -> int:
    """The bits once this answer is checked. A mistake stays on record when it is put right."""
    mark, slip = question.judged(typed)
    if mark.right:
        return before | RIGHT
    if not mark.tried:
        return before
    return before & ~RIGHT | (OTHER if slip is None else FIRST_SLIP << slip)


def mistakes_in(question: Problem, bits: int) -> list[str]:
    made = [slip.name for at, slip in enumerate(question.slips) if bits & FIRST_SLIP << at]
    return made + [UNNAMED] * bool(bits & OTHER)


def tallies(lesson: Variant, pupils: Iterable[Sequence[int]]) -> list[Tally]:
    """From each pupil's bits for every question."""
    everyone, found = [marks for marks in pupils if marks], []
    for at, question in enumerate(lesson.problems()):
        bits = [marks[at] for marks in everyone if marks[at]]
        made = [name for one in bits for name in mistakes_in(question, one)]
        order = sorted(set(made), key=lambda name: (name == UNNAMED, -made.count(name), name))
        right = sum([one & RIGHT for one in bits])
        counts = [(name, made.count(name)) for name in order]
        found.append(Tally(at + 1, question, len(bits), right, bits.count(RIGHT), counts))
    return found
