"""A pupil's place in a live class: their name, and what the teacher allows just now."""

from functools import partial

from tabletop.classroom.classes import CODE_AGAIN, REMOVED, Class, Classes, Pupil

from ..kit import blocks as b
from ..kit.frames import Block
from .parts import live

GONE = ("You are no longer in this class", "Ask your teacher for a code.")


def whose_device(classes: Classes, joined: Class, visitor: str, doubt: str) -> Block:
    """Stands in the lesson's place until it is known who is here. It shows nobody's work."""
    if doubt == REMOVED:
        return live("curtain", title=GONE[0], text=GONE[1], again=True)
    answer = partial(classes.answer_doubt, joined.id, visitor)
    if doubt == CODE_AGAIN and (pupil := classes.at_device(joined.id, visitor)):
        return b.stack(
            b.text(f"{pupil.name} has been working on this device. Is that you?", "lead"),
            b.row(
                b.button("No, I am someone else", partial(answer, False), primary=True),
                b.button(f"Yes, I am {pupil.name}", partial(answer, True)),
            ),
            boxed=True,
        )
    return b.stack(
        b.text("This device has been in another class since. Who is here now?", "lead"),
        live("personalCode", label="To carry on, type your personal code. Your teacher has it"),
        b.button("I am new to this class", partial(answer, False)),
        boxed=True,
    )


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
            title, text = GONE
        elif self.joined.ended:
            title, text = "This class has ended", "Your teacher has your work."
        elif self.joined.paused:
            return live("curtain", title="Paused", text="Look up at your teacher.")
        else:
            return None
        return live("curtain", title=title, text=text, again=True)

    def comment(self) -> Block | None:
        words = self.pupil.comment
        return live("comment", words=words) if words else None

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
            live("personalCode", label="Began on another device? Type that code"),
            b.row(b.link(f"Not {pupil.name}? Sign out", "/sign-out")),
        )
        button = b.button("✋ Put my hand down" if pupil.asking else "I'm stuck", ask)
        return live("badge", items=[about, button])
