"""The lab keeps a designer's sheet as it was typed, with its reports, and asks when in doubt."""

import json
import random
from pathlib import Path

import pytest

import tabletop as tt
from tabletop.cards.writing import sheet_bytes
from tabletop.playtest.report.findings import Report
from tests.arriving import opened
from tests.playtest.test_playtest_lab import do, downloaded, small_reports  # noqa: F401
from tests.playtest.toys import DECK, Circus, DiceRace, card
from tests.sheets.samples import as_xlsx, typed
from widgets.findings.view import tally
from widgets.lab import Lab
from widgets.lab.export import report_html
from widgets.lab.keeping import KeptFinding

FIXTURES = Path(__file__).parents[1] / "fixtures"
NOTED = [row | {"Art notes": f"sketch {at}"} for at, row in enumerate([*DECK, card("Cannon", 14)])]
POINTS, CANNON = 3, len(DECK) + 2


def reloaded(lab, game=Circus):
    return opened(Lab(game), after=lab)


def editing(rows=NOTED):
    lab = opened(Lab(Circus))
    do(lab, "lab tab", "Edit")
    do(lab, "Load a sheet", "mine.csv", sheet_bytes(rows, "csv"))
    return lab


def keep_version(lab, name):
    do(lab, "lab tab", "Versions")
    do(lab, "Name this version", name)
    do(lab, "Keep this version")
    return next(one.name for one in lab.records.all() if one.about.get("title") == name)


def sheet(lab):
    do(lab, "lab tab", "Edit")
    return downloaded(lab, "Download CSV")


def test_a_typo_and_every_edit_after_it_outlast_a_reload_and_a_version():
    lab = editing()
    do(lab, "put cells", 2, POINTS, [["tow"]])
    do(lab, "put cells", CANNON, POINTS, [["+3"]])
    as_typed = sheet(lab)
    assert all(words in as_typed for words in ("tow", "+3", "Art notes", "sketch 2"))
    again = reloaded(lab)
    assert (again.tab, sheet(again)) == ("Edit", as_typed)
    name = keep_version(again, "Half done")
    do(again, "Open the original")
    assert "sketch" not in sheet(again)
    do(again, "lab tab", "Versions")
    do(again, f"Open {name}")
    assert sheet(again) == as_typed
    do(again, "put cells", 2, POINTS, [["2"]])
    assert again.game.card("Cannon")["points"] == 3


def test_a_change_from_outside_the_grid_keeps_the_designers_columns():
    lab = editing()
    do(lab, "put cells", 2, POINTS, [["+1"]])
    before = sheet(lab)
    lab.game = lab.game.with_card("Cannon", points=5)
    assert sheet(lab) == before.replace(",14,", ",5,")
    rows = [card("New", 2), *lab.game.sheets["cards"][:0:-1]]
    lab.game = wanted = lab.game.variant(cards=rows)
    assert lab.game.sheets == wanted.sheets
    assert "sketch 1" in sheet(lab)


def test_back_to_the_original_works_after_a_reload_and_a_found_card_can_be_renamed():
    lab = editing()
    do(lab, "Find", "cannon")
    assert "Mortar" in do(lab, "put cells", CANNON, 0, [["Mortar"]])
    again = reloaded(lab)
    do(again, "lab tab", "Edit")
    do(again, "Back to the original")
    assert again.game.sheets == tt.load(Circus).sheets
    assert "Back to the original" not in again._actions


def test_a_report_outlasts_a_reload_and_stays_with_its_version():
    lab = editing()
    name = keep_version(lab, "First")
    do(lab, "lab tab", "Report")
    do(lab, "Seed", "1")
    do(lab, "Run the report")
    first = lab.report.json()
    again = reloaded(lab)
    assert again.report.json() == json.loads(json.dumps(first))
    for was, now in zip(lab.report.findings, again.report.findings, strict=True):
        assert was.replay().dumps() == now.replay().dumps()
    do(again, "edit 0")
    do(again, "put cells", CANNON, POINTS, [["3"]])
    shown = do(again, "Did that fix it?")
    assert "Did that fix it? Yes." in shown
    assert "The finding was: Cannon is too strong." in shown
    assert again._space.bench.baseline.sheets == tt.load(Circus).sheets
    do(again, "lab tab", "Report")
    assert "Cannon is too strong." not in do(again, "Run the report")
    do(again, "lab tab", "Versions")
    do(again, f"Open {name}")
    assert "Cannon is too strong." in do(again, "lab tab", "Report")


