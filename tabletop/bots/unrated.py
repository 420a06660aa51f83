"""Quick judgement for a game with no `rate`, from a survey of random play. Never compiled.

Costs are counted from the size of a state and never timed, so that a seed fixes every move.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import sqrt
from statistics import fmean
from typing import Any

from ..engine.chance import Chance, Seeded
from ..engine.estimates import logistic
from ..engine.game import Game
from ..engine.objective import Objective
from ..engine.pieces import Move
from ..engine.spread import TRIALS, Spread
from ..engine.state import State, result, sample
from ..support.statistics import deviation

SURVEY_GAMES, SURVEY_DECISIONS, LONGEST = 40, 1200, 600
PROBES = 40  # of each kind of move, to tell whether luck decides what it gains
DEALS = 4
SHORT = 24  # decisions in a game that a simulation always plays to its end
SIMULATION = 2500  # what one simulation of a search may cost, in about microseconds
WATCHING = 50  # what keeping track of declared secrets adds to a move
WIN = 1000


def _size(value: Any) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    return 2 + sum(map(_size, value)) if isinstance(value, list | set) else 1


class Survey:
    """What some games of random play show of a game's length, its scores and its luck."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.positions: list[State] = []
        self.ends: list[State] = []
        while len(self.ends) < SURVEY_GAMES and len(self.positions) < SURVEY_DECISIONS:
            self._play(Seeded(len(self.ends)))
        positions, seats = self.positions or self.ends, range(game.players)
        some = self.positions[:: len(positions) // 200 + 1]
        self.choices = any(len(state.moves()) > 1 for state in self.positions)
        self.decisions = len(positions) / len(self.ends)
        self.turns = max(1.0, fmean(end.turns for end in self.ends))
        lead = game.played_for.lead
        leads = [lead(end, seat) for end in self.ends for seat in seats]
        self.middle, self.spread = fmean(leads), deviation(leads) or 1.0
        self.stakes = game.played_for.spread_by(leads)
        moving = sum(lead(state, 0) != lead(positions[0], 0) for state in some)
        self.lucky = self._lucky(some)
        # What it costs to copy a state and make a move, and to try every move of a decision.
        self.step = 8 + 0.3 * fmean(_size(getattr(s, "__dict__", {})) for s in positions[::10])
        self.step += WATCHING * getattr(positions[0], "KEEPS_SECRETS", False)
        self.trial = self.step * fmean([self.trials(state.moves()) for state in some] or [1])
        # A simulation of a long game stops early, if the score tells how that game is going.
        alone = game.one_side and not game.played_for.by_score
        self.stops = self.decisions > SHORT and moving > len(some) / 4 and not alone
        self.careful = self.decisions * self.trial < 4 * SIMULATION
        onward = 0 if self.stops else self.trial if self.careful else self.step
        ahead = min(self.decisions, game.horizon * self.decisions / self.turns)
        cost = 3 * self.step + ahead * self.trial + onward * self.decisions / 2
        self.affordable = min(1.0, SIMULATION / cost)  # the share of a search's budget

    def _play(self, chance: Seeded) -> None:
        state = self.game.deal(chance)
        for _ in range(LONGEST):
            if state.over:
                break
            self.positions.append(state.copy())
            moves = state.moves()
            state.apply(moves[chance.pick(len(moves), "bot")], chance)
        self.ends.append(state)

    def _lucky(self, positions: list[State]) -> set[str]:
        """The kinds of move whose gain depends on the dice, or on what the mover cannot see."""
        lucky, probes = set[str](), Counter[str]()
        for at, state in enumerate(positions[::-1]):
            for move in {move.kind: move for move in state.moves()}.values():
                if move.kind not in lucky and probes[move.kind] < PROBES:
                    probes[move.kind] += 1
                    lucks = [Seeded(4 * at + trial) for trial in range(4)]
                    if len({_try(sample(state, state.seat, c), move, c) for c in lucks}) > 1:
                        lucky.add(move.kind)
        return lucky

    def trials(self, moves: Sequence[Move]) -> int:
        return sum(TRIALS if move.kind in self.lucky else 1 for move in moves)

    def outcomes(self, state: State, moves: list[Move], luck: Chance) -> list[tuple[float, float]]:
        """Each move's mean lead one move on, and how often it wins at once less how often it loses.

        Only what the seat to move can see goes into them.
        """
        dealt = [state]
        if self.game.secrets:
            deals = DEALS if any(move.kind in self.lucky for move in moves) else 1
            dealt = [sample(state, state.seat, luck) for _ in range(deals)]
        found = []
        for move in moves:
            if move.kind in self.lucky:
                tried = [_try(dealt[n % len(dealt)].copy(), move, Spread(n)) for n in range(TRIALS)]
                leads, ends = zip(*tried, strict=True)
                found.append((sum(leads) / TRIALS, sum(ends) / TRIALS))
            else:
                found.append(_try(dealt[0].copy(), move, luck))
        return found

    def rate(self, state: State, moves: list[Move]) -> list[float]:
        """Much as `Game.rate` does, but with one trial of a move that needs no more."""
        outcomes = self.outcomes(state, moves, Seeded(state.turns))
        return [ahead + WIN * end for ahead, end in outcomes]

    def scaled(self, state: State) -> list[float]:
        """The scores on the scale of a chance of winning, for a game that is played for them."""
        return [0.5 + (score - self.middle) / self.stakes.whole for score in state.scores()]

    def unscaled(self, chance: float) -> float:
        return self.middle + (chance - 0.5) * self.stakes.whole

    def chances(self, state: State) -> list[float]:
        """Each seat's rough chance of winning. A lead counts for more as the end comes near."""
        game = self.game
        if state.over or game.one_side:
            return result(state)
        doubt = self.spread * sqrt(max(0.25, 1 - state.turns / self.turns))
        odds = [
            logistic(1.7 * game.played_for.lead(state, side[0]) / doubt) for side in game.rivals
        ]
        return game.by_seat([one / sum(odds) for one in odds])

    def play_on(self, state: State, chance: Chance) -> None:
        """The rest of a simulation, after its horizon."""
        for _ in range(0 if self.stops else int(3 * self.decisions) + SHORT):
            if state.over:
                break
            moves = state.moves()
            if self.careful and len(moves) > 1:
                ratings = self.rate(state, moves)
                moves = [move for at, move in enumerate(moves) if ratings[at] == max(ratings)]
            state.apply(moves[chance.pick(len(moves), "ties")], chance)


def _try(state: State, move: Move, chance: Chance) -> tuple[float, float]:
    seat, stakes = state.seat, state.game.played_for
    state.apply(move, chance)
    return stakes.lead(state, seat), stakes.verdict(state, seat)


@lru_cache(maxsize=16)
def survey(game: Game) -> Survey:
    return Survey(game)


def stakes_in(game: Game) -> Objective:
    """With a score's scale taken from random play, for when no better games are at hand."""
    return survey(game).stakes if game.played_for.by_score else game.played_for
