"""A fair way for a user's bot to look ahead."""

from ..engine.chance import Seeded, derive
from ..engine.log import Log
from ..engine.match import Match, Step
from ..engine.pieces import Row
from ..engine.state import State, sample
from ..support.errors import TabletopError, whole_number
from .lookahead import Lookahead


class Imagined(Match):
    """A match that goes on from a real one, with its unseen cards and its luck made up."""

    def __init__(self, state: State, seat: int, seed: int) -> None:
        self.game = state.game
        self.seed = seed
        made_up = sample(state, seat, Seeded(derive(seed, "deal")))
        self._begin([Step(None, None, [], Log(), made_up, {})])

    def play_on(self, turns: int | None = None) -> None:
        """Let greedy bots play every seat until `turns` more turns are done, or to the end."""
        state, chance = self.state.copy(), self._luck()
        more = self.game.max_turns if turns is None else whole_number("turns", turns, 0, 10**9)
        Lookahead(self.game).play_until(state, chance, state.turns + more)
        self.steps.append(Step(None, None, [], Log(), state, chance.streams))

    def chances(self) -> list[float]:
        """Each seat's chance of winning: the game's own estimate, or else one greedy ending."""
        return list(Lookahead(self.game).chances(self.state.copy(), self._luck(), 0))

    def rewound(self, moves: int) -> Match:
        raise TabletopError("An imagined match has no past. Call imagine() again, or undo().")

    def record(self) -> Row:
        raise TabletopError("An imagined match has no past, so it cannot be saved.")

    def _luck(self) -> Seeded:
        chance = Seeded(self.seed)
        chance.streams = self.steps[-1].streams
        return chance


class Imagination:
    """The `imagine` that a bot is given. The same number gives the same cards and dice."""

    def __init__(self, state: State, seed: int) -> None:
        self._seed = seed
        self._state = sample(state, state.seat, Seeded(seed))  # so it holds no secret to find
        self._made = 0

    def __call__(self, number: int | None = None) -> Imagined:
        self._made += 1
        name = f"next {self._made}" if number is None else f"number {number}"
        return Imagined(self._state, self._state.seat, derive(self._seed, name))
