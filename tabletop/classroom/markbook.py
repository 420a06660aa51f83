"""A class's answers as a spreadsheet."""

import re
from collections.abc import Sequence

from ..cards.writing import grid_bytes
from ..lessons.lesson import Lesson
from ..lessons.marks import QUESTIONS, RIGHT, mistakes_in
from .classes import Standing
from .codes import decode

ABOUT_EACH = ("answer", "right", "wrong tries", "mistakes")


def markbook(lesson: Lesson, standings: Sequence[Standing]) -> bytes:
    """A CSV file with a row for each pupil."""
    headings = ["Pupil", "Step", "Prediction", "Guess", *[f"{p}: total" for p in lesson.plans]]
    headings += [f"Q{at + 1} {about}" for at in range(QUESTIONS) for about in ABOUT_EACH]
    rows = [_row(lesson, standing) for standing in standings]
    return grid_bytes([*headings, "Explanation", "Attempts"], rows, "csv", "")


def _row(lesson: Lesson, standing: Standing) -> list[object]:
    progress, result = standing.progress, decode(standing.progress.code)
    row: list[object] = [standing.pupil.name, progress.step, None, None, None, None]
    if progress.prediction:
        row[2:4] = lesson.options()[progress.prediction[0]], progress.prediction[1]
    if result:
        row[4:6] = result.first, result.second
    for at, question in enumerate(lesson.core + lesson.extension):
        if progress.marks and (bits := progress.marks[at]):
            mistakes = "; ".join(mistakes_in(lesson, question, bits))
            right = "yes" if bits & RIGHT else "no"
            answer = progress.answers[at]  # an earlier release kept even one that was no try
            answer = _as_typed(answer) if question.mark(answer).tried else ""
            row += [answer, right, progress.misses[at], mistakes]
        else:
            row += [None] * len(ABOUT_EACH)
    return [*row, _as_typed(progress.words), standing.attempts]


def _as_typed(text: str) -> str:
    """A spreadsheet would turn 5/12 into a date, and drop the zero of 0.420."""
    return f"'{text}" if re.fullmatch(r"\s*[0-9.(][-0-9\s.,/:%()eE]*", text) else text
