"""The weights of the signs in estimate.py. Fitted to the winners of greedy games."""

from ...engine.estimates import Weights

WEIGHTS: Weights = {
    2: [
        [1.0],
        [0.99],
        [0.1],
        [0.29],
        [0.78],
        [0.52],
        [1.38],
        [4.05],
        [1.52],
        [1.3],
    ],
}
