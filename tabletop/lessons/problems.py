"""A question with its numbers drawn: its answer, the wrong ones that it expects, and marking."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from ..engine.chance import Chance
from ..support.errors import TabletopError, quote
from .answers import MAX_LENGTH, confusable, gives, rounded, sides
from .counting import working_for
from .notation import Reading
from .words import in_full

NUMBER, CHOICE, TEXT = "number", "choice", "text"
MAX_TEXT = 2_000  # characters of an answer in words
FIGURES = "Give a fraction, or round to two or more significant figures."


class Slip(NamedTuple):
    """A typical wrong answer, and what to say to whoever gives it."""

    value: Any  # a Fraction, or a choice
    feedback: str
    name: str = ""  # for the teacher


class Mark(NamedTuple):
    right: bool
    feedback: str
    tried: bool = True  # False for text that is no number, which opens no solution


@dataclass(frozen=True)
class Problem:
    key: str  # names it in a pupil's kept work
    text: str
    answer: Any  # a Fraction, one of the choices, or None for free text
    hint: str
    working: str
    slips: Sequence[Slip]
    unit: str = ""
    is_chance: bool = True  # so that it is also written as a percentage
    kind: str = NUMBER
    choices: Sequence[str] = ()
    trial: Callable[[Chance], Any] | None = None
    left_out: Sequence[str] = ()  # why each mistake that could not be told apart was dropped

    @property
    def longest(self) -> int:
        return MAX_LENGTH if self.kind == NUMBER else MAX_TEXT

    def solution(self) -> str:
        if self.kind != NUMBER:
            return str(self.answer or "Not marked").rstrip(".")
        return f"{in_full(self.answer, self.is_chance and not self.unit)} {self.unit}".strip()

    def method(self) -> str:
        return self.working or (working_for(self.trial) if self.trial else "")

    def clashes(self) -> dict[str, str]:
        """The mistakes that could be taken for the answer, or for an earlier one, and why."""
        found, earlier = {}, [("the answer", self.answer)]
        for slip in self.slips:
            for name, value in earlier:
                if slip.value == value or (self.kind == NUMBER and confusable(slip.value, value)):
                    found[slip.name] = (
                        f"the mistake {quote(slip.name)} gives {slip.value}, which can be taken "
                        f"for {name}, {value}"
                    )
                    break
            earlier.append((quote(slip.name), slip.value))
        return found

    def is_sound(self) -> bool:
        """Whether each mistake leads to a number of its own, and none to the right one."""
        guessable = self.answer in ((0,) if self.unit else (0, Fraction(1, 2), 1))
        return not guessable and not self.clashes()

    def mark(self, typed: str) -> Mark:
        return self.judged(typed)[0]

    def judged(self, typed: str) -> tuple[Mark, int | None]:
        """The mark, and which of the slips it is."""
        if self.kind == TEXT:
            if not typed.strip():
                return Mark(False, "There is no answer yet.", tried=False), None
            return Mark(True, "Your answer is kept. It is not marked."), None
        if self.kind == CHOICE:
            if typed not in self.choices:
                return Mark(False, "Pick one of the choices first.", tried=False), None
            at = next((at for at, slip in enumerate(self.slips) if slip.value == typed), None)
            if at is None:
                return Mark(True, "Right."), None
            return Mark(False, self.slips[at].feedback), at
        try:
            meant = sides(typed)
        except TabletopError as error:
            return Mark(False, str(error), tried=False), None
        right = [_is(side, self.answer) for side in meant]
        rough = all(_is(side, self.answer) or _is_roughly(side, self.answer) for side in meant)
        if rough and any(right):
            return Mark(True, f"Right: {self.solution()}."), None
        figures = "Give the exact number." if self.answer.denominator == 1 else FIGURES
        for at, slip in enumerate(self.slips):
            if _is(meant[-1], slip.value) and not any(right):
                also = f" Or did you round? {figures}" if rough else ""
                return Mark(False, slip.feedback + also), at
        if rough:  # the method may well be right, so it is no wrong try
            return Mark(False, f"That is rounded too far. {figures}", tried=False), None
        return self._missed(meant, any(right)), None

    def _missed(self, meant: list[list[Reading]], partly_right: bool) -> Mark:
        if partly_right:
            return Mark(False, "Those are not all the same number. Check each, or give just one.")
        reading = min(meant[-1], key=lambda one: abs(one.value))
        if self.is_chance and not self.unit and reading.value > 1:
            advice = "The answer is not more than 1. For a percentage, add the % sign."
        elif reading.figures and self.answer.denominator > 1 and self._is_near(reading.value):
            advice = (
                "Close! Round carefully, to two or more significant figures, or use a fraction."
            )
        else:
            advice = self.hint
        return Mark(False, advice)

    def _is_near(self, value: Fraction) -> bool:
        return bool(abs(value - self.answer) * 20 <= abs(self.answer))


def _is(side: Sequence[Reading], value: Fraction) -> bool:
    """A count is never rounded."""
    return any(gives(reading, value, rounding=value.denominator > 1) for reading in side)


def _is_roughly(side: Sequence[Reading], value: Fraction) -> bool:
    """Whether it is rounded correctly, however far. 0.00 is 1/999 to two places."""
    return any(
        rounded(value, figures) == one.value if figures else abs(value) < Fraction(1, 20)
        for one in side
        for figures in one.figures
    )
