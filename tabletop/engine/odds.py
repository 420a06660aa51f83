"""Exact odds, found by running the rules once for every way that the luck can fall."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from math import prod
from typing import Any, Final, TypeVar

from ..support.dice import totals
from ..support.errors import EndlessError, TabletopError, TooLargeError, UnsoundError
from .chance import Announced, Chance, Seeded, check_pool, whole_weights
from .pieces import Move
from .state import State

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)

MAX_PATHS: Final = 500_000
MAX_DEPTH: Final = 200
SURVEY_AFTER: Final = 2_000  # paths, when a few random ones show whether it is hopeless
UNREPEATABLE: Final = (
    "The same luck does not give the same result twice, so it cannot be counted. Make each pile "
    "inside the experiment, as in pile = list(CARDS) before chance.draw(pile), or keep it on the "
    "state. Take all luck from `chance`, and none from `random`."
)


class Enumerating(Chance):
    """Follows one path through the tree of outcomes, and then steps to the next."""

    def __init__(self, scout: Chance | None = None) -> None:
        super().__init__()
        self.scout = scout  # picks each new branch, in place of the first
        self.path: list[int] = []
        self.widths: list[int] = []
        # By depth, as paths that are the same so far meet the same pile or weights.
        self.piles: dict[int, tuple[list[int], list[int], int]] = {}
        self.weights: dict[int, tuple[list[Any], list[int], int]] = {}
        self.depth = 0
        self.weight = 1  # the path has a chance of `weight` in `ways`
        self.ways = 1

    def branch(self, n: int) -> int:
        depth = self.depth
        if depth == len(self.path):
            if depth == MAX_DEPTH:
                raise EndlessError(f"Exact odds follow at most {MAX_DEPTH} rolls in a row.")
            if n < 1:
                raise TabletopError("There is nothing to pick from: the pile or die is empty.")
            self.path.append(self.scout.pick(n) if self.scout else 0)
            self.widths.append(n)
        elif self.widths[depth] != n:
            raise UnsoundError(UNREPEATABLE)
        self.depth = depth + 1
        return self.path[depth]

    def pick(self, n: int, stream: str = "pick") -> int:
        self.ways *= n
        return self.branch(n)

    def roll(self, sides: int = 6, seat: int = -1) -> int:
        self.ways *= sides
        if self.depth == len(self.path):
            return self.branch(sides) + 1
        self.depth += 1  # `branch`, written out: a solve comes here for every roll
        return self.path[self.depth - 1] + 1

    def weighted(self, ways: list[int], stream: str) -> int:
        at = self.branch(len(ways))
        self.weight *= ways[at]
        self.ways *= sum(ways)
        return at

    def take(self, weights: Mapping[T, Any], seat: int = -1) -> T:
        if self.depth == len(self.path):
            values, ways = whole_weights(weights)
            self.weights[self.depth] = values, ways, sum(ways)
        values, ways, every = self.weights[self.depth]
        at = self.branch(len(ways))
        self.weight *= ways[at]
        self.ways *= every
        value: T = values[at]
        return value

    def total(self, count: int, sides: int = 6, seat: int = -1) -> int:
        check_pool(count, sides)
        return self.take(totals(count, sides))

    def draw(self, pile: list[T], stream: str = "pile") -> T:
        depth = self.depth
        if depth == len(self.path):
            places, counts = alike(pile)
            self.piles[depth] = places, counts, len(pile)
        places, counts, size = self.piles[depth]
        if len(pile) != size:
            raise UnsoundError(UNREPEATABLE)
        at = self.branch(len(counts))
        self.weight *= counts[at]
        self.ways *= len(pile)
        return pile.pop(places[at])

    def next_path(self) -> bool:
        self.depth, self.weight, self.ways = 0, 1, 1
        path, widths = self.path, self.widths
        while path:
            if path[-1] + 1 < widths[-1]:
                path[-1] += 1
                return True
            path.pop()
            widths.pop()
        return False


def alike(pile: list[Any]) -> tuple[list[int], list[int]]:
    """Where the first of each set of equal cards lies, and how many are in the set."""
    sets: dict[Any, list[int]] = {}
    for at, card in enumerate(pile):
        try:
            sets.setdefault((type(card), card), []).append(at)
        except TypeError:  # a card that is a list or a dict
            sets.setdefault(pile.index(card), []).append(at)
    return [found[0] for found in sets.values()], [len(found) for found in sets.values()]


def paths(
    experiment: Callable[[Chance], T], limit: int = MAX_PATHS
) -> Iterator[tuple[T, int, int]]:
    """What `experiment` returns on each path, with the top and bottom of that path's chance."""
    chance = Enumerating()
    for made in range(1, limit + 1):
        value = experiment(chance)
        yield value, chance.weight, chance.ways
        if not chance.next_path():
            return
        if made == SURVEY_AFTER and _surveyed(experiment) > limit * 3 // 2:
            break
    raise TooLargeError(
        f"There are over {limit:,} outcomes to count. Draw fewer different cards, roll many "
        "dice as one step with chance.total or chance.take, or simulate it instead."
    )


def _surveyed(experiment: Callable[[Chance], Any]) -> int:
    """Knuth's estimate of the number of paths. It is the least of many, so as to err low."""
    sizes = []
    for seed in range(20):
        chance = Enumerating(Seeded(seed))
        experiment(chance)
        sizes.append(prod(chance.widths))
    return min(sizes)


def added_up(found: Iterable[tuple[H, int, int]]) -> dict[H, Fraction]:
    weights: dict[tuple[H, int], int] = {}
    for value, weight, ways in found:
        weights[value, ways] = weights.get((value, ways), 0) + weight
    chances: dict[H, Fraction] = {}
    for (value, ways), weight in weights.items():
        chances[value] = chances.get(value, Fraction(0)) + Fraction(weight, ways)
    return chances


def outcomes(experiment: Callable[[Chance], H]) -> dict[H, Fraction]:
    """The exact chance of each value that `experiment(chance)` can return."""
    return added_up(paths(experiment))


def transitions(state: State, move: Move, limit: int = MAX_PATHS) -> list[tuple[State, Fraction]]:
    """Each position that `move` can lead to, once, with its chance."""
    reached: dict[Hashable, State] = {}

    def play(chance: Chance) -> Hashable:
        after = state.copy()
        after.apply(move, chance)
        scores = tuple(after.scores()) if after.game.played_for.by_score else ()
        key = after.key(), after.over, after.winners, scores
        reached.setdefault(key, after)
        return key

    return [(reached[key], p) for key, p in added_up(paths(play, limit)).items()]


def settle(state: State, move: Move | None, chance: Chance) -> str:
    """Play `move` and the assumed replies up to the announced result, and return it.

    This stops `state` in the middle of a move, so pass a copy.
    """
    chance.watching = True
    try:
        reply = move or state.assumed_reply()
        while reply is not None:
            state.apply(reply, chance)
            reply = None if state.over else state.assumed_reply()
    except Announced as announced:
        return str(announced)
    finally:
        chance.watching = False
    raise TabletopError(f"The rules announced no result for {move or 'the contest'}.")


def odds(state: State, move: Move | None) -> dict[str, Fraction]:
    """The chance of each result of a move or, for None, of the contest under way."""
    results = state.contest() if move is None else state.results(move)
    if not results:
        return {}
    found = outcomes(lambda chance: settle(state.copy(), move, chance))
    return dict.fromkeys(results, Fraction(0)) | found
