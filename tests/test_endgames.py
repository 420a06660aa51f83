"""The solver in the built-in games: hints, the review, the perfect seat and a race."""

import subprocess
import sys

import pytest

import tabletop as tt
from tabletop.engine.odds import odds
from tabletop.support.work import finish
from tests.toy_games import Dare
from widgets.review.words import verdict
from widgets.table.hint import advise


def kick_off(seed, field_players=2):
    match = tt.load("soccer", field_players=field_players).start(seed)
    while match.view()["phase"] == "draft":
        match.play(match.moves()[0])
    return match


def test_a_hint_is_exact_only_where_it_is_solved():
    match = kick_off(2)
    first, *_ = finish(advise(match))
    assert first["exact"] and first["chance"] == pytest.approx(
        tt.solve(match).value[match.to_move], abs=1e-5
    )
    assert "exact" not in finish(advise(tt.load("soccer", field_players=2).start(seed=2)))[0]


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2, 4])
def test_the_perfect_seat_gives_nothing_away_and_the_review_agrees(seed):
    match = kick_off(seed)
    drafted, best = match.moves_made, tt.solve(match)
    tt.Session(match, ["easy", "perfect"]).play_bots()
    review = tt.review(match)
    assert match.over and review.solved_from <= drafted + (match.moves_made - drafted) // 2 + 1
    for at in range(drafted, match.moves_made):
        values, step = best.values(match.rewound(at)), match.steps[at + 1]
        loss = max(values.values()) - values[step.move]
        assert step.seat == 0 or loss < 1e-5
        moment = review.moments[at + 1]
        if at >= review.solved_from and moment.verdict:
            assert moment.verdict.cost == pytest.approx(loss, abs=1e-5)
            assert moment.decision.chances[step.seat] == pytest.approx(-loss, abs=1e-5)
            assert "solved exactly" in verdict(review.stakes, moment)[1]


def test_a_clutch_race_is_solved_with_its_cards_face_up():
    match, player, played = tt.load("clutch", hand_size=3).start(seed=3), tt.bot("greedy", 1), 0
    while played < 3 and not match.over:
        if match.forecast():
            best, state = tt.solve(match, contest=True), match.state.copy()
            assert max(best.values(match).values()) == best.value[match.to_move]
            for driver in state.drivers:
                driver.hand.clear()
            bare = match.rewound(match.moves_made)
            bare.steps[-1] = bare.steps[-1]._replace(state=state)
            chances = odds(state, None)
            share = chances[state.box.wins[0]] + chances["void"] / 2
            assert tt.solve(bare, contest=True).value[0] == share
            played += 1
        match.play(player.choose(match))
    assert played == 3


@pytest.mark.slow
def test_a_race_has_the_same_values_with_its_short_key_as_with_the_whole_position(monkeypatch):
    games = tt.matches(tt.load("clutch", hand_size=4), n=5, seed=2)
    steps = [(game, at, step.state) for game in games for at, step in enumerate(game.steps)]
    starts = [game.rewound(at) for game, at, state in steps if state.phase == "duel"]
    short = [tt.solve(match, contest=True).values(match) for match in starts]
    monkeypatch.setattr(type(games[0].state), "contest_key", type(games[0].state).key)
    assert short == [tt.solve(match, contest=True).values(match) for match in starts]
    assert sum(len(set(values.values())) > 1 for values in short) > 5
    assert any(
        racer.blown() for m in starts for racer in (m.state.race.challenger, m.state.race.rival)
    )


def test_a_small_solve_needs_only_pure_python():
    program = (
        "import sys; sys.modules['numpy'] = sys.modules['scipy'] = None\n"
        "import tabletop as tt; from tests.solved_games import Pig\n"
        "game = tt.load(Pig, goal=8); best = tt.solve(game)\n"
        "assert tt.exact(game, [best.bot] * 2).value == best.value\n"
        "assert tt.outcomes(lambda chance: chance.total(3, 6)).mean == 10.5"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_solved_review_has_no_margin():
    match = tt.load(type("Solved", (Dare,), {"worth_solving": lambda *_: True})).start(seed=1)
    match.play("hard:6", dice=[6])
    moment = tt.review(match).moments[1]
    assert (moment.mistake.cost, moment.mistake.margin) == (0.5, 0)
    assert moment.luck.chances[0] == pytest.approx(5 / 6)
