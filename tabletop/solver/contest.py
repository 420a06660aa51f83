"""One contest, such as a race in Clutch, as a game of its own, played with all cards face up."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from ..bots.base import Bot
from ..engine.chance import Chance, Seeded
from ..engine.match import Match
from ..engine.pieces import Move
from ..engine.state import State
from ..support.errors import TabletopError
from .distribution import Number
from .open_games import BestPlay
from .solution import Solution


class Contest(State):
    """Ends when the game's contest does. Whoever has scored since it began has won it."""

    def __init__(self, inner: State, before: Sequence[int]) -> None:
        super().__init__(inner.game)
        self.inner, self.before, self.seat = inner, before, inner.seat

    def moves(self) -> list[Move]:
        return self.inner.moves()

    def apply(self, move: Move, chance: Chance) -> None:
        luck = Stopping(chance)
        self.inner.apply(move, luck)
        self.seat = self.inner.seat
        if luck.announced or self.inner.over:
            self.finish_on_scores()

    def scores(self) -> list[int]:
        return [now - then for now, then in zip(self.inner.scores(), self.before, strict=True)]

    def key(self) -> Hashable:
        return self.inner.contest_key()

    def copy(self) -> Contest:
        return Contest(self.inner.copy(), self.before)


class Stopping(Chance):
    """Luck that follows the announced result cannot change it, and so is not counted."""

    def __init__(self, chance: Chance) -> None:
        super().__init__()
        self.chance, self.announced = chance, False

    def pick(self, n: int, stream: str = "pick") -> int:
        return self.chance.pick(n, stream)

    def weighted(self, ways: list[int], stream: str) -> int:
        return self.chance.weighted(ways, stream)

    def announce(self, result: str) -> None:
        self.chance, self.announced = Seeded(0), True


def contest_in(match: Match | State) -> Contest:
    state = match.state if isinstance(match, Match) else match
    if state.over or not state.contest():
        raise TabletopError("No contest, such as a race, is under way in this match.")
    return Contest(state, list(state.scores()))


class ContestPlay(Solution):
    def __init__(self, best: BestPlay) -> None:
        super().__init__(best.game, best.value, best.error, best.positions)
        self._best = best

    @property
    def bot(self) -> Bot:
        raise TabletopError("A contest is solved with all cards face up, so it has no fair bot.")

    def _values(self, state: State) -> dict[Move, Number]:
        return self._best.values(contest_in(state))

    def _policy(self, state: State) -> dict[Move, Number]:
        return self._best.policy(contest_in(state))
