"""The table widget, driven as the browser drives it."""

import json
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import tabletop as tt
from tabletop.engine import saves
from tests.arriving import opened
from tests.games.test_beer_race_board import ALCOHOL
from tests.rooms.test_room_play import Ladder
from widgets import Table
from widgets.boards.clutch.charts import standing
from widgets.table import storage

KEPT = Path(__file__).parent / "fixtures" / "kept-game-v1.txt"


def drawn(table):
    about, (block,) = json.loads(table.frame)
    return about, block


def waiting_for_a_person(name="frontrunner", query="", kept=None):
    return until_asked(opened(Table(name, seed=7, pace=0), query, kept))


def until_asked(table):
    while not (table.over or table.session.asked() is not None):
        table.act("tick")
    return table


def reloaded(table, query=""):
    """A new page in the same tab, whose storage holds what `table` wrote."""
    return opened(Table(table.match.game.name, pace=0), query, after=table)


def move(table):
    until_asked(table).play(table.match.moves()[0])
    return until_asked(table)


def kept_saves(table):
    return [storage.unpack(record.text) for record in table.records.all()]


def press(table, label):
    """A button of the hand-over."""
    passes = drawn(table)[1]["hand_over"]["passes"]
    table.act(next(one["action"] for one in passes if one["label"] == label))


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


def test_the_first_releases_game_leaves_its_old_place_only_once_it_is_in_a_record():
    table = waiting_for_a_person(kept=KEPT.read_text())
    orders = drawn(table)[0]["records"]
    table.act("report", report={"writer": orders["writer"], "trouble": "full"})
    assert not drawn(table)[0]["records"]["migrated"]
    done = [write["revision"] for write in orders["writes"]]
    table.act("report", report={"writer": orders["writer"], "done": done})
    assert drawn(table)[0]["records"]["migrated"]


def test_a_game_kept_in_format_2_opens_with_its_seats():
    save = storage.unpack(KEPT.with_name("kept-game-v2.txt").read_text())
    assert (save["seed"], save["seats"], len(save["moves"])) == (7, ["hard", "person"], 3)


@pytest.mark.parametrize("name", tt.games())
def test_a_reload_shows_the_same_game_before_during_and_after_it(name):
    table = waiting_for_a_person(name, "?seed=3&seats=easy,person")
    for step in (lambda _: None, move, lambda t: (t.act("Let a bot finish"), finish(t))):
        step(table)
        again = reloaded(table, "?seed=3&seats=easy,person")
        assert again.session.dumps() == table.session.dumps()
        assert len(again.records.all()) == len(table.records.all())


def finish(table):
    while not table.over:
        table.act("tick")


def play_on(table):
    table.act("tab", "Review")
    table.act("Play on from here")


LEAVING = {
    "New game": lambda t: (t.act("New game"), t.act("Start")),
    "Load": lambda t: t.act("Load", "game.json", t.match.game.start(3).dumps().encode()),
    "Play on from here": play_on,
    "Let a bot finish": lambda t: (t.act("Let a bot finish"), finish(t)),
}


@pytest.mark.parametrize("leave", LEAVING.values(), ids=LEAVING)
def test_the_game_that_is_left_stays_in_the_list(leave):
    table = move(waiting_for_a_person())
    before, name = table.session.dumps(), table.records.open
    leave(table)
    assert table.session.dumps() != before
    table = reloaded(table)
    table.act("Your games")
    table.act(f"Open {name}")
    assert table.session.dumps() == before


def test_no_game_makes_way_for_a_newer_one():
    table = move(waiting_for_a_person("soccer", "?seed=99&field_players=4"))
    for seed in range(23):
        session = tt.Session(table.match.game.start(seed), ["easy", "easy"])
        session.play_bots()
        table.session = session
    assert sorted(save["seed"] for save in kept_saves(table)) == [*range(23), 99]


def test_a_deleted_game_can_be_brought_back():
    table = move(waiting_for_a_person())
    before = table.session.dumps()
    table.act("Your games")
    table.act(f"Delete {table.records.open}")
    assert 7 not in [save["seed"] for save in kept_saves(table)]
    table.act("Bring it back")
    table.act("Continue your last game")
    assert table.session.dumps() == before


def test_a_save_with_no_seats_shows_no_hand_and_moves_no_bot_until_they_are_taken():
    table, match = waiting_for_a_person(), tt.load("frontrunner").start(3)
    table.act("Load", "game.json", match.dumps().encode())
    table.act("tick")
    assert (drawn(table)[1]["scene"]["view"]["hand"], table.match.moves_made) == ([], 0)
    table.act("Democrat", "Bot: hard")
    table.act("Take these seats")
    assert (table.session.seats, table.session.viewer) == (["hard", "person"], 1)
    assert len(table.records.all()) == 2


