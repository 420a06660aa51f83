"""A room keeps its rules, its players and a true record of who moved."""

import sys

import pytest

import tabletop as tt
from tabletop.cards.reading.files import Upload
from tabletop.playtest.report.real_games import read_saves
from tabletop.sessions.session import Session
from tests.rooms.devices import play_until

RULES = """
import tabletop as tt
import prizes

class Rules(tt.State):
    def setup(self, chance):
        self.points = [0, 0]
    def moves(self):
        return [tt.Move("take"), tt.Move("leave")]
    def apply(self, move, chance):
        self.points[self.seat] += prizes.PRIZE + 0 * self.seat
        self.pass_turn()
        if self.turns == 6:
            self.finish_on_scores()
    def scores(self):
        return self.points

class Fair(tt.Game):
    name, RULES = "fair", Rules
"""


@pytest.fixture
def fair(tmp_path):
    """Edits the game's files, and loads it as a new kernel would."""

    def edited(old="", new="", prize=2):
        (tmp_path / "fair.py").write_text(RULES.replace(old, new))
        (tmp_path / "prizes.py").write_text(f"PRIZE = {prize}")
        sys.modules.pop("prizes", None)
        return tt.game_in(tmp_path / "fair.py")

    yield edited
    sys.modules.pop("prizes", None)


@pytest.mark.parametrize("edit", [("0 * self", "3 * self"), ('"take"', '"grab"'), ("", "", 500)])
def test_a_room_keeps_the_rules_that_it_was_dealt_with(server, fair, edit):
    host, guest = server.room(fair())
    play_until(server, [host, guest], lambda match: match.moves_made == 3)
    guest.click("take")
    edited = fair(*edit)
    host = server.open("host", edited, f"?room={host.room.code}")
    server.settle()
    assert "keeps its old rules" in host.text
    play_until(server, [host, guest])
    assert list(host.page.match.scores) == list(guest.page.match.scores) == [6, 6]
    for save in (host.page.session.dumps(), host.page.match.dumps()):
        with pytest.raises(tt.TabletopError, match=r"take|stood at '6 to 6"):
            Session.loads(save, edited)


def test_new_game_and_cancel_leaves_a_player_in_the_room(server):
    host, guest = server.room("soccer")
    code = guest.room.code
    guest.press("New game")
    guest.press("Cancel")
    assert guest.room.code == code and guest.page.address == f"?room={code}"
    assert not guest.table["setup"]
    host.press("New game")
    host.press("Start")
    assert host.room.code != code == guest.room.code and host.codes("invite")


def test_a_bots_moves_and_the_clocks_are_not_a_persons(server, fair):
    game = fair()
    host, guest = server.room(game)
    host.panel.manage(lambda now: now.set_clock(15))
    server.wait(16, host, guest)
    play_until(server, [host, guest], lambda match: match.moves_made == 3)
    host.panel.manage(lambda now: now.refill(1, "easy", now.record.seats[1]))
    guest.panel.check_in(False)
    server.settle()
    play_until(server, [host])
    name = host.room.now.record.seats[1].earlier
    assert name and f"{name} (and then the easy bot)" in server.open("host", "rooms").text
    found = read_saves(tt.load(game), Upload("one.json", host.page.session.dumps().encode()))
    assert [(one.people, one.stood_in) for one in found.games] == [((0, 1), {1, 4, 6})]
    assert "not counted as people's" in found.notes[0]


def test_the_clock_stands_while_an_undo_is_asked(server):
    host, guest = server.room("soccer")
    play_until(server, [host, guest], lambda match: match.moves_made == 2)
    host.panel.manage(lambda now: now.set_clock(30))
    server.wait(10, host, guest)
    host.press("Undo")
    for _ in range(9):
        server.wait(10, host, guest)
    guest.room.change(lambda now: now.answer(guest.room.device, now.request(), False))
    assert guest.room.now.match.moves_made == 2
    assert guest.room.now.deadline() == pytest.approx(server.time + 20, abs=0.01)


def test_a_seat_that_is_taken_is_no_longer_called_free(server):
    host, _ = server.room("soccer")
    host.panel.manage(lambda now: now.refill(1, "guest", now.record.seats[1]))
    server.settle()
    assert "is free for a guest" in host.text
    server.open("another", "soccer", f"?room={host.codes('invite')[0]}")
    server.settle()
    assert "is free for a guest" not in host.text
