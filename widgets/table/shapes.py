"""What the plain board draws each part of a view as: by its declaration, or by what it holds."""

import re
from functools import lru_cache
from math import isqrt
from typing import Any

from tabletop.engine.chance import Seeded
from tabletop.engine.declared.components import Component, Counter, Grid, Tokens, Track, Zone
from tabletop.engine.declared.layout import layout_of
from tabletop.engine.game import Game
from tabletop.engine.pieces import Row
from tabletop.support.errors import TabletopError

COMMON = {
    "seat",
    "to_move",
    "turns",
    "over",
    "winners",
    "scores",
    "names",
    "asked_to",
    "asked_from",
}
DICE = re.compile(r"(^|_)(die|dice)$")
GRID = re.compile(r"(^|_)(board|grid)$")


def declared_in(game: Game) -> dict[str, Component]:
    return layout_of(game.new_state()).declared


def shapes(game: Game, view: Row) -> dict[str, Row]:
    """By key: its `shape`, and where it is a list of entries, the seats that own each."""
    declared, found = declared_in(game), {}
    for key, value in view.items():
        if key in COMMON or (key == "hand" and "hands" in declared):
            continue
        one = declared.get(key)
        if isinstance(one, Counter) and one.score and not isinstance(one, Track):
            continue
        if one is not None:
            found[key] = _declared(game, one, value)
        elif value != view["scores"] or key not in ("points", "score"):
            found[key] = _undeclared(game, key, value)
    return found


def _declared(game: Game, one: Component, value: Any) -> Row:
    shape: Row = {"shape": "counter"}
    if isinstance(one, Zone):
        dice = one.faces and all(type(face) is int for face in one.faces)
        shape = {"shape": "pile" if one.is_pile else "dice" if dice else "cards"}
        shape |= {"secret": one.seen_by != "all", "slots": one.slots}
    elif isinstance(one, Tokens):
        shape = {"shape": "tokens"}
    elif isinstance(one, Track):
        shape = {"shape": "track", "spaces": one.spaces(game)}
    elif isinstance(one, Grid):
        shape = {"shape": "grid", "across": one.columns, "hex": one.shape == "hex", "seats": True}
    if one.per is not None:
        shape["owners"] = [list(one.owners(game, entry)) for entry in range(one.entries(game))]
    elif shape["shape"] == "pile" and isinstance(value, list):  # `hidden()`, with several piles
        shape["owners"] = [[seat] * (len(value) == game.seats) for seat in range(len(value))]
    return shape


def _undeclared(game: Game, key: str, value: Any) -> Row:
    things = value if isinstance(value, list) else [value]
    rows = bool(things) and all(isinstance(row, list) for row in things)
    flat = [thing for row in things for thing in row] if rows else things
    if GRID.search(key) and flat and not any(isinstance(one, list | dict) for one in flat):
        across = len(things[0]) if rows else isqrt(len(flat))
        if len(flat) == across * (len(things) if rows else across):
            return {"shape": "grid", "across": across}
    is_dice = DICE.search(key) and all(type(face) is int or face is None for face in flat)
    shape: Row = {"shape": "dice" if is_dice else "cards" if key == "hand" else "plain"}
    each = isinstance(value, list) and len(value) == game.seats and key in _by_seat(game)
    if each and key != "hand" and (rows or not is_dice):
        shape["owners"] = [[seat] for seat in range(game.seats)]
    return shape


@lru_cache(maxsize=16)
def _by_seat(game: Game) -> set[str]:
    """The lists that are dealt with an entry for each seat, with another number of players too."""
    games = [game]
    if others := [count for count in game.player_counts if count != game.players]:
        try:
            games.append(game.variant(players=others[0]))
            games[1].deal(Seeded(0))
        except (TabletopError, LookupError):  # these cards or options are not for so many
            del games[1:]
    views = [(one.deal(Seeded(0)).view(None), one.seats) for one in games]
    return {
        key
        for key in views[0][0]
        if all(_has_entries(view.get(key), seats) for view, seats in views)
    }


def _has_entries(value: Any, seats: int) -> bool:
    if not isinstance(value, list) or len(value) != seats:
        return False
    return not any(isinstance(entry, dict) and "text" in entry for entry in value)  # cards
