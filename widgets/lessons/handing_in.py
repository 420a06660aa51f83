"""How a pupil's results reach the teacher: by themselves, by a button, or as a code."""

from tabletop.classroom.codes import scene_of
from tabletop.classroom.work import Work
from tabletop.support.errors import TabletopError

from ..kit import blocks as b
from ..kit.page import Block, Blocks
from .parts import part
from .step import Setting


class HandIn:
    def __init__(self, work: Work, setting: Setting) -> None:
        self.work, self.setting = work, setting
        self.failed = False

    def block(self) -> Block:
        work, setting = self.work, self.setting
        if self.failed or setting.unsaved:
            lead = "The server could not take your results. Give your teacher this code instead."
            way = [b.text(lead, "bad"), self._code(), self._button() if setting.inbox else None]
        elif setting.in_class:
            sent = "✓ Your results are with your teacher. Look up at their screen."
            return b.text(sent, "good")
        elif setting.inbox:
            way = [*self._receipt(), self._button()]
        else:
            lead = "Give this code to your teacher. Paste it in the class chat, or write it down."
            way = [b.text(lead), self._code()]
        answers = ", how each question went" * bool(work.marks)
        about = f"It holds your prediction, your two totals{answers} and nothing about you."
        return b.stack(*way, b.text(about, "quiet"), boxed=True)

    def with_answers(self) -> Block | None:
        """For the foot of a step with questions."""
        if not self.work.marks or (self.setting.in_class and not self.setting.unsaved):
            return None
        return b.fold("Hand in how your questions went", self.block())

    def _code(self) -> Block:
        return part("code", code=self.work.full_code())

    def _button(self) -> Block:
        sent = self.work.sent
        return b.button("Send again" if sent else "Send to teacher", self._send, primary=not sent)

    def _receipt(self) -> Blocks:
        assert self.setting.inbox
        lesson = self.work.lesson
        try:
            seed = self.setting.inbox.expected(lesson.name)
        except TabletopError:
            seed = None
        if seed not in (None, lesson.seed) and scene_of(type(lesson)(seed)) != scene_of(lesson):
            warning = (
                f"Your teacher's page is on seed {seed} and yours is on seed {lesson.seed}, so "
                f"your results are counted apart from the class's. To join in, type {seed} as the "
                "seed at the foot of this page."
            )
            return [b.text(warning, "bad")]
        sent = b.text("✓ Sent. Look up at your teacher's screen.", "good")
        return [sent] if self.work.sent else []

    def _send(self) -> None:
        work, inbox = self.work, self.setting.inbox
        assert inbox
        try:
            inbox.send(work.lesson.name, str(work.identifier), work.full_code(), work.lesson.seed)
        except TabletopError:
            self.failed = True
        else:
            self.failed, work.sent = False, True
