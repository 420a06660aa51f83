"""What a game is played for, as a number: a share of the win, or else the score."""

from collections.abc import Sequence
from statistics import pstdev
from typing import NamedTuple

from ...engine.game import Game
from ...engine.state import State, shares
from ...support.statistics import Estimate, mean, swing
from ...support.words import signed
from ..simulation.played import Played
from .findings import as_points, in_points


def payoff(game: Game, ended: Played | State, side: int) -> float:
    if game.objective == "score":
        scores = ended.scores if isinstance(ended, Played) else ended.scores()
        return scores[game.sides[side][0]]
    return (ended.shares if isinstance(ended, Played) else shares(ended))[side]


class Yardstick(NamedTuple):
    """Bars are set in win rate. `scale` is the score that counts as a whole win."""

    game: Game
    scale: float = 1.0

    @property
    def by_score(self) -> bool:
        return self.game.objective == "score"

    @property
    def name(self) -> str:
        return "mean score" if self.by_score else "win rate"

    def change(self, changes: Sequence[float], tests: int = 1) -> Estimate:
        """The mean of some differences in payoff."""
        if not self.by_score:
            return swing(changes, tests)
        size = mean(changes, tests)
        slack = self.scale / max(1, size.n)  # so that a few that happen to agree prove nothing
        return size._replace(low=size.low - slack, high=size.high + slack)

    def amount(self, change: float) -> str:
        if not self.by_score:
            return in_points(change)
        return f"{signed(change, 1 if self.scale >= 10 else 2)} {self.game.unit}"

    def words(self, size: Estimate) -> str:
        if not self.by_score:
            return as_points(size)
        value, low, high = (signed(number, 1 if self.scale >= 10 else 2) for number in size[:3])
        return f"{value} {self.game.unit} (95% interval {low} to {high})"


def yardstick(game: Game, played: Sequence[Played]) -> Yardstick:
    """A win is twice the standard deviation of an even game's result, and so is its score."""
    if game.objective != "score":
        return Yardstick(game)
    sides = range(len(game.sides))
    scores = [payoff(game, one, side) for one in played if not one.unfinished for side in sides]
    return Yardstick(game, 2 * pstdev(scores or [0]) or 1.0)
