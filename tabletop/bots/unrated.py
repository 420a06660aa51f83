"""What random play shows of a game with no `rate`. Never compiled.

Costs are counted from the size of a state and never timed, so that a seed fixes every move.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import asinh, sinh
from statistics import fmean
from typing import Any

from ..engine.chance import Chance, Seeded
from ..engine.game import Game
from ..engine.objective import Objective
from ..engine.pieces import Move
from ..engine.spread import TRIALS
from ..engine.state import State, sample
from ..support.statistics import deviation

SURVEY_GAMES, SURVEY_DECISIONS, LONGEST = 40, 1200, 600
PROBES = 40  # of each kind of move, to tell whether luck decides what it gains
SHORT = 24  # decisions in a game that a simulation always plays to its end
WATCHING = 50  # what keeping track of declared secrets adds to a move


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
        self.has_luck = False  # whether any of them rolled or drew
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
        # What it costs to copy a state and make a move, and the trials that a decision takes.
        self.step = 8 + 0.3 * fmean(_size(getattr(s, "__dict__", {})) for s in positions[::10])
        self.step += WATCHING * getattr(positions[0], "KEEPS_SECRETS", False)
        self.width = fmean([self.trials(state.moves()) for state in some] or [1])
        # A simulation of a long game can stop early, if the score tells how that game is going.
        alone = game.one_side and not game.played_for.by_score
        self.is_long = self.decisions > SHORT
        self.stops = self.is_long and moving > len(some) / 4 and not alone

    def _play(self, chance: Seeded) -> None:
        state = self.game.deal(chance)
        for _ in range(LONGEST):
            if state.over:
                break
            self.positions.append(state.copy())
            moves = state.moves()
            state.apply(moves[chance.pick(len(moves), "bot")], chance)
        self.ends.append(state)
        self.has_luck |= bool(chance.streams.keys() - {"bot"})

    def _lucky(self, positions: list[State]) -> set[str]:
        """The kinds of move whose gain depends on the dice, or on what the mover cannot see."""
        lucky, probes = set[str](), Counter[str]()
        for at, state in enumerate(positions[::-1]):
            for move in {move.kind: move for move in state.moves()}.values():
                if move.kind not in lucky and probes[move.kind] < PROBES:
                    probes[move.kind] += 1
                    lucks = [Seeded(4 * at + trial) for trial in range(4)]
                    if len({_outline(sample(state, state.seat, c), move, c) for c in lucks}) > 1:
                        lucky.add(move.kind)
        return lucky

    def trials(self, moves: Sequence[Move]) -> int:
        return sum(TRIALS if move.kind in self.lucky else 1 for move in moves)

    def scaled(self, scores: Sequence[float]) -> list[float]:
        """The scores on the scale of a chance of winning, for a game that is played for them."""
        return [0.5 + (score - self.middle) / self.stakes.whole for score in scores]

    def standard(self, lead: float) -> float:
        """A final lead or score, on a scale that leaves room for far better play than random."""
        return asinh((lead - self.middle) / self.spread)

    def from_standard(self, standard: float) -> float:
        return self.middle + self.spread * sinh(max(-8.0, min(8.0, standard)))

    def unscaled(self, chance: float) -> float:
        return self.middle + (chance - 0.5) * self.stakes.whole


def _outline(state: State, move: Move, chance: Chance) -> tuple[Any, ...]:
    """What a move does to the lead, to whose move it is, and to the state's own numbers."""
    seat, stakes = state.seat, state.game.played_for
    state.apply(move, chance)
    numbers = [one for one in getattr(state, "__dict__", {}).values() if isinstance(one, int)]
    return stakes.lead(state, seat), stakes.verdict(state, seat), state.seat, *numbers


@lru_cache(maxsize=16)
def survey(game: Game) -> Survey:
    return Survey(game)


def stakes_in(game: Game) -> Objective:
    """With a score's scale taken from random play, for when no better games are at hand."""
    return survey(game).stakes if game.played_for.by_score else game.played_for
