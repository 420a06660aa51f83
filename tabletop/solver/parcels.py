"""Positions and keys as bytes, for another process that has its own copy of the game.

A card is equal only to itself. So it goes as its place in the game, such as `.cards[3]`, and is
looked up on arrival.
"""

import pickle
from collections import deque
from enum import Enum
from io import BytesIO
from types import FunctionType
from typing import Any

from ..engine.declared.copying import SHARED
from ..engine.game import Game
from ..engine.keys import ENGINES_OWN, attributes, slots
from ..engine.pieces import Fixed
from ..engine.state import State


class Parcels:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._fixed = _fixed_in(game)
        self._slots = [name for name in slots(game.new_state()) if name not in ENGINES_OWN]
        self._file = BytesIO()
        self._packer = _Packer(self._file, self._fixed)

    def packed(self, state: State) -> bytes:
        """A state that is not over."""
        slotted = [getattr(state, name) for name in self._slots] if self._slots else None
        return self.dumps((state.seat, state.turns, getattr(state, "__dict__", None), slotted))

    def state(self, packed: bytes) -> State:
        state: Any = self.game.new_state()
        state.seat, state.turns, own, slotted = self.loads(packed)
        if own is not None:
            state.__dict__ = own
        if slotted:
            for name, value in zip(self._slots, slotted, strict=True):
                setattr(state, name, value)
        return state  # type: ignore[no-any-return]

    def dumps(self, thing: Any) -> bytes:
        self._file.seek(0)
        self._file.truncate()
        self._packer.memo = {}
        self._packer.dump(thing)
        return self._file.getvalue()

    def loads(self, packed: bytes) -> Any:
        if not self._fixed:
            return pickle.loads(packed)
        return _Unpacker(BytesIO(packed), self._fixed).load()


def _is_shared(thing: Any) -> bool:
    """Whether copies of a state hold the very same object, and tell it from a copy of it."""
    kind: Any = type(thing)
    if kind.__eq__ is not object.__eq__ or isinstance(thing, type | FunctionType | Enum):
        return False
    return thing is not None and (isinstance(thing, Fixed | Game) or kind in SHARED)


def _fixed_in(game: Game) -> dict[str, Any]:
    """What states may share, each by the shortest way to it."""
    found: dict[str, Any] = {}
    seen, waiting = set[int](), deque[tuple[str, Any]]([("", game)])
    while waiting:
        place, thing = waiting.popleft()
        if id(thing) in seen:
            continue
        seen.add(id(thing))
        if isinstance(thing, dict):
            waiting += [(f"{place}[{key!r}]", one) for key, one in thing.items()]
        elif isinstance(thing, list | tuple):
            waiting += [(f"{place}[{at}]", one) for at, one in enumerate(thing)]
        elif _is_shared(thing):
            found[place] = thing
            waiting += [(f"{place}.{name}", getattr(thing, name)) for name in attributes(thing)]
    del found[""]
    return found


def _sent_whole() -> set[str]:
    """The modules whose code goes to a worker with the game."""
    import cloudpickle

    return set(cloudpickle.list_registry_pickle_by_value())


def _fixed_at(place: str) -> Any:
    raise pickle.UnpicklingError(f"Only Parcels can find the game's {place}.")


class _Packer(pickle.Pickler):
    def __init__(self, file: BytesIO, fixed: dict[str, Any]) -> None:
        super().__init__(file)
        self.places = {id(thing): place for place, thing in fixed.items()}

    def reducer_override(self, thing: Any) -> Any:
        if place := self.places.get(id(thing)):
            return _fixed_at, (place,)
        if isinstance(thing, type | FunctionType) and thing.__module__ in _sent_whole():
            raise pickle.PicklingError(f"A worker would import another {thing.__name__}.")
        if _is_shared(thing) or isinstance(thing, State):
            raise pickle.PicklingError(f"A copy of a {type(thing).__name__} is not equal to it.")
        return NotImplemented


class _Unpacker(pickle.Unpickler):
    def __init__(self, file: BytesIO, fixed: dict[str, Any]) -> None:
        super().__init__(file)
        self.fixed = fixed

    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name)
        return self.fixed.__getitem__ if found is _fixed_at else found
