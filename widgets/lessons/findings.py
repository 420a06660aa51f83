"""What a class found, however its results came: the pooled rounds, and each question's tally."""

from tabletop.classroom.pooling import Pool
from tabletop.lessons.lesson import PLANS
from tabletop.lessons.marks import tallies

from ..kit import blocks as b
from ..kit.frames import Block, Blocks
from .charts import class_choices, class_guesses, class_results, pooled_estimate
from .parts import live


def pooled(pool: Pool, revealed: bool) -> Blocks:
    if not pool.results:
        return []
    guesses = class_guesses.chart(pool, revealed)
    predictions = b.stack(
        b.columns(b.chart(class_choices.chart(pool)), b.chart(guesses)), boxed=True
    )
    if not revealed:
        return [predictions]
    lesson = pool.lesson
    results = b.columns(b.chart(class_results.chart(pool)), b.chart(pooled_estimate.chart(pool)))
    return [
        b.text(f"The answer: {lesson.options()[lesson.best()]}.", "good"),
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


def questions(pool: Pool) -> Block | None:
    """Those that anyone has tried. It shows no answer, so it can be projected."""
    if not pool.marks:
        return None
    shown = [
        tally._asdict() | {"question": tally.question.text}
        for tally in tallies(pool.lesson, pool.marks.values())
        if tally.tried
    ]
    return live("tallies", tallies=shown)
