"""The weights of the signs in estimate.py. Fitted to the scores of greedy games."""

from ...engine.estimates import Weights

WEIGHTS: Weights = {
    2: [
        [0.96, 0.26],
        [-0.59, 4.23],
        [2.0, 0.0],
        [1.05, -0.16],
        [0.19, 1.16],
        [1.13, -0.7],
        [-0.43, 0.62],
        [-0.25, 0.61],
        [-1.0, 0.7],
        [0.86, 1.31],
        [0.07, 0.25],
        [-1.97, 6.3],
        [0.7, -0.42],
        [1.21, -1.35],
        [0.9, -0.36],
        [0.22, 0.27],
        [-0.95, 1.23],
    ],
}