@pytest.mark.slow
@pytest.mark.compiled_too
def test_the_last_of_each_experiment_outlasts_a_reload():
    lab = opened(Lab(DiceRace))
    do(lab, "lab tab", "Sweep")
    do(lab, "Games at each value", "200")
    do(lab, "pick number", "rounds")
    do(lab, "Run the sweep")
    swept = downloaded(lab, "Download the sweep")
    do(lab, "lab tab", "Tune")
    do(lab, "Aim at", "Turns")
    do(lab, "Target", "10")
    do(lab, "Run the tuner")
    do(lab, "lab tab", "Many games")
    do(lab, "Games", "100")
    do(lab, "Seed", "41")
    do(lab, "Play them")

    again = reloaded(lab, DiceRace)
    assert "Seed 41." in do(again, "lab tab", "Many games")
    assert "From 8.00 at 4 to 16.0 at 8." in do(again, "lab tab", "Sweep")
    assert downloaded(again, "Download the sweep") == swept
    assert "from an earlier visit" in do(again, "lab tab", "Tune")
    do(again, "Use this version")
    assert again.game.options["rounds"] == 5
    do(again, "lab tab", "Compare")
    do(again, "Games of each", "500")
    assert "from an earlier visit" not in do(again, "Compare them")
    differences = downloaded(again, "Download the differences")

    again = reloaded(again, DiceRace)
    assert "Changed: rounds 5." in do(again, "lab tab", "Compare")
    assert downloaded(again, "Download the differences") == differences


def test_a_finding_of_a_bot_that_has_no_name_still_replays_its_own_game():
    def first_move(view, moves, rng):
        return moves[0]

    lab = editing()
    lab._space.report.show(tt.report(lab.game, [first_move] * 2, n=20, seed=1, jobs=1))
    lab.draw()
    again = reloaded(lab)
    assert any(isinstance(one, KeptFinding) for one in again.report.findings)
    assert report_html(again.report) == report_html(lab.report)
    again._space.bench.player, again._space.compare.n = tt.bot("greedy", 0), 20  # as if trained
    again.game = again.game.with_card("Cannon", points=3)
    again._space.ask(again.report, next(x for x in again.report.findings if x.kind == "length"))
    assert "Did that fix it? Testing" not in do(again, "lab tab", "Compare")


def test_print_says_what_it_compares_with():
    lab = editing()
    keep_version(lab, "Monday")
    do(lab, "lab tab", "Print")
    downloaded(lab, "Download the cards to print")
    do(lab, "lab tab", "Edit")
    do(lab, "put cells", 2, POINTS, [["9"]])
    lab = reloaded(lab)
    do(lab, "lab tab", "Print")
    edited, cannons = DECK[0]["count"], NOTED[-1]["count"]
    for since, copies in [
        ("the original", edited + cannons),
        ("“Monday”", edited),
        ("the last print", edited),
    ]:
        assert f"Compared with {since}: {copies} card" in do(lab, "Cards", f"Changed since {since}")
    assert downloaded(lab, "Download the cards to print").count("data-card=") == edited
    do(lab, "Cards", "Every card")
    do(lab, "Tick none")
    do(lab, "Cannon", True)
    assert downloaded(lab, "Download the cards to print").count("data-card=") == cannons
    assert "the last print: 0 cards" in do(lab, "Cards", "Changed since the last print")


def test_a_stopped_report_does_not_say_that_nothing_is_wrong():
    game = tt.load(Circus)
    assert tally(Report(game, 1, [], 9, cancelled=True)) == "Stopped before every check was made."
    assert tally(Report(game, 1, [], 9)) == "No problems found."


def test_a_list_that_only_has_a_games_shape_is_asked_about():
    events = b"name,type,count,effect\nFlood,Event,2,\nFire,Event,1,"
    lab = Lab("soccer")
    assert "Which is it?" in do(lab, "Choose a sheet", "mine.csv", events)
    assert (lab.game.name, lab._space.edits()) == ("soccer", None)
    assert "2 cards, 3 copies" in do(lab, "A list of my own")


