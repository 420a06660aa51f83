"""Fits a chance of winning to the features of recorded positions.

Each position is fitted to those that follow it, by TD(lambda), which is far less noisy than
fitting it to the winner alone.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

LAMBDA = 0.7
RIDGE = 3.0
PLAIN_ROUNDS, ROUNDS = 4, 24  # the first few fit to the winners, for a sound start
REFIT_ROUNDS = 6
CHUNK = 20_000  # positions at a time, to keep memory down
FACTORS = np.linspace(-1, 3, 41)  # by which values may be multiplied, as powers of two


class Record(NamedTuple):
    """Positions in order, game after game."""

    rows: NDArray[np.float32]  # by position, rival and feature
    stages: NDArray[np.float32]
    strayed: NDArray[np.bool_]  # whether a move other than the greedy one followed
    to_go: NDArray[np.int_]  # positions left in the game
    won: Floats  # each rival's share of that game


class Forecast(NamedTuple):
    """A game as it was read by values that had not yet been fitted to it."""

    strengths: Floats  # by position and rival
    shares: list[float]  # of the win


def strengths_in(record: Record, weights: Floats) -> Floats:
    strengths: Floats = np.einsum("prs,ps->pr", record.rows, record.stages @ weights.T)
    return strengths


def chances(record: Record, weights: Floats) -> Floats:
    return _softmax(strengths_in(record, weights))


def _softmax(strengths: Floats) -> Floats:
    odds: Floats = np.exp(strengths - strengths.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds


def calibration(forecasts: Sequence[Forecast]) -> float:
    """The factor on all strengths that would best have foretold the winners.

    The ridge leaves values fit to rank positions, but far too near even as chances. A game counts
    as one observation however long it is, so with few games the factor stays near 1.
    """
    likelihood = -(FACTORS**2) / 2
    for strengths, shares in forecasts:
        called = _softmax(2.0 ** FACTORS[:, None, None] * strengths)
        likelihood += np.log(called + 1e-9).mean(axis=1) @ shares
    return float(2.0 ** FACTORS[likelihood.argmax()])


def targets(record: Record, called: Floats, trace: float = LAMBDA) -> Floats:
    """What each position turned out to be worth. Past a stray move, the estimate is trusted."""
    worth = record.won.copy()
    order = np.argsort(record.to_go, kind="stable")
    for level in np.split(order, np.cumsum(np.bincount(record.to_go))[:-1])[1:]:
        after = level + 1
        onward = (trace * ~record.strayed[after])[:, None]
        worth[level] = (1 - onward) * called[after] + onward * worth[after]
    return worth


def curvature(record: Record, called: Floats) -> Floats:
    """The likelihood's second derivatives, for Newton's method."""
    size = record.rows.shape[2] * record.stages.shape[1]
    total = RIDGE * np.eye(size)
    for start in range(0, len(called), CHUNK):
        part = slice(start, start + CHUNK)
        rows, p = record.rows[part], called[part, :, None]
        spread = (rows - (p * rows).sum(axis=1, keepdims=True)) * np.sqrt(p)
        spread *= ~record.strayed[part, None, None]
        flat = (spread[..., None] * record.stages[part, None, None]).reshape(-1, size)
        total += flat.T @ flat
    return total


def fit(record: Record) -> Floats:
    weights = np.zeros((record.rows.shape[2], record.stages.shape[1]))
    for done in range(ROUNDS):
        called = chances(record, weights)
        if done < 2 * PLAIN_ROUNDS or done % 8 == 0:  # it hardly changes after that
            curve = curvature(record, called)
        worth = record.won if done < PLAIN_ROUNDS else targets(record, called)
        weights = _step(record, weights, worth - called, curve)
    return weights


def refit(record: Record, weights: Floats, trace: float) -> Floats:
    """A few more rounds, from weights that were fitted to much the same play."""
    curve = curvature(record, 0.5 * chances(record, weights) + 0.5 / record.rows.shape[1])
    for _ in range(REFIT_ROUNDS):
        called = chances(record, weights)
        weights = _step(record, weights, targets(record, called, trace) - called, curve)
    return weights


def _step(record: Record, weights: Floats, misses: Floats, curve: Floats) -> Floats:
    misses = misses * ~record.strayed[:, None]
    slope = np.einsum("pr,prs->ps", misses, record.rows).T @ record.stages - RIDGE * weights
    stepped: Floats = weights + np.linalg.solve(curve, slope.ravel()).reshape(weights.shape)
    return stepped
