"""The solver, against published results, other methods, brute force and simulation."""

import json
from fractions import Fraction
from itertools import product

import cloudpickle
import numpy as np
import pytest

import tabletop as tt
from tabletop.apps.cli import main
from tabletop.solver import bounds, work
from tests.solved_games import (
    HOLD,
    JUMPS,
    ROLL,
    Kuhn,
    Leduc,
    Pig,
    PigRules,
    PokerRules,
    Rooms,
    Snakes,
)
from tests.toy_games import Envelopes


@pytest.fixture(params=["lists", "arrays"])
def either_way(request, monkeypatch):
    monkeypatch.setattr(bounds, "ARRAYS_FROM", 0 if request.param == "arrays" else 10**12)


def game_of(rules, **attributes):
    return type("Own", (tt.Game,), {"name": "own", "RULES": rules, **attributes})


def hold_at_6(view, moves, rng):
    return HOLD if view["pot"] >= 6 else ROLL


def test_pig_to_10_has_its_known_value(either_way):
    best = tt.solve(tt.load(Pig, goal=10))
    assert best.value[0] == pytest.approx(0.70942, abs=1e-5)
    assert sum(best.value) == 1 and best.error == 0
    values = best.values(best.game.start(seed=1))
    assert values[ROLL] == best.value[0] and values[HOLD] == best.value[1]


def test_the_best_bot_gets_its_value_and_no_less_against_another(either_way):
    game = tt.load(Pig, goal=12)
    best = tt.solve(game)
    assert tt.exact(game, [best.bot, best.bot]).value == pytest.approx(best.value, abs=1e-10)
    assert tt.exact(game, [best.bot, hold_at_6]).value[0] > best.value[0]


def test_the_bot_travels_to_another_process_and_refuses_another_game():
    player = cloudpickle.loads(cloudpickle.dumps(tt.solve(tt.load(Pig, goal=8)).bot))
    assert player.choose(tt.load(Pig, goal=8).start(seed=1)) == ROLL
    with pytest.raises(tt.TabletopError, match="no other game, options or cards"):
        player.choose(tt.load(Pig, goal=9).start(seed=1))


def test_snakes_and_ladders_agrees_with_a_markov_chain(either_way):
    step = np.zeros((31, 31))
    for square, die in product(range(30), range(1, 7)):
        to = square + die
        step[square, square if to > 30 else JUMPS.get(to, to)] += 1 / 6
    fixed = tt.exact(Snakes, ["random"])
    mean = np.linalg.solve(np.eye(30) - step[:30, :30], np.ones(30))[0]
    assert fixed.value == (1,) and fixed.turns.mean == pytest.approx(mean, abs=1e-9)
    for turns in (3, 10, 40):
        truth = np.linalg.matrix_power(step, turns)[0, 30]
        assert abs(fixed.turns[turns] - truth) <= fixed.turns.error < 1e-10


def brute_force(game):
    """Seat 0's value for each pair of strategies, by playing for 2**40 turns."""
    table = {}
    for doors in product(range(2), repeat=5):
        step = np.diag([0.0] * 5 + [1.0] * 3)
        for room, door in enumerate(doors):
            ways = game.doors[room][door]
            for to, weight in ways.items():
                step[room, to] += weight / sum(ways.values())
        for _ in range(40):
            step = step @ step
            step /= step.sum(axis=1, keepdims=True)
        mine, theirs = (
            tuple(d for d, o in zip(doors, game.owners, strict=True) if o == s) for s in (0, 1)
        )
        table.setdefault(mine, {})[theirs] = (step @ [*[0.5] * 6, 1, 0])[:2].mean()
    return table


@pytest.mark.slow
def test_random_games_with_endless_loops_agree_with_brute_force(either_way):
    for plan in range(150):
        game = tt.load(Rooms, plan=plan)
        table, best = brute_force(game), tt.solve(game)
        truth = max(min(row.values()) for row in table.values())
        assert abs(best.value[0] - truth) <= best.error + 1e-11 < 1e-9, plan
        state, doors = game.start(seed=0).state.copy(), [[], []]
        for state.room, state.seat in enumerate(game.owners):
            doors[state.seat].append(next(iter(best.policy(state))).target)
        assert min(table[tuple(doors[0])].values()) > truth - 1e-9, plan
        assert max(row[tuple(doors[1])] for row in table.values()) < truth + 1e-9, plan


def test_exact_play_agrees_with_simulation():
    def mixed(view, moves, rng):
        return {ROLL: 0.7, HOLD: 0.3}

    def fickle(view, moves, rng):
        return rng.choice([ROLL, ROLL, HOLD]) if view["turns"] < 3 else ROLL

    game, bots, n = tt.load(Pig, 3, goal=6), [mixed, fickle, "greedy"], 1500
    fixed, players = tt.exact(game, bots, tolerance=1e-3), [tt.bot(one, 1) for one in bots]
    wins, turns = [0, 0, 0], 0
    for seed in range(n):
        match = game.start(seed)
        while not match.over:
            match.play(players[match.to_move].choose(match))
        wins[match.winners[0]] += 1 / n
        turns += match.stats["turns"] / n
    assert wins == pytest.approx([float(v) for v in fixed.value], abs=4 * 0.5 / n**0.5)
    assert turns == pytest.approx(fixed.turns.mean, abs=4 * fixed.turns.sd / n**0.5)
    assert fixed.scores[0].at_least(6) == pytest.approx(fixed.value[0], abs=2e-3)


