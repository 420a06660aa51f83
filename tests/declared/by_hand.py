"""The values of small_games.py, worked out with none of the engine."""

from collections import Counter
from fractions import Fraction
from functools import cache, partial
from itertools import combinations, product

from .small_games import BOXES, HEIGHTS, SHOE, climbs


def blackjack():
    def worth(pips, aces):
        return pips + 10 if aces and pips + 10 <= 21 else pips

    def over_a_card(value, pips, aces):
        return sum(Fraction(n, 13) * value(pips + c, aces or c == 1) for c, n in SHOE.items())

    @cache
    def standing(mine, *dealer):
        if worth(*dealer) < 17:
            return over_a_card(partial(standing, mine), *dealer)
        return 1 if worth(*dealer) > 21 or mine > worth(*dealer) else -(mine < worth(*dealer))

    @cache
    def playing(dealer, cards, pips, aces):
        if pips > 21:
            return -1
        hit = over_a_card(partial(playing, dealer, min(cards + 1, 2)), pips, aces)
        return hit if cards < 2 else max(hit, standing(worth(pips, aces), *dealer))

    return over_a_card(lambda *dealer: playing(dealer, 0, 0, False), 0, False)


def yacht(boxes):
    throws = [Counter(tuple(sorted(t)) for t in product(range(1, 7), repeat=n)) for n in range(6)]

    @cache
    def throwing(left, kept, more):
        count = 5 - len(kept)
        ways = throws[count].items()
        return sum(n * choosing(left, tuple(sorted(kept + t)), more) for t, n in ways) / 6**count

    @cache
    def choosing(left, dice, more):
        options = [BOXES[box](dice) + turn(left - {box}) for box in left]
        keeps = {kept for n in range(5) for kept in combinations(dice, n)} if more else ()
        return max(options + [throwing(left, kept, more - 1) for kept in keeps])

    def turn(left):
        return throwing(left, (), 2) if left else 0

    return turn(frozenset(list(BOXES)[:boxes]))


def cant_stop():
    """The mean number of turns, by iterating each position's one unknown to its fixed point."""
    throws = list(product((1, 2), repeat=4))

    @cache
    def turns(safe):
        if dict(safe) == HEIGHTS:
            return 0.0
        guess = 0.0
        for _ in range(60):

            @cache
            def rolling(runners, bust=guess):
                ways = [climbs(dict(safe), runners, dice) for dice in throws]
                return sum(min(map(choosing, w)) if w else bust for w in ways) / len(throws)

            def choosing(runners):
                stop = turns(tuple((dict(safe) | dict(runners)).items()))
                return min(stop, rolling(runners))

            guess = 1 + rolling(())
        return guess

    return turns(tuple(dict.fromkeys(HEIGHTS, 0).items()))


def pig(goal):
    """The first player's chance, by value iteration from the highest total of scores down."""
    wins = {}
    for total in range(2 * goal - 2, -1, -1):
        pairs = [(mine, total - mine) for mine in range(goal) if 0 <= total - mine < goal]
        wins |= dict.fromkeys(pairs, 0.5)
        moved = 1
        while moved > 1e-13:
            moved = 0
            for mine, theirs in pairs:
                lost, row = 1 - wins[theirs, mine], [1.0] * (goal - mine + 6)
                for pot in range(goal - mine - 1, -1, -1):
                    roll = (lost + sum(row[pot + 2 : pot + 7])) / 6
                    row[pot] = max(roll, 1 - wins[theirs, mine + pot])
                moved, wins[mine, theirs] = max(moved, abs(row[0] - wins[mine, theirs])), row[0]
    return wins[0, 0]
