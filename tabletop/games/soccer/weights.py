"""The weights of the signs in estimate.py. Fitted to simulated games."""

from ...engine.estimates import Weights

WEIGHTS: Weights = {
    2: [
        [1.9],
        [5.4],
        [0.82],
        [-2.3],
        [-0.26],
        [-0.03],
        [0.41],
        [0.58],
        [0.6],
        [0.15],
        [-0.8],
        [0.21],
        [0.22],
        [0.49],
        [0.42],
    ],
}
