"""What a game is played for: its payoff, how much of that is a whole win, and the words for it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from ..support.statistics import Estimate, deviation, mean, swing
from ..support.words import as_points, in_points, percent, signed
from .state import State, result

if TYPE_CHECKING:
    from .game import Game

# An even game pays 0 or 1, so its standard deviation is half a win. A score is scaled to match.
DEVIATIONS_IN_A_WIN = 2


class Ended(Protocol):
    """A finished game, as a simulation keeps it."""

    @property
    def scores(self) -> Sequence[int]: ...
    @property
    def shares(self) -> Sequence[float]: ...
    @property
    def unfinished(self) -> bool: ...


class Objective:
    """Playing for the win. A payoff is a share of it, and a change in one is in points."""

    by_score = False
    name = "chance of winning"
    mean_name = "win rate"
    limits: tuple[float, float] = (0.0, 1.0)
    whole = 1.0  # the payoff that counts as a whole win, for bars that are set in win rate
    times = 100  # what a payoff is multiplied by to be shown

    def __init__(self, game: Game) -> None:
        self.game = game

    # The payoff.

    def payoffs(self, state: State) -> Sequence[float]:
        """What each seat has if the game stops here."""
        return result(state)

    def payoff(self, ended: Ended, side: int) -> float:
        return ended.shares[side]

    def lead(self, state: State, seat: int) -> float:
        """How far `seat` is ahead of its best rival. With none, its score."""
        scores = state.scores()
        theirs = [scores[other] for side in self.game.rivals if seat not in side for other in side]
        return float(scores[seat] - max(theirs or [0]))

    def verdict(self, state: State, seat: int) -> int:
        """1 if `seat` has won, and -1 if it has lost."""
        if not state.over or state.unfinished:
            return 0
        if seat in state.winners:
            return 1
        return -1 if state.winners or self.game.one_side else 0

    # Its scale.

    def spread_by(self, payoffs: Sequence[float]) -> Objective:
        """The same, with `whole` set by how much some games' payoffs varied."""
        return self

    def seen_in(self, games: Sequence[Ended]) -> Objective:
        sides, finished = range(len(self.game.sides)), [one for one in games if not one.unfinished]
        return self.spread_by([self.payoff(one, side) for one in finished for side in sides])

    def mean_change(self, changes: Sequence[float], tests: int = 1) -> Estimate:
        return swing(changes, tests)

    # Its words.

    @property
    def unit(self) -> str:
        """Of a change."""
        return "percentage points"

    @property
    def places(self) -> int:
        return 0

    def level(self, payoff: float) -> str:
        return percent(round(payoff, 9))

    def size(self, change: float) -> str:
        return f"{self.times * change:,.{self.places}f}"

    def change(self, change: float) -> str:
        return signed(self.times * change, self.places)

    def give_or_take(self, margin: float) -> str:
        least = 10**-self.places / self.times
        return f"\u00a0±\u00a0{self.size(max(margin, least))}" if margin > 1e-9 else ""

    def amount(self, change: float) -> str:
        return in_points(change)

    def words(self, change: Estimate) -> str:
        return as_points(change)


class ForScore(Objective):
    """Playing for the most points on average, whoever is ahead."""

    by_score = True
    name = "expected score"
    mean_name = "mean score"
    limits = (float("-inf"), float("inf"))
    times = 1

    def payoffs(self, state: State) -> Sequence[float]:
        return list(state.scores())

    def payoff(self, ended: Ended, side: int) -> float:
        return ended.scores[self.game.sides[side][0]]

    def lead(self, state: State, seat: int) -> float:
        return float(state.scores()[seat])

    def verdict(self, state: State, seat: int) -> int:
        return 0

    def spread_by(self, payoffs: Sequence[float]) -> Objective:
        scaled = ForScore(self.game)
        scaled.whole = DEVIATIONS_IN_A_WIN * deviation(payoffs) or 1.0
        return scaled

    def mean_change(self, changes: Sequence[float], tests: int = 1) -> Estimate:
        size = mean(changes, tests)
        slack = self.whole / max(1, size.n)  # so that a few that happen to agree prove nothing
        return size._replace(low=size.low - slack, high=size.high + slack)

    @property
    def unit(self) -> str:
        return self.game.unit

    @property
    def places(self) -> int:
        return 1 if self.whole >= 10 else 2

    def level(self, payoff: float) -> str:
        return self.change(payoff).lstrip("+")

    def amount(self, change: float) -> str:
        return f"{self.change(change)} {self.unit}"

    def words(self, change: Estimate) -> str:
        low, high = self.change(change.low), self.change(change.high)
        return f"{self.amount(change.value)} (95% interval {low} to {high})"


OBJECTIVES = {"win": Objective, "score": ForScore}
