"""What the essays stand on: rich displays, small public ways, and the charts of many games."""

from fractions import Fraction
from html.parser import HTMLParser
from statistics import fmean, stdev

import ipywidgets
import pytest

import tabletop as tt
from tabletop.engine.chance import Seeded
from tools.refresh import prose
from widgets import explore, plot
from widgets.boards import beer_race, clutch, frontrunner, race_for_the_title, soccer

NASTY = "<img src=x onerror=alert(1)> $a$ & co"
BLUES = ["Curly Quintero", "Ivo Stonewall", "Goalhanger Gus"]
REDS = ["Benny Bigboot", "Steady Eddie", "Big Bruna"]


def shown(value):
    """The text of a rich display, which may hold only the plainest tags."""
    parser, text, tags = HTMLParser(), [], set()
    parser.handle_data, parser.handle_starttag = text.append, lambda tag, _: tags.add(tag)
    parser.feed(value._repr_html_())
    assert tags <= {"div", "p", "b", "span", "table", "thead", "tbody", "tr", "th", "td"}
    return "".join(text)


def nasty_bot(view, moves, rng):
    return moves[0]


nasty_bot.__name__ = NASTY


@pytest.mark.slow
def test_every_result_has_a_display_in_which_text_stays_text():
    class Named(type(tt.load("soccer"))):
        title = NASTY

    game = Named(field_players=2)
    match = game.kick_off(BLUES, REDS, 1)
    bots = [nasty_bot, "greedy"]
    for value in (
        game,
        match,
        tt.solve(match),
        tt.outcomes(lambda chance: NASTY * chance.roll(2)),
        tt.simulate(game, bots, 4, 1, 1),
        tt.report(game, bots, 4, 1, 1),
        tt.compare(game, game, bots, 4, 1, 1),
        tt.tabulate([{NASTY: 1}]),
    ):
        assert NASTY in shown(value)
    renamed = tt.load("soccer").with_card("Big Bruna", name=NASTY)
    match = renamed.kick_off(BLUES, [*REDS[:2], NASTY], 1)
    assert "goal5/18 = 28%" in shown(match.odds("Long shot with Steady Eddie"))
    while not match.over:
        match.play(match.moves()[0])
    assert "Blue City" in shown(tt.review(match))


def test_a_long_distribution_shows_its_likeliest_values():
    text = shown(tt.outcomes(lambda chance: chance.total(20, 6)))
    assert "The mean is 70," in text
    assert "40 likeliest of 101" in text


def test_a_match_shows_no_hand():
    match = tt.load("frontrunner").start(1)
    assert not [card for card in match.view(0)["hand"] if card["name"] in shown(match)]


@pytest.mark.parametrize(("name", "players"), [("frontrunner", 4), ("race-for-the-title", 1)])
def test_the_tidy_tables_agree_with_the_games(name, players):
    game = tt.load(name, players=players, **({"target": 9} if players == 1 else {}))
    results = tt.simulate(game, ["greedy", "random"][: len(game.sides)], 9, 1, 1)
    seats = results.seats
    assert list(seats.groupby("game").score.agg(tuple)) == list(results.games.scores)
    for row, rate in zip(results.score_rows(), results.rate_rows(), strict=True):
        its = seats[seats.bot == row["bot"]]
        assert row["mean"] == pytest.approx(its.score.mean())
        assert row["sd"] == pytest.approx(stdev(its.groupby("game").score.mean()))
        assert rate["rate"] == pytest.approx(its.share.mean())
    assert list(results.mean_scores.columns) == ["bot", "mean", "sd", "low", "high"]


def test_matches_are_the_games_that_simulate_plays():
    whole = tt.matches("clutch", n=3, seed=5)
    assert [m.scores for m in whole] == list(tt.simulate("clutch", n=3, seed=5).games.scores)


def test_a_card_is_read_and_changed_by_name():
    game = tt.load("soccer")
    game.card("Ronaldio")["defence"] = 0
    assert game.with_card("Ronaldio", shot_power=9).card("Ronaldio")["defence"] == 5
    assert game.card("Ronaldio")["shot_power"] == 8
    for wrong, hint in (({"shotpower": 1}, "shot_power"), ({"defence": 99}, "20")):
        with pytest.raises(tt.TabletopError, match=hint):
            game.with_card("Ronaldio", **wrong)
    with pytest.raises(tt.TabletopError, match="Ronaldio"):
        game.card("Ronaldo")


def test_a_kick_off_has_the_teams_asked_for_and_saves(tmp_path):
    game = tt.load("soccer")
    game.kick_off(BLUES, REDS, 3).save(tmp_path / "match.json")
    view = tt.resume(tmp_path / "match.json").view()
    assert [{card["name"] for card in team} for team in view["teams"]] == [{*BLUES}, {*REDS}]
    assert view["phase"] == "action"
    for reds in (BLUES, REDS[:2], ["Ronaldio", *REDS[1:]]):
        with pytest.raises(tt.TabletopError, match="team"):
            game.kick_off(BLUES, reds)


