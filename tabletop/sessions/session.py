"""A match in play: its seats, its bots, and everyone who is watching it."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import suppress
from operator import methodcaller
from threading import RLock
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from ..bots import BotLike, bot
from ..bots.base import Bot
from ..engine import saves
from ..engine.game import Game
from ..engine.match import Match
from ..engine.pieces import Move, Row
from ..games import match_in
from ..support.errors import TabletopError, quote, whole_number
from ..support.files import read_file, write_atomically
from ..support.subscribers import Subscribers
from ..support.work import finish
from .record import CHOSEN, PASS, STAND_IN
from .referee import Referee, StaleError, tidy_name
from .seats import DECLINING, PERSON, bots_in_seats, check_seats, fill_seats
from .stores import InMemory, Store
from .views import SeatView

if TYPE_CHECKING:
    from .rooms.room import Room

_latest: WeakValueDictionary[int, Session] = WeakValueDictionary()  # by the id of its match


class Session:
    """Accepts moves for a match, and tells its subscribers of every change, however it was made.

    Each seat is "person", "guest", a level ("easy", "medium", "hard"), a bot's name, or a bot.
    Bots move when they are asked to, by `play_bots` or by a table. Given a room in place of a
    match, its `people` are the seats that this device holds there.
    """

    match: Match
    seats: list[BotLike]
    bots: dict[int, Bot]
    people: list[int]
    shared: bool  # whether people with secrets from each other use this device
    viewer: int | None  # whose eyes are on the screen. If it is shared, nobody's until they say so
    ticket: str  # names the decision that is on the screen

    def __init__(self, match: Match | Room, seats: Sequence[BotLike] | None = None) -> None:
        if isinstance(match, Match):
            seats = fill_seats([PERSON], match.game.players) if seats is None else seats
            check_seats(match.game, seats)
            self.store: Store = InMemory(match, seats)
        elif hasattr(match, "now"):
            self.store = match
        else:
            raise TabletopError(
                f"A session takes a match, such as tt.load('soccer').start(), not {quote(match)}."
            )
        self.revision = -1
        self._followed: object = None
        self._seated: object = None
        self._line = self.store.now.record.line
        self._changing = False
        self._unsubscribe: Callable[[], None] = lambda: None
        self._skipping: dict[int, Callable[[Row], bool]] = {}
        self._thinking: Generator[float, None, None] | None = None
        self._thought: Callable[[Referee], object] | None = None
        self._subscribers: Subscribers[Session] = Subscribers()
        self._lock = RLock()  # JupyterLab answers widgets on another thread than it runs cells
        self.follow()
        if self.match is match:
            _latest[id(match)] = self

    @staticmethod
    def of(match: Match) -> Session | None:
        """The session that was last made for a match, if there is one."""
        found = _latest.get(id(match))
        return found if found and found.match is match else None

    def subscribe(self, callback: Callable[[Session], object]) -> Callable[[], None]:
        """Call `callback(session)` after every change. Returns a function that stops it."""
        return self._subscribers.add(callback)

    def outdate(self, revision: int) -> None:
        """Make `revision` an old one, as when this session takes the place of another."""
        if self.revision <= revision:
            self.revision, self._followed = revision, None
            self.store.start_from(revision + 1)
            self.follow()

    # Keeping up with the referee.

    def change(self, edit: Callable[[Referee], object]) -> None:
        """Ask something of the referee. Subscribers hear of it once, when it is all done."""
        with self._lock:
            was, self._changing = self._changing, True
            try:
                self.store.change(edit)
            finally:
                self._changing = was
                self.follow()

    def follow(self) -> None:
        """Catch up with the store. Subscribers hear only if the table should look different."""
        match, seat = self.store.shown()
        now, seats = self.store.now, self.store.seats()
        record = now.record
        held = [at for at in record.held_by(self.store.device) if record.seats[at].human]
        own = [(list(record.seats[at].sealed), record.seats[at].always_asked) for at in held]
        following = (now.ticket(), seats, own, record.undo, now.playing, now.names())
        if following == self._followed:
            return
        self._followed = following
        if record.line != self._line:
            self._line = record.line
            self._skipping.clear()
        if (seats, match.seed) != self._seated:
            self._seated = seats, match.seed
            self.seats, self.bots, self.people = list(seats), bots_in_seats(match, seats), held
            self.shared = len(held) > 1 and match.game.secrets
            self.viewer = held[0] if held and not self.shared else None
        if match is not getattr(self, "match", None):
            self._unsubscribe()
            self.match, self._unsubscribe = match, match.subscribe(self._on_match)
        self.ticket = now.ticket(seat)
        self._changed()

    def _on_match(self, match: Match) -> None:
        """Code has moved in the match. In a room that was only a copy, which is now replaced."""
        if not self._changing:
            self._followed = None
            self.follow()

    def _changed(self) -> None:
        self.revision += 1
        self._thinking = self._thought = None
        asked = self.asked()
        if asked is not None and asked != self.viewer:
            self.viewer = None if self.shared else asked
        self._subscribers.tell(self)

    # Who is asked, and who is looking.

    def asked(self) -> int | None:
        """The person whose choice the game is waiting for."""
        seat = self.match.to_move if self.store.now.playing else None
        return seat if seat in self.people and not self._automatic_pass() else None

    def seen_by(self, seat: int | None) -> SeatView:
        return SeatView(self.match, seat)

    @property
    def over(self) -> bool:
        """Whether the match is, or has been resigned."""
        return self.store.now.over

    @property
    def names(self) -> dict[int, str]:
        """By seat, of the people who have one."""
        return self.store.now.names()

    def rename(self, seat: int, name: str) -> None:
        self.change(lambda now: now.rename(self.store.device, seat, name))

    def last_seen(self) -> int:
        """The step of the viewer's last choice. With no viewer, the last of the seat to move."""
        if self.viewer is not None:
            return self.store.now.last_choice([self.viewer])
        steps, seat = self.match.steps, self.match.state.seat
        return next((at for at in range(len(steps) - 1, 0, -1) if steps[at].seat == seat), 0)

    def needs_hand_over(self) -> bool:
        return self.asked() is not None and self.viewer is None

    def take_over(self) -> None:
        """The person who is asked now has the device."""
        if self.needs_hand_over():
            self.viewer = self.asked()
            self._changed()

    # Moving.

    def submit(
        self, seat: int, move: Move | str, revision: int, dice: Sequence[int] | None = None
    ) -> None:
        """Make `seat`'s move, if it is theirs to make and `revision` is the latest."""
        with self._lock:
            match = self.match
            if revision != self.revision:
                raise TabletopError(
                    f"That move is for revision {quote(revision)}, and the game is at revision "
                    f"{self.revision}. Look again, and choose."
                )
            seat = whole_number("seat", seat, 0, match.game.seats - 1)
            if not match.over and seat != match.to_move:
                mover, other = match.state.name(match.state.seat), match.state.name(seat)
                raise TabletopError(f"It is {mover}'s move, not {other}'s.")
            self.change(self._move(seat, match.move(move), CHOSEN, dice))

    def _move(
        self, seat: int, move: Move, how: str, dice: Sequence[int] | None = None
    ) -> Callable[[Referee], object]:
        device, ticket = self.store.device, self.ticket
        return lambda now: now.play(device, seat, move.key, ticket, how, dice)

    def skip(self, applies: Callable[[Row], bool]) -> None:
        """Pass for the person who is asked, at each decision whose view `applies` accepts."""
        if (seat := self.asked()) is not None:
            self._skipping[seat] = applies
            self._changed()

    def passing(self) -> bool:
        """Whether the session is about to pass for one of its people."""
        return not self.store.now.record.undo and self._automatic_pass() is not None

    def waiting_for_a_bot(self) -> bool:
        """Whether the next move is the session's to make: a bot's, or a person's automatic pass."""
        now = self.store.now
        turn = now.match.to_move in self.bots and self.store.in_charge() and not now.record.undo
        return now.playing and (turn or self.passing())

    def think(self) -> Generator[float, None, None]:
        """Work out that move in short slices. Callers share the work, so a bot thinks once."""
        if self.waiting_for_a_bot() and self._thought is None:
            thinking = self._thinking = self._thinking or self._decide()
            for share in thinking:  # noqa: UP028 - `yield from` would close it for the others too
                yield share

    def play_bot(self) -> None:
        """Make that move, if there is one. If another device has got there first, its stands."""
        with self._lock:
            finish(self.think())
            thought, self._thought = self._thought, None
            if thought:
                with suppress(StaleError):
                    self.change(thought)

    def play_bots(self) -> None:
        """Play on until a person is asked, or the game is over."""
        while self.waiting_for_a_bot():
            self.play_bot()

    def let_a_bot_finish(self) -> Generator[float, None, None]:
        """Play every seat to the end in slices, as one change. Any other change calls it off."""
        if self.store.now.in_room:
            raise TabletopError("In a room, the host hands a seat to a bot.")
        match, revision = self.match, self.revision
        ahead, stand_in = match.rewound(match.moves_made), bot("greedy", match.seed)
        while not ahead.over and revision == self.revision:
            ahead.play(stand_in.choose(ahead))
            yield 0.0
        if revision == self.revision and not match.over:
            self.change(lambda now: now.stand_in(ahead))

    @property
    def stand_in_from(self) -> int | None:
        """The step from which a bot played for the people, to the end."""
        return self.store.now.stand_in_from

    def stood_in(self) -> frozenset[int]:
        return self.store.now.stood_in()

    def branch(self, match: Match, seats: Sequence[BotLike] | None = None) -> Session:
        """A session for this match or a `rewound` one, which knows what a bot played in it."""
        other = Session(match, seats or self.seats)
        other._stand_in_at(self.stood_in(), self.stand_in_from if match.over else None)
        for seat in self.names.keys() & set(other.people):
            other.rename(seat, self.names[seat])
        return other

    def _stand_in_at(self, steps: Iterable[int], ending: int | None) -> None:
        now, end = self.store.now, len(self.match.steps)
        now.how = {at: STAND_IN for at in (*steps, *range(ending or end, end)) if at < end}
        now.stand_in_from = ending

    # Taking back.

    def last_choice(self) -> int:
        """The step of the last thing that a person chose, or 0. A sealed choice is no step yet."""
        return self.store.now.last_choice(self.people)

    def sealed(self) -> list[int]:
        return [seat for seat in self.people if self.store.now.record.seats[seat].sealed]

    def undo(self) -> None:
        """Go back to before a person's last choice. In a room, the others are asked first."""
        with self._lock:
            device, ticket, last = self.store.device, self.store.now.ticket(), self.last_choice()
            if sealed := self.sealed():
                self.change(lambda now: now.unseal(device, sealed[-1]))
            elif last:
                self.change(lambda now: now.ask_to_undo(device, last - 1, ticket))
            else:
                raise TabletopError("There is no choice to take back.")

    def take_back(self, moves: int) -> None:
        """Cancel a step in progress, which showed nothing new."""
        left, ticket = self.store.now.match.moves_made - moves, self.store.now.ticket()
        self.change(lambda now: now.cancel(self.store.device, left, ticket))

    # Storing.

    def dumps(self) -> str:
        """The text of a save that holds the seats too. `tt.resume` opens it like any other."""
        return self.store.now.save()

    def save(self, path: str | os.PathLike[str]) -> None:
        write_atomically(path, self.dumps().encode())

    @classmethod
    def loads(
        cls,
        data: bytes | str,
        game: Game | type[Game] | None = None,
        seats: Sequence[BotLike] | None = None,
    ) -> Session:
        """The session in the text of a save.

        `seats` are for a save that holds none. Without them people sit everywhere, so that no
        hand shows until its owner asks.
        """
        save = saves.unseal(data)
        match = match_in(save, game)
        players = match.game.players
        if "seats" not in save:
            return cls(match, fill_seats(seats or [PERSON] * players, players))
        for key in ("seats", "stood_in", "names", "resigned", "conceded_to"):
            if not isinstance(save.get(key, []), list):
                raise TabletopError(f"This save is damaged: {key} is not a list.")
        session = cls(match, save["seats"])
        last, ending = match.moves_made, save.get("stand_in_from")
        session._stand_in_at(
            [whole_number("stood_in", step, 1, last) for step in save.get("stood_in", [])],
            None if ending is None else whole_number("stand_in_from", ending, 1, last),
        )
        record = session.store.now.record
        for seat, name in zip(record.seats, save.get("names", []), strict=False):
            seat.name = tidy_name(name)
        if save.get("resigned"):
            record.resigned, record.conceded_to = (
                [whole_number(key, seat, 0, match.game.seats - 1) for seat in save.get(key, [])]
                for key in ("resigned", "conceded_to")
            )
        session.follow()
        return session

    @classmethod
    def resume(cls, path: str | os.PathLike[str], game: Game | type[Game] | None = None) -> Session:
        return cls.loads(read_file(path, saves.MAX_BYTES), game)

    def __repr__(self) -> str:
        return f"<Session at revision {self.revision} of {self.match!r}>"

    def _automatic_pass(self) -> Move | None:
        """The pass of a person who has no choice, or who asked not to be asked."""
        match, seat = self.match, self.match.to_move
        if seat is None or seat not in self.people:
            return None
        moves = match.moves()
        declined = next((move for move in moves if move.kind in DECLINING), None)
        if declined and seat in self._skipping and self._skipping[seat](match.view(seat)):
            return declined
        # A skipped hand-over, or a quick pass, would tell the others that there was no choice.
        if self.shared or self.store.now.record.seats[seat].always_asked:
            return None
        return declined if len(moves) == 1 else None

    def _decide(self) -> Generator[float, None, None]:
        match, ticket, revision = self.store.now.match, self.store.now.ticket(), self.revision
        try:
            if self.passing() and (declined := self._automatic_pass()):
                thought = self._move(self.match.state.seat, declined, PASS)
            else:
                move = yield from self.bots[match.state.seat].think(match.state, match.moves())
                thought = methodcaller("play_for_bot", move.key, ticket)
            if revision == self.revision:
                self._thought = thought
        finally:
            if revision == self.revision:
                self._thinking = None
