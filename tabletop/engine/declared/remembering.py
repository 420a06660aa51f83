"""Follows the cards that a seat was shown through a move.

What a seat remembers must not depend on what it cannot see. If it knows of one Guard in a hand and
a Guard is played, it forgets, even if a second is held. So removals are noted as they happen.
"""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from ..pieces import in_order

NOBODY = -1  # owns a field that is not by seat
EVERYONE = -1  # as a viewer, spectators included

Place = tuple[str, int]  # a field, and whose entry of it


class Known(NamedTuple):
    viewer: int
    place: Place
    item: Any


def held(state: Any, place: Place) -> Any:
    value = getattr(state, place[0])
    return value if place[1] == NOBODY else value[place[1]]


def put(state: Any, place: Place, value: Any) -> None:
    if place[1] == NOBODY:
        setattr(state, place[0], value)
    else:
        getattr(state, place[0])[place[1]] = value


def items_in(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


class Noting(list[Any]):
    """Stands in for a list during one move. `gone` has each place and item that it lost."""

    __slots__ = ("gone",)

    def __init__(self, items: list[Any]) -> None:
        super().__init__(items)
        self.gone: list[tuple[int, Any]] = []

    def remove(self, item: Any) -> None:
        self.pop(self.index(item))

    def pop(self, at: Any = -1) -> Any:
        self._note(at)
        return super().pop(at)

    def clear(self) -> None:
        del self[:]

    def __delitem__(self, at: Any) -> None:
        self._note(at)
        super().__delitem__(at)

    def __setitem__(self, at: Any, value: Any) -> None:
        self._note(at)
        super().__setitem__(at, value)

    def _note(self, at: Any) -> None:
        places = range(len(self))[at]
        self.gone += [(one, self[one]) for one in (places if type(at) is slice else [places])]


class Sighting(NamedTuple):
    viewer: int
    place: Place
    items: list[Any]
    value: Any  # the very list, which may be passed to another seat
    since: int  # how much had left it by then


class Watch:
    """One move. `end` gives what is known after it."""

    def __init__(
        self,
        state: Any,
        secret: list[str],
        places: Callable[[], list[Place]],
        known: tuple[Known, ...],
    ) -> None:
        self.state, self.secret, self.places = state, secret, places
        self.sightings: list[Sighting] = []
        self.before: Counter[str] | None = None
        for place in places():
            name, owner = place
            if isinstance(value := held(state, place), list):
                put(state, place, Noting(value))
            elif owner != NOBODY and type(vars(state)[name]) is list:
                vars(state)[name] = Noting(vars(state)[name])
        for viewer, place in dict.fromkeys(one[:2] for one in known):
            self.show(viewer, place, [one.item for one in known if one[:2] == (viewer, place)])

    def show(self, viewer: int, place: Place, items: list[Any]) -> None:
        if self.before is None:
            self.before = self._census()
        value = held(self.state, place)
        since = len(self._gone(place, value))
        self.sightings.append(Sighting(viewer, place, list(items), value, since))

    def _gone(self, place: Place, value: Any) -> list[Any]:
        if isinstance(value, list):
            return [item for _, item in getattr(value, "gone", ())]
        entries = getattr(vars(self.state)[place[0]], "gone", ())
        return [item for at, item in entries if at == place[1]]

    def _census(self) -> Counter[str]:
        """All that is secret, wherever it lies."""
        fields = [items_in(vars(self.state).get(name)) for name in self.secret]
        return Counter(str(item) for one in fields for part in one for item in items_in(part))

    def end(self) -> tuple[Known, ...]:
        known = self._still_known() if self.sightings else ()
        fields = vars(self.state)
        for name, value in fields.items():
            if isinstance(value, list) and (type(value) is Noting or Noting in map(type, value)):
                fields[name] = [list(item) if type(item) is Noting else item for item in value]
        return known

    def _still_known(self) -> tuple[Known, ...]:
        places, known = self.places(), dict[tuple[int, Place], list[Any]]()
        turned_up = self.before - self._census() if self.before else Counter()
        for viewer, place, items, value, since in self.sightings:
            gone = self._gone(place, value)[since:]
            if isinstance(value, list):
                now = [one for one in places if held(self.state, one) is value]
            else:
                now = [place] * (place in places and held(self.state, place) == value)
            # A card that went to another secret place may have been any of them.
            if not now or Counter(map(str, gone)) - turned_up:
                continue
            for item in gone:
                if item in items:
                    items.remove(item)
            there, earlier = list(items_in(value)), known.setdefault((viewer, now[0]), [])
            for item in earlier:
                there.remove(item)
                if item in items:  # a second look at what may be the same card
                    items.remove(item)
            for item in items:
                if item in there:
                    there.remove(item)
                    earlier.append(item)
        pairs = sorted(known)
        return tuple(Known(*pair, item) for pair in pairs for item in in_order(known[pair]))