def is_late(state):
    return state.turns >= 3


class Rerolls(tt.State):
    """Keep a die, or roll it again. The third roll stands."""

    def setup(self, chance):
        self.die = 0

    def moves(self):
        return [ROLL, HOLD]

    def apply(self, move, chance):
        self.die = chance.roll() if move == ROLL else self.die
        self.end_turn()
        if move == HOLD or is_late(self):
            self.finish([0])

    def scores(self):
        return [self.die]


def test_rules_that_read_the_turn_are_solved_for_their_score():
    game = game_of(Rerolls, objective="score", player_counts=(1,))
    best = tt.solve(game)
    assert best.value == (Fraction(14, 3),)
    fixed = tt.exact(game, [best.bot])
    assert fixed.turns == {2: Fraction(1, 3), 3: Fraction(2, 3)}
    assert fixed.scores[0].mean == Fraction(14, 3)


def test_a_small_max_turns_is_a_rule():
    assert tt.solve(tt.load(Pig, 1, goal=2, max_turns=2)).value == (Fraction(35, 36),)


def test_a_cooperative_game_is_won_or_lost_together():
    together = type("Together", (Pig,), {"cooperative": True})
    assert tt.solve(tt.load(together, goal=2, max_turns=2)).value == (Fraction(35, 36),) * 2


def test_two_sides_play_for_their_lead_in_score():
    game = tt.load(type("ForScore", (Pig,), {"objective": "score"}), goal=5, max_turns=3)
    best = tt.solve(game)
    assert best.value == tt.exact(game, [best.bot, best.bot]).value
    for rival in ("random", "greedy", hold_at_6):
        mine, theirs = tt.exact(game, [best.bot, rival]).value
        assert mine - theirs >= best.value[0] - best.value[1]


class Deuce(tt.State):
    def setup(self, chance):
        self.points = [0, 0]

    def moves(self):
        return [ROLL]

    def apply(self, move, chance):
        self.points[chance.take({0: 3, 1: 2})] += 1
        if abs(self.points[0] - self.points[1]) == 4:
            self.finish_on_scores()

    def scores(self):
        return self.points


def test_the_error_holds_the_truth_where_scores_grow_for_ever(either_way):
    truth = Fraction(3**4, 3**4 + 2**4)
    for limit, tolerance in ((150, 0.2), (400, 0.01), (10**6, 1e-9)):
        settings = {"limit": limit, "tolerance": tolerance}
        for found in (
            tt.solve(game_of(Deuce), **settings),
            tt.exact(game_of(Deuce), ["random"] * 2, **settings),
        ):
            assert abs(found.value[0] - truth) <= found.error <= tolerance
            assert found.error > 0


def test_a_score_with_no_bound_needs_one():
    game = game_of(Deuce, objective="score")
    with pytest.raises(tt.TabletopError, match="score_range"):
        tt.solve(game, limit=500)
    best = tt.solve(game, score_range=(0, 10**4))
    rallies = 4 / 0.2 * (81 - 16) / (81 + 16)  # the gambler's ruin
    assert abs(best.value[0] - 0.6 * rallies) <= best.error < 1e-4


class Again(Deuce):
    def apply(self, move, chance):
        while (first := chance.roll()) == (second := chance.roll()):
            pass
        self.finish([0 if first > second + 1 else 1])


def test_a_move_that_rolls_again_until_is_solved():
    best = tt.solve(game_of(Again))
    assert abs(best.value[0] - 1 / 3) <= best.error < 1e-11


@pytest.mark.slow
def test_kuhn_poker():
    best = tt.solve(Kuhn)
    assert best.value == (Fraction(-1, 18), Fraction(1, 18)) and best.error == 0
    assert tt.exact(Kuhn, [best.bot, best.bot]).value == best.value
    assert tt.exact(Kuhn, ["random", best.bot]).value[1] > best.value[1]
    match = next(m for m in map(tt.load(Kuhn).start, range(50)) if m.view(1)["card"] == 2)
    match.play("raise")
    assert {m.kind: p for m, p in best.policy(match).items()} == {
        "call": Fraction(1, 3),
        "fold": Fraction(2, 3),
    }
    assert best.values(match)[match.move("fold")] == -1


def test_leduc_poker_and_a_bot_that_never_peeks():
    best = tt.solve(Leduc)
    assert best.value[0] == pytest.approx(-0.0856, abs=1e-5) and best.error < 1e-8
    for seed in range(20):
        match = best.game.start(seed)
        while not match.over:
            twin = match.sample(match.to_move, seed)
            assert (best.policy(twin), best.values(twin)) == (
                best.policy(match),
                best.values(match),
            )
            match.play(tt.bot("random", seed + match.moves_made).choose(match))


