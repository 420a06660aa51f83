"""Every answer again, from the words that a pupil reads and the rulebooks, with none of our code.

Each function takes the numbers in a question's text, in order.
"""

import re
from fractions import Fraction as F  # noqa: N817
from functools import cache
from itertools import combinations, permutations, product

from icepool import Die, d6

d3 = Die([1, 2, 3, 1, 2, 3])


def numbers(text):
    return [F(n) if "/" in n or "." in n else int(n) for n in re.findall(r"\d+(?:[/.]\d+)?", text)]


def share(cases, event, given=lambda *case: True):
    possible = [case for case in cases if given(*case)]
    return F(sum(bool(event(*case)) for case in possible), len(possible))


def dice(count):
    return product(range(1, 7), repeat=count)


def coin(p):
    return Die({1: p.numerator, 0: p.denominator - p.numerator})


def chance(die):
    return F(die.probability(True))


@cache
def beats(one, other):
    return share(dice(2), lambda a, b: one + a > other + b)


def league_points(attack, defence):
    return ((attack + d6) - (defence + d6)).map(lambda lead: 3 if lead > 0 else int(lead == 0))


def results(win, draw):
    return Die({3: int(win * 36), 1: int(draw * 36), 0: int((1 - win - draw) * 36)})


@cache
def line_ups(players, money, size):
    """The number of players in each possible hand."""
    return [(sum(hand),) for hand in combinations([1] * players + [0] * money, size)]


@cache
def title(edge, target, own=0, rival=0):
    if max(own, rival) >= target:
        return F(own > rival)
    win, loss = beats(edge, 0), beats(0, edge)
    after = [(win, 3, 0), (1 - win - loss, 1, 1), (loss, 0, 3)]
    return sum(p * title(edge, target, own + a, rival + b) for p, a, b in after)


@cache
def races_to_blow(r):
    return Die([0]) if r <= 0 else d6.map(lambda roll: 1 + races_to_blow(r - roll))


def misses(p, tries=40):
    """The failures before a first success. The tail is cut off where it no longer matters."""
    return coin(1 - p).explode([1], depth=tries)


def nearly(value):
    return F(value).limit_denominator(10**5)


def first_on(p, attempt):
    return F(misses(p, attempt + 1).probability(attempt - 1))


def blame(kept, goal):
    endings = coin(kept).map({0: "tackled", 1: coin(goal).map({0: "saved", 1: "goal"})})
    return F(endings.reroll(["goal"], depth="inf").probability("tackled"))


def upset(win, draw):
    lead = results(win, draw).map({3: 3, 1: 0, 0: -3})
    return chance(2 @ lead > 0)


def thumb_time(p, tries, wait, ride):
    assert nearly(misses(p).mean() + 1) == tries
    return nearly((ride + wait * misses(p)).mean())


@cache
def helpful_hand(size, helpful, hand, wanted):
    return share(line_ups(helpful, size - helpful, hand), lambda count: count == wanted)


def separate(*chances):
    return chance(sum(map(coin, chances)) == len(chances))


