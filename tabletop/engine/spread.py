"""Luck for judging a move from a few trials, in which each die shows its faces equally often."""

from typing import Final

from .chance import Chance, Seeded

TRIALS: Final = 12  # which 2, 3, 4 and 6 divide


def _shuffled(seed: int) -> list[int]:
    luck, trials = Seeded(seed), list(range(TRIALS))
    return [luck.draw(trials) for _ in range(TRIALS)]


ORDERS: Final = [_shuffled(seed) for seed in range(13)]


class Spread(Chance):
    """One trial of a Latin hypercube. Each pick takes its twelfths in an order of its own."""

    def __init__(self, trial: int) -> None:
        super().__init__()
        self.trial = trial
        self.picks = 0

    def pick(self, n: int, stream: str = "pick") -> int:
        twelfth = ORDERS[self.picks % len(ORDERS)][self.trial]
        self.picks += 1
        return (twelfth * n + n // 2) // TRIALS
