"""A room as one device's session, so that a table draws it like any other."""

from collections.abc import Generator, Mapping, Sequence
from contextlib import suppress

from ...bots import BotLike
from ...engine.match import Match
from ...engine.pieces import Move
from ...support.errors import TabletopError, whole_number
from ..record import BOT, CHOSEN, CLOCK, PASS
from ..referee import Referee, StaleError
from ..seats import GUEST, PERSON, bots_in_seats
from ..session import Session
from ..views import SeatView
from .room import Room


class RoomSession(Session):
    """Its `people` are the seats that this device holds, and the other people are guests.

    During a round of secret choices, its `match` runs ahead to this device's choice.
    """

    def __init__(self, room: Room, own_bots: Mapping[str, BotLike] | None = None) -> None:
        self.room = room
        self._own_bots = own_bots or {}
        self._followed: object = None
        self._ticket = self._thought_at = ""
        self._asks_always = False
        self._line = 0
        match = room.now.match
        super().__init__(match.rewound(match.moves_made), [GUEST] * match.game.players)
        self.seats = []
        self.follow()

    def follow(self) -> None:
        """Catch up with the room. Subscribers hear only if the table should look different."""
        now, device = self.room.now, self.room.device
        record, held = now.record, now.record.held_by(device)
        seats: list[BotLike] = [
            self._own_bots.get(seat.own_bot, seat.kind) if not seat.human else
            PERSON if at in held else GUEST
            for at, seat in enumerate(record.seats)
        ]  # fmt: skip
        own = [(record.seats[at].sealed, record.seats[at].always_asked) for at in held]
        if (following := (now.ticket(), seats, own, record.undo)) == self._followed:
            return
        self._followed = following
        if record.line != self._line:
            self._line = record.line
            self._skipping.clear()
        if seats != self.seats or now.match.seed != self.match.seed:
            self.seats, self.bots, self.people = seats, bots_in_seats(now.match, seats), held
            self.shared = len(held) > 1 and now.match.game.secrets
            self.viewer = held[0] if held and not self.shared else None
        order = [seat for seat in now.waiting_for() if seat in held]
        facing = now.facing(order[0]) if order else None
        match = facing or now.match
        self.match = match.rewound(match.moves_made)
        self.match.subscribe(self._on_match)
        self._ticket = now.ticket(order[0] if facing else None)
        self._asks_always = any(always for _, always in own)
        self._unasked = {at for at, move in enumerate(now.moves, 1) if move.how != CHOSEN}
        self._changed()

    def seen_by(self, seat: int | None) -> SeatView:
        seen = super().seen_by(seat)
        seen.stamp = self._ticket
        return seen

    # Moving.

    def submit(
        self, seat: int, move: Move | str, revision: int, dice: Sequence[int] | None = None
    ) -> None:
        if dice is not None:
            raise TabletopError("A room rolls its own dice.")
        if revision != self.revision:
            raise StaleError
        seat = whole_number("seat", seat, 0, self.match.game.players - 1)
        self._play(seat, self.match.move(move), CHOSEN)

    def _play(self, seat: int, move: Move, how: str) -> None:
        device, ticket = self.room.device, self._ticket
        try:
            self.room.change(lambda now: now.play(device, seat, move.key, ticket, how))
        finally:
            self.follow()

    def passing(self) -> bool:
        """Whether this device is about to pass for one of its people."""
        return not self.room.now.record.undo and self._automatic_pass() is not None

    def waiting_for_a_bot(self) -> bool:
        now = self.room.now
        turn = now.match.to_move in self.bots and self.room.in_charge() and not now.record.undo
        return turn or self.passing()

    def play_bot(self) -> None:
        """If another device has got there first, its move stands."""
        for _ in self.think():
            pass
        if (move := self._thought) is None:
            return
        self._thought, ticket = None, self._thought_at
        with suppress(StaleError):
            if self.passing():
                self._play(self.match.state.seat, move, PASS)
            else:
                self.room.change(lambda now: now.play_for_bot(move.key, ticket))
        self.follow()

    def _decide(self) -> Generator[float, None, None]:
        match, ticket, revision = self.room.now.match, self.room.now.ticket(), self.revision
        try:
            move = self._automatic_pass() if self.passing() else None
            if move is None:
                move = yield from self.bots[match.state.seat].think(match.state, match.moves())
            if revision == self.revision:
                self._thought, self._thought_at = move, ticket
        finally:
            if revision == self.revision:
                self._thinking = None

    def _automatic_pass(self) -> Move | None:
        move, seat = super()._automatic_pass(), self.match.state.seat
        if move and self._asks_always:
            skipping = self._skipping.get(seat)
            return move if skipping and skipping(self.match.view(seat)) else None
        return move

    def watch_the_clock(self) -> None:
        room = self.room
        deadline = room.now.deadline()
        if deadline and room.in_charge() and room.rooms.clock() >= deadline:
            with suppress(StaleError):
                room.change(Referee.time_out)
            self.follow()

    def let_a_bot_finish(self) -> Generator[float, None, None]:
        raise TabletopError("In a room, the host hands a seat to a bot.")

    # Taking back.

    def stood_in(self) -> frozenset[int]:
        now = self.room.now
        made = enumerate(zip(now.moves, now.match.past_moves(), strict=True), 1)
        for_people = (
            at
            for at, (move, (seat, _)) in made
            if move.how in (BOT, CLOCK) and seat not in self.bots
        )
        return frozenset(for_people)

    def last_choice(self) -> int:
        """A sealed choice is not yet a step, so it does not count."""
        return self._last_choice_in(self.room.now.match)

    def sealed(self) -> list[int]:
        return [seat for seat in self.people if self.room.now.record.seats[seat].sealed]

    def undo(self) -> None:
        """Unseal this device's last secret choice, or else ask the others to go back."""
        device, ticket, last = self.room.device, self.room.now.ticket(), self.last_choice()
        try:
            if sealed := self.sealed():
                self.room.change(lambda now: now.unseal(device, sealed[-1]))
            elif last:
                self.room.change(lambda now: now.ask_to_undo(device, last - 1, ticket))
            else:
                raise TabletopError("There is no choice to take back.")
        finally:
            self.follow()

    def take_back(self, moves: int) -> None:
        now = self.room.now
        left, ticket = now.match.moves_made - moves, now.ticket()
        try:
            self.room.change(lambda now: now.cancel(self.room.device, left, ticket))
        finally:
            self.follow()

    def dumps(self) -> str:
        return self.room.now.save()

    def _on_match(self, match: Match) -> None:
        """A move that code makes in this copy of the match is no move in the room."""
        self._followed = None
        self.follow()
