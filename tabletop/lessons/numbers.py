"""The numbers that a seed draws for a lesson, and how its words and functions receive them."""

import inspect
import re
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any

from ..engine.chance import Chance
from ..support.errors import TabletopError, quote, suggest

Numbers = Mapping[str, Any]
Words = str | Callable[..., str]

# As in an f-string, but it calls nothing and reaches nothing private, so data may hold one.
FIELD = re.compile(r"\{([^\W\d]\w*)((?:\.[^\W\d_]\w*)?)(?::(,|\.\d[f%]))?\}")


@cache
def _parameters(function: Callable[..., Any]) -> list[inspect.Parameter]:
    return list(inspect.signature(function).parameters.values())


def takes_luck(function: Callable[..., Any], numbers: Numbers) -> bool:
    """An experiment's first parameter is the luck, and a formula's is one of the numbers."""
    first = _parameters(function)[:1]
    return any(one.name not in numbers and one.kind != one.VAR_KEYWORD for one in first)


def given(function: Callable[..., Any], numbers: Numbers, after: int = 0) -> Callable[..., Any]:
    """The function, with each number that it names past its first `after` parameters."""
    wanted = {}
    for one in _parameters(function)[after:]:
        if one.kind == one.VAR_KEYWORD:
            return partial(function, **numbers)
        if one.name in numbers:
            wanted[one.name] = numbers[one.name]
        elif one.default is one.empty and one.kind != one.VAR_POSITIONAL:
            name = getattr(function, "__name__", "a function")
            raise TabletopError(
                f"{name} takes {quote(one.name)}, which is not one of the numbers. "
                f"{suggest(one.name, numbers)}"
            )
    return partial(function, **wanted)


def worked_out(thing: Any, numbers: Numbers) -> Any:
    return given(thing, numbers)() if callable(thing) else thing


def is_drawn(source: object) -> bool:
    return isinstance(source, range | list | tuple)


def draw(sources: Numbers, luck: Chance, known: Numbers, fixed: Numbers) -> dict[str, Any]:
    """`known` with each source's number, in order, so that one can follow from those above it."""
    numbers = dict(known)
    for name, source in sources.items():
        if isinstance(source, set | frozenset):
            raise TabletopError(f"Give the values of {name} as a list, as a set has no order.")
        if is_drawn(source):
            if not source:
                raise TabletopError(f"There is no value to draw for {name}.")
            value = source[luck.pick(len(source), "pile")]
        elif callable(source) and takes_luck(source, numbers):
            value = given(source, numbers, 1)(luck)
        else:
            value = worked_out(source, numbers)
        numbers[name] = fixed.get(name, value)
    return numbers


def filled(words: Words, numbers: Numbers) -> str:
    """With each `{name}` filled in. Any other braces stay, as in the set {H, T}."""
    if callable(words):
        return str(worked_out(words, numbers))

    def field(found: re.Match[str]) -> str:
        name, attribute, style = found.groups()
        if name not in numbers:
            return found[0]
        value = getattr(numbers[name], attribute[1:], found[0]) if attribute else numbers[name]
        if style and hasattr(value, "__float__"):
            return format(value if style == "," and type(value) is int else float(value), style)
        return str(value)

    return FIELD.sub(field, words)


def paragraphs(words: Words | list[Words] | tuple[Words, ...], numbers: Numbers) -> list[str]:
    texts = [
        filled(one, numbers) for one in (words if isinstance(words, list | tuple) else [words])
    ]
    parts = [part for text in texts for part in re.split(r"\n\s*\n", text)]
    return [" ".join(part.split()) for part in parts if part.strip()]
