"""The blocks that only rooms have."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from tabletop.hosting.visitor import Visitor

from ..kit import blocks as b
from ..kit.frames import Action, Block
from ..kit.sharing import qr_squares

SCRIPT = Path(__file__).with_suffix(".js")


def part(name: str, /, **props: Any) -> Block:
    """Drawn by the function of that name in parts.js."""
    return b.custom(SCRIPT, part=name, **props)


def invitation(visitor: Visitor, title: str, code: str, kind: str) -> Block:
    """`kind` is "invite" for a seat, "watch" or "pair", and gives the link its CSS class."""
    link = f"{visitor.address}/?join={code}"
    return part("invitation", title=title, link=link, squares=qr_squares(link), kind=kind)


def button_for(subject: object, label: str, run: Callable[[], object], **look: bool) -> Block:
    """Named for its subject, so that a late click cannot land on another that looks the same."""
    return b.button(label, run, single=True, **look) | {"action": Action(f"{label} {subject}", run)}


class Asking:
    """Buttons that ask before they do what cannot be undone. One asks at a time."""

    def __init__(self) -> None:
        self.about: object = None

    def button(self, subject: object, label: str, warning: str, run: Callable[[], object]) -> Block:
        def answer(asking: object, agreed: bool = False) -> None:
            self.about = asking
            if agreed:
                run()

        if self.about != subject:
            return button_for(subject, label, lambda: answer(subject))
        return b.row(
            b.text(warning, "bad"),
            button_for(subject, "No, keep it", lambda: answer(None)),
            button_for(subject, f"Yes, {label.lower()}", lambda: answer(None, agreed=True)),
        )
