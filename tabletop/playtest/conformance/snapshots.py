"""Looks inside any game's state, to compare two or to find what they share."""

from collections import deque
from collections.abc import Iterator
from numbers import Number
from types import MethodType
from typing import Any

from ...engine.declared.copying import SHARED
from ...engine.keys import UNCHANGING, slots
from ...engine.pieces import Card, Fixed, Move
from ...engine.state import State

Owned = tuple[int, str]  # a thing's id, and the path to it


def parts(value: Any) -> list[tuple[Any, Any]]:
    """The named parts of a container or an object."""
    if isinstance(value, dict):
        return sorted(value.items(), key=lambda item: str(item[0]))
    if hasattr(value, "tolist"):  # an array
        return [("items", value.tolist())]
    if isinstance(value, list | tuple | deque | bytearray):
        return list(enumerate(value))
    if isinstance(value, set | frozenset):
        return list(enumerate(sorted(value, key=str)))
    names = {*getattr(value, "__dict__", ()), *slots(value)}
    return [(name, getattr(value, name, "(never set)")) for name in sorted(names)]


def is_atom(value: Any) -> bool:
    return type(value) in SHARED or isinstance(value, (*UNCHANGING, MethodType, Number))


def snapshot(value: Any, within: tuple[int, ...] = ()) -> Any:
    """Everything in a state as plain nested lists, to compare or print."""
    if isinstance(value, Fixed):
        return str(value) if isinstance(value, Card | Move) else type(value).__name__
    if is_atom(value):
        return getattr(value, "__func__", value)
    if id(value) in within:
        return within.index(id(value))
    return [[str(name), snapshot(part, (*within, id(value)))] for name, part in parts(value)]


def differences(one: State, other: State) -> str:
    mine, theirs = dict(snapshot(one)), dict(snapshot(other))
    return ", ".join(name for name in mine | theirs if mine.get(name) != theirs.get(name))


def mutables(value: Any, path: str = "state", within: tuple[int, ...] = ()) -> Iterator[Owned]:
    if not is_atom(value) and id(value) not in within:
        if not isinstance(value, tuple | frozenset):
            yield id(value), path
        for name, part in () if hasattr(value, "tolist") else parts(value):
            yield from mutables(part, f"{path}.{name}", (*within, id(value)))
