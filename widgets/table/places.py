"""Finds the parts of the plain board that are clicked to make a move.

A move names a card or a number, but not where that lies: the Copper that is bought is not the one
in the hand. A component says so with `moves`. Any other kind of move is put on a part of the view
only if it always fitted that part, in some games of random play.
"""

from collections import Counter
from functools import lru_cache
from typing import Any

from tabletop.bots.unrated import survey
from tabletop.engine.chance import Seeded
from tabletop.engine.game import Game
from tabletop.engine.pieces import Move, Row
from tabletop.engine.state import State, view_of

from .shapes import declared_in, shapes

POSITIONS = 80
SINGLE = -1  # the entry of a component that has only one

Part = tuple[str, int, str]  # a key of the view, an entry, and the card, token or cell


def parts(game: Game, view: Row, move: Move) -> list[Part]:
    """Empty for a move that is a button."""
    drawn = shapes(game, view)
    if view.get("asked_from") and move.kind == view["asked_to"]:
        key, entry = view["asked_from"]
        return _found(view, drawn, [key], move, entry)
    keys = [key for key, one in declared_in(game).items() if move.kind in one.moves]
    return _found(view, drawn, keys or [places(game).get(move.kind, "")], move)


def _found(
    view: Row, drawn: dict[str, Row], keys: list[str], move: Move, entry: int | None = None
) -> list[Part]:
    values = move.data if isinstance(move.data, tuple | list) else [move.data]
    things = [str(thing) for thing in (move.card, *values) if thing is not None]
    found: list[Part] = []
    for key in keys:
        shape = drawn.get(key, {}).get("shape")
        entries = _entries(view, drawn.get(key, {}), move) if entry is None else [entry]
        if shape == "pile" and not things:
            chosen = move.target if move.target in entries else entries[0]
            found.append((key, chosen, ""))
        elif shape in ("grid", "track"):
            cells = [cell for cell in (*values, move.target) if type(cell) is int and cell >= 0]
            found += [(key, entries[0], str(cell)) for cell in cells]
        elif shape:
            for thing in list(things):
                holders = [at for at in entries if thing in _names(_held(view, key, at))]
                if holders:
                    found.append((key, holders[0], thing))
                    things.remove(thing)
    return found


def _entries(view: Row, shape: Row, move: Move) -> list[int]:
    """Those of the move's target come first, and then the mover's own."""
    owners = shape.get("owners")
    if owners is None:
        return [SINGLE]
    return sorted(
        range(len(owners)),
        key=lambda at: (move.target not in owners[at], view["to_move"] not in owners[at]),
    )


def _held(view: Row, key: str, entry: int) -> Any:
    return view[key] if entry == SINGLE else view[key][entry]


def _names(value: Any) -> set[str]:
    if isinstance(value, dict) and "text" not in value:
        return set(value)
    things = value if isinstance(value, list) else [value]
    return {one.get("name", "") if isinstance(one, dict) else str(one) for one in things}


def _squares(value: Any) -> list[Any]:
    rows = value if isinstance(value, list) else []
    return [square for row in rows for square in (row if isinstance(row, list) else [row])]


def _fits(state: State, view: Row, move: Move) -> set[str]:
    """The parts that hold the move's card, or whose square of its number it changes."""
    drawn, found = shapes(state.game, view), set()
    for key, shape in drawn.items():
        entry = _entries(view, shape, Move(""))[0]
        if move.card is not None:
            held = _held(view, key, entry)
            is_cards = shape["shape"] == "cards" or "'text'" in str(held)
            if is_cards and isinstance(held, list) and str(move.card) in _names(held):
                found.add(key)
        elif shape["shape"] == "grid" and move.target < len(_squares(view[key])):
            after = state.copy()
            after.apply(move, Seeded(0))
            now, at = _squares(after.view(state.seat).get(key)), move.target
            if now[at : at + 1] != [_squares(view[key])[at]]:
                found.add(key)
    return found


@lru_cache(maxsize=16)
def places(game: Game) -> dict[str, str]:
    """By kind of move, the key of the view on whose cards or squares it always fitted."""
    fitted: dict[str, Counter[str]] = {}
    tried, cards, sizes = Counter[str](), set[str](), Counter[str]()
    try:
        positions = survey(game).positions
        for state in positions[:: len(positions) // POSITIONS + 1 | 1]:
            view = view_of(state, state.seat)
            sizes.update({key: len(str(value)) for key, value in view.items()})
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
