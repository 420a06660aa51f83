"""Looks inside any game's state, to compare two or to find what they share."""

from collections.abc import Iterator
from typing import Any

from ...engine.keys import slots
from ...engine.pieces import Card, Fixed, Move
from ...engine.state import State


def parts(value: Any) -> list[tuple[Any, Any]]:
    """The named parts of a container or an object."""
    if isinstance(value, dict):
        return sorted(value.items(), key=lambda item: str(item[0]))
    if isinstance(value, list | tuple):
        return list(enumerate(value))
    if isinstance(value, set | frozenset):
        return list(enumerate(sorted(value, key=str)))
    names = {*getattr(value, "__dict__", ()), *slots(value)}
    return [(name, getattr(value, name, "(never set)")) for name in sorted(names)]


def is_atom(value: Any) -> bool:
    return value is None or isinstance(value, int | float | str | bytes | Fixed)


def snapshot(value: Any) -> Any:
    """Everything in a state as plain nested lists, to compare or print."""
    if is_atom(value):
        if isinstance(value, Fixed):
            return str(value) if isinstance(value, Card | Move) else type(value).__name__
        return value
    return [[str(name), snapshot(part)] for name, part in parts(value)]


def differences(one: State, other: State) -> str:
    pairs = zip(snapshot(one), snapshot(other), strict=False)
    return ", ".join(mine[0] for mine, theirs in pairs if mine != theirs)


def mutables(value: Any, path: str = "state") -> Iterator[tuple[int, str]]:
    if not is_atom(value):
        if not isinstance(value, tuple | frozenset):
            yield id(value), path
        for name, part in parts(value):
            yield from mutables(part, f"{path}.{name}")