def test_an_overruled_bot_changes_one_habit_alone():
    def never(view, moves):
        return next(move for move in moves if move.kind == "end")

    def scores(bot):
        return [(m.scores, m.stats["rebuilds"]) for m in tt.matches("clutch", [bot, bot], 4, 1)]

    assert scores(tt.overrule("greedy", "rebuild", lambda view, moves: None)) == scores("greedy")
    assert any(rebuilds for _, rebuilds in scores("greedy"))
    assert not any(rebuilds for _, rebuilds in scores(tt.overrule("greedy", "rebuild", never)))
    with pytest.raises(tt.TabletopError, match="not a legal move"):
        scores(tt.overrule("greedy", "end", lambda view, moves: "fly"))


def test_explore_redraws_drops_old_work_and_shows_a_mistake():
    def drafts(n):
        for batch in range(3):
            yield plot({"a": {1: 6 / n}}, f"{n} {batch}", "", "x", "y")

    box = explore(drafts, n=ipywidgets.IntSlider(1))
    page = box.children[1]
    box.controls["n"].value = 2
    assert box.figures[0].layout.title.text == "2 0"
    while "Playing more" in page.frame:
        page.act("tick")
    assert box.figures[0].layout.title.text == "2 2"
    box.controls["n"].value = 0
    assert "ZeroDivisionError" in page.frame
    box.controls["n"].value = 3
    assert "ZeroDivisionError" not in page.frame
    with pytest.raises(tt.TabletopError, match="control"):
        explore(drafts, n=object())


def test_a_fan_has_the_median_and_keeps_an_ended_season():
    seasons = tt.matches(tt.load("race-for-the-title", target=9), n=5, seed=1)
    rows = race_for_the_title.league_fan.chart(seasons, ["A", "B"]).table
    turn = rows[-1]["Turn"]
    at = [[r["score"] for r in s.history_rows() if r["seat"] == 0][: turn + 1][-1] for s in seasons]
    assert rows[-1]["A"] == sorted(at)[2]
    table = race_for_the_title.league_standings.chart(seasons, 999, ["A", "B"]).table
    assert {row["Club"]: row["Points"] for row in table}["B"] == fmean(s.scores[1] for s in seasons)
    with pytest.raises(tt.TabletopError, match="matches of clutch"):
        clutch.hp_r_fan(seasons)


def test_the_tipping_point_is_the_state_that_the_loser_had_to_reach():
    for match in tt.matches("frontrunner", n=20, seed=2):
        states, way = match.view()["states"], 1 - 2 * match.winners[0]
        tips = frontrunner.tipping_points([match])
        assert sum(tips.values()) == pytest.approx(1)
        (marker,) = {way * state["marker"] for state in states if state["name"] in tips}
        held = [state for state in states if state["holder"] == match.winners[0]]
        closer = sum(state["votes"] for state in held if way * state["marker"] < marker)
        level = sum(state["votes"] for state in held if way * state["marker"] == marker)
        assert max(match.scores) - closer - level < 270 <= max(match.scores) - closer


@pytest.mark.parametrize("upgrades", [(), ["Twin Turbos"], ["Billet Block"]])
def test_the_rebuild_chart_agrees_with_driving(upgrades):
    car, chance = tt.load("clutch").build("Silver Dart", upgrades), Seeded(1)
    r, blown = car.r, 0
    for _ in range(20_000):
        r -= max(0, chance.roll(6) + car.wear)
        blown += r <= 0
        r = car.r if r <= 2 else r
    row = clutch.when_to_rebuild.chart(car).table[2]
    assert row["Blow-ups (%)"] == pytest.approx(blown / 200, abs=0.7)


def test_a_journeys_times_are_those_of_the_rules():
    game = tt.load("beer-race")
    for way in ("public-transport", "hitchhike"):
        trip = beer_race.journey(game, "Rochefort", "Namur", way)
        times = tt.outcomes(lambda c, t=trip: beer_race.journey_time(game, t.stops, t.way, c, 8))
        assert trip.times.at_most(8) == pytest.approx(1 - times.get(None, Fraction(0)))


def test_charts_of_many_games_take_a_game_that_has_just_begun():
    new = {name: [tt.load(name).start(1)] for name in tt.games()}
    for figure in (
        race_for_the_title.league_fan(new["race-for-the-title"], own=new["race-for-the-title"][0]),
        clutch.hp_r_fan(new["clutch"], own=new["clutch"][0]),
        frontrunner.swing_fan(new["frontrunner"], new["frontrunner"][0]),
        frontrunner.electoral_map(new["frontrunner"]),
        frontrunner.vote_distribution(new["frontrunner"]),
        soccer.chances_and_results(new["soccer"]),
        soccer.draft_worth(soccer.signing_rates(new["soccer"])),
        beer_race.trail_map(tt.load("beer-race", short=True).start(1)),
    ):
        assert figure.layout.meta["reading"]


def test_a_number_in_prose_is_rewritten():
    source = 'It wins <data value="a &lt; b">9%</data> of games. <!-- holds: a > 0 -->'
    assert (prose.fields(source), prose.claims(source)) == (["a < b"], ["a > 0"])
    assert prose.filled_in(source, {"a < b": "-8%"}) == source.replace("9%", "−8%")
