"""A match in play: its seats, its bots, and everyone who is watching it."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Sequence
from threading import RLock
from weakref import WeakValueDictionary

from ..bots import BotLike, bot
from ..engine import saves
from ..engine.game import Game
from ..engine.match import Match
from ..engine.pieces import Move, Row
from ..games import match_in
from ..support.errors import TabletopError, quote, whole_number
from ..support.files import read_file, write_atomically
from ..support.subscribers import Subscribers
from .seats import DECLINING, PERSON, bots_in_seats, fill_seats, seat_names
from .views import SeatView

_latest: WeakValueDictionary[int, Session] = WeakValueDictionary()  # by the id of its match


class Session:
    """Accepts moves for a match, and tells its subscribers of every change, however it was made.

    Each seat is "person", "guest", a level ("easy", "medium", "hard"), a bot's name, or a bot.
    Bots move when they are asked to, by `play_bots` or by a table.
    """

    def __init__(self, match: Match, seats: Sequence[BotLike] | None = None) -> None:
        if not isinstance(match, Match):
            raise TabletopError(
                f"A session takes a match, such as tt.load('soccer').start(), not {quote(match)}."
            )
        seats = fill_seats([PERSON], match.game.players) if seats is None else seats
        self.bots = bots_in_seats(match, seats)
        self.match = match
        self.seats = list(seats)
        self.people = [seat for seat in range(len(seats)) if seat not in self.bots]
        self.revision = 0
        self.shared = len(self.people) > 1 and match.game.secrets
        # Whose eyes are on the screen. On a shared device, nobody's until they say so.
        self.viewer = self.people[0] if self.people and not self.shared else None
        self.stand_in_from: int | None = None  # the step from which a bot played for the people
        self._stood_in: set[int] = set()  # its steps in an ending that people have played on from
        self._skipping: dict[int, Callable[[Row], bool]] = {}
        self._unasked: set[int] = set()  # steps at which the session passed for a person
        self._thinking: Generator[float, None, None] | None = None
        self._thought: Move | None = None
        self._subscribers: Subscribers[Session] = Subscribers()
        self._lock = RLock()  # JupyterLab answers widgets on another thread than it runs cells
        self._follow_the_turn()
        match.subscribe(self._on_match)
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
            self.revision = revision
            self._changed()

    # Who is asked, and who is looking.

    def asked(self) -> int | None:
        """The person whose choice the game is waiting for."""
        seat = self.match.to_move
        return seat if seat in self.people and not self._automatic_pass() else None

    def seen_by(self, seat: int | None) -> SeatView:
        return SeatView(self.match, seat)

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
            match.play(move, dice)

    def skip(self, applies: Callable[[Row], bool]) -> None:
        """Pass for the person who is asked, at each decision whose view `applies` accepts."""
        if (seat := self.asked()) is not None:
            self._skipping[seat] = applies
            self._changed()

    def waiting_for_a_bot(self) -> bool:
        """Whether the next move is the session's to make: a bot's, or a person's automatic pass."""
        return not self.match.over and self.asked() is None

    def think(self) -> Generator[float, None, None]:
        """Work out that move in short slices. Callers share the work, so a bot thinks once."""
        if self.waiting_for_a_bot() and self._thought is None:
            thinking = self._thinking = self._thinking or self._decide()
            for share in thinking:  # noqa: UP028 - `yield from` would close it for the others too
                yield share

    def play_bot(self) -> None:
        """Make that move, if there is one."""
        with self._lock:
            for _ in self.think():
                pass
            if self._thought is not None:
                if self.match.to_move in self.people:
                    self._unasked.add(self.match.moves_made + 1)
                self.match.play(self._thought)

    def play_bots(self) -> None:
        """Play on until a person is asked, or the game is over."""
        while self.waiting_for_a_bot():
            self.play_bot()

    def let_a_bot_finish(self) -> Generator[float, None, None]:
        """Play every seat to the end in slices, as one change. Any other change calls it off."""
        match, revision = self.match, self.revision
        ahead, stand_in = match.rewound(match.moves_made), bot("greedy", match.seed)
        while not ahead.over and revision == self.revision:
            ahead.play(stand_in.choose(ahead))
            yield 0.0
        if revision == self.revision and not match.over:
            self.stand_in_from = self.stand_in_from or match.moves_made + 1
            match.follow(ahead)

    def stood_in(self) -> frozenset[int]:
        """The steps at which a bot moved for a person."""
        steps = self.match.steps
        played = range(self.stand_in_from or len(steps), len(steps))
        return frozenset(at for at in played if steps[at].seat in self.people) | self._stood_in

    def branch(self, match: Match, seats: Sequence[BotLike] | None = None) -> Session:
        """A session for this match or a `rewound` one, which knows what a bot played in it."""
        other = Session(match, seats or self.seats)
        other.stand_in_from = self.stand_in_from if match.over else None
        last = other.stand_in_from or match.moves_made + 1
        other._stood_in = {at for at in self.stood_in() if at < last}
        return other

    def last_choice(self) -> int:
        """The step of the last thing that a person chose, or 0."""
        return self.stand_in_from or self._last_choice_in(self.match)

    def _last_choice_in(self, match: Match) -> int:
        steps = match.steps
        for at in range(len(steps) - 1, 0, -1):
            if steps[at].seat in self.people and at not in self._unasked:
                first, *others = steps[at - 1].state.moves()
                if others or first.kind not in DECLINING:
                    return at
        return 0

    def undo(self) -> None:
        """Go back to before a person's last choice."""
        with self._lock:
            if not (last := self.last_choice()):
                raise TabletopError("There is no choice to take back.")
            self._skipping.clear()
            self.match.undo(self.match.moves_made + 1 - last)

    def take_back(self, moves: int) -> None:
        """Cancel a step in progress, which showed nothing new."""
        self.match.undo(moves)

    # Storing.

    def dumps(self) -> str:
        """The text of a save that holds the seats too. `tt.resume` opens it like any other."""
        seating: Row = {"seats": seat_names(self.seats), "stand_in_from": self.stand_in_from}
        if self._stood_in:
            seating["stood_in"] = sorted(self._stood_in)
        return saves.seal(self.match.record() | seating)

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
        for key in ("seats", "stood_in"):
            if not isinstance(save.get(key, []), list):
                raise TabletopError(f"This save is damaged: {key} is not a list.")
        session = cls(match, save["seats"])
        for step in save.get("stood_in", []):
            session._stood_in.add(whole_number("stood_in", step, 1, match.moves_made))
        if (step := save.get("stand_in_from")) is not None:
            session.stand_in_from = whole_number("stand_in_from", step, 1, match.moves_made)
        return session

    @classmethod
    def resume(cls, path: str | os.PathLike[str], game: Game | type[Game] | None = None) -> Session:
        return cls.loads(read_file(path, saves.MAX_BYTES), game)

    def __repr__(self) -> str:
        return f"<Session at revision {self.revision} of {self.match!r}>"

    def _automatic_pass(self) -> Move | None:
        """The pass of a person who has no choice, or who asked not to be asked."""
        match, seat = self.match, self.match.to_move
        if seat not in self.people:
            return None
        moves = match.moves()
        declined = next((move for move in moves if move.kind in DECLINING), None)
        if declined and seat in self._skipping and self._skipping[seat](match.view(seat)):
            return declined
        # On a shared device a skipped hand-over would tell the others that there was no choice.
        return declined if len(moves) == 1 and not self.shared else None

    def _decide(self) -> Generator[float, None, None]:
        match, revision = self.match, self.revision
        try:
            move = self._automatic_pass()
            if move is None:
                move = yield from self.bots[match.state.seat].think(match.state, match.moves())
            if revision == self.revision:
                self._thought = move
        finally:
            if revision == self.revision:
                self._thinking = None

    def _follow_the_turn(self) -> None:
        asked = self.asked()
        if asked is not None and asked != self.viewer:
            self.viewer = None if self.shared else asked

    def _on_match(self, match: Match) -> None:
        self._unasked = {at for at in self._unasked if at <= match.moves_made}
        self._stood_in = {at for at in self._stood_in if at <= match.moves_made}
        if self.stand_in_from and self.stand_in_from > match.moves_made:
            self.stand_in_from = None
        self._changed()

    def _changed(self) -> None:
        self.revision += 1
        self._thinking = self._thought = None
        self._follow_the_turn()
        self._subscribers.tell(self)
