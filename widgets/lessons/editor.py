"""Edits a teacher's own lesson, which is data. The page keeps it after every change."""

import re
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from tabletop.classroom.work import Work
from tabletop.engine.pieces import Row
from tabletop.lessons import copies, load_lesson
from tabletop.lessons.copies import COPIED, EXPERIMENT, PLAN, QUESTION, Finder, shaped
from tabletop.lessons.lesson import STEPS, Lesson
from tabletop.lessons.problems import Problem
from tabletop.lessons.variant import Variant
from tabletop.support.errors import TabletopError

from ..kit import blocks as b
from ..kit.asking import Asking
from ..kit.frames import Block, Blocks, Download
from .builder import builder, field, new_experiment
from .parts import part
from .question_form import KINDS, question_form, worked_out
from .step import Setting
from .steps import Steps

SCENES_OFFERED = 40  # seeds whose scenes are looked at
WORDS = {
    "story": ("The story, a paragraph a line", 4),
    "rules": ("The rules, one a line", 3),
    "ask": ("Predict: which plan is better?", 1),
    "guess": ("Predict: the number to guess", 1),
    "claim": ("Explain: what a friend wrongly says", 2),
    "explanation": ("Explain: your reply, a paragraph a line", 4),
}


class Editor:
    def __init__(self, data: Row, find: Finder, seed: int, delete: Callable[[], None]) -> None:
        self.data, self.find, self.seed, self.delete = data, find, seed, delete
        self.opened: Row | None = None  # the question whose form is shown
        self.preview: Steps | None = None
        self.asking = Asking()
        self._scenes: dict[str, str] = {}
        self._worked_out: dict[str, Problem | str] = {}

    @cached_property
    def base(self) -> Lesson | None:
        return self.find(self.data["base"]) if self.data["base"] else None

    def _part(self, **changes: object) -> Variant:
        """The lesson with some of it changed, so that one part's fault does not hide the rest."""
        data = self.data | {"steps": list(STEPS), "plans": []} | changes
        return load_lesson(copies.lesson_from(data, self.find), self.seed)

    def _scene(self) -> Variant:
        """In the base's own words. A lesson needs a question, so it is given one."""
        question = shaped({"kind": "text", "text": "?"}, QUESTION)
        return self._part(questions=[question], **dict.fromkeys(WORDS, ""))

    def _problems(self, whole: Variant | None) -> dict[str, Problem | str]:
        """Each question's problem by its key, or else what is wrong with it."""
        found: dict[str, Problem | str] = (
            {one.key: one for one in whole.problems()} if whole else {}
        )
        known, self._worked_out = self._worked_out, {}
        copied = [one for one in self.data["questions"] if one["kind"] == COPIED]
        for question in [one for one in self.data["questions"] if one["key"] not in found]:
            among = copied if question["kind"] == COPIED else [question]
            about = repr((question["key"], among, self.data["scene"], self.data["numbers"]))
            if about not in known:
                try:
                    variant = self._part(questions=among)
                    for one in variant.problems():
                        known[repr((one.key, among, self.data["scene"], self.data["numbers"]))] = (
                            one
                        )
                except TabletopError as error:
                    known[about] = re.sub(r"^(Question \d+|The question .*?): ", "", str(error))
            found[question["key"]] = self._worked_out[about] = known.get(about, "It is missing.")
        return found

    # The whole.

    def blocks(self, lesson: Variant, fault: str) -> Blocks:
        """`lesson` is what the data makes, unless there is a `fault`."""
        data = self.data
        if self.preview:
            back = b.button("← Back to editing", partial(setattr, self, "preview", None))
            note = b.text("This is what a pupil sees. Nothing that you do here is kept.", "note")
            return [b.row(back, note), *self.preview.blocks()]
        warning = "This deletes the lesson. A class that has begun keeps it."
        form = [
            field("Title", data, "title", data["id"]),
            b.heading("Questions", 2),
            *self._questions(None if fault else lesson),
            b.row(
                b.text("Add a question:"),
                *[b.button(label, partial(self._add, kind)) for kind, label in KINDS.items()],
            ),
            b.fold("The story and other words", *self._words()),
            b.fold("The scene's numbers", *self._numbers()) if self._has_scene() else None,
            b.fold("Two plans to predict between, play and pool", *self._plans())
            if not (self.base and self.base.plans)
            else None,
            b.fold("The steps, and their order", *self._steps()),
        ]
        return [
            b.row(
                b.button("Preview as a pupil", self._preview, primary=True, disabled=bool(fault)),
                b.button("⇩ Save as a file", self._download),
                self.asking.button("Delete this lesson", warning, self.delete, "Yes, delete it"),
            ),
            b.text(f"Not ready yet. {fault}", "note")
            if fault
            else b.text("Ready to teach. Every change is kept as you type.", "good"),
            part("editor", items=form),
        ]

    def _preview(self) -> None:
        lesson = load_lesson(copies.lesson_from(self.data, self.find), self.seed)
        self.preview = Steps(Work(lesson), Setting())

    def _download(self) -> Download:
        name = re.sub(r"\W+", "-", self.data["title"].lower()).strip("-")[:60] or "lesson"
        return Download(f"{name}.json", f"{copies.dumps(self.data, indent=1)}\n".encode())

    # Questions.

    def _questions(self, whole: Variant | None) -> Blocks:
        questions, problems = self.data["questions"], self._problems(whole)
        questions.sort(key=lambda one: one["further"])
        return [self._question(at, one, problems[one["key"]]) for at, one in enumerate(questions)]

    def _question(self, at: int, question: Row, problem: Problem | str) -> Block:
        questions, key = self.data["questions"], question["key"]
        words = question["text"] if isinstance(problem, str) else problem.text
        is_open = question is self.opened
        edit = b.button("Edit", partial(self._edit, question, problem), of=key)
        if is_open:
            edit = b.button("Done", partial(setattr, self, "opened", None), of=key)
        further = b.switch("In Go further", question, "further")
        further["action"].name = f"further {key}"
        drop = partial(questions.remove, question)
        found: Blocks = (
            [b.text(problem, "bad")] if isinstance(problem, str) else worked_out(problem)
        )
        shown = [b.text(f"{at + 1}. {words}"), *(found if isinstance(problem, str) else ())]
        if is_open:
            form = question_form(question, f"{self.data['id']} {key}", found)
            shown = [b.heading(f"Question {at + 1}"), *form]
        return b.stack(
            *shown,
            b.row(
                None if question["kind"] == COPIED and isinstance(problem, str) else edit,
                *_movers(questions, at, key, lambda other: other["further"] == question["further"]),
                self.asking.button("Drop", "This drops the question.", drop, "Yes, drop it", key),
                further,
            ),
            boxed=True,
        )

    def _edit(self, question: Row, problem: Problem | str) -> None:
        if question["kind"] == COPIED and isinstance(problem, Problem):
            question |= copies.opened_up(problem) | {"further": question["further"]}
        self.opened = question

    def _add(self, kind: str) -> None:
        if len(self.data["questions"]) >= copies.MAX_QUESTIONS:
            raise TabletopError(
                f"A lesson on the page has at most {copies.MAX_QUESTIONS} questions."
            )
        experiment = new_experiment() if kind == EXPERIMENT else None
        about = {"kind": kind, "key": copies.new_key(), "experiment": experiment}
        self.opened = shaped(about, QUESTION)
        self.data["questions"].append(self.opened)

    # The rest.

    def _words(self) -> Blocks:
        """A box shows the base's own words until they are changed, and again if it is emptied."""
        data, theirs = self.data, dict.fromkeys(WORDS, "")
        if self.base:
            scene = self._scene()
            lines = {"story": scene.story, "rules": scene.rules, "explanation": scene.explanation()}
            theirs = {name: "\n".join(one) for name, one in lines.items()}
            theirs |= {name: getattr(scene, name) for name in ("ask", "guess", "claim")}
        boxes: list[Block | None] = []
        for name, (label, height) in WORDS.items():
            if name not in ("ask", "guess") or theirs["ask"] or data["plans"]:
                box = field(label, data, name, data["id"], lines=height)
                boxes.append(box | {"value": data[name] or theirs[name]})
        return boxes

    def _has_scene(self) -> bool:
        return bool(self.base and (callable(self.base.numbers) or copies.choosable(self.base)))

    def _numbers(self) -> Blocks:
        assert self.base
        data = self.data
        reworded = any(data[name].strip() for name in WORDS)
        warning = "Words that you have changed keep their numbers. Empty a box to have ours again."
        note = b.text(warning, "note") if reworded else None
        if callable(self.base.numbers):
            if not self._scenes:
                ask = b.button("Show the scenes that suit this lesson", self._list_scenes)
                return [ask, note]
            return [b.choice("The scene", data, "scene", self._scenes), note]
        now = self._scene().known
        form = {name: str(now[name]) for name in copies.choosable(self.base)}

        def choose() -> None:
            data["numbers"] = [{"name": name, "value": value} for name, value in form.items()]

        choosers = [
            b.choice(name.capitalize(), form, name, list(map(str, values)), choose)
            for name, values in copies.choosable(self.base).items()
        ]
        return [b.row(*choosers), note]

    def _list_scenes(self) -> None:
        """Their numbers are drawn together, as from a game's cards, so they cannot be just any."""
        assert self.base
        found: dict[str, str] = {}
        for seed in (self.data["scene"], *map(str, range(1, SCENES_OFFERED))):
            scene = load_lesson(self.base, seed)
            dials = [
                f"{d.label}: {d.start}" for d in scene.dials.values() if d.experiment in (None, 1)
            ]
            found.setdefault(" · ".join(dials) or " ".join(scene.story) or seed, seed)
        self._scenes = {seed: label for label, seed in sorted(found.items())}

    def _plans(self) -> Blocks:
        data = self.data

        def add() -> None:
            about = [
                {"name": name, "experiment": new_experiment()} for name in ("Plan A", "Plan B")
            ]
            data["plans"] = shaped(about, [PLAN])

        if not data["plans"]:
            return [b.button("Add two plans", add)]
        forms = []
        for at, plan in enumerate(data["plans"]):
            key = f"{data['id']} plan {at}"
            name = field("The plan's name", plan, "name", key)
            forms.append(b.stack(name, *builder(plan["experiment"], key), boxed=True))
        drop = self.asking.button("Drop the plans", "This drops both.", data["plans"].clear)
        return [
            *forms,
            b.row(
                field("The unit of an average", data, "unit", data["id"], "points"),
                b.switch("Less is better", data, "fewer_is_better"),
                drop,
            ),
        ]

    def _steps(self) -> Blocks:
        steps = self.data["steps"]
        rows = [
            b.row(
                b.text(f"{at + 1}. {step}"),
                *_movers(steps, at, step),
                b.button("Drop", partial(steps.remove, step), of=step),
            )
            for at, step in enumerate(steps)
        ]
        dropped = [step for step in STEPS if step not in steps]
        return [
            b.text("Pupils do not see a step that has nothing in it.", "quiet"),
            *rows,
            b.row(*[b.button(f"Add {step}", partial(steps.append, step)) for step in dropped]),
        ]


def _movers(
    things: list[Any], at: int, key: str, may_swap: Callable[[Any], bool] = lambda _: True
) -> list[Block]:
    def swap(other: int) -> None:
        things[at], things[other] = things[other], things[at]

    return [
        b.button(
            label,
            partial(swap, to),
            disabled=not (0 <= to < len(things) and may_swap(things[to])),
            of=key,
        )
        for label, to in (("↑ Up", at - 1), ("↓ Down", at + 1))
    ]
