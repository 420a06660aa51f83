"""Rooms with a real server, and a browser with its own cookies for each device."""

import json
import random
import time

import pytest

import tabletop as tt
from tabletop.engine import saves
from tabletop.sessions.rooms.room import Room
from tabletop.sessions.rooms.schema import FILE
from tabletop.sessions.rooms.store import Rooms
from tests.browser import harness
from tests.browser.harness import be_ready, button, overflow, press, stamp
from tests.browser.test_every_page import serious_faults
from tests.rooms.secrets_of import Knowledge
from tests.rooms.test_room_records import RULES
from tests.wire import Guest, Tab, kernel_in

PHONE = {"width": 390, "height": 780}
SLEEP = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange")); }"""
END_KERNEL = """(kernel) => fetch(`/voila/api/shutdown/${kernel}`, {
    method: "POST", headers: { "X-XSRFToken": /_xsrf=([^;]*)/.exec(document.cookie)[1] } })"""
COUNT_CHIMES = "globalThis.chimes = 0; OscillatorNode.prototype.stop = () => chimes++;"
CLICK = """([ticket, lot]) => {
    const moves = document.querySelectorAll(`.tt-game[data-stamp='${ticket}'] .tt-move`);
    moves[lot % moves.length]?.dispatchEvent(new MouseEvent("click", { bubbles: true })); }"""


