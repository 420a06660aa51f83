import pytest

import tabletop as tt
from tabletop.playtest.conformance.checks import random_match
from tabletop.sessions.views import SeatView
from widgets.boards.soccer import BOARD, duel_grid, expected_goals, match_timeline, team_strength
from widgets.boards.soccer.explorer import Explorer

GAME = tt.load("soccer")
MATCH = tt.simulate(GAME, n=1, seed=3, jobs=1).replay(0)


def traces(figure):
    return {trace.name: trace for trace in figure.data}


def test_the_timeline_marks_every_goal_at_the_right_end_and_every_turn_once():
    drawn = traces(match_timeline(MATCH))
    goals = list(drawn["Goal"].y)
    assert (goals.count(3), goals.count(-1)) == MATCH.scores != (0, 0)
    assert len(goals) + len(drawn["Save"].x) == MATCH.stats["shots"]
    held = drawn["Blue City"].x + drawn["Red Athletic"].x
    assert sorted(held) == list(range(MATCH.stats["turns"] + 1))
    assert drawn["Red Athletic"].x[0] == 0  # they kick off


def test_expected_goals_add_up_the_odds_of_the_shots():
    expected = [0, 0]
    for at, step in enumerate(MATCH.steps[1:]):
        if step.move.kind in ("shoot", "long-shot"):
            expected[step.seat] += MATCH.rewound(at).odds(step.move)["goal"]
    drawn = traces(expected_goals(MATCH))
    assert [drawn[f"{side} expected"].y[-1] for side in ("Blue", "Red")] == pytest.approx(expected)
    assert (drawn["Blue goals"].y[-1], drawn["Red goals"].y[-1]) == MATCH.scores


def test_the_teams_strengths_add_up_to_the_whole_deck():
    blues, reds = team_strength(MATCH).data
    columns = ("defence", "long_pass", "long_shots", "shot_power")
    deck = [sum(row[column] for row in GAME.sheets["cards"]) for column in columns]
    assert [one + other for one, other in zip(blues.y, reds.y, strict=True)] == deck


def test_the_explorer_counts_a_tie_as_a_loss_and_multiplies_two_contests():
    assert len(traces(duel_grid(5, 5))["The action wins"].x) == 15
    answer = Explorer().blocks()[1]["items"][1]["items"][1]
    assert [row["fraction"] for row in answer["odds"]] == ["5/18", "65/216"]


@pytest.mark.parametrize("seed", range(3))
def test_every_decision_has_a_prompt_and_a_tip_and_every_move_a_note(seed):
    board, whole = BOARD(GAME), random_match(GAME, seed)
    for at in range(len(whole.steps) - 1):
        match = whole.rewound(at)
        view = match.view(match.to_move)
        assert board.prompt(view) and board.guide(view)
        assert all(
            board.describe(SeatView(match, match.to_move), move)["note"].endswith(".")
            for move in match.moves()
        )
