"""A lesson as its author writes it. `load_lesson` gives it a seed's numbers."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Any

from ..engine.chance import Chance, derive
from ..support.errors import TabletopError, quote, suggest
from .numbers import Numbers, Words
from .pictures import Dial, Experiment, Picture
from .questions import Question, Written, key_of

PREDICT, PLAY, POOL, SIMULATE, WORK_IT_OUT, EXPLAIN, GO_FURTHER = STEPS = (
    *("Predict", "Play", "Pool", "Simulate", "Work it out", "Explain", "Go further"),
)
RELEASED = 8  # the numbers below this are those of lessons with TT1 and TT2 codes
NUMBERS = 2**15
MAX_ROUNDS = 30

Prose = Words | list[Words] | tuple[Words, ...]


@dataclass(eq=False)
class Lesson:
    """A title and questions, and whichever of the rest it has. docs/writing-lessons.md has each."""

    title: str
    questions: Sequence[Written] = ()
    _: KW_ONLY
    further: Sequence[Written] = ()
    story: Prose = ""
    rules: Sequence[Words] = ()
    numbers: Numbers | Callable[[Chance], Numbers] = field(default_factory=dict)
    example: Question | None = None  # for the simulator and the diagram, where there are no plans
    claim: Words = ""
    explanation: Prose = ""
    steps: Sequence[str] = ()

    # Two plans to predict between, play and pool.
    plans: Mapping[str, Any] = field(default_factory=dict)
    formulas: Mapping[str, Any] = field(default_factory=dict)
    ask: Words = ""
    guess: Words = ""
    unit: str = ""
    outcome: str = ""  # what a pupil's rounds add up to, such as "Goals"
    told: tuple[str, str] | Callable[[int], str] = ("No", "Yes")  # for False, and for True
    fewer_is_better: bool = False
    rounds: int = 5
    round_name: str = "round"
    most: int = 0  # that a round can give, where a formula does not show it
    by_hand: Sequence[Words] = ()  # how to play each with real dice and no screen
    pooled_by: Sequence[str] = ()  # the numbers that results depend on, if not all do

    # A position to play them from.
    start: Any = None
    result: Callable[..., Any] | None = None
    others: Any = None
    dice: Callable[[Any, int], str] | None = None  # what each real die of a move is for
    on_the_board: str = ""  # who the pupil is there
    hides_odds: bool = True  # as the board's own odds may give the game away

    # In place of those that are worked out from the plans or the example.
    sliders: Mapping[str, Dial] = field(default_factory=dict)
    simulations: Callable[..., Sequence[Experiment]] | None = None
    diagrams: Callable[..., Sequence[Picture]] | None = None

    name: str = ""
    subject: str = ""
    credit: str = ""
    guide: Mapping[str, Any] | os.PathLike[str] = field(default_factory=dict)
    files: Sequence[str] = ()  # that it reads, for `site` to publish
    number: int = -1  # stands for it in result codes

    # Set on a teacher's copy, or on reading a file.
    scene_seed: int | None = None
    fixed: Numbers = field(default_factory=dict)
    data: Mapping[str, Any] | None = None
    path: Path | None = None
    sources: Mapping[str, bytes] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not isinstance(self.title, str) or not self.title.strip():
            raise TabletopError(f"A lesson starts with its title, and not {quote(self.title)}.")
        self.name = self.name or re.sub(r"\W+", "-", self.title.lower()).strip("-") or "lesson"
        if self.number < 0:
            self.number = RELEASED + derive(0, self.name) % (NUMBERS - RELEASED)
        for questions in (self.questions, self.further):
            if not isinstance(questions, list | tuple) or not all(
                isinstance(one, Question) or callable(one) for one in questions
            ):
                raise TabletopError(f"Give a list of tt.Question, and not {quote(questions)}.")
        if isinstance(self.rules, str):
            self.rules = [self.rules]
        self._check_plans()
        self.steps = self._checked_steps()

    def _check_plans(self) -> None:
        if not isinstance(self.plans, Mapping) or len(self.plans) not in (0, 2):
            raise TabletopError("Give two plans to compare, as a dict by their names.")
        if self.start is not None and not self.plans:
            raise TabletopError("A lesson that starts from a position needs two plans to play.")
        for name, plan in self.plans.items():
            if self.start is None and not callable(plan):
                raise TabletopError(f"The plan {quote(name)} must be an experiment.")
        for name in self.formulas.keys() - self.plans.keys():
            raise TabletopError(f"No plan is called {quote(name)}. {suggest(name, self.plans)}")
        if type(self.rounds) is not int or not 1 <= self.rounds <= MAX_ROUNDS:
            raise TabletopError(f"rounds must be from 1 to {MAX_ROUNDS}, not {quote(self.rounds)}.")
        if len(self.by_hand) not in (0, 2):
            raise TabletopError("by_hand is a list with some words for each of the two plans.")
        if self.example and not getattr(self.example, "experiment", None):
            raise TabletopError("An example is a tt.Question that has an experiment.")

    def worked_example(self) -> Question | None:
        """By default a question that can be set again with other numbers, to give none away."""
        varied = [q for q in self.questions if isinstance(q, Question) and q.numbers]
        return self.example or next((one for one in varied if one.experiment), None)

    def possible_steps(self) -> list[str]:
        explores = bool(self.plans or self.simulations or self.worked_example())
        has = {
            **dict.fromkeys((PREDICT, PLAY, POOL), bool(self.plans)),
            SIMULATE: explores,
            WORK_IT_OUT: explores or bool(self.questions),
            EXPLAIN: bool(self.claim),
            GO_FURTHER: bool(self.further),
        }
        return [step for step in STEPS if has[step]]

    def _checked_steps(self) -> tuple[str, ...]:
        possible = self.possible_steps()
        steps = (self.steps,) if isinstance(self.steps, str) else tuple(self.steps or possible)
        needs = {
            SIMULATE: "plans or an example",
            EXPLAIN: "a claim",
            GO_FURTHER: "further questions",
        }
        for step in steps:
            if step not in STEPS:
                raise TabletopError(f"There is no step {quote(step)}. {suggest(step, STEPS)}")
            if step not in possible:
                lacks = needs.get(step, "questions" if step == WORK_IT_OUT else "two plans")
                raise TabletopError(f"The step {step} needs {lacks}.")
        if not steps:
            raise TabletopError("A lesson needs a question, two plans or a claim.")
        if len(set(steps)) < len(steps):
            raise TabletopError("A lesson has each step once.")
        if POOL in steps and PLAY not in steps[: steps.index(POOL)]:
            raise TabletopError("Pool needs Play before it.")
        return steps

    def keyed(self) -> tuple[dict[str, Written], dict[str, Written]]:
        """The questions and the further ones that its steps show, each by a key of its own."""
        both: tuple[dict[str, Written], dict[str, Written]] = ({}, {})
        parts = {WORK_IT_OUT: self.questions, GO_FURTHER: self.further}
        for found, (step, questions) in zip(both, parts.items(), strict=True):
            for written in questions if step in self.steps else ():
                key = key_of(written)
                while key in both[0] or key in both[1]:
                    key += "+"
                found[key] = written
        return both

    def __repr__(self) -> str:
        return f"<Lesson: {self.title}>"
