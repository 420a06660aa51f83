"""The teacher's page: guides, keys, printouts and pooling for every lesson."""

from functools import partial

from tabletop.engine.chance import check_seed
from tabletop.lessons import USUAL_SEED, find, load_lesson, names
from tabletop.lessons.guide import guide_to
from tabletop.lessons.inbox import MAX_CODES
from tabletop.lessons.lesson import PLANS, Lesson
from tabletop.lessons.pictures import Spread
from tabletop.lessons.questions import Question
from tabletop.lessons.words import decimal

from ..kit import blocks as b
from ..kit.page import Block, Blocks, Download, Page
from .parts import bullets, part, tabs, terms
from .printing import file_name, printout
from .results import ClassResults
from .storage import pack, unpack

PREPARE, RESULTS, KEY = TABS = ("Guide and printouts", "Class results", "Answer key")
PRINTOUTS = {"worksheet": "Worksheet", "key": "Answer key", "guide": "One-page guide"}


class TeacherPage(Page):
    """Opens on `name`, or on `?lesson=` and `?seed=` in the address, or where it was left."""

    keep_as = "tabletop teacher"

    def __init__(self, name: str | None = None, seed: int | None = None) -> None:
        lessons = sorted(map(find, names()), key=lambda lesson: lesson.number)
        lesson = load_lesson(lessons[0].name if name is None else name, seed)
        super().__init__()
        self._titles = {lesson.name: lesson.title for lesson in lessons}
        self._given = {"lesson": name, "seed": seed}
        self._pasted: dict[str, list[str]] = {}
        self._tab = PREPARE
        self._show(lesson)
        self.draw()

    def _show(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self._form = {"lesson": lesson.name, "seed": str(lesson.seed)}
        self._results = ClassResults(lesson, self._pasted.setdefault(lesson.name, []))
        self._guide = guide_to(lesson)

    def _change(self) -> None:
        wanted = dict(self._form)
        self._form = {"lesson": self.lesson.name, "seed": str(self.lesson.seed)}
        self._show(load_lesson(wanted["lesson"], wanted["seed"].strip() or USUAL_SEED))

    def _new_numbers(self) -> None:
        self._show(load_lesson(self.lesson.name, 2 + (self.lesson.seed + check_seed(None)) % 998))

    def arrive(self, query: dict[str, str], kept: str | None) -> None:
        content = unpack(kept, lesson=str, seed=str, tab=str, codes=dict)
        for name in self._titles:
            codes = content["codes"].get(str(find(name).number))
            if isinstance(codes, list):
                self._pasted.setdefault(name, [])[:] = [str(code) for code in codes[:MAX_CODES]]
        # Never the key: the page may be on a projector.
        self._tab = RESULTS if content["tab"] == RESULTS else PREPARE
        numbered = {str(find(name).number): name for name in self._titles}
        last = {"lesson": numbered.get(content["lesson"]), "seed": content["seed"]}
        for field, given in self._given.items():
            if wanted := query.get(field) or (None if given is not None else last[field]):
                self._form[field] = wanted
        self._change()

    def keep(self) -> str:
        codes = {str(find(name).number): codes for name, codes in self._pasted.items() if codes}
        place = {"lesson": str(self.lesson.number), "seed": str(self.lesson.seed), "tab": self._tab}
        return pack(place | {"codes": codes})

    def blocks(self) -> Blocks:
        panels = {PREPARE: self._prepare, RESULTS: self._results.blocks, KEY: self._key}
        items = [
            b.row(
                b.choice("Lesson", self._form, "lesson", self._titles, self._change),
                b.entry("Seed", self._form, "seed", then=self._change),
                b.button("New numbers", self._new_numbers) if self._tab == PREPARE else None,
            ),
            tabs("Teacher's pages", TABS, self._tab, partial(setattr, self, "_tab")),
            part("step", name=self._tab, items=panels[self._tab]()),
        ]
        kicker = f"For teachers · {self.lesson.subject}"
        return [part("frame", kicker=kicker, title=self.lesson.title, items=items)]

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
                    b.text("Pupils first join by the classroom's address and code.")
                    if self._results.inbox
                    else None,
                    part("pupilLink", to=f"{lesson.name}.ipynb", seed=str(lesson.seed)),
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
