"""Turns any game's state, and any move, into named numbers. The game gives no hints.

A state is cut into parts, such as one seat's hand, so that what a move leaves alone is not read
again. It may hold secrets, so a bot reads only one that it has dealt afresh.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any

from ...engine.declared.components import Grid, Zone
from ...engine.declared.layout import layout_of
from ...engine.keys import ENGINES_OWN, attributes
from ...engine.pieces import SHEET_ORDER, Card, Fixed, Move
from ...engine.state import State

Named = dict[str, float]
Part = tuple[Callable[[str, Any], Named], str, Hashable]  # how to read it, its name, what it holds

SMALL = 6  # a whole number up to this is also a flag for its value, so it need not act in a line
MOST_PLACES = 100  # a longer list is a bag, whatever its length
MOST_OFFERED = 24  # cards in a list whose prices are compared with a seat's tokens
FEW = 4  # cards in a shared list, such as a trick, that is read card by card
DEEPEST = 3
REMEMBERED = 20_000  # parts
READING, PRICING = 45, 15
FLAG = "="  # in the name of each feature that counts one value among many
SCALARS = frozenset({int, float, bool, str, type(None)})
WHOLE, CARD = frozenset({int}), frozenset({Card})
COLLECTIONS = (list, tuple, set, deque)


class Reader:
    """A component is read as it is declared, and any other field by the shapes that it takes.

    A list with an entry for each seat is theirs. Another whose length never changes has a feature
    for each place. The rest are bags of things to count.
    """

    def __init__(self, positions: Sequence[State]) -> None:
        game, layout = positions[0].game, layout_of(positions[0])
        self.game, self.declared = game, layout.declared
        met: dict[str, list[Any]] = defaultdict(list)
        for state in positions:
            for name in attributes(state):
                value = getattr(state, name)
                if name not in ENGINES_OWN and name[0] != "_" and not _is_box(value):
                    met[name].append(value)
        self.own = {name: seats for name in met if (seats := self._entries(name, met[name]))}
        self.shared = [name for name in met if name not in self.own]
        self.placed = {
            name
            for name, values in met.items()
            if not isinstance(self.declared.get(name), Zone)
            and _is_a_row([one for value in values for one in self._each(name, value)])
        }
        pieces = {None, *range(game.seats)}
        self.of_seats = {  # grids whose cells say only whose they are
            name
            for name, values in met.items()
            if isinstance(self.declared.get(name), Grid)
            and all(pieces.issuperset(_marks(value)) for value in values)
        }
        cards = {name: _cards_in(values[::5]) for name, values in met.items()}
        self.columns = {column for some in cards.values() for c in some for column in _numbers(c)}
        self.purses = [name for name in self.own if self._is_a_price(met[name][0][0])]
        self.offers = [
            name
            for name, values in met.items()
            if name not in (*layout.piles, *self.purses)
            and (cards[name] or self._are_prices(values[0]))
            and self.purses
        ]
        self.few = [n for n in self.shared if cards[n] and all(map(_is_a_few, met[n]))]
        words = {word for some in cards.values() for card in some for word in _words(card)}
        # Fields that single out some cards, as trumps do, or the card that was led.
        self.suits = [n for n in self.shared if n in self.few or _names_any(met[n], words)]
        # Of reading one seat, in the survey's units.
        self.cost = READING + PRICING * (len(self.offers) + len(self.suits))
        self._named: dict[Part, Named] = {}

    def named(self, part: Part) -> Named:
        if (found := self._named.get(part)) is None:
            if len(self._named) > REMEMBERED:
                self._named.clear()
            found = self._named[part] = part[0](part[1], part[2])
        return found

    def _entries(self, name: str, values: list[Any]) -> list[int]:
        """Each seat's entry of a field, or nothing if it is shared."""
        game, declared = self.game, self.declared.get(name)
        if declared and declared.per in ("seat", "side"):
            return [declared.entry_of(game, seat) for seat in range(game.seats)]
        if declared and not (isinstance(declared, Zone) and declared.loose):
            return []
        each = all(isinstance(v, list | tuple) and len(v) == game.seats for v in values)
        return [*range(game.seats)] if each and not isinstance(values[0][0], Card) else []

    def _each(self, name: str, value: Any) -> Sequence[Any]:
        return value if name in self.own else [value]

    def _are_prices(self, value: Any) -> bool:
        return isinstance(value, list) and any(map(self._is_a_price, value))

    def _is_a_price(self, thing: Any) -> bool:
        """Or a purse: whole numbers, by the names of the cards' columns."""
        counts = isinstance(thing, dict) and WHOLE.issuperset(map(type, thing.values()))
        return counts and not self.columns.isdisjoint(thing)

    def parts(self, state: State, seat: int) -> list[Part]:
        """What is a seat's own. The seat to move also has all that is shared."""
        found: list[Part] = []
        held: list[Card] = []
        suits = [(name, _suit(getattr(state, name, None))) for name in self.suits]
        for name, entries in self.own.items():
            try:
                value = getattr(state, name)[entries[seat]]
            except (AttributeError, LookupError, TypeError):  # not as it was in the sample
                continue
            self._cut(found, name, value, name in self.placed)
            if type(value) is list:
                cards = _only_cards(value)
                held += cards
                if cards and suits:
                    found += _of_suits(name, cards, suits)
        if held:
            found.append((_deck, "cards", tuple(sorted(held, key=SHEET_ORDER))))
        if self.offers:
            self._reach(found, state, seat)
        for name in self.shared:
            value = getattr(state, name, None)
            if isinstance(grid := self.declared.get(name), Grid):
                found.append((_lines, name, (grid, seat, _marks(value))))
                if name in self.of_seats:
                    continue
            elif name in self.placed and value is not None and self.game.seats > 1 and not seat:
                self._cut(found, f"table's {name}", value, True)
            if seat == state.seat or self.game.one_side:
                self._cut(found, name, value, name in self.placed, shared=name not in self.few)
                if name in self.few and type(value) is list:
                    found += _of_suits(name, _only_cards(value), suits)
        found.append((_turn, "", (seat, seat == state.seat)))
        return found

    def _cut(
        self, found: list[Part], name: str, value: Any, placed: bool, shared: bool = False
    ) -> None:
        kind = type(value)
        if kind in SCALARS:
            found.append((_scalar, name, value))
        elif isinstance(value, Card):
            found.append((_cards, name, (value,)))
        elif isinstance(value, dict) and SCALARS.issuperset(map(type, value.values())):
            found.append((_tally, name, tuple(value.items())))
        elif isinstance(value, COLLECTIONS):
            if SCALARS.issuperset(map(type, value)):
                found.append((_row if placed else _bag, name, tuple(value)))
            elif shared and not placed:  # a pile or a market, which tells little of who will win
                found.append((_scalar, f"{name} size", len(value)))
            elif len(_only_cards(value)) == len(value):
                found.append((_cards, name, tuple(value)))
            elif name.count(".") < DEEPEST:
                for at, one in enumerate(value):
                    self._cut(found, f"{name}.{at if placed else ''}", one, placed, shared)
        elif hasattr(value, "tolist"):
            self._cut(found, name, value.tolist(), True, shared)
        elif name.count(".") < DEEPEST and not _is_box(value):
            inner = value if isinstance(value, dict) else _public(value)
            for key, one in inner.items():
                self._cut(found, f"{name}.{key}", one, False, shared)

    def _reach(self, found: list[Part], state: State, seat: int) -> None:
        purses = tuple([tuple(getattr(state, n)[self.own[n][seat]].items()) for n in self.purses])
        for name in self.offers:
            value = getattr(state, name, None) or []
            if name in self.own:
                value = value[self.own[name][seat]]
            if not isinstance(value, list):
                continue
            things = [one for row in value for one in (row if type(row) is list else [row])]
            cards = tuple(_only_cards(things))
            if 0 < len(cards) <= MOST_OFFERED:
                found.append((_shortfall, name, (cards, purses)))
            elif not cards and (prices := [p.items() for p in things if self._is_a_price(p)]):
                wanted = tuple(map(tuple, prices))
                for purse, tokens in zip(self.purses, purses, strict=True):
                    found.append((_shortfall, f"{name} by {purse}", (wanted, (tokens,))))


