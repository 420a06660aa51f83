"""The lab and its charts, driven by the actions that a browser would send."""

import json
import threading
import time
from pathlib import Path

import pytest

import tabletop as tt
import widgets.lab as lab_charts
from tabletop.cards.writing import sheet_bytes
from tabletop.playtest.experiments.parameters import turned
from tabletop.support.charts import ChartFunction
from tabletop.support.work import finish
from tests.arriving import opened
from tests.playtest.toys import DECK, Circus, DiceRace, card, circus
from widgets.findings.charts import card_table
from widgets.lab import Lab, Playtest, save_report
from widgets.lab.background import Background
from widgets.lab.examples import example_report
from widgets.table.quick_playtest import QuickPlaytest

FIXTURES = Path(__file__).parents[1] / "fixtures"
TRICK = "<b>&</script>"


@pytest.fixture(autouse=True)
def small_reports(monkeypatch):
    monkeypatch.setattr("tabletop.playtest.report.sizing.MOST_GAMES", 300)


def do(page, action, *args):
    """Returns what the page then shows, once its work has ended."""
    assert action in page._actions
    page.act(action, *args)
    while json.loads(page.frame)[0]["tick"] is not None and not page.error:
        time.sleep(0.02)
        page.act("tick")
    assert not page.error
    return json.dumps(json.loads(page.frame)[1], ensure_ascii=False)


def downloaded(page, action):
    return page._actions[action]().data.decode("utf-8-sig")


def drop(lab, rows):
    return do(lab, "Choose a sheet", "mine.csv", sheet_bytes(rows, "csv"))


@pytest.mark.slow
def test_from_a_dropped_sheet_to_a_finding_and_on_to_its_fix():
    lab = Lab(Circus)
    do(lab, "Seed", "1")
    assert "Cannon is too strong." in drop(lab, [*DECK, card("Cannon", 14)])
    assert "Cannon is too strong." in downloaded(lab, "Download the report")
    assert "Play on from here" in do(lab, "replay 0")
    do(lab, "Back to the report")

    grid = do(lab, "edit 0")
    assert "Cannon" in grid
    assert "Juggle" not in grid
    do(lab, "put cells", len(DECK) + 2, 3, [["13"]])
    assert "Did that fix it? No." in do(lab, "Did that fix it?")
    assert lab._space.bench.background.label == "Looking for other differences"
    do(lab, "lab tab", "Edit")
    do(lab, "put cells", len(DECK) + 2, 3, [["3"]])
    assert lab.game.sheets["cards"][-1]["points"] == 3
    assert "Changed since this report: Cannon." in do(lab, "lab tab", "Report")
    shown = do(lab, "Did that fix it?")
    assert 0 < shown.index("Did that fix it? Yes.") < shown.index("Wins with Cannon: from")
    assert "wins:Cannon" in downloaded(lab, "Download the differences")


def test_a_faulty_sheet_opens_under_its_game_to_be_mended_and_is_not_tested():
    lab, rows = Lab("soccer"), [dict(row) for row in tt.load("frontrunner").sheets["cards"]]
    rows[3]["effect"] = "Florda +3"
    assert "1 problem to mend" in drop(lab, rows)
    assert lab.game.name == "frontrunner"
    assert "no game to test yet" in do(lab, "lab tab", "Report")
    assert "Run the report" not in lab._actions


def test_an_unknown_sheet_opens_as_a_card_list():
    shown = drop(Lab(), [{"Title": "Goblin", "Qty": 4, "Mana": 1}, {"Title": "Elf", "Qty": 9}])
    assert "open as a card list" in shown
    assert "Goblin" in shown


def test_sweep_tune_and_play_the_tuned_game():
    lab = Lab(DiceRace)
    do(lab, "lab tab", "Sweep")
    do(lab, "Games at each value", "200")
    assert "Seat 1's head start (now 0)" in do(lab, "pick number", "head_start")
    do(lab, "pick number", "rounds")
    assert "From 8.00 at 4 to 16.0 at 8." in do(lab, "Run the sweep")
    do(lab, "lab tab", "Tune")
    do(lab, "Aim at", "Turns")
    do(lab, "Target", "10")
    assert "meets the target" in do(lab, "Run the tuner")
    do(lab, "Use this version")
    assert lab.game.options["rounds"] == 5
    do(lab, "lab tab", "Play")
    do(lab, "Let a bot finish")
    assert lab._space.playing.table.match.stats["turns"] == 10


