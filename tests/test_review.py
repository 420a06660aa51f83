import json
import subprocess
import sys

import pytest

import tabletop as tt
from benchmarks.calibration import calls
from tabletop.engine.chance import Seeded
from tabletop.engine.state import sample
from tabletop.playtest.conformance.checks import random_match
from tabletop.playtest.review.moments import Review
from tabletop.support.work import finish
from tests.own_games import Wager
from tests.toy_games import EASY, HARD, Dare
from widgets import Table
from widgets.review import chances_of_winning, luck_so_far, save_replay

SHORT = tt.load("frontrunner", strategy_cards=8, events=1)


def dare(move, die):
    match = tt.load(Dare).start(1)
    match.play(move, dice=[die])
    return tt.review(match)


def test_a_bad_decision_that_came_off_is_a_mistake_and_good_luck():
    review = dare(HARD, 6)
    (moment,) = review.costliest()
    assert moment.mistake.better == EASY
    assert abs(moment.mistake.cost - 1 / 2) < moment.mistake.margin < 0.2
    assert abs(moment.decision.chances[0] + 1 / 2) < moment.decision.margins[0]
    mine, theirs = review.total_rows()
    assert abs(mine["luck"] - 5 / 6) < mine["luck_margin"] < 0.15
    assert theirs["luck"] == pytest.approx(-mine["luck"])
    assert (mine["mistakes"], theirs["mistakes"]) == (1, 0)


def test_a_good_decision_that_failed_is_only_bad_luck():
    review = dare(EASY, 1)
    assert review.costliest() == []
    assert [moment.step for moment in review.turning_points()] == [1]
    assert review.moments[1].decision.chances == [0, 0]
    mine = review.total_rows()[0]
    assert abs(mine["luck"] + 2 / 3) < mine["luck_margin"]


@pytest.mark.parametrize("secrets", [False, True], ids=["solved", "simulated"])
def test_a_game_for_score_is_reviewed_in_its_own_unit(secrets):
    match = tt.load(type("Wager", (Wager,), {"secrets": secrets})).start(1)
    match.play("safe")  # it wins every time, but 1 chip where the long shot averages 6
    table = Table(match, ["person"] * 2)
    review = tt.review(match)
    (moment,) = review.costliest()
    assert (moment.mistake.better.kind, moment.mistake.exact) == ("long", not secrets)
    assert abs(moment.mistake.cost - 5) <= moment.mistake.margin + 1e-6
    assert chances_of_winning(review).layout.yaxis.title.text == "Expected score (chips)"
    table.act("tab", "Review")
    while json.loads(table.frame)[0]["tick"] is not None:
        table.act("tick")
    assert " chips." in table.frame and "percentage" not in table.frame


@pytest.mark.slow
def test_every_swing_is_a_decision_plus_luck_and_they_add_up_to_the_result():
    match = random_match(SHORT.variant(players=4), 1)
    review = tt.review(match)
    swings = review.swings
    assert set(swings.seat) == {0, 1}
    assert list(swings.decision + swings.luck) == pytest.approx(list(swings.swing))
    start, mine = review.moments[0].before.chances[0], swings[swings.seat == 0]
    assert start + mine.swing.sum() == pytest.approx(float(0 in match.winners))
    assert review.totals.luck[0] == pytest.approx(mine.luck.sum())
    unrolled = [at for at, step in enumerate(match.steps) if not step.luck]
    assert unrolled
    assert not mine[mine.step.isin(unrolled)].luck.any()
    assert list(chances_of_winning(review).data[2].y) == [round(100 * c, 1) for c in mine.chance]
    assert luck_so_far(review).data[0].y[-1] == round(100 * review.totals.luck[0], 1)


@pytest.mark.slow
@pytest.mark.parametrize("name", tt.games())
def test_the_opening_of_every_game_can_be_reviewed(name):
    game = tt.load(name, tt.load(name).player_counts[0])
    review = tt.review(random_match(game, 1).rewound(2), seat=0)
    assert len(review.moments) == 3
    for moment in review.moments:
        assert sum(moment.after.chances[side[0]] for side in review.sides) == pytest.approx(1)


def twin_of(match, seat):
    """The same match to `seat`, with all that it never saw dealt differently."""
    twin = match.rewound(len(match.steps) - 1)
    twin.steps = [step._replace(state=sample(step.state, seat, Seeded(8))) for step in twin.steps]
    return twin


def test_a_game_in_play_is_reviewed_only_on_what_the_seat_has_seen():
    match = random_match(SHORT, 2).rewound(8)
    twin = twin_of(match, 0)
    assert twin.view(1) != match.view(1)
    one, other = tt.review(match, 0), tt.review(twin, 0)
    assert one.swing_rows() == other.swing_rows()
    assert one.check_rows() == other.check_rows()
    assert one.total_rows() == other.total_rows()
    (secret, *_) = match.view(1)["discarded"]
    assert not any(secret in moment.move + moment.story for moment in one.moments)
    assert {moment.seat for moment in one.moments if moment.verdict} == {0}
    assert not any(moment.verdict or moment.move for moment in tt.review(match).moments)


@pytest.mark.slow
def test_a_verdict_does_not_depend_on_cards_that_the_player_could_not_see():
    match = random_match(SHORT, 2)
    one, other = tt.review(match), tt.review(match)
    other.match = twin_of(match, 0)
    mine = [moment for moment in one.moments if moment.seat == 0 and moment.verdict]
    for moment in mine:
        finish(other._add_verdict(moment._replace(verdict=None)))
    assert any(moment.mistake for moment in mine)
    assert [other.moments[m.step].verdict for m in mine] == [m.verdict for m in mine]


@pytest.mark.slow
def test_the_chances_called_are_about_the_shares_won():
    made = calls(tt.load("soccer"), ["greedy"] * 2, 200, seed=1)
    called, won = (sum(column) / len(made) for column in zip(*made, strict=True))
    assert called > 0.6
    assert won == pytest.approx(called, abs=0.06)


def test_the_review_closes_when_the_device_changes_hands():
    table = Table(SHORT, ["person", "person"], seed=7)
    table.act("take over")
    table.act("tab", "Review")
    assert "review.js" in table.frame
    table.match.play(table.match.moves()[0])
    table.draw()
    assert "review.js" not in table.frame


def test_bad_input_is_refused(tmp_path):
    match = SHORT.start(1)
    with pytest.raises(tt.TabletopError, match="needs a match"):
        tt.review("game.json")
    with pytest.raises(tt.TabletopError, match="seat"):
        tt.review(match, seat=2)
    with pytest.raises(tt.TabletopError, match="Only a finished match"):
        save_replay(match, tmp_path / "replay.html")
    assert not list(tmp_path.iterdir())


def test_a_review_needs_only_pure_python():
    program = (
        "import sys, widgets.review.panel;"
        "assert not {'numpy', 'pandas', 'scipy', 'joblib'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_review_says_when_its_estimates_were_fitted_to_other_cards():
    game = tt.load("frontrunner")
    edited = game.with_card(game.sheets["cards"][0]["name"], count=3)
    assert Review(game.start(1)).doubt == ""
    assert "cannot tell" in Review(edited.start(1)).doubt
