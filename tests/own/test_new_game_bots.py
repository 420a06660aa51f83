"""Bots in a game that gives them no hints."""

import pickle

import pytest

import tabletop as tt
from benchmarks.other_games import Flips, Fours, Threes, Tricks
from tabletop.bots.judging.features import traits
from tabletop.bots.judging.judge import reader_for, untrained
from tabletop.bots.judging.knowledge import features_of
from tabletop.bots.learning.training import _final
from tabletop.bots.search import Search
from tabletop.bots.tactics import Tactics
from tabletop.bots.trained import TrainedBot
from tabletop.bots.unrated import survey
from tests.declared.jewellers import Jewellers
from tests.own_games import Buying, Estates, Lifeboat, Noughts, Wager, hold_at
from tests.secret_games import Spies
from tests.solved_games import Pig
from widgets.table.headline import outcome


def rate(game, bots, n):
    return tt.simulate(game, bots, n, seed=1, jobs=1, progress=False).rate_rows()[0]["rate"]


@pytest.mark.parametrize("players", [1, 2, 3])
def test_a_team_can_lose_and_greedy_pulls_with_it(players):
    # Five rows with at most two of five leaks.
    assert rate(tt.load(Lifeboat, players), ["greedy"], 600) == pytest.approx(0.5, abs=0.06)


@pytest.mark.parametrize(
    "players, lost, won", [(1, "You lose", "You win!"), (2, "You all lose", "You all win!")]
)
def test_the_table_calls_a_defeat_a_defeat(players, lost, won):
    for die, title in ((2, lost), (1, won)):
        match = tt.load(Lifeboat, players).start(1)
        while not match.over:
            match.play("row", dice=[die])
        assert outcome(match, [0])["title"] == title


@pytest.mark.parametrize("seed", range(3))
def test_bots_play_for_the_score_where_that_is_the_objective(seed):
    for_wins = type("ForWins", (Wager,), {"objective": "win"})
    for game, wanted in ((Wager, "long"), (for_wins, "safe")):
        bots = [tt.bot("greedy", seed), tt.bot("search", seed), tt.train(game, seed, 0.03)]
        assert [one.choose(tt.load(game).start(1)).kind for one in bots] == [wanted] * 3


@pytest.mark.parametrize("seed", range(4))
def test_search_rolls_on_a_small_pot_and_holds_a_large_one(seed):
    for dice, wanted in (([4], "roll"), ([6] * 7, "hold")):
        match = tt.load(Pig).start(1)
        for die in dice:
            match.play("roll", dice=[die])
        assert tt.bot("search", seed).choose(match).kind == wanted


def test_search_makes_few_moves_in_its_head_in_a_long_game(monkeypatch):
    match, made, apply = tt.load(Estates).start(4), [], Buying.apply
    survey(match.game)
    monkeypatch.setattr(Buying, "apply", lambda *given: made.append(apply(*given)))
    search = Search(match.state, match.moves(), 200, 1)
    while search.step():
        pass
    assert 20 < len(made) < 4000


def test_search_blocks_a_line_where_the_score_says_nothing():
    match = tt.load(Noughts).start(1)
    for square in (0, 4, 1):
        match.play(f"mark:{square}")
    assert {tt.bot("search:600", seed).choose(match).key for seed in range(3)} == {"mark:2"}


def test_search_answers_every_opening_of_tic_tac_toe_as_the_solver_would():
    best = tt.solve(Threes)
    for first in range(9):
        match = tt.load(Threes).start(1)
        match.play(f"mark:{first}")
        assert best.values(match)[tt.bot("search", first).choose(match)] == 0.5


@pytest.mark.parametrize("seed", range(4))
def test_search_makes_a_fork_and_stops_one_in_connect_four(seed):
    for drops, wanted in (((1, 1, 2), {0, 3, 4}), ((1, 1, 2, 2), {3})):
        match = tt.load(Fours).start(1)
        for column in drops:
            match.play(f"drop:{column}")
        assert tt.bot("search", seed).choose(match).target in wanted


def test_a_win_that_needs_luck_is_not_taken_for_a_forced_one():
    match = tt.load(Pig, goal=2).start(1)
    assert Tactics(1000).soundest(match.state, match.moves()) == match.moves()


@pytest.mark.slow
def test_a_short_training_holds_its_own_at_pig():
    game = tt.load(Pig, goal=40)
    assert rate(game, [tt.train(game, 1, 0.06), hold_at], 400) > 0.4


@pytest.mark.slow
def test_a_seed_fixes_a_trained_bot_which_travels_and_never_peeks():
    one, other = (tt.train(Spies, 2, 0.004) for _ in range(2))
    assert one.knowledge == other.knowledge
    other = pickle.loads(pickle.dumps(other))
    for seed in range(10):
        state = tt.load(Spies).start(seed).state
        twin = tt.load(Spies).start(seed).sample(0, seed)
        chosen = [b.reseeded(3).decide(s, s.moves()) for b, s in ((one, state), (other, twin))]
        assert chosen[0] == chosen[1]
    with pytest.raises(tt.TabletopError, match="learnt spies"):
        one.choose(tt.load(Pig).start(1))
    with pytest.raises(tt.TabletopError, match="effort"):
        tt.train(Pig, effort=0)


def test_a_bots_own_number_is_set_by_name():
    assert tt.bot(hold_at, k=2).name == "hold_at:k=2"
    assert rate(Pig, [tt.bot(hold_at, k=2), hold_at], 40) < 0.2
    with pytest.raises(tt.TabletopError, match="no number 'j'"):
        tt.bot(hold_at, j=2)


def test_the_tables_usual_bot_builds_a_pot_at_pig_where_greedy_banks_every_roll():
    def banked(seat):
        session = tt.Session(tt.load(Pig, goal=30).start(seed=1), [seat, seat])
        session.play_bots()
        kinds = [move.kind for _, move in session.match.past_moves()]
        return kinds.count("hold") / kinds.count("roll")

    assert banked("medium") < 0.4 < banked("greedy")


@pytest.mark.slow
def test_a_zone_may_hold_cards_and_other_things_together():
    game = tt.load(Jewellers)
    state = game.start(1).state.copy()
    state.built[0] = [game.pile()[0], "4 red, 4 green", None]
    state.reserved[0] = [game.pile()[1]]
    assert tt.bot("search:8", 1).decide(state, state.moves()) in state.moves()


def test_the_learner_sees_a_hands_trumps_whatever_suit_they_are():
    game = tt.load(Tricks)
    for seed in range(12):
        state = game.start(seed).state
        trumps = sum(card.kind == state.trumps for card in state.hands[0])
        assert features_of(reader_for(game), state, 0)["hands like trumps size"] == trumps


def test_the_learner_tells_apart_two_effects_that_differ_only_in_a_word():
    rows = [
        {"name": name, "kind": "action", "cost": 1, "start": 3, "effect": effect}
        for name, effect in {"Mint": "coins 3", "Forge": "attack 3"}.items()
    ]
    cards = tt.load("deck-builder", cards=rows, market=0).pile()
    mint, forge = (
        {name: n for name, n in traits(card).items() if name.startswith("does")}
        for card in dict.fromkeys(cards)
    )
    assert [*mint.values()] == [*forge.values()] == [3]
    assert mint.keys() != forge.keys()


def test_two_learners_are_compared_on_different_games_where_there_is_no_luck():
    game = tt.load(Flips)
    player = TrainedBot(game.name, untrained(game).knowledge)
    assert len({tuple(_final(game, [player] * 2, seed).board) for seed in range(3)}) == 3