def _only_cards(things: Any) -> Sequence[Card]:
    if CARD.issuperset(map(type, things)):  # as is usual, and quicker to tell
        return things  # type: ignore[no-any-return]
    return [one for one in things if isinstance(one, Card)]


def _is_box(value: Any) -> bool:
    return callable(value) or (isinstance(value, Fixed) and not isinstance(value, Card))


def _public(thing: Any) -> dict[str, Any]:
    return {name: getattr(thing, name) for name in attributes(thing) if name[0] != "_"}


def _marks(cells: Any) -> tuple[Any, ...]:
    return tuple([cell if type(cell) in SCALARS else str(cell) for cell in cells])


def _is_a_row(values: list[Any]) -> bool:
    if not all(isinstance(value, list | tuple) for value in values):
        return False
    sizes = set(map(len, values))
    return len(sizes) == 1 and 0 < min(sizes) <= MOST_PLACES and not _cards_in(values[::5])


def _cards_in(value: Any) -> set[Card]:
    if isinstance(value, list | tuple):
        return {card for one in value for card in _cards_in(one)}
    return {value} if isinstance(value, Card) else set()


def _is_a_few(value: Any) -> bool:
    if isinstance(value, list):
        return len(value) <= FEW and all(isinstance(one, Card) for one in value)
    return value is None or isinstance(value, Card)


