"""The table widget, driven as the browser drives it."""

import json
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import tabletop as tt
from widgets import Table

KEPT = Path(__file__).parent / "fixtures" / "kept-game-v1.txt"


def drawn(table):
    about, (block,) = json.loads(table.frame)
    return about, block


def waiting_for_a_person(name="frontrunner", query="", kept=None):
    table = Table(name, seed=7, pace=0)
    table.act("arrive", query, kept)
    while not drawn(table)[1]["yours"]:
        table.act("tick")
    return table


def test_a_click_on_an_earlier_position_plays_nothing():
    table = waiting_for_a_person()
    scene = drawn(table)[1]["scene"]
    table.act(scene["play"], scene["moves"][0]["key"], scene["stamp"])
    now, played = drawn(table)[1]["scene"], len(table.match.steps)
    table.act(now["play"], now["moves"][0]["key"], scene["stamp"])
    assert len(table.match.steps) == played
    table.act(now["play"], now["moves"][0]["key"], now["stamp"])
    assert len(table.match.steps) == played + 1


def test_a_game_kept_in_format_1_is_continued():
    table = waiting_for_a_person(kept=KEPT.read_text())
    table.act("Continue your last game")
    assert (table.match.seed, len(table.match.steps), drawn(table)[0]["error"]) == (11, 10, "")
    assert drawn(table)[1]["people"] == [1]
    assert drawn(table)[1]["scene"]["fresh"] == len(table.match.log(1, since=9))  # not all its past


def test_a_damaged_kept_game_is_named_and_the_table_plays_on():
    table = waiting_for_a_person(kept=KEPT.read_text()[:-99])
    table.act("Continue your last game")
    assert "damaged" in drawn(table)[0]["error"]
    assert table.match.seed == 7


def test_a_loaded_game_is_the_one_that_the_browser_keeps():
    table = waiting_for_a_person(kept=KEPT.read_text())
    table.act("Load", "game.json", tt.load("frontrunner", 4).start(3).dumps().encode())
    again = waiting_for_a_person(kept=drawn(table)[0]["keep"])
    again.act("Continue your last game")
    assert (again.match.seed, again.match.game.players) == (3, 4)


@pytest.mark.parametrize("first", [[], ["New game"]])
def test_a_preset_can_change_the_number_of_players(first):
    table = waiting_for_a_person("race-for-the-title")
    for action in [*first, "Solo against Dynamo" + "'" * len(first)]:
        table.act(action)
    assert (table.match.game.players, drawn(table)[0]["error"]) == (1, "")


def test_an_address_never_names_a_file():
    table = waiting_for_a_person(query="?cards=cards.csv")
    assert "no setting 'cards'" in drawn(table)[0]["error"]


def test_running_a_cell_again_closes_its_old_table():
    client = NotebookClient(nbformat.v4.new_notebook())
    with client.setup_kernel():

        def run(code, cell):
            content = {"code": code, "silent": False}
            request = client.kc.session.msg("execute_request", content, metadata={"cellId": cell})
            client.kc.shell_channel.send(request)
            return client.wait_for_reply(request["header"]["msg_id"])["content"]["status"]

        run("from widgets import Table; tables = []", "first")
        for cell in ("second", "second", "third"):
            run("tables.append(Table('soccer'))", cell)
        assert run("assert [not t.comm for t in tables] == [True, False, False]", "last") == "ok"
