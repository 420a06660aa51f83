"""Copies of whatever a state holds: one to play on, and a plain one for a view."""

import sys
from collections import deque
from copy import copy, deepcopy
from enum import Enum
from fractions import Fraction
from types import MethodType
from typing import Any

from ...support.errors import TabletopError
from ..keys import UNCHANGING, attributes, is_state
from ..pieces import Card, Move

SCALARS = frozenset({int, str, type(None), bool, float})

# The types whose values all copies share. A game's own join it: see `share`.
SHARED: set[type] = {*SCALARS, bytes, range, Fraction, Card, Move}


def share(kind: type) -> None:
    """Take a class of a game's own for one of fixed things, such as cards that are made once."""
    if kind.__module__.partition(".")[0] not in (*sys.stdlib_module_names, "numpy", "pandas"):
        SHARED.add(kind)


def copied(value: Any, memo: dict[int, Any]) -> Any:
    """A deep copy. `memo` has those made so far, so that two names for one thing stay so."""
    kind = type(value)
    if kind in SHARED:
        return value
    if id(value) in memo:
        return memo[id(value)]
    if kind is list:
        other = memo[id(value)] = value.copy()
        if not SHARED.issuperset(map(type, value)):
            other[:] = [copied(item, memo) for item in value]
        return other
    if kind is tuple:
        if SHARED.issuperset(map(type, value)):
            return value
        return tuple([copied(item, memo) for item in value])
    if kind is dict and SHARED.issuperset(map(type, value)):
        other = memo[id(value)] = value.copy()
        if not SHARED.issuperset(map(type, value.values())):
            other.update({key: copied(item, memo) for key, item in value.items()})
        return other
    return _copied_object(value, memo)


def _copied_object(value: Any, memo: dict[int, Any]) -> Any:
    if isinstance(value, UNCHANGING):
        SHARED.add(type(value))
        return value
    if isinstance(value, MethodType):
        return MethodType(value.__func__, copied(value.__self__, memo))
    if isinstance(value, tuple):
        return tuple.__new__(type(value), [copied(item, memo) for item in value])
    if isinstance(value, frozenset):
        return type(value)([copied(item, memo) for item in value])
    if hasattr(value, "__deepcopy__"):  # as an array has
        return deepcopy(value, memo)
    try:
        other = memo[id(value)] = copy(value)
    except TypeError:
        raise TabletopError(
            f"A state cannot hold a {type(value).__name__}, which cannot be copied. Use a list."
        ) from None
    for name in attributes(value):
        object.__setattr__(other, name, copied(getattr(value, name), memo))
    if isinstance(value, list | deque):
        other.clear()
        other.extend([copied(item, memo) for item in value])
    elif isinstance(value, set):
        other.clear()
        other.update([copied(item, memo) for item in value])
    elif isinstance(value, dict):
        other.clear()
        for key, item in value.items():
            other[copied(key, memo)] = copied(item, memo)
    return other


def plain(value: Any, within: tuple[int, ...] = ()) -> Any:
    """A field as a view has it. An object is a dict of those attributes that are public."""
    if type(value) in SCALARS:
        return value
    if isinstance(value, Card):
        return value.face()
    if isinstance(value, list | tuple | deque | bytes | bytearray | range):
        return [plain(item, within) for item in value]
    if isinstance(value, set | frozenset):
        return [plain(item, within) for item in sorted(value, key=str)]
    if isinstance(value, dict):
        return {str(key): plain(item, within) for key, item in value.items()}
    if hasattr(value, "tolist"):  # an array, or one of its numbers
        return plain(value.tolist(), within)
    if isinstance(value, Enum):
        return value.value if isinstance(value, int | str) else value.name
    if isinstance(value, Fraction | Move):
        return str(value)
    if isinstance(value, (*UNCHANGING, MethodType)):
        return getattr(value, "text", None) or getattr(value, "__name__", None)
    if id(value) in within or is_state(value):  # the way back to what holds it
        return None
    if not (names := attributes(value)):
        return value
    inside = (*within, id(value))
    return {n: plain(getattr(value, n), inside) for n in names if not n.startswith("_")}
