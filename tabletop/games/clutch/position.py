"""Where everything lies on the table."""

from collections.abc import Hashable
from typing import Final

from ...engine.game import Game
from ...engine.keys import fields
from ...engine.pieces import Card
from ...engine.state import State
from .components import ClutchCard, Components
from .driver import Driver
from .race import Race

# The phases of a turn, and then those of a race.
DRAW: Final = "draw"
TURN: Final = "turn"
PAY: Final = "pay"
DISCARD: Final = "discard"
RIVAL: Final = "rival"
LAUNCH: Final = "launch"
DUEL: Final = "duel"
GIFT: Final = "gift"

# Fields that never change or only record the past, and so are no part of a key.
RECORDS: Final = frozenset(
    {
        "blowups",
        "plays",
        "box",
        "gifts",
        "last_race",
        "races",
        "rebuilds",
        "sabotages",
        "starter",
        "void_races",
    }
)

UNORDERED: Final = RECORDS | {"deck", "discards"}


class Position(State):
    """The draw deck is two bags, the race cards and the rest, so that no hand can hold a race."""

    __slots__ = (
        "above_races", "acted", "active", "box", "buying", "deck", "discards", "draws", "drivers",
        "gifts", "just_stored", "last_race", "owed", "phase", "race", "race_card", "race_cards",
        "races", "sabotages", "shop", "starter", "taken_back", "void_races",
    )  # fmt: skip

    def __init__(self, game: Game, box: Components) -> None:
        super().__init__(game)
        self.box = box
        self.drivers: list[Driver] = []
        self.shop: list[list[ClutchCard]] = []
        self.deck: list[ClutchCard] = []
        self.race_cards: list[ClutchCard] = []
        self.above_races = 0  # how many of the deck's cards the race cards are shuffled among
        self.discards: list[ClutchCard] = []
        self.starter = 0
        self.active = 0  # whose turn it is
        self.phase = TURN
        self.draws = 0  # still to make this turn
        self.acted = False  # whether the turn's significant action is spent
        self.just_stored = 0  # cards put in the garage this turn, which lie last in it
        self.taken_back = 0  # how often one of those has come out again
        self.buying = 0  # the shop's pile that is being paid for
        self.owed = 0
        self.race_card: ClutchCard | None = None  # drawn, and not yet won or void
        self.race: Race | None = None
        self.last_race: Race | None = None
        self.races = 0
        self.void_races = 0
        self.sabotages = 0
        self.gifts = 0

    def room(self, driver: Driver) -> int:
        room = self.box.garage_size - len(driver.stored)
        for card in driver.workshop:
            room += card.storage
        return room

    def stored_this_turn(self, card: ClutchCard) -> bool:
        """Of a card in the active player's garage. An older copy of it comes out first."""
        stored = self.drivers[self.active].stored
        return stored.index(card) >= len(stored) - self.just_stored

    def pair_off(self, rival: int) -> Race:
        """The active player and a rival, as they would line up."""
        return Race(self.drivers[self.active].racer(self.active), self.drivers[rival].racer(rival))

    def running(self) -> Race:
        assert self.race is not None
        return self.race

    def key(self) -> Hashable:
        deck = sorted([card.number for card in self.deck])
        discards = sorted([card.number for card in self.discards])
        return fields(self, UNORDERED), tuple(deck), tuple(discards)

    def contest_key(self) -> Hashable:
        """Between two players, a race depends only on the cars and the cards that can be played."""
        race = self.running()
        racers = [race.challenger, race.rival]
        hands = [self.drivers[racer.seat].hand for racer in racers]
        key: list[Hashable] = [self.seat, self.phase, race.passes, racers[0].hp - racers[1].hp]
        for at, racer in enumerate(racers):
            playable = sorted([card.number for card in hands[at] if card.early or card.after_dice])
            key += [racer.seat, racer.tuning, racer.defeated, bool(hands[at]), tuple(playable)]
            at_risk = racer.could_blow_up(hands[at], hands[1 - at])
            key.append(racer.engine() if at_risk else None)
        return tuple(key)

    def scores(self) -> list[int]:
        return [len(driver.won) for driver in self.drivers]

    def all_cards(self) -> list[Card]:
        piles = [self.deck, self.race_cards, self.discards, *self.shop]
        for d in self.drivers:
            piles += [[d.car], d.old_cars, d.upgrades, d.workshop, d.stored, d.hand, d.won]
        cards: list[Card] = [card for pile in piles for card in pile]
        return [*cards, self.race_card] if self.race_card else cards

    def copy_position(self, other: "Position") -> None:
        self.copy_to(other)
        other.drivers = [driver.copy() for driver in self.drivers]
        other.shop = [pile.copy() for pile in self.shop]
        other.deck = self.deck.copy()
        other.race_cards = self.race_cards.copy()
        other.above_races = self.above_races
        other.discards = self.discards.copy()
        other.starter = self.starter
        other.active = self.active
        other.phase = self.phase
        other.draws = self.draws
        other.acted = self.acted
        other.just_stored = self.just_stored
        other.taken_back = self.taken_back
        other.buying = self.buying
        other.owed = self.owed
        other.race_card = self.race_card
        other.race = self.race.copy() if self.race else None
        other.last_race = self.last_race.copy() if self.last_race else None
        other.races = self.races
        other.void_races = self.void_races
        other.sabotages = self.sabotages
        other.gifts = self.gifts
