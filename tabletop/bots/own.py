"""The bots that a designer wrote beside a game, and their numbers. Never compiled."""

from collections.abc import Callable, Mapping
from functools import partial
from inspect import Parameter, signature
from typing import Any

from ..engine.game import Game
from ..own_games import beside
from ..support.errors import TabletopError, quote, suggest

Function = Callable[..., Any]

LUCK = ("rng", "random", "rand", "_rng", "_")  # what a bot may call its third parameter


def _parameters(function: Any) -> list[Parameter]:
    try:
        return [] if isinstance(function, type) else list(signature(function).parameters.values())
    except (TypeError, ValueError):
        return []


def named(function: Function, name: str, **numbers: Any) -> Function:
    if not numbers and getattr(function, "__name__", "") == name:
        return function
    made: Any = partial(function, **numbers)
    made.__name__ = name
    return made  # type: ignore[no-any-return]


def own_bots(game: Game) -> dict[str, Function]:
    """The functions beside a game that take `(view, moves, rng)`, by name."""
    found = {}
    for name, thing in list(beside(type(game)).items()):
        if callable(thing) and not name.startswith("_"):
            third = _parameters(thing)[2:3]
            if third and third[0].name in LUCK:
                found[name] = named(thing, name)
    return found


def numbers_of(function: Function) -> dict[str, int | float]:
    """Its further parameters whose defaults are numbers, such as `k=20`."""
    more = _parameters(function)[3:]
    return {one.name: one.default for one in more if type(one.default) in (int, float)}


def with_numbers(function: Function, numbers: Mapping[str, Any]) -> Function:
    """The bot with some of its numbers set, and named so: `hold_at:k=25`."""
    name, known = getattr(function, "__name__", "own").partition(":")[0], numbers_of(function)
    values = dict(function.keywords) if isinstance(function, partial) else {}
    for key, value in numbers.items():
        if key not in known:
            raise TabletopError(f"The bot {name} has no number {quote(key)}. {suggest(key, known)}")
        try:
            values[key] = int(float(value)) if float(value).is_integer() else float(value)
        except (TypeError, ValueError):
            raise TabletopError(f"{name}'s {key} must be a number, not {quote(value)}.") from None
    label = "".join(f":{key}={values[key]}" for key in known if key in values)
    return named(function, name + label, **values)


def own_bot(game: Game, text: str) -> Function | None:
    """`hold_at`, `hold_at:25` or `hold_at:k=25` from a command line. None if there is no such."""
    name, *details = [part.strip() for part in text.split(":")]
    function = beside(type(game)).get(name)
    if len(_parameters(function)) < 3 or function is None:
        return None
    function, numbers = named(function, name), {}
    known = list(numbers_of(function))
    for at, detail in enumerate(details):
        key, _, value = detail.rpartition("=")
        numbers[key or (known[at] if at < len(known) else detail)] = value
    return with_numbers(function, numbers) if numbers else function
