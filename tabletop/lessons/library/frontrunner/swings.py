"""States that flip one by one or together, and a fair game's share of wins."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import comb
from typing import cast

from ....bots import bot
from ....bots.playout import play_out
from ....engine.chance import Chance
from ....engine.odds import outcomes
from ....engine.pieces import Rows
from ....games.frontrunner.components import DEMOCRAT as BLUE
from ....games.frontrunner.game import Frontrunner
from ....games.frontrunner.rules import COLOUR, PIPS, Election
from ....games.frontrunner.sheets import BOARD

GAMES = 100  # in the test of going first


@cache
def swing_states() -> Rows:
    return [row for row in BOARD.read(None, {}) if row["zone"] == "swing"]


def campaign(squares: int, chance: Chance, times: int = 1) -> bool:
    """Whether campaigning flips a state that is `squares` into the red half."""
    return sum([PIPS[chance.roll(6)] for _ in range(times)]) >= squares


def shows_blue(chance: Chance) -> bool:
    return COLOUR[chance.roll(6)] == BLUE


@cache
def flips(squares: int, times: int = 1) -> Fraction:
    return outcomes(lambda chance: campaign(squares, chance, times)).get(True, Fraction(0))


@cache
def blue() -> Fraction:
    return outcomes(shows_blue)[True]


def states_flipped(squares: Sequence[int]) -> dict[int, Fraction]:
    found = outcomes(lambda chance: sum([campaign(away, chance) for away in squares]))
    return {count: found.get(count, Fraction(0)) for count in range(len(squares) + 1)}


@cache
def _whole_game() -> Frontrunner:
    return Frontrunner()


def starter_wins(chance: Chance) -> bool:
    """One whole game between two copies of the same bot. A draw is played again."""
    while True:
        state, _ = play_out(_whole_game(), [bot("greedy", 0)] * 2, chance.pick(2**30))
        if state.winners:
            return cast(Election, state).starter in state.winners


def fair_wins(chance: Chance) -> int:
    """The starter's wins in `GAMES` games that are each a coin toss, 20 tosses at a time."""
    return sum([chance.pick(2**20).bit_count() for _ in range(GAMES // 20)])


def as_lopsided(wins: int, other: int) -> bool:
    return abs(2 * other - GAMES) >= abs(2 * wins - GAMES)


def by_luck_alone(wins: int) -> Fraction:
    ways = [comb(GAMES, other) for other in range(GAMES + 1) if as_lopsided(wins, other)]
    return Fraction(sum(ways), 2**GAMES)
