"""The lobby, names, leaving and resigning."""

import tabletop as tt
from tabletop.sessions.views import SeatView
from tests.rooms.devices import play_until
from tests.rooms.test_room_play import Ladder


def test_a_lobby_picks_the_seats_and_length_and_starts_when_all_are_ready(server):
    host = server.open("host", "frontrunner", "?seats=person,guest")
    guest = server.open("guest", "frontrunner", f"?room={host.codes('invite')[0]}")
    guest.page.act("Your name", "  Ana <b> ")
    guest.press("I am ready")
    server.settle()
    assert not guest.found(label="Length")
    host.page.act("Length", "Short campaign")
    host.page.act("Players", "4")
    server.settle()
    assert guest.can("I am ready")  # for a game that is not the one that she agreed to
    guest.press("Sit here", 1)
    guest.press("I am ready")
    server.settle()
    host.press("I am ready")
    server.settle()
    assert "Waiting for 2 guests to join." in guest.text
    assert "scene" not in guest.table and "scene" not in host.table
    for _ in range(2):
        host.press("Hand it to a bot", 1)
    server.settle()
    game, view = guest.page.match.game, guest.table["scene"]["view"]
    assert game.players == 4 and game.options["events"] < tt.load("frontrunner").options["events"]
    assert view["seat"] == 3 and view["names"][3].endswith("(Ana <b>)")
    assert host.page.match.seed == guest.page.match.seed


def test_an_undo_request_names_its_moves_and_no_hidden_card(server):
    players = server.room("frontrunner")
    asker, other = sorted(players, key=lambda device: not device.moves)
    played = asker.table["scene"]["moves"][0]["card"]
    asker.click()
    discarded = asker.table["scene"]["moves"][0]["card"]
    asker.click()
    asker.press("Undo")
    server.settle()
    [own], [others] = (device.found(part="request")[0]["moves"] for device in (asker, other))
    assert discarded in own and "discards" in others
    assert discarded not in others and played not in others


def test_resigning_ends_a_game_of_two_and_its_save_says_so(server):
    host, guest = server.room("soccer")
    guest.page.act("Your name", "Ana")
    guest.press("Resign")
    server.settle()
    assert not host.table["result"]
    guest.press("Yes, resign")
    server.settle()
    assert host.table["result"]["title"] == "You win, as Red Athletic (Ana) resigned"
    assert not host.moves and not guest.moves
    kept = tt.Session.loads(server.rooms.save(host.room.code, 1))
    assert kept.over and kept.asked() is None and kept.names[1] == "Ana"
    for device in (host, guest):
        device.press("Rematch")
        server.settle()
    assert not host.table["result"] and (host.moves or guest.moves)


def test_a_bot_plays_on_for_whoever_leaves_or_resigns_a_larger_game(server):
    host, one, two = server.room("clutch", "person,guest,guest")
    one.page.act("Your name", "Ana")
    one.press("Leave")
    one.press("Yes, leave")
    server.settle()
    assert not one.panel and "Ana has left, and the medium bot plays on" in host.text
    two.press("Resign")
    two.press("Yes, resign")
    two.panel.check_in(False)
    server.settle()
    play_until(server, [host], lambda match: match.state.turns > 2)
    assert not host.table["result"]


def test_a_game_whose_rules_say_nothing_is_told_by_its_moves_unless_it_has_secrets(monkeypatch):
    match = tt.load(Ladder).start(1)
    match.play("leap")
    match.play("step")

    def told():
        return [entry["text"] for entry in SeatView(match, 0).latest(9, 0)]

    assert told() == ["Player 1: Leap.", "Player 2: Step."]
    monkeypatch.setattr(Ladder, "secrets", True)
    assert told() == ["Player 1: Leap.", "Player 2 makes a move."]
