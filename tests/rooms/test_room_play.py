"""Seats, consent, the clock, and all that a room must not lose."""

import io
import json
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

import tabletop as tt
from tabletop.cards.reading.files import Upload
from tabletop.families.workbook import written
from tabletop.hosting.database import StorageError
from tabletop.hosting.visitor import TEACHER
from tabletop.playtest.report.real_games import read_saves
from tabletop.sessions.rooms import store
from tabletop.sessions.rooms.schema import FILE
from tests.rooms.devices import play_until
from widgets import Table

FIXTURE = Path(__file__).parents[1] / "fixtures" / "rooms-1.sql"
QUICK = "&strategy_cards=20&events=3"


class Climb(tt.State):
    def setup(self, chance):
        self.heights = [0, 0]

    def moves(self):
        return [tt.Move("leap", "Leap"), tt.Move("step", "Step")]

    def apply(self, move, chance):
        self.heights[self.seat] += chance.roll(3) - 1 if move.kind == "leap" else 1
        self.pass_turn()
        if max(self.heights) > 9:
            self.finish_on_scores()

    def scores(self):
        return self.heights


class Ladder(tt.Game):
    name, RULES = "ladder", Climb


def made(device):
    return len(device.room.rooms.read(device.room.code)[2])


def mover(devices):
    return next(device for device in devices if device.moves)


def waiter(devices):
    return next(device for device in devices if not device.moves)


@pytest.mark.parametrize("name", tt.games())
def test_people_guests_and_bots_mix_in_every_game(server, name):
    seats = "guest,person" if name == "soccer" else "guest,easy,person,medium"
    players = server.room(name, seats)
    play_until(server, players, lambda m: len({step.seat for step in m.steps}) > m.game.players)
    match = players[0].room.now.match
    assert match.game.players == seats.count(",") + 1
    assert players[1].room.now.match.dumps() == match.dumps()


def test_a_designers_game_and_bot_play_in_a_room(server):
    asked = []

    def timid(view, moves, rng):
        asked.append(view["seat"])
        return moves[-1]

    guest_first = {"seats": ["guest", timid]}
    host = server.open("host", Ladder, **guest_first)
    guest = server.open("guest", Ladder, f"?room={host.codes('invite')[0]}", **guest_first)
    server.start(guest)
    play_until(server, [guest], lambda match: match.state.turns > 3)
    assert set(asked) == {1}
    assert "timid bot" in host.text


def test_a_seat_stays_with_its_device_until_the_host_frees_it(server):
    host = server.open("host", "clutch", "?seats=person,guest")
    [code] = host.codes("invite")
    assert "for another device" in server.open("host", "clutch", f"?room={code}").text
    guest = server.open("guest", "clutch", f"?room={code}")
    late = server.open("late", "clutch", f"?room={code}")
    server.start(host, guest)
    assert [one.table["scene"]["view"]["seat"] for one in (host, guest, late)] == [0, 1, None]
    assert "Another device has that seat" in late.text
    assert not guest.can("Free the seat") and not guest.codes("watch")
    with pytest.raises(tt.TabletopError, match="Only the host"):
        guest.room.manage(lambda now: now.allow_hints(True))

    host.press("Free the seat", 1)
    server.settle()
    assert guest.table["scene"]["view"]["seat"] == 1 and "will lose the seat" in host.text
    host.press("Yes, free the seat")
    server.settle()
    assert guest.table["scene"]["view"]["seat"] is None
    assert "is free for a guest" in guest.text
    assert server.rooms.find(code) is None
    late = server.open("late", "clutch", f"?room={host.codes('invite')[0]}")
    assert late.table["scene"]["view"]["seat"] == 1
    server.settle()
    host.press("Hand it to a bot", 1)
    host.press("Yes, hand it to a bot")
    server.settle()
    play_until(server, [host], lambda match: match.state.turns > 2)
    assert late.table["scene"]["view"]["seat"] is None


def test_everyone_sees_who_is_there(server):
    players = server.room("soccer")
    thinking, waiting = mover(players), waiter(players)
    server.open("watcher", "soccer", f"?room={players[0].codes('watch')[0]}")
    server.settle()
    assert "1 watching" in waiting.text and "away" not in waiting.text
    server.wait(store.PRESENT + 1, waiting)
    assert waiting.table["headline"].endswith("who is away")
    assert "watching" not in waiting.text
    thinking.page.beat(True)
    server.settle()
    assert "away" not in waiting.text


