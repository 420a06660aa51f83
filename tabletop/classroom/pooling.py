"""A class's result codes, sorted into those that count and those that do not."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple

from ..lessons.lesson import PREDICT
from ..lessons.variant import NEITHER, Variant
from ..support.statistics import mean_and_error
from .codes import FORMAT, Result, decode, encode, marks_in, scene_of

ENOUGH_FOR_A_MARGIN = 10  # pupils


class LeftOut(NamedTuple):
    code: str
    why: str


class Pool:
    """Each identifier counts once, with its last code. One that is quoted again is not later."""

    def __init__(self, lesson: Variant, codes: Sequence[str]) -> None:
        self.lesson = lesson
        self._scene = scene_of(lesson)
        self.left_out: list[LeftOut] = []
        self.marks: dict[int, list[int]] = {}  # by identifier, from the codes that have them
        self.elsewhere: dict[int, set[int]] = {}  # identifiers, by the other scene that they played
        counted: dict[int, Result] = {}
        seen: set[Result] = set()
        for code in codes:
            result = decode(code)
            if result is None:
                self.left_out.append(LeftOut(code, _unreadable(code)))
            elif why := self._objection(result, marks_in(code)):
                self.left_out.append(LeftOut(code, why))
                if result.lesson == lesson.number and result.scene != self._scene:
                    self.elsewhere.setdefault(result.scene, set()).add(result.identifier)
            elif result in seen and result != counted[result.identifier]:
                self.left_out.append(LeftOut(code, "A repeat: the later code counts."))
            else:
                seen.add(result)
                earlier, marks = counted.get(result.identifier), marks_in(code)
                if earlier != result:
                    self.marks.pop(result.identifier, None)
                if _adds_to(marks, self.marks.get(result.identifier, [])):
                    self.marks[result.identifier] = marks
                    earlier = None if earlier == result else earlier  # news, and no repeat
                if earlier:
                    how = "counted once" if earlier == result else "the later code counts"
                    self.left_out.append(LeftOut(encode(earlier), f"A repeat: {how}."))
                counted[result.identifier] = result
        self.results = list(counted.values())

    def _objection(self, result: Result, marks: list[int]) -> str:
        lesson = self.lesson
        if result.lesson != lesson.number:
            return "From another lesson."
        if result.scene != self._scene:
            if lesson.released:
                return "From this lesson with another seed, so its numbers differ."
            return "From this lesson with another seed, or before it was edited."
        totals = range(lesson.rounds * lesson.least, lesson.rounds * lesson.most + 1)
        possible = result.first in totals and result.second in totals
        if PREDICT in lesson.steps:
            guesses = range(lesson.lowest_guess(), lesson.highest_guess() + 1)
            possible = possible and 0 <= result.choice <= NEITHER and result.guess in guesses
        questions = sum(map(len, lesson.written.keyed()))
        if not possible or (marks and (len(marks) != questions or min(marks) < 0)):
            return "Its results are impossible."
        return ""

    @property
    def rounds(self) -> int:
        """Of each plan."""
        return len(self.results) * self.lesson.rounds

    def totals(self, plan: int) -> list[int]:
        return [result.total(plan) for result in self.results]

    def estimate(self, plan: int) -> Fraction:
        return Fraction(sum(self.totals(plan)), self.rounds)

    def margin(self, plan: int) -> float | None:
        """Two standard errors of the estimate, from how much the pupils differ."""
        if len(self.results) < ENOUGH_FOR_A_MARGIN:
            return None
        return 2 * mean_and_error([total / self.lesson.rounds for total in self.totals(plan)])[1]

    def misled(self) -> int:
        """How many pupils' own rounds spoke for a plan that is not the better one."""
        spoke_for = [self.lesson.better(result.first, result.second) for result in self.results]
        return sum([option not in (self.lesson.best(), NEITHER) for option in spoke_for])


def _adds_to(marks: list[int], known: list[int]) -> bool:
    """An attempt only gains bits as it goes, but for a right answer that is then made wrong."""
    return any(new & ~old for new, old in zip_longest(marks, known, fillvalue=0))


def _unreadable(code: str) -> str:
    if code[:2] == "TT" and code[2:3] in [str(later) for later in range(FORMAT + 1, 10)]:
        return "Mistyped, or from a newer release."
    return "Mistyped: ask for it again."
