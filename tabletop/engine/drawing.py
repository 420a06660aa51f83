"""Luck for playtests that follow the cards."""

from typing import TypeVar

from .chance import Seeded
from .pieces import Card

T = TypeVar("T")


class Drawing(Seeded):
    """Seeded luck that notes the cards drawn, and can pass one over as if it were not there.

    It does so every time, or with `only` just that once, counted from 0.
    """

    def __init__(self, seed: int, without: str = "", only: int = -1) -> None:
        super().__init__(seed)
        self.without = without
        self.only = only
        self.met = -1
        self.drawn: list[Card] = []

    def draw(self, pile: list[T], stream: str = "pile") -> T:
        at = self.pick(len(pile), stream)
        if self.without and str(pile[at]) == self.without:
            others = [place for place, item in enumerate(pile) if str(item) != self.without]
            self.met += 1
            if others and self.only in (-1, self.met):
                at = others[self.pick(len(others), "instead")]
        item = pile.pop(at)
        if isinstance(item, Card):
            self.drawn.append(item)
        return item
