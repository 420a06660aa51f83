"""Luck for playtests that follow the cards."""

from typing import TypeVar

from .chance import Seeded
from .pieces import Card

T = TypeVar("T")


class Drawing(Seeded):
    """Seeded luck that notes the cards drawn, and can pass one over as if it were not there."""

    def __init__(self, seed: int, without: str = "") -> None:
        super().__init__(seed)
        self.without = without
        self.drawn: list[Card] = []

    def draw(self, pile: list[T], stream: str = "pile") -> T:
        at = self.pick(len(pile), stream)
        if self.without and str(pile[at]) == self.without:
            others = [place for place, item in enumerate(pile) if str(item) != self.without]
            at = others[self.pick(len(others), "instead")] if others else at
        item = pile.pop(at)
        if isinstance(item, Card):
            self.drawn.append(item)
        return item
