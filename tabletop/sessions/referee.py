"""Who may do what at a table, and what follows. Nothing here is stored or drawn."""

from collections.abc import Sequence

from ..bots import bot
from ..engine import saves
from ..engine.chance import MAX_SEED, derive, fresh_seed
from ..engine.game import Game
from ..engine.match import Match
from ..engine.pieces import Row
from ..hosting.codes import new_code
from ..support.errors import TabletopError, quote
from .record import BOT, CHOSEN, CLOCK, CLOCKS, PASS, STAND_IN, Played, Record, Seat, clock_label
from .seats import DECLINING, GUEST, LEVELS, PERSON, USUAL
from .together import early, round_start

CODE_LENGTH = 8
LONGEST_NAME = 20


class StaleError(TabletopError):
    def __init__(self) -> None:
        super().__init__("The game had moved on, so that was not done. Look again, and choose.")


class TakenError(TabletopError):
    def __init__(self) -> None:
        super().__init__("Another device has that seat, so you are watching. The host can free it.")


def secret_seed() -> int:
    """A table's own seeds are short, to be typed, and so could be found from one's hand."""
    return fresh_seed(MAX_SEED)


def tidy_name(typed: object) -> str:
    name = "".join(filter(str.isprintable, " ".join(str(typed).split())))
    if len(name) > LONGEST_NAME:
        raise TabletopError(f"A name has at most {LONGEST_NAME} characters.")
    return name


