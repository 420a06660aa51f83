"""Exact chances of a race and of a run of races, counted by running the rules on every roll."""

from fractions import Fraction
from functools import lru_cache

from ...engine.chance import Chance
from ...engine.odds import outcomes
from .race import VOID, Race, Racer

Numbers = tuple[int, int, int, int, int, int, bool]


def race_chances(race: Race) -> dict[str, Fraction]:
    """The challenger's `win`, `loss` and `void`, and the chances that each car blows up.

    It takes the cards played so far, and assumes that no more are.
    """
    return dict(_count(_numbers(race.challenger), _numbers(race.rival)))


def _numbers(racer: Racer) -> Numbers:
    """All that the result depends on, so that equal races are counted once."""
    r = racer.start_r + racer.repaired
    return racer.hp, r, racer.wear, racer.die, racer.harm, racer.factor, racer.defeated


def _racer(seat: int, numbers: Numbers) -> Racer:
    racer = Racer(seat, numbers[0], 0, numbers[1], numbers[1], numbers[2])
    racer.die, racer.harm, racer.factor, racer.defeated = numbers[3:]
    return racer


@lru_cache(maxsize=512)
def _count(challenger: Numbers, rival: Numbers) -> dict[str, Fraction]:
    def run(chance: Chance) -> tuple[int, bool, bool]:
        race = Race(_racer(0, challenger), _racer(1, rival))
        if not race.challenger.die:
            race.roll(chance)
        return race.judge(chance), race.challenger.blown(), race.rival.blown()

    found = dict.fromkeys(["win", "loss", "void", "blowup", "rival_blowup"], Fraction(0))
    for (winner, blown, rival_blown), p in outcomes(run).items():
        found["void" if winner == VOID else "loss" if winner else "win"] += p
        found["blowup"] += p * blown
        found["rival_blowup"] += p * rival_blown
    return found


def survival(r: int, wear: int, races: int) -> list[Fraction]:
    """The chance that a car with `r` R is still running after 1, 2, ... races, with no repairs."""
    racer = Racer(0, 0, 0, r, r, wear)

    def damage(chance: Chance) -> int:
        racer.die = chance.roll(6)
        return racer.damage()

    damages = outcomes(damage)
    running = {r: Fraction(1)}
    chances = []
    for _ in range(races):
        after: dict[int, Fraction] = {}
        for left, p in running.items():
            for lost, q in damages.items():
                if lost < left:
                    after[left - lost] = after.get(left - lost, Fraction(0)) + p * q
        running = after
        chances.append(sum(running.values(), Fraction(0)))
    return chances
