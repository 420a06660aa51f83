from fractions import Fraction

import pytest

import tabletop as tt
from tabletop.playtest.conformance.checks import random_match
from tabletop.sessions.views import SeatView
from tests.games.clutch_table import (
    DOUBLE,
    FIVE,
    GAME,
    GAMES,
    HP43,
    LOSES,
    ONE,
    SHIELD,
    THREE,
    draw_race,
    play,
    race,
    table,
)
from widgets.boards.clutch import BOARD, hp_r_curves, survival_curves, trade_off
from widgets.boards.clutch.describing import describe
from widgets.boards.clutch.explorer import Explorer, exactly


def eventful(match):
    keys = {step.move.key for step in match.steps[1:]}
    return match.stats["blowups"] and {"buy:2", "rebuild"} <= keys


MATCH = next(filter(eventful, (random_match(GAMES[3], seed) for seed in range(20))))


def marks(figure, name):
    return next(trace for trace in figure.data if trace.name == name and trace.text is not None)


def described(state, field):
    return {move.key: describe(state, move).get(field) for move in state.moves()}


@pytest.mark.parametrize(
    ("mark", "kind"),
    [("Purchase", "buy"), ("Blow-up", "blowup"), ("Rebuild", "rebuild")],
)
def test_the_curves_mark_what_the_log_tells_on_the_turn_that_it_tells_it(mark, kind):
    told = sorted(entry["turn"] for entry in MATCH.log(None) if entry["kind"] == kind)
    assert told and sorted(marks(hp_r_curves(MATCH), mark).x) == told


def test_the_curves_mark_every_turn_with_a_race():
    told = {entry["turn"] for entry in MATCH.log(None) if entry["kind"] == "line-up"}
    assert set(marks(hp_r_curves(MATCH), "Race").x) == told


def test_the_charts_show_a_new_car_before_the_turn_ends():
    at = next(at for at, step in enumerate(MATCH.steps) if step.move and step.move.key == "buy:2")
    match, seat = MATCH.rewound(at), MATCH.steps[at].seat
    car = match.view(None)["drivers"][seat]["car"]
    assert hp_r_curves(match).data[3 + seat].y[-1] == car["r"]
    cars, *paths = trade_off(match).data
    assert len(cars.x) == 24
    assert (paths[seat].x[-2], paths[seat].y[-2]) == (car["hp"], car["r"])


def test_the_survival_chart_plots_the_exact_chances():
    (curve,) = survival_curves(GAME.build(HP43, r=6), races=2).data
    assert curve.y == pytest.approx([5 / 6, 10 / 36])


def test_the_explorer_opens_on_the_rulebooks_example_and_follows_its_controls():
    def odds():
        return [row["fraction"] for row in explorer.blocks()[1]["items"][0]["items"][1]["odds"]]

    explorer = Explorer(GAME)
    assert odds() == ["5/12", "7/12", "0", "0", "0"]
    explorer.bays[0].fitted["Scrapyard Turbo"] = True
    explorer.bays[0].r, explorer.bays[1].r = 7, 6
    assert odds() == ["2/3", "5/18", "1/18", "1/3", "1/6"]


def test_only_a_certainty_is_shown_as_one():
    assert exactly(Fraction(1)) == "100%"
    assert exactly(Fraction(7775, 7776)) == "99.99% (7775/7776)"


def test_each_card_says_what_it_would_do_to_the_race():
    state = table(["Race Fuel", "Past the Red Line", SHIELD, DOUBLE, LOSES], [ONE])
    state.drivers[0].r, state.drivers[1].r = 3, 6
    assert described(race(state, 1, 1, 3), "verdict") == {
        "play:Race Fuel": "Puts you ahead",
        "play:Past the Red Line": "Blows your engine",
        f"play:{SHIELD}": "Same result",
        f"play:{DOUBLE}": "Puts you ahead",
        f"play:{LOSES}": "Puts you ahead",
        "pass": None,
    }


def test_100_shot_shows_its_chance_and_a_gift_shows_whom_it_helps():
    state = table(["100 Shot"], [], ["Oil Slick"], players=3)
    state.drivers[0].r = 8
    assert described(draw_race(state), "verdict")["play:100 Shot"] == "Chance to win: 1/2"
    play(state, "roll", "roll", "pass", dice=[1, 1, 1])
    verdicts = described(state, "verdict")
    assert (verdicts["gift:Oil Slick:0"], verdicts["gift:Oil Slick:1"]) == ("Turns the race", "")


def test_buying_says_what_is_paid_and_wasted():
    notes = described(table([THREE, FIVE]), "note")
    assert notes["buy:2"] == "Pays $5,000."
    assert notes["buy:garage"] == "Pays $3,000, which is $1,000 too much."


def test_the_dashboard_warns_of_the_next_race():
    match = tt.load("clutch").start(1)
    match.state.drivers[0].r = 5
    assert BOARD(GAME).notes(SeatView(match, 0))["risks"] == [[1, 3], [0, 1]]


def test_every_decision_has_a_prompt_and_a_tip_and_every_move_a_description():
    board = BOARD(MATCH.game)
    for at in range(len(MATCH.steps) - 1):
        match = MATCH.rewound(at)
        view = match.view(match.to_move)
        assert board.prompt(view) and board.guide(view)
        assert bool(board.skippable(view)) == ("pass" in [move.kind for move in match.moves()])
        assert all(
            board.describe(SeatView(match, match.to_move), move) or move.kind == "roll"
            for move in match.moves()
        )
