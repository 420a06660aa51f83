"""Starts a class, and lists the earlier ones."""

from collections.abc import Callable
from functools import partial

from tabletop.classroom.classes import MAX_LABEL, Class, Classes
from tabletop.lessons import find
from tabletop.lessons.variant import Variant
from tabletop.support.words import counted

from ..kit import blocks as b
from ..kit.asking import Asking
from ..kit.frames import Block, Blocks
from .dashboard import title


class ClassList:
    def __init__(self, classes: Classes, show: Callable[[Class], object]) -> None:
        self.classes, self.show = classes, show
        self.label = ""
        self.asking = Asking()

    def start(self, lesson: Variant, rehearsal: bool = False, self_paced: bool = False) -> None:
        label, self.label = "Rehearsal" if rehearsal else self.label, ""
        for earlier in self.classes.all() if rehearsal else ():
            if earlier.rehearsal:
                self.classes.delete(earlier.id)
        self.show(self.classes.start(lesson.written, lesson.seed, label, rehearsal, self_paced))

    def blocks(self, lesson: Variant) -> Blocks:
        sizes = self.classes.sizes()
        earlier = [self._entry(one, sizes.get(one.id, 0)) for one in self.classes.all()]
        return [
            b.stack(
                b.text(
                    f"A class gets a code that opens this lesson with seed {lesson.seed}. You see "
                    "pupils' work as they go, and set the pace."
                ),
                b.row(
                    b.entry("Name it, if you like", self, "label", "9B", limit=MAX_LABEL),
                    b.button("Start a class", partial(self.start, lesson), primary=True),
                    b.button(
                        "Start a self-paced class", partial(self.start, lesson, self_paced=True)
                    ),
                    b.button("Rehearse with a simulated class", partial(self.start, lesson, True)),
                ),
                boxed=True,
            ),
            b.heading("Your classes", 2) if earlier else None,
            *earlier,
        ]

    def _entry(self, one: Class, size: int) -> Block:
        def reopen() -> None:
            self.classes.steer(one.id, ended=False)
            self.show(one)

        state = "ended" if one.ended else f"open, with the code {one.code}"
        warning, delete = (
            "This deletes its pupils' work for good.",
            partial(self.classes.delete, one.id),
        )
        buttons = [
            b.button("View", partial(self.show, one), of=one.id),
            b.button("Reopen", reopen, of=one.id) if one.ended else None,
            self.asking.button("Delete", warning, delete, "Yes, delete it", of=one.id),
        ]
        return b.stack(
            b.heading(title(one)),
            b.text(f"{one.title or find(one.lesson).title} {counted(size, 'pupil')}; {state}."),
            b.row(*buttons),
            boxed=True,
        )
