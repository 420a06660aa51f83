"""What the page says about the race, and the school theme."""

import json
import re
from fractions import Fraction

import pytest

import tabletop as tt
from tabletop.games.beer_race import narration
from tabletop.sessions.views import SeatView
from tests.games.beer_race_table import Table, load
from widgets.boards import beer_race as drawn
from widgets.boards.beer_race import advice
from widgets.boards.beer_race.board import PROMPTS, TIPS
from widgets.table.board import board_for
from widgets.table.scene import describe

ALCOHOL = re.compile(
    r"beer|brew|alcohol|trappist|stout|blonde|\bales?\b|lager|toast|cheers|dr[iau]nk|sober|"
    r"hangover|tipsy|\bpints?\b|\bpubs?\b|bottle",
    re.IGNORECASE,
)


def everything_shown(theme, **options):
    """All the text of a whole game: moves, views with their keys, the log, cards and charts."""
    game = tt.load("beer-race", 3, theme=theme, **options)
    board, match = board_for(game), game.start(4)
    bots = [tt.bot("greedy", 1), tt.bot("random", 1), tt.bot("greedy", 2)]
    shown = [board.title(), board.goal(), board.rules(), board.blurb, board.presets, PROMPTS]
    shown += [board.guide({"phase": phase}) for phase in TIPS]
    shown += [(card.text, narration.face(game.box, card)) for card in game.box.cards]
    shown += [(card.text, narration.face(game.box, card)) for card in game.box.objectives]
    shown += [game.sheets, game.assumption, repr(game)]
    while not match.over:
        seat = match.to_move
        shown += [(move.key, str(move)) for move in match.moves()]
        if len(match.steps) % 7 == 1:
            shown += [match.view(seat), board.notes(SeatView(match, seat))]
            shown += [describe(board, match, move) for move in match.moves()]
        match.play(bots[seat].choose(match))
    shown += [match.log(0), match.view(None), match.stats, match.history_rows(), repr(match)]
    shown += [chart.chart(match).json() for chart in board.charts]
    shown += [drawn.route_times.chart(game, "Ath", "Mons").json()]
    shown += [drawn.way_home.chart(game, "Orval").json()]
    return json.dumps(shown, ensure_ascii=False)


@pytest.mark.parametrize("options", [{"draft": True}, {"confrontation": False, "short": True}])
def test_the_chocolate_theme_never_mentions_alcohol(options):
    assert not ALCOHOL.findall(everything_shown("chocolate", **options))


def test_that_check_does_find_alcohol_in_the_usual_theme():
    found = set(ALCOHOL.findall(everything_shown("beer", confrontation=False, short=True).lower()))
    assert {"beer", "brew", "alcohol", "trappist", "toast", "cheers"} <= found


def test_both_themes_are_the_same_game():
    beer, chocolate = (
        tt.simulate(tt.load("beer-race", theme=theme), n=2, seed=1, jobs=1).game_rows()
        for theme in ("beer", "chocolate")
    )
    assert beer == chocolate


def test_the_risk_on_each_ticket_is_the_exact_chance():
    game = tt.load("beer-race")
    board, match, bot, risks = board_for(game), game.start(8), tt.bot("greedy", 1), set()
    while not match.over:
        for move in match.moves():
            if odds := match.odds(move):
                risk = board.describe(SeatView(match, match.to_move), move)["risk"].split()[0]
                risks.add(risk)
                bad = odds.get("delayed", odds.get("no lift"))
                assert Fraction({"sure": 0, "always": 1}.get(risk, risk)) == bad
        match.play(bot.choose(match))
    assert len(risks) >= 3


@pytest.mark.parametrize(("left", "warn"), [(24, False), (8, True), (3, True)])
def test_the_page_warns_as_the_way_home_gets_too_long(left, warn):
    table = Table("Rochefort")
    assert advice.way_home(table.race, table.blue, table.game.planner) is None
    table.last_day()
    table.blue.clock = table.race.dusk - left
    home = advice.way_home(table.race, table.blue, table.game.planner)
    assert (home["warn"], home["left"], home["path"][-1]) == (warn, left, 0)
    assert (home["chance"] == 0) == (left == 3)


def test_a_move_that_risks_the_way_home_says_so():
    table = Table("Uccle")
    table.last_day()
    table.blue.clock = table.race.dusk - 1
    chances = {"bike:Grand-Place": 1, "public-transport:Grand-Place": 5 / 6, "taste": 0, "rest": 0}
    for key, chance in chances.items():
        move, planner = table.move(key), table.game.planner
        assert advice.home_chance_after(table.race, move, planner) == pytest.approx(chance)
        assert bool(advice.describe(table.race, move, planner).get("risky")) == (chance < 1)


def test_the_planners_chance_of_getting_home_agrees_with_the_rules():
    """From each place, the best move by the rules gives just the chance that the planner says."""
    for place in ("Orval", "Ostend", "Namur", "Liège", "Ath"):
        for left in (5, 8, 11):
            table = Table(place)
            table.last_day()
            table.blue.clock = table.race.dusk - left
            race, planner = table.race, table.game.planner
            best = max(advice.home_chance_after(race, move, planner) for move in race.moves())
            assert best == pytest.approx(advice.home_chance(race, table.blue, planner))


def test_the_charts_end_on_the_final_scores():
    match = tt.simulate(tt.load("beer-race", 3, short=True), n=1, seed=2, jobs=1).replay(0)
    racers = match.view(None)["racers"]
    assert tuple(trace.y[-1] for trace in drawn.vp_race(match).data) == match.scores
    assert tuple(sum(trace.y) for trace in drawn.score_by_source(match).data) == match.scores
    levels = [trace.y[-1] for trace in drawn.level_curves(match).data]
    assert levels == [racer["level"] for racer in racers]


def journey(places, way, limit):
    return tt.outcomes(lambda chance: drawn.journey_time(load(), places, way, chance, limit))


def test_the_notebooks_journeys():
    half = Fraction(1, 2)
    assert journey(["Anderlecht", "Ath"], "hitchhike", 3) == {1: half, 3: half**2, None: half**2}
    stops = ["Rochefort", "Dinant", "Namur", "Grand-Place"]
    on_time, one_delay = Fraction(125, 216), Fraction(75, 216)
    missed = 1 - on_time - one_delay
    assert journey(stops, "public-transport", 10) == {8: on_time, 10: one_delay, None: missed}
    assert journey(stops, "public-transport", 9) == {8: on_time, None: 1 - on_time}


def test_a_routes_chart_has_the_exact_chance_of_each_time():
    rows = {row["TU"]: row for row in drawn.route_times.chart(load(), "Anderlecht", "Ath").table}
    assert (rows[4]["Bike"], rows[6]["Public transport"]) == ("1", "1/6")
    assert [rows[time]["Hitchhiking"] for time in (1, 3, 5)] == ["1/2", "1/4", "1/8"]


@pytest.mark.parametrize(
    ("places", "way", "cause"),
    [
        (["Ath", "Paris"], "bike", "no place 'Paris'"),
        (["Ath", "Orval"], "bike", "No bike route joins Ath and Orval"),
        (["Ath", "Mons"], "boat", "no way 'boat'"),
    ],
)
def test_an_impossible_journey_is_refused(places, way, cause):
    with pytest.raises(tt.TabletopError, match=cause):
        journey(places, way, 8)
