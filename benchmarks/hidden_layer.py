"""Fits an estimate's hidden layer together with its plain weights, for `benchmarks.fit`.

The targets are those of the plain fit. Each round renews them, and takes one pass of Adam.
"""

import numpy as np

from tabletop.bots.learning.fitting import Floats, Record, targets

ROUNDS = 14
BATCH = 1024
FIRST_STEP, LAST_STEP = 4e-3, 5e-5
DECAY = 1e-5  # pulls the layer's weights towards 0


class Network:
    """Works on features scaled to a mean of 0 and a spread of 1, as gradient descent needs."""

    def __init__(self, record: Record, plain: Floats, units: int, seed: int) -> None:
        self.record, self.lots = record, np.random.default_rng(seed)
        some = record.rows[::10].astype(float)
        self.mean, self.spread = some.mean(axis=(0, 1)), some.std(axis=(0, 1)) + 1e-3
        self.rows = (record.rows - self.mean.astype("f4")) / self.spread.astype("f4")
        self.plain = (plain * self.spread[:, None]).astype("f4")
        self.inward = self.lots.normal(0, 0.06, (2 * len(plain), units)).astype("f4")
        self.constants = self.lots.normal(0, 0.5, units).astype("f4")
        self.outward = self.lots.normal(0, 0.02, units).astype("f4")

    def forward(self, at: np.ndarray) -> tuple[Floats, Floats, Floats]:
        """The first rival's chances, and by rival what went into the units and what came out."""
        rows = self.rows[at]
        seen = np.stack([rows, rows[:, ::-1]]).reshape(2, len(at), -1)
        units = np.tanh(seen @ self.inward + self.constants)
        lead = (((rows[:, 0] - rows[:, 1]) @ self.plain) * self.record.stages[at]).sum(axis=1)
        return (1 + np.tanh((lead + (units[0] - units[1]) @ self.outward) / 2)) / 2, seen, units

    def chances(self) -> Floats:
        parts = np.array_split(np.arange(len(self.rows)), 1 + len(self.rows) // BATCH)
        first = np.concatenate([self.forward(at)[0] for at in parts]).astype(float)
        return np.stack([first, 1 - first], axis=1)

    def loss(self) -> float:
        return float(-(self.record.won * np.log(self.chances() + 1e-12)).sum(axis=1).mean())

    def slopes(self, at: np.ndarray, worth: Floats) -> list[Floats]:
        called, seen, units = self.forward(at)
        misses = ((called - worth[at]) / len(at))[:, None]
        inner = misses * self.outward * (1 - units**2)
        gaps = self.rows[at, 0] - self.rows[at, 1]
        return [
            gaps.T @ (misses * self.record.stages[at]),
            seen[0].T @ inner[0] - seen[1].T @ inner[1] + DECAY * self.inward,
            (inner[0] - inner[1]).sum(axis=0),
            misses[:, 0] @ (units[0] - units[1]) + DECAY * self.outward,
        ]

    def train(self) -> None:
        parts = [self.plain, self.inward, self.constants, self.outward]
        means, squares = [0 * part for part in parts], [0 * part for part in parts]
        usable, steps = np.flatnonzero(~self.record.strayed), 0
        for done in range(ROUNDS):
            worth = targets(self.record, self.chances())[:, 0].astype("f4")
            step = LAST_STEP + FIRST_STEP * (1 - done / ROUNDS) ** 2
            for at in np.array_split(self.lots.permutation(usable), 1 + len(usable) // BATCH):
                steps += 1
                slopes = self.slopes(at, worth)
                for part, slope, mean, square in zip(parts, slopes, means, squares, strict=True):
                    mean += 0.1 * (slope - mean)
                    square += 0.002 * (slope**2 - square)
                    part -= step * mean / (np.sqrt(square / (1 - 0.998**steps)) + 1e-8)

    def weights(self) -> tuple[Floats, Floats]:
        """The plain table and the layer, for features as the game gives them."""
        inward = self.inward / np.tile(self.spread, 2)[:, None]
        constants = self.constants - np.tile(self.mean, 2) @ inward
        return self.plain / self.spread[:, None], np.vstack([inward, constants, self.outward]).T
