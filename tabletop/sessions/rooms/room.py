"""One device's hold on a room: it reads the others' changes, and stores its own at once."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from ...bots import BotLike
from ...engine.game import Game
from ...engine.match import Match, replay
from ...engine.pieces import Row
from ...hosting.codes import new_code
from ...support.errors import TabletopError
from ..record import CHOSEN, Played, Record, Seat
from ..referee import CODE_LENGTH, Referee, StaleError, secret_seed
from ..seats import GUEST, PERSON, bot_name, bots_in_seats, seat_names
from .rules import dealt_with, keep_rules, rules_of
from .store import ROOM_DAYS, Listing, Rooms

TRIES = 50  # of a change, while others keep getting in first
DIFFERENT = "The game's rules differ between the devices, or have changed since the deal."
GONE = f"This room has been closed, or has expired after {ROOM_DAYS} days with no move."


def settings_of(game: Game) -> Row:
    """The part of a save that is the same for all of a room's games."""
    return {
        "game": game.name,
        "rules_version": game.rules_in_force,
        "players": game.players,
        "options": game.options,
        "sheets": game.sheets,
    } | ({"rules": rules} if (rules := rules_of(type(game))) else {})


def new_room(rooms: Rooms, game: Game, seats: Sequence[BotLike], host: str, page: str) -> Listing:
    """A room that is not yet stored. Seats for a `person` are the host's."""
    match = game.start(secret_seed())
    bots_in_seats(match, seats)  # refuses what cannot sit
    places = [
        Seat(
            kind,
            own_bot="" if isinstance(who, str) else bot_name(who),
            code=new_code(CODE_LENGTH) if kind == GUEST else "",
            device=host if kind == PERSON else "",
        )
        for who, kind in zip(seats, seat_names(seats), strict=True)
    ]
    record = Record(places, match.seed, match.steps[0].luck, since=rooms.clock())
    record.standing = Referee(record, match, {}, 0).standing()
    return Listing(new_code(CODE_LENGTH), 1, rooms.clock(), host, page, None, record)


def host_room(
    rooms: Rooms, game: Game, seats: Sequence[BotLike], host: str, name: str, page: str
) -> str:
    """The code of a new room, or of one just like it that its host has not used yet."""
    room, settings = new_room(rooms, game, seats, host, page), settings_of(game)
    room.record.lobby = True
    for seat in room.record.seats:
        seat.name = name if seat.device else ""

    def likeness(one: Listing) -> object:
        seating = [(seat.kind, seat.own_bot, seat.device) for seat in one.record.seats]
        return one.host, one.page, one.record.lobby, seating

    keep_rules(rooms.file.path.parent, type(game))
    with rooms.file.transaction():
        for other in rooms.all():
            if likeness(other) == likeness(room) and rooms.settings(other.code) == settings:
                return other.code
        rooms.add(room, settings)
    return room.code


def _how(moves: list[Played], after: int = 0) -> dict[int, str]:
    return {at: move.how for at, move in enumerate(moves, after + 1) if move.how != CHOSEN}


def _as_stored(match: Match, record: Record) -> Match:
    """For rules of which no copy is kept, such as a notebook's."""
    stored = record.standing
    if (list(match.scores), list(match.winners)) != (stored["scores"], stored["winners"]):
        raise TabletopError(DIFFERENT)
    return match