@pytest.fixture(scope="module")
def school(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("rooms")
    with harness.classroom(folder) as server:
        server.folder = folder
        yield server


class Party:
    """Devices in one room, by seat. It reads every message that each is sent."""

    def __init__(self, folder, name, devices):
        self.devices, self.rng = devices, random.Random(1)
        code = devices[0].page.evaluate("new URLSearchParams(location.search).get('room')")
        self.room = Room(Rooms(folder / FILE), code, "", type(tt.load(name)))
        self.knowledge = Knowledge()
        self.read = dict.fromkeys(devices, 0)
        self.guarded = set()

    @property
    def match(self):
        self.room.refresh()
        return self.room.now.match

    def check_messages(self):
        heard = {seat: list(device.received) for seat, device in self.devices.items()}
        if (match := self.match).over:
            return
        self.knowledge.catch_up(match)
        for seat, messages in heard.items():
            news, self.read[seat] = " ".join(messages[self.read[seat] :]), len(messages)
            secrets = self.knowledge.kept_from(seat)
            self.guarded |= secrets
            assert not [secret for secret in secrets if secret in news]
            assert str(match.seed) not in news
            assert "checksum" not in news and '"download"' not in news

    def play(self, until):
        """Clicks on the last device that can, so that a secret choice is made out of turn."""
        revision = since = 0
        while not until(self.match):
            seat = self.room.now.waiting_for()[-1]
            page = self.devices[seat].page if seat in self.devices else self.devices[0].page
            if self.room.revision != revision:
                revision, since = self.room.revision, time.monotonic()
            assert time.monotonic() - since < harness.PATIENCE / 1000, "The game has stuck."
            page.evaluate(CLICK, [self.room.now.ticket(seat), self.rng.randrange(1000)])
            page.wait_for_timeout(60)
            self.check_messages()


def join(visit, link, **window):
    device = visit(**window)
    device.page.goto(link)
    device.page.wait_for_selector(".rm-company, .rm-lobby")
    return device


def test_friends_play_to_the_end_through_a_reload_and_a_killed_server(visit, tmp_path):
    host = visit()
    with harness.classroom(tmp_path, kind="--friends") as server:
        host.page.goto(f"{server.url}/?join={server.codes['teacher']}")
        host.page.get_by_role("link", name="Play together").wait_for()
        query = "?seats=person,guest&strategy_cards=20&events=3"
        page = host.open(server, "frontrunner", query)
        page.wait_for_selector("a.tt-invite")
        [invitation] = page.locator("a.tt-invite").all()
        assert page.locator(".rm-invitation svg").count() == 2
        assert serious_faults(page) == []
        watch = page.get_attribute("a.tt-watch", "href")
        guest = join(visit, invitation.get_attribute("href"), **PHONE)
        watcher = join(visit, watch)
        guest.page.get_by_label("Your name").fill("<b>Ana")
        guest.page.keyboard.press("Enter")
        page.get_by_role("status").get_by_text("<b>Ana to be ready").wait_for()
        be_ready(page, guest.page)
        page.get_by_text("1 watching").wait_for()
        assert not page.locator("a.tt-invite").count()
        party = Party(tmp_path, "frontrunner", {0: host, 1: guest, None: watcher})

        party.play(lambda match: match.moves_made >= 4)
        mover = party.match.past_moves()[-1][0]
        asker, other = party.devices[mover].page, party.devices[1 - mover].page
        asker.wait_for_selector(".tt-game[data-stamp^='0.4']")
        press(asker, "Undo")
        press(other, "Agree")
        watcher.page.wait_for_selector(".tt-game[data-stamp='1.3']")
        page.get_by_text("This room: seats").click()
        page.get_by_label("Time for each move").select_option("5 minutes")
        guest.page.get_by_role("timer").get_by_text("4:5").wait_for()

        before = stamp(guest.page)
        guest.page.reload()
        assert stamp(guest.page) == before
        assert overflow(guest.page) == 0
        party.play(lambda match: match.moves_made >= 6)
        watcher.page.wait_for_selector(".tt-game[data-stamp='1.6']")
        assert not [fault for one in party.devices.values() for fault in one.faults]
        server.process.kill()
        guest.page.wait_for_selector(".tt-lost")

    with harness.classroom(tmp_path, kind="--friends", port=server.port):
        for device in party.devices.values():  # each rejoins by itself
            device.page.wait_for_selector(".tt:not(:has(.tt-lost)) .tt-game[data-stamp^='1.6']")
            device.faults.clear()  # the browser reports the connections that failed
        party.play(lambda match: match.over)
        assert len(party.guarded) > 10
        for device in party.devices.values():
            with device.page.expect_download() as download:
                press(device.page, "Download the save")
            assert tt.resume(download.value.path()).scores == party.match.scores
        press(guest.page, "Review this game")
        guest.page.wait_for_selector(".tt-panel")
        press(page, "Rematch")
        press(guest.page, "Rematch")
        watcher.page.wait_for_selector(".tt-game[data-stamp='2.0']")
        press(page, "New game")
        press(page, "Cancel")
        page.wait_for_selector(".tt-setup", state="detached")
        assert "room=" in page.url
        press(page, "New game")
        page.get_by_role("combobox", name="Seat 2").select_option(index=0)
        press(page, "Start")
        press(page, "Your games")
        page.get_by_text(f"Seed {json.loads(download.value.path().read_text())['seed']}").wait_for()
        assert "room=" not in page.url
        assert not [fault for one in party.devices.values() for fault in one.faults]
        for device in party.devices.values():
            device.page.goto("about:blank")
            device.faults.clear()


@pytest.mark.parametrize(
    ("name", "query", "moves"),
    [("clutch", "person,guest,medium", 16), ("beer-race", "person,guest&draft=true", 16)],
)
def test_no_message_holds_another_seats_secret(school, visit, name, query, moves):
    host = visit()
    page = host.open(school, name, f"?seats={query}&join={school.codes['pupil']}")
    guest = join(visit, page.get_attribute("a.tt-invite", "href"), **PHONE)
    be_ready(page, guest.page)
    party = Party(school.folder, name, {0: host, 1: guest})
    party.play(lambda match: match.over or match.moves_made >= moves)
    assert party.guarded


def test_a_phone_that_slept_until_its_page_was_ended_rejoins(school, visit):
    host = Tab(
        Guest(school, school.codes["pupil"]), "/voila/render/soccer.ipynb?seats=person,guest"
    )
    phone = join(visit, host.parts("invitation")[0]["link"], **PHONE)
    host.press("I am ready")
    be_ready(phone.page)
    before = stamp(phone.page)
    phone.page.evaluate(SLEEP, True)
    host.sees("away")
    phone.page.evaluate(END_KERNEL, kernel_in(phone.page.content()))
    phone.page.wait_for_selector(".tt-lost")
    phone.page.evaluate(SLEEP, False)
    phone.page.wait_for_selector(".tt:not(:has(.tt-lost)) .rm-company")
    assert stamp(phone.page) == before
    assert "(you)" in phone.page.inner_text(".rm-company")
    phone.faults.clear()  # the browser reports the connections that failed
    host.line.close()


def test_one_press_takes_the_pupils_from_their_pages_to_a_table(school, visit):
    pupils = [visit(**PHONE), visit()]
    for pupil, place in zip(pupils, ("lessons/soccer", "index"), strict=True):
        pupil.open(school, place, f"?join={school.codes['pupil']}")
    teacher = visit().open(school, "rooms", f"?join={school.codes['teacher']}")
    press(teacher, "Pair the class")
    teacher.get_by_text("2 pupils at 1 table.").wait_for()
    for pupil in pupils:
        pupil.page.locator(".rm-company").get_by_text("(you)").wait_for()
    assert pupils[0].page.url == pupils[1].page.url
    assert serious_faults(teacher) == []
    teacher.set_viewport_size(PHONE)
    assert overflow(teacher) == 0


def test_a_room_keeps_its_rules_and_a_true_record_and_calls_its_players(visit, tmp_path):
    def take(page):
        page.locator(".tt-move[data-move=take]").click()

    (tmp_path / "fair.py").write_text(RULES)
    (tmp_path / "prizes.py").write_text("PRIZE = 2")
    with harness.classroom(tmp_path / "data", "fair.py", kind="--friends", cwd=tmp_path) as server:
        tab = visit()
        tab.page.add_init_script(COUNT_CHIMES)
        host = tab.open(server, "fair", f"?seats=person,guest&join={server.codes['teacher']}")
        guest = join(visit, host.get_attribute("a.tt-invite", "href"), **PHONE).page
        host.get_by_label("Time for each move").select_option("5 minutes")
        be_ready(host, guest)
        take(host)
        chimes = host.evaluate("chimes")
        take(guest)
        host.wait_for_function(f"chimes === {chimes + 1}")
        press(guest, "Undo")
        assert "Take" in host.inner_text(".rm-request li").title()
        assert not host.get_by_role("timer").count()
        press(host, "Refuse")
        host.get_by_role("timer").wait_for()
        button(host, "Resign")
        host.get_by_label("Sound and vibration").uncheck()

        (tmp_path / "prizes.py").write_text("PRIZE = 500")
        host.reload()
        host.get_by_text("keeps its old rules").wait_for()
        take(host)
        take(guest)
        take(host)
        assert host.evaluate("chimes") == 0
        guest.get_by_text("Menu").click()
        guest.locator(".tt-menu").get_by_text("Leave").click()
        press(guest, "Yes, leave")
        host.get_by_text("A draw").first.wait_for()
        with host.expect_download() as download:
            press(host, "Download the save")
        save = saves.unseal(download.value.path().read_bytes())
        assert save["outcome"].startswith("6 to 6")
        assert (save["seats"], save["stood_in"]) == (["person", "person"], [6])
        for page in (host, guest):
            page.goto("about:blank")
