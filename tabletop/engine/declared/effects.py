"""Carries out one phrase of a card, by the counter or the method that has its name."""

from typing import Any

from ...support.errors import TabletopError
from ..chance import Chance
from ..pieces import Effect
from .components import Counter
from .steps import call


def take_effect(state: Any, effect: Effect, chance: Chance) -> None:
    if effect.condition and not effect.condition.holds(count_of(state, effect.condition.name)):
        return
    counter = state.DECLARED.declared.get(effect.name)
    if not isinstance(counter, Counter):
        call(state, effect.name, [*effect.numbers, *effect.words], chance)
    elif counter.per:
        getattr(state, effect.name)[counter.entry_of(state.game, state.seat)] += effect.n
    else:
        setattr(state, effect.name, getattr(state, effect.name) + effect.n)


def count_of(state: Any, words: str) -> int:
    """What a condition tests: a method, a counter or a zone's size, for the seat to move."""
    name = words.replace(" ", "_")
    if not hasattr(state, name):
        raise TabletopError(f"A card counts {words}, so write the method {name}(self).")
    value, declared = getattr(state, name), state.DECLARED.declared.get(name)
    if declared and declared.per in ("seat", "side"):
        value = value[declared.entry_of(state.game, state.seat)]
    if callable(value):
        value = value()
    return len(value) if isinstance(value, list) else int(value)
