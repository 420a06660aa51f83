"""What players have learnt of each other's cards, and a fresh deal that agrees with it."""

from typing import Final

from ...engine.chance import Chance
from ...engine.pieces import SHEET_ORDER
from .components import GARAGE, ClutchCard
from .driver import Clue, Driver, worth
from .position import PAY, Position

EVERYONE: Final = -1
SOME_SABOTAGE: Final[Clue] = (EVERYONE, None)


def picked_up(driver: Driver, card: ClutchCard) -> None:
    driver.clues.append((EVERYONE, card))


def laid_down(driver: Driver, card: ClutchCard) -> None:
    """Each witness takes it for the copy that they knew of."""
    kept: list[Clue] = []
    witnesses: list[int] = []
    for clue in driver.clues:
        witness, known = clue
        if (known is card or (known is None and card.is_sabotage)) and witness not in witnesses:
            witnesses.append(witness)
        else:
            kept.append(clue)
    driver.clues = kept


def given(state: Position, card: ClutchCard, to: int) -> None:
    """Only the two of them see which sabotage it is, so the others lose track of the giver's."""
    giver = state.drivers[state.seat]
    if giver.clues:
        laid_down(giver, card)
        giver.clues = [clue for clue in giver.clues if clue[0] == EVERYONE or clue[0] == to]
    state.drivers[to].clues += [SOME_SABOTAGE, (state.seat, card)]


def redeal(state: Position, seat: int, chance: Chance) -> None:
    """Deal afresh the deck, and the others' hands and garages. Known cards go to the hand first."""
    others = [driver for at, driver in enumerate(state.drivers) if at != seat]
    bag = state.deck
    for driver in others:
        bag += driver.hand + driver.stored
        driver.clues = [clue for clue in driver.clues if clue[0] == EVERYONE or clue[0] == seat]
    bag.sort(key=SHEET_ORDER)  # so that no trace of the old deal is left
    known = [take_named(driver, bag) for driver in others]
    for driver, cards in zip(others, known, strict=True):
        cards += take_sabotages(driver, cards, bag, chance)
    unknown = [
        [chance.draw(bag, "afresh") for _ in range(len(d.hand) + len(d.stored) - len(cards))]
        for d, cards in zip(others, known, strict=True)
    ]
    if state.phase == PAY and seat != state.seat:
        at = others.index(state.drivers[state.seat])
        in_sight = known[at] if state.buying == GARAGE else known[at] + others[at].upgrades
        find_the_cash(
            unknown[at], state.owed - worth(in_sight), [bag, *unknown[:at], *unknown[at + 1 :]]
        )
    for at, driver in enumerate(others):
        cards, held = known[at] + unknown[at], len(driver.hand)
        driver.hand = sorted(cards[:held], key=SHEET_ORDER)
        driver.stored = sorted(cards[held:], key=SHEET_ORDER)


def take_named(driver: Driver, bag: list[ClutchCard]) -> list[ClutchCard]:
    cards = [card for _, card in driver.clues if card is not None]
    for card in cards:
        bag.remove(card)
    return cards


def take_sabotages(
    driver: Driver, named: list[ClutchCard], bag: list[ClutchCard], chance: Chance
) -> list[ClutchCard]:
    """Any sabotages, for the gifts that were seen to be made but not what they were."""
    cards: list[ClutchCard] = []
    for _ in range(driver.clues.count(SOME_SABOTAGE) - sum([c.is_sabotage for c in named])):
        cards.append(chance.draw([card for card in bag if card.is_sabotage], "afresh"))
        bag.remove(cards[-1])
    return cards


def find_the_cash(own: list[ClutchCard], owed: int, piles: list[list[ClutchCard]]) -> None:
    """A buyer is known to have the money, so swap in notes until they do."""
    while worth(own) < owed:
        _, at = min([(card.cash, i) for i, card in enumerate(own)])
        _, p, to = max([(c.cash, p, i) for p, pile in enumerate(piles) for i, c in enumerate(pile)])
        own[at], piles[p][to] = piles[p][to], own[at]
