"""How long an engine with no upgrades lasts, by the game's own damage rule."""

from fractions import Fraction

from ....engine.chance import Chance
from ....games.clutch.chances import survival
from ....games.clutch.race import Racer


def blows(r: int, die: int) -> bool:
    racer = Racer(0, 0, 0, r, r, 0)
    racer.die = die
    return racer.blown()


def survives(r: int, races: int) -> Fraction:
    return survival(r, 0, races)[-1]


def last_race(r: int, chance: Chance) -> int:
    """The number of the race in which the engine blows."""
    racer, races = Racer(0, 0, 0, r, r, 0), 0
    while not racer.blown():
        racer.start_r, racer.die = racer.r(), chance.roll(6)
        races += 1
    return races


def last_races(r: int) -> dict[int, Fraction]:
    """The exact distribution of `last_race`."""
    running = [Fraction(1), *survival(r, 0, r)]
    return {race: running[race - 1] - running[race] for race in range(1, r + 1)}


def lifetime(r: int) -> Fraction:
    return sum([race * chance for race, chance in last_races(r).items()], Fraction(0))
