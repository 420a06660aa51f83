"""Made-up pupils' result codes."""

from tabletop.classroom.codes import IDENTIFIERS, Result, encode, scene_of
from tabletop.engine.chance import Seeded, derive
from tabletop.lessons.plans import PLANS
from tabletop.lessons.variant import NEITHER


def rehearsal(lesson, pupils, seed):
    """The rounds are played, and the predictions are random."""
    luck, codes = Seeded(derive(seed, "rehearsal")), []
    start = luck.pick(IDENTIFIERS - pupils)
    for identifier in range(start, start + pupils):
        totals = [sum([lesson.trial(plan, luck) for _ in range(lesson.rounds)]) for plan in PLANS]
        prediction = luck.pick(NEITHER + 1), luck.pick(lesson.highest_guess() + 1)
        codes.append(
            encode(Result(lesson.number, scene_of(lesson), identifier, *prediction, *totals))
        )
    return codes
