"""Simulated pupils, for a teacher to rehearse with. Their rounds are played; the rest is random."""

from ..engine.chance import Chance, Seeded, derive
from ..lessons.lesson import PLAY, PREDICT
from ..lessons.marks import RIGHT
from ..lessons.problems import Problem
from ..lessons.variant import NEITHER, Variant
from .classes import Class, Classes
from .keeping import ClassKeeper
from .work import Work, held_at

CLASS_SIZE = 30
GIVES_UP = 4  # wrong tries


def take_a_step(work: Work, luck: Chance) -> None:
    """Do one thing on the open step, or go on to the next."""
    lesson, step = work.lesson, work.open_step()
    questions = {"Work it out": lesson.core, "Go further": lesson.extension}.get(step, [])
    left = [
        question
        for question in questions
        if not work.marks.get(question.key, 0) & RIGHT
        and work.misses.get(question.key, 0) < GIVES_UP
    ]
    if step == PREDICT and not work.prediction:
        work.choice = luck.pick(NEITHER + 1)
        work.guess = str(luck.pick(lesson.highest_guess() + 1))
        work.commit()
        work.step = work.after(step)
    elif step == PLAY and not work.finished:
        work.play_the_rest()
    elif left:
        work.check(left[0], _answer(left[0], luck, struggling=work.identifier % 10 == 0))
    elif step == "Explain" and not work.words:
        work.words = luck.draw(_replies(lesson))
    else:
        work.step = work.after(step)


def _answer(question: Problem, luck: Chance, struggling: bool) -> str:
    if question.answer is None:
        return "A simulated pupil's answer."
    if luck.pick(10) < (3 if struggling else 7):
        return str(question.answer)
    slips = [slip.value for slip in question.slips]
    wild = [] if question.choices else [question.answer * 7 or 7]
    return str(luck.draw([*slips, *slips[:1], *slips[:1], *wild]))


def _replies(lesson: Variant) -> list[str]:
    return [
        "I agree with them. It is what happened when I played.",
        f"{lesson.rounds} tries are too few to tell. The whole class's results were steadier.",
        "I am not sure, but the simulator did not agree with them.",
        *[f"{paragraph.partition('. ')[0].rstrip('.')}." for paragraph in lesson.explanation()],
    ]


def finished_codes(lesson: Variant, seed: int) -> list[str]:
    """A class's codes at the end of the lesson, which some pupils have not reached."""
    luck, codes = Seeded(derive(seed, "rehearsal")), []
    for identifier in range(CLASS_SIZE):
        work = Work(lesson, derive(seed, f"pupil {identifier}") % 10**9)
        work.identifier = identifier
        for _ in range(12 + luck.pick(12)):
            take_a_step(work, luck)
        while not work.has_result:
            take_a_step(work, luck)
        codes.append(work.full_code())
    return codes


class Rehearsal:
    """Moves a class's simulated pupils on, through the same store and pacing as real ones."""

    def __init__(self, classes: Classes, lesson: Variant, class_id: int) -> None:
        self.luck = Seeded(derive(class_id, "rehearsal"))
        pupils = [classes.join(class_id, f"simulated {n}", True) for n in range(CLASS_SIZE)]
        self.keepers = [ClassKeeper(lesson, classes, pupil.id) for pupil in pupils]
        for keeper in self.keepers:
            keeper.sync()

    def advance(self, now: Class, pupils: int = 8) -> None:
        if now.paused or now.ended:
            return
        present = [one for one in self.keepers if one.classes.pupil(one.pupil_id)]
        for _ in range(min(pupils, len(present))):
            keeper = self.luck.draw(present)
            step = keeper.work.open_step()
            if held_at(keeper.lesson.steps, step, now.hold) == step:
                take_a_step(keeper.work, self.luck)
                keeper.sync()
