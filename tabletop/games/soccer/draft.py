"""Buying players: two cards at a time, shared out within each team's limits."""

from ...engine.chance import Chance
from ...engine.pieces import Move
from .box import TAKE_BOTH, TAKE_NEITHER, Box, Footballer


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

    def turn_up(self, chance: Chance) -> bool:
        """The next two cards. False once both teams are full."""
        keepers = self.keeper_places[0] + self.keeper_places[1]
        cards = keepers + self.field_places[0] + self.field_places[1]
        if not cards:
            return False
        for left in (cards, cards - 1):
            if keepers and chance.pick(left, "deck") < keepers:
                keepers -= 1
                self.offer.append(chance.draw(self.keepers, "deck"))
            else:
                self.offer.append(chance.draw(self.outfield, "deck"))
        return True

    def choices(self, seat: int) -> list[Move]:
        """The ways to share the offer that leave neither team over a limit."""
        first, second = self.offer
        for_first = self.keeper_places if first.keeper else self.field_places
        for_second = self.keeper_places if second.keeper else self.field_places
        needed, other = 2 if for_first is for_second else 1, 1 - seat  # to have both
        choices: list[Move] = []
        if for_first[seat] >= needed and for_second[seat] >= needed:
            choices.append(TAKE_BOTH)
        if for_first[seat] and for_second[other]:
            choices.append(first.buy)
        if for_second[seat] and for_first[other] and second is not first:
            choices.append(second.buy)
        if for_first[other] >= needed and for_second[other] >= needed:
            choices.append(TAKE_NEITHER)
        return choices

    def split(self, move: Move) -> tuple[list[Footballer], list[Footballer]]:
        """The cards that a choice takes, and those that it leaves to the other team."""
        first, second = self.offer
        if move.data == 1:
            return ([first], [second]) if move.card is first else ([second], [first])
        return ([first, second], []) if move.data else ([], [first, second])

    def copy_to(self, other: "Draft") -> None:
        other.keepers = self.keepers.copy()
        other.outfield = self.outfield.copy()
        other.offer = self.offer.copy()
        other.keeper_places = self.keeper_places.copy()
        other.field_places = self.field_places.copy()
