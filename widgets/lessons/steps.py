"""A lesson's steps as a pupil goes through them, on their own page or in a teacher's preview."""

from functools import partial

from tabletop.classroom.work import Work, held_at

from ..kit import blocks as b
from ..kit.frames import Blocks
from .exploring import Simulate
from .parts import part, tabs
from .playing import Play, Pool, Predict
from .step import Setting, Step, scene_in_words
from .working import Explain, GoFurther, WorkItOut

STEPS: dict[str, type[Step]] = {
    step.name: step for step in (Predict, Play, Pool, Simulate, WorkItOut, Explain, GoFurther)
}
UNSAVED = (
    "The server cannot keep your work just now. Leave this page open, and tell your teacher. "
    "It goes on trying."
)


class Steps:
    def __init__(self, work: Work, setting: Setting) -> None:
        self.work, self.setting = work, setting
        self._made: dict[str, Step] = {}

    def reached(self) -> list[str]:
        steps, hold = self.work.lesson.steps, self.setting.hold
        return [name for name in self.work.reached() if held_at(steps, name, hold) == name]

    def current(self) -> str:
        return held_at(self.work.lesson.steps, self.work.open_step(), self.setting.hold)

    def blocks(self) -> Blocks:
        work, names = self.work, self.work.lesson.steps
        reached, name = len(self.reached()), self.current()
        if name not in self._made:
            self._made[name] = STEPS[name](work, self.setting)
        step, go, after = self._made[name], partial(setattr, work, "step"), work.after(name)
        onward = None
        if name == self.setting.hold and len(work.reached()) > reached:
            onward = b.text(f"Your teacher is keeping the class at {name} for now.", "note")
        elif step.leads_on and after != name and after in names[:reached]:
            onward = b.button(f"Next: {after}", partial(go, after), primary=True)
        return [
            tabs("Steps", names, name, go, locked=names[reached:], numbered=True)
            if len(names) > 1
            else None,
            b.text(UNSAVED, "bad") if self.setting.unsaved else None,
            *(scene_in_words(work.lesson) if name == names[0] != Predict.name else ()),
            part("step", name=name, items=step.blocks()),
            onward,
        ]
