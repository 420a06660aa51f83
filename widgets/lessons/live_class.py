"""One class as its teacher's pages see it: read afresh for each drawing."""

from functools import partial

from tabletop.classroom.classes import Class, Classes
from tabletop.classroom.pooling import Pool
from tabletop.hosting.visitor import Visitor
from tabletop.lessons.variant import Variant

from ..kit import blocks as b
from ..kit.frames import Block, Blocks
from ..kit.records import Records
from ..kit.sharing import qr_squares
from . import findings
from .parts import live, tabs
from .pasted import Pasted

JOIN, RESULTS, QUESTIONS, WORDS = SLIDES = ("Joining", "Results", "Questions", "Explanations")


class LiveClass:
    def __init__(self, classes: Classes, now: Class, lesson: Variant, records: Records) -> None:
        self.classes, self.now, self.lesson = classes, now, lesson
        self.standings = classes.standings(now.id)
        self.pasted = Pasted(records, f"class {now.id} {now.started}")
        codes = [one.progress.code for one in self.standings if one.progress.code]
        self.pool = Pool(lesson, codes)
        self.pool.marks = {
            one.pupil.id: one.progress.marks for one in self.standings if one.progress.marks
        }
        if pasted := [*classes.codes(now.id), *self.pasted.codes()]:  # of pupils with no work here
            stored, self.pool = self.pool.marks, Pool(lesson, [*codes, *pasted])
            self.pool.marks = stored | self.pool.marks

    def steering(self, label: str, *, enabled: bool = True, **changes: object) -> Block:
        steer = partial(self.classes.steer, self.now.id, **changes)
        return b.button(label, steer, disabled=not enabled)

    def reveal(self) -> Block:
        if self.now.revealed:
            return self.steering("Hide the answer", revealed=False)
        return self.steering("Reveal", revealed=True) | {"primary": True}

    def invitation(self, large: bool) -> Block:
        visitor = Visitor.current()
        assert visitor
        link = f"{visitor.address}/?join={self.now.code}"
        about = {"address": visitor.address, "code": self.now.code, "link": link}
        return live("invitation", squares=qr_squares(link), large=large, **about)

    def slides(self, label: str, remote: bool = False) -> Block:
        def show(name: str) -> None:
            self.classes.steer(self.now.id, showing=name)

        has = {RESULTS: bool(self.lesson.plans), WORDS: "Explain" in self.lesson.steps}
        slides = [name for name in SLIDES if has.get(name, True)]
        return tabs(label, slides, self.now.showing or JOIN, show, remote=remote)

    def projected(self) -> Blocks:
        """For the whole room to see, so no name and no personal code is among these."""
        now, showing = self.now, self.now.showing or JOIN
        slide: Blocks
        if now.ended:
            return [b.text("This class has ended.", "lead")]
        if showing == JOIN:
            slide = [self.invitation(large=True), b.heading(f"{len(self.standings)} joined", 2)]
        elif showing == RESULTS:
            count = f"{len(self.pool.results)} of {len(self.standings)} have played"
            slide = [b.row(b.heading(count, 2), self.reveal())]
            slide = [*slide, *findings.pooled(self.pool, now.revealed)]
        elif showing == QUESTIONS:
            slide = [findings.questions(self.pool, large=True) or b.text("No answers yet.", "lead")]
        else:
            picked = sorted(one.pupil.projected for one in self.standings if one.pupil.projected)
            slide = [
                b.heading(f"A friend says: “{self.lesson.claim}”", 2),
                live("quotes", quotes=picked) if picked else b.text("None is picked yet.", "lead"),
            ]
        rehearsal = b.text("A rehearsal, with simulated pupils.", "note") if now.rehearsal else None
        return [self.slides("Slides"), rehearsal, *slide]
