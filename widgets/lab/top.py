"""Brings the start of a panel into sight, where it replaces a long one."""

from pathlib import Path

from ..kit import blocks as b
from ..kit.page import Block


def top() -> Block:
    return b.custom(Path(__file__).with_suffix(".js"))
