"""Exact odds, found by running the rules once for every way that the luck can fall."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import Final, TypeVar

from .chance import Announced, Chance
from .errors import TabletopError
from .pieces import Move
from .state import State

H = TypeVar("H", bound=Hashable)

MAX_PATHS: Final = 500_000
MAX_DEPTH: Final = 200


class Enumerating(Chance):
    """Follows one path through the tree of outcomes, and then steps to the next."""

    def __init__(self) -> None:
        super().__init__()
        self.path: list[int] = []
        self.widths: list[int] = []
        self.depth = 0
        self.ways = 1  # the path has a chance of 1 in this many

    def pick(self, n: int, stream: str = "pick") -> int:
        if self.depth == len(self.path):
            if self.depth == MAX_DEPTH:
                raise TabletopError(f"Exact odds follow at most {MAX_DEPTH} rolls in a row.")
            self.path.append(0)
            self.widths.append(n)
        self.depth += 1
        self.ways *= n
        return self.path[self.depth - 1]

    def next_path(self) -> bool:
        self.depth, self.ways = 0, 1
        while self.path and self.path[-1] == self.widths[-1] - 1:
            self.path.pop()
            self.widths.pop()
        if self.path:
            self.path[-1] += 1
        return bool(self.path)


def outcomes(experiment: Callable[[Chance], H]) -> dict[H, Fraction]:
    """The exact chance of each value that `experiment(chance)` can return."""
    chance = Enumerating()
    paths: dict[tuple[H, int], int] = {}
    for _ in range(MAX_PATHS):
        value = experiment(chance)
        paths[value, chance.ways] = paths.get((value, chance.ways), 0) + 1
        if not chance.next_path():
            found: dict[H, Fraction] = {}
            for (value, ways), count in paths.items():
                found[value] = found.get(value, Fraction(0)) + Fraction(count, ways)
            return found
    raise TabletopError(f"There are over {MAX_PATHS:,} outcomes to count. Simulate it instead.")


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
