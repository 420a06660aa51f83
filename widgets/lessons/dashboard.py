"""The teacher's own view of a live class: who is where, who is stuck, and the controls."""

import time
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from functools import partial
from typing import Any

from tabletop.classroom.classes import Class, Classes, Standing
from tabletop.classroom.markbook import markbook
from tabletop.classroom.simulated import Rehearsal
from tabletop.classroom.work import MAX_WORDS, held_at
from tabletop.engine.pieces import Row
from tabletop.lessons.variant import Variant
from tabletop.support.words import counted
from tabletop.support.work import Job, Pause

from ..kit import blocks as b
from ..kit.frames import Action, Block, Blocks, Download
from . import findings
from .live_class import WORDS, LiveClass
from .parts import live, part
from .printing import stem_of
from .register import Register
from .results import left_out

BEAT = 0.7  # seconds between the simulated pupils' moves
NO_HOLD = {"": "No step: pupils go at their own pace"}


class Dashboard:
    def __init__(
        self, classes: Classes, opened: Class, lesson: Variant, leave: Callable[[], object]
    ) -> None:
        self.classes, self.id, self.lesson, self.leave = classes, opened.id, lesson, leave
        self.rehearsing = Job(self._rehearse()) if opened.rehearsal else None
        self.register = Register(classes, opened.id, lesson)

    def _rehearse(self) -> Generator[Pause, None, None]:
        rehearsal = Rehearsal(self.classes, self.lesson, self.id)
        while now := self.classes.get(self.id):
            rehearsal.advance(now)
            yield Pause(time.monotonic() + BEAT)

    def blocks(self, view: LiveClass) -> Blocks:
        now, pool, register = view.now, view.pool, self.register
        register.refresh(view)
        explains = "Explain" in self.lesson.steps
        simulated = (
            "A rehearsal: these pupils are simulated, and their answers are random. Every control "
            "works, and the code lets you join in as a pupil."
        )
        export = b.button("⇩ Answers as CSV", partial(self._export, view))
        ending = view.steering("Reopen the class", ended=False)
        if not now.ended:
            ending = view.steering("End the class", ended=True)
        paste = view.pasted.box(Action("add", lambda text: view.pasted.add(str(text))))
        return [
            b.row(b.button("← All classes", self.leave), b.heading(title(now), 2), export, ending),
            part("status", text=simulated, job=self.rehearsing) if now.rehearsal else None,
            b.text("This class has ended. Its code and its pupils' pages are shut.", "note")
            if now.ended
            else b.columns(self._joining(view), self._pacing(view)),
            b.row(
                b.heading(f"{counted(len(view.standings), 'pupil')} joined", 2),
                register.switch(view),
            ),
            self._roster(view),
            b.fold("Who is who", *register.naming(view)),
            register.work(view),
            b.heading("Questions", 2),
            findings.questions(pool) or b.text("Nobody has answered one yet.", "quiet"),
            b.heading("Explanations", 2) if explains else None,
            self._explanations(view) if explains else None,
            b.heading(f"Results: {counted(len(pool.results), 'pupil')} counted", 2)
            if self.lesson.plans
            else None,
            self._predictions(view),
            *findings.pooled(pool, now.revealed),
            b.fold("Each pupil's answers and personal code", *register.answers(view)),
            b.fold("Paste a code from a pupil whose work did not arrive", paste, left_out(pool)),
        ]

    def _joining(self, view: LiveClass) -> Block:
        return b.stack(
            view.invitation(large=False),
            b.row(live("opener", label="Open the projector view", to=f"?project={self.id}")),
            b.text("The projector shows:", "quiet"),
            view.slides("The projector shows", remote=True),
            boxed=True,
        )

    def _pacing(self, view: LiveClass) -> Block:
        now = view.now
        form: Row = {"hold": now.hold, "solutions": bool(now.solutions)}

        holds = NO_HOLD | {step: step for step in self.lesson.steps[:-1]}

        def steer(name: str) -> Callable[[], None]:
            return lambda: self.classes.steer(self.id, **{name: form[name]})

        state = "Pupils go at their own pace."
        if now.paused or now.hold:
            state = "Every screen is paused." if now.paused else f"The class is held at {now.hold}."
        if now.self_paced:
            state += " Each sees the exact answers on reaching them. Reveal is for the projector."
        else:
            state += " Exact answers are " + ("shown." if now.revealed else "hidden until Reveal.")
        return b.stack(
            b.text(state, "note"),
            b.row(
                view.steering("Pause every screen", enabled=not now.paused, paused=True),
                view.steering("Resume", enabled=now.paused, paused=False),
                view.reveal(),
            ),
            b.row(
                b.choice("Hold the class at", form, "hold", holds, steer("hold")),
                view.steering(
                    "Release", enabled=bool(now.hold or now.paused), hold="", paused=False
                ),
            ),
            b.switch("Worked solutions open after one try", form, "solutions", steer("solutions")),
            boxed=True,
        )

    def _roster(self, view: LiveClass) -> Block:
        now, stuck, order = view.now, [], self.lesson.steps
        columns: dict[str, list[Row]] = {step: [] for step in order}
        for one in view.standings:
            why = why_stuck(one, now, order)
            again = f" (attempt {one.attempts})" if one.attempts > 1 else ""
            name, show = self.register.name(one.pupil) + again, self.register.opener(one.pupil)
            about = {"name": name, "stuck": bool(why), "open": show}
            columns[held_at(order, one.progress.step, now.hold)].append(about)
            if why:
                lower = partial(self.classes.ask_for_help, one.pupil.id, False)
                helped = Action(f"helped {one.pupil.id}", lower) if one.pupil.asking else None
                stuck.append(about | {"why": why, "helped": helped})
        steps = [{"name": s, "held": s == now.hold, "pupils": at} for s, at in columns.items()]
        return live("roster", steps=steps, stuck=stuck)

    def _explanations(self, view: LiveClass) -> Block:
        def project(pupil: int, words: Any) -> None:
            """`words` come from the teacher's screen, so a later edit is never projected unread."""
            self.classes.project(pupil, str(words)[:MAX_WORDS])
            if words:
                self.classes.steer(self.id, showing=WORDS)

        replies = [
            {
                "name": self.register.name(one.pupil),
                "words": one.progress.words,
                "projected": one.pupil.projected,
                "project": Action(f"project {one.pupil.id}", partial(project, one.pupil.id)),
            }
            for one in view.standings
            if one.progress.words.strip() or one.pupil.projected
        ]
        if not replies:
            return b.text("Replies appear here as they are typed, for you to project.", "quiet")
        return live("replies", replies=replies)

    def _predictions(self, view: LiveClass) -> Block | None:
        made = Counter(
            one.progress.prediction[0] for one in view.standings if one.progress.prediction
        )
        counts = [f"{name}: {made[at]}" for at, name in enumerate(self.lesson.options())]
        return b.text(f"All predictions so far. {'; '.join(counts)}.") if made else None

    def _export(self, view: LiveClass) -> Download:
        day = time.strftime("%Y-%m-%d", time.localtime(view.now.started))
        name = f"{stem_of(self.lesson)}-{day}-{view.now.code}.csv"
        standings, real = self.classes.standings(self.id), self.register.names.by_pupil()
        return Download(name, markbook(self.lesson, standings, real))


def title(one: Class) -> str:
    started = time.strftime("%d %b %Y, %H:%M", time.localtime(one.started)).lstrip("0")
    return " · ".join(
        filter(
            None, [one.label, started, f"seed {one.seed}", "self-paced" if one.self_paced else ""]
        )
    )


def why_stuck(one: Standing, now: Class, steps: Sequence[str]) -> str:
    if now.ended:
        return ""
    quiet_for = 0.0 if now.paused or now.self_paced else time.time() - max(one.saved, now.steered)
    return (
        "asked for help" if one.pupil.asking else one.progress.trouble(steps, quiet_for, now.hold)
    )
