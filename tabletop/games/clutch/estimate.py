"""The features of a driver's chance of winning the game: races won, the car, and the cards held."""

from math import sqrt
from typing import Final

from ...engine.estimates import Features
from .components import TOP_STAGE
from .driver import Driver
from .heuristics import blowup_chance, prospects
from .position import Position

CLOSE: Final = 10.4  # a gap in HP that boosts and the Good Driver Bonus can often close


def races_won(state: Position) -> list[float]:
    """By seat, counting the race under way at its odds."""
    won = [float(len(driver.won)) for driver in state.drivers]
    race = state.race
    if race:
        for racer in (race.challenger, race.rival):
            won[racer.seat] += 0.85 * prospects(race, racer.seat)
    return won


def engine(state: Position, seat: int) -> list[float]:
    """The races left in an engine, the risk that the next is its last, and turns to sit out."""
    driver, race = state.drivers[seat], state.race
    r, idle = float(driver.r), float(driver.rebuilding)
    if race and seat in (race.challenger.seat, race.rival.seat):
        racer = race.racer(seat)
        blown = float(racer.blown()) if racer.die else blowup_chance(racer)
        r = max(0.0, racer.r() - (0.0 if racer.die else 3.5 + racer.wear))
        r += blown * driver.car.r
        idle = blown * driver.rebuild_turns(True)
    elif idle:
        r = float(driver.car.r)
    wear = driver.wear()
    risk = min(1.0, max(0.0, (7 + wear - r) / 6))
    return [sqrt(r / max(1.0, 3.5 + wear)), risk, idle]


def tricks(driver: Driver) -> list[float]:
    """The boosts and sabotages held, by what they do. One in the garage counts for less."""
    early = count = defeats = hp = strips = repair = shields = harms = doubles = 0.0
    in_hand = len(driver.hand)
    for at, card in enumerate(driver.hand + driver.stored):
        share = 1.0 if at < in_hand else 0.6
        if card.early:
            early += share
        elif card.after_dice:
            count += share
            defeats += share * card.defeats
            hp += share * min(card.hp + card.slows, 20)
            strips += share * card.strips
            repair += share * card.repair
            shields += share * card.shields
            harms += share * card.harms
            doubles += share * card.doubles
    return [early, count, defeats, hp / 10, strips, repair / 5, shields, harms / 5, doubles]


def spare_parts(driver: Driver) -> list[float]:
    """The upgrades not yet fitted: for this car, for a later one, and for the garage."""
    count = hp = r = third = fourth = garage = 0
    for card in driver.hand + driver.stored:
        if not card.is_upgrade:
            continue
        if card.stage > driver.car.stage:
            third += card.hp * (card.stage == 3)
            fourth += card.hp * (card.stage == TOP_STAGE)
        elif driver.can_fit(card):
            count += card.stage > 0
            garage += card.stage == 0
            hp += card.hp
            r += card.r
    return [float(count), hp / 10, float(r), third / 10, fourth / 10, float(garage)]


def condition(driver: Driver) -> list[float]:
    """The car as it stands, and how well its garage looks after it."""
    car = driver.car
    stages = [float(car.stage > stage) for stage in range(1, TOP_STAGE)]
    wear = [driver.r / 10, (car.r - driver.r) / 10, driver.wear() / 3, float(driver.rebuilding > 0)]
    service = sum([card.service for card in driver.workshop])
    garage = [float(len(driver.workshop)), float(service), float(driver.rebuild_turns(False))]
    return [*stages, (driver.hp() - car.hp) / 10, *wear, *garage]


def tempo(state: Position, seat: int) -> list[float]:
    """Whose turn it is, the room for more cards, and how the next race looks or how near it is."""
    driver, race, active = state.drivers[seat], state.race, seat == state.active
    racing = race is not None and seat in (race.challenger.seat, race.rival.seat)
    return [
        float(active),
        float(active and not state.acted),
        len(driver.hand) / state.box.hand_size,
        state.room(driver) / 3,
        prospects(state.running(), seat) if racing else 0.0,
        5 * len(state.race_cards) / (1 + len(state.race_cards) + len(state.deck)),
    ]


def funds(state: Position, seat: int) -> int:
    """The cash that could go on a car. A purchase that is half paid for still counts whole."""
    driver = state.drivers[seat]
    cash = sum([card.cash for card in driver.hand + driver.stored + driver.upgrades])
    if seat == state.active and state.owed:
        cash += state.box.prices[state.buying] - state.owed
    return cash


def within_reach(state: Position, driver: Driver, cash: int) -> tuple[float, int, int]:
    """The HP, stage and change after the best purchase and fittings that are already to hand."""
    stage, hp = driver.car.stage, float(driver.hp())
    for pile in range(TOP_STAGE, stage, -1):
        cars = state.shop[pile]
        if cars and state.box.prices[pile] <= cash:
            stage, hp = pile, sum([car.hp for car in cars]) / len(cars)
            cash -= state.box.prices[pile]
            break
    hp += sum([card.hp for card in driver.hand + driver.stored if card.stage == stage])
    return hp, stage, cash


def edge(hps: list[float], seat: int) -> float:
    """How a car's HP tends to fare against the others', from -1 to 1."""
    gaps = [hps[seat] - other for other in hps]
    return sum([gap / sqrt(gap * gap + CLOSE * CLOSE) for gap in gaps]) / (len(hps) - 1)


def features(state: Position) -> Features:
    """Each has a fixed weight, and one that grows with the races still to be won."""
    drivers, won = state.drivers, races_won(state)
    cash = [funds(state, seat) for seat in range(len(drivers))]
    reach = [within_reach(state, driver, cash[seat]) for seat, driver in enumerate(drivers)]
    now, soon = [float(driver.hp()) for driver in drivers], [hp for hp, _, _ in reach]
    rows = []
    for seat, driver in enumerate(drivers):
        hp, stage, change = reach[seat]
        row = [-sqrt(state.box.goal - won[seat]), won[seat]]
        row += [edge(now, seat), edge(soon, seat), now[seat] / 10, hp / 10]
        row += [float(stage > 1), float(stage > 2), float(stage > 3)]
        saved = change / 1000 if stage < TOP_STAGE else 0.0
        row += [saved, saved * (stage > 2), cash[seat] / 5000 * (driver.car.stage < TOP_STAGE)]
        row += engine(state, seat) + condition(driver) + tricks(driver) + spare_parts(driver)
        rows.append(row + tempo(state, seat))
    return Features(rows, [1.0, sqrt(state.box.goal - max(won))])
