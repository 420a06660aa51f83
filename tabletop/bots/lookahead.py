"""One simulation: quick play from a sampled state, cut short by an estimate of who will win.

A game that writes `rate` is played and estimated as it says. Any other has a `Judge`.
"""

from collections.abc import Sequence
from typing import Any, Final

from ..engine.chance import Chance, Seeded
from ..engine.game import Game
from ..engine.pieces import Move
from ..engine.state import State, result
from .judging.judge import SIMULATION, Judge, untrained
from .tactics import Tactics
from .unrated import survey

MAX_DECISIONS: Final = 5_000  # stops a simulation of a game that greedy play would never end
# Python versions differ in the last bit of a sum of floats, and that must never decide a move.
PLACES: Final = 9
ROUNDING: Final = 1e-9


def best_moves(state: State, moves: list[Move], style: str = "") -> list[Move]:
    """Those that the game's greedy judgement rates highest."""
    return moves if len(moves) == 1 else _top(moves, state.game.rate(state, moves, style))


def _top(moves: list[Move], ratings: list[float]) -> list[Move]:
    top = max(ratings) - ROUNDING
    return [moves[at] for at in range(len(moves)) if ratings[at] >= top]


class Lookahead:
    """`guide` is a bot to make the moves. A trained one also brings its values."""

    def __init__(self, game: Game, guide: Any = None) -> None:
        self.game = game
        self.judge: Judge | None = None
        self.player: Any = None
        if hasattr(guide, "judge"):
            self.judge = guide.judge(game)
        else:
            self.judge, self.player = None if game.writes_rate else untrained(game), guide
        self.horizon: int = self.judge.horizon if self.judge else game.horizon

    def soundest(self, state: State, moves: list[Move], budget: int) -> list[Move]:
        """All of them, unless a win or a loss can be proved for a third of a search's cost."""
        game = self.game
        if not self.judge or self.judge.survey.has_luck or game.secrets:
            return moves
        if len(game.sides) != 2 or game.played_for.by_score:
            return moves
        return Tactics(int(budget * SIMULATION / 3 / self.judge.survey.step)).soundest(state, moves)

    def ratings(self, state: State, moves: list[Move], style: str = "") -> list[float]:
        if self.judge:
            return self.judge.rate(state, moves, Seeded(state.turns))
        return self.game.rate(state, moves, style)

    def move(self, state: State, chance: Chance, style: str = "") -> Move:
        moves = state.moves()
        if len(moves) > 1 and self.player:
            chosen: Move = self.player.decide(state, moves)
            return chosen
        best = moves if len(moves) == 1 else _top(moves, self.ratings(state, moves, style))
        return best[0] if len(best) == 1 else best[chance.pick(len(best), "ties")]

    def play_until(
        self, state: State, chance: Chance, until: int, seat: int = -1, style: str = ""
    ) -> None:
        """Play on, and `seat` in a style, until `until` turns are done or the game is."""
        for _ in range(MAX_DECISIONS):
            if state.over or state.turns >= until:
                break
            state.apply(self.move(state, chance, style if state.seat == seat else ""), chance)

    def chances(self, state: State, chance: Chance, until: int) -> Sequence[float]:
        """Each seat's chance once `until` turns are done, or at the end if there is no estimate."""
        self.play_until(state, chance, until)
        if self.judge:
            if not self.judge.writes_estimate:
                self.judge.play_on(state, chance)
            return self.judge.chances(state)
        for _ in range(MAX_DECISIONS):
            if state.over:
                break
            if (chances := self.game.estimate(state)) is not None:
                return chances
            state.apply(self.move(state, chance), chance)
        return result(state)

    def payoffs(self, state: State, chance: Chance, until: int) -> Sequence[float]:
        """What each seat plays for: its chance, or in a game for score that on the same scale."""
        game = self.game
        if not game.played_for.by_score:
            return self.chances(state, chance, until)
        if not self.judge:
            self.play_until(state, chance, game.max_turns)
            return survey(game).scaled(state.scores())
        self.play_until(state, chance, until)
        self.judge.play_on(state, chance)
        return survey(game).scaled(self.judge.scores(state))
