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


def engine(state: Position, seat: int) -> tuple[float, float, float]:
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
    return sqrt(r / max(1.0, 3.5 + wear)), risk, idle


class Tricks:
    """The boosts and sabotages held, by what they do. One in the garage counts for less."""

    def __init__(self, driver: Driver) -> None:
        self.early = self.count = self.defeats = self.hp = self.strips = 0.0
        self.repair = self.shields = self.harms = self.doubles = 0.0
        in_hand = len(driver.hand)
        for at, card in enumerate(driver.hand + driver.stored):
            share = 1.0 if at < in_hand else 0.6
            if card.early:
                self.early += share
            elif card.after_dice:
                self.count += share
                self.defeats += share * card.defeats
                self.hp += share * min(card.hp + card.slows, 20) / 10
                self.strips += share * card.strips
                self.repair += share * card.repair / 5
                self.shields += share * card.shields
                self.harms += share * card.harms / 5
                self.doubles += share * card.doubles
        self.guard = sqrt(max(0.0, self.shields + self.repair / 2))  # of their own engine
        self.threat = sqrt(max(0.0, self.doubles + self.harms))  # to a rival's

    def alone(self) -> list[float]:
        speed = [self.early, self.count, self.defeats, self.hp, self.strips]
        return [*speed, self.repair, self.shields, self.harms, self.doubles, self.guard]

    def in_play(self, lead: float, life: float, threatened: float) -> list[float]:
        """Their worth depends on who has the faster car, the engine, and the rivals' cards."""
        by_lead = [self.early, self.defeats, self.hp, self.hp * lead, self.guard, self.threat]
        by_engine = [self.repair * life, self.shields * life, self.guard * threatened]
        return [one * lead for one in by_lead] + by_engine


def spare_parts(driver: Driver) -> list[float]:
    """The upgrades not yet fitted: for this car, for a Stage 3 one, and for the garage."""
    hp = r = third = garage = 0
    for card in driver.hand + driver.stored:
        if not card.is_upgrade:
            continue
        if card.stage > driver.car.stage:
            third += card.hp * (card.stage == 3)
        elif driver.can_fit(card):
            garage += card.stage == 0
            hp += card.hp
            r += card.r
    return [hp / 10, float(r), third / 10, float(garage)]


def condition(driver: Driver) -> list[float]:
    """The car as it stands, and how well its garage looks after it."""
    car = driver.car
    stages = [float(car.stage > stage) for stage in range(1, TOP_STAGE)]
    tuning = (driver.hp() - car.hp) / 10 if car.stage == TOP_STAGE else 0.0  # which is never lost
    wear = [driver.r / 10, (car.r - driver.r) / 10, driver.wear() / 3]
    service = sum([card.service for card in driver.workshop])
    garage = [float(len(driver.workshop)), float(service), float(driver.rebuild_turns(False))]
    return [*stages, tuning, *wear, *garage]


def tempo(state: Position, seat: int) -> list[float]:
    """Whose turn it is, and whether their action and their draws are still to come."""
    if seat != state.active:
        return [0.0, 0.0]
    return [float(not state.acted), float(state.draws)]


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


def savings(driver: Driver, cash: int, stage: int, change: int, life: float) -> list[float]:
    """Cash is worth what it would buy: `stage` is in reach, with `change` towards the next."""
    saved = change / 1000 if stage < TOP_STAGE else 0.0
    spare = cash / 5000 if driver.car.stage < TOP_STAGE else 0.0
    by_reach = [saved, saved * (stage > 1), saved * (stage > 2), saved * spare]
    by_car = [saved * (driver.car.stage == 2), spare * driver.hp() / 10, spare * life]
    return [float(stage > 1), float(stage > 2), float(stage > 3), spare, *by_reach, *by_car]


def features(state: Position) -> Features:
    """Each has a fixed weight, and one that grows with the races still to be won."""
    drivers, won = state.drivers, races_won(state)
    cash = [funds(state, seat) for seat in range(len(drivers))]
    reach = [within_reach(state, driver, cash[seat]) for seat, driver in enumerate(drivers)]
    now, soon = [float(driver.hp()) for driver in drivers], [hp for hp, _, _ in reach]
    tricks = [Tricks(driver) for driver in drivers]
    threats = sum([held.threat for held in tricks])
    rows = []
    for seat, driver in enumerate(drivers):
        hp, stage, change = reach[seat]
        life, risk, idle = engine(state, seat)
        lead_now, lead, held = edge(now, seat), edge(soon, seat), tricks[seat]
        row = [-sqrt(state.box.goal - won[seat]), won[seat]]
        row += [lead_now, lead, lead * lead * lead, now[seat] / 10, hp / 10]
        row += [life, life * lead_now, risk, idle, len(driver.workshop) * lead]
        row += held.alone() + held.in_play(lead, life, (threats - held.threat) / (len(drivers) - 1))
        row += savings(driver, cash[seat], stage, change, life)
        rows.append(row + condition(driver) + spare_parts(driver) + tempo(state, seat))
    return Features(rows, [1.0, sqrt(state.box.goal - max(won))])
