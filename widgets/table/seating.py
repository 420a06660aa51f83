"""Who sits where: the choices on the New game form, and the question for a save with no seats."""

from collections.abc import Callable, Sequence
from typing import Any

from tabletop.bots import BotLike
from tabletop.engine.match import Match
from tabletop.sessions.seats import GUEST, LEVELS, PERFECT, PERSON, bot_name

from ..kit import blocks as b
from ..kit.frames import Blocks


def sitters(seats: Sequence[BotLike], guests: bool = True) -> dict[Any, str]:
    """Labels for all who can take a seat, with any bot of one's own that has one."""
    who: dict[Any, str] = {PERSON: "A person"}
    if guests:
        who[GUEST] = "A guest, on another device"
    who |= {level: f"Bot: {level}" for level in LEVELS}
    del who[PERFECT]  # offered only where a board has a preset for it
    for own in seats:
        who.setdefault(own, f"Bot: {bot_name(own)}")
    return who


class Seating:
    def __init__(self, match: Match, sit: Callable[[list[BotLike]], None]) -> None:
        self.names = match.view(None)["names"]
        self.seats: dict[str, BotLike] = {str(n): PERSON for n in range(match.game.players)}
        self.sit = sit

    def blocks(self) -> Blocks:
        who = sitters([], guests=False)
        return [
            b.heading("Who sits where?"),
            b.text("This save does not say. Until you do, no bot moves and no hand shows."),
            b.row(
                *[b.choice(self.names[int(seat)], self.seats, seat, who) for seat in self.seats],
                b.button("Take these seats", self._confirm, primary=True, single=True),
            ),
        ]

    def _confirm(self) -> None:
        self.sit(list(self.seats.values()))
