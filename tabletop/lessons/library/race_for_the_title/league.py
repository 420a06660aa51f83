"""A match, and a league of two clubs whose strengths never change."""

from fractions import Fraction

from ....engine.chance import Chance
from ....games.race_for_the_title.matchday import LOSS, POINTS, match_odds, result_of

ROLLS = 36


def match(margin: int, chance: Chance) -> int:
    return result_of(margin + chance.roll(6), chance.roll(6))


def points(margin: int, chance: Chance) -> int:
    return POINTS[match(margin, chance)]


def wins_league(margin: int, target: int, chance: Chance) -> bool:
    """Whether the club that is `margin` better is alone on top when one reaches `target`."""
    own = rival = 0
    while own < target and rival < target:
        result = match(margin, chance)
        own, rival = own + POINTS[result], rival + POINTS[LOSS - result]
    return own > rival


def title_chance(margin: int, target: int) -> Fraction:
    """The exact chance of `wins_league`, by counting the rolls that lead to each table."""
    rolls = [int(chance * ROLLS) for chance in match_odds(margin)]
    tables, won, matches = {(0, 0): 1}, 0, 0
    while tables:
        won, matches = won * ROLLS, matches + 1
        after: dict[tuple[int, int], int] = {}
        for (own, rival), ways in tables.items():
            for result, count in enumerate(rolls):
                table = (own + POINTS[result], rival + POINTS[LOSS - result])
                if max(table) < target:
                    after[table] = after.get(table, 0) + ways * count
                elif table[0] > table[1]:
                    won += ways * count
        tables = after
    return Fraction(won, ROLLS**matches)
