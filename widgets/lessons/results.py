"""The teacher's projected panel: a class's codes, its predictions and, on Reveal, the answer."""

import time
from collections import Counter
from collections.abc import Generator
from functools import partial
from typing import Any

from tabletop.engine.chance import check_seed
from tabletop.engine.errors import TabletopError
from tabletop.lessons.codes import find_codes
from tabletop.lessons.inbox import MAX_CODES, Inbox
from tabletop.lessons.lesson import PLANS, Lesson
from tabletop.lessons.pooling import Pool, rehearsal
from tabletop.words import counted

from ..kit import blocks as b
from ..kit.jobs import Job, Pause
from ..kit.page import Action, Block, Blocks
from .charts import class_choices, class_guesses, class_results, pooled_estimate
from .parts import Confirm, part

POLL = 2.0  # seconds
MAX_PASTE = 500_000  # characters
CLASS_SIZE = 30


class ClassResults:
    """`pasted` is the page's own list of this lesson's codes, which it keeps over a reload."""

    def __init__(self, lesson: Lesson, pasted: list[str]) -> None:
        self.lesson, self.pasted = lesson, pasted
        self.inbox = Inbox.current()
        self.received: list[str] = []
        self.made_up: list[str] = []
        self.trouble = self.news = ""
        self.revealed = False
        self.listening = Job(self._listen(self.inbox)) if self.inbox else None
        self.clearing = Confirm(
            "Clear for the next class", "This removes every result for this lesson.", self._clear
        )
        self._codes: list[str] = []
        self._pool = Pool(lesson, [])

    def _listen(self, inbox: Inbox) -> Generator[Pause, None, None]:
        while True:
            try:
                self.received, self.trouble = inbox.codes(self.lesson.name), ""
            except TabletopError as error:
                self.trouble = str(error)
            yield Pause(time.monotonic() + POLL)

    def _add(self, text: Any) -> None:
        if len(str(text)) > MAX_PASTE:
            raise TabletopError(f"Paste at most {MAX_PASTE:,} characters at a time.")
        found = find_codes(str(text))
        if not found:
            raise TabletopError("There is no code in that. A code starts with TT1.")
        if len(self.pasted) + len(found) > MAX_CODES:
            raise TabletopError(f"The page holds at most {MAX_CODES:,} codes. Clear it first.")
        self.pasted += found
        self.news = f"Found {counted(len(found), 'code')} in what you pasted."

    def _clear(self) -> None:
        if self.inbox:
            self.inbox.clear(self.lesson.name)
        self.pasted.clear()
        self.received, self.made_up, self.revealed, self.news = [], [], False, ""

    def _rehearse(self) -> None:
        self.made_up = rehearsal(self.lesson, CLASS_SIZE, check_seed(None))

    @property
    def pool(self) -> Pool:
        """The first real code ends a rehearsal, so the two are never mixed."""
        if self.made_up and (self.received or self.pasted):
            self.made_up, self.revealed = [], False
        codes = [*self.received, *self.pasted, *self.made_up]
        if codes != self._codes:
            self._codes, self._pool = codes, Pool(self.lesson, codes)
        return self._pool

    def blocks(self) -> Blocks:
        pool = self.pool
        box = part("paste", add=Action("add", self._add), limit=MAX_PASTE)
        live = "Pupils press “Send to teacher”, and their results appear here by themselves."
        count = f"{counted(len(pool.results), 'pupil')} counted"
        count += f", {counted(len(pool.left_out), 'code')} left out" * bool(pool.left_out)
        return [
            part("status", text=live, job=self.listening) if self.inbox else box,
            b.text(self.trouble, "bad") if self.trouble else None,
            b.text(self.news, "quiet") if self.news else None,
            b.top() if self.revealed else None,
            b.row(b.heading(count, 2), self._reveal() if pool.results else None),
            b.text(
                "This class is simulated, with random predictions. It goes when a real code comes.",
                "note",
            )
            if self.made_up
            else None,
            *(self._charts(pool) if pool.results else []),
            None if self._codes else b.button("Rehearse with a simulated class", self._rehearse),
            self._left_out(pool),
            b.fold("Paste codes as well", box) if self.inbox else None,
            self.clearing.block() if self._codes else None,
        ]

    def _reveal(self) -> Block:
        turn_over = partial(setattr, self, "revealed", not self.revealed)
        if self.revealed:
            return b.button("Hide the answer", turn_over)
        return b.button("Reveal", turn_over, primary=True)

    def _charts(self, pool: Pool) -> Blocks:
        guesses = class_guesses.chart(pool, self.revealed)
        predictions = b.stack(
            b.columns(b.chart(class_choices.chart(pool)), b.chart(guesses)), boxed=True
        )
        if not self.revealed:
            return [predictions]
        lesson = self.lesson
        results = b.columns(
            b.chart(class_results.chart(pool)), b.chart(pooled_estimate.chart(pool))
        )
        return [
            b.text(f"The answer: {lesson.options()[lesson.best()]}.", "good"),
            b.row(*[figure for plan in PLANS for figure in self._figures(pool, plan)]),
            b.stack(results, boxed=True),
            predictions,
        ]

    def _figures(self, pool: Pool, plan: int) -> list[Block]:
        lesson, margin = self.lesson, pool.margin(plan)
        style, exact = ".2f" if lesson.unit else ".1%", lesson.exact(plan)
        note = f"from {pool.rounds} tries" + (f", give or take {margin:{style}}" if margin else "")
        unit = f" {lesson.unit}" * bool(lesson.unit)
        return [
            b.figure(
                f"{lesson.plans[plan]}: our class",
                f"{float(pool.estimate(plan)):{style}}{unit}",
                note,
            ),
            b.figure(f"{lesson.plans[plan]}: exactly", f"{float(exact):{style}}{unit}", str(exact)),
        ]

    def _left_out(self, pool: Pool) -> Block | None:
        rows = [
            {"Code": code, "Why it is left out": why + f" ({times} times)" * (times > 1)}
            for (code, why), times in Counter(pool.left_out).items()
        ]
        return b.table(rows, "Codes left out") if rows else None
