"""A pupil's page: one lesson, step by step."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import parse_qsl

from tabletop.cards.reading.files import Upload
from tabletop.classroom.classes import Class, Classes
from tabletop.classroom.keeping import ClassKeeper, Keeper
from tabletop.classroom.work import Work, is_begun
from tabletop.engine.chance import check_seed
from tabletop.hosting.database import StorageError
from tabletop.hosting.visitor import TEACHER, Visitor
from tabletop.lessons import copies, files, find, load_lesson
from tabletop.lessons.lesson import Lesson
from tabletop.lessons.variant import Variant
from tabletop.support.errors import TabletopError, quote, suggest

from ..kit import blocks as b
from ..kit.asking import Asking
from ..kit.frames import Block, Blocks
from ..kit.records import Record
from ..kit.traits import held
from ..kit.visited import VisitedPage
from . import attempts
from .attempts import BrowserKeeper
from .parts import part
from .seat import Seat, whose_device
from .step import Setting
from .steps import Steps

NO_LESSON = Lesson("A probability lesson", claim="None is open yet.")
DRAWN_IN = (
    "Your teacher has started a class on this lesson, and you begin it afresh. What you did before "
    "is kept in this browser, and will be here when the class has ended."
)
LOOK_EVERY = 0.5  # seconds
LEFT_FOR = 600  # seconds, after which whoever opens the lesson may be somebody else
TYPING = ("draft ", "typing ", "guess")  # how the names of the actions for typing start


class LessonPage(VisitedPage):
    """A `tt.Lesson`, or one of ours by name. `seed`, or `?seed=`, fixes its numbers.

    With none, it shows the lesson that its address or its class names.
    """

    lesson: Variant = held(Variant, "The lesson, with its numbers.")
    seed: int = held(int, "The seed of those numbers.", settable=True)
    step: str = held(str, "The open step, by its label.", settable=True)
    answers: dict[str, str] = held(dict, "What was last checked, by question.")

    def __init__(self, name: Lesson | str | None = None, seed: int | None = None) -> None:
        self._visitor, self._classes = Visitor.current(), Classes.current()
        written = NO_LESSON if name is None else name
        lesson = load_lesson(written, self._likely_seed() if seed is None else seed)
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
        self._view: Steps | None = None
        self._typing: dict[str, Callable[..., object]] = {}
        self._use(BrowserKeeper(lesson, self._shelf))
        self.draw()

    @property
    def _work(self) -> Work:
        return self._keeper.work

    @property
    def _steps(self) -> Steps:
        if self._view is None or self._view.work is not self._work:
            self._view, self._typing = Steps(self._work, self._setting), {}
        return self._view

    @property
    def _is_empty(self) -> bool:
        return self._work.lesson.written is NO_LESSON

    def holds(self) -> dict[str, Any]:
        work = self._work
        about = {"lesson": work.lesson, "seed": work.lesson.seed, "step": self._steps.current()}
        same = self.answers == work.checked
        return about | {"answers": self.answers if same else dict(work.checked)}

    def take(self, name: str, value: Any) -> None:
        if name == "seed":
            self._open(value)
            self._seed_given = True
        elif value in (reached := self._steps.reached()):
            self._work.step = value
        else:
            raise TabletopError(f"{quote(value)} is not open. {suggest(value, reached)}")

    # Whose work this is, and where it is kept.

    def arrive(self, query: dict[str, str]) -> None:
        """With no seed in the link, a reload goes back to the work in hand."""
        seed: object = self._work.lesson.seed
        if self._classes:
            self.watch(self._news, LOOK_EVERY)
        self._follow_the_link(query)
        if self._classes:
            linked = self._classes.with_code(query.get("join", ""))
            if not linked or not self._is_for(linked):
                linked = self._running(query.get("seed"))
            if linked:
                self._class, self.records = linked, None
                return
        try:
            self._shelf.migrate(partial(attempts.keep_earlier, self._shelf))
            if not self._seed_given:
                seed = attempts.seed_in_hand(self._shelf, self._work.lesson) or seed
        finally:
            try:
                seed = check_seed(query.get("seed", seed))
            finally:  # whatever was wrong with the link, the kept work is not lost
                self._open(seed)
        return

    def _follow_the_link(self, query: dict[str, str]) -> None:
        """An address names one of our lessons, or holds one as data. It never names a file."""
        if self.fragment.startswith("lesson="):
            self._show_data(copies.unpacked(self.fragment.removeprefix("lesson=")))
        elif self._is_empty and "lesson" in query:
            self._use(BrowserKeeper(load_lesson(find(query["lesson"])), self._shelf))

    def _show_data(self, data: dict[str, Any]) -> None:
        lesson = copies.lesson_from(data, files.finder([self._work.lesson.written]))
        self._use(BrowserKeeper(load_lesson(lesson), self._shelf))

    def _open_file(self, upload: Upload) -> None:
        self._show_data(copies.loads(upload.data))
        self._open(attempts.seed_in_hand(self._shelf, self._work.lesson) or self.seed)

    def _is_for(self, one: Class) -> bool:
        written = self._work.lesson.written
        return self._is_empty or one.lesson in (written.name, (written.data or {}).get("base"))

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

    def _lesson(self, seed: int) -> Variant:
        lesson = self._work.lesson
        return lesson if seed == lesson.seed else load_lesson(lesson.written, seed)

    def _open(self, seed: object) -> None:
        """The lesson with this seed, and any work that this browser has kept on it."""
        if self._class:
            raise TabletopError("In a class, the teacher chooses the seed.")
        keeper = BrowserKeeper(self._lesson(check_seed(seed)), self._shelf)
        self._use(keeper)
        if record := keeper.record():
            left = record.name != self._shelf.open and time.time() - record.at > LEFT_FOR
            self._unsure_who = left and is_begun(attempts.work_in(record))
            if not self._unsure_who:
                self._shelf.open = record.name

    def _running(self, seed: object) -> Class | None:
        """A pupil who opens their class's lesson is in that class, by whatever link."""
        if not self._classes or not self._visitor or self._visitor.role == TEACHER:
            return None
        classes = self._classes.open_to(self._visitor.name)
        same = [one for one in classes if self._is_for(one)]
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
            lesson, written = self._work.lesson, classes.lesson_of(joined)
            if (lesson.written, lesson.seed) != (written, joined.seed):
                lesson = load_lesson(written, joined.seed)
            self._seat = Seat(classes, joined, visitor)
            self._use(ClassKeeper(lesson, classes, self._seat.pupil.id))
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
            if not self._doubt and not self._is_empty and not (self._seat and self._seat.gone):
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
                self._setting.hold = seat.joined.hold

    def clash(self, mine: Record) -> None:
        if isinstance(self._keeper, BrowserKeeper) and mine.name == self._shelf.open:
            self._keeper.refused()

    # Drawing.

    def draw(self) -> None:
        """Typing may be on its way when the teacher's pause takes its box off the page."""
        super().draw()
        self._typing |= {k: run for k, run in self._actions.items() if k.startswith(TYPING)}
        self._actions |= self._typing

    def blocks(self) -> Blocks:
        lesson, seat, steps = self._work.lesson, self._seat, self._steps
        items: Blocks
        if self._doubt and self._classes and self._class and self._visitor:
            items = [whose_device(self._classes, self._class, self._visitor.name, self._doubt)]
        elif seat and (curtain := seat.curtain()):
            items = [curtain]
        elif self._is_empty:
            items = [
                b.text("Open your teacher's link, or a lesson's file that they gave you.", "lead"),
                b.row(b.upload("Open a lesson", self._open_file, ".json", copies.MAX_BYTES)),
            ]
        elif self._unsure_who:
            items = [self._whose()]
        else:
            told = b.text(DRAWN_IN, "note") if self._drawn_in and not self._work.step else None
            from_class = [seat.badge(), seat.comment(), told] if seat else []
            items = [*from_class, *steps.blocks(), self._foot()]
        kicker = f"A probability lesson from {lesson.subject}" if lesson.subject else "Probability"
        return [part("frame", kicker=kicker, title=lesson.title, items=items)]

    def _whose(self) -> Block:
        def answer(mine: bool) -> None:
            self._unsure_who = False
            seed = attempts.prefix(self._work.lesson) + str(self._work.lesson.seed)
            self._shelf.open = attempts.name_of(seed, self._keeper.number)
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
            b.text(f"{lesson.credit} This lesson is unofficial.", "quiet")
            if lesson.credit
            else None,
        )