ORACLES = {
    "soccer": {
        "shot": beats,
        "many shots": lambda shots, own, keeper: shots * beats(own, keeper),
        "tackle": lambda tackler, striker: chance(striker + d6 >= tackler + d6),
        "pass then shoot": separate,
        "two shots": lambda p: chance(2 @ coin(p) >= 1),
        "known roll": lambda own, roll, keeper: chance(keeper + d6 < own + roll),
        "replay": lambda own, keeper, roll: share(
            dice(2), lambda a, b: a == roll, given=lambda a, b: own + a > keeper + b
        ),
        "blame": blame,
    },
    "race-for-the-title": {
        "win": beats,
        "points": lambda win, draw: results(win, draw).mean(),
        "two players": lambda players, money: share(
            permutations([1] * players + [0] * money, 2), lambda a, b: a and b
        ),
        "bad run": lambda p, matches: chance(matches @ coin(p) == 0),
        "season": lambda matches, attack, defence: matches * league_points(attack, defence).mean(),
        "all players": lambda size, players, money: share(
            line_ups(players, money, size), lambda count: count == size
        ),
        "money cards": lambda size, players, money: (
            size - Die([count for (count,) in line_ups(players, money, size)]).mean()
        ),
        "upset": upset,
    },
    "clutch": {
        "next race": lambda r: chance(r - d6 <= 0),
        "due": lambda a, b, c, most: share(
            dice(4), lambda *rolls: rolls[3] <= most, given=lambda *rolls: rolls[:3] == (a, b, c)
        ),
        "two races": lambda r: chance(r - 2 @ d6 > 0),
        "halfway": lambda r, first: share(
            dice(2), lambda a, b: r - a - b > 0, given=lambda a, b: a == first
        ),
        "turns lost": lambda r, cost: d6.map(lambda roll: cost * (r - roll <= 0)).mean(),
        "waiting": lambda least, race: share(
            dice(race), lambda *rolls: max(rolls[:-1]) < least <= rolls[-1]
        ),
        "looking back": lambda r, first: share(
            dice(2), lambda a, b: a == first, given=lambda a, b: r - a - b > 0
        ),
        "how long": lambda r: races_to_blow(r).mean(),
    },
    "beer-race": {
        "first lift": first_on,
        "train time": lambda ride, p, delay: (ride + delay * coin(p)).mean(),
        "thumb time": thumb_time,
        "regret": lambda p, wait, ride, train: chance(ride + wait * misses(p) > train),
        "no memory": lambda p, failed, tries: chance(
            misses(p).reroll(range(failed), depth="inf") < failed + tries
        ),
        "penalty": lambda p, tries, cost: cost * chance(tries @ coin(p) == 0),
        "hands": lambda size, hand: len(line_ups(size, 0, hand)),
        "helpful hand": helpful_hand,
    },
    "frontrunner": {
        "two visits": lambda squares: chance(2 @ d3 >= squares),
        "separate": separate,
        "linked": lambda together, p: chance(together * coin(F(3, 6)) + coin(p) == together + 1),
        "votes": lambda many, p, few, q: (many * coin(p) + few * coin(q)).mean(),
        "exactly": lambda states, p, wanted: chance(states @ coin(p) == wanted),
        "margin": lambda games: nearly(games**-0.5),
        "enough games": lambda points: round((points / 100) ** -2),
        "fluke": lambda least, games: chance(games @ coin(F(1, 2)) >= least),
    },
}


def pass_first(tackle, hold, power, keeper):
    return share(dice(4), lambda a, b, c, d: tackle + a <= hold + b and power + c > keeper + d)


def by_thumb(ride, offer=0):
    return ride + 2 * misses(F(3 + offer, 6))


def by_train(ride):
    return ride + 2 * (d6 == 1).if_else(1, 0)


def two_sided(wins):
    from scipy.stats import binomtest

    return binomtest(wins, 100).pvalue


# Both plans' exact values, from the numbers in a lesson's story.
SCENES = {
    "soccer": lambda long, keeper, power, tackle, hold: (
        beats(long, keeper),
        pass_first(tackle, hold, power, keeper),
    ),
    "race-for-the-title": lambda attack, *defences: tuple(
        league_points(attack, defence).mean() for defence in defences
    ),
    "clutch": lambda *told: tuple(
        chance(full - a - b - c - 2 @ d6 > 0) if full - a - b - c == left else None
        for a, b, c, full, left in (told[:5], told[5:])
    ),
    "beer-race": lambda ride, train: (nearly(by_thumb(ride).mean()), by_train(train).mean()),
    "frontrunner": lambda own, theirs, squares, *_: (
        chance(3 @ (d3 >= squares).if_else(1, 0) == 3),
        chance(d6 <= 3),
    ),
}

# From the sliders: each simulator's exact value, and then each grid's or tree's.
SLIDERS = {
    "soccer": lambda long, keeper, tackle, hold, power: (
        2 * [beats(long, keeper), pass_first(tackle, hold, power, keeper)]
    ),
    "race-for-the-title": lambda attack, first, second, edge, target: [
        league_points(attack, first).mean(),
        league_points(attack, second).mean(),
        title(edge, target),
        beats(attack, first),
        share(permutations([1] * 6 + [0] * 4, 2), lambda a, b: a != b),
    ],
    "clutch": lambda r, races: [
        chance(races @ d6 < r),
        chance(d6 <= 2),
        races_to_blow(r).mean(),
        chance(2 @ d6 < r),
    ],
    "beer-race": lambda ride, train, offer: [
        by_thumb(ride, offer).mean(),
        by_train(train).mean(),
        chance(by_thumb(ride, offer) > by_train(train)),
        chance(by_thumb(ride, offer) <= ride + 2),
    ],
    "frontrunner": lambda states, squares, wins: [
        chance(states @ (d3 >= squares).if_else(1, 0) == states),
        F(1, 2),
        two_sided(wins),
        chance(states @ (d3 >= squares).if_else(1, 0) == states),
    ],
}

# From the sliders: the distributions that are charted.
SPREADS = {
    "clutch": lambda r, races: [races_to_blow(r)],
    "beer-race": lambda ride, train, offer: [by_thumb(ride, offer), by_train(train)],
    "frontrunner": lambda states, squares, wins: [
        states @ (d3 >= squares).if_else(1, 0),
        states * coin(F(1, 2)),
    ],
}