def test_a_bots_ending_is_not_your_win_and_its_moves_are_not_judged_as_yours():
    table = waiting_for_a_person("soccer", "?seed=1&field_players=4&seats=person,easy")
    while table.match.winners != (0,):
        table.match = table.match.game.start(table.match.seed + 1)
        move(table).act("Let a bot finish")
        finish(table)
    table = reloaded(table)
    assert "You" not in drawn(table)[1]["result"]["title"] + drawn(table)[1]["headline"]
    table.act("tab", "Review")
    while drawn(table)[0]["tick"] is not None:
        table.act("tick")
    yours, theirs = drawn(table)[1]["panel"][1]["findings"]["totals"]
    assert " 1 decisions" in yours["decisions"] and " 1 decisions" not in theirs["decisions"]


def test_playing_on_from_inside_a_bots_ending_does_not_make_its_moves_yours():
    table = move(waiting_for_a_person("soccer", "?seed=1&field_players=4&seats=person,easy"))
    table.act("Let a bot finish")
    finish(table)
    first, second, *_ = sorted(table.session.stood_in())
    table.act("tab", "Review")
    table.act("go", second)
    table.act("Play on from here")
    while not until_asked(table).over:
        move(table)
    table = reloaded(table)
    assert (table.session.stood_in(), table.session.stand_in_from) == ({first, second}, None)
    table.match.undo(table.match.moves_made - first)
    assert table.session.stood_in() == {first}


def test_a_reload_keeps_a_sheet_that_was_loaded_into_the_form(tmp_path):
    tt.export_sheet(tt.load("soccer").with_card("Ronaldio", name="Ada"), tmp_path / "mine.csv")
    table = waiting_for_a_person("soccer")
    table.act("New game")
    table.act("Load the cards sheet", "mine.csv", (tmp_path / "mine.csv").read_bytes())
    table = reloaded(table)
    assert "mine.csv: 22 rows" in table.frame
    table.act("Start")
    assert table.match.game.card("Ada")


@pytest.mark.parametrize("query", ["?theme=chocolate", "?theme=chocolate&players=5"])
def test_chocolate_holds_whatever_comes_to_the_table(query):
    beer = move(waiting_for_a_person("beer-race"))
    beer.records.open = ""  # as in a new tab
    table = reloaded(beer, query)
    soccer = tt.load("soccer").start(1).dumps().encode()
    for action in (
        ["tick"],
        ["Continue your last game"],
        ["Load", "game.json", beer.session.dumps().encode()],
        ["Load", "game.json", soccer],
    ):
        table.act(*action)
        assert table.match.game.options["theme"] == "chocolate"
        assert not ALCOHOL.findall(drawn(table)[0]["error"] + drawn(table)[1]["title"])
    assert table.match.record()["moves"] == beer.match.record()["moves"]
    assert "save of Stupid Little Soccer Game" in drawn(table)[0]["error"]


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(KEPT.parents[1].glob("golden/beer*.save.json")))
def test_a_whole_game_about_beer_opens_in_chocolate(path):
    table = waiting_for_a_person("beer-race", "?theme=chocolate")
    table.act("Load", "game.json", path.read_bytes())
    assert table.match.scores == tt.resume(path).scores
    assert not ALCOHOL.findall(" ".join(entry["text"] for entry in table.match.log()))


def test_the_whole_log_is_a_click_away():
    table = Table(tt.resume(KEPT.parents[1] / "golden" / "clutch-2-v2.save.json"))
    table.act(drawn(table)[1]["earlier"]["button"]["action"])
    shown = drawn(table)[1]["earlier"]["lines"] + drawn(table)[1]["scene"]["log"]
    assert [line["text"] for line in shown] == [line["text"] for line in table.match.log(0)]


def clutch_where(wanted, players=2):
    game = tt.load("clutch", players)
    return next(match for match in map(game.start, range(2000)) if wanted(match))


def test_a_race_between_four_people_needs_no_hand_over_if_nobody_plays_a_card():
    table = Table(clutch_where(lambda match: match.view()["phase"] == "launch", 4), ["person"] * 4)
    press(table, "Roll the dice")
    press(table, "Nobody plays a card")
    assert sum(table.match.scores) == 1
    assert (table.session.viewer, drawn(table)[1]["hand_over"]["passes"]) == (None, [])


def test_picking_cash_can_be_cancelled_half_way():
    match = clutch_where(lambda match: "pick-cash:3" in [move.key for move in match.moves()])
    table = Table(match, ["person"] * 2)
    table.session.take_over()
    table.play("pick-cash:3")
    table.play(match.moves()[0])
    table.act("Cancel")
    assert match.moves_made == 0


def test_clutchs_chart_keeps_up_with_the_dials_and_tells_a_tie():
    match = clutch_where(lambda match: match.view()["phase"] == "launch")
    match.play("roll")
    match.play("roll")
    lowest = min(racer["r"] for racer in match.view()["race"]["racers"])
    assert f" {lowest} R." in drawn(Table(match))[1]["charts"]["chart"]["reading"]
    level = [{"name": name, "hp": 50, "r": 9} for name in "AB"]
    assert standing(level) == "A and B are level on 50 HP, and every car has 9 R."


