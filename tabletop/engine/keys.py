"""Hashable copies of a state's fields, and whether its rules look at the turn. Never compiled."""

import marshal
import sys
from collections import deque
from collections.abc import Hashable, Iterator
from enum import Enum
from fractions import Fraction
from functools import lru_cache, partial
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from .pieces import Card, Fixed, Move

SAFETY_STOP = 1000  # a `max_turns` below this is a rule of the game, and so part of a position
ENGINES_OWN = frozenset(
    {"game", "log", "over", "seat", "stepwise", "turns", "unfinished", "winners"}
)
ONLY_SHOWN = frozenset({"view", "stats", "measures", "rows", "name", "key", "contest_key"})
RULEBOOK = ("moves", "apply", "scores", "copy")
PLAIN = frozenset({int, str, type(None), bytes})
UNCHANGING = (Fixed, Enum, type, FunctionType, BuiltinFunctionType, ModuleType)


def slots(thing: Any) -> tuple[str, ...]:
    kind: Any = type(thing)
    return slots_of(kind)


@lru_cache(maxsize=256)
def slots_of(kind: Any) -> tuple[str, ...]:
    names: set[str] = set()
    for base in kind.__mro__:
        for listed in (getattr(base, "__slots__", ()), getattr(base, "__mypyc_attrs__", ())):
            names.update([listed] if isinstance(listed, str) else listed)
    return tuple(sorted(names - {"__dict__", "__weakref__"}))


def attributes(thing: Any) -> list[str]:
    return [
        *[name for name in slots(thing) if hasattr(thing, name)],
        *getattr(thing, "__dict__", ()),
    ]


def is_state(thing: Any) -> bool:
    return hasattr(thing, "secret_choosers")


def objects_in(state: Any) -> dict[int, Any]:
    """By their ids, all that a state holds but numbers, text, cards and plain containers."""
    found: dict[int, Any] = {}
    seen, waiting = {id(state)}, list(vars(state).values())
    while waiting:
        thing = waiting.pop()
        if type(thing) in PLAIN or id(thing) in seen or isinstance(thing, UNCHANGING):
            continue
        seen.add(id(thing))
        if isinstance(thing, dict):
            waiting += [*thing, *thing.values()]
        elif isinstance(thing, list | tuple | set | frozenset | deque):
            waiting += thing
        elif names := attributes(thing):
            found[id(thing)] = thing
            waiting += [getattr(thing, name) for name in names]
    return found


def frozen(
    value: Any, without: frozenset[str] = frozenset(), met: dict[int, int] | None = None
) -> Any:
    """A hashable copy, which leaves out every object's fields that are named in `without`.

    `met` numbers the objects so far, as it matters which player `current` is another name for.
    """
    kind: Any = type(value)
    if kind in PLAIN:
        return value
    if isinstance(value, Card):
        return value.number, value.name  # the same in every process
    met = {} if met is None else met
    if isinstance(value, list | tuple | deque):
        return kind, *[one if type(one) in PLAIN else frozen(one, without, met) for one in value]
    if isinstance(value, dict):
        return dict, *[(frozen(key), frozen(one, without, met)) for key, one in value.items()]
    if isinstance(value, set | frozenset):
        return frozenset([frozen(item, without, dict(met)) for item in value])
    if isinstance(value, Move):
        return Move, value.key
    if hasattr(value, "tolist"):  # an array
        return frozen(value.tolist())
    if isinstance(value, MethodType):
        return value.__func__
    if isinstance(value, bytearray):
        return bytes(value)
    if isinstance(value, UNCHANGING):
        return value
    names = [*slots_of(kind), *getattr(value, "__dict__", ())]
    if not names or isinstance(value, Fraction):
        return kind, value
    if id(value) in met or is_state(value):
        return kind, met.get(id(value))
    met[id(value)] = len(met)
    kept = [name for name in names if name not in without]
    return kind, *[(name, frozen(getattr(value, name, ...), without, met)) for name in kept]


def fields(state: Any, without: frozenset[str] = frozenset()) -> Hashable:
    """A key from all that a state holds, except `turns` and the fields named in `without`."""
    names = [*slots(state), *getattr(state, "__dict__", ())]
    kept = [n for n in names if n not in without and n not in ENGINES_OWN]
    own = [(name, frozen(getattr(state, name, ...), without)) for name in kept]
    return state.seat, state.over, state.unfinished, state.winners, *own


