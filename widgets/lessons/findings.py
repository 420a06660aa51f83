"""What a class found, however its results came: the pooled rounds, and each question's tally."""

from tabletop.classroom.pooling import Pool
from tabletop.lessons.lesson import PLAY, PREDICT
from tabletop.lessons.marks import tallies
from tabletop.lessons.plans import PLANS
from tabletop.lessons.problems import TEXT

from ..kit import blocks as b
from ..kit.frames import Block, Blocks
from .charts import class_choices, class_guesses, class_results, pooled_estimate
from .parts import live


def pooled(pool: Pool, revealed: bool) -> Blocks:
    lesson = pool.lesson
    if not pool.results or not lesson.plans:
        return []
    predictions = None
    if PREDICT in lesson.steps:
        charts = class_choices.chart(pool), class_guesses.chart(pool, revealed)
        predictions = b.stack(b.columns(*map(b.chart, charts)), boxed=True)
    if not revealed:
        return [predictions]
    answer = b.text(f"The answer: {lesson.options()[lesson.best()]}.", "good")
    if PLAY not in lesson.steps:
        return [answer, predictions]
    results = b.columns(b.chart(class_results.chart(pool)), b.chart(pooled_estimate.chart(pool)))
    return [
        answer,
        b.row(*[figure for plan in PLANS for figure in _figures(pool, plan)]),
        b.stack(results, boxed=True),
        predictions,
    ]


def _figures(pool: Pool, plan: int) -> list[Block]:
    lesson, margin = pool.lesson, pool.margin(plan)
    style, exact = ".2f" if lesson.unit else ".1%", lesson.exact(plan)
    note = f"from {pool.rounds} tries" + (f", give or take {margin:{style}}" if margin else "")
    unit, name = f" {lesson.unit}" * bool(lesson.unit), lesson.plans[plan]
    return [
        b.figure(f"{name}: our class", f"{float(pool.estimate(plan)):{style}}{unit}", note),
        b.figure(f"{name}: exactly", f"{float(exact):{style}}{unit}", str(exact)),
    ]


def questions(pool: Pool, large: bool = False) -> Block | None:
    """Those that anyone has tried. It shows no exact answer, so it can be projected."""
    if not pool.marks:
        return None
    shown = [
        tally._asdict() | {"question": tally.question.text, "marked": tally.question.kind != TEXT}
        for tally in tallies(pool.lesson, pool.marks.values())
        if tally.tried
    ]
    return live("tallies", tallies=shown, large=large)
