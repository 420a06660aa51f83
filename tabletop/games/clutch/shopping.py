"""Buying a car or the Advanced Garage. There is no change."""

from ...engine.chance import Chance
from ...engine.pieces import Move, distinct
from . import clues, narration
from .components import GARAGE, ClutchCard
from .driver import Driver, least_wasteful
from .position import PAY, TURN, Position


def purchases(state: Position, driver: Driver) -> list[Move]:
    """What the driver's cash buys. The car's upgrades count, but only towards another car."""
    box, cash = state.box, 0
    moves: list[Move] = []
    for card in driver.hand + driver.stored:
        cash += card.cash
    if driver.garage is None and cash >= box.prices[GARAGE] and state.shop[GARAGE]:
        moves += box.orders[GARAGE]
    for card in driver.upgrades:
        cash += card.cash
    if cash >= box.cheapest_above[driver.car.stage]:
        for stage in range(driver.car.stage + 1, len(state.shop)):
            if cash >= box.prices[stage] and state.shop[stage]:
                moves += box.orders[stage]
    return moves


def payments(state: Position, driver: Driver) -> list[Move]:
    return [card.pay for card in distinct(driver.cash_for(state.buying))]


def apply(state: Position, driver: Driver, move: Move, chance: Chance) -> None:
    if move.kind == "pay":
        pay(state, driver, [move.card], chance)
        return
    state.phase, state.buying, state.owed = PAY, move.target, state.box.prices[move.target]
    if move.kind == "buy":
        pay(state, driver, least_wasteful(driver.cash_for(state.buying), state.owed), chance)


def pay(state: Position, driver: Driver, cards: list[ClutchCard], chance: Chance) -> None:
    """Hand over cash, and take the goods once it covers the price."""
    for card in cards:
        if card in driver.hand:
            driver.hand.remove(card)
        elif card in driver.stored:
            if state.stored_this_turn(card):
                state.just_stored -= 1
            driver.stored.remove(card)
        else:
            driver.upgrades.remove(card)
        if driver.clues and card.stage:
            clues.laid_down(driver, card)
        state.discards.append(card)
        state.owed -= card.cash
    if state.log:
        narration.paid(state.log, state, cards)
    if state.owed > 0:
        return
    bought = chance.draw(state.shop[state.buying], f"shop {state.buying}")
    if state.buying == GARAGE:
        move_in(state, driver, bought)
    else:
        change_car(state, driver, bought)
    state.phase, state.acted, state.buying, state.owed = TURN, True, 0, 0
    if state.log:
        narration.bought(state.log, state, bought)


def move_in(state: Position, driver: Driver, garage: ClutchCard) -> None:
    state.discards += driver.workshop
    driver.garage, driver.workshop = garage, [garage]
    while state.room(driver) < 0:  # only if the old one's shelves held more
        driver.take(driver.stored.pop())
        state.just_stored -= state.just_stored > 0


def change_car(state: Position, driver: Driver, car: ClutchCard) -> None:
    """The old car's upgrades are discarded, except for those with a cash value."""
    for card in driver.upgrades:
        if card.cash:
            driver.take(card)
            clues.picked_up(driver, card)
        else:
            state.discards.append(card)
    driver.old_cars.append(driver.car)
    driver.car, driver.r, driver.upgrades = car, car.r, []
