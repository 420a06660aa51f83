"""How often a bot makes each move, found without sampling."""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from random import Random
from typing import Any

from ..bots import BotLike, bot
from ..bots.base import Bot, FunctionBot, GreedyBot, RandomBot
from ..bots.lookahead import best_moves
from ..engine.chance import Chance, whole_weights
from ..engine.declared.advice import is_own
from ..engine.game import Game
from ..engine.keys import frozen
from ..engine.odds import outcomes
from ..engine.pieces import Move
from ..engine.state import State, view_of
from ..support.errors import TabletopError, quote
from .solution import SolvedBot

# What an ordinary key settles, so that reading it splits no position.
SETTLED = frozenset({"seat", "to_move", "over", "winners", "names", "scores"})


class ReadMoreError(Exception):
    """A bot read a part of the view that the positions so far were not told apart by."""


class Watched(dict[str, Any]):
    """A view that notes which of its entries are read."""

    read: set[str]

    def __getitem__(self, name: str) -> Any:
        self.read.add(name)
        return super().__getitem__(name)

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self else default  # noqa: SIM401

    def __iter__(self) -> Iterator[str]:  # so that dict(view) and **view read each entry
        return super().__iter__()

    def items(self) -> Any:
        return [(name, self[name]) for name in self]

    def values(self) -> Any:
        return [self[name] for name in self]

    def copy(self) -> dict[str, Any]:
        return dict(self.items())


class Branching(Random):
    """A bot's `rng`, whose every pick is followed."""

    chance: Chance

    def _randbelow(self, n: int) -> int:
        return self.chance.pick(n)

    def random(self, *_: Any) -> Any:
        raise TabletopError(
            "Exact play can follow rng.choice, randrange, sample and shuffle, but not rng.random. "
            "Return a dict of moves to weights instead."
        )

    getrandbits = random


class Players:
    """The bot in each seat, as a policy."""

    def __init__(self, game: Game, bots: Sequence[BotLike]) -> None:
        counts = game.players, len(game.sides)
        if isinstance(bots, str) or not isinstance(bots, Sequence) or len(bots) not in counts:
            raise TabletopError(f"Give {game.players} bots, one a seat, not {quote(bots)}.")
        made = [bot(one, 0) for one in bots]
        if len(made) < game.players:
            sides = {seat: at for at, side in enumerate(game.sides) for seat in side}
            made = [made[sides[seat]] for seat in range(game.players)]
        for one in made:
            known = isinstance(one, RandomBot | GreedyBot | FunctionBot | SolvedBot)
            if not known or (isinstance(one, FunctionBot) and one.imagines):
                raise TabletopError(
                    f"The {one.name} bot goes by samples, so its play cannot be counted. Use "
                    "random, greedy, a solve's bot or a function, or else tt.simulate."
                )
        self.bots = made
        self.watched: list[str] = []  # entries of the view that the key may leave out
        self._own_key = is_own(type(game.new_state()), "key")
        self._rng = Branching(0)

    def detail(self, state: State) -> Hashable:
        """What must be told apart beside the key: the scores, and all that the bots go by."""
        scores = tuple(state.scores())
        if not self.watched:
            return scores
        views = [view_of(state, seat) for seat in range(len(self.bots))]
        return scores, frozen([view.get(name) for view in views for name in self.watched])

    def policy(self, state: State) -> list[tuple[Move, Fraction]]:
        player, moves = self.bots[state.seat], state.moves()
        if len(moves) == 1:
            return [(moves[0], Fraction(1))]
        values, weights = whole_weights(self._weights(player, state, moves))
        return [(move, Fraction(w, sum(weights))) for move, w in zip(values, weights, strict=True)]

    def _weights(self, player: Bot, state: State, moves: list[Move]) -> dict[Move, Any]:
        if isinstance(player, SolvedBot):
            return player.solution.policy(state)
        if isinstance(player, GreedyBot):
            if player.style:
                player.decide(state, moves)  # refuses a style that the game lacks
            return dict.fromkeys(best_moves(state, moves, player.style), 1)
        if not isinstance(player, FunctionBot):
            return dict.fromkeys(moves, 1)
        read: set[str] = set()

        def decide(chance: Chance) -> Move:
            view = Watched(view_of(state, state.seat))
            view.read, self._rng.chance = read, chance
            chosen = player.function(view, list(moves), self._rng)
            return player.legal(chance.take(chosen) if isinstance(chosen, dict) else chosen, moves)

        found = outcomes(decide)
        if new := (read - SETTLED if self._own_key else read & {"turns"}) - set(self.watched):
            self.watched += sorted(new)
            raise ReadMoreError
        return found
