"""What pages say about rooms. Every table imports this, so it stays light."""

from ..kit import blocks as b
from ..kit.frames import Block

HOW = (
    "Guests need a server that their devices can reach, and this page has none. On a computer on "
    "your network, run “tabletop serve --friends”, or “tabletop serve --classroom” at school, and "
    "open a room there."
)
NO_SUCH_ROOM = f"This address is for a room. {HOW}"


def no_room(can_host: bool) -> Block:
    """For a game with guests in it, on a table that is not a room's."""
    how = "A room deals its own game: choose New game to open one." if can_host else HOW
    return b.text(f"{how} Until then, guests take their turns at this device.", "note")
