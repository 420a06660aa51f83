"""Buying players: two cards at a time, shared out within each team's limits."""

from typing import Final

from ...engine.chance import Chance
from ...engine.pieces import Move, distinct
from .box import TAKE_BOTH, TAKE_NEITHER, Box, Footballer

OFFERED: Final = 2


class Draft:
    """The deck is two bags, so that a larger sheet still deals exactly two teams."""

    __slots__ = ("field_places", "keeper_places", "keepers", "offer", "outfield")

    def __init__(self, box: Box) -> None:
        self.keepers: list[Footballer] = box.keepers.copy()
        self.outfield: list[Footballer] = box.outfield.copy()
        self.offer: list[Footballer] = []
        self.keeper_places = [1, 1]  # still free, by seat
        self.field_places = [box.field_players, box.field_players]

    def places(self) -> int:
        """In both teams together."""
        keepers, field = self.keeper_places, self.field_places
        return keepers[0] + keepers[1] + field[0] + field[1]

    def turn_up(self, chance: Chance) -> None:
        cards, keepers = self.places(), self.keeper_places[0] + self.keeper_places[1]
        for _ in range(OFFERED):
            if keepers and chance.pick(cards, "deck") < keepers:
                keepers -= 1
                self.offer.append(chance.draw(self.keepers, "keepers"))
            else:
                self.offer.append(chance.draw(self.outfield, "field players"))
            cards -= 1

    def has_room(self, seat: int, keepers: int, field_players: int) -> bool:
        return keepers <= self.keeper_places[seat] and field_players <= self.field_places[seat]

    def choices(self, seat: int) -> list[Move]:
        """The ways to share the offer that leave neither team over a limit."""
        keepers = int(self.offer[0].keeper) + int(self.offer[1].keeper)
        field = OFFERED - keepers
        choices = [TAKE_BOTH] if self.has_room(seat, keepers, field) else []
        for card in distinct(self.offer):
            mine = int(card.keeper)
            if self.has_room(seat, mine, 1 - mine) and self.has_room(
                1 - seat, keepers - mine, field - 1 + mine
            ):
                choices.append(card.buy)
        if self.has_room(1 - seat, keepers, field):
            choices.append(TAKE_NEITHER)
        return choices

    def split(self, move: Move) -> tuple[list[Footballer], list[Footballer]]:
        """The cards that a choice takes, and those that it leaves to the other team."""
        first, second = self.offer
        if move.data == 1:
            return ([first], [second]) if move.card is first else ([second], [first])
        return ([first, second], []) if move.data else ([], [first, second])

    def fill_place(self, seat: int, card: Footballer) -> None:
        self.offer.remove(card)
        (self.keeper_places if card.keeper else self.field_places)[seat] -= 1

    def copy_to(self, other: "Draft") -> None:
        other.keepers = self.keepers.copy()
        other.outfield = self.outfield.copy()
        other.offer = self.offer.copy()
        other.keeper_places = self.keeper_places.copy()
        other.field_places = self.field_places.copy()
