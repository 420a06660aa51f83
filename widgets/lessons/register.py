"""The dashboard's view of pupils one by one: their real names, their work, and a comment."""

from functools import partial

from tabletop.classroom.classes import Classes, Pupil
from tabletop.classroom.names import RealNames
from tabletop.classroom.progress import Progress
from tabletop.lessons.marks import RIGHT, mistakes_in
from tabletop.lessons.problems import TEXT, Problem
from tabletop.lessons.variant import Variant

from ..kit import blocks as b
from ..kit.asking import Asking
from ..kit.frames import Action, Block, Blocks
from .live_class import LiveClass
from .parts import live, terms

MAX_COMMENT = 1000


class Register:
    def __init__(self, classes: Classes, class_id: int, lesson: Variant) -> None:
        self.classes, self.id, self.lesson = classes, class_id, lesson
        self.names = RealNames(classes.file, class_id)
        self.shown: dict[int, str] = {}  # the real names, unless they are hidden
        self.opened = 0  # the pupil whose work is shown
        self.asking = Asking()

    def refresh(self, view: LiveClass) -> None:
        self.shown = {} if view.now.names_hidden else self.names.by_pupil()

    def name(self, pupil: Pupil) -> str:
        real = self.shown.get(pupil.id)
        return f"{real} ({pupil.name})" if real else pupil.name

    def opener(self, pupil: Pupil) -> Action:
        return Action(f"open {pupil.id}", partial(setattr, self, "opened", pupil.id))

    def switch(self, view: LiveClass) -> Block | None:
        form = {"hidden": bool(view.now.names_hidden)}

        def turn() -> None:
            self.classes.steer(self.id, names_hidden=form["hidden"])

        return b.switch("Hide real names", form, "hidden", turn) if self.names.listed() else None

    def naming(self, view: LiveClass) -> Blocks:
        if view.now.names_hidden:
            return [b.text("Real names are hidden.", "quiet")]
        listed, everyone = self.names.listed(), sorted(view.standings, key=lambda s: s.pupil.name)
        free = [name for name in listed if name not in self.shown.values()]

        def chooser(pupil: Pupil) -> Block:
            form = {"name": self.shown.get(pupil.id, "")}
            options = {"": "–"} | {name: name for name in (form["name"], *free) if name}
            return b.choice(
                pupil.name, form, "name", options, lambda: self.names.give(pupil.id, form["name"])
            )

        warning = "This erases every real name of this class."
        return [
            b.text(
                "Paste your class list, and ask each pupil for the name on their page. Real names "
                "stay on this dashboard and in its CSV, and go when the class is deleted.",
                "quiet",
            ),
            live(
                "sender",
                label="Your class list",
                hint="One name a line. “Calm Jaguar, Ada” also says who is who.",
                button="Add these names",
                send=Action("names", lambda text: self.names.paste(str(text))),
            ),
            b.row(*[chooser(one.pupil) for one in everyone]) if listed else None,
            b.text(f"Not matched yet: {'; '.join(free)}.", "quiet") if free else None,
            b.row(self.asking.button("Erase the names", warning, self.names.erase))
            if listed
            else None,
        ]

    def answers(self, view: LiveClass) -> Blocks:
        if not view.standings:
            return [b.text("Nobody has joined yet.", "quiet")]
        questions = self.lesson.problems()
        rows = [
            {"Pupil": self.name(one.pupil), "Personal code": one.pupil.code}
            | {f"Q{at + 1}": _answer(one.progress, at, q)[:40] for at, q in enumerate(questions)}
            for one in sorted(view.standings, key=lambda one: self.name(one.pupil))
        ]
        return [b.table(rows)]

    def work(self, view: LiveClass) -> Block | None:
        """Of the pupil whose name was pressed."""
        one = next((one for one in view.standings if one.pupil.id == self.opened), None)
        if one is None:
            return None
        pupil, attempts = one.pupil, self.classes.attempts(one.pupil.id)

        def comment(words: object) -> None:
            self.classes.comment(pupil.id, str(words)[:MAX_COMMENT])

        remove, warning = (
            partial(self.classes.remove, pupil.id),
            "This deletes their work for good.",
        )
        return b.stack(
            b.top() | {"of": pupil.id},
            b.row(
                b.heading(self.name(pupil), 2),
                b.text(f"Personal code {pupil.code}", "quiet"),
                b.button("Close", partial(setattr, self, "opened", 0)),
            ),
            b.row(
                b.text(f"Their page shows: {pupil.comment}", "note"),
                b.button("Take it back", partial(comment, ""), of=pupil.id),
            )
            if pupil.comment
            else None,
            live(
                "sender",
                label="A comment for this pupil alone",
                hint="",
                button="Send",
                limit=MAX_COMMENT,
                send=Action(f"comment {pupil.id}", comment),
            ),
            *[self._attempt(n, attempt) for n, attempt in reversed(list(enumerate(attempts, 1)))],
            b.row(
                self.asking.button(
                    "Remove this pupil", warning, remove, "Yes, remove them", pupil.id
                )
            ),
            boxed=True,
        )

    def _attempt(self, number: int, progress: Progress) -> Block:
        lesson, told = self.lesson, {"Step": progress.step}
        if progress.prediction:
            choice, guess = progress.prediction
            told["Prediction"] = f"{lesson.options()[choice]}, and a guess of {guess}"
        for at, question in enumerate(lesson.problems()):
            if answer := _answer(progress, at, question):
                misses = progress.misses[at]
                mistakes = "; ".join(mistakes_in(question, progress.marks[at]))
                wrong = f" · wrong tries: {misses} ({mistakes})" if misses else ""
                told[f"Question {at + 1}"] = f"{answer}{wrong} · {question.text}"
        if progress.words:
            told["Explanation"] = progress.words
        return b.stack(b.heading(f"Attempt {number}"), terms(told))


def _answer(progress: Progress, at: int, question: Problem) -> str:
    if not (bits := progress.marks[at] if progress.marks else 0):
        return ""
    sign = "" if question.kind == TEXT else "✓ " if bits & RIGHT else "✗ "
    return sign + progress.answers[at]
