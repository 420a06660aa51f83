"""A bot with one habit changed, to find what that habit is worth."""

from collections.abc import Callable, Collection

from ...bots import BotLike, bot
from ...bots.base import Bot
from ...engine.pieces import Move, Row
from ...engine.state import State, view_of
from ...support.errors import TabletopError, quote

Rule = Callable[[Row, list[Move]], Move | None]


class Overruled(Bot):
    def __init__(self, usual: Bot, kinds: frozenset[str], rule: Rule) -> None:
        super().__init__(getattr(rule, "__name__", "overruled"), usual.seed)
        self.usual, self.kinds, self.rule = usual, kinds, rule

    def decide(self, state: State, moves: list[Move]) -> Move:
        move = self.usual.decide(state, moves)
        if move.kind not in self.kinds:
            return move
        instead = self.rule(view_of(state, state.seat), list(moves))
        if instead is not None and instead not in moves:
            raise TabletopError(f"The rule {self.name} gave {quote(instead)}, not a legal move.")
        return move if instead is None else instead

    def reseeded(self, seed: int) -> Bot:
        return Overruled(self.usual.reseeded(seed), self.kinds, self.rule)

    def __reduce__(self) -> tuple[object, ...]:
        return Overruled, (self.usual, self.kinds, self.rule)


def overrule(usual: BotLike, kinds: str | Collection[str], rule: Rule) -> Bot:
    """A bot that plays as `usual` does, until that would make a move of one of these kinds.

    Then `rule(view, moves)` gives the move to make instead, or None to let it stand.
    """
    if not callable(rule):
        raise TabletopError(f"A rule is a function (view, moves), not {quote(rule)}.")
    return Overruled(bot(usual, 0), frozenset([kinds] if isinstance(kinds, str) else kinds), rule)
