"""The pages as ipywidgets: what they hold can be observed, set and linked."""

import json
import re
from pathlib import Path

import ipywidgets
import pytest
import traitlets

import tabletop as tt
import widgets
from widgets import Chart, Simulator, Table
from widgets.boards.frontrunner import electoral_votes
from widgets.lab import Lab
from widgets.lessons import LessonPage

PEOPLE = ["person", "person"]


def drawn(page):
    return json.loads(page.frame)[1][0]


def click_first(table):
    scene = drawn(table)["scene"]
    table.act(scene["play"], scene["moves"][0]["key"], scene["stamp"])


WAYS = {
    "a click": click_first,
    "the table": lambda t: t.play(t.match.moves()[0]),
    "the match": lambda t: t.match.play(t.match.moves()[0]),
    "the session": lambda t: t.session.submit(t.match.to_move, t.match.moves()[0], t.revision),
}


@pytest.mark.parametrize("move", WAYS.values(), ids=WAYS)
def test_a_move_redraws_every_table_on_the_match_and_the_next_click_counts(move):
    table = Table("soccer", PEOPLE, seed=7)
    tables = [table, Table(table.match), Table(table.session), Table(table.match, ["easy"] * 2)]
    heard = []
    table.observe(lambda change: heard.append(change.owner.match.moves_made), "revision")
    move(table)
    assert [drawn(one)["scene"]["stamp"] for one in tables] == [table.session.ticket] * 4
    assert tables[1].session is table.session
    click_first(tables[1])
    assert heard == [1, 2]


def test_two_tables_move_a_bot_once():
    alone = Table("frontrunner", ["medium", "easy"], seed=7, pace=0)
    first = Table("frontrunner", ["medium", "easy"], seed=7, pace=0)
    second = Table(first.match, pace=0)
    while not (alone.over and first.over):
        for table in (alone, first, second):
            table.act("tick")
    assert first.match.dumps() == alone.match.dumps()
    assert second.over


def test_setting_the_match_shows_it_and_lets_go_of_the_last():
    table, revisions = Table("soccer", PEOPLE, seed=7), []
    old = table.match
    table.observe(lambda change: revisions.append(change.new), "revision")
    table.match = tt.load("frontrunner").start(1)
    assert (drawn(table)["scene"]["game"], table.session.seats) == ("frontrunner", PEOPLE)
    old.play(old.moves()[0])
    assert revisions == [table.session.revision] == [1]


def test_linked_tables_follow_a_new_game():
    first, second = Table("soccer", seed=1), Table("soccer", seed=2)
    ipywidgets.link((first, "match"), (second, "match"))
    first.act("Five-a-side")
    assert second.match is first.match and second.match.game.options["field_players"] == 4


@pytest.mark.parametrize(("name", "value"), [("match", None), ("match", "soccer"), ("over", True)])
def test_a_value_that_a_trait_cannot_take_changes_nothing(name, value):
    table = Table("soccer", seed=7)
    before = getattr(table, name)
    with pytest.raises((tt.TabletopError, traitlets.TraitError)):
        setattr(table, name, value)
    assert getattr(table, name) is before


def test_a_chart_follows_its_figure_even_one_changed_in_place():
    table = Table("frontrunner", seed=7)
    chart = Chart()
    chart.figure = figure = electoral_votes(table.match)
    assert drawn(chart)["chart"]["reading"]
    figure.update_layout(xaxis_title="Weeks")
    chart.figure = figure
    assert drawn(chart)["chart"]["layout"]["xaxis"]["title"]["text"] == "Weeks"
    with pytest.raises(tt.TabletopError, match="plotly Figure"):
        chart.figure = "a chart"
    assert chart.figure is figure


def test_a_slider_and_a_simulator_drive_each_other():
    simulator = Simulator("A six", lambda chance: chance.roll(6), 6, seed=1)
    slider = ipywidgets.IntSlider(60, max=1000)
    ipywidgets.link((slider, "value"), (simulator, "trials"))
    first = simulator.estimate
    slider.value = 600
    assert "600 trials" in simulator.frame and simulator.estimate == pytest.approx(1 / 6, abs=0.05)
    simulator.act("1 trial")
    assert slider.value == 601
    slider.value = 60
    assert simulator.estimate == first


def test_the_lab_takes_a_game_and_a_tab():
    lab, heard = Lab("soccer"), []
    lab.observe(lambda change: heard.append(change.new.options["events"]), "game")
    lab.game, lab.tab = tt.load("frontrunner", events=3), "Edit"
    assert (heard, drawn(lab)["tab"], lab.report) == ([3], "Edit", None)
    with pytest.raises(tt.TabletopError, match="Did you mean 'Sweep'"):
        lab.tab = "Swep"
    assert lab.tab == "Edit"


def test_a_lesson_takes_a_seed_and_opens_no_step_early():
    page = LessonPage("soccer", 1)
    page.seed = 5
    assert (page.lesson.seed, page.step, page.answers) == (5, "Predict", {})
    with pytest.raises(tt.TabletopError, match="not open"):
        page.step = "Explain"


def test_no_widget_reaches_into_a_matchs_steps():
    sources = Path(widgets.__file__).parent.rglob("*.py")
    assert not [path for path in sources if re.search(r"match\.steps\b", path.read_text())]
