"""The last three steps: work it out, explain, and go further."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from tabletop.classroom.work import MAX_WORDS, Work
from tabletop.lessons.answers import MAX_LENGTH
from tabletop.lessons.lesson import PLANS
from tabletop.lessons.pictures import Grid, Spread, Tree
from tabletop.lessons.questions import Question
from tabletop.lessons.words import decimal
from tabletop.support.errors import TabletopError
from tabletop.support.words import counted

from ..kit import blocks as b
from ..kit.frames import Action, Block, Blocks
from .charts import exact_spread
from .diagrams import kind_of, lay_out
from .exploring import sliders
from .handing_in import HandIn
from .parts import bullets, part
from .step import Setting, Step, draft_key, prediction_in_words


class Quiz:
    """Questions whose answers stay in Python until the pupil has had a try."""

    def __init__(
        self, work: Work, setting: Setting, questions: Sequence[Question], first: int
    ) -> None:
        self.work, self.setting, self.questions, self.first = work, setting, questions, first
        self.hand_in = HandIn(work, setting)

    def blocks(self) -> Blocks:
        shown = [self._question(number, q) for number, q in enumerate(self.questions, self.first)]
        right = score(self.work, self.questions)
        return [
            b.text("Answer with a fraction, a decimal or a percentage, as you like.", "quiet"),
            *shown,
            b.row(
                b.button("Check all my answers", self._check_all),
                b.text(
                    f"{right} of {len(self.questions)} right"
                    + ". Well done!" * (right == len(shown))
                ),
            ),
            self.hand_in.with_answers(),
        ]

    def _question(self, number: int, question: Question) -> Block:
        work, key = self.work, question.key
        marked = work.marked(question)
        mark = None if marked is None else question.mark(marked)
        solved = key in work.tried and self.setting.solutions
        return part(
            "question",
            number=number,
            text=question.text,
            unit=question.unit,
            value=work.typed.get(key, ""),
            mark=mark and mark._asdict(),
            working=f"{question.working} Answer: {question.solution()}." * solved,
            key=draft_key(work, key),
            draft=Action(f"draft {key}", partial(self._draft, question)),
            submit=Action(f"check {key}", partial(self._check, question)),
        )

    def _draft(self, question: Question, typed: Any) -> None:
        self.work.typed[question.key] = str(typed)[:MAX_LENGTH]

    def _check(self, question: Question, typed: Any) -> None:
        self.work.check(question, str(typed))

    def _check_all(self) -> None:
        for question in self.questions:
            if typed := self.work.typed.get(question.key, "").strip():
                self._check(question, typed)


def score(work: Work, questions: Sequence[Question]) -> int:
    return sum([q.mark(work.marked(q) or "").right for q in questions])


class WorkItOut(Step):
    name = "Work it out"

    def begin(self) -> None:
        self.quiz = Quiz(self.work, self.setting, self.lesson.core, 1)
        self.checked: dict[str, object] = {}  # by diagram: the sliders and picks last checked

    def _scene(self) -> Blocks:
        if not self.setting.revealed:
            return [
                b.text("Our scene's diagrams open when your teacher reveals its answer.", "note")
            ]
        pictures = [
            b.stack(b.chart(exact_spread.chart(picture)), boxed=True)
            if isinstance(picture, Spread)
            else self._diagram(picture)
            for picture in self.lesson.pictures(self.work.dials)
        ]
        return [b.columns(*pictures), sliders(self.work)]

    def blocks(self) -> Blocks:
        return [
            b.text("Simulating gets close. Counting gets it exactly.", "lead"),
            *self._scene(),
            b.heading("Your turn, with new numbers", 2),
            bullets("Remember", self.lesson.rules),
            *self.quiz.blocks(),
        ]

    def _diagram(self, diagram: Grid | Tree) -> Block:
        kind, work = kind_of(diagram), self.work
        picked = [key for key in diagram.parts() if key in work.picked.get(kind, ())]
        now = (dict(work.dials), picked)

        def pick(keys: Any) -> None:
            work.picked[kind] = [key for key in diagram.parts() if key in keys]

        def check(keys: list[str]) -> None:
            pick(keys)
            self.checked[kind] = (dict(work.dials), keys)

        if isinstance(diagram, Grid):
            tally = f"{len(picked)} of 36 picked."
        else:
            tally = (
                diagram.working(picked) if picked else "Multiply along a path. Add different paths."
            )
        missed, extra = set(diagram.wanted()) - set(picked), set(picked) - set(diagram.wanted())
        thing, verdict = "cell" if kind == "grid" else "path", None
        if self.checked.get(kind) == now and (missed or extra):
            faults = [f"{counted(len(missed), thing)} still to find"] * bool(missed)
            faults += [f"{counted(len(extra), thing)} too many"] * bool(extra)
            verdict = b.text(f"✗ Not yet: {', and '.join(faults)}.", "bad")
        elif self.checked.get(kind) == now:
            verdict = b.text(f"✓ {diagram.conclusion()}", "good")
        return b.stack(
            b.text(diagram.task),
            part(kind, **lay_out(diagram), picked=picked, pick=Action(f"pick {kind}", pick)),
            verdict or b.text(tally, "quiet"),
            b.row(
                b.button(f"Check my {kind}", partial(check, picked)),
                b.button(
                    "Show me", partial(check, diagram.wanted()), disabled=kind not in self.checked
                )
                if self.setting.solutions
                else None,
                b.button("Clear", partial(pick, []), disabled=not picked),
            ),
            boxed=True,
        )


class Explain(Step):
    name = "Explain"

    def blocks(self) -> Blocks:
        work, lesson, setting = self.work, self.lesson, self.setting
        audience = "Nobody else will see what you write here."
        if setting.in_class:
            audience = (
                "Your teacher can read this as you type, and may show it to the class without "
                "your name. Put no real names in it."
            )
        question, draft = "What would you say to them?", draft_key(work, "words")
        if not setting.revealed:
            ours = b.text("Our reply opens when your teacher reveals the answer.", "quiet")
        elif work.compared:
            reply = map(b.text, lesson.explanation())
            ours = b.stack(b.heading("One way to put it"), *reply, boxed=True)
        else:
            ours = b.button("Compare with ours", self._compare, primary=True)
        return [
            *(self._answer() if setting.revealed else [b.text(prediction_in_words(work), "note")]),
            b.heading(f"A friend says: “{lesson.claim}”", 2),
            b.text(audience, "note" if setting.in_class else "quiet"),
            b.entry(question, work, "words", lines=3, limit=MAX_WORDS, draft=draft),
            ours,
        ]

    def _answer(self) -> Blocks:
        work, lesson = self.work, self.lesson
        assert work.prediction
        best = lesson.best()
        verdict = "You called it!" if work.prediction[0] == best else "A surprise is how you learn."
        answers = [
            f"The answer is “{lesson.options()[best]}”.",
            f"The number to guess was {decimal(lesson.per * lesson.exact(0))}.",
        ]
        return [
            b.text(" ".join([prediction_in_words(work), *answers, verdict]), "note"),
            b.row(*[self._figure(plan) for plan in PLANS]),
        ]

    def _figure(self, plan: int) -> Block:
        lesson = self.lesson
        own = f"{lesson.outcome} in your {lesson.rounds} tries: {sum(self.work.results(plan))}"
        return b.figure(f"{lesson.plans[plan]}, exactly", lesson.verdict(plan), own)

    def _compare(self) -> None:
        if not self.work.words.strip():
            raise TabletopError("Write a sentence of your own first.")
        self.work.compared = True


class GoFurther(Step):
    name = "Go further"

    def begin(self) -> None:
        self.quiz = Quiz(self.work, self.setting, self.lesson.extension, len(self.lesson.core) + 1)

    def blocks(self) -> Blocks:
        return [
            b.text("You have finished the core. These ones stretch you.", "lead"),
            *self.quiz.blocks(),
        ]
