"""The weights of the features in estimate.py. `python -m benchmarks.fit` wrote them, given:

soccer -n 60000 --seed 1 --players 2
"""

from ...engine.estimates import Weights

WEIGHTS: Weights = {
    2: [
        [1.8685],
        [6.3206],
        [0.9842],
        [-0.7876],
        [-0.0908],
        [-0.0095],
        [0.167],
        [0.5443],
        [0.7783],
        [0.2327],
        [-0.7359],
        [0.2104],
        [0.2482],
        [0.4046],
        [0.308],
    ],
}
