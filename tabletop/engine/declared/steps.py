"""What a move still has to do, and whom it must ask, kept as data in the state.

These are functions and not methods, so that no name of a game's own can replace one.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from inspect import isfunction, signature
from typing import Any, NamedTuple

from ...support.errors import TabletopError, quote
from ..chance import Chance
from ..pieces import Card, Move, distinct
from .remembering import NOBODY, held

# The engine's fields. Each is on a state only while it is not empty, so that it adds no positions.
STEPS, CHOOSERS, SEALED, KNOWN = OWN = "_steps_due", "_choosers", "_sealed_moves", "_shown_cards"

Step = tuple[Any, tuple[Any, ...]]  # a method's name or a function, and what it is given
ASK = "?"  # in place of a name, where the step is a question


class Named(NamedTuple):
    """One of the state's own lists or methods, to be looked up when it is needed."""

    name: str
    entry: int = NOBODY


class Question(NamedTuple):
    seat: int
    kind: str
    among: Any
    then: str
    optional: bool


def keep(state: Any, field: str, value: tuple[Any, ...]) -> None:
    if value:
        vars(state)[field] = value
    else:
        vars(state).pop(field, None)


# Steps.


def name_of(state: Any, step: Any) -> str:
    if getattr(step, "__self__", None) is not state:
        raise TabletopError(
            f"A step is one of the state's own methods, not {quote(step)}. Write "
            "self.then(self.draw_up, 5), with no brackets after its name."
        )
    return str(step.__name__)


def packed(state: Any, thing: Any) -> Any:
    if getattr(thing, "__self__", None) is state:
        return Named(thing.__name__)
    if isinstance(thing, list | dict):
        for name, value in vars(state).items():
            if value is thing:
                return Named(name)
            for entry, one in enumerate(value if isinstance(value, list) else ()):
                if one is thing:
                    return Named(name, entry)
    return thing


def _unpacked(state: Any, thing: Any) -> Any:
    return held(state, thing) if type(thing) is Named else thing


@lru_cache(maxsize=1024)
def _function(rules: type, step: Any) -> tuple[Callable[..., Any], bool]:
    """The function, and whether it takes `chance`."""
    function = getattr(rules, step.replace(" ", "_"), None) if isinstance(step, str) else step
    if not callable(function):
        raise TabletopError(
            f"{rules.__name__} needs a method for {quote(step)}: write "
            f"def {step.replace(' ', '_')}(self, ...), and give no field that name."
        )
    return function, isfunction(function) and "chance" in signature(function).parameters


def call(state: Any, step: Any, given: Sequence[Any], chance: Chance) -> None:
    rules: Any = type(state)
    function, lucky = _function(rules, step)
    if lucky:
        function(state, *given, chance=chance)
    else:
        function(state, *given)
    if state.DECLARED.topped_up:
        state.DECLARED.top_up(state, chance)


def _call_first(state: Any, step: Any, given: Sequence[Any], chance: Chance) -> None:
    """Make a call in place of the first step. What it queues comes before the rest."""
    rest = vars(state).pop(STEPS)[1:]
    call(state, step, given, chance)
    if rest:
        state._steps_due += rest


def take_step(state: Any, chance: Chance) -> None:
    step, given = state._steps_due[0]
    _call_first(state, step, [_unpacked(state, one) for one in given], chance)


def go_on(state: Any, chance: Chance) -> None:
    """Take steps up to the next decision. A solver takes them one at a time."""
    while state._steps_due and not state.over and not state._choosers:
        if state._steps_due[0][0] == ASK:
            if _put_question(state):
                return
        elif state.stepwise:
            return
        else:
            take_step(state, chance)
    if state.over:
        keep(state, STEPS, ())
    elif state._choosers:
        state.seat = state._choosers[0]


# Asking one seat.


def choices(kind: str, among: Iterable[Any]) -> list[Move]:
    """A move for each different card or value. Of tokens, it is for each kind that is there."""
    things = [name for name in among if among[name]] if isinstance(among, dict) else list(among)
    try:
        things = list(dict.fromkeys(things))
    except TypeError:  # lists, or objects that can change
        things = distinct(things)
    return [_choice(kind, thing) for thing in things]


def _choice(kind: str, thing: Any) -> Move:
    words = ", ".join(map(str, thing)) if isinstance(thing, tuple) else thing
    label = f"{kind.replace('_', ' ').capitalize()} {words}".strip()
    return (
        Move(kind, label, card=thing) if isinstance(thing, Card) else Move(kind, label, data=thing)
    )


def question(state: Any) -> Question | None:
    """The one that waits for an answer now."""
    asking = state._steps_due and state._steps_due[0][0] == ASK and not state._choosers
    return state._steps_due[0][1] if asking else None


def _put_question(state: Any) -> bool:
    """False if there is nothing to choose from, and so no question."""
    first, *rest = state._steps_due
    asked: Question = first[1]
    if asked.seat != state.seat:
        rest.insert(0, (_hand_back, (state.seat,)))
        state.seat = asked.seat
    is_put = len(answers(state, asked)) > asked.optional
    keep(state, STEPS, (first, *rest) if is_put else tuple(rest))
    return is_put


def _hand_back(state: Any, seat: int) -> None:
    state.seat = seat


def answers(state: Any, asked: Question) -> list[Move]:
    among = _unpacked(state, asked.among)
    moves = choices(asked.kind, among() if callable(among) else among)
    if asked.optional:
        moves.append(Move("decline", f"Do not {asked.kind.replace('_', ' ')}"))
    return moves


def answer(state: Any, asked: Question, move: Move, chance: Chance) -> None:
    if asked.optional and move.key == "decline":
        keep(state, STEPS, state._steps_due[1:])
    else:
        _call_first(state, asked.then, [move.card or move.data], chance)


# Asking several at once.


def seal(state: Any, move: Move, chance: Chance) -> None:
    state._sealed_moves += ((state.seat, move),)
    keep(state, CHOOSERS, state._choosers[1:])
    if state._choosers:
        state.say("has chosen.")
        return
    moves, rest = dict(vars(state).pop(SEALED)), vars(state).pop(STEPS, ())
    state.resolve(moves, chance)
    keep(state, STEPS, state._steps_due + rest)
