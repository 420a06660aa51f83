"""One player's board: the car, its upgrades, the garage and the hand."""

from typing import Final

from .components import GARAGE, ClutchCard
from .race import Racer

FORCED_REBUILD: Final = 3
VOLUNTARY_REBUILD: Final = 2

# A seat that knows of a card in a hand or garage, and the card. See clues.py.
Clue = tuple[int, ClutchCard | None]


class Driver:
    __slots__ = (
        "blowups", "car", "clues", "garage", "hand", "old_cars", "r", "races", "rebuilding",
        "rebuilds", "stored", "upgrades", "won", "workshop",
    )  # fmt: skip

    def __init__(self, car: ClutchCard) -> None:
        self.car = car
        self.r = car.r
        self.old_cars: list[ClutchCard] = []
        self.upgrades: list[ClutchCard] = []
        self.garage: ClutchCard | None = None  # the Advanced Garage, once it is bought
        self.workshop: list[ClutchCard] = []  # that card, and the garage's upgrades
        self.stored: list[ClutchCard] = []
        self.hand: list[ClutchCard] = []  # with copies side by side
        self.clues: list[Clue] = []
        self.won: list[ClutchCard] = []  # race cards
        self.rebuilding = 0  # turns still to skip
        self.races = 0
        self.blowups = 0
        self.rebuilds = 0  # voluntary ones

    def take(self, card: ClutchCard) -> None:
        """Into the hand, beside any copy of it."""
        if card in self.hand:
            self.hand.insert(self.hand.index(card), card)
        else:
            self.hand.append(card)

    def held(self) -> list[ClutchCard]:
        """Each card in the hand once: its copies, which lie beside it, are one choice."""
        cards: list[ClutchCard] = []
        neighbour: ClutchCard | None = None
        for card in self.hand:
            if card is not neighbour:
                cards.append(card)
            neighbour = card
        return cards

    def hp(self) -> int:
        """In a race, which is the only time that upgrades count."""
        hp = self.car.hp
        for card in self.upgrades + self.workshop:
            hp += card.hp
        return hp

    def wear(self) -> int:
        """What upgrades add to the damage of each race. Below 0, they protect the engine."""
        wear = 0
        for card in self.upgrades + self.workshop:
            wear -= card.r
        return wear

    def racer(self, seat: int) -> Racer:
        tuning = wear = 0
        for card in self.upgrades + self.workshop:
            tuning += card.hp
            wear -= card.r
        racer = Racer(seat, self.car.hp + tuning, tuning, self.r, self.car.r, wear)
        racer.stage = self.car.stage
        return racer

    def repair(self, r: int) -> None:
        self.r = min(self.car.r, self.r + r)

    def rebuild_turns(self, forced: bool) -> int:
        turns = FORCED_REBUILD if forced else VOLUNTARY_REBUILD
        for card in self.workshop:
            turns += card.rebuild + (card.forced_rebuild if forced else 0)
        return turns if turns > 1 else 1

    def can_fit(self, card: ClutchCard) -> bool:
        if card.stage:
            return card.stage == self.car.stage and card not in self.upgrades
        return card.kind == "garage-upgrade" and card not in self.workshop

    def cash_for(self, pile: int) -> list[ClutchCard]:
        """Taking cash from the garage is free, and a car that is being replaced can spare parts."""
        cards = self.hand + self.stored
        if pile != GARAGE:
            cards += self.upgrades
        return [card for card in cards if card.cash]

    def copy(self) -> "Driver":
        other = Driver(self.car)
        other.r = self.r
        other.old_cars = self.old_cars.copy()
        other.upgrades = self.upgrades.copy()
        other.garage = self.garage
        other.workshop = self.workshop.copy()
        other.stored = self.stored.copy()
        other.hand = self.hand.copy()
        other.clues = self.clues.copy()
        other.won = self.won.copy()
        other.rebuilding = self.rebuilding
        other.races = self.races
        other.blowups = self.blowups
        other.rebuilds = self.rebuilds
        return other


def worth(cards: list[ClutchCard]) -> int:
    cash = 0
    for card in cards:
        cash += card.cash
    return cash


def least_wasteful(cards: list[ClutchCard], price: int) -> list[ClutchCard]:
    """The cards that overpay least. Among equals: the fewest upgrades, then the most small notes.

    The cards must be worth the price.
    """
    ways: dict[int, tuple[int, list[ClutchCard]]] = {0: (0, [])}  # by sum: its regret and cards
    best = worth(cards)
    for card in cards:
        regret = 1000 if card.stage else -1
        for paid, (so_far, used) in ways.copy().items():
            total = paid + card.cash
            if total <= best and (total not in ways or so_far + regret < ways[total][0]):
                ways[total] = (so_far + regret, [*used, card])
                if total >= price:
                    best = total
    return ways[best][1]
