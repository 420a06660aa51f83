"""Buttons that ask before they do what cannot be undone."""

from collections.abc import Callable

from . import blocks as b
from .frames import Block


class Asking:
    """Of one page's such buttons, one asks at a time."""

    def __init__(self) -> None:
        self.about: object = None

    def button(
        self,
        label: str,
        warning: str,
        run: Callable[[], object],
        yes: str = "",
        of: object = None,
        no: str = "No, keep it",
    ) -> Block:
        def answer(asking: object, agreed: bool = False) -> None:
            self.about = asking
            if agreed:
                run()

        if self.about != (label, of):
            return b.button(label, lambda: answer((label, of)), of=of) | {"asks": True}
        return b.row(
            b.text(warning, "bad"),
            b.button(no, lambda: answer(None), of=of),
            b.button(yes or f"Yes, {label.lower()}", lambda: answer(None, agreed=True), of=of),
        )
