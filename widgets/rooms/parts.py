"""The blocks that only rooms have."""

from pathlib import Path
from typing import Any

from tabletop.hosting.visitor import Visitor

from ..kit import blocks as b
from ..kit.frames import Block
from ..kit.sharing import qr_squares

SCRIPT = Path(__file__).with_suffix(".js")


def part(name: str, /, **props: Any) -> Block:
    """Drawn by the function of that name in parts.js."""
    return b.custom(SCRIPT, part=name, **props)


def invitation(visitor: Visitor, title: str, code: str, kind: str) -> Block:
    """`kind` is "invite" for a seat, "watch" or "pair", and gives the link its CSS class."""
    link = f"{visitor.address}/?join={code}"
    return part("invitation", title=title, link=link, squares=qr_squares(link), kind=kind)