class Room:
    """A session's store in a file. `now` is the room as last read or written, and never changes.

    `options` are for this device alone, so they may change the game's words and nothing else.
    """

    def __init__(
        self,
        rooms: Rooms,
        code: str,
        device: str,
        kind: type[Game],
        *,
        teacher: bool = False,
        options: Row | None = None,
        own_bots: Mapping[str, BotLike] | None = None,
    ) -> None:
        found = rooms.find(code)
        settings = rooms.settings(found.code) if found else {}
        stored = rooms.read(found.code) if found else None
        if not found or not settings or not stored:
            raise TabletopError(GONE)
        if settings["game"] != kind.name:
            raise TabletopError("That room is for another game. Open its link as you were sent it.")
        self.rooms, self.device, self.own_bots = rooms, device, own_bots or {}
        self.code, self.pairing = found.code, found.pairing
        self.is_host = teacher or device == found.host
        self.gone = False
        self.revision, record, moves = stored
        self._options = options or {}
        self._kind = dealt_with(rooms.file.path.parent, kind, settings.get("rules", ""))
        self.edited_since = self._kind is not kind
        self.now = Referee(record, self._replayed(record, moves), _how(moves), rooms.clock())
        self.present = rooms.present(self.code)

    def _replayed(self, record: Record, moves: list[Played]) -> Match:
        if not (settings := self.rooms.settings(self.code)):
            raise TabletopError(GONE)
        settings["options"] |= self._options
        luck = {"seed": record.seed, "setup": record.luck, "moves": [move[:2] for move in moves]}
        return _as_stored(replay(self._kind, settings | luck), record)

    def seats(self) -> list[BotLike]:
        seats: list[BotLike] = []
        for seat in self.now.record.seats:
            if seat.human:
                seats.append(PERSON if seat.device == self.device else GUEST)
            else:
                seats.append(self.own_bots.get(seat.own_bot, seat.kind))
        return seats

    def shown(self) -> tuple[Match, int | None]:
        """A copy, which in a round of secret choices runs ahead to this device's."""
        now, held = self.now, self.now.record.held_by(self.device)
        seat = next((one for one in now.waiting_for() if one in held), None)
        facing = None if seat is None else now.facing(seat)
        match = facing or now.match
        return match.rewound(match.moves_made), seat if facing else None

    def start_from(self, revision: int) -> None:
        """A room's tickets are the same on every device."""

    def refresh(self) -> None:
        revision = self.rooms.revision(self.code)
        self.gone = revision is None
        news = revision not in (None, self.revision) and self.rooms.read(self.code, self.now)
        if news:
            self.now, self.revision = self._caught_up(news.record, news.moves), news.revision
        self.present = self.rooms.present(self.code)

    def _caught_up(self, record: Record, moves: list[Played]) -> Referee:
        """`moves` are the new ones, or all of them after an undo or a new deal."""
        now, clock = self.now, self.rooms.clock()
        if record.seed != now.match.seed:
            return Referee(record, self._replayed(record, moves), _how(moves), clock)
        if record.line == now.record.line:
            same = now.match.moves_made
            how = now.how | _how(moves, same)
        else:
            known = now.moves()
            pairs = enumerate(zip(known, moves, strict=False))
            same = next((at for at, (a, b) in pairs if a.key != b.key), min(len(known), len(moves)))
            how, moves = _how(moves), moves[same:]
        match = now.match.rewound(same)
        for move in moves:
            match.play(move.key)
            if match.steps[-1].luck != move.luck:
                raise TabletopError(DIFFERENT)
        return Referee(record, _as_stored(match, record), how, clock)

    def change(self, edit: Callable[[Referee], object], settings: Row | None = None) -> None:
        """Make a change to the latest revision. It is stored before it is shown, or not made."""
        for _ in range(TRIES):
            self.refresh()
            if self.gone:
                raise TabletopError(GONE)
            after = self.now.copy(self.rooms.clock())
            edit(after)
            after.record.standing = after.standing()
            if self.rooms.write(self.code, self.revision, self.now, after, settings):
                self.now, self.revision = after, self.revision + 1
                return
        raise TabletopError("The room is too busy. Try again.")

    def manage(self, edit: Callable[[Referee], object], settings: Row | None = None) -> None:
        if not self.is_host:
            raise TabletopError("Only the host can do that.")
        self.change(edit, settings)

    def set_up(self, game: Game) -> None:
        """In the lobby: other players or options, and so another deal."""
        changed = {"players": game.players, "options": game.options}
        self.manage(lambda now: now.set_up(game), self.rooms.settings(self.code) | changed)

    def check_in(self, there: bool = True) -> None:
        """No move is lost to a clock that ran while the room was empty or the server down."""
        self.refresh()
        if there and not self.present and self.now.deadline():
            with suppress(TabletopError):
                self.change(Referee.restart_clock)
        self.rooms.hear(self.code, self.device, there)
        self.present = self.rooms.present(self.code)

    def in_charge(self) -> bool:
        """One of the devices that are there moves the bots and watches the clock, for all."""
        return self.device == min(self.present, default=None)

    def watch_the_clock(self) -> None:
        deadline = self.now.deadline()
        if deadline and self.in_charge() and self.rooms.clock() >= deadline:
            with suppress(StaleError):
                self.change(Referee.time_out)