def test_a_doubled_stale_or_foreign_click_plays_nothing(server):
    players = server.room("frontrunner")
    first, other = mover(players), waiter(players)
    tab = server.open(first.room.device, "frontrunner", f"?room={first.room.code}")
    key, stamp = first.moves[0], first.table["scene"]["stamp"]
    other.click(key, stamp)
    with pytest.raises(tt.TabletopError, match="not yours"):
        other.page.play(other.page.match.moves()[0])
    assert made(first) == 0
    first.click(key, stamp)
    first.click(first.moves[0], stamp)
    tab.click(tab.moves[1])  # it has not yet heard
    assert made(first) == 1
    assert "moved on" in tab.page.error
    assert tab.table["scene"]["stamp"] == first.table["scene"]["stamp"]


def test_a_move_that_cannot_be_stored_is_not_shown(server, monkeypatch):
    device = mover(server.room("frontrunner"))
    before = device.table["scene"]

    def full(statement, *values):
        if "INSERT INTO steps" in statement:
            raise StorageError("The disk is full.")
        return write(statement, *values)

    write = device.room.rooms.file.write
    monkeypatch.setattr(device.room.rooms.file, "write", full)
    revision = device.room.revision
    device.click()
    assert "disk is full" in device.page.error
    assert device.table["scene"] == before
    assert server.rooms.revision(device.room.code) == revision


def test_a_write_on_an_old_revision_replaces_nothing(server):
    players = server.room("soccer")
    room = waiter(players).room
    mover(players).click()
    assert not room.rooms.write(room.code, room.revision, room.now, room.now)
    assert made(players[0]) == 1


def test_undo_needs_everyones_consent(server):
    players = server.room("clutch", "person,guest,guest")
    play_until(server, players, lambda match: match.moves_made > 5 and len(match.moves()) > 1)
    asker, before = mover(players), made(players[0])
    one, two = (device for device in players if device is not asker)
    asker.click()
    server.settle()
    asker.press("Undo")
    server.settle()
    one.press("Agree")
    two.press("Refuse")
    server.settle()
    assert made(asker) > before
    assert "did not agree" in asker.text

    asker.press("Undo")
    server.settle()
    one.press("Agree")
    assert made(asker) > before
    two.press("Agree")
    server.settle()
    assert made(asker) == before
    assert {device.page.match.moves_made for device in players} == {before}


def test_consent_to_one_undo_does_not_count_for_a_later_one(server):
    players = server.room("frontrunner")
    asker, other = mover(players), waiter(players)
    asker.click()
    asker.press("Undo")
    server.settle()
    [agree] = other.found(label="Agree")
    asker.click()
    asker.press("Undo")
    other.page.act(agree["action"])
    assert made(asker) == 2


def test_the_clock_moves_for_whoever_is_late_but_not_in_an_empty_room(server):
    players = server.room("frontrunner")
    server.wait(1000, *players)
    assert made(players[0]) == 0
    players[0].page.act("Time for each move", "30 seconds")
    server.wait(29, *players)
    assert made(players[0]) == 0
    assert players[1].table["clock"]["left"] == pytest.approx(1)
    server.wait(2, waiter(players))
    assert made(players[0]) == 1
    assert all("ran out of time" in device.text for device in players)
    server.wait(3600)
    players[1].page.beat(True)
    server.settle()
    assert made(players[0]) == 1
    assert players[1].table["clock"]["left"] == pytest.approx(30)


def test_hints_are_the_hosts_choice(server):
    players = server.room("frontrunner")
    assert not mover(players).can("Hint")
    players[0].page.act("Hints for everyone", True)
    server.settle()
    assert not waiter(players).can("Hint")
    mover(players).press("Hint")
    assert mover(players).table["hint"]


@pytest.mark.slow
@pytest.mark.compiled_too
def test_at_the_end_everyone_gets_the_review_the_save_and_a_rematch(server):
    host, guest = players = server.room("frontrunner", more=QUICK)
    watcher = server.open("watcher", "frontrunner", f"?room={host.room.code}")
    play_until(server, players)
    first = host.room.now.match
    for device in (host, guest, watcher):
        device.press("Download the save")
        session = tt.Session.loads(device.files["frontrunner.json"][0])
        assert (session.match.scores, session.seats) == (first.scores, ["person", "person"])
        device.press("Review this game")
        assert device.table["panel"]
        assert not device.can("Undo")
        assert len(json.loads(device.page.frame)[0]["records"]["writes"]) == 1
    assert not watcher.can("Rematch")
    watcher.press("Play on from here")
    assert not watcher.panel and watcher.page.address == ""

    guest.press("Rematch")
    server.settle()
    assert host.table["panel"] and "would like a rematch" in host.text
    host.press("Rematch")
    server.settle()
    assert guest.page.match.moves_made == 0 and not guest.table["panel"]
    assert guest.page.match.seed == host.page.match.seed != first.seed
    assert guest.page.match.game.options == first.game.options
    lists = [server.open(who, "rooms") for who in ("guest 0", "stranger")]
    assert [page.can("Save") for page in lists] == [True, False]


