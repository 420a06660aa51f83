"""What `solve` returns, and the bot that plays it."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from ..bots.base import Bot
from ..engine.game import Game
from ..engine.match import Match
from ..engine.pieces import Move, Rows
from ..engine.state import State
from ..support.errors import TabletopError, quote
from ..support.markup import html
from .distribution import Number


class Solution:
    """Best play. `value` is by seat, and the truth is within `error` of each."""

    def __init__(
        self, game: Game, value: tuple[Number, ...], error: Number, positions: int
    ) -> None:
        self.game = self._checked = game
        self.value = value
        self.error = error
        self.positions = positions

    def values(self, match: Match | State) -> dict[Move, Number]:
        """Each legal move's value to the mover, with best play after it."""
        state = self.state_of(match)
        return {} if state.over else self._values(state)

    def policy(self, match: Match | State) -> dict[Move, Number]:
        """The moves that the bot makes here, each with how often."""
        state = self.state_of(match)
        return {} if state.over else self._policy(state)

    @property
    def bot(self) -> Bot:
        return SolvedBot(self, 0)

    def state_of(self, match: Match | State) -> State:
        if not isinstance(match, Match | State):
            raise TabletopError(f"Give a match or a state, not {quote(match)}.")
        game = match.game
        if game is not self._checked:
            if not is_same(game, self.game):
                raise TabletopError(
                    f"This solves {self.game!r} with the options {quote(self.game.options)}, "
                    "and no other game, options or cards. Solve this one too."
                )
            self._checked = game
        return match.state if isinstance(match, Match) else match

    def _values(self, state: State) -> dict[Move, Number]:
        raise NotImplementedError

    def _policy(self, state: State) -> dict[Move, Number]:
        raise NotImplementedError

    def _repr_html_(self) -> str:
        title = f"Best play of {self.game.heading()}"
        return html(title, value_rows(self.value), accuracy(self.error, self.positions))

    def __repr__(self) -> str:
        found = summary(self.value, self.error, self.positions)
        return f"<Best play of {self.game.heading()}: {found}>"


def is_same(game: Game, other: Game) -> bool:
    return game.name == other.name and game.settings() == other.settings()


def value_rows(value: tuple[Number, ...]) -> Rows:
    return [
        {"Seat": seat, "Value": f"{float(one):.4f}".replace("-", "−")}
        | ({"Exactly": str(one)} if isinstance(one, Fraction) and one.denominator < 10**4 else {})
        for seat, one in enumerate(value)
    ]


def accuracy(error: Number, positions: int) -> str:
    near = "Right to the places shown" if error < 5e-5 else f"Within {float(error):.1g}"
    return f"{near if error else 'Exact'}, from {positions:,} positions."


def summary(value: tuple[Number, ...], error: Number, positions: int) -> str:
    short = all(isinstance(v, Fraction) and v.denominator < 10_000 for v in value)
    values = ", ".join(str(v) if short else f"{float(v):.6f}" for v in value)
    within = f"within {float(error):.1g}" if error else "exactly"
    return f"{values} {within}, from {positions:,} positions"


class SolvedBot(Bot):
    def __init__(self, solution: Solution, seed: int) -> None:
        super().__init__("best", seed)
        self.solution = solution

    def decide(self, state: State, moves: list[Move]) -> Move:
        return moves[0] if len(moves) == 1 else self.luck.take(self.solution.policy(state))

    def reseeded(self, seed: int) -> Bot:
        return SolvedBot(self.solution, seed)

    def __reduce__(self) -> tuple[Any, ...]:
        return SolvedBot, (self.solution, self.seed)
