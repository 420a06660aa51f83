"""What a teacher sees of one pupil's work. It is stored beside the work, so it is quick to read."""

from collections.abc import Sequence
from typing import NamedTuple

from ..lessons.marks import RIGHT
from .codes import decode, encode
from .work import Work, held_at

STUCK_TRIES = 3
STUCK_SECONDS = 180


class Progress(NamedTuple):
    step: str
    prediction: list[int]  # the choice and the guess, once they are locked in
    code: str  # once every round is played
    marks: list[int]  # this and the next two are by question, and empty until one is tried
    misses: list[int]
    answers: list[str]
    words: str

    @classmethod
    def of(cls, work: Work) -> "Progress":
        keys = [question.key for question in work.questions()] if work.marks else []
        return cls(
            work.open_step(),
            list(work.prediction or ()),
            work.code() if work.has_result else "",
            [work.marks.get(key, 0) for key in keys],
            [work.misses.get(key, 0) for key in keys],
            [work.answered.get(key, "") for key in keys],
            work.words,
        )

    def after(self, earlier: "Progress") -> "Progress":
        """Starting again undoes no mistake, and no prediction, as the answer may be out by then."""
        prediction, code = earlier.prediction or self.prediction, self.code or earlier.code
        if prediction and (result := decode(code)):
            code = encode(result._replace(choice=prediction[0], guess=prediction[1]))
        both = self._replace(prediction=prediction, code=code, words=self.words or earlier.words)
        if not (self.marks and earlier.marks):
            tried = self if self.marks else earlier
            return both._replace(marks=tried.marks, misses=tried.misses, answers=tried.answers)
        marks = zip(self.marks, earlier.marks, strict=True)
        return both._replace(
            marks=[new | old & ~RIGHT if new else old for new, old in marks],
            misses=[new + old for new, old in zip(self.misses, earlier.misses, strict=True)],
            answers=[new or old for new, old in zip(self.answers, earlier.answers, strict=True)],
        )

    def trouble(self, steps: Sequence[str], quiet_for: float, hold: str) -> str:
        """Why the pupil seems to be stuck, if they do."""
        for at, (bits, misses) in enumerate(zip(self.marks, self.misses, strict=True)):
            if misses >= STUCK_TRIES and not bits & RIGHT:
                return f"{misses} wrong tries at question {at + 1}"
        done = self.step == steps[-1] and all(bits & RIGHT for bits in self.marks)
        done = done and bool(self.marks or self.words)
        # Running trials changes nothing that is kept, and at Pool the class looks at the teacher.
        waiting = held_at(steps, self.step, hold) in (hold, "Pool", "Simulate")
        if quiet_for >= STUCK_SECONDS and not done and not waiting:
            return f"nothing new for {int(quiet_for // 60)} minutes"
        return ""
