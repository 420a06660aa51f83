"""A pupil's page: one lesson, step by step."""

from functools import partial
from typing import Any

from tabletop.engine.chance import check_seed
from tabletop.engine.errors import TabletopError, quote, suggest
from tabletop.lessons import load_lesson
from tabletop.lessons.lesson import Lesson
from tabletop.lessons.work import Work

from ..kit import blocks as b
from ..kit.page import Blocks, Page
from ..kit.traits import held
from .exploring import Simulate
from .parts import Confirm, part, tabs
from .playing import Play, Pool, Predict
from .step import Step
from .storage import pack, unpack
from .working import Explain, GoFurther, WorkItOut

STEPS: dict[str, type[Step]] = {
    step.name: step for step in (Predict, Play, Pool, Simulate, WorkItOut, Explain, GoFurther)
}
SEEDS_KEPT = 10


class LessonPage(Page):
    """A lesson by its game's name. `seed`, or `?seed=` in the address, fixes its numbers."""

    lesson: Lesson = held(Lesson, "The lesson, with its numbers.")
    seed: int = held(int, "The seed of those numbers.", settable=True)
    step: str = held(str, "The open step, by its label.", settable=True)
    answers: dict[str, str] = held(dict, "What was last checked, by question.")

    def __init__(self, name: str, seed: int | None = None) -> None:
        lesson = load_lesson(name, seed)
        super().__init__()
        self.keep_as = f"tabletop lesson {lesson.number}"
        self._others: dict[str, Any] = {}  # this browser's work, by seed
        self._seed_given = seed is not None
        self._again = Confirm(
            "Start this lesson again",
            "This clears your prediction, results and answers.",
            lambda: self._begin(Work(self._work.lesson)),
        )
        self._begin(Work(lesson))
        self.draw()

    def holds(self) -> dict[str, Any]:
        work = self._work
        about = {"lesson": work.lesson, "seed": work.lesson.seed, "step": self._step_name()}
        same = self.answers == work.checked
        return about | {"answers": self.answers if same else dict(work.checked)}

    def take(self, name: str, value: Any) -> None:
        if name == "seed":
            self._form["seed"] = str(check_seed(value))
            self._change_seed()
        elif value in self._reached():
            self._work.step = value
        else:
            raise TabletopError(f"{quote(value)} is not open. {suggest(value, self._reached())}")

    def _reached(self) -> list[str]:
        work = self._work
        return list(STEPS)[: len(STEPS) if work.finished else 2 if work.prediction else 1]

    def _step_name(self) -> str:
        return self._work.step if self._work.step in self._reached() else Predict.name

    def _begin(self, work: Work) -> None:
        self._work = work
        self._steps: dict[str, Step] = {}
        self._form = {"seed": str(work.lesson.seed)}

    def _open(self, seed: object) -> None:
        """The lesson with this seed, and any work that this browser has kept on it."""
        seed = check_seed(seed)
        lesson = (
            self._work.lesson if seed == self._work.lesson.seed else type(self._work.lesson)(seed)
        )
        self._begin(Work(lesson))
        if (earlier := self._others.pop(str(seed), None)) is not None:
            self._begin(Work.from_json(lesson, earlier))

    def _change_seed(self) -> None:
        self._others[str(self._work.lesson.seed)] = self._work.to_json()
        self._open(self._form["seed"])

    def arrive(self, query: dict[str, str], kept: str | None) -> None:
        """With no seed in the link, a reload goes back to the work in hand."""
        seed: object = self._work.lesson.seed
        try:
            content = unpack(kept, seed=str, work=dict)
            self._others = content["work"]
            if content["seed"] and not self._seed_given:
                seed = content["seed"]
        finally:
            try:
                seed = check_seed(query.get("seed", seed))
            finally:  # whatever was wrong with the link, the kept work is not lost
                self._open(seed)

    def keep(self) -> str:
        seed = str(self._work.lesson.seed)
        others = [(key, work) for key, work in self._others.items() if key != seed]
        work = dict(others[1 - SEEDS_KEPT :]) | {seed: self._work.to_json()}
        return pack({"seed": seed, "work": work})

    def blocks(self) -> Blocks:
        work, lesson, names = self._work, self._work.lesson, list(STEPS)
        reached, name = len(self._reached()), self._step_name()
        if name not in self._steps:
            self._steps[name] = STEPS[name](work)
        go, after = partial(setattr, work, "step"), names[names.index(name) + 1 : reached]
        step = self._steps[name]
        items = [
            tabs("Steps", names, name, go, locked=names[reached:], numbered=True),
            part("step", name=name, items=step.blocks()),
            b.button(f"Next: {after[0]}", partial(go, after[0]), primary=True)
            if after and step.leads_on
            else None,
            b.fold(
                f"Seed {lesson.seed} · start again · about",
                b.row(
                    b.entry(
                        "Seed, if your teacher gives you one",
                        self._form,
                        "seed",
                        then=self._change_seed,
                    )
                ),
                self._again.block(),
                b.text(f"{lesson.credit} This lesson is unofficial.", "quiet"),
            ),
        ]
        kicker = f"A probability lesson from {lesson.subject}"
        return [part("frame", kicker=kicker, title=lesson.title, items=items)]