def test_a_blank_cards_fault_is_told_in_a_players_words():
    table = waiting_for_a_person()
    table.act("New game")
    table.act("Card 3: name", "Rodeo")
    for effect, told in (("Texas +3", "Texas is not in play"), ("win", "an effect such as")):
        table.act("Card 3: effect", effect)
        table.act("Start")
        error = drawn(table)[0]["error"]
        assert error.startswith("Card 3, effect: ") and told in error and "{" not in error


@pytest.mark.parametrize("seed", range(4))
def test_blank_cards_can_be_made_sure_of(seed):
    blanks = [
        {"name": "Rodeo", "kind": "strategy", "effect": "Ohio +3"},
        {"name": "Comet", "kind": "event", "effect": "Ohio +1 for the trailer"},
    ]
    game = tt.load("frontrunner", blanks=blanks, blanks_to=2)
    assert "Rodeo" in [card["name"] for card in game.start(seed).view(1)["hand"]]
    ended = tt.simulate(game, ["random"] * 2, n=1, seed=seed, jobs=1).replay(0)
    assert next(c["name"] for c in ended.view()["played"] if c["kind"] == "event") == "Comet"
    assert tt.check_game(game, games=1, seed=seed)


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


@pytest.mark.parametrize("form", ["New game", "Your games"])
def test_the_bot_answers_while_a_form_is_open(form):
    table = opened(Table("frontrunner", ["medium", "medium"], seed=7, pace=0))
    table.act(form)
    for _ in range(20):
        table.act("tick")
    assert table.match.moves_made > 0
    assert drawn(table)[1]["setup"]


def test_my_turn_starts_with_all_that_happened_since_my_move_and_can_replay_it():
    table = opened(Table("clutch", players=6, seed=7, pace=0))
    while len(table.match.log(0, table.session.last_choice())) < 12:
        move(table)
    block, since = drawn(table)[1], table.session.last_choice()
    told = [entry for entry in block["scene"]["log"] if entry["step"] >= block["account"]["since"]]
    assert [entry["text"] for entry in told] == [e["text"] for e in table.match.log(0, since)]
    table.act("Replay")
    shown = {}
    while (block := drawn(table)[1])["replaying"]:
        assert not block["scene"]["moves"]
        shown[block["scene"]["log"][-1]["step"]] = block["scene"]["view"]
        table._panel._replay.job.due = 0
        table.act("tick")
    assert shown.keys() >= {entry["step"] for entry in told}
    assert shown[since] == table.match.rewound(since).view(0)
    assert block["scene"]["moves"]


def test_a_typed_name_is_in_the_headline_the_log_and_the_chart_and_is_kept():
    table = waiting_for_a_person("clutch")
    table.act("Your name", "x" * 21)
    assert "at most 20" in drawn(table)[0]["error"]
    table.act("Your name", "Ana")
    for page in (move(table), reloaded(table)):
        page.act("numbers", True)
        block = drawn(page)[1]
        assert "Ana " in block["scene"]["log"][-1]["text"]
        assert block["charts"]["chart"]["data"][0]["name"] == "Ana"
        assert "Player 1" not in json.dumps([block["scene"]["log"], block["charts"]])
    table.act("Let a bot finish")
    while not table.over:
        table.act("tick")
    assert "Ana" in drawn(table)[1]["calls"]


@pytest.mark.parametrize("name", tt.games())
def test_every_board_has_a_text_form_from_which_it_can_be_played(name):
    table = waiting_for_a_person(name)
    table.act("tab", "As text")
    for _ in range(4):
        block, made = drawn(until_asked(table))[1], table.match.moves_made
        buttons = [one["items"][0] for one in block["panel"] if one["type"] == "row"]
        assert [one["label"] for one in buttons] == [move.label for move in table.match.moves()]
        assert sum(one["type"] == "text" for one in block["panel"]) > 2
        table.act(buttons[0]["action"])
        assert table.match.moves_made == made + 1


def test_a_settings_error_uses_its_label():
    table = waiting_for_a_person("race-for-the-title")
    table.act("New game")
    table.act("League points that win the title", "1")
    table.act("Start")
    assert drawn(table)[0]["error"].startswith("“League points that win the title” must be")
    linked = waiting_for_a_person("race-for-the-title", "?target=1")
    assert drawn(linked)[0]["error"].endswith(drawn(table)[0]["error"])


def test_a_designers_save_with_no_outcome_says_that_edits_may_have_changed_it():
    match = tt.load(Ladder).start(1)
    match.play("leap")
    old, table = saves.seal(match.record()), opened(Table(Ladder))
    with pytest.warns(UserWarning, match="result may differ"):
        table.act("Load", "old.json", old.encode())
    assert "result may differ" in table.frame
    table.act("Load", "new.json", match.dumps().encode())
    assert "result may differ" not in table.frame
