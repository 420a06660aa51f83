"""A class's answers as a spreadsheet."""

import re
from collections.abc import Mapping, Sequence

from ..cards.writing import grid_bytes
from ..lessons.lesson import PLAY
from ..lessons.marks import RIGHT, mistakes_in
from ..lessons.problems import TEXT
from ..lessons.variant import Variant
from .classes import Standing
from .codes import decode

ABOUT_EACH = ("answer", "right", "wrong tries", "mistakes")


def markbook(
    lesson: Variant, standings: Sequence[Standing], names: Mapping[int, str] | None = None
) -> bytes:
    """A CSV file with a row for each pupil. With real names, those come first, and order it."""
    questions, real = lesson.problems(), names or {}
    headings = ["Name"] if real else []
    headings += ["Pupil", "Step"]
    if lesson.plans:
        headings += ["Prediction", "Guess", *[f"{plan}: total" for plan in lesson.plans]]
    headings += [f"Q{at + 1} {about}" for at in range(len(questions)) for about in ABOUT_EACH]
    rows = [_row(lesson, standing) for standing in standings]
    if real:
        rows = [
            [real.get(one.pupil.id, ""), *row] for one, row in zip(standings, rows, strict=True)
        ]
        rows.sort(key=lambda row: (not row[0], str(row[0]).casefold()))
    marked = sum([question.kind != TEXT for question in questions])
    return grid_bytes(
        [*headings, "Explanation", "Attempts", f"Right, of {marked}"], rows, "csv", ""
    )


def _row(lesson: Variant, standing: Standing) -> list[object]:
    progress, result, score = standing.progress, decode(standing.progress.code), 0
    row: list[object] = [standing.pupil.name, progress.step]
    if lesson.plans:
        row += [None] * 4
    if progress.prediction:
        row[2:4] = lesson.options()[progress.prediction[0]], progress.prediction[1]
    if result and PLAY in lesson.steps:
        row[4:6] = result.first, result.second
    for at, question in enumerate(lesson.problems()):
        if progress.marks and (bits := progress.marks[at]):
            mistakes = "; ".join(mistakes_in(question, bits))
            right = "" if question.kind == TEXT else "yes" if bits & RIGHT else "no"
            score += right == "yes"
            answer = progress.answers[at]  # an earlier release kept even one that was no try
            answer = _as_typed(answer) if question.mark(answer).tried else ""
            row += [answer, right, progress.misses[at], mistakes]
        else:
            row += [None] * len(ABOUT_EACH)
    return [*row, _as_typed(progress.words), standing.attempts, score]


def _as_typed(text: str) -> str:
    """A spreadsheet would turn 5/12 into a date, and drop the zero of 0.420."""
    return f"'{text}" if re.fullmatch(r"\s*[0-9.(][-0-9\s.,/:%()eE]*", text) else text
