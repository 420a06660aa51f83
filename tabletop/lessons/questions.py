"""A question, the wrong answers that it expects, and its marking."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple, TypeVar

from ..engine.chance import Chance
from ..support.errors import TabletopError
from .answers import confusable, gives, sides
from .notation import Reading
from .words import in_full

T = TypeVar("T")

MAX_DRAWS = 500


class Slip(NamedTuple):
    """A typical wrong answer, and what to say to whoever gives it."""

    value: Fraction
    feedback: str


class Mark(NamedTuple):
    right: bool
    feedback: str
    tried: bool = True  # False for text that is no number, which opens no solution


@dataclass(frozen=True)
class Question:
    key: str  # names it in a pupil's kept work
    text: str
    answer: Fraction
    hint: str
    working: str
    slips: Sequence[Slip]
    unit: str = ""  # none for a probability

    def solution(self) -> str:
        return f"{in_full(self.answer, not self.unit)} {self.unit}".strip()

    def is_sound(self) -> bool:
        """Whether each mistake leads to a number of its own, and none to the right one."""
        values = [self.answer, *[slip.value for slip in self.slips]]
        clash = any(confusable(one, other) for one, other in combinations(values, 2))
        guessable = self.answer in ((0,) if self.unit else (0, Fraction(1, 2), 1))
        return not clash and not guessable

    def mark(self, typed: str) -> Mark:
        try:
            meant = sides(typed)
        except TabletopError as error:
            return Mark(False, str(error), tried=False)
        right = [_is(side, self.answer) for side in meant]
        if all(right):
            return Mark(True, f"Right: {self.solution()}.")
        if any(right):
            return Mark(False, "Those are not all the same number. Check each, or give just one.")
        for slip in self.slips:
            if _is(meant[-1], slip.value):
                return Mark(False, slip.feedback)
        reading = min(meant[-1], key=lambda one: abs(one.value))
        if not self.unit and reading.value > 1:
            advice = "For a percentage, add the % sign."
            if self.is_probability:
                advice = f"A probability is never more than 1. {advice}"
        elif reading.figures and self.answer.denominator > 1 and self._is_near(reading.value):
            advice = (
                "Close! Round carefully, to two or more significant figures, or use a fraction."
            )
        else:
            advice = self.hint
        return Mark(False, advice)

    @property
    def is_probability(self) -> bool:
        """A margin of error has no unit either."""
        return not self.unit and "margin" not in self.text

    def _is_near(self, value: Fraction) -> bool:
        return abs(value - self.answer) * 20 <= self.answer


def _is(side: Sequence[Reading], value: Fraction) -> bool:
    """A count is never rounded."""
    return any(gives(reading, value, rounding=value.denominator > 1) for reading in side)


def one_of(things: Iterable[T], luck: Chance) -> T:
    choices = list(things)
    if not choices:
        raise TabletopError("The game's cards no longer suit this lesson.")
    return luck.draw(choices)


def set_question(
    write: Callable[[Chance], Question], luck: Chance, taken: Sequence[Fraction]
) -> Question:
    """Draws numbers until the question is sound and, if it can be, has an answer not `taken`."""
    for draw in range(MAX_DRAWS):
        question = write(luck)
        if (question.answer not in taken or draw > MAX_DRAWS // 5) and question.is_sound():
            return question
    raise TabletopError("The game's cards no longer suit this lesson.")
