"""The teacher's page: guides, keys, printouts, live classes and pooling for every lesson."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tabletop.classroom.classes import Class, Classes
from tabletop.classroom.codes import find_codes
from tabletop.engine.chance import check_seed, fresh_seed
from tabletop.engine.pieces import Row
from tabletop.hosting.database import StorageError
from tabletop.hosting.visitor import TEACHER, Visitor
from tabletop.lessons import USUAL_SEED, find, load_lesson, names
from tabletop.lessons.guide import guide_to
from tabletop.lessons.lesson import PLANS, Lesson
from tabletop.lessons.pictures import Spread
from tabletop.lessons.questions import Question
from tabletop.lessons.words import decimal
from tabletop.support.errors import TabletopError
from tabletop.support.words import counted

from ..kit import blocks as b
from ..kit.frames import Action, Block, Blocks, Download
from ..kit.records import Record, Records
from ..kit.visited import VisitedPage
from . import findings
from .class_list import ClassList
from .dashboard import Dashboard, title
from .earlier import unpack
from .links import pupils_link
from .live_class import LiveClass
from .parts import bullets, live, part, tabs, terms
from .pasted import MAX_CODES, Pasted
from .printing import file_name, printout
from .results import ClassResults

PREPARE, LIVE, RESULTS, KEY = "Guide and printouts", "Live class", "Class results", "Answer key"
PRINTOUTS = {"worksheet": "Worksheet", "key": "Answer key", "guide": "One-page guide"}
LOOK_EVERY = 0.25  # seconds
RECOUNT_EVERY = 15  # seconds, as pupils become stuck by doing nothing
SEEDS_KEPT = 30
PLACE = "place"  # the record of where the page was left


class TeacherPage(VisitedPage):
    """Opens on `name`, or on `?lesson=` and `?seed=` in the address, or where it was left."""

    def __init__(self, name: str | None = None, seed: int | None = None) -> None:
        lessons = sorted(map(find, names()), key=lambda lesson: lesson.number)
        lesson = load_lesson(lessons[0].name if name is None else name, seed)
        if (visitor := Visitor.current()) and visitor.role != TEACHER:
            raise TabletopError("This page needs the teacher's code.")
        super().__init__()
        self.records = self._shelf = Records("tabletop:teacher", earlier="tabletop teacher")
        self._titles = {lesson.name: lesson.title for lesson in lessons}
        self._given = {"lesson": name, "seed": seed}
        self._seeds: list[int] = []
        self._tab = PREPARE
        self._place: Row = {}
        self._classes = Classes.current()
        self._list = ClassList(self._classes, self._open_class) if self._classes else None
        self._dashboard: Dashboard | None = None
        self._projector = False
        self._show(lesson)
        self.draw()

    def _show(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self._form = {"lesson": lesson.name, "seed": str(lesson.seed)}
        self._seeds[:] = [seed for seed in self._seeds if seed != lesson.seed][-SEEDS_KEPT:]
        self._seeds.append(lesson.seed)
        pasted = Pasted(self._shelf, str(lesson.number))
        self._results = ClassResults(lesson, pasted, self._seeds, self._show_seed)
        self._guide = guide_to(lesson)

    def _show_seed(self, seed: int) -> None:
        self._show(load_lesson(self.lesson.name, seed))

    def _change(self) -> None:
        wanted = dict(self._form)
        self._form = {"lesson": self.lesson.name, "seed": str(self.lesson.seed)}
        self._show(load_lesson(wanted["lesson"], wanted["seed"].strip() or USUAL_SEED))

    def _new_numbers(self) -> None:
        self._show_seed(2 + (self.lesson.seed + fresh_seed()) % 998)

    def _open_class(self, opened: Class) -> None:
        assert self._classes
        self._show(load_lesson(opened.lesson, opened.seed))
        leave = partial(setattr, self, "_dashboard", None)
        self._tab, self._dashboard = LIVE, Dashboard(self._classes, opened, self.lesson, leave)

    def arrive(self, query: dict[str, str]) -> None:
        opened = None
        if classes := self._classes:
            self.watch(self._news, LOOK_EVERY)
            if self._shelf.open.isdecimal() or "project" in query:
                self._projector = "project" in query
                wanted = query.get("project", self._shelf.open)
                opened = next((one for one in classes.all() if str(one.id) == wanted), None)
            elif not self._shelf.open and not query.keys() & {"lesson", "seed"}:
                opened = next(iter(classes.running()), None)
        try:
            self._shelf.migrate(self._keep_earlier)
            self._restore(query)
        finally:
            if opened:
                self._open_class(opened)

    def _keep_earlier(self, kept: str) -> None:
        content = unpack(kept, lesson=str, seed=str, tab=str, codes=dict)
        for pile, codes in content.pop("codes").items():
            pasted = Pasted(self._shelf, pile)
            if codes and isinstance(codes, list) and not pasted.codes():
                pasted.put(f"earlier {pile}", find_codes(" | ".join(map(str, codes[:MAX_CODES]))))
        self._shelf.put(PLACE, "", content)

    def _restore(self, query: dict[str, str]) -> None:
        place = self._shelf.read(PLACE)
        content: Row = {"lesson": "", "seed": "", "tab": "", "seeds": []} | (
            place.about if place else {}
        )
        with suppress(TabletopError, TypeError):
            self._seeds[:0] = map(check_seed, content["seeds"][-SEEDS_KEPT:])
        # Never the key: the page may be on a projector.
        self._tab = content["tab"] if content["tab"] in self._tabs()[:-1] else PREPARE
        numbered = {str(find(name).number): name for name in self._titles}
        last = {"lesson": numbered.get(content["lesson"]), "seed": content["seed"]}
        for field, given in self._given.items():
            if wanted := query.get(field) or (None if given is not None else last[field]):
                self._form[field] = wanted
        self._change()

    def _news(self) -> object:
        assert self._classes
        watching = self._tab in (LIVE, RESULTS) or self._projector
        return watching and (self._classes.file.stamp(), time.monotonic() // RECOUNT_EVERY)

    def store(self) -> None:
        """The tab remembers its class over a reload, and the browser where the page was left."""
        self._shelf.open = str(self._dashboard.id) if self._dashboard else "no class"
        place: Row = {
            "lesson": str(self.lesson.number),
            "seed": str(self.lesson.seed),
            "tab": self._tab,
            "seeds": list(self._seeds),
        }
        if place != self._place:
            self._place = place
            self._shelf.read(PLACE)
            self._shelf.put(PLACE, "", place)

    def clash(self, mine: Record) -> None:
        """Only two tabs' places, or their copies of earlier codes, can meet. One is enough."""

    def _tabs(self) -> list[str]:
        return [PREPARE, *[LIVE] * bool(self._classes), RESULTS, KEY]

    def _view(self) -> LiveClass | None:
        now = self._classes.get(self._dashboard.id) if self._classes and self._dashboard else None
        if not now or not self._classes or not self._dashboard:
            self._dashboard = None
            return None
        return LiveClass(self._classes, now, self._dashboard.lesson, self._shelf)

    def blocks(self) -> Blocks:
        try:
            view = self._view() if self._tab == LIVE else None
            items = self._projected(view) if self._projector else self._pages(view)
        except StorageError as error:
            view, items = None, [b.text(f"{error} The page goes on trying.", "bad")]
        lesson = view.lesson if view else self.lesson
        kicker = lesson.subject if self._projector else f"For teachers · {lesson.subject}"
        frame = part("frame", kicker=kicker, title=lesson.title, items=items)
        return [frame, live("forgetCode") if self._classes and self._arrived else None]

    def _projected(self, view: LiveClass | None) -> Blocks:
        return view.projected() if view else [b.text("There is no such class.", "lead")]

    def _pages(self, view: LiveClass | None) -> Blocks:
        panels: dict[str, Callable[[], Blocks]] = {
            PREPARE: self._prepare,
            LIVE: partial(self._live, view),
            RESULTS: self._pooled,
            KEY: self._key,
        }
        chooser = b.row(
            b.choice("Lesson", self._form, "lesson", self._titles, self._change),
            b.entry("Seed", self._form, "seed", then=self._change),
            b.button("New numbers", self._new_numbers) if self._tab in (PREPARE, LIVE) else None,
        )
        return [
            None if view else chooser,
            tabs("Teacher's pages", self._tabs(), self._tab, partial(setattr, self, "_tab")),
            part("step", name=self._tab, items=panels[self._tab]()),
            b.row(
                b.link("Pair the class for a game", "../rooms.ipynb"),
                b.link("Sign out", "/sign-out"),
            )
            if self._classes
            else None,
        ]

    def _live(self, view: LiveClass | None) -> Blocks:
        assert self._list
        if view and self._dashboard:
            return self._dashboard.blocks(view)
        return self._list.blocks(self.lesson)

    def _pooled(self) -> Blocks:
        """Those of the class in hand, if there is one, and otherwise of the pasted codes."""
        view, lesson = self._view(), (self.lesson.name, self.lesson.seed)
        if self._classes and not (view and (view.now.lesson, view.now.seed) == lesson):
            running = [one for one in self._classes.running() if (one.lesson, one.seed) == lesson]
            view = (
                LiveClass(self._classes, running[0], self.lesson, self._shelf) if running else None
            )
        if view is None:
            return self._results.blocks()
        tallies = findings.questions(view.pool)
        return [
            b.text(f"From the class {title(view.now)}.", "quiet"),
            b.row(
                b.heading(f"{counted(len(view.pool.results), 'pupil')} counted", 2), view.reveal()
            ),
            *findings.pooled(view.pool, view.now.revealed),
            b.stack(b.heading("Questions", 2), tallies) if tallies else None,
            b.fold("Codes from pupils outside this class", *self._results.blocks())
            if self._results.pasted.codes()
            else view.pasted.box(Action("add", lambda text: view.pasted.add(str(text)))),
        ]

    def _with_devices(self) -> Blocks:
        if not self._list:
            return [pupils_link(self.lesson)]
        return [
            b.button("Start a class", partial(self._list.start, self.lesson), primary=True),
            b.text("You see pupils' work live, and set the pace."),
            b.button(
                "Start a self-paced class", partial(self._list.start, self.lesson, self_paced=True)
            ),
            b.text("You see the same, but nothing waits for you, and it stays open for days."),
        ]

    def _download(self, kind: str) -> Download:
        return Download(file_name(self.lesson, kind), printout(self.lesson, kind).encode())

    def _prepare(self) -> Blocks:
        lesson, guide = self.lesson, self._guide
        downloads = [
            b.button(f"⇩ {label}", partial(self._download, kind))
            for kind, label in PRINTOUTS.items()
        ]
        about = {
            "Ages": guide.ages,
            "Mathematics": guide.mathematics,
            "Confronts": guide.mistake,
            "They need": guide.before,
        }
        return [
            b.columns(
                b.stack(
                    b.heading("With devices", 2),
                    *self._with_devices(),
                    b.text(
                        f"Everyone with seed {lesson.seed} gets the same questions and different "
                        "dice. Pupils can also type the seed at the foot of their page.",
                        "quiet",
                    ),
                    boxed=True,
                ),
                b.stack(
                    b.heading("On paper", 2),
                    b.row(*downloads),
                    b.text(
                        "Open the file and print it on A4 or Letter. Pupils need one die each.",
                        "quiet",
                    ),
                    boxed=True,
                ),
            ),
            b.columns(
                b.stack(
                    terms(about),
                    bullets("Aims", guide.aims),
                    bullets("To discuss", guide.prompts),
                    b.text(f"{guide.note} {lesson.credit}", "quiet"),
                ),
                b.stack(
                    b.heading("Timings", 2),
                    terms({f"{s.minutes} min · {s.name}": s.advice for s in guide.stages}),
                    b.fold(f"Standards: {', '.join(guide.standards)}", terms(guide.standards)),
                    boxed=True,
                ),
            ),
        ]

    def _key(self) -> Blocks:
        lesson = self.lesson
        scene = {
            "Prediction": f"{lesson.options()[lesson.best()]}.",
            "Guess": f"{decimal(lesson.per * lesson.exact(0))} on average.",
            **{lesson.plans[plan]: f"{lesson.verdict(plan)}." for plan in PLANS},
        }
        for picture in lesson.pictures(lesson.usual_dials()):
            if not isinstance(picture, Spread):
                scene[f"The {type(picture).__name__.lower()}"] = picture.conclusion()
        questions = [_keyed(*numbered) for numbered in enumerate(lesson.core + lesson.extension, 1)]
        return [
            b.stack(*map(b.text, lesson.story), terms(scene), boxed=True),
            b.heading("Core questions", 2),
            *questions[: len(lesson.core)],
            b.heading(f"Explain: “{lesson.claim}”", 2),
            *map(b.text, lesson.explanation()),
            b.heading("Go further", 2),
            *questions[len(lesson.core) :],
        ]


def _keyed(number: int, question: Question) -> Block:
    slips = {str(slip.value): slip.feedback for slip in question.slips}
    return b.stack(
        b.text(f"{number}. {question.text}"),
        b.text(f"{question.solution()}. {question.working}", "good"),
        b.fold(f"Typical wrong answers to question {number}", terms(slips)),
        boxed=True,
    )
