"""How a pupil's results reach the teacher: by themselves in a class, or else as a code."""

from tabletop.classroom.work import Work

from ..kit import blocks as b
from ..kit.frames import Block
from .parts import part
from .step import Setting


class HandIn:
    def __init__(self, work: Work, setting: Setting) -> None:
        self.work, self.setting = work, setting

    def block(self) -> Block:
        work, setting = self.work, self.setting
        if not work.has_result:
            return b.text("This opens once you have predicted and played.", "quiet")
        if setting.unsaved:
            lead = "The server could not take your results. Give your teacher this code instead."
            way = [b.text(lead, "bad"), self._code()]
        elif setting.in_class:
            look = "" if setting.self_paced else " Look up at their screen."
            return b.text(f"✓ Your results are with your teacher.{look}", "good")
        else:
            lead = "Give this code to your teacher. Paste it in the class chat, or write it down."
            way = [b.text(lead), self._code()]
        answers = ", how each question went" * bool(work.marks)
        about = f"It holds your prediction, your two totals{answers} and nothing about you."
        if not work.lesson.plans:
            about = "It holds how each question went, and nothing about you or that you typed."
        return b.stack(*way, b.text(about, "quiet"), boxed=True)

    def with_answers(self) -> Block | None:
        """For the foot of a step with questions."""
        if not self.work.marks or (self.setting.in_class and not self.setting.unsaved):
            return None
        return b.fold("Hand in how your questions went", self.block())

    def _code(self) -> Block:
        return part("code", code=self.work.full_code())