class Referee:
    """Changes its record and its match in place. `copy` gives one that is safe to try on.

    `how` has the steps that no person chose. A game `in_room` is on several devices, so nobody
    may roll their own dice, or see every hand before the end.
    """

    def __init__(
        self, record: Record, match: Match, how: dict[int, str], now: float, in_room: bool = True
    ) -> None:
        self.record, self.match, self.how, self.now, self.in_room = record, match, how, now, in_room
        self.stand_in_from: int | None = None  # the step from which a bot played to the end

    def copy(self, now: float) -> "Referee":
        match = self.match.rewound(self.match.moves_made)
        return Referee(Record.loads(self.record.dumps()), match, dict(self.how), now)

    # How things stand.

    @property
    def over(self) -> bool:
        return self.match.over or self.record.conceded_to is not None

    @property
    def playing(self) -> bool:
        return not self.over and not self.record.lobby

    def names(self) -> dict[int, str]:
        return {at: seat.name for at, seat in enumerate(self.record.seats) if seat.name}

    def facing(self, seat: int) -> Match | None:
        """The position in which `seat` has a choice to make now, if it has one."""
        if not self.playing:
            return None
        if seat == self.match.to_move:
            return self.match
        if seat not in self.match.choosing():
            return None
        return early(self.match, seat, self.record.seats[seat].sealed).match

    def waiting_for(self) -> list[int]:
        seats, choosing = self.record.seats, self.match.choosing() if self.playing else ()
        return [at for at in choosing if not (seats[at].sealed and seats[at].ready)]

    def ticket(self, seat: int | None = None) -> str:
        """Names the position, or a seat's decision, which another's secret choice leaves be."""
        if seat is None:
            return f"{self.record.line}.{self.match.moves_made}"
        start = round_start(self.match)
        made = sum(step.seat == seat for step in self.match.steps[start + 1 :])
        return f"{self.record.line}.{start}.{seat}.{made + len(self.record.seats[seat].sealed)}"

    def deadline(self) -> float | None:
        """The clock stands while a seat is empty or an undo is asked, and does not hurry a bot."""
        record = self.record
        if not record.clock or record.undo or any(seat.vacant for seat in record.seats):
            return None
        timed = any(record.seats[at].human for at in self.waiting_for())
        return record.since + record.clock if timed else None

    def standing(self) -> Row:
        match = self.match
        return {
            "title": match.game.heading(),
            "names": [match.state.name(seat) for seat in range(match.game.seats)],
            "scores": list(match.scores),
            "turn": match.state.turns + 1,
            "moves": match.moves_made,
            "waiting": self.waiting_for(),
            "over": self.over,
            "unfinished": match.unfinished,
            "winners": list(match.winners),
        }

    def moves(self, after: int = 0) -> list[Played]:
        steps = enumerate(self.match.steps[after + 1 :], after + 1)
        return [Played(s.move.key, s.luck, self.how.get(at, CHOSEN)) for at, s in steps if s.move]

    def people(self) -> set[int]:
        """The seats that are a person's, or in a room were one's before a bot took them."""
        seats = {at for at, seat in enumerate(self.record.seats) if seat.human}
        if self.in_room:
            seats |= {s.seat or 0 for at, s in enumerate(self.match.steps) if self._chosen(at)}
        return seats

    def stood_in(self) -> frozenset[int]:
        """The steps at which a bot, or the clock, moved for a person."""
        steps, people = self.match.steps, self.people()
        return frozenset(
            at for at, how in self.how.items() if how != PASS and steps[at].seat in people
        )

    def last_choice(self, seats: Sequence[int]) -> int:
        """The step of the last thing that one of these seats chose, or 0."""
        if self.stand_in_from:
            return self.stand_in_from
        steps = self.match.steps
        for at in range(len(steps) - 1, 0, -1):
            if steps[at].seat in seats and self.how.get(at, CHOSEN) in (CHOSEN, STAND_IN):
                first, *others = steps[at - 1].state.moves()
                if others or first.kind not in DECLINING:
                    return at
        return 0

    def save(self) -> str:
        if self.in_room and not self.over:
            raise TabletopError("A save holds every hand, so a room gives it only at the end.")
        seats = [seat.kind for seat in self.record.seats]
        for seat in self.people() if self.in_room else ():
            seats[seat] = PERSON
        seating: Row = {"seats": seats, "stand_in_from": self.stand_in_from}
        ending = self.stand_in_from or len(self.match.steps)
        if stood_in := sorted(at for at in self.stood_in() if at < ending):
            seating["stood_in"] = stood_in
        if self.names():
            seating["names"] = [seat.name for seat in self.record.seats]
        if self.record.conceded_to is not None:
            seating |= {"resigned": self.record.resigned, "conceded_to": self.record.conceded_to}
        return saves.seal(self.match.record() | {"outcome": self.match.outcome()} | seating)

    # Moves.

    def play(
        self,
        device: str,
        seat: int,
        key: str,
        ticket: str,
        how: str = CHOSEN,
        dice: Sequence[int] | None = None,
    ) -> None:
        if dice is not None and self.in_room:
            raise TabletopError("A room rolls its own dice.")
        self._check_holds(device, seat)
        facing = self.facing(seat)
        if facing is None or ticket != self.ticket(seat):
            raise StaleError
        key = facing.move(key).key
        if facing is self.match:
            self._play(key, how, dice)
        else:
            self.record.seats[seat].sealed.append(key)
            self.record.seats[seat].ready = self.facing(seat) is None

    def play_for_bot(self, key: str, ticket: str) -> None:
        seat = self.match.to_move
        if seat is None or self.record.seats[seat].human or ticket != self.ticket():
            raise StaleError
        if self.record.undo or not self.playing:  # a bot's move would call an undo off
            raise StaleError
        self._play(key, BOT)

    def time_out(self) -> None:
        """A pass if there is one, and otherwise the medium bot's move."""
        match, deadline = self.match, self.deadline()
        if deadline is None or self.now < deadline or not self.record.seats[match.state.seat].human:
            raise StaleError
        name = self._name(match.state.seat)
        passing = next((move for move in match.moves() if move.kind in DECLINING), None)
        stand_in = bot("greedy", derive(match.seed, f"clock {match.moves_made}"))
        self._play((passing or stand_in.choose(match)).key, CLOCK)
        self._tell(f"{name} ran out of time, so a move was made for them.")

    def stand_in(self, ahead: Match) -> None:
        """Make, as one change, the moves with which a bot finished a copy of the match."""
        first = self.match.moves_made + 1
        self.how |= dict.fromkeys(range(first, len(ahead.steps)), STAND_IN)
        self.stand_in_from = first
        self.match.follow(ahead)

    def _play(self, key: str, how: str, dice: Sequence[int] | None = None) -> None:
        match, record = self.match, self.record
        self._step(key, how, dice)
        while match.to_move is not None and (sealed := record.seats[match.to_move].sealed):
            if (key := sealed.pop(0)) in [move.key for move in match.moves()]:
                self._step(key, CHOSEN)
            else:
                sealed.clear()
        self._forget_consent()

    def _step(self, key: str, how: str, dice: Sequence[int] | None = None) -> None:
        match, at = self.match, self.match.moves_made + 1
        match.play(key, dice)
        if how != CHOSEN and at <= match.moves_made:  # unless a subscriber has taken it back
            self.how[at] = how
        if match.over or round_start(match) == match.moves_made:
            self.record.since = self.now
            for seat in self.record.seats:
                seat.sealed.clear()

    # Taking back.

    def unseal(self, device: str, seat: int) -> None:
        self._check_holds(device, seat)
        if not self.record.seats[seat].sealed:
            raise StaleError
        self.record.seats[seat].sealed.clear()

    def cancel(self, device: str, left: int, ticket: str) -> None:
        """Take back one's own last moves unasked, for a board whose step showed nothing new."""
        self._check_ticket(ticket, left)
        for step in self.match.steps[left + 1 :]:
            self._check_holds(device, step.seat)
            if step.luck and self.in_room:
                raise TabletopError("Luck has fallen since, so ask the others for an undo.")
        since = self.record.since
        self._rewind(left)
        self.record.since = since

    def ask_to_undo(self, device: str, left: int, ticket: str) -> None:
        self._check_ticket(ticket, left)
        seat = self.match.steps[left + 1].seat
        self._check_holds(device, seat)
        if self.record.undo:
            raise TabletopError("An undo has been asked for already.")
        self.record.undo, self.record.asked_at = [seat or 0, left], self.now
        self.answer(device, self.request(), True)

    def request(self) -> str:
        """Names the undo that is asked for, so that a late answer cannot count for another."""
        return f"{self.ticket()} {self.record.undo}"

    def answer(self, device: str, request: str, agrees: bool) -> None:
        record, held = self.record, self._held(device)
        if not record.undo or request != self.request():
            raise StaleError
        asker, left = record.undo
        if not agrees:
            self._forget_consent()
            if asker not in held:
                self._tell(f"{self._name(held[0])} did not agree to the undo.")
            return
        for seat in held:
            record.seats[seat].agrees = True
        if all(seat.agrees for seat in record.seats if seat.human):
            self._rewind(left)
            self._tell(f"{self._name(asker)} took back a move.")

    def _rewind(self, left: int) -> None:
        self.match.undo(self.match.moves_made - left)
        self.gone_back()

    def gone_back(self) -> None:
        """The match has fewer moves than it had."""
        left = self.match.moves_made
        self.how = {at: how for at, how in self.how.items() if at <= left}
        if self.stand_in_from and self.stand_in_from > left:
            self.stand_in_from = None
        self.record.conceded_to = None
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.record.line += 1
        self.record.since, self.record.news = self.now, ""
        self._forget_consent()
        for seat in self.record.seats:
            seat.sealed.clear()

    def _forget_consent(self) -> None:
        record = self.record
        if record.undo and record.asked_at:  # the clock goes on from where it stood
            record.since = min(self.now, record.since + self.now - record.asked_at)
        record.undo = None
        for seat in self.record.seats:
            seat.agrees = False

    # The lobby, and another game.

    def set_up(self, game: Game) -> None:
        """With fewer players, the last seats that nobody has taken go."""
        self._check_lobby()
        seats = self.record.seats
        while len(seats) < game.players:
            seats.append(Seat(GUEST, code=new_code(CODE_LENGTH)))
        while len(seats) > game.players:
            spare = [at for at, seat in enumerate(seats) if not seat.device]
            if not spare:
                raise TabletopError(f"There are people in {len(seats)} seats. Free one first.")
            del seats[spare[-1]]
        self._deal(game)

    def change_seats(self, device: str, to: int) -> None:
        self._check_lobby()
        seats, at = self.record.seats, self._held(device)[0]
        if to >= len(seats) or seats[to].device:
            raise TabletopError("That seat has just changed hands. Look again.")
        seats[at], seats[to] = seats[to], seats[at]
        self._start_afresh()

    def be_ready(self, device: str, line: int, ready: bool = True) -> None:
        """For the first game or a rematch. `line` names the set-up that was on their screen."""
        if self.playing or line != self.record.line:
            raise StaleError
        for seat in self._held(device):
            self.record.seats[seat].agrees = ready
        self._start_if_agreed()

    def _start_if_agreed(self) -> None:
        record = self.record
        answers = [seat.agrees for seat in record.seats if seat.device]
        if not answers or not all(answers):
            return
        if self.over:
            record.number += 1
            self._deal(self.match.game)
        elif record.lobby and not any(seat.vacant for seat in record.seats):
            record.lobby, record.since, record.news = False, self.now, ""
            self._forget_consent()

    def _deal(self, game: Game) -> None:
        record = self.record
        self.match, self.how = game.start(secret_seed()), {}
        record.seed, record.luck = self.match.seed, self.match.steps[0].luck
        record.resigned, record.conceded_to = [], None
        for seat in record.seats:
            seat.earlier = ""
        self._start_afresh()

    def _check_lobby(self) -> None:
        if not self.record.lobby:
            raise TabletopError("The game has begun, so its seats and its length stay as they are.")

    # Seats and settings. The room checks that it is the host who changes them.

    def take(self, device: str, name: str, code: str) -> None:
        seat = next((one for one in self.record.seats if code and one.code == code), None)
        if seat is None or seat.device not in ("", device):
            raise TakenError
        if seat.vacant:
            seat.device, seat.name, self.record.since = device, name, self.now
            seat.earlier, at = "", self.record.seats.index(seat)
            if at in self.record.resigned and not self.over:
                self.record.resigned.remove(at)
            if self.record.news == self._freed(at):
                self.record.news = ""

    def refill(self, at: int, kind: str, was: Seat) -> None:
        """Free a seat, with a new invitation, or hand it to a bot. `was` is as the host saw it."""
        if kind not in (GUEST, *LEVELS):
            raise TabletopError(f"A seat cannot be handed to {quote(kind)}.")
        seats = self.record.seats
        there = [(seat.kind, seat.code, seat.device) for seat in seats[at : at + 1]]
        if there != [(was.kind, was.code, was.device)]:
            raise TabletopError("That seat has just changed hands. Look again.")
        seats[at] = Seat(kind, code=new_code(CODE_LENGTH) if kind == GUEST else "")
        if at in self.people():
            seats[at].earlier = was.name or was.earlier
        self.record.since = self.now
        if self.record.undo:
            self._forget_consent()
        self._start_if_agreed()
        handed = f"The seat of {self._name(at)} has gone to the {kind} bot."
        self._tell(self._freed(at) if kind == GUEST else handed)

    def leave(self, device: str) -> None:
        """A bot plays on in a game that is under way, so that nobody is left waiting."""
        for at in self._held(device):
            seat, playing = self.record.seats[at], self.playing
            self.refill(at, USUAL if playing else GUEST, seat)
            plays_on = f", and the {USUAL} bot plays on for them" if playing else ""
            self._tell(f"{seat.name or self._name(at)} has left{plays_on}.")

    def resign(self, device: str, at: int) -> None:
        """The game ends once one side is left. Until then a bot plays on in the seat."""
        self._check_holds(device, at)
        if not self.playing:
            raise StaleError
        record, rivals = self.record, self.match.game.rivals
        record.resigned.append(at)
        staying = {n for n, seat in enumerate(record.seats) if seat.human and n != at}
        left = [
            side for side in rivals if staying & set(side) or not set(record.resigned) & set(side)
        ]
        if len(left) < min(2, len(rivals)):
            record.conceded_to = [seat for side in left for seat in side]
            self._forget_consent()
            record.news = ""
        else:
            seat = record.seats[at]
            self.refill(at, USUAL, seat)
            self._tell(f"{seat.name} has resigned, and the {USUAL} bot plays on for them.")

    def rename(self, device: str, at: int, name: str) -> None:
        self._check_holds(device, at)
        self.record.seats[at].name = tidy_name(name)

    def _freed(self, seat: int) -> str:
        return f"The seat of {self._name(seat)} is free for a guest."

    def allow_hints(self, hints: bool) -> None:
        self.record.hints = hints
        self._tell(f"Hints are {'on' if hints else 'off'} for everyone.")

    def set_clock(self, seconds: int) -> None:
        if seconds not in CLOCKS:
            raise TabletopError(f"A clock has one of {CLOCKS} seconds, not {quote(seconds)}.")
        self.record.clock, self.record.since = seconds, self.now
        self._tell(f"Each move has {clock_label(seconds)}." if seconds else "The clock is off.")

    def restart_clock(self) -> None:
        self.record.since = self.now

    def always_ask(self, device: str, always: bool) -> None:
        for seat in self._held(device):
            self.record.seats[seat].always_asked = always

    def _held(self, device: str) -> list[int]:
        if not (held := self.record.held_by(device)):
            raise TabletopError("You are watching this game, and have no seat in it.")
        return held

    def _check_holds(self, device: str, seat: int | None) -> None:
        if seat not in self._held(device):
            raise TabletopError("That seat is not yours.")

    def _check_ticket(self, ticket: str, left: int) -> None:
        if self.in_room and self.over:
            raise TabletopError("Every hand has been shown, so a finished game stays finished.")
        if ticket != self.ticket() or not 0 <= left < self.match.moves_made:
            raise StaleError

    def _chosen(self, step: int) -> bool:
        return step > 0 and step not in self.how

    def _name(self, seat: int) -> str:
        return self.match.state.name(seat)

    def _tell(self, news: str) -> None:
        self.record.news, self.record.news_at = news, self.match.moves_made
