from fractions import Fraction

import pytest

import tabletop as tt
from tabletop.engine.odds import outcomes
from tabletop.playtest.conformance.checks import random_match
from tabletop.playtest.review.moments import review
from tabletop.sessions.views import SeatView
from tabletop.support.charts import COLOURS
from widgets.boards.race_for_the_title import (
    BOARD,
    deck_growth,
    league_race,
    match_grid,
    points_by_margin,
    stars_in_line_up,
)
from widgets.boards.race_for_the_title.board import PHASES
from widgets.boards.race_for_the_title.explorer import Explorer, star_odds
from widgets.review.charts import chances_of_winning, luck_so_far

GAME = tt.load("race-for-the-title")
MATCH = tt.simulate(GAME, n=1, seed=3, jobs=1).replay(0)


def traces(figure):
    return {trace.name: trace for trace in figure.data}


def test_the_league_race_has_the_title_line_and_an_incident_at_each_mark():
    figure = league_race(MATCH)
    drawn = traces(figure)
    assert tuple(drawn[name].y[-1] for name in MATCH.view()["names"]) == MATCH.scores
    assert [points // 10 for points in drawn["Incident"].y] == [1, 2, 3, 4, 5, 6]
    assert figure.layout.shapes[0].y0 == 70


def test_the_decks_start_as_half_of_six_youths_and_four_programmes():
    figure = deck_growth(MATCH)
    titles = {trace.yaxis: figure.layout[f"yaxis{trace.yaxis[1:]}"].title for trace in figure.data}
    starts = {(titles[trace.yaxis].text, trace.y[0]) for trace in figure.data}
    assert starts == {("Attack", 1.5), ("Defence", 1.5), ("Income", 2 + 1)}
    ends = [trace.y[-1] for trace in figure.data if titles[trace.yaxis].text == "Attack"]
    assert ends == [row["attack"] for row in MATCH.history_rows()[-2:]]
    assert ends[MATCH.winners[0]] > 3


def test_the_explorer_has_the_rulebooks_example():
    assert [len(trace.x) for trace in match_grid(5, 8).data] == [3, 3, 30]
    ours, theirs = (dict(zip(t.x, t.y, strict=True)) for t in points_by_margin(-3).data)
    assert (ours[-3], theirs[-3]) == pytest.approx((1 / 3, 31 / 12))
    odds = Explorer().blocks()[0]["items"][0]["items"][3]["odds"]
    assert [row["fraction"] for row in odds] == ["1/12", "1/12", "5/6"]


def test_the_odds_of_stars_agree_with_drawing_every_line_up():
    def stars(chance):
        bench = [1, 1, 0, 0, 0, 0, 0]
        return sum(chance.draw(bench) for _ in range(5))

    assert {n: p for n, p in enumerate(star_odds(7, 2)) if p} == outcomes(stars)
    before, after = stars_in_line_up(11, 1, 3).data
    assert (before.y[1], after.y[1]) == pytest.approx((5 / 11, 5 / 8))
    with pytest.raises(tt.TabletopError, match="cards"):
        stars_in_line_up(6, 1, 2)


def test_a_club_has_its_own_colour_in_every_chart():
    match = GAME.start(1)
    for club in (3, 2):
        match.play(next(move for move in match.moves() if move.target == club))
    reviewed = review(match, 0)
    for figure in (league_race(match), chances_of_winning(reviewed), luck_so_far(reviewed)):
        lines = {trace.name: trace.line.color for trace in figure.data if trace.line.color}
        assert lines == {"Rovers": COLOURS[3], "Dynamo": COLOURS[2]}


def test_the_explorer_never_scraps_a_deck_below_five_cards():
    explorer = Explorer()
    explorer.stars, explorer.others, explorer.scrapped = 1, 5, 10
    odds = explorer.blocks()[1]["items"][0]["items"][4]["odds"]
    assert [row["fraction"] for row in odds] == ["5/6", "1"]


def test_a_purchase_says_what_it_does_to_an_average_line_up():
    match = GAME.variant(choose_clubs=False).start(1)
    foyle = next(card for card in GAME.box.cards if card.name == "Foyle")
    match.steps[0].state.seat = 0
    note = BOARD(GAME).describe(SeatView(match, match.to_move), foyle.buy)["note"]
    assert note == "Your average Line-Up: attack 1.5 → 3.2, defence 1.5 → 1.8, income 3.0 → 2.8."


def test_every_decision_has_a_prompt_a_tip_notes_and_the_same_odds_as_its_moves():
    met = set()
    cheap = [row | {"cost": min(1, row["cost"])} for row in GAME.sheets["cards"]]  # so all are used
    cheap = [row | {"count": 3} if row["kind"] == "action" else row for row in cheap]
    for players, seed in ((1, 0), (2, 0), (4, 0), (4, 1), (4, 2)):
        game = GAME.variant(players=players, target=40, cards=cheap)
        board, whole = BOARD(game), random_match(game, seed)
        for at, step in enumerate(whole.steps[:-1]):
            if (players, step.state.phase) in met and at % 25:
                continue
            met.add((players, step.state.phase))
            match = whole.rewound(at)
            view = match.view(match.to_move)
            assert board.prompt(view) and board.guide(view)
            assert all(
                board.describe(SeatView(match, match.to_move), move)["note"].endswith(".")
                for move in match.moves()
            )
            fixtures = board.notes(SeatView(match, match.to_move)).get("fixtures", [])
            shown = {
                one["seat"]: [Fraction(o["fraction"]) for o in one["odds"]] for one in fixtures
            }
            for move in match.moves():
                if move.kind == "match":
                    assert shown[move.target] == list(match.odds(move).values())
    assert {phase for _, phase in met} == set(PHASES)
