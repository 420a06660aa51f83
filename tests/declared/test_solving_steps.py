"""The solver with steps, with keys that leave out the score, and at its limits."""

import subprocess
import sys
from fractions import Fraction
from itertools import permutations, product
from math import comb
from random import Random

import pytest
from scipy.optimize import linprog

import tabletop as tt
from tabletop.support.errors import TooLargeError
from tests.declared import by_hand
from tests.declared.small_games import Blackjack, CantStop, Yacht
from tests.declared.test_audit import game_of

ROLL = tt.Move("roll")


def test_a_dealer_who_draws_in_steps():
    best = tt.solve(Blackjack)
    assert best.value == (by_hand.blackjack(),)
    assert best.positions < 4000


@pytest.mark.slow
def test_keys_without_the_score_agree_with_solvers_by_hand():
    best = tt.solve(CantStop)
    assert float(best.value[0]) == pytest.approx(-by_hand.cant_stop(), abs=1e-9)
    assert best.positions < 2000
    best = tt.solve(tt.load(Yacht, boxes=2))
    assert float(best.value[0]) == pytest.approx(by_hand.yacht(2), abs=1e-9)
    played = tt.simulate(tt.load(Yacht, boxes=2), [best.bot], n=150, seed=1, jobs=1)
    assert played.score_rows()[0]["mean"] == pytest.approx(float(best.value[0]), abs=3)


class Adding(tt.State):
    """Each in turn takes a sure 3, or a die."""

    total = tt.Counter(per="seat", score=True)
    left = tt.Counter(6)

    def moves(self):
        return [ROLL, tt.Move("roll", "Take 3", data=3)]

    def roll(self, sure=0, *, chance):
        self.total[self.seat] += sure or chance.roll(6)
        self.left -= 1
        self.pass_turn()
        if not self.left:
            self.close()

    def close(self):
        self.finish_on_scores()

    def key(self):
        return self.key_without("total")


@pytest.mark.parametrize("players", [1, 2])
def test_a_value_counts_the_score_that_a_match_has(players):
    game = game_of(Adding, players, objective="score")
    best, match = tt.solve(game), tt.load(game).start(1)
    assert (best.value, best.positions) == ((Fraction(21, players),) * players, 6)
    for die in (6, 2):
        match.play(ROLL, dice=[die])
    rest = Fraction(14, players)
    assert list(best.values(match).values()) == [
        match.scores[0] + rest,
        match.scores[0] + rest - Fraction(1, 2),
    ]
    assert best.policy(match) == {ROLL: 1}
    tt.check_game(game)


def test_a_key_that_leaves_out_a_score_which_matters_is_still_solved_rightly():
    class WithBonus(Adding):
        def close(self):
            self.total[0] += 10 * (self.total[0] >= 22)
            super().close()

    whole = type("Whole", (WithBonus,), {"key": tt.State.key})
    right = tt.solve(game_of(whole, objective="score")).value
    assert tt.solve(game_of(WithBonus, objective="score")).value == right
    with pytest.raises(tt.TabletopError, match="different futures"):
        tt.check_game(game_of(WithBonus, objective="score"), games=10)


class Waiting(tt.State):
    def moves(self):
        return [ROLL, tt.Move("pass_turn")]

    def scores(self):
        return [0]


@pytest.mark.slow
def test_a_loop_that_is_a_step_is_summed_and_one_that_is_not_says_how():
    class InSteps(Waiting):
        def roll(self, chance):
            die = chance.roll(100)
            if die > 3:
                self.then(self.roll)
            else:
                self.finish([0] if die == 1 else [])

    class InOne(Waiting):
        def roll(self, chance):
            while (die := chance.roll(100)) > 1:
                pass
            self.finish([0] * die)

    class Idling(Waiting):
        def roll(self, chance):
            while chance.roll(6) == 6:
                pass

    assert tt.solve(game_of(InSteps)).value == (Fraction(1, 3),)
    for rules in (InOne, Idling):
        with pytest.raises(tt.TabletopError, match=r"self\.then\(self\.roll_again\)"):
            tt.solve(game_of(rules))