def _names_any(values: list[Any], words: set[str]) -> bool:
    return any(isinstance(value, str) and value in words for value in values)


@lru_cache(maxsize=4096)
def _words(card: Card) -> frozenset[str]:
    """Its kind, and the other short texts that it shares with cards of its sort."""
    return frozenset(trait.partition(FLAG)[2] for trait in traits(card) if FLAG in trait)


def _suit(value: Any) -> Any:
    """A word, or the kind of a card or of the first in a list."""
    if isinstance(value, list):
        value = value[0] if value else None
    return value.kind if isinstance(value, Card) else value


def _of_suits(name: str, cards: Sequence[Card], suits: list[tuple[str, Any]]) -> list[Part]:
    found: list[Part] = []
    for field, suit in suits:
        if suit is not None and field != name:
            alike = [card for card in cards if suit in _words(card)]
            if alike:
                found.append((_cards, f"{name} like {field}", tuple(alike)))
    return found


# Each of these reads one part.


def _turn(_: str, value: tuple[int, bool]) -> Named:
    return {f"seat{FLAG}{value[0]}": 1.0, "to move": float(value[1])}


def _scalar(name: str, value: Any) -> Named:
    if not isinstance(value, (int, float)):
        return {f"{name}{FLAG}{value}": 1.0}
    if -SMALL <= value <= SMALL and value == int(value):
        return {name: float(value), f"{name}{FLAG}{int(value)}": 1.0}
    return {name: float(value)}


def _tally(name: str, items: tuple[tuple[Any, Any], ...]) -> Named:
    found: Named = {}
    for key, value in items:
        found |= {f"{name}.{key}": value} if type(value) is int else _scalar(f"{name}.{key}", value)
    return found | _spread(name, [value for _, value in items])


def _row(name: str, values: tuple[Any, ...]) -> Named:
    found = _spread(name, values)
    for at, value in enumerate(values):
        found |= _scalar(f"{name}.{at}", value)
    return found


def _bag(name: str, values: tuple[Any, ...]) -> Named:
    counts = {f"{name} item{FLAG}{value}": float(n) for value, n in Counter(values).items()}
    return {f"{name} size": float(len(values))} | counts | _spread(name, values)


def _spread(name: str, values: Sequence[Any]) -> Named:
    numbers = [value for value in values if type(value) is int]
    if not numbers:
        return {}
    return {
        f"{name} sum": sum(numbers),
        f"{name} most": max(numbers),
        f"{name} least": min(numbers),
        f"{name} kinds": len(numbers) - numbers.count(0),
    }


@lru_cache(maxsize=4096)
def _numbers(card: Card) -> Named:
    return {name: cell for name, cell in card.row.items() if type(cell) is int and name != "count"}


@lru_cache(maxsize=4096)
def traits(card: Card) -> Named:
    """Its numbers, what its effects do, and its kind and other words."""
    found: Named = defaultdict(float, {name: n for name, n in _numbers(card).items() if n})
    for effect in card.all_effects:
        lead = "" if effect.column == "effect" else f"{effect.column} "
        lead += "sometimes " * bool(effect.when or effect.condition)
        found[" ".join([f"does {lead}{effect.name}", *effect.words])] += effect.n or 1
    for name, cell in card.row.items():
        if isinstance(cell, str) and name not in ("name", "effect", "source") and len(cell) < 25:
            found[f"{name}{FLAG}{cell}"] = 1.0
    if card.count > 1:
        found[f"name{FLAG}{card.name}"] = 1.0
    return dict(found)


def _totals(cards: tuple[Card, ...]) -> Named:
    found: Named = defaultdict(float)
    for card in dict.fromkeys(cards):
        copies = cards.count(card)
        for trait, value in traits(card).items():
            found[trait] += copies * value
    return found