def test_a_long_run_can_be_stopped_and_its_games_and_turns_taken_away():
    lab = Lab(DiceRace)
    do(lab, "lab tab", "Many games")
    do(lab, "Games", "100,000")
    lab.act("Play them")
    while not lab._space.bench.background.count[0]:
        time.sleep(0.01)
    assert "stopped early" in do(lab, "Stop")
    games = downloaded(lab, "Download the games").count("\n") - 1
    assert 0 < games < 100_000
    do(lab, next(name for name in lab._actions if name.startswith("Trace every turn")))
    assert downloaded(lab, "Download every turn").count("\n") - 1 == min(games, 2000) * 13 * 2


def test_edits_outlast_a_reload_and_an_address_picks_the_game():
    lab = Lab()
    lab.act("arrive", "?game=soccer")
    do(lab, "lab tab", "Edit")
    do(lab, "Field players in a team", "6")
    again = opened(Lab(), after=lab, same_tab=False)
    do(again, "Restore your last edits")
    assert (again.game.name, again.game.options["field_players"]) == ("soccer", 6)


def test_edits_that_the_released_lab_kept_still_open():
    lab = opened(Lab(), earlier=(FIXTURES / "playtest-v1/lab-edits.txt").read_text())
    do(lab, "Restore your last edits")
    assert lab.game.options["field_players"] == 6
    assert lab.game.sheets["cards"][0]["name"] == "Edited Keeper"


def reopened(lab, same_tab, game="soccer", about=None):
    """Another page, in a browser that has kept all that `lab` wrote."""
    records, again = json.loads(lab.frame)[0]["records"], Lab(game)
    kept = [write for write in records["writes"] if write["text"]]
    kept = [write | {"about": write["about"] | (about or {})} for write in kept]
    writer = json.loads(again.frame)[0]["records"]["writer"]
    report = {"writer": writer, "open": records["open"] * same_tab, "all": kept}
    again.act("arrive", "", report=report)
    return again


def test_an_answer_outlasts_a_reload_but_not_another_edit():
    lab = Lab(Circus)
    lab.act("arrive", "")
    do(lab, "Seed", "1")
    drop(lab, [*DECK, card("Cannon", 14)])
    do(lab, "edit 0")
    do(lab, "put cells", len(DECK) + 2, 3, [["3"]])
    do(lab, "Did that fix it?")
    again = reopened(lab, True, Circus)
    for words in ("Did that fix it? Yes.", "Cannon is too strong.", lab._space.compare.answer.text):
        assert words in do(again, "lab tab", again.tab)
    assert not json.loads(again.frame)[0]["records"]["writes"]  # so a second reload has it too
    assert "that fix it" not in do(reopened(lab, False, Circus), "lab tab", "Compare")
    for spoilt in (None, "Yes", ["Cannon", "Maybe", ""], ["Cannon", ["Yes"], ""]):
        again = reopened(lab, True, Circus, {"answer": spoilt})
        assert (again.tab, again.game.sheets) == ("Report", lab.game.sheets)

    do(lab, "lab tab", "Edit")
    do(lab, "put cells", len(DECK) + 2, 3, [["13"]])
    assert "that fix it" not in do(reopened(lab, True, Circus), "lab tab", "Compare")


def test_versions_are_named_and_kept_and_opening_one_loses_no_edit():
    def players(page):
        return page.game.options["field_players"]

    def edit(number):
        do(lab, "lab tab", "Edit")
        do(lab, "Field players in a team", number)
        do(lab, "lab tab", "Versions")

    lab = Lab("soccer")
    usual = players(lab)
    lab.act("arrive", "")
    edit("6")
    do(lab, "Name this version", TRICK)
    do(lab, "Keep this version")
    do(lab, "Name this version", TRICK)
    lab.act("Keep this version")
    assert "already a version" in lab.error
    do(lab, "Name this version", "")
    edit("5")
    assert (players(reopened(lab, True)), players(reopened(lab, False))) == (5, usual)
    (named,) = [name for name in lab._actions if name.startswith("Open ") and "the" not in name]
    do(lab, named)
    assert players(lab) == 6
    assert TRICK not in do(lab, named.replace("Open", "Delete"))
    do(lab, "Undo the delete")
    shown = do(reopened(lab, False), "lab tab", "Versions")
    assert TRICK in shown
    assert "field_players 5" in shown


