"""Solves that are quick enough for a hint, a review or an opponent, or else give up.

The limits count transitions and not seconds, so every machine gives the same answer.
"""

from __future__ import annotations

from collections.abc import Generator
from itertools import count
from typing import Any

from ..bots.base import Bot
from ..bots.search import BUDGET, SearchBot
from ..engine.chance import Seeded
from ..engine.match import Match
from ..engine.pieces import Move
from ..engine.state import State
from ..support.errors import TabletopError
from ..support.work import finish, mapped
from .open_games import BestPlay, best_play
from .solution import is_same
from .work import Limits

# About two seconds, and in pure Python as all play is.
QUICK = Limits(tolerance=1e-6, transitions=150_000, paths=1_000, arrays=False)
PATIENT = QUICK._replace(transitions=2_000_000)
NEAR = 100  # moves within which random play must end, for a solve to be worth trying
HEAVY = 8  # small transitions that one costs, for each 250 characters of its key


def attempt(state: State, limits: Limits = QUICK) -> Generator[float, None, BestPlay | None]:
    """Best play from here, if nothing is secret and it is within the limits."""
    game = state.game
    if game.secrets or len(game.sides) > 2:
        return None
    if not game.worth_solving(state) or not _ends_soon(state):
        return None
    weight = 1 + HEAVY * (len(str(state.key())) // 250)
    limits = limits._replace(transitions=limits.transitions // weight)
    slices = count(1)
    try:
        work = best_play(game, state, limits, fractions=False)
        return (yield from mapped(work, lambda _: 1 - 150 / (150 + next(slices))))
    except TabletopError:
        return None


def _ends_soon(state: State) -> bool:
    for seed in range(3):
        luck, ahead = Seeded(seed), state.copy()
        for _ in range(NEAR):
            if ahead.over:
                return True
            moves = ahead.moves()
            ahead.apply(moves[luck.pick(len(moves))], luck)
    return False


def endgame(match: Match) -> Generator[float, None, tuple[int, BestPlay | None]]:
    """A step from which the rest of a match solves quickly, as early as doubling finds one."""
    last = match.moves_made - match.over
    found: tuple[int, BestPlay | None] = len(match.steps), None
    back = 0
    while found[0] > 0 and last >= 0:
        at = max(0, last - back)
        # Its share stays at 0, as each try would start it again.
        best = yield from mapped(attempt(match.steps[at].state), lambda _: 0.0)
        if best is None:
            break
        found, back = (at, best), 2 * back + 1
    return found


class PerfectBot(Bot):
    """Plays exactly from the first position that it can solve, and searches until then."""

    def __init__(self, seed: int) -> None:
        super().__init__("perfect", seed)
        self.search = SearchBot(seed, BUDGET)
        self.best: BestPlay | None = None
        self.limits = PATIENT

    def decide(self, state: State, moves: list[Move]) -> Move:
        return finish(self.think(state, moves))

    def think(self, state: State, moves: list[Move]) -> Generator[float, None, Move]:
        if len(moves) == 1:
            return moves[0]
        best = self.best
        if best is None or not is_same(best.game, state.game) or not best.covers(state):
            best = self.best = yield from attempt(state, self.limits)
            if best is None and state.game.worth_solving(state):
                self.limits = QUICK  # or every move of a large game would be slow
        if best is None:
            return (yield from self.search.think(state, moves))
        return next(iter(best.policy(state)))

    def reseeded(self, seed: int) -> Bot:
        return PerfectBot(seed)

    def __reduce__(self) -> tuple[Any, ...]:
        return PerfectBot, (self.seed,)
