"""The teacher's page: an editor, guides, keys, printouts, live classes and pooling."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tabletop.cards.reading.files import Upload
from tabletop.classroom.classes import Class, Classes
from tabletop.classroom.codes import find_codes
from tabletop.engine.chance import check_seed, fresh_seed
from tabletop.engine.pieces import Row
from tabletop.hosting.database import StorageError
from tabletop.hosting.visitor import TEACHER, Visitor
from tabletop.lessons import USUAL_SEED, copies, find, load_lesson, names
from tabletop.lessons.guide import guide_to
from tabletop.lessons.lesson import EXPLAIN, Lesson
from tabletop.lessons.pictures import Spread
from tabletop.lessons.plans import PLANS
from tabletop.lessons.problems import Problem
from tabletop.lessons.variant import Variant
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
from .editor import Editor
from .links import pupils_link
from .live_class import LiveClass
from .own_lessons import PREFIX, OwnLessons
from .parts import bullets, live, part, tabs, terms
from .pasted import MAX_CODES, Pasted
from .printing import file_name, printout
from .results import ClassResults

PREPARE, LIVE, RESULTS, KEY = "Guide and printouts", "Live class", "Class results", "Answer key"
EDIT = "Edit"
PRINTOUTS = {"worksheet": "Worksheet", "key": "Answer key", "guide": "One-page guide"}
LOOK_EVERY = 0.25  # seconds
RECOUNT_EVERY = 15  # seconds, as pupils become stuck by doing nothing
SEEDS_KEPT = 30
PLACE = "place"  # the record of where the page was left


class TeacherPage(VisitedPage):
    """Opens on `name`, or on `?lesson=` and `?seed=` in the address, or where it was left."""

    def __init__(self, name: Lesson | str | None = None, seed: int | None = None) -> None:
        lesson = load_lesson("soccer" if name is None else name, seed)
        if (visitor := Visitor.current()) and visitor.role != TEACHER:
            raise TabletopError("This page needs the teacher's code.")
        super().__init__()
        self.records = self._shelf = Records("tabletop:teacher", earlier="tabletop teacher")
        self._lessons = OwnLessons(self._shelf, [name] if isinstance(name, Lesson) else [])
        self._given = {"lesson": None if isinstance(name, Lesson) else name, "seed": seed}
        self._editor: Editor | None = None  # for the chosen lesson, if it is the teacher's own
        self._edited = ""  # its data, when `lesson` was last made from it
        self._fault = ""  # why it cannot be taught yet
        self._chosen = lesson.name
        self._seeds: list[int] = []
        self._tab = PREPARE
        self._place: Row = {}
        self._classes = Classes.current()
        self._list = ClassList(self._classes, self._open_class) if self._classes else None
        self._dashboard: Dashboard | None = None
        self._projector = False
        self._show(lesson)
        self.draw()

    def _show(self, lesson: Variant) -> None:
        self.lesson = lesson
        self._form = {"lesson": self._chosen, "seed": str(lesson.seed)}
        self._seeds[:] = [seed for seed in self._seeds if seed != lesson.seed][-SEEDS_KEPT:]
        self._seeds.append(lesson.seed)
        pasted = Pasted(self._shelf, str(lesson.number))
        self._results = ClassResults(lesson, pasted, self._seeds, self._show_seed)
        self._guide = guide_to(lesson)

    def _show_seed(self, seed: int) -> None:
        self._choose(self._chosen, seed)

    def _change(self) -> None:
        wanted = dict(self._form)
        self._form = {"lesson": self._chosen, "seed": str(self.lesson.seed)}
        self._choose(wanted["lesson"], check_seed(wanted["seed"].strip() or USUAL_SEED))

    def _choose(self, name: str, seed: int) -> None:
        data = self._lessons.data(name)
        lesson = load_lesson(self.lesson.written if data else self._lessons.find(name), seed)
        self._editor = Editor(data, self._lessons.base, seed, self._delete) if data else None
        self._chosen, self._edited, self._fault = name if data else lesson.name, "", ""
        self._show(lesson)
        self._follow_the_editor()

    def _follow_the_editor(self) -> None:
        """Keep each edit as it is typed, and teach it as soon as it makes a whole lesson."""
        if not self._editor or (edited := copies.dumps(self._editor.data)) == self._edited:
            return
        self._edited = edited
        try:
            self._lessons.put(self._editor.data)
            written = copies.lesson_from(self._editor.data, self._lessons.base)
            lesson = load_lesson(written, self.lesson.seed)
            lesson.problems()  # so that a fault shows now
            self._fault = ""
            self._show(lesson)
        except TabletopError as error:
            self._fault = str(error)

    def _write(self, data: Row) -> None:
        self._choose(self._lessons.take_in(data), self.lesson.seed)
        self._tab, self._dashboard = EDIT, None

    def _open_file(self, upload: Upload) -> None:
        data = copies.loads(upload.data)
        if data["base"]:
            self._lessons.base(data["base"])
        self._write(data)

    def _delete(self) -> None:
        self._shelf.delete(self._chosen)
        self._choose(next(iter(self._lessons.titles())), self.lesson.seed)

    def _new_numbers(self) -> None:
        self._show_seed(2 + (self.lesson.seed + fresh_seed()) % 998)

    def _open_class(self, opened: Class) -> None:
        assert self._classes
        lesson = load_lesson(self._classes.lesson_of(opened), opened.seed)
        if lesson.name in self._lessons.titles():
            with suppress(TabletopError):  # the class has its own copy, whatever has become of it
                self._choose(lesson.name, opened.seed)
        leave = partial(setattr, self, "_dashboard", None)
        self._tab, self._dashboard = LIVE, Dashboard(self._classes, opened, lesson, leave)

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
        numbered = {str(find(name).number): name for name in names()}
        numbered |= {name: name for name in self._lessons.titles()}
        if content.get("served", []) != [one.name for one in self._lessons.given]:
            content["lesson"] = ""  # a file that has just been served comes first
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
        self._follow_the_editor()
        self._shelf.open = str(self._dashboard.id) if self._dashboard else "no class"
        place: Row = {
            "lesson": self._chosen,
            "served": [one.name for one in self._lessons.given],
            "seed": str(self.lesson.seed),
            "tab": self._tab,
            "seeds": list(self._seeds),
        }
        if place != self._place:
            self._place = place
            self._shelf.read(PLACE)
            self._shelf.put(PLACE, "", place)

    def clash(self, mine: Record) -> None:
        """Of two tabs' places, or their copies of earlier codes, one is enough."""
        if mine.name.startswith(PREFIX):
            name = self._lessons.keep_beside(mine)
            if mine.name == self._chosen:
                self._choose(name, self.lesson.seed)

    def _tabs(self) -> list[str]:
        return [PREPARE, *[LIVE] * bool(self._classes), RESULTS, EDIT, KEY]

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
        name, subject = lesson.title, lesson.subject
        if self._fault and not view:
            name, subject = self._lessons.titles().get(self._chosen, ""), ""
        kicker = subject if self._projector else f"For teachers · {subject}".strip(" ·")
        frame = part("frame", kicker=kicker, title=name, items=items)
        return [frame, live("forgetCode") if self._classes and self._arrived else None]

    def _projected(self, view: LiveClass | None) -> Blocks:
        return view.projected() if view else [b.text("There is no such class.", "lead")]

    def _pages(self, view: LiveClass | None) -> Blocks:
        panels: dict[str, Callable[[], Blocks]] = {
            PREPARE: self._prepare,
            LIVE: partial(self._live, view),
            RESULTS: self._pooled,
            EDIT: self._edit,
            KEY: self._key,
        }
        if self._fault and self._tab != EDIT and not view:
            unready = b.text(f"This lesson is not ready. Mend it under Edit. {self._fault}", "note")
            panels[self._tab] = lambda: [unready]
        chooser = b.row(
            b.choice("Lesson", self._form, "lesson", self._lessons.titles(), self._change),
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

    def _edit(self) -> Blocks:
        copy = b.button(
            "Copy this lesson",
            lambda: self._write(copies.copy_of(self.lesson)),
            primary=not self._editor,
            disabled=bool(self._fault),
            single=True,
        )
        starts = b.row(
            copy,
            b.button("Write a new one", lambda: self._write(copies.blank()), single=True),
            b.upload("Open a lesson's file", self._open_file, ".json", copies.MAX_BYTES),
        )
        if self._editor:
            return [
                *self._editor.blocks(self.lesson, self._fault),
                None if self._editor.preview else starts,
            ]
        about = "In a copy you can reword, drop and reorder anything, and add your own questions."
        return [b.text(about, "lead"), starts]

    def _live(self, view: LiveClass | None) -> Blocks:
        assert self._list
        if view and self._dashboard:
            return self._dashboard.blocks(view)
        return self._list.blocks(self.lesson)

    def _pooled(self) -> Blocks:
        """Those of the class in hand, if there is one, and otherwise of the pasted codes."""
        view, lesson = self._view(), self.lesson
        if self._classes and not (
            view and (view.lesson.name, view.now.seed) == (lesson.name, lesson.seed)
        ):
            view = None
            for one in self._classes.running():
                if one.seed == lesson.seed and (one.title or one.lesson) in (
                    lesson.title,
                    lesson.name,
                ):
                    taught = (
                        load_lesson(self._classes.lesson_of(one), one.seed) if one.title else lesson
                    )
                    view = view or LiveClass(self._classes, one, taught, self._shelf)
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
                        "Open the file and print it on A4 or Letter."
                        + (" Pupils need one die each." if lesson.real_dice else ""),
                        "quiet",
                    ),
                    boxed=True,
                ),
            ),
            b.columns(
                b.stack(
                    terms({term: words for term, words in about.items() if words}),
                    bullets("Aims", guide.aims),
                    bullets("To discuss", guide.prompts),
                    b.text(f"{guide.note} {lesson.credit}", "quiet"),
                ),
                b.stack(
                    b.heading("Timings", 2),
                    terms({f"{s.minutes} min · {s.name}": s.advice for s in guide.stages}),
                    b.fold(f"Standards: {', '.join(guide.standards)}", terms(guide.standards))
                    if guide.standards
                    else None,
                    boxed=True,
                ),
            ),
        ]

    def _key(self) -> Blocks:
        lesson = self.lesson
        scene = {}
        if lesson.plans:
            scene["Prediction"] = f"{lesson.options()[lesson.best()]}."
            scene["Guess"] = f"{decimal(lesson.per * lesson.exact(0))} on average."
            scene |= {lesson.plans[plan]: f"{lesson.verdict(plan)}." for plan in PLANS}
        for picture in lesson.pictures(lesson.usual_dials()):
            if not isinstance(picture, Spread):
                kind = type(picture).__name__.lower()
                scene[f"The {'other ' if f'The {kind}' in scene else ''}{kind}"] = (
                    picture.conclusion()
                )
        explains = EXPLAIN in lesson.steps
        questions = [_keyed(*numbered) for numbered in enumerate(lesson.problems(), 1)]
        return [
            b.stack(*map(b.text, lesson.story), terms(scene), boxed=True)
            if scene or lesson.story
            else None,
            b.heading("Core questions", 2),
            *questions[: len(lesson.core)],
            b.heading(f"Explain: “{lesson.claim}”", 2) if explains else None,
            *map(b.text, lesson.explanation() if explains else ()),
            b.heading("Go further", 2) if lesson.extension else None,
            *questions[len(lesson.core) :],
        ]


def _keyed(number: int, question: Problem) -> Block:
    slips = {str(slip.value): slip.feedback for slip in question.slips}
    return b.stack(
        b.text(f"{number}. {question.text}"),
        b.text(f"{question.solution()}. {question.method()}", "good"),
        b.fold(f"Typical wrong answers to question {number}", terms(slips)) if slips else None,
        boxed=True,
    )
