"""How a page shows what was assumed in reading a sheet."""

from tabletop.cards.problems import Doubt

from ..kit import blocks as b
from ..kit.frames import Block


def note_block(note: str) -> Block:
    """A doubt about what is in the deck is not in small print."""
    return b.text(f"Check: {note}") if isinstance(note, Doubt) else b.text(note, "quiet")
