"""Weighted steps, equal cards, and rolling again."""

from collections import Counter
from fractions import Fraction
from math import comb

import icepool
import pytest
from scipy import stats

import tabletop as tt
from tabletop.engine.chance import Recorded, Seeded
from tabletop.engine.odds import transitions
from tests.solved_games import ROLL, Pig, Rooms


def test_a_pool_is_one_step():
    spread = tt.outcomes(lambda chance: chance.total(8, 6))
    assert isinstance(spread, dict) and spread.error == 0
    assert (spread[9], spread.mean, spread.at_least(47)) == (
        Fraction(8, 6**8),
        28,
        Fraction(9, 6**8),
    )
    assert spread.sd == pytest.approx((8 * 35 / 12) ** 0.5)
    assert spread.plot().layout.yaxis.title.text == "Chance"
    assert tt.outcomes(lambda chance: chance.take(icepool.d6.highest(4, 3)))[18] == Fraction(
        21, 1296
    )


def test_a_total_is_the_same_luck_as_its_dice():
    one, other = Seeded(4), Seeded(4)
    assert one.total(5, 6, 1) == sum(other.roll(6, 1) for _ in range(5))


def test_equal_cards_are_one_branch():
    def hand(chance):
        pile = ["ace"] * 4 + ["king"] * 6 + ["low"] * 30
        return [chance.draw(pile) for _ in range(4)].count("ace")

    assert tt.outcomes(hand) == {
        n: Fraction(comb(4, n) * comb(36, 4 - n), comb(40, 4)) for n in range(5)
    }


@pytest.mark.slow
def test_four_draws_from_forty_different_cards_are_counted():
    def highest(chance):
        pile, draw = list(range(1, 41)), chance.draw
        return max(draw(pile), draw(pile), draw(pile), draw(pile))

    assert tt.outcomes(highest) == {n: Fraction(comb(n - 1, 3), comb(40, 4)) for n in range(4, 41)}


def explode(chance):
    die = chance.roll(6)
    return die + explode(chance) if die == 6 else die


def until_a_six(chance):
    rolls = 1
    while chance.roll(6) != 6:
        rolls += 1
    return rolls


def craps(chance):
    point = chance.roll() + chance.roll()
    if point in (2, 3, 7, 11, 12):
        return point in (7, 11)
    while (total := chance.roll() + chance.roll()) not in (7, point):
        pass
    return total == point


@pytest.mark.slow
@pytest.mark.parametrize(
    ("experiment", "value", "truth"),
    [
        (explode, 14, Fraction(1, 216)),
        (until_a_six, 3, Fraction(25, 216)),
        (lambda chance: chance.roll(2) + until_a_six(chance), 3, Fraction(11, 72)),
        (craps, True, Fraction(244, 495)),
    ],
)
def test_rolling_again_is_followed_to_a_tolerance(experiment, value, truth):
    spread = tt.outcomes(experiment, tolerance=1e-7)
    assert 0 <= truth - spread[value] <= spread.error <= 1e-7
    assert sum(spread.values()) + spread.error == 1
    assert {type(outcome) for outcome in spread} == {type(value)}


def test_what_cannot_be_counted_is_refused():
    def for_ever(chance):
        while True:
            chance.roll()

    for experiment in (for_ever, lambda chance: sum(chance.roll() for _ in range(30))):
        with pytest.raises(tt.TabletopError, match=r"again and again|chance\.total"):
            tt.outcomes(experiment)


@pytest.mark.parametrize("scale", [1, 0.1, 10**40 + 1])
def test_weights_are_sampled_fairly(scale):
    chance, weights = (
        Seeded(1),
        {"a": scale, "never": 0, "b": 2 * scale + (scale > 1), "c": 5 * scale},
    )
    seen = Counter(chance.take(weights) for _ in range(4000))
    assert stats.chisquare([seen[name] for name in "abc"], [500, 1000, 2500]).pvalue > 0.001


@pytest.mark.parametrize(
    "weights", [{}, {1: 0}, {1: -1, 2: 3}, {1: float("nan")}, {1: "x"}, [1, 2]]
)
def test_bad_weights_are_refused(weights):
    with pytest.raises(tt.TabletopError, match="eights"):
        Seeded(1).take(weights)


def test_a_weighted_step_is_saved_and_takes_a_real_die(tmp_path):
    match = tt.load(Rooms, plan=3).start(seed=5)
    while not match.over and match.moves_made < 9:
        match.play(match.moves()[match.moves_made % 2])
    match.save(tmp_path / "game.json")
    assert tt.resume(tmp_path / "game.json", Rooms).dumps() == match.dumps()
    assert Recorded(1, {}, dice=[3]).take(icepool.d6.highest(4, 3)) == 3
    with pytest.raises(tt.TabletopError, match="cannot come up"):
        Recorded(1, {}, dice=[2]).take(icepool.d6.highest(4, 3))


def test_transitions_give_each_position_once():
    state = tt.load(Pig, goal=4).start(seed=1).state
    found = transitions(state, ROLL)
    assert sum(p for _, p in found) == 1
    assert len({after.key() for after, _ in found}) == len(found) == 6