@pytest.mark.parametrize("name", tt.games())
def test_the_lab_opens_on_an_example_that_is_true_of_the_game(name):
    """If this fails, run `python -m tools.example_reports GAME`."""
    lab, example = Lab(name), example_report(name)
    assert "This is an example" in lab.frame
    assert lab.report is None
    drawn = next(one for one in example.findings if one.kind == "length")
    turns = (
        example.tables["percentiles"][-1]["turns"] if drawn.level == "note" else drawn.size.value
    )
    assert drawn.replay().stats["turns"] == turns
    assert {row["name"] for row in lab.game.sheets["cards"]} <= {
        row["Card"] for row in card_table(example)
    }


def test_a_run_has_a_size_and_shows_its_findings_before_it_ends(monkeypatch):
    def held_up(*run, so_far, **more):
        found = tt.report(*run, so_far=so_far, **more)
        assert seen.wait(60)
        return found

    monkeypatch.setattr("widgets.lab.reporting.report", held_up)
    lab, seen = Lab(DiceRace), threading.Event()
    do(lab, "Size", "Quick: a quarter of the games")
    lab.act("Run the report")
    while "So far: " not in lab.frame:
        assert lab._space.bench.background.busy
        lab.act("tick")
    seen.set()
    do(lab, "Stop")
    assert next(one for one in lab.report.findings if one.kind == "length").size.n <= 75


def test_the_time_left_follows_the_pace_so_far():
    background = Background()
    background.start("Playing", lambda cancel, **_: cancel.wait(60), print)
    background.count, background.began = (110, 1310), (time.monotonic() - 100, 10)
    assert background.block()["label"] == "Playing: 110 of 1,310 games, about 20 minutes left"
    background.drop()


def test_an_adopted_board_outlasts_an_edit_to_the_cards():
    lab = Lab("frontrunner")
    lab._space.edit.adopt(turned(lab.game, {"board.FL.votes": 40}))
    do(lab, "lab tab", "Edit")
    do(lab, "put cells", 2, 2, [["3"]])
    assert lab.game.sheets["cards"][0]["count"] == 3
    assert 40 in [row["votes"] for row in lab.game.sheets["board"]]


@pytest.mark.parametrize("name", tt.games())
def test_every_tab_opens_for_every_game(name):
    lab = Lab(name)
    for tab in ("Edit", "Compare", "Versions", "Sweep", "Tune", "Many games", "Draw odds"):
        assert f'"tab": "{tab}"' in do(lab, "lab tab", tab)


def test_a_report_in_a_notebook_starts_when_it_is_seen():
    page = Playtest(Circus, n=50, seed=1)
    assert page.report is None
    do(page, "seen")
    assert page.report.json() == tt.report(Circus, n=50, seed=1, jobs=1).json()


def test_the_quick_playtest_keeps_its_games_when_stopped_and_adds_more():
    quick = QuickPlaytest(tt.load(DiceRace, head_start=9))
    next(quick.job.work)
    quick.job.cancel()
    assert " 1 game, " in str(quick.blocks())
    quick._more()
    finish(quick.job.work)
    assert "501 games" in str(quick.blocks())
    assert "Seat 1 has an advantage." in str(quick.blocks())


def test_every_chart_is_a_labelled_figure_and_a_name_stays_text(tmp_path):
    game, run = circus(card(TRICK, 14)), {"seed": 1, "jobs": 1}
    report = tt.report(game, **run)
    knob = f"{TRICK}.points"
    given = {
        "differences": tt.compare(game, circus(card(TRICK, 3)), n=50, **run),
        "sweep_line": tt.sweep(game, knob, [1, 9], n=20, **run),
        "tuning_trials": tt.tune(game, {knob: (1, 3)}, {"seat_1": 0.5}, n=20, **run),
    }
    charts = {k: v for k, v in vars(lab_charts).items() if isinstance(v, ChartFunction)}
    assert len(charts) == 12
    for name, draw in charts.items():
        figure = draw(given.get(name, report))
        layout = figure.layout
        assert all([layout.xaxis.title.text, layout.yaxis.title.text, layout.meta["table"]])
        assert "<b>" not in str([figure.data, layout.xaxis, layout.yaxis, layout.title])
    save_report(report, tmp_path / "report.html")
    html = (tmp_path / "report.html").read_text()
    assert TRICK not in html
    assert "&lt;b&gt;&amp;&lt;/script&gt; is too strong." in html
