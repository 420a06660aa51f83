"""The chances of a shot and of a tackle, by the game's own duel."""

from fractions import Fraction

from ....games.soccer.duel import ROLLS, winning_rolls


def scores(shot: int, keeper: int) -> Fraction:
    return Fraction(winning_rolls(shot - keeper), ROLLS)


def holds_off(tackler: int, striker: int) -> Fraction:
    return 1 - Fraction(winning_rolls(tackler - striker), ROLLS)


def ties(one: int, other: int) -> Fraction:
    return 1 - scores(one, other) - scores(other, one)
