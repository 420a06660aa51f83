"""What is known of a game, as data: a first guess from random play, or what training found."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from ...engine.state import State
from .features import FLAG, Named, Reader

SCORE = "score"  # the feature that every seat has
GROWTH = 4.0  # what a first guess adds to a seat's strength for all that it gains in a game
LASTING, FLEETING = 0.2, 0.2  # falls for each rise, at most; and how much the others count
SHARP = 4  # so that the steadiest count for most
STEADY = 0.3  # the least correlation with the turn at which a feature counts as growing


class Knowledge(NamedTuple):
    """A seat's strength is the sum of its features' values, and its odds are e to that power."""

    turns: float  # in a usual game
    values: dict[str, list[float]]  # by feature: a weight, and how that changes as the game goes on
    habits: dict[str, Named] = {}  # noqa: RUF012 - by a move's feature, by the position's: its merit
    games: int = 0  # that it was learnt from

    def stage(self, state: State) -> float:
        return 2 * min(state.turns / (1.3 * self.turns), 1.2) - 1


def features_of(reader: Reader, state: State, seat: int) -> Named:
    found: Named = defaultdict(float, {SCORE: float(state.scores()[seat])})
    for part in reader.parts(state, seat):
        for feature, value in reader.named(part).items():
            found[feature] += value
    return found


def first_guess(
    reader: Reader, positions: Sequence[State], turns: float, score_weight: float
) -> Knowledge:
    """Besides the score, what grows under random play is taken to be good to have."""
    rows = [features_of(reader, state, 0) for state in positions]
    times = [state.turns / turns for state in positions]
    scores = [row.pop(SCORE) for row in rows]
    trends = {}
    for name in sorted({name for row in rows for name in row if FLAG not in name}):
        column = [row.get(name, 0.0) for row in rows]
        spread, correlation = _trend(times, column)
        if correlation > STEADY and column != scores:
            changes = [
                b - a for (t, a), (u, b) in pairwise(zip(times, column, strict=True)) if u > t
            ]
            lasting = sum(c < 0 for c in changes) <= LASTING * sum(c > 0 for c in changes)
            trends[name] = spread, correlation**SHARP * (1.0 if lasting else FLEETING)
    total = sum(weight for _, weight in trends.values()) * 3.5  # deviations that a game spans
    values = {name: [GROWTH * w / total / spread, 0.0] for name, (spread, w) in trends.items()}
    return Knowledge(turns, values | {SCORE: [score_weight, 0.5 * score_weight]})


def _trend(times: list[float], values: list[float]) -> tuple[float, float]:
    """The values' standard deviation, and their correlation with the times."""
    count = len(times)
    when, usual = sum(times) / count, sum(values) / count
    spread = sqrt(sum((value - usual) ** 2 for value in values) / count)
    span = sqrt(sum((time - when) ** 2 for time in times) / count)
    together = sum((t - when) * (v - usual) for t, v in zip(times, values, strict=True)) / count
    return spread, together / (spread * span) if spread * span > 1e-9 else 0.0
