"""Chances of winning, from a few weighted features of how each side stands."""

from math import exp, tanh
from typing import NamedTuple

# By the least number of players that they suit: a row for each feature, a column for each stage.
Weights = dict[int, list[list[float]]]
# A hidden layer, for two rivals. Each unit has a weight for each of one rival's features, then for
# each of the other's, then a constant, and last how much the unit adds to the first's strength.
Layer = list[list[float]]


class Features(NamedTuple):
    """What a game measures in a position. `benchmarks.fit` finds the weights for it."""

    rows: list[list[float]]  # one for each of `Game.rivals`
    stages: list[float]  # how far each column of weights applies, such as early and late


def weigh(
    features: Features, weights: Weights, players: int, hidden: Layer | None = None
) -> list[float]:
    """Each row's chance. Its odds are e to the power of its weighted features."""
    table = weights[max([least for least in weights if least <= players])]
    now = [dot(row, features.stages) for row in table]
    strengths = [dot(row, now) for row in features.rows]
    if hidden and len(strengths) == 2:
        for at, row in enumerate(features.rows):
            both = [*row, *features.rows[1 - at], 1.0]
            for unit in hidden:
                strengths[at] += unit[-1] * tanh(dot(both, unit))
    top = max(strengths)
    odds = [exp(strength - top) for strength in strengths]
    total = sum(odds)
    return [each / total for each in odds]


def dot(these: list[float], those: list[float]) -> float:
    total = 0.0
    for at, this in enumerate(these):
        total += this * those[at]
    return total


def logistic(x: float) -> float:
    return 1 / (1 + exp(-max(-30.0, min(30.0, x))))
