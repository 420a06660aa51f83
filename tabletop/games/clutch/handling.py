"""Steps that turns and races share: laying down a card, giving one, and starting a rebuild."""

from . import clues, narration
from .components import ClutchCard
from .driver import Driver
from .position import Position


def lay_down(
    state: Position, driver: Driver, kind: str, card: ClutchCard, pile: list[ClutchCard]
) -> None:
    """From the hand, face up."""
    driver.hand.remove(card)
    pile.append(card)
    if driver.clues:
        clues.laid_down(driver, card)
    if state.log:
        narration.moved(state.log, state, kind, state.seat, card)


def take_off(state: Position, driver: Driver, card: ClutchCard) -> None:
    driver.upgrades.remove(card)
    driver.take(card)
    clues.picked_up(driver, card)
    if state.log:
        narration.moved(state.log, state, "remove", state.seat, card)


def gift(state: Position, driver: Driver, card: ClutchCard, to: int) -> None:
    """A sabotage changes hands, face down."""
    driver.hand.remove(card)
    state.drivers[to].take(card)
    state.gifts += 1
    clues.given(state, card, to)
    if state.log:
        narration.gift(state.log, state, card, to)


def rebuild(state: Position, seat: int, forced: bool) -> None:
    driver = state.drivers[seat]
    driver.rebuilding = driver.rebuild_turns(forced)
    if state.log:
        narration.rebuild(state.log, state, seat, forced)
