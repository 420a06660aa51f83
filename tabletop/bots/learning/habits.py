"""Learns which moves to make, as a natural actor-critic.

Each feature of a move has a merit that is linear in the mover's situation. The values say how much
better than expected each choice turned out, and the merits move towards what did well.
"""

from collections.abc import Callable
from math import exp, sqrt
from typing import NamedTuple

import numpy as np

from ...engine.pieces import Move
from ..judging.features import FLAG, Named, move_features
from ..judging.judge import ALWAYS, LEAD, STAGE
from ..judging.knowledge import Knowledge
from .fitting import Floats
from .values import Diary, Values

MOST_NUMBERS, MOST_FLAGS, MOST_MOVE_FEATURES = 100, 60, 400
REACH = 0.08  # the most that a round may change the habits, as a mean KL divergence
BOLDNESS = 5.0  # and the most that it may add to a merit, for each deviation of the advantage
DAMPING = 30.0  # choices' worth of doubt in each weight
DETAIL = 1.0  # how much all the situation may matter, beside a move's usual merit
FADE = 0.02  # of the weights each round, so that no move is given up for good

Sparse = list[tuple[int, float]]


class Choice(NamedTuple):
    """One decision, as the habits saw it."""

    view: Floats
    moves: list[Sparse]
    chances: list[float]


class Made(NamedTuple):
    choice: Choice
    move: int


class Habits:
    """Features get their places in `weights` as they are first met."""

    def __init__(self, known: Knowledge) -> None:
        self.columns, self.flags = {ALWAYS: 0, STAGE: 1, LEAD: 2}, 0
        self.rows = {name: at for at, name in enumerate(known.habits)}
        self.weights: Floats = np.zeros((MOST_MOVE_FEATURES, MOST_NUMBERS + MOST_FLAGS))
        for name, habit in known.habits.items():
            seen = self._see(habit)
            self.weights[self.rows[name], : len(seen)] = seen
        self.latest: list[Floats] = []
        self._moves: dict[str, Sparse] = {}

    def _see(self, situation: Named) -> Floats:
        values = [0.0] * len(self.columns)
        for name, value in situation.items():
            at = self.columns.get(name)
            if at is not None:
                values[at] = value
            elif self._room_for(name):
                self.columns[name] = len(values)
                values.append(value)
        return np.array(values)

    def _room_for(self, name: str) -> bool:
        if FLAG not in name:
            return len(self.columns) - self.flags < MOST_NUMBERS
        room = self.flags < MOST_FLAGS
        self.flags += room
        return room

    def _features(self, move: Move) -> Sparse:
        if move.key not in self._moves:
            named = move_features(move)
            for name in named:
                # The last places are kept for features that moves share.
                if len(self.rows) < MOST_MOVE_FEATURES - 150 * name.startswith("key"):
                    self.rows.setdefault(name, len(self.rows))
            self._moves[move.key] = [(self.rows[n], v) for n, v in named.items() if n in self.rows]
        return self._moves[move.key]

    def weigh(self, situation: Named, moves: list[Move]) -> Choice:
        view, features = self._see(situation), [self._features(move) for move in moves]
        worth = (self.weights[: len(self.rows), : len(view)] @ view).tolist()
        merits = [sum([worth[row] * value for row, value in one]) for one in features]
        top = max(merits)
        odds = [exp(merit - top) for merit in merits]
        total = sum(odds)
        return Choice(view, features, [one / total for one in odds])

    def learn(self, diaries: list[Diary], values: Values, keep: bool) -> None:
        batch, gains, first = list[Made](), list[float](), 0
        for diary in diaries:
            rivals = {seat: at for at, side in enumerate(values.sides(diary)) for seat in side}
            for position, seat, choice, move in diary.choices:
                if seat in rivals:
                    batch.append(Made(choice, move))
                    gains.append(values.gains[first + position, rivals[seat]])
            first += len(diary.rows)
        if any(one for made in batch for one in made.choice.moves):
            advantages = np.array(gains) - np.mean(gains)
            advantages /= advantages.std() or 1
            self._step(batch, np.ones(len(batch)) if diaries[0].teacher else advantages)
        if keep:
            self.latest.append(self.weights.copy())

    def _step(self, batch: list[Made], gains: Floats) -> None:
        names = list(self.columns)
        views = np.zeros((len(batch), len(names)))
        for at, made in enumerate(batch):
            views[at, : len(made.choice.view)] = made.choice.view
        # Learning is done on centred features of like size. A rare flag stays small.
        middle, spread = views.mean(axis=0), views.std(axis=0)
        flags = np.array([FLAG in name for name in names])
        scale = np.where(flags, 1.0, 1 / np.maximum(spread, 0.3)) * (spread > 1e-9)
        scale *= DETAIL / sqrt(max(4.0, float(((spread * scale) ** 2).sum())))
        views = (views - middle) * scale
        views[:, 0] = 1
        step = _natural_step(batch, views, gains, len(self.rows))
        change = step * scale
        change[:, 0] = step[:, 0] - change @ middle
        self.weights *= 1 - FADE
        self.weights[: len(change), : len(names)] += change

    def mean(self) -> dict[str, Named]:
        """Of the last rounds, which is steadier than any one."""
        table = np.mean(self.latest or [self.weights], axis=0).tolist()
        return {
            row: {
                name: float(f"{table[at][n]:.3g}")
                for name, n in self.columns.items()
                if table[at][n]
            }
            for row, at in self.rows.items()
        }


def _natural_step(batch: list[Made], views: Floats, gains: Floats, size: int) -> Floats:
    """The change of weights that best explains the advantages, by damped least squares."""
    count = len(batch)
    offered = [one for made in batch for one in made.choice.moves]
    widths = np.array([len(made.choice.moves) for made in batch])
    choice_of = np.repeat(np.arange(count), widths)
    move_of = np.repeat(np.arange(len(offered)), [len(one) for one in offered])
    row, value = np.array([pair for one in offered for pair in one]).T
    cell = choice_of[move_of] * size + row.astype(int)
    likely = np.array([p for made in batch for p in made.choice.chances])

    def pull(on_moves: Floats) -> Floats:
        cells = np.bincount(cell, value * on_moves[move_of], count * size)
        pulled: Floats = cells.reshape(count, size).T @ views
        return pulled

    def fisher(change: Floats) -> Floats:
        merits = np.bincount(move_of, value * (views @ change.T).ravel()[cell], len(offered))
        usual = np.bincount(choice_of, likely * merits, count)
        return pull(likely * (merits - usual[choice_of]))

    surprise = -likely
    surprise[np.cumsum(widths) - widths + [made.move for made in batch]] += 1
    step = _solve(lambda x: fisher(x) + DAMPING * x, pull(surprise * gains[choice_of]))
    divergence = float((step * fisher(step)).sum()) / count / 2
    return step * min(BOLDNESS, sqrt(REACH / (divergence + 1e-12)))


def _solve(times: Callable[[Floats], Floats], wanted: Floats) -> Floats:
    """The x for which `times(x)` is near `wanted`, by conjugate gradients."""
    found, left, way = np.zeros_like(wanted), wanted, wanted
    size = first = float((left * left).sum())
    for _ in range(12):  # SciPy has this, but a browser has no SciPy
        if size <= 1e-10 * first:
            break
        bent = times(way)
        length = size / float((way * bent).sum())
        found, left = found + length * way, left - length * bent
        before, size = size, float((left * left).sum())
        way = left + size / before * way
    return found
