"""Finds where on the plain board each kind of move is made, from some games of random play.

A move names a card or a number, but not where that lies: the Copper that is bought is not the one
in the hand. So a kind of move is put on a part of the view only if it always fitted that part.
"""

import re
from collections import Counter
from functools import lru_cache
from typing import Any

from tabletop.bots.unrated import survey
from tabletop.engine.chance import Seeded
from tabletop.engine.game import Game
from tabletop.engine.pieces import Move, Row
from tabletop.engine.state import State

GRID = re.compile(r"(^|_)(board|grid)$")
POSITIONS = 80


def _names(value: Any) -> set[str]:
    things = value if isinstance(value, list) else []
    return {one["name"] for one in things if isinstance(one, dict) and "name" in one}


def _squares(value: Any) -> list[Any]:
    rows = value if isinstance(value, list) else []
    return [square for row in rows for square in (row if isinstance(row, list) else [row])]


def _fits(state: State, view: Row, move: Move) -> set[str]:
    """The parts that hold the move's card, or whose square of its number it changes."""
    if move.card is not None:
        return {
            key
            for key, value in view.items()
            if str(move.card) in _names(value)
            or (key == "hand" and isinstance(value, list) and move.card in value)
        }
    grids = [
        key for key in view if GRID.search(key) and 0 <= move.target < len(_squares(view[key]))
    ]
    if not grids:
        return set()
    after = state.copy()
    after.apply(move, Seeded(0))
    now, at = after.view(state.seat), move.target
    return {
        key for key in grids if _squares(now.get(key))[at : at + 1] != [_squares(view[key])[at]]
    }


@lru_cache(maxsize=16)
def places(game: Game) -> dict[str, str]:
    """By kind of move, the key of the view on whose cards or squares it can be clicked."""
    fitted: dict[str, Counter[str]] = {}
    tried, cards, sizes = Counter[str](), set[str](), Counter[str]()
    try:
        positions = survey(game).positions
        for state in positions[:: len(positions) // POSITIONS + 1 | 1]:
            view = state.view(state.seat)
            sizes.update({key: len(_names(value)) for key, value in view.items()})
            for move in state.moves()[:30]:
                if move.card is not None or move.target >= 0:
                    tried[move.kind] += 1
                    cards |= {move.kind} if move.card is not None else set()
                    fitted.setdefault(move.kind, Counter()).update(_fits(state, view, move))
    except Exception:  # a mistake in the rules is told when a player comes to it
        return {}
    found = {}
    for kind, keys in fitted.items():
        least = tried[kind] * (1 if kind in cards else 0.8)  # a square may be cleared at once
        if fitting := [key for key in keys if keys[key] >= least]:
            found[kind] = min(fitting, key=lambda key: (sizes[key], key))
    return found
