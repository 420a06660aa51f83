"""Chances of winning, from a few weighted features of how each side stands."""

import json
import pkgutil
from math import exp
from typing import Final, NamedTuple

WEIGHTS_FILE: Final = "weights.json"
# By the least number of players that they suit: a row for each feature, a column for each stage.
Weights = dict[int, list[list[float]]]


class Features(NamedTuple):
    """What a game measures in a position. The learner finds the weights for it."""

    rows: list[list[float]]  # one for each of `Game.rivals`
    stages: list[float]  # how far each column of weights applies, such as early and late


def weights_in(package: str) -> Weights:
    tables = json.loads(pkgutil.get_data(package, WEIGHTS_FILE) or b"")["weights"]
    return {int(players): table for players, table in tables.items()}


def weigh(features: Features, weights: Weights, players: int) -> list[float]:
    """Each row's chance. Its odds are e to the power of its weighted features."""
    table = weights[max([least for least in weights if least <= players])]
    now = [dot(row, features.stages) for row in table]
    return chances_from([dot(row, now) for row in features.rows])


def chances_from(strengths: list[float]) -> list[float]:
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