def default_key(state: Any, own: dict[str, Any]) -> Hashable:
    """A key from a state's `own` fields, and any that it has in slots."""
    rules: Any = type(state)
    timed, slotted = _habits(state.game, rules)
    turns = state.turns if timed else -1
    if slotted:
        own = own | {name: getattr(state, name, ...) for name in slotted}
    if state.over:
        return turns, state.seat, state.unfinished, state.winners, frozen(own)
    try:  # several times quicker and smaller than `frozen`, for numbers, text and containers
        return marshal.dumps((state.seat, turns, own), 2)
    except ValueError:
        return turns, state.seat, frozen(own)


@lru_cache(maxsize=64)
def _habits(game: Any, rules: Any) -> tuple[bool, list[str]]:
    timed = game.max_turns < SAFETY_STOP or reads_turns(game, rules)
    return timed, sorted(set(slots_of(rules)) - ENGINES_OWN)


def reads_turns(game: Any, rules: type) -> bool:
    """Whether any code that the rules can reach has the name `turns`. It errs towards yes."""
    names = {*RULEBOOK, "end_turn", "finish"}
    for base in rules.__mro__:  # a method may be called by name, as a move, a step or an effect
        if not _is_library(base.__module__):
            names.update(set(vars(base)) - ONLY_SHOWN)
    owners: list[Any] = [rules, game]  # whose attributes those names may be
    seen: dict[int, Any] = {}
    while "turns" not in names:
        known = len(names), len(seen)
        waiting = [found for owner in owners for found in _attributes(owner, names)]
        while waiting:
            thing = waiting.pop()
            if type(thing) in PLAIN or id(thing) in seen:
                continue
            seen[id(thing)] = thing
            if isinstance(thing, dict):
                waiting += thing.values()
            elif isinstance(thing, list | tuple | set | frozenset):
                waiting += thing
            elif isinstance(thing, MethodType | staticmethod | classmethod):
                waiting.append(thing.__func__)
            elif isinstance(thing, property):
                waiting.append(thing.fget)
            elif isinstance(thing, partial):
                waiting += [thing.func, thing.args, thing.keywords]
            elif isinstance(thing, FunctionType):
                waiting += _follow(thing, names, owners)
            else:
                waiting.append(getattr(thing, "__dict__", {}).get("__wrapped__"))
                owners.append(thing)
        if known == (len(names), len(seen)):
            return False
    return True


def _follow(function: FunctionType, names: set[str], owners: list[Any]) -> list[Any]:
    """Add the names that a function uses, and return what it may call."""
    reached: list[Any] = [function.__defaults__, getattr(function, "__wrapped__", None)]
    if _is_library(function.__module__):
        return reached
    used = set(_names(function.__code__))
    if used & {"getattr", "attrgetter", "methodcaller", "globals"}:  # a name made up as it runs
        used.update(dir(owners[0]), dir(owners[1]), _texts(function.__code__))
        used -= {"turns"} - {*_names(function.__code__), *_texts(function.__code__)}
    names |= used
    reached += [function.__globals__.get(name) for name in used]
    for cell in function.__closure__ or ():
        try:
            reached.append(cell.cell_contents)
        except ValueError:  # not yet filled
            continue
    return reached


def _is_library(module: str | None) -> bool:
    name = module or ""
    return name.startswith("tabletop.engine") or name.split(".")[0] in sys.stdlib_module_names


def _attributes(owner: Any, names: set[str]) -> list[Any]:
    if isinstance(owner, ModuleType) and _is_library(owner.__name__):
        return []
    kinds = (owner if isinstance(owner, type) else type(owner)).__mro__
    spaces = [getattr(one, "__dict__", {}) for one in (owner, *kinds)]
    wanted = {*names, "__init__", "__call__"}
    return [space[name] for space in spaces for name in wanted if name in space]


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _names(code: CodeType) -> list[str]:
    return [name for one in _codes(code) for name in one.co_names]


def _texts(code: CodeType) -> list[str]:
    return [text for one in _codes(code) for text in one.co_consts if isinstance(text, str)]
