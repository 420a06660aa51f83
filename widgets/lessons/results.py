"""The teacher's panel for results that come as codes, where no server keeps a class."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from tabletop.classroom.codes import scene_of
from tabletop.classroom.pooling import Pool
from tabletop.classroom.simulated import finished_codes
from tabletop.engine.chance import fresh_seed
from tabletop.lessons import load_lesson
from tabletop.lessons.lesson import Lesson
from tabletop.lessons.variant import Variant
from tabletop.support.words import counted

from ..kit import blocks as b
from ..kit.asking import Asking
from ..kit.frames import Action, Block, Blocks
from . import findings
from .pasted import Pasted


class ClassResults:
    """`seeds` are those that the teacher has used, and `show` changes to one of them."""

    def __init__(
        self, lesson: Variant, pasted: Pasted, seeds: list[int], show: Callable[[int], object]
    ) -> None:
        self.lesson, self.pasted, self.seeds, self.show = lesson, pasted, seeds, show
        self.made_up: list[str] = []
        self.news = ""
        self.revealed = False
        self.asking = Asking()
        self._codes: list[str] = []
        self._pool = Pool(lesson, [])

    def _add(self, text: Any) -> None:
        self.news = f"Found {counted(self.pasted.add(str(text)), 'code')} in what you pasted."

    def _clear(self) -> None:
        self.pasted.clear()
        self.made_up, self.revealed, self.news = [], False, ""

    def _rehearse(self) -> None:
        self.made_up = finished_codes(self.lesson, fresh_seed())

    @property
    def pool(self) -> Pool:
        """The first real code ends a rehearsal, so the two are never mixed."""
        real = self.pasted.codes()
        if self.made_up and real:
            self.made_up, self.revealed = [], False
        if (codes := real or self.made_up) != self._codes:
            self._codes, self._pool = codes, Pool(self.lesson, codes)
        return self._pool

    def blocks(self) -> Blocks:
        pool, box = self.pool, self.pasted.box(Action("add", self._add))
        count = f"{counted(len(pool.results), 'pupil')} counted"
        count += f", {counted(len(pool.left_out), 'code')} left out" * bool(pool.left_out)
        warning = "This removes every result for this lesson."
        clearing = self.asking.button(
            "Clear for the next class", warning, self._clear, "Yes, clear it"
        )
        tallies = findings.questions(pool)
        return [
            box,
            b.text(self.news, "quiet") if self.news else None,
            b.top() if self.revealed else None,
            b.row(
                b.heading(count, 2), self._reveal() if pool.results and self.lesson.plans else None
            ),
            b.text(
                "This class is simulated, with random predictions and answers. It goes when a real "
                "code comes.",
                "note",
            )
            if self.made_up
            else None,
            *self._on_other_seeds(pool),
            *findings.pooled(pool, self.revealed),
            b.stack(b.heading("Questions", 2), tallies) if tallies else None,
            None if self._codes else b.button("Rehearse with a simulated class", self._rehearse),
            left_out(pool),
            b.row(clearing) if self._codes else None,
        ]

    def _reveal(self) -> Block:
        turn_over = partial(setattr, self, "revealed", not self.revealed)
        if self.revealed:
            return b.button("Hide the answer", turn_over)
        return b.button("Reveal", turn_over, primary=True)

    def _on_other_seeds(self, pool: Pool) -> Blocks:
        """Their scene differs, so they cannot be pooled with these, but they can be seen."""
        found = []
        for scene, pupils in pool.elsewhere.items():
            seeds = reversed(self.seeds)
            seed = next((s for s in seeds if _scene(self.lesson.written, s) == scene), None)
            if seed is not None:
                note = f"{counted(len(pupils), 'pupil')} played seed {seed}, whose numbers differ."
                show = b.button(f"Show seed {seed}", partial(self.show, seed))
                found.append(b.row(b.text(note, "note"), show))
        return found


@lru_cache(maxsize=100)
def _scene(lesson: Lesson, seed: int) -> int:
    return scene_of(load_lesson(lesson, seed))


def left_out(pool: Pool) -> Block | None:
    rows = [
        {"Code": code, "Why it is left out": why + f" ({times} times)" * (times > 1)}
        for (code, why), times in Counter(pool.left_out).items()
    ]
    return b.table(rows, "Codes left out") if rows else None
