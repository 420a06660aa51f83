import json
import pickle
from itertools import pairwise

import numpy as np
import pytest

import tabletop as tt
from tabletop.bots.learning import fitting, own_features
from tabletop.bots.lookahead import Lookahead, best_moves
from tabletop.bots.search import Search
from tabletop.bots.tree import RIPE
from tabletop.engine.chance import Seeded
from tabletop.engine.state import sample, view_of
from tabletop.playtest.conformance.checks import random_match
from tabletop.playtest.conformance.snapshots import snapshot
from tabletop.support.statistics import mean_and_error
from tabletop.support.work import finish
from tests.toy_games import Envelopes, Maze
from widgets.tournament import league_table

SETUPS = sorted({(name, n) for name in tt.games() for n in (2, *tt.load(name).player_counts[::2])})
SECRETIVE = [(name, n) for name, n in SETUPS if tt.load(name).secrets]


def choices(match, count):
    """Some states with a real choice in them, from all through a match."""
    states = [step.state for step in match.steps[:-1] if len(step.state.moves()) > 1]
    return [states[len(states) * at // count] for at in range(count)]


def ranking(state, budget, **more):
    search = Search(state, state.moves(), budget, 5, **more)
    while search.step():
        pass
    assert search.spent <= max(budget, len(search.lines))
    return search.ranking()


@pytest.mark.parametrize(("name", "players"), SECRETIVE)
def test_it_weighs_moves_alike_whatever_the_others_hold(name, players):
    changed = 0
    for state in choices(random_match(tt.load(name, players), 4), 5):
        twin, seat = sample(state, state.seat, Seeded(9)), state.seat
        assert view_of(twin, seat) == view_of(state, seat)
        changed += any(twin.view(other) != state.view(other) for other in range(players))
        assert ranking(twin, 16) == ranking(state, 16)
        bot = tt.bot("search:8", seed=1)
        assert bot.decide(twin, twin.moves()) == bot.decide(state, state.moves())
    assert changed >= 2


@pytest.mark.parametrize(("name", "players"), SETUPS)
def test_a_seed_fixes_its_move_and_thinking_changes_nothing(name, players):
    for state in choices(random_match(tt.load(name, players), 2), 3):
        before, bot = snapshot(state), tt.bot("search", seed=3, budget=12)
        move = bot.decide(state, state.moves())
        assert move in state.moves()
        assert finish(pickle.loads(pickle.dumps(bot)).think(state, state.moves())) == move
        assert snapshot(state) == before


def test_it_cannot_tell_which_envelope_holds_the_prize():
    def won(seed):
        match = tt.load(Envelopes).start(seed)
        match.play(tt.bot("search:40", seed).choose(match))
        return match.winners == (0,)

    assert 15 <= sum(map(won, range(100))) <= 35  # one in four


def test_the_tree_finds_a_line_that_greedy_play_misses():
    match = tt.load(Maze).start(1)
    assert str(tt.bot("greedy", 1).choose(match)) == "Settle"
    assert str(tt.bot("search", 1, budget=RIPE).choose(match)) == "Settle"
    assert str(tt.bot("search", 1, budget=4000).choose(match)) == "Enter"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options", "games"), [("soccer", {}, 15), ("race-for-the-title", {"target": 15}, 15)]
)
def test_it_beats_greedy(name, options, games):
    """Its edge is too small for a few results to show, so each of its own ideas is played out."""
    game, search, gains = tt.load(name, **options), tt.bot("search:64", 1), []
    for match in tt.matches(game, n=games, seed=1):
        for before, step in pairwise(match.steps):
            state = before.state
            if (own := search.decide(state, state.moves())) in best_moves(state, state.moves()):
                continue
            for deal in range(24):
                won = []
                for move in (own, step.move):
                    after, chance = state.copy(), Seeded(len(gains) + deal)
                    after.apply(move, chance)
                    won.append(Lookahead(game).chances(after, chance, game.max_turns)[state.seat])
                gains.append(won[0] - won[1])
    gain, error = mean_and_error(gains)
    assert gain > 2 * error


def test_it_compares_only_the_shortlist_and_a_move_that_is_asked_about():
    match = random_match(tt.load("race-for-the-title"), 1)
    state = next(s.state for s in match.steps if s.state.moves()[0].kind == "action")
    assert {one.move.kind for one in ranking(state, 200)} == {"action"}
    end = state.moves()[-1]
    assert end in [one.move for one in ranking(state, 200, also=end)]


@pytest.mark.parametrize(("name", "players"), SETUPS)
def test_an_estimate_shares_out_the_win_at_every_decision(name, players):
    game = tt.load(name, players)
    match = random_match(game, 3)
    for step in match.steps:
        chances = game.estimate(step.state)
        assert all(len({chances[seat] for seat in side}) == 1 for side in game.rivals)
        assert min(chances) >= 0
        assert sum(chances[side[0]] for side in game.rivals) == pytest.approx(1)
    assert all(chances[seat] > 0 for seat in match.winners)


def surprise(record, weights):
    return -(record.won * np.log(fitting.chances(record, weights) + 1e-12)).sum(axis=1).mean()


@pytest.mark.slow
@pytest.mark.compiled_too
def test_the_learner_remakes_weights_as_good_as_a_games_own(tmp_path, monkeypatch):
    game, path = tt.load("soccer"), tmp_path / "weights.json"
    path.write_text(json.dumps({"games": 400, "options": [{}], "weights": {"2": []}}))
    monkeypatch.setattr("inspect.getfile", lambda kind: str(tmp_path / "game.py"))
    assert own_features.remake(type(game)) == path
    weights = np.array(json.loads(path.read_text())["weights"]["2"])
    unseen = own_features.record_of([game], 200, 2 * 10**7)
    found, own = (surprise(unseen, table) for table in (weights, np.array(game.WEIGHTS[2])))
    assert found < min(own + 0.03, surprise(unseen, 0 * weights) - 0.1)


@pytest.mark.parametrize(("name", "players"), SETUPS)
def test_a_games_weights_are_for_the_features_that_it_has_now(name, players):
    game = tt.load(name, players)
    measured = [game.features(step.state) for step in random_match(game, 3).steps[:-1]]
    shapes = {(len(one.rows[0]), len(one.stages)) for one in measured if one}
    assert shapes == {np.shape(table) for table in game.WEIGHTS.values()}


def test_search_plays_its_own_seat_in_the_games_style_and_no_other(monkeypatch):
    match, asked = tt.load("clutch").start(2), set()
    rate, seat = match.game.rate, match.to_move

    def noted(state, moves, style=""):
        asked.add((state.seat, style))
        return rate(state, moves, style)

    if not hasattr(match.game, "__dict__"):
        pytest.skip("A compiled game's methods cannot be replaced.")
    monkeypatch.setattr(match.game, "rate", noted)
    ranking(match.state, 200)
    assert asked == {(seat, "charger"), (1 - seat, "")}


def test_a_search_style_that_the_game_lacks_is_refused():
    class Mistyped(Maze):
        styles, search_style = ("careful",), "carefull"

    with pytest.raises(tt.TabletopError, match=r"search_style 'carefull' is no style.*careful"):
        tt.load(Mistyped)


def test_thinking_yields_after_every_simulation():
    match = tt.load("frontrunner").start(1)
    shares = list(tt.bot("search:20", 1).think(match.state, match.moves()))
    assert shares == [spent / 20 for spent in range(1, len(shares) + 1)]
    assert len(shares) >= 15


def test_a_move_that_is_asked_about_is_weighed_however_poor():
    state = next(
        s for s in choices(random_match(tt.load("frontrunner"), 1), 9) if len(s.moves()) > 9
    )
    ratings = state.game.rate(state, state.moves())
    worst = state.moves()[ratings.index(min(ratings))]
    assert worst not in [one.move for one in ranking(state, 48)]
    (weighed,) = [one for one in ranking(state, 48, also=worst) if one.move == worst]
    assert weighed.behind > 0


@pytest.mark.parametrize("name", ["search:0", "search:lots", "search:-3", "search:99999999"])
def test_a_bad_budget_is_refused(name):
    with pytest.raises(tt.TabletopError, match="search budget"):
        tt.bot(name)


def test_its_name_shows_its_budget():
    assert [tt.bot(n).name for n in ("search", "search:50")] == ["search", "search:50"]


def test_an_imagined_match_looks_real_but_holds_no_secret():
    match, imagined = tt.load("frontrunner").start(3), []

    def dreamer(view, moves, rng, imagine):
        imagined.extend([imagine(1), imagine(1), imagine(), imagine()])
        return moves[0]

    seat, before = match.to_move, match.dumps()
    tt.bot(dreamer, 1).choose(match)
    assert all(future.view(seat) == match.view(seat) for future in imagined)
    hands = [str(future.view(1 - seat)["hand"]) for future in [match, *imagined]]
    assert hands[1] == hands[2]
    assert len(set(hands)) == 4

    future = imagined[0]
    future.play(future.moves()[0])
    future.play_on(2)
    assert future.stats["turns"] == 2
    assert sum(future.chances()) == pytest.approx(1)
    future.play_on()
    assert future.chances()[future.winners[0]] == 1
    assert match.dumps() == before
    with pytest.raises(tt.TabletopError, match="cannot be saved"):
        future.dumps()


@pytest.mark.slow
@pytest.mark.compiled_too
def test_a_bot_that_imagines_plays_the_same_on_two_cores_and_tops_the_table():
    def look_ahead(view, moves, rng, imagine):
        def chance_after(move):
            future = imagine(0)
            future.play(move)
            return future.chances()[view["seat"]]

        return max(moves, key=chance_after)

    game = tt.load("frontrunner", strategy_cards=8)
    one, two = (tt.simulate(game, [look_ahead, "random"], 30, 1, jobs) for jobs in (1, 2))
    assert one.played == two.played
    top = league_table.chart([one, two]).table[0]
    assert (top["Bot"], top["Games"]) == ("look_ahead", 60)
    assert top["Won (%)"] == pytest.approx(100 * one.rate_rows()[0]["rate"])
    assert top["Low"] > 50


def test_a_function_of_the_wrong_shape_is_refused():
    with pytest.raises(tt.TabletopError, match=r"view, moves, rng"):
        tt.bot(lambda moves: moves[0])


def test_ratings_that_differ_in_the_last_bit_are_a_tie():
    class Close(Maze):
        def rate(self, state, moves, style=""):
            return [0.1 + 0.2, 0.3]

    match = tt.load(Close).start(1)
    assert {tt.bot("greedy", seed).choose(match) for seed in range(20)} == set(match.moves())