@pytest.mark.slow
def test_a_teacher_pairs_a_class_and_downloads_its_games(server):
    teacher = server.open("teacher", "rooms", role=TEACHER)
    assert not server.open("pupil", "rooms").can("Pair the class")
    teacher.page.act("Game", "Frontrunner")
    teacher.page.act("Length", "Short campaign")
    [button] = teacher.found(label="Pair the class")
    teacher.page.act(button["action"])
    teacher.page.act(button["action"])
    [code] = teacher.codes("pair")
    pupils = [server.open(f"pupil {n}", "frontrunner", f"?pair={code}") for n in (0, 1, 0, 2)]
    assert [pupil.panel.session.people for pupil in pupils] == [[0], [1], [0], [0]]
    server.settle()
    assert "3 pupils at 2 tables" in teacher.text
    teacher.press("Give 1 empty seat to a bot")
    server.settle()
    play_until(server, pupils[:2])
    assert "1 game finished" in teacher.text and "Won by" in teacher.text
    play_until(server, pupils[3:])
    teacher.press("Download the finished games")
    with zipfile.ZipFile(io.BytesIO(teacher.files["finished-games.zip"][0])) as archive:
        sessions = [tt.Session.loads(archive.read(name)) for name in archive.namelist()]
    assert [one.seats for one in sessions] == [["person", "medium"], ["person", "person"]]
    saves = Upload("finished-games.zip", teacher.files["finished-games.zip"][0])
    real = read_saves(sessions[0].match.game, saves)
    assert [one.people for one in real.games] == [(0,), (0, 1)]


@pytest.mark.slow
def test_a_schools_theme_holds_in_a_room(server):
    host = server.open("host", "beer-race", "?seats=person,guest")
    guest = server.open("guest", "beer-race", f"?room={host.codes('invite')[0]}&theme=chocolate")
    server.start(host, guest)
    play_until(server, [host, guest], lambda match: match.moves_made > 30)
    assert "Beers" not in server.open("guest", "rooms").text
    assert "Chocolate" in guest.table["title"] and "Beers" in host.table["title"]
    assert host.table["scene"]["view"]["scores"] == guest.table["scene"]["view"]["scores"]


def test_rooms_expire_and_their_number_is_limited(server, monkeypatch):
    monkeypatch.setattr(store, "MAX_ROOMS", 3)
    monkeypatch.setattr(store, "MAX_HOSTED", 2)
    first = server.open("host", "soccer", "?seats=person,guest")
    assert server.open("host", "soccer", "?seats=person,guest").room.code == first.room.code
    server.open("host", "soccer", "?seats=guest,person")
    assert "You have 2 rooms" in server.open("host", "soccer", "?seats=guest,guest").page.error
    server.wait(store.DAY)
    second = server.open("other", "soccer", "?seats=person,guest")
    assert "has 3 rooms" in server.open("third", "soccer", "?seats=person,guest").page.error
    server.wait((store.ROOM_DAYS - 1) * store.DAY - 1)
    assert not first.room.gone
    server.wait(2)
    assert "expired after 7 days" in first.text and not second.room.gone
    assert "expired" in server.open("host", "soccer", f"?room={first.room.code}").page.error
    assert server.open("third", "soccer", "?seats=person,guest").panel


def test_with_no_server_the_page_says_how_to_get_a_room():
    for query in ("?seats=person,guest", "?room=BCDFGHJK"):
        table = Table("frontrunner")
        table.act("arrive", query)
        assert "tabletop serve --friends" in table.frame
        assert "invitation" not in table.frame


def test_the_first_format_of_the_file_opens(server):
    with closing(sqlite3.connect(server.folder / FILE)) as file:
        file.executescript(FIXTURE.read_text(encoding="utf-8"))
        [(code, server.time)] = file.execute("SELECT code, touched FROM rooms")
    players = [server.open(who, "soccer", f"?room={code}") for who in ("host", "guest 0")]
    assert players[1].page.match.moves_made == 5
    mover(players).click()
    assert made(players[0]) == 6
    assert tt.Session.loads(server.rooms.save(code, 1)).match.over


def test_play_together_lists_a_workbook_and_its_room_is_played(server, tmp_path):
    (tmp_path / "My War.xlsx").write_bytes(written(tt.load("duel"), "My War"))
    game = tt.load(tt.game_in(tmp_path / "My War.xlsx"))
    assert "my-war.ipynb?seats=person,guest" in server.open("host", "rooms", own=game).text
    host, guest = server.room(game)
    play_until(server, [host, guest], lambda match: match.moves_made == 3)
    assert guest.panel.session.match.moves_made == 3
