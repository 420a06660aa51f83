"""What can be seen of a game of Clutch, as plain data."""

from ...engine.pieces import Row, Rows
from .chances import race_chances
from .components import GARAGE, ClutchCard
from .driver import Driver, least_wasteful, worth
from .position import PAY, RIVAL, Position
from .race import LEVEL, RUNNING, VOID, Race, Racer
from .racing import choice_of_rivals


def stats(state: Position) -> dict[str, int]:
    drivers = state.drivers
    return {
        "races": state.races,
        "void_races": state.void_races,
        "blowups": sum([driver.blowups for driver in drivers]),
        "rebuilds": sum([driver.rebuilds for driver in drivers]),
        "cars_bought": sum([len(driver.old_cars) for driver in drivers]),
        "sabotages": state.sabotages,
        "gifts": state.gifts,
        "starter": state.starter,
    }


def measures(driver: Driver) -> Row:
    return {
        "hp": driver.hp(),
        "r": driver.r,
        "stage": driver.car.stage,
        "car": driver.car.name,
        "races": driver.races,
        "purchases": len(driver.old_cars) + (driver.garage is not None),
        "blowups": driver.blowups,
        "rebuilds": driver.rebuilds,
        "rebuilding": driver.rebuilding,
    }


def table(state: Position, seat: int | None) -> Row:
    box = state.box
    own = None if seat is None else state.drivers[seat]
    return {
        "phase": state.phase,
        "active": state.active,
        "acted": state.acted,
        "goal": box.goal,
        "hand_size": box.hand_size,
        "drivers": [dashboard(state, driver) for driver in state.drivers],
        "hand": faces(own.hand) if own else [],
        "stored": faces(own.stored) if own else [],
        "cash": worth(own.cash_for(1)) if own else 0,
        "shop": [shelf(state, pile, own) for pile in range(len(state.shop)) if pile != 1],
        "buying": state.buying if state.phase == PAY else None,
        "owed": state.owed,
        "deck": len(state.deck) + len(state.race_cards),
        "races_in_deck": len(state.race_cards),
        "discards": [card.name for card in state.discards],
        "race_number": state.races,
        "rivals": rivals(state) if state.phase == RIVAL else [],
        "race_card": state.race_card.face() if state.race_card else None,
        "race": strip(state.race) if state.race else None,
        "last_race": strip(state.last_race) if state.last_race else None,
    }


def faces(cards: list[ClutchCard]) -> Rows:
    return [card.face() for card in cards]


def dashboard(state: Position, driver: Driver) -> Row:
    return {
        "car": driver.car.face(),
        "hp": driver.hp(),
        "r": driver.r,
        "wear": driver.wear(),
        "upgrades": faces(driver.upgrades),
        "garage": driver.garage.name if driver.garage else None,
        "garage_upgrades": faces([card for card in driver.workshop if card is not driver.garage]),
        "garage_size": state.room(driver) + len(driver.stored),
        "stored": len(driver.stored),
        "hand": len(driver.hand),
        "rebuilding": driver.rebuilding,
        "voluntary_rebuild": driver.rebuild_turns(False),
        "forced_rebuild": driver.rebuild_turns(True),
    }


def shelf(state: Position, pile: int, buyer: Driver | None) -> Row:
    """One pile of the shop, with the cards that `buyer` would pay for it."""
    price, cards = state.box.prices[pile], state.shop[pile]
    cash = buyer.cash_for(pile) if buyer else []
    shown: Row = {
        "pile": pile,
        "price": price,
        "left": len(cards),
        "short": max(0, price - worth(cash)),
        "payment": faces(least_wasteful(cash, price)) if worth(cash) >= price else [],
    }
    if cards and pile == GARAGE:
        shown["text"] = " Or: ".join(sorted({card.text for card in cards}))
    elif cards:
        shown["hp"] = [min([car.hp for car in cards]), max([car.hp for car in cards])]
        shown["r"] = [min([car.r for car in cards]), max([car.r for car in cards])]
    return shown


def strip(race: Race) -> Row:
    leader = race.leader() if race.winner == RUNNING else race.winner
    rolled = race.challenger.die > 0
    shown: Row = {
        "racers": [lane(race.challenger), lane(race.rival)],
        "rolled": rolled,
        "plays": [{"seat": seat, "card": card.face()} for seat, card in race.plays],
        "leader": leader if rolled and leader not in (VOID, LEVEL) else None,
        "void": rolled and leader == VOID,
    }
    if race.winner == RUNNING:
        shown["chances"] = chances(race)
    return shown


def chances(race: Race) -> Row:
    return {name: [p.numerator, p.denominator] for name, p in race_chances(race).items()}


def rivals(state: Position) -> Rows:
    """The chances against each rival who could be picked."""
    seats = choice_of_rivals(state)
    return [{"seat": seat, "chances": chances(state.pair_off(seat))} for seat in seats]


def lane(racer: Racer) -> Row:
    return {
        "seat": racer.seat,
        "stage": racer.stage,
        "hp": racer.hp,
        "bonus": racer.bonus,
        "die": racer.die,
        "wear": racer.wear,
        "harm": racer.harm,
        "factor": racer.factor,
        "damage": racer.damage(),
        "repaired": racer.repaired,
        "start_r": racer.start_r,
        "r": racer.r(),
        "max_r": racer.max_r,
        "defeated": racer.defeated,
    }
