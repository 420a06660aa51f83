"""The last three steps: work it out, explain, and go further."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from tabletop.classroom.work import MAX_WORDS, Work
from tabletop.lessons.counting import until_met
from tabletop.lessons.pictures import Grid, Spread, Tree
from tabletop.lessons.plans import PLANS
from tabletop.lessons.problems import NUMBER, TEXT, Problem
from tabletop.lessons.words import decimal
from tabletop.support.errors import TabletopError
from tabletop.support.words import counted

from ..kit import blocks as b
from ..kit.frames import Action, Block, Blocks
from ..simulator import Trials
from .charts import exact_spread
from .diagrams import kind_of, lay_out
from .exploring import sliders
from .handing_in import HandIn
from .parts import bullets, part
from .step import Setting, Step, draft_key, prediction_in_words

HOW = (
    "Answer with a fraction, a decimal or a percentage. If you round, give at least two "
    "significant figures, as in 0.037 or 3.7%."
)


class Quiz:
    """Questions whose answers stay in Python until the pupil has had a try."""

    def __init__(
        self, work: Work, setting: Setting, questions: Sequence[Problem], first: int
    ) -> None:
        self.work, self.setting, self.questions, self.first = work, setting, questions, first
        self.hand_in = HandIn(work, setting)
        self.simulators: dict[str, Trials] = {}
        self.methods: dict[str, str] = {}

    def blocks(self) -> Blocks:
        shown = [self._question(number, q) for number, q in enumerate(self.questions, self.first)]
        marked = [question for question in self.questions if question.kind != TEXT]
        right = score(self.work, marked)
        well_done = ". Well done!" if right == len(marked) else ""
        return [
            b.text(HOW, "quiet") if any(one.kind == NUMBER for one in marked) else None,
            *shown,
            b.row(
                b.button("Check all my answers", self._check_all),
                b.text(f"{right} of {len(marked)} right{well_done}"),
            )
            if marked
            else None,
            self.hand_in.with_answers(),
        ]

    def _question(self, number: int, question: Problem) -> Block:
        work, key = self.work, question.key
        marked = work.marked(question)
        mark = None if marked is None else question.mark(marked)
        solved = key in work.tried and self.setting.solutions
        return part(
            "question",
            number=number,
            text=question.text,
            unit=question.unit,
            kind=question.kind,
            choices=question.choices,
            limit=question.longest,
            hint="Your teacher can read this."
            if question.kind == TEXT and self.setting.in_class
            else "",
            more=self._simulator(question) if solved else [],
            value=work.typed.get(key, ""),
            mark=mark and mark._asdict(),
            working=self._solution(question) if solved else "",
            key=draft_key(work, key),
            draft=Action(f"draft {key}", partial(self._draft, question)),
            submit=Action(f"check {key}", partial(self._check, question)),
        )

    def _solution(self, question: Problem) -> str:
        if question.key not in self.methods:
            self.methods[question.key] = question.method()
        answer = "" if question.kind == TEXT else f" Answer: {question.solution()}."
        return (self.methods[question.key] + answer).strip()

    def _simulator(self, question: Problem) -> Blocks:
        """It would give the answer away, so it opens with the solution."""
        key, trial = question.key, question.trial

        def begin() -> None:
            assert trial
            result = True if question.is_chance else None
            self.simulators[key] = Trials("Simulated", until_met(trial), result, question.answer)
            self.simulators[key].run(100)

        if key in self.simulators:
            return self.simulators[key].blocks()
        return [b.button("Simulate it", begin, of=key)] if trial else []

    def _draft(self, question: Problem, typed: Any) -> None:
        self.work.typed[question.key] = str(typed)[: question.longest]

    def _check(self, question: Problem, typed: Any) -> None:
        self.work.check(question, str(typed))

    def _check_all(self) -> None:
        for question in self.questions:
            if typed := self.work.typed.get(question.key, "").strip():
                self._check(question, typed)


def score(work: Work, questions: Sequence[Problem]) -> int:
    return sum([q.mark(work.marked(q) or "").right for q in questions])


class WorkItOut(Step):
    name = "Work it out"

    def begin(self) -> None:
        self.quiz = Quiz(self.work, self.setting, self.lesson.core, 1)
        self.checked: dict[str, object] = {}  # by diagram: the sliders and picks last checked

    def _scene(self) -> Blocks:
        found = self.lesson.pictures(self.work.dials)
        if not found:
            return [sliders(self.work)] if self.work.dials != self.lesson.usual_dials() else []
        if not self.setting.revealed:
            return [
                b.text("Our scene's diagrams open when your teacher reveals its answer.", "note")
            ]
        pictures = [
            b.stack(b.chart(exact_spread.chart(picture)), boxed=True)
            if isinstance(picture, Spread)
            else self._diagram(picture, "'" * sum(type(p) is type(picture) for p in found[:at]))
            for at, picture in enumerate(found)
        ]
        return [b.columns(*pictures), sliders(self.work)]

    def blocks(self) -> Blocks:
        lesson, scene = self.lesson, self._scene()
        lead = "Simulating gets close. Counting gets it exactly."
        return [
            b.text(lead, "lead") if scene and "Simulate" in lesson.steps else None,
            *scene,
            b.heading("Your turn, with new numbers", 2) if scene and lesson.core else None,
            bullets("Remember", lesson.rules) if self.name != lesson.steps[0] else None,
            *self.quiz.blocks(),
        ]

    def _diagram(self, diagram: Grid | Tree, second: str) -> Block:
        shape, work = kind_of(diagram), self.work
        kind = shape + second  # two plans may each have a grid
        picked = [key for key in diagram.parts() if key in work.picked.get(kind, ())]
        now = (dict(work.dials), picked)

        def pick(keys: Any) -> None:
            work.picked[kind] = [key for key in diagram.parts() if key in keys]

        def check(keys: list[str]) -> None:
            pick(keys)
            self.checked[kind] = (dict(work.dials), keys)

        if isinstance(diagram, Grid):
            tally = f"{len(picked)} of {len(diagram.parts())} picked."
        else:
            tally = (
                diagram.working(picked) if picked else "Multiply along a path. Add different paths."
            )
        missed, extra = set(diagram.wanted()) - set(picked), set(picked) - set(diagram.wanted())
        thing, verdict = "cell" if shape == "grid" else "path", None
        if self.checked.get(kind) == now and (missed or extra):
            faults = [f"{counted(len(missed), thing)} still to find"] * bool(missed)
            faults += [f"{counted(len(extra), thing)} too many"] * bool(extra)
            verdict = b.text(f"✗ Not yet: {', and '.join(faults)}.", "bad")
        elif self.checked.get(kind) == now:
            verdict = b.text(f"✓ {diagram.conclusion()}", "good")
        return b.stack(
            b.text(diagram.task),
            part(shape, **lay_out(diagram), picked=picked, pick=Action(f"pick {kind}", pick)),
            verdict or b.text(tally, "quiet"),
            b.row(
                b.button(f"Check my {shape}", partial(check, picked)),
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
        if not lesson.explanation():
            ours = None
        elif not setting.revealed:
            ours = b.text("Our reply opens when your teacher reveals the answer.", "quiet")
        elif work.compared:
            reply = map(b.text, lesson.explanation())
            ours = b.stack(b.heading("One way to put it"), *reply, boxed=True)
        else:
            ours = b.button("Compare with ours", self._compare, primary=True)
        return [
            *self._answer(),
            b.heading(f"A friend says: “{lesson.claim}”", 2),
            b.text(audience, "note" if setting.in_class else "quiet"),
            b.entry(question, work, "words", lines=3, limit=MAX_WORDS, draft=draft),
            ours,
        ]

    def _answer(self) -> Blocks:
        work, lesson = self.work, self.lesson
        if not work.prediction:
            return []
        if not self.setting.revealed:
            return [b.text(prediction_in_words(work), "note")]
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
        return b.figure(
            f"{lesson.plans[plan]}, exactly",
            lesson.verdict(plan),
            own if self.work.results(plan) else "",
        )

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
