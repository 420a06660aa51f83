"""Turns any game's view, and any move, into named numbers. The game gives no hints."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from ...engine.declared.components import Component, Grid, Zone
from ...engine.pieces import Card, Move, Row

Named = dict[str, float]

SMALL = 6  # a whole number up to this is also a flag for its value, so it need not act in a line
MOST_PLACES = 100  # a longer list is a bag, whatever its length
UNREAD = frozenset({"seat", "to_move", "over", "winners", "names", "scores", "asked_from"})
FLAG = "="  # in the name of each feature that is only ever 0 or 1


def _is_card(value: Any) -> bool:
    return isinstance(value, dict) and "name" in value and "text" in value


class Reader:
    """Reads views from the side of the seat that has them.

    A component is read as it is declared. Any other list whose length never changed in the sample
    has a feature for each place, and if that is the number of seats it is read as mine and theirs.
    The rest are bags of things to count.
    """

    def __init__(self, views: Iterable[Row], seats: int, declared: dict[str, Component]) -> None:
        lengths: dict[str, set[int]] = defaultdict(set)
        for view in views:
            for key, value in view.items():
                _measure(key, value, lengths)
        self.grids: set[str] = set()  # the paths of cells, in which a number is a seat
        self.seat = 0
        fixed = {path: min(met) for path, met in lengths.items() if len(met) == 1}
        self.by_seat = {path for path, size in fixed.items() if size == seats and "." not in path}
        self.placed = {path for path, size in fixed.items() if size <= MOST_PLACES}
        for name, one in declared.items():
            if isinstance(one, Zone) and one.loose and one.per is None:
                continue
            self.by_seat = self.by_seat - {name} | ({name} if one.per == "seat" else set())
            entry = f"{name}." if one.per else name
            if isinstance(one, Grid):
                self.placed.add(entry)
                self.grids.add(f"{entry}.")
            elif isinstance(one, Zone) and not one.is_pile:
                self.placed.discard(entry)

    def read(self, view: Row, lead: float) -> Named:
        seat, found = view["seat"], defaultdict[str, float](float)
        found["lead"], found["score"], found[f"seat={seat}"] = lead, view["scores"][seat], 1.0
        self.seat = seat
        found["top score"] = max(view["scores"])
        for key, value in view.items():
            if key in UNREAD:
                continue
            if key in self.by_seat and isinstance(value, list) and len(value) > seat:
                for at, own in enumerate(value):
                    whose, share = ("my ", 1.0) if at == seat else ("their ", 1 / (len(value) - 1))
                    self._add(found, whose + key, f"{key}.", own, share)
            else:
                self._add(found, key, key, value, 1.0)
        return found

    def _add(self, found: Named, name: str, path: str, value: Any, share: float) -> None:
        if path in self.grids and type(value) is int:
            value = "mine" if value == self.seat else "theirs"
        if isinstance(value, bool | str) or value is None:
            found[f"{name}={value}"] += share
        elif isinstance(value, int | float):
            found[name] += share * value
            if -SMALL <= value <= SMALL and value == int(value):
                found[f"{name}={value}"] += share
        elif _is_card(value):
            found[f"{name}:{value['name']}"] += share
            for column, cell in value.items():
                if type(cell) is int and cell and column != "count":
                    found[f"{name} total {column}"] += share * cell
        elif isinstance(value, dict):
            for key, item in value.items():
                self._add(found, f"{name}.{key}", f"{path}.", item, share)
        elif path in self.placed and value and not any(map(_is_card, value)):
            for at, item in enumerate(value):
                self._add(found, f"{name}.{at}", f"{path}.", item, share)
            if all(type(item) is int for item in value):
                found[f"{name} sum"] += share * sum(value)
        elif isinstance(value, list | tuple):
            found[f"{name} size"] += share * len(value)
            for item in value:
                self._add(found, f"{name} item", f"{path}.", item, share)


def _measure(path: str, value: Any, lengths: dict[str, set[int]]) -> None:
    if isinstance(value, list):
        lengths[path].add(-len(value) if any(map(_is_card, value)) else len(value))
    if isinstance(value, list | dict) and not _is_card(value):
        for item in value.values() if isinstance(value, dict) else value:
            _measure(f"{path}.", item, lengths)


def move_features(move: Move) -> Named:
    """What a move is, and what it shares with others, so that a rare one learns from its like."""
    found = {f"kind {move.kind}": 0.5, f"key {move.key}": 1.0}
    if isinstance(card := move.card, Card):
        found[f"{move.kind} a {card.kind}"] = 0.5
        if move.target >= 0 or move.data is not None:
            found[f"{move.kind} card {card.name}"] = 1.0
        for column, cell in card.row.items():
            if type(cell) is int and cell and column != "count":
                found[f"{move.kind} {column}"] = _squashed(cell)
        for effect in card.all_effects:
            found[f"{move.kind} effect {effect.name}"] = _squashed(effect.n or 1)
    for name, number in (("card", move.card), ("data", move.data)):
        if type(number) is int:
            found[f"{move.kind} {name}"] = _squashed(number)
    return found


def _squashed(number: float) -> float:
    return number / (6 + abs(number))