def test_several_sheets_dropped_together():
    lab, game = Lab("soccer"), tt.load("frontrunner")
    cards = [row | {"count": 2} for row in game.sheets["cards"]]
    board = [row | {"votes": 30} for row in game.sheets["board"]]
    lab.act("several", ["c.csv", "b.csv"], sheet_bytes(cards, "csv"), sheet_bytes(board, "csv"))
    assert (lab.error, lab.game.sheets["cards"], lab.game.sheets["board"]) == ("", cards, board)
    lab.close()
    lab = Lab("soccer")
    assert "Which?" in do(lab, "several", ["a.txt", "b.txt"], b"3 Imp\n1 Rat", b"2 Ogre\n4 Wisp")
    assert "2 cards, 6 copies" in do(lab, "b.txt")


def test_a_reading_is_asked_for_changed_by_a_click_and_remembered():
    book = as_xlsx(A=[["name"], ["Rat"]], B=[["name", "a", "b"], ["Imp", 3, 1], ["Ogre", 2, 1]])
    lab = opened(Lab(Circus))
    assert "Which is meant?" in do(lab, "Choose a sheet", *book)
    assert "2 cards, 2 copies" in do(lab, "B")
    assert "2 cards, 5 copies" in do(lab, "Copies are in", "a")
    assert "1 card, 2 copies" in do(lab, "Leave out a row", "Row 2: Imp")
    again = reloaded(lab)
    assert "1 card, 2 copies" in do(again, "lab tab", "Draw odds")
    assert "2 cards, 5 copies" in do(again, "Count row 2")
    assert "2 cards, 5 copies" in do(again, "Choose a sheet", *book)
    assert "is row 1" in do(again, "Choose a sheet", *typed("Imp,Cave\nOgre,Bridge"))
    assert "2 cards, 2 copies" in do(again, "It is a card")


def test_a_games_column_is_chosen_by_a_click_and_remembered():
    rows = [row | {"Buffed": 7} for row in DECK]
    lab = editing(rows)
    do(lab, "“points” is in", "Buffed")
    for page in (lab, again := reloaded(lab)):
        assert {row["points"] for row in page.game.sheets["cards"]} == {7}
    do(again, "lab tab", "Edit")
    do(again, "Load a sheet", "mine.csv", sheet_bytes([r | {"Buffed": 8} for r in rows], "csv"))
    assert {row["points"] for row in again.game.sheets["cards"]} == {8}


@pytest.mark.parametrize("same_tab", [True, False])
def test_what_the_last_release_kept_opens_whole(same_tab):
    kept = json.loads((FIXTURES / "playtest-v2" / "lab-records.json").read_text())
    lab = Lab("soccer")
    report = {"writer": lab.records.orders()["writer"], "all": kept["all"]}
    lab.act("arrive", "", report=report | {"open": kept["open"] if same_tab else ""})
    if not same_tab:
        do(lab, "Restore your last edits")
    assert lab.game.options["field_players"] == 5
    assert "Edited Keeper" in sheet(lab)
    do(lab, "lab tab", "Versions")
    do(lab, "Open " + next(one["name"] for one in kept["all"] if one["about"].get("title")))
    assert (lab.game.options["field_players"], "Edited Keeper" in sheet(lab)) == (6, True)


@pytest.mark.parametrize("packs_well", [True, False])
@pytest.mark.slow
def test_a_large_list_is_opened_again_after_a_reload_or_else_the_lab_says_so(packs_well):
    luck = random.Random(1)
    texts = ["word " * 180 if packs_well else luck.randbytes(450).hex() for _ in range(1300)]
    rows = [{"name": f"Imp {at}", "count": 1, "text": text} for at, text in enumerate(texts)]
    lab = opened(Lab("soccer"))
    shown = do(lab, "Choose a sheet", "big.csv", sheet_bytes(rows, "csv"))
    assert ("too large to keep" in shown) != packs_well
    shown = do(opened(Lab("soccer"), after=lab), "lab tab", "Draw odds")
    assert ("1,300 cards" in shown) == packs_well
    assert ("big.csv was too large to keep" in shown) != packs_well


@pytest.mark.parametrize(("on_disk", "kept"), [(False, 1), (True, 2)])
def test_more_pictures_outlast_a_reload_where_work_is_on_disk(tmp_path, monkeypatch, on_disk, kept):
    monkeypatch.setenv("TABLETOP_WORK", str(tmp_path) if on_disk else "browser")
    monkeypatch.setenv("JPY_SESSION_NAME", "playtest.ipynb")
    lab, large = opened(Lab(Circus)), b"<svg>" + b" " * 1_000_000
    said = do(lab, "several", ["a.svg", "b.svg"], large, large)
    assert ("no room to keep 1" in said) != on_disk
    assert len(reloaded(lab)._artwork.uploads) == kept
