"""Kinds of game that a workbook can name, so that its designer writes no code."""

from importlib import import_module

from ..engine.game import Game
from ..support.errors import TabletopError, quote, suggest

FAMILIES = ("deck-builder", "draft", "duel")


def family(name: str) -> type[Game]:
    if name not in FAMILIES:
        raise TabletopError(f"There is no family called {quote(name)}. {suggest(name, FAMILIES)}")
    found: type[Game] = import_module(f"{__name__}.{name.replace('-', '_')}").GAME
    return found


def clauses(effect: str) -> list[list[str]]:
    """Of a checked effect: for each phrase, any trigger and condition, and then the phrase."""
    return [clause.split(": ") for clause in effect.split("; ") if clause]
