"""How a trained player chooses: each feature of a move has a weight that depends on the view."""

from math import exp
from typing import Any, NamedTuple

import numpy as np

from ...engine.chance import Chance
from ...engine.declared.layout import layout_of
from ...engine.game import Game
from ...engine.pieces import Move
from ...engine.state import State, view_of
from ...support.errors import TabletopError
from ..base import Bot
from ..unrated import survey
from .features import FLAG, Reader, move_features
from .fitting import Floats

MOST_NUMBERS, MOST_FLAGS, MOST_MOVE_FEATURES = 200, 300, 300
GAIN, END = 0, 1  # the rows for what a move does at once to the lead, and to the game
MIXED = 0.4  # with secrets, moves this likely beside the best are played too, so as not to be read

Sparse = list[tuple[int, float]]


class Choice(NamedTuple):
    """One decision, as the policy saw it."""

    view: Floats
    moves: list[Sparse]
    chances: list[float]


class Policy:
    """Features get their places in `weights` as they are first met, while `learning`."""

    def __init__(self, game: Game) -> None:
        found = survey(game)
        some = found.positions[:: len(found.positions) // 150 + 1]
        self.game = game.name
        views = [view_of(state, state.seat) for state in some]
        self.reader = Reader(views, game.seats, layout_of(game.new_state()).declared)
        self.unit = found.spread / 2
        self.learning = True
        self.columns = {"always": 0}
        self.flags = 0
        self.rows = {"gain": GAIN, "end": END}
        self.weights: Floats = np.zeros((MOST_MOVE_FEATURES, MOST_NUMBERS + MOST_FLAGS))
        self.weights[END, 0] = 5
        self._moves: dict[str, Sparse] = {}

    def see(self, state: State) -> Floats:
        seat, columns = state.seat, self.columns
        values = [0.0] * len(columns)
        values[0] = 1.0
        for name, value in self.reader.read(
            view_of(state, seat), state.game.played_for.lead(state, seat)
        ).items():
            at = columns.get(name)
            if at is not None:
                values[at] = value
            elif self.learning and self._room_for(name):
                columns[name] = len(values)
                values.append(value)
        return np.array(values)

    def _room_for(self, name: str) -> bool:
        if FLAG not in name:
            return len(self.columns) - self.flags < MOST_NUMBERS
        room = self.flags < MOST_FLAGS
        self.flags += room
        return room

    def _features(self, move: Move) -> Sparse:
        if not self.learning or move.key not in self._moves:  # a variant's card may differ
            named = move_features(move)
            for name in named if self.learning else ():
                # The last places are kept for features that moves share.
                if len(self.rows) < MOST_MOVE_FEATURES - 60 * name.startswith("key"):
                    self.rows.setdefault(name, len(self.rows))
            found = [(self.rows[name], value) for name, value in named.items() if name in self.rows]
            if not self.learning:
                return found
            self._moves[move.key] = found
        return self._moves[move.key]

    def weigh(self, state: State, moves: list[Move], luck: Chance) -> Choice:
        view, now = self.see(state), state.game.played_for.lead(state, state.seat)
        outcomes = survey(state.game).outcomes(state, moves, luck)
        features = [
            [*self._features(move), (GAIN, (ahead - now) / self.unit), (END, end)]
            for move, (ahead, end) in zip(moves, outcomes, strict=True)
        ]
        worth = (self.weights[: len(self.rows), : len(view)] @ view).tolist()
        merits = [sum([worth[row] * value for row, value in one]) for one in features]
        top = max(merits)
        odds = [exp(merit - top) for merit in merits]
        total = sum(odds)
        return Choice(view, features, [one / total for one in odds])

    def fix(self, weights: Floats) -> None:
        """End the learning."""
        self.weights = weights[: len(self.rows), : len(self.columns)].copy()
        self.learning, self._moves = False, {}


def by_lot(weights: list[float], luck: Chance) -> int:
    ticket = (luck.pick(1 << 24, "bot") + 0.5) / (1 << 24) * sum(weights)
    for at, weight in enumerate(weights):
        ticket -= weight
        if ticket < 0:
            return at
    return weights.index(max(weights))


class TrainedBot(Bot):
    """What `train` returns. `games` is how many it learnt from."""

    def __init__(self, policy: Policy, games: int, seed: int = 0) -> None:
        super().__init__("trained", seed)
        self.policy = policy
        self.games = games

    def decide(self, state: State, moves: list[Move]) -> Move:
        if state.game.name != self.policy.game:
            raise TabletopError(f"This bot learnt {self.policy.game}, not {state.game.name}.")
        if len(moves) == 1:
            return moves[0]
        chances = self.policy.weigh(state, moves, self.luck).chances
        least = max(chances) * (MIXED if state.game.secrets else 0.999)
        return moves[by_lot([p * (p >= least) for p in chances], self.luck)]

    def reseeded(self, seed: int) -> Bot:
        return TrainedBot(self.policy, self.games, seed)

    def __reduce__(self) -> tuple[Any, ...]:
        return TrainedBot, (self.policy, self.games, self.seed)
