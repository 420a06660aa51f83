"""One match: attack and a die against defence and a die."""

from fractions import Fraction
from functools import cache
from typing import Final

from ...engine.chance import Chance
from ...engine.odds import outcomes

WIN: Final = 0
DRAW: Final = 1
LOSS: Final = 2
RESULTS: Final = ("win", "draw", "loss")
POINTS: Final = (3, 1, 0)
DECISIVE: Final = 6  # no dice overturn a gap of this much


def result_of(home: int, away: int) -> int:
    """The home team's result, from the two combined scores. The away team's is `LOSS` less it."""
    return WIN if home > away else DRAW if home == away else LOSS


@cache
def match_odds(margin: int) -> tuple[Fraction, ...]:
    """The chances of a win, a draw and a loss, when attack less defence is `margin`."""

    def match(chance: Chance) -> int:
        return result_of(margin + chance.roll(6), chance.roll(6))

    found = outcomes(match)
    return tuple([found.get(result, Fraction(0)) for result in (WIN, DRAW, LOSS)])


def expected_points(margin: int) -> Fraction:
    """What the home team gains on average. The away team's is that of `-margin`."""
    win, draw, _ = match_odds(margin)
    return win * POINTS[WIN] + draw * POINTS[DRAW]
