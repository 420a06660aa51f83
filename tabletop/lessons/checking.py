"""Looks for what is wrong with a lesson, on many seeds, before a class does."""

from collections.abc import Iterator
from fractions import Fraction
from math import sqrt
from statistics import fmean, pstdev

from ..support.errors import TabletopError, explain, quote
from . import load_lesson
from .counting import Trial, count, sample
from .guide import guide_to
from .lesson import Lesson
from .numbers import FIELD
from .plans import PLANS
from .variant import Variant

SEEDS = 30
TRIALS = 20_000
ERRORS = 4.5  # standard errors, so that a right formula fails one check in 150,000
FORMULAS_TRIED = 3  # for each question, with different numbers


def contradiction(trial: Trial, claimed: Fraction) -> str:
    """By counting where that can be done, and otherwise by simulation."""
    try:
        counted = count(trial).value
    except TabletopError:
        results = [float(one) for one in sample(trial, TRIALS)]
    else:
        close = abs(counted - claimed) <= abs(counted) / 10**9  # a formula may use floats
        return (
            "" if close else f"its formula gives {float(claimed):.4g}, but counting gives {counted}"
        )
    spread = pstdev(results)
    if set(results) <= {0, 1} and 0 <= claimed <= 1:  # a rare event may not have come up
        spread = max(spread, sqrt(claimed * (1 - claimed)))
    if abs(fmean(results) - claimed) <= ERRORS * spread / sqrt(TRIALS) + 1e-9:
        return ""
    return (
        f"its formula gives {float(claimed):.4g}, but {TRIALS:,} trials give {fmean(results):.4g}"
    )


def _faults(variant: Variant, tested: dict[str, set[object]]) -> Iterator[tuple[str, str]]:
    def contradicted(name: str, trial: Trial, value: Fraction) -> str:
        done = tested.setdefault(name, set())
        if value in done or len(done) == FORMULAS_TRIED:
            return ""
        done.add(value)
        return contradiction(trial, value)

    texts = {"The lesson": [*variant.story, *variant.rules, variant.ask, variant.guess]}
    texts["The lesson"] += [variant.claim, *variant.explanation()]
    for number, problem in enumerate(variant.problems(), 1):
        name = f"Question {number}"
        texts[name] = [problem.text, problem.hint, problem.method()]
        texts[name] += [slip.feedback for slip in problem.slips]
        for why in problem.left_out:
            yield name, f"{why}, so pupils will not be told of it"
        if problem.trial and (why := contradicted(name, problem.trial, problem.answer)):
            yield name, why
    for plan in PLANS if variant.written.formulas else ():
        name = f"The plan {quote(variant.plans[plan])}"
        if why := contradicted(name, variant.trial_at(plan, {}), variant.exact(plan)):
            yield name, why
    for name, words in texts.items():
        for found in FIELD.finditer(" ".join(words)):
            if len(found[1]) > 1 or found[1].islower():  # {H} is a set
                yield name, f"{found[0]} is in its words, and is not one of its numbers"
    for dial, about in variant.dials.items() if variant.seed == 1 else ():
        for value in (about.low, about.high):
            dials = variant.usual_dials() | {dial: value}
            try:
                variant.experiments(dials)
                variant.pictures(dials)
            except Exception as error:
                yield f"The slider {quote(about.label)}", f"at {value}, {explain(error)}"


def check_lesson(lesson: Lesson | str, seeds: int = SEEDS) -> list[str]:
    """What is wrong, with the first seed that shows it. An empty list if nothing is."""
    found: dict[tuple[str, str], str] = {}
    tested: dict[str, set[object]] = {}
    for seed in range(1, seeds + 1):
        try:
            variant = load_lesson(lesson, seed)
            guide_to(variant)
            for name, why in _faults(variant, tested):
                kind = name, why.partition(" gives ")[0]
                found.setdefault(kind, f"{name}, with seed {seed}: {why}.")
        except Exception as error:
            return [*found.values(), f"With seed {seed}: {explain(error)}"]
    return list(found.values())
