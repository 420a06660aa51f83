"""Where a session's referee is kept: here in memory, or in a room's file (see rooms/room.py)."""

from collections.abc import Callable, Sequence
from typing import Protocol

from ..bots import BotLike
from ..engine.match import Match
from .record import Record, Seat
from .referee import Referee
from .seats import seat_names


class Store(Protocol):
    now: Referee
    device: str

    def seats(self) -> list[BotLike]:
        """Who sits where, as this device sees it."""

    def change(self, edit: Callable[[Referee], object]) -> None:
        """Make a change, and keep it."""

    def shown(self) -> tuple[Match, int | None]:
        """The match to draw, and the seat of this device that has a choice to make in it."""

    def in_charge(self) -> bool:
        """Whether it is this device that moves the bots."""

    def start_from(self, revision: int) -> None:
        """Give no ticket that a table may have given before that revision."""


class InMemory:
    """One device holds every seat. The match is the caller's own, who may move in it too."""

    device = "here"

    def __init__(self, match: Match, seats: Sequence[BotLike]) -> None:
        self._seats = list(seats)
        places = [Seat(kind, device=self.device) for kind in seat_names(seats)]
        record = Record(places, match.seed, match.steps[0].luck)
        self.now = Referee(record, match, {}, 0.0, in_room=False)
        self._last = match.moves_made, match.steps[-1]

    def seats(self) -> list[BotLike]:
        return self._seats

    def change(self, edit: Callable[[Referee], object]) -> None:
        edit(self.now)

    def shown(self) -> tuple[Match, int | None]:
        match = self.now.match
        at, step = self._last
        if at > match.moves_made or match.steps[at] is not step:
            self.now.gone_back()
        self._last = match.moves_made, match.steps[-1]
        return match, match.to_move

    def in_charge(self) -> bool:
        return True

    def start_from(self, revision: int) -> None:
        self.now.record.line += revision