def test_a_guess_is_worth_no_more_than_a_guess():
    assert tt.solve(Envelopes).value[0] == Fraction(1, 4)


class Pennies(tt.State):
    """Both choose at once. A match pays 2 on heads and 1 on tails."""

    def setup(self, chance):
        self.picks = []

    def moves(self):
        return [tt.Move("heads"), tt.Move("tails")]

    def apply(self, move, chance):
        self.picks.append(move.kind)
        self.pass_turn()
        if len(self.picks) == 2:
            self.finish_on_scores()

    def scores(self):
        won = {("heads", "heads"): 2, ("tails", "tails"): 1}.get(tuple(self.picks), 0)
        return [won, -won]

    def view(self, seat):
        return {}


def test_simultaneous_moves_are_mixed():
    best = tt.solve(game_of(Pennies, secrets=True, objective="score"))
    assert best.value[0] == Fraction(2, 3)
    assert list(best.policy(best.game.start(seed=1)).values()) == [Fraction(1, 3), Fraction(2, 3)]


class Generous(PokerRules):
    def scores(self):
        return [max(0, won) for won in self.won]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tt.solve(tt.load(Pig, 3)), "3 sides.*tt.exact"),
        (lambda: tt.solve(Pig, limit=3000), "over 3,000 positions.*key"),
        (lambda: tt.solve("clutch"), "too large.*simulate"),
        (lambda: tt.solve(tt.load("frontrunner", 4)), "Partners"),
        (lambda: tt.solve(tt.load(Kuhn).start(seed=1)), r"values\(match\)"),
        (lambda: tt.solve(type("Kind", (Kuhn,), {"RULES": Generous})), "add up to a constant"),
        (lambda: tt.solve(Pig, tolerance=0), "tolerance"),
        (lambda: tt.exact(Pig, ["random"]), "Give 2 bots"),
        (lambda: tt.exact(Pig, ["search", "random"]), "samples"),
        (lambda: tt.exact(Pig, [lambda v, m, rng: m[rng.random() < 0.5]] * 2), "dict of moves"),
        (lambda: tt.exact(Pig, [lambda v, m, rng: {"jump": 1}] * 2), "not one of its moves"),
    ],
)
@pytest.mark.slow
def test_a_refusal_says_why_and_what_to_do(call, message):
    with pytest.raises(tt.TabletopError, match=message):
        call()


def test_a_solve_reports_its_progress_and_can_be_stopped():
    counts = []

    def watch(positions):
        counts.append(positions)
        if positions > 2000:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tt.solve(Pig, progress=watch)
    assert len(counts) > 3 and counts == sorted(counts) and counts[-1] < 3000


def test_check_game_catches_a_field_that_a_key_misses():
    def with_key(rules, key, base=Pig):
        return type("Keyed", (base,), {"RULES": type("Rules", (rules,), {"key": key})})

    tt.check_game(tt.load(with_key(PigRules, lambda s: (s.seat, s.pot, *s.banked)), goal=30))
    solo = game_of(Rerolls, player_counts=(1,))
    for game, field in (
        (with_key(PigRules, lambda s: (s.seat, *s.banked)), "pot"),
        (with_key(PigRules, lambda s: (s.seat, s.pot, s.banked[0])), "banked"),
        (with_key(Rerolls, lambda s: s.die, solo), "turns"),
    ):
        with pytest.raises(tt.TabletopError, match=f"equal keys.*{field}"):
            tt.check_game(game, games=6)


def test_the_command(capsys, tmp_path):
    match = tt.load("soccer", field_players=2).start(seed=2)
    while match.view()["phase"] == "draft":
        match.play(match.moves()[0])
    match.save(save := tmp_path / "match.json")
    assert main(["solve", "soccer", "--save", str(save), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert max(found["moves"].values()) == pytest.approx(found["value"][match.to_move])
    assert main(["solve", "soccer", "--save", str(save), "--bots", "greedy,random"]) == 0
    assert "turns on average" in capsys.readouterr().out
    assert main(["solve", "soccer", "--players", "2", "--save", str(save)]) == 2


class Claim(Deuce):
    """Seat 0 may simply take the win, or else play a very long game for it."""

    def moves(self):
        return [ROLL] if any(self.points) else [HOLD, ROLL]

    def apply(self, move, chance):
        if move == HOLD:
            self.finish([0])
        else:
            super().apply(move, chance)


@pytest.mark.slow
@pytest.mark.compiled_too
def test_a_poor_move_is_valued_as_closely_as_the_best(monkeypatch):
    monkeypatch.setattr(work, "FIRST_LOOK", 10)
    match = tt.load(game_of(Claim)).start(seed=1)
    assert tt.solve(match).values(match)[ROLL] == pytest.approx(81 / 97, abs=1e-8)
