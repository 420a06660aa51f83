"""A pupil's page: one lesson, step by step."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import parse_qsl

from tabletop.classroom.classes import Class, Classes
from tabletop.classroom.keeping import ClassKeeper, Keeper
from tabletop.classroom.work import Work, held_at
from tabletop.engine.chance import check_seed
from tabletop.hosting.database import StorageError
from tabletop.hosting.visitor import TEACHER, Visitor
from tabletop.lessons import load_lesson
from tabletop.lessons.lesson import Lesson
from tabletop.support.errors import TabletopError, quote, suggest

from ..kit import blocks as b
from ..kit.asking import Asking
from ..kit.frames import Block, Blocks
from ..kit.records import Record
from ..kit.traits import held
from ..kit.visited import VisitedPage
from . import attempts
from .attempts import BrowserKeeper
from .exploring import Simulate
from .parts import part, tabs
from .playing import Play, Pool, Predict
from .seat import Seat, whose_device
from .step import Setting, Step
from .working import Explain, GoFurther, WorkItOut

STEPS: dict[str, type[Step]] = {
    step.name: step for step in (Predict, Play, Pool, Simulate, WorkItOut, Explain, GoFurther)
}
DRAWN_IN = (
    "Your teacher has started a class on this lesson, and you begin it afresh. What you did before "
    "is kept in this browser, and will be here when the class has ended."
)
LOOK_EVERY = 0.5  # seconds
LEFT_FOR = 600  # seconds, after which whoever opens the lesson may be somebody else
TYPING = ("draft ", "typing ", "guess")  # how the names of the actions for typing start


class LessonPage(VisitedPage):
    """A lesson by its game's name. `seed`, or `?seed=` in the address, fixes its numbers."""

    lesson: Lesson = held(Lesson, "The lesson, with its numbers.")
    seed: int = held(int, "The seed of those numbers.", settable=True)
    step: str = held(str, "The open step, by its label.", settable=True)
    answers: dict[str, str] = held(dict, "What was last checked, by question.")

    def __init__(self, name: str, seed: int | None = None) -> None:
        self._visitor, self._classes = Visitor.current(), Classes.current()
        lesson = load_lesson(name, self._likely_seed() if seed is None else seed)
        super().__init__()
        self.records = self._shelf = attempts.shelf_for(lesson)
        self._setting = Setting()
        self._seat: Seat | None = None
        self._class: Class | None = None
        self._doubt = ""  # about who is at this device, in that class
        self._drawn_in = False  # by a class that began while they worked alone
        self._seed_given = seed is not None
        self._unsure_who = False
        self._asking = Asking()
        self._drawn: Work | None = None
        self._steps: dict[str, Step] = {}
        self._typing: dict[str, Callable[..., object]] = {}
        self._use(BrowserKeeper(lesson, self._shelf))
        self.draw()

    @property
    def _work(self) -> Work:
        return self._keeper.work

    def holds(self) -> dict[str, Any]:
        work = self._work
        about = {"lesson": work.lesson, "seed": work.lesson.seed, "step": self._step_name()}
        same = self.answers == work.checked
        return about | {"answers": self.answers if same else dict(work.checked)}

    def take(self, name: str, value: Any) -> None:
        if name == "seed":
            self._open(value)
            self._seed_given = True
        elif value in self._reached():
            self._work.step = value
        else:
            raise TabletopError(f"{quote(value)} is not open. {suggest(value, self._reached())}")

    # Whose work this is, and where it is kept.

    def arrive(self, query: dict[str, str]) -> None:
        """With no seed in the link, a reload goes back to the work in hand."""
        seed: object = self._work.lesson.seed
        if self._classes:
            self.watch(self._news, LOOK_EVERY)
            linked = self._classes.with_code(query.get("join", ""))
            if not linked or linked.lesson != self._work.lesson.name:
                linked = self._running(query.get("seed"))
            if linked:
                self._class, self.records = linked, None
                return
        try:
            self._shelf.migrate(partial(attempts.keep_earlier, self._shelf))
            if not self._seed_given:
                seed = attempts.seed_in_hand(self._shelf) or seed
        finally:
            try:
                seed = check_seed(query.get("seed", seed))
            finally:  # whatever was wrong with the link, the kept work is not lost
                self._open(seed)
        return

    def _likely_seed(self) -> int | None:
        """That of the class in the address, so that its lesson is the only one worked out."""
        code = dict(parse_qsl(os.environ.get("QUERY_STRING", ""))).get("join")
        with suppress(StorageError):
            if self._classes and code and (linked := self._classes.with_code(code)):
                return linked.seed
        return None

    def _use(self, keeper: Keeper) -> None:
        self._keeper = keeper
        self._form = {"seed": str(keeper.lesson.seed)}

    def _lesson(self, seed: int) -> Lesson:
        lesson = self._work.lesson
        return lesson if seed == lesson.seed else type(lesson)(seed)

    def _open(self, seed: object) -> None:
        """The lesson with this seed, and any work that this browser has kept on it."""
        if self._class:
            raise TabletopError("In a class, the teacher chooses the seed.")
        keeper = BrowserKeeper(self._lesson(check_seed(seed)), self._shelf)
        self._use(keeper)
        if record := keeper.record():
            left = record.name != self._shelf.open and time.time() - record.at > LEFT_FOR
            self._unsure_who = left and bool(attempts.work_in(record).get("committed"))
            if not self._unsure_who:
                self._shelf.open = record.name

    def _running(self, seed: object) -> Class | None:
        """A pupil who opens their class's lesson is in that class, by whatever link."""
        if not self._classes or not self._visitor or self._visitor.role == TEACHER:
            return None
        classes = self._classes.open_to(self._visitor.name)
        same = [one for one in classes if one.lesson == self._work.lesson.name]
        return min(same, key=lambda one: str(one.seed) != str(seed), default=None)

    def _take_a_seat(self, joined: Class) -> None:
        """Work in a class starts blank, as what the browser keeps was typed in private."""
        assert self._classes and self._visitor
        classes, visitor, seat = self._classes, self._visitor.name, self._seat
        self._doubt = classes.doubt(joined.id, visitor)
        if self._doubt or (seat and not classes.get(joined.id)):
            return
        here = classes.at_device(joined.id, visitor)
        if not (seat and here and here.id == seat.pupil.id):
            self._seat = Seat(classes, joined, visitor)
            self._use(ClassKeeper(self._lesson(joined.seed), classes, self._seat.pupil.id))
        self.records, self._unsure_who = None, False

    def _news(self) -> object:
        assert self._classes and self._visitor
        if not self._class:
            return self._running(self.seed)
        retry = self._setting.unsaved and time.monotonic() // 2
        return self._classes.news_for(self._class.id, self._visitor.name), retry

    def store(self) -> None:
        try:
            self._follow_the_teacher()
            if not self._doubt and not (self._seat and self._seat.gone):
                self._keeper.sync()
            self._setting.unsaved = False
        except StorageError:
            self._setting.unsaved = True
        except TabletopError as error:
            self.error = str(error)

    def _follow_the_teacher(self) -> None:
        if not self._class:
            with suppress(StorageError):
                self._class = self._running(self._work.lesson.seed)
                self._drawn_in = bool(self._class and self._work.step)
        if self._class:
            self._take_a_seat(self._class)
        if seat := self._seat:
            self._setting.in_class = True
            try:
                seat.refresh()
            finally:
                self._setting.self_paced = bool(seat.joined.self_paced)
                self._setting.revealed = seat.joined.revealed or self._setting.self_paced
                self._setting.solutions = seat.joined.solutions

    def clash(self, mine: Record) -> None:
        if isinstance(self._keeper, BrowserKeeper) and mine.name == self._shelf.open:
            self._keeper.refused()

    # Drawing.

    def draw(self) -> None:
        """Typing may be on its way when the teacher's pause takes its box off the page."""
        super().draw()
        self._typing |= {k: run for k, run in self._actions.items() if k.startswith(TYPING)}
        self._actions |= self._typing

    @property
    def _hold(self) -> str:
        return self._seat.joined.hold if self._seat else ""

    def _reached(self) -> list[str]:
        return [name for name in self._work.reached() if held_at(name, self._hold) == name]

    def _step_name(self) -> str:
        return held_at(self._work.open_step(), self._hold)

    def blocks(self) -> Blocks:
        lesson, seat = self._work.lesson, self._seat
        if self._drawn is not self._work:
            self._drawn, self._steps, self._typing = self._work, {}, {}
        items: Blocks
        if self._doubt and self._classes and self._class and self._visitor:
            items = [whose_device(self._classes, self._class, self._visitor.name, self._doubt)]
        elif seat and (curtain := seat.curtain()):
            items = [curtain]
        elif self._unsure_who:
            items = [self._whose()]
        else:
            told = b.text(DRAWN_IN, "note") if self._drawn_in and not self._work.step else None
            items = [seat.badge() if seat else None, told, *self._lesson_blocks()]
        kicker = f"A probability lesson from {lesson.subject}"
        return [part("frame", kicker=kicker, title=lesson.title, items=items)]

    def _whose(self) -> Block:
        def answer(mine: bool) -> None:
            self._unsure_who = False
            self._shelf.open = attempts.name_of(self._work.lesson.seed, self._keeper.number)
            if not mine:
                self._keeper.again(same_pupil=False)

        return b.stack(
            b.text("Somebody began this lesson on this device earlier. Was it you?", "lead"),
            b.row(
                b.button("No, start my own", partial(answer, False), primary=True),
                b.button("Yes, carry on", partial(answer, True)),
            ),
            boxed=True,
        )

    def _lesson_blocks(self) -> Blocks:
        work, names = self._work, list(STEPS)
        reached, name = len(self._reached()), self._step_name()
        if name not in self._steps:
            self._steps[name] = STEPS[name](work, self._setting)
        go, after = partial(setattr, work, "step"), names[names.index(name) + 1 : reached]
        step = self._steps[name]
        waiting = name == self._hold and len(work.reached()) > reached
        unsaved = (
            "The server cannot keep your work just now. Leave this page open, and tell your "
            "teacher. It goes on trying."
        )
        return [
            tabs("Steps", names, name, go, locked=names[reached:], numbered=True),
            b.text(unsaved, "bad") if self._setting.unsaved else None,
            part("step", name=name, items=step.blocks()),
            b.button(f"Next: {after[0]}", partial(go, after[0]), primary=True)
            if after and step.leads_on
            else None,
            b.text(f"Your teacher is keeping the class at {name} for now.", "note")
            if waiting
            else None,
            self._foot(),
        ]

    def _foot(self) -> Block:
        lesson, alone = self._work.lesson, not self._seat
        seed = b.entry(
            "Seed, if your teacher gives you one",
            self._form,
            "seed",
            then=lambda: self._open(self._form["seed"]),
        )
        again = self._asking.button(
            "Start this lesson again",
            "This clears your prediction, results and answers."
            if alone
            else "This clears your page. Your teacher still sees your first prediction and tries.",
            self._keeper.again,
            "Yes, clear it",
        )
        hand_over = self._asking.button(
            "Hand this device to another pupil",
            "This clears the page, and the next pupil is counted as well as you.",
            partial(self._keeper.again, same_pupil=False),
            "Yes, clear it",
        )
        return b.fold(
            f"Seed {lesson.seed} · start again · about",
            b.row(seed) if alone else None,
            b.row(again),
            b.row(hand_over) if alone else None,
            b.text(f"{lesson.credit} This lesson is unofficial.", "quiet"),
        )
