"""Looks for two positions that share a key and yet go on differently."""

from collections.abc import Hashable, Iterator
from operator import sub
from typing import Any, TypeVar

from ...engine.chance import Chance, Seeded
from ...engine.match import Match
from ...engine.odds import transitions
from ...engine.state import State
from ...support.errors import TabletopError, TooLargeError
from .snapshots import differences

T = TypeVar("T")

SPOTS = 8  # positions whose neighbours are searched as well
PAIRS = 8
MOVES = 100
PATHS = 300


class Unordered(Chance):
    """Draws the same card from any two piles that hold the same cards."""

    def __init__(self, seed: int) -> None:
        super().__init__()
        self.luck = Seeded(seed)  # which cannot be extended once it is compiled

    def pick(self, n: int, stream: str = "pick") -> int:
        return self.luck.pick(n, stream)

    def draw(self, pile: list[T], stream: str = "pile") -> T:
        places = sorted(range(len(pile)), key=lambda at: str(pile[at]))
        return pile.pop(places[self.pick(len(pile), stream)])


def equal_keys_have_equal_futures(match: Match) -> None:
    first: dict[Hashable, State] = {}
    pairs: dict[str, list[tuple[State, State]]] = {}  # by the fields in which they differ
    for state in _positions(match):
        try:
            twin = first.setdefault(state.key(), state)
        except TypeError:
            raise TabletopError("A key must be hashable: use tuples in place of lists.") from None
        if twin is not state and (fields := differences(twin, state)):
            pairs.setdefault(fields, []).append((twin, state))
    for fields in sorted(pairs, key=len)[:PAIRS]:
        found = pairs[fields]
        for seed in range(max(2, PAIRS // len(pairs))):
            one, other = found[-seed * 7 % len(found)]
            if _part_ways(one.copy(), other.copy(), seed):
                raise TabletopError(
                    f"Two positions have one key but different futures. They differ in {fields}, "
                    "so key() needs more of that."
                )


def _positions(match: Match) -> Iterator[State]:
    """Those of the match, and some that another move or other luck would have made."""
    states = [step.state for step in match.steps[:-1]]
    yield from states[:: len(states) // 200 + 1]
    for state in states[:: -(len(states) // SPOTS + 1)]:
        moves = state.moves()
        for seed in range(12):
            after = state.copy()
            after.apply(moves[seed % min(4, len(moves))], Seeded(seed))
            if not after.over:
                yield after


def _part_ways(one: State, other: State, seed: int) -> bool:
    """Play both on with the same moves and luck, and look closely where they first differ."""
    picker, lucks = Seeded(-1 - seed), (Unordered(seed), Unordered(seed))
    if one.seat != other.seat:
        return True
    for _ in range(MOVES):
        before = one.copy(), other.copy()
        offers = [{move.key: move for move in state.moves()} for state in (one, other)]
        if offers[0].keys() == offers[1].keys():
            key = sorted(offers[0])[picker.pick(len(offers[0]))]
            for state, offer, luck in zip((one, other), offers, lucks, strict=True):
                state.apply(offer[key], luck)
            if one.unfinished or other.unfinished:
                return False
            if _name(one, before[0]) == _name(other, before[1]):
                if one.over:
                    return False
                continue
        try:  # a key may fold mirror images together, whose moves match in another order
            return _prospects(before[0]) != _prospects(before[1])
        except TooLargeError:
            return False
    return False


def _name(state: State, before: State) -> Hashable:
    """In a game for score a key may leave out the scores, so it is the gains that must agree."""
    by_score = state.game.played_for.by_score
    gains = tuple(map(sub, state.scores(), before.scores())) if by_score else ()
    if state.over:
        return gains if by_score else frozenset(state.winners)
    return state.seat, state.key(), gains


def _prospects(state: State) -> set[Any]:
    found = set()
    for move in state.moves():
        chances: dict[Hashable, Any] = {}
        for after, p in transitions(state, move, PATHS):
            name = _name(after, state)
            chances[name] = chances.get(name, 0) + p
        found.add(frozenset(chances.items()))
    return found
