"""The weights of the features in estimate.py. `python -m benchmarks.fit` wrote them, given:

frontrunner -n 40000 --seed 1 --players 2 4
"""

from ...engine.estimates import Weights

WEIGHTS: Weights = {
    2: [
        [0.8943],
        [0.895],
        [0.1174],
        [0.2002],
        [0.3554],
        [0.7563],
        [1.0345],
        [3.5125],
        [0.3284],
        [1.3683],
    ],
    4: [
        [0.9581],
        [0.8867],
        [0.0803],
        [0.3345],
        [0.3524],
        [0.8253],
        [1.1299],
        [3.6346],
        [0.6592],
        [1.3659],
    ],
}
