"""The bot that plays by what training found. It needs only pure Python."""

from __future__ import annotations

from math import exp
from typing import Any

from ..engine.chance import Chance
from ..engine.game import Game
from ..engine.pieces import Move
from ..engine.spread import TRIALS, Spread
from ..engine.state import State, sample
from ..support.errors import TabletopError
from .base import Bot
from .judging.judge import Judge
from .judging.knowledge import Knowledge

MIXED = 0.4  # with secrets, habits this likely beside the best are followed too, to be hard to read


def by_lot(weights: list[float], luck: Chance) -> int:
    ticket = (luck.pick(1 << 24, "bot") + 0.5) / (1 << 24) * sum(weights)
    for at, weight in enumerate(weights):
        ticket -= weight
        if ticket < 0:
            return at
    return weights.index(max(weights))


def _sure_end(state: State, move: Move) -> int:
    """1 if a move wins at once and -1 if it loses, however a few trials of its luck fall."""
    verdicts = set()
    for trial in range(TRIALS):
        after = state.copy()
        after.apply(move, Spread(trial))
        verdicts.add(state.game.played_for.verdict(after, state.seat))
        if 0 in verdicts or len(verdicts) > 1:
            return 0
    return verdicts.pop()


class TrainedBot(Bot):
    """What `train` returns. `games` is how many it learnt from."""

    def __init__(self, learnt: str, knowledge: Knowledge, seed: int = 0) -> None:
        super().__init__("trained", seed)
        self.learnt, self.knowledge, self.games = learnt, knowledge, knowledge.games
        self._judges: dict[Game, Judge] = {}  # of the last game, shared by all its reseedings

    def judge(self, game: Game) -> Judge:
        if game.name != self.learnt:
            raise TabletopError(f"This bot learnt {self.learnt}, not {game.name}.")
        if (judge := self._judges.get(game)) is None:
            if len(self._judges) > 8:
                self._judges.clear()
            judge = self._judges[game] = Judge(game, self.knowledge)
        return judge

    def decide(self, state: State, moves: list[Move]) -> Move:
        game, judge = state.game, self.judge(state.game)
        if len(moves) == 1:
            return moves[0]
        seen = sample(state, state.seat, self.luck) if game.secrets else state
        ratings = judge.rate(seen, moves, self.luck)
        if self.knowledge.habits:  # which do not look ahead
            ends = [_sure_end(seen, move) for move in moves]
            ratings = [rating + 1000 * end for rating, end in zip(ratings, ends, strict=True)]
        odds = [exp(rating - max(ratings)) for rating in ratings]
        least = MIXED if game.secrets and self.knowledge.habits else 1 - 1e-9
        return moves[by_lot([one * (one >= least) for one in odds], self.luck)]

    def reseeded(self, seed: int) -> Bot:
        other = TrainedBot(self.learnt, self.knowledge, seed)
        other._judges = self._judges
        return other

    def __reduce__(self) -> tuple[Any, ...]:
        return TrainedBot, (self.learnt, self.knowledge, self.seed)