def test_a_loop_that_play_seldom_leaves_is_solved_exactly():
    class Sixes(tt.State):
        run = tt.Counter(per="seat", score=True)

        def moves(self):
            return [ROLL]

        def roll(self, chance):
            self.run[self.seat] = self.run[self.seat] + 1 if chance.roll(6) == 6 else 0
            if self.run[self.seat] == 8:
                self.finish([self.seat])
            elif not self.run[self.seat]:
                self.pass_turn()

    assert tt.solve(game_of(Sixes, 2)).value[0] == 1 / (2 - Fraction(1, 6**8))


def test_a_thousand_coins_are_counted_and_too_many_dice_are_refused():
    heads = tt.outcomes(lambda chance: chance.total(1000, 2) - 1000)
    assert heads[500] == Fraction(comb(1000, 500), 2**1000)
    with pytest.raises(TooLargeError, match="too many"):
        tt.outcomes(lambda chance: chance.total(1000, 1000))


WORDY = """
import tabletop as tt
from tabletop.solver import guard

class Wordy(tt.State):
    cup = tt.Zone(seen_by={seen_by!r}, source=range(2))
    nothing = tt.Counter(score=True)

    def setup(self, chance):
        self.story = ""

    def moves(self):
        return [tt.Move("roll")]

    def roll(self, chance):
        self.story += f"{{chance.roll({sides}):5}}" * 4000
        if len(self.story) == 20_000 * {rolls}:
            self.finish([0])

class Game(tt.Game):
    name, RULES, player_counts = "wordy", Wordy, (1,)

guard.MAX_BYTES = 50_000_000
tt.solve(Game)
"""


@pytest.mark.slow
@pytest.mark.parametrize(("seen_by", "sides", "rolls"), [("all", 6, 7), ("nobody", 20_000, 2)])
def test_the_memory_that_a_solve_really_uses_is_limited(seen_by, sides, rolls):
    """In a process of its own, which has no freed memory to use again."""
    program = WORDY.format(seen_by=seen_by, sides=sides, rolls=rolls)
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "GB that a solve may use" in ran.stderr


def test_a_hopeless_game_with_secrets_is_refused_after_a_glance():
    made = []

    class Large(Waiting):
        cup = tt.Zone(seen_by="nobody", source=range(6))

        def roll(self, chance):
            made.append(self.deal(self.cup, 2, chance))
            if len(self.cup) == 20:
                self.finish([0])

        def moves(self):
            return [ROLL]

    with pytest.raises(TooLargeError, match="each history counts"):
        tt.solve(game_of(Large))
    assert len(made) < 10_000


@pytest.mark.parametrize("seed", range(6))
def test_random_games_with_secrets_agree_with_brute_force(seed):
    """Each holds a card and a third is out. One bids in the open, and the other replies."""
    rng = Random(seed)
    deck = [rng.randrange(3) for _ in range(4)]
    pays = {
        case: rng.randint(-5, 5) for case in product(range(3), range(3), range(3), (0, 1), (0, 1))
    }

    class Bidding(tt.State):
        pile = tt.Zone(seen_by="nobody")
        out = tt.Zone(seen_by="nobody", source="pile")
        hands = tt.Zone(per="seat", seen_by="owner", slots=1, refill="pile")
        bids = tt.Zone()
        won = tt.Counter(per="seat", score=True)

        def setup(self, chance):
            self.pile = list(deck)
            self.deal(self.out, 1, chance)
            for seat in (0, 1):
                self.ask(seat, "bid", (0, 1))
            self.then(self.pay)

        def bid(self, bid):
            self.bids.append(bid)

        def pay(self):
            won = pays[*self.out, *self.hands[0], *self.hands[1], *self.bids]
            self.won = [won, -won]
            self.finish_on_scores()

    deals = list(permutations(deck, 3))
    matrix = [
        [
            sum(pays[out, a, b, bids[a], replies[2 * b + bids[a]]] for out, a, b in deals)
            / len(deals)
            for bids in product((0, 1), repeat=3)
        ]
        for replies in product((0, 1), repeat=6)
    ]
    rows = [[-pay for pay in row] + [1] for row in matrix]
    bounds = [(0, 1)] * 8 + [(None, None)]
    brute = -linprog([0] * 8 + [-1], rows, [0] * 64, [[1] * 8 + [0]], [1], bounds).fun
    best = tt.solve(game_of(Bidding, 2, objective="score"))
    assert float(best.value[0]) == pytest.approx(brute, abs=1e-7)
