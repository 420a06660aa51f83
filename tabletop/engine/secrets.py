"""A state that declares who sees what, and can ask several seats at once. Never compiled."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from ..support.errors import TabletopError, quote
from ..support.words import listed
from .chance import Chance
from .pieces import Move, Row, in_order
from .remembering import EVERYONE, NOBODY, Known, Place, Watch, held, items_in, put
from .state import State, plain

if TYPE_CHECKING:
    from .game import Game

UNSEEN = "?"  # in a view, for each thing that is face down
SEEN_BY = ("owner", "side", "others")


class Secret(NamedTuple):
    source: str | tuple[Any, ...] | None  # a pile's name, or the faces of a die. None for a pile
    seen_by: str = ""


def hidden(source: str | Iterable[Any] | None = None) -> Any:
    """Declares a field that nobody sees.

    With no `source` it is a pile to draw from, or a list with one for each seat. Otherwise it lies
    face down, and came from the pile of that name or was rolled from those values.
    """
    return Secret(source if source is None or isinstance(source, str) else tuple(source))


def private(source: str | Iterable[Any], seen_by: str = "owner") -> Any:
    """Declares a list with an entry for each seat, seen by its "owner", its "side" or "others"."""
    if seen_by not in SEEN_BY:
        raise TabletopError(f"seen_by is {listed(map(repr, SEEN_BY), 'or')}, not {quote(seen_by)}.")
    return Secret(source if isinstance(source, str) else tuple(source), seen_by)


def _watched(play: Callable[..., None]) -> Callable[..., None]:
    """A game's `setup` or `apply`, which now seals choices and keeps what was shown up to date."""

    @wraps(play)
    def watching(self: SecretState, *given: Any) -> None:
        if self._watch is not None:  # called through super()
            return play(self, *given)
        self._watch = watch = Watch(self, self._places, self._known)
        try:
            if self._waiting:
                self._seal(*given)
            else:
                play(self, *given)
            self._known = watch.end()
        finally:
            del self._watch
        if self._waiting and not self.over:
            self.seat = self._waiting[0]
        return None

    return watching


