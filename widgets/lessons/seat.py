"""A pupil's place in a live class: their name, and what the teacher allows just now."""

from functools import partial

from tabletop.classroom.classes import Class, Classes, Pupil

from ..kit import blocks as b
from ..kit.frames import Block
from .parts import live


class Seat:
    def __init__(self, classes: Classes, joined: Class, visitor: str) -> None:
        self.classes = classes
        self.joined = joined
        self.pupil: Pupil = classes.join(joined.id, visitor)
        self.gone = False

    def refresh(self) -> None:
        now, pupil = self.classes.get(self.joined.id), self.classes.pupil(self.pupil.id)
        self.gone = now is None or pupil is None
        self.joined, self.pupil = now or self.joined, pupil or self.pupil

    def curtain(self) -> Block | None:
        """What takes the lesson's place, if anything does."""
        if self.gone:
            title, text = "You are no longer in this class", "Ask your teacher for a code."
        elif self.joined.ended:
            title, text = "This class has ended", "Your teacher has your work."
        elif self.joined.paused:
            return live(
                "curtain", title="Paused", text="Look up at your teacher. Your work is safe."
            )
        else:
            return None
        return live("curtain", title=title, text=text, again=True)

    def badge(self) -> Block:
        pupil = self.pupil
        ask = partial(self.classes.ask_for_help, pupil.id, not pupil.asking)
        about = b.fold(
            f"You are {pupil.name} · your personal code",
            b.figure("Your personal code", pupil.code, "Write it down, and keep it to yourself."),
            b.text(
                "It brings your work to another device. Your teacher sees your work under this "
                "made-up name.",
                "quiet",
            ),
            live("personalCode"),
            b.row(b.link(f"Not {pupil.name}? Sign out", "/sign-out")),
        )
        button = b.button("✋ Put my hand down" if pupil.asking else "I'm stuck", ask)
        return live("badge", items=[about, button])
