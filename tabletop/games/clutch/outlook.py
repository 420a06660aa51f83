"""Each seat's rough chance of winning the game, from a few measures of its position."""

from math import exp, sqrt
from typing import Final

from .box import TOP_STAGE
from .driver import Driver
from .judgement import blowup_chance, price, prospects
from .position import Position

# One for each of `features`, fitted by maximum likelihood to the winners of greedy games.
WEIGHTS: Final = (2.19, 0.25, 0.06, 1.7, 0.83, -0.41, 0.2)


def features(state: Position) -> list[list[float]]:
    """By seat. A lead in races counts for more near the end, and a better car for less."""
    race, goal = state.race, state.box.goal
    won = [float(len(driver.won)) for driver in state.drivers]
    if race:
        for racer in (race.challenger, race.rival):
            won[racer.seat] += 0.85 * prospects(race, racer.seat)
    left = sqrt(goal - max(won))
    rows = []
    for seat, driver in enumerate(state.drivers):
        r, idle = float(driver.r), float(driver.rebuilding)
        if race and seat in (race.challenger.seat, race.rival.seat):
            racer = race.racer(seat)
            blown = float(racer.blown()) if racer.die else blowup_chance(racer)
            r = max(0.0, racer.r() - (0.0 if racer.die else 3.5 + racer.wear))
            r += blown * driver.car.r
            idle = blown * driver.rebuild_turns(True)
        elif idle:
            r = float(driver.car.r)
        cash, tricks = holdings(driver)
        if seat == state.active and state.owed:  # half paid for is still worth the whole
            cash += (state.box.prices[state.buying] - state.owed) / 1000
        rows.append(
            [
                -sqrt(goal - won[seat]),
                driver.hp() / 10 * left,
                cash * left,
                tricks,
                sqrt(r / max(1.0, 3.5 + driver.wear())),
                idle,
                (len(driver.workshop) + 2 * (driver.car.stage > 2)) * left,
            ]
        )
    return rows


def holdings(driver: Driver) -> tuple[float, float]:
    """Useful cash in thousands, with a little for spare parts, and the boosts and sabotages."""
    cash = tricks = 0.0
    for card in driver.hand + driver.stored:
        if card.after_dice or card.early:
            tricks += price(card) * (1.0 if card in driver.hand else 0.6)
        elif driver.car.stage < TOP_STAGE:
            cash += card.cash / 1000
        if driver.can_fit(card):
            cash += 0.4
    return cash, tricks


def estimate(state: Position) -> list[float]:
    if state.over:
        winners = state.winners or tuple(range(state.box.players))
        return [(seat in winners) / len(winners) for seat in range(state.box.players)]
    strengths = [
        sum([weight * row[at] for at, weight in enumerate(WEIGHTS)]) for row in features(state)
    ]
    top = max(strengths)
    odds = [exp(strength - top) for strength in strengths]
    total = sum(odds)
    return [each / total for each in odds]