class SecretState(State):
    """Writes `view` and `redeal` for you, from fields declared with `hidden` and `private`.

    Every other field is public, unless its name begins with an underscore.
    """

    DECLARED: ClassVar[dict[str, Secret]] = {}
    KEEPS_SECRETS: ClassVar[bool] = False

    _watch: Watch | None = None  # only during a move

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own = {name: value for name, value in vars(cls).items() if isinstance(value, Secret)}
        cls.DECLARED = declared = cls.DECLARED | own
        for name, secret in declared.items():
            if isinstance(secret.source, str) and declared.get(secret.source) != Secret(None):
                raise TabletopError(
                    f"{name} comes from {quote(secret.source)}, so declare that pile too: "
                    f"{secret.source} = tt.hidden()."
                )
        asks = cls.resolve is not SecretState.resolve
        cls.KEEPS_SECRETS = asks or any(one.source is not None for one in declared.values())
        for name in {"setup", "apply"} & vars(cls).keys():
            setattr(cls, name, _watched(vars(cls)[name]))

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._known: tuple[Known, ...] = ()
        self._waiting: tuple[int, ...] = ()
        self._sealed: tuple[tuple[int, Move], ...] = ()

    # Choosing at once.

    def choose_together(self, seats: Iterable[int] | None = None) -> None:
        """Ask these seats, or all, for one of their `moves` each. `resolve` then gets them all."""
        asked = sorted(set(range(self.game.players) if seats is None else seats))
        if not asked or not set(asked) <= set(range(self.game.players)):
            raise TabletopError(f"choose_together takes some of the seats, not {quote(asked)}.")
        if type(self).resolve is SecretState.resolve:
            raise TabletopError("With choose_together, write resolve(self, moves, chance) too.")
        self._waiting, self.seat = tuple(asked), asked[0]

    def secret_choosers(self) -> tuple[int, ...]:
        return () if self.over else self._waiting

    def resolve(self, moves: dict[int, Move], chance: Chance) -> None:
        """Carry out the move that each seat chose, and play on to the next decision."""
        raise NotImplementedError

    @_watched
    def apply(self, move: Move, chance: Chance) -> None:
        raise TabletopError("Write apply(self, move, chance), or call choose_together() again.")

    def _seal(self, move: Move, chance: Chance) -> None:
        self._sealed += ((self.seat, move),)
        self._waiting = self._waiting[1:]
        if self._waiting:
            self.say("has chosen.")
        else:
            moves, self._sealed = dict(self._sealed), ()
            self.resolve(moves, chance)

    def results(self, move: Move) -> tuple[str, ...]:
        return () if self._waiting else super().results(move)  # odds would tell the sealed moves

    # Showing.

    def show(self, field: str, of: int = NOBODY, to: int | None = None, card: Any = None) -> None:
        """Show seat `of`'s entry of a secret field, or one `card` of it, to a seat or to all.

        They remember it until it is played, or until they can no longer be sure of it.
        """
        if self._watch is None:
            raise TabletopError("Call show() from setup, apply or resolve.")
        if (field, of) not in self._places():
            raise TabletopError(
                f"show() takes the name of a private field and a seat, or the name of a face-down "
                f"field alone, not {quote(field)} and {quote(of)}."
            )
        there = items_in(held(self, (field, of)))
        if card is not None and card not in there:
            raise TabletopError(f"{card} is not in {field}, so it cannot be shown.")
        items = in_order(there) if card is None else [card]
        self._watch.show(EVERYONE if to is None else to, (field, of), items)
        if self.log and items:
            whose = f"the {field}" if of == NOBODY else f"what {self.name(of)} has"
            if to is None:
                self.log.say("show", of, f"All see {listed(items)}, of {whose}.")
            else:
                readers = [to] + [of] * (of != NOBODY and self._sees(of, (field, of)))
                told, others = f"{listed(items)}, of {whose}.", f"something of {whose}."
                sees = f"{self.name(to)} sees "
                self.log.whisper("show", to, sees + told, sees + others, readers)

    # What can be seen.

    def _places(self) -> list[Place]:
        """Wherever something lies face down, other than in a pile."""
        seats, places = self.game.seats, list[Place]()
        for name, secret in self.DECLARED.items():
            value = vars(self).get(name)
            if name not in vars(self) or secret.source is None:
                continue
            if secret.seen_by and (not isinstance(value, list) or len(value) != seats):
                raise TabletopError(f"{name} is private, so it needs an entry for each seat.")
            places += [(name, seat) for seat in (range(seats) if secret.seen_by else [NOBODY])]
        return places

    def _sees(self, seat: int, place: Place) -> bool:
        seen_by, owner = self.DECLARED[place[0]].seen_by, place[1]
        if seat < 0 or not seen_by:
            return False
        if seen_by == "side":
            return any(seat in side and owner in side for side in self.game.rivals)
        return (seat == owner) == (seen_by == "owner")

    def _remembered(self, seat: int, place: Place) -> list[Any]:
        """What was shown to `seat` or to all, with a card that was shown both ways counted once."""
        known = [one for one in self._known if one.place == place]
        own, public = ([k.item for k in known if k.viewer == v] for v in (seat, EVERYONE))
        for item in own:
            if item in public:
                public.remove(item)
        return in_order(own + public)

    def view(self, seat: int | None) -> Row:
        fields, eyes = vars(self), EVERYONE if seat is None else seat
        view = {
            name: _counted(value) if name in self.DECLARED else plain(value)
            for name, value in fields.items()
            if not name.startswith("_")
        }
        places = self._places()
        view |= {name: [] for name, _ in places}
        for place in places:
            value = held(self, place)
            if value is not None and not self._sees(eyes, place):
                known = self._remembered(eyes, place)
                seen = known + [UNSEEN] * (len(items_in(value)) - len(known))
                value = seen if isinstance(value, list) else seen[0]
            name, owner = place
            view[name] = plain(value) if owner == NOBODY else [*view[name], plain(value)]
        if ("hands", seat) in places and "hand" not in fields:
            view["hand"] = view["hands"][seat]
        if self._waiting and not self.over:
            sealed = dict(self._sealed)
            view["chosen"] = [other in sealed for other in range(self.game.seats)]
            if seat in sealed:
                view["your_choice"] = sealed[seat].label
        return view

    def redeal(self, seat: int, chance: Chance) -> None:
        unseen = [place for place in self._places() if not self._sees(seat, place)]
        kept = {place: self._remembered(seat, place) for place in unseen}
        for place in unseen:
            if (pile := self._pile_of(place)) is not None:
                spare = list(items_in(held(self, place)))
                for item in kept[place]:
                    spare.remove(item)
                pile += spare
        for name, secret in self.DECLARED.items():
            for pile in _piles(vars(self).get(name, [])) if secret.source is None else ():
                pile[:] = in_order(pile)  # so that it keeps no trace of the old deal
        for place in unseen:
            value, pile, fresh = held(self, place), self._pile_of(place), kept[place]
            faces = self.DECLARED[place[0]].source or ()
            for _ in range(len(items_in(value)) - len(fresh)):
                fresh.append(chance.draw(list(faces) if pile is None else pile, "afresh"))
            put(self, place, fresh if isinstance(value, list) else next(iter(fresh), None))
        self._known = tuple(
            one for one in self._known if one.viewer in (seat, EVERYONE) or one.place not in kept
        )
        sealed = []
        for other, move in self._sealed:
            moves = [move] if other == seat else moves_for(self, other)
            sealed.append((other, chance.draw(moves, "afresh")))
        self._sealed = tuple(sealed)

    def _pile_of(self, place: Place) -> list[Any] | None:
        source = self.DECLARED[place[0]].source
        if not isinstance(source, str):
            return None
        if not isinstance(vars(self).get(source), list):
            raise TabletopError(f"{source} is a pile, so set it to a list in setup.")
        piles = _piles(vars(self)[source])
        if len(piles) > 1 and (place[1] == NOBODY or len(piles) != self.game.seats):
            raise TabletopError(f"{source} must be one pile, or one for each seat of {place[0]}.")
        return piles[place[1] if len(piles) > 1 else 0]


def moves_for(state: State, seat: int) -> list[Move]:
    """The legal moves of one of the seats that choose at once."""
    other = state.copy()
    other.seat = seat
    return list(other.moves())


def _piles(value: Any) -> Sequence[list[Any]]:
    if not isinstance(value, list):
        raise TabletopError(
            f"tt.hidden() is for a pile, not {quote(value)}. Say where that came from, as in "
            "tt.hidden('deck') or tt.hidden(range(1, 7))."
        )
    return value if value and all(isinstance(item, list) for item in value) else [value]


def _counted(value: Any) -> Any:
    if not isinstance(value, list):
        return UNSEEN
    return len(value) if _piles(value)[0] is value else [len(pile) for pile in value]
