"""What every bot is, and the three simple ones."""

from __future__ import annotations

import random
from collections.abc import Callable, Generator
from typing import Any

from ..engine.chance import LOW_BITS, MULTIPLIER, Seeded, derive
from ..engine.match import Match
from ..engine.native import mypyc_attr
from ..engine.pieces import Move
from ..engine.state import State, view_of
from ..support.errors import TabletopError, quote, suggest
from .imagined import Imagination
from .lookahead import best_moves

# (view, moves, rng), and `imagine` if it names that too. It gives a move, or moves with weights.
BotFunction = Callable[..., Move | dict[Move, Any]]


@mypyc_attr(allow_interpreted_subclasses=True)
class Bot:
    """Picks moves from what its seat can see, with luck of its own and never the game's."""

    def __init__(self, name: str, seed: int) -> None:
        self.name = name
        self.seed = seed
        self.luck = Seeded(seed)

    def choose(self, match: Match) -> Move:
        """A move for the seat whose decision it is."""
        if match.over:
            raise TabletopError("The match is over, so there is no move to choose.")
        return self.decide(match.state, match.moves())

    def decide(self, state: State, moves: list[Move]) -> Move:
        raise NotImplementedError

    def think(self, state: State, moves: list[Move]) -> Generator[float, None, Move]:
        """`decide` in short slices, each yielding the share done, so that a page stays alive."""
        yield 0.0
        return self.decide(state, moves)

    def reseeded(self, seed: int) -> Bot:
        """The same kind of bot for another game."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<{self.name} bot>"


class RandomBot(Bot):
    def __init__(self, seed: int) -> None:
        super().__init__("random", seed)
        self.stream = derive(seed, "bot") + 1

    def decide(self, state: State, moves: list[Move]) -> Move:
        count, x = len(moves), self.stream
        if count == 1:
            return moves[0]
        # `Seeded.pick`, written out: the call was a tenth of a random playout.
        self.stream = x = MULTIPLIER * (x & LOW_BITS) + (x >> 30)
        return moves[x % count]

    def reseeded(self, seed: int) -> Bot:
        return RandomBot(seed)

    def __reduce__(self) -> tuple[Any, ...]:
        return RandomBot, (self.seed,)


class GreedyBot(Bot):
    """Takes the move that its game rates highest, and breaks ties by lot."""

    def __init__(self, seed: int, style: str = "") -> None:
        super().__init__(f"greedy:{style}" if style else "greedy", seed)
        self.style = style

    def decide(self, state: State, moves: list[Move]) -> Move:
        game = state.game
        if self.style and self.style not in game.styles:
            nearest = suggest(self.style, game.styles)
            raise TabletopError(f"{game.name} has no style {quote(self.style)}. {nearest}")
        best = best_moves(state, moves, self.style)
        return best[0] if len(best) == 1 else best[self.luck.pick(len(best), "bot")]

    def reseeded(self, seed: int) -> Bot:
        return GreedyBot(seed, self.style)

    def __reduce__(self) -> tuple[Any, ...]:
        return GreedyBot, (self.seed, self.style)


class FunctionBot(Bot):
    """A user's function `(view, moves, rng) -> move`.

    If it has a parameter `imagine`, that makes fair matches for it to look ahead in.
    """

    def __init__(self, function: BotFunction, seed: int) -> None:
        super().__init__(getattr(function, "__name__", type(function).__name__), seed)
        self.function: Callable[..., Any] = function
        self.rng = random.Random(seed)
        self.imagines = _takes_imagine(function)

    def decide(self, state: State, moves: list[Move]) -> Move:
        extra: dict[str, Imagination] = {}
        if self.imagines:
            extra["imagine"] = Imagination(state, self.luck.pick(1 << 30, "imagine"))
        chosen = self.function(view_of(state, state.seat), list(moves), self.rng, **extra)
        if isinstance(chosen, dict):
            chosen = self.luck.take({self.legal(m, moves): w for m, w in chosen.items()})
        return self.legal(chosen, moves)

    def legal(self, chosen: object, moves: list[Move]) -> Move:
        for move in moves:
            if move == chosen:
                return move
        raise TabletopError(f"The bot {self.name} gave {quote(chosen)}, not one of its moves.")

    def reseeded(self, seed: int) -> Bot:
        return FunctionBot(self.function, seed)

    def __reduce__(self) -> tuple[Any, ...]:
        return FunctionBot, (self.function, self.seed)


def _takes_imagine(function: BotFunction) -> bool:
    from inspect import signature

    try:
        shape = signature(function)
    except ValueError:  # a built-in that does not say
        return False
    extra = {"imagine": None} if "imagine" in shape.parameters else {}
    try:
        shape.bind(None, None, None, **extra)
    except TypeError:
        raise TabletopError(
            f"A bot takes (view, moves, rng) or (view, moves, rng, imagine), not {shape}."
        ) from None
    return bool(extra)
