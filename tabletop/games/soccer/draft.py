"""Buying players: two cards at a time, shared out within each team's limits."""

from ...engine.chance import Chance
from ...engine.native import mypyc_attr
from ...engine.pieces import Move
from .components import TAKE_BOTH, TAKE_NEITHER, Components, PlayerCard


@mypyc_attr(serializable=True)  # so that a solve can send it to a worker
class Draft:
    __slots__ = ("deck", "field_places", "keeper_places", "offer")

    def __init__(self, box: Components) -> None:
        self.deck: list[PlayerCard] = []
        self.offer: list[PlayerCard] = []
        self.keeper_places = [1, 1]  # still free, by seat
        self.field_places = [box.field_players, box.field_players]

    @property
    def keepers(self) -> list[PlayerCard]:
        return [card for card in self.deck if card.keeper]

    @property
    def outfield(self) -> list[PlayerCard]:
        return [card for card in self.deck if not card.keeper]

    def make_deck(self, box: Components, chance: Chance) -> None:
        """Exactly two teams. A larger sheet's spare cards are put aside at random, face up."""
        for cards, needed in ((box.keepers, 2), (box.outfield, 2 * box.field_players)):
            pile = cards.copy()
            while len(pile) > needed:
                chance.draw(pile, "spares")
            self.deck += pile

    def turn_up(self, chance: Chance) -> None:
        self.offer = [chance.draw(self.deck, "deck"), chance.draw(self.deck, "deck")]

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

    def split(self, move: Move) -> tuple[list[PlayerCard], list[PlayerCard]]:
        """The cards that a choice takes, and those that it leaves to the other team."""
        first, second = self.offer
        if move.data == 1:
            return ([first], [second]) if move.card is first else ([second], [first])
        return ([first, second], []) if move.data else ([], [first, second])

    def copy_to(self, other: "Draft") -> None:
        other.deck = self.deck.copy()
        other.offer = self.offer.copy()
        other.keeper_places = self.keeper_places.copy()
        other.field_places = self.field_places.copy()