def _cards(name: str, cards: tuple[Card, ...]) -> Named:
    totals = {f"{name} {trait}": n for trait, n in _totals(cards).items() if FLAG not in trait}
    return {f"{name} size": float(len(cards))} | totals


def _deck(name: str, cards: tuple[Card, ...]) -> Named:
    """All a seat's cards. What a deck draws depends on its mean card, and not on its sum."""
    found = {f"{name} size": float(len(cards))}
    for trait, total in _totals(cards).items():
        found[f"{name} {trait}"] = total
        if FLAG not in trait:
            found[f"{name} mean {trait}"] = total / len(cards)
    return found


@lru_cache(maxsize=4096)
def _each_priced(things: tuple[Any, ...], tokens: tuple[str, ...]) -> list[tuple[Any, Any]]:
    return [_priced(thing, tokens) for thing in things]


@lru_cache(maxsize=4096)
def _priced(thing: Any, tokens: tuple[str, ...]) -> tuple[Any, Any]:
    """What it costs, by the place of each token, and its other numbers."""
    numbers = _numbers(thing) if isinstance(thing, Card) else dict(thing or ())
    price = [(at, numbers[token]) for at, token in enumerate(tokens) if numbers.get(token)]
    return price, [(name, n) for name, n in numbers.items() if name not in tokens and n > 0]


def _shortfall(name: str, value: tuple[Any, Any]) -> Named:
    """How far a seat's tokens fall short of the columns of the same names."""
    things, purses = value
    held: dict[str, int] = defaultdict(int)
    for purse in purses:
        for token, count in purse:
            held[token] += count
    tokens, counts = tuple(held), list(held.values())
    near, gains = [], dict[str, float]()
    for price, others in _each_priced(things, tokens):
        steps = 1
        for at, cost in price:
            if cost > counts[at]:
                steps += cost - counts[at]
        near.append(1 / steps)
        for column, number in others:
            if number / steps > gains.get(column, 0.0):
                gains[column] = number / steps
    found = {f"{name} nearest {column}": gain for column, gain in gains.items()}
    return found | {f"{name} nearest": max(near), f"{name} in reach": sum(near)}


@lru_cache(maxsize=64)
def _runs(grid: Grid) -> list[tuple[int, int]]:
    """Each straight run's length, and its cells as bits."""
    lines = [line for length in (3, 4, 5) for line in grid.lines(length)][:400]
    return [(len(line), sum(1 << cell for cell in line)) for line in lines]


@lru_cache(maxsize=64)
def _rings(grid: Grid) -> list[str]:
    """How far each cell is from the nearest two edges, so that like cells learn together."""
    places = [divmod(cell, grid.columns) for cell in range(grid.rows * grid.columns)]
    depths = [[min(y, grid.rows - 1 - y), min(x, grid.columns - 1 - x)] for y, x in places]
    return [str(sorted(one) if grid.rows == grid.columns else one) for one in depths]


def _lines(name: str, value: tuple[Grid, int, tuple[Any, ...]]) -> Named:
    """A seat's cells, and the runs that it has begun and could still fill."""
    grid, seat, cells = value
    own = [at for at, cell in enumerate(cells) if cell == seat]
    mine = sum([1 << at for at in own])
    blocked = sum([1 << at for at, cell in enumerate(cells) if cell is not None]) - mine
    begun = [(n, (run & mine).bit_count()) for n, run in _runs(grid) if not run & blocked]
    found = {f"{name} {held} of {n}": float(k) for (n, held), k in Counter(begun).items() if held}
    for ring, count in Counter([_rings(grid)[at] for at in own]).items():
        found[f"{name} own {ring} from the edges"] = count
    return found | {f"{name} own{FLAG}{at}": 1.0 for at in own} | {f"{name} cells": len(own)}


def move_features(move: Move) -> Named:
    """What a move is, and what it shares with others, so that a rare one learns from its like."""
    found = {f"kind {move.kind}": 1.0, f"key {move.key}": 0.5}
    if isinstance(card := move.card, Card):
        for trait, value in traits(card).items():
            found[f"{move.kind} {trait}"] = 0.3 if FLAG in trait else 2 * _squashed(value)
    for name, number in (("card", move.card), ("data", move.data)):
        if type(number) is int:
            found[f"{move.kind} {name}"] = 2 * _squashed(number)
    return found


def _squashed(number: float) -> float:
    return number / (6 + abs(number))
