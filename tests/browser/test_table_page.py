"""What the shared table does for every game, tried on Frontrunner."""

import json

import pytest

import tabletop as tt
from tests.browser import harness
from tests.browser.harness import play_by_clicking, press, stamp

UNSEEDED = r"\"arrived\": false"
PEOPLE = "?seed=7&seats=person,person"


def hand(page):
    return page.locator(".tt-hand .tt-card-head b").all_inner_texts()


def saved(page, tmp_path):
    with page.expect_download() as download:
        press(page, "Save")
    download.value.save_as(tmp_path / "game.json")
    return tt.resume(tmp_path / "game.json")


def after(page, act):
    """Do something that changes the position, and wait until there is a move to make."""
    before = stamp(page)
    act()
    page.wait_for_selector(f".tt-game:not([data-stamp='{before}']) .tt-move")


def test_save_undo_load_and_errors(voila, visit, tmp_path):
    page = visit().open(voila, "frontrunner", "?seed=7")
    page.wait_for_selector(".tt-move")
    dealt, start = hand(page), len(saved(page, tmp_path).steps)

    after(page, page.locator(".tt-move").first.dblclick)
    assert len(saved(page, tmp_path).steps) == start + 1
    after(page, lambda: press(page, "Undo"))
    assert hand(page) == dealt

    load, before = page.locator(".tt-tools input[type=file]"), stamp(page)
    (tmp_path / "cut.json").write_bytes((tmp_path / "game.json").read_bytes()[:-50])
    load.set_input_files(tmp_path / "cut.json")
    assert "cut short" in page.locator(".tt-error").inner_text()
    assert stamp(page) == before
    after(page, lambda: load.set_input_files(tmp_path / "game.json"))
    assert hand(page) == dealt[1:]
    assert not page.locator(".tt-error").count()


def test_nothing_hidden_reaches_the_browser_or_its_storage(voila, visit, tmp_path):
    tab = visit()
    page = tab.open(voila, "frontrunner", "?seed=7")
    play_by_clicking(page, 7)
    page.wait_for_selector(".tt-move")
    # Until it has read the address, the page holds an unrelated game with a random deal.
    traffic = "".join(message for message in tab.received if UNSEEDED not in message)
    storage = page.evaluate("JSON.stringify(localStorage)")
    state = saved(page, tmp_path).state
    assert all(card.name in traffic for card in state.hands[0])
    secrets = [card.name for card in state.hands[1] + state.discarded[1]]
    assert len(secrets) > 5
    assert [name for name in secrets if name in traffic + storage] == []


def test_two_people_pass_the_device(voila, visit):
    match = tt.load("frontrunner").start(7)
    first, second = match.to_move, 1 - match.to_move
    page = visit().open(voila, "frontrunner", PEOPLE)
    page.wait_for_selector(".tt-hand-over")
    assert hand(page) == []
    page.locator(".tt-hand-over .tt-move").click()
    page.wait_for_selector(".tt-hand .tt-move")
    assert hand(page) == [card["name"] for card in match.view(first)["hand"]]
    while not page.locator(".tt-hand-over").count():
        after(page, page.locator(".tt-move").first.click)
    assert hand(page) == []
    assert match.view(None)["names"][second] in page.locator(".tt-hand-over").inner_text()


def test_a_blank_card_is_written_on_the_page_and_stays_text(voila, visit, tmp_path):
    page = visit().open(voila, "frontrunner")
    press(page, "New game")
    page.get_by_text("Write up to 4 cards of your own").click()
    page.get_by_label("Card 1: name").fill("<b>Landslide</b>")
    page.get_by_label("Card 1: effect").fill("Florda +9")
    page.get_by_label("Seed").focus()
    press(page, "Start")
    assert "Did you mean 'Florida'" in page.locator(".tt-error").inner_text()
    page.get_by_label("Card 1: effect").fill("Florida +9")
    blanks = [{"name": "<b>Landslide</b>", "kind": "strategy", "effect": "Florida +9"}]
    game = tt.load("frontrunner", blanks=blanks)
    seed = next(s for s in range(999) if "Landslide" in json.dumps(game.start(s).view(0)["hand"]))
    page.get_by_label("Seed").fill(str(seed))
    page.get_by_label("Card 1: name").focus()
    after(page, lambda: press(page, "Start"))
    assert "<b>Landslide</b>" in hand(page)


def test_an_address_sets_the_game_up_or_says_what_is_wrong(voila, visit, tmp_path):
    tab = visit()
    page = tab.open(voila, "frontrunner", "?seed=5&players=4&events=2&theme=dark")
    page.wait_for_selector(".tt-move")
    match = saved(page, tmp_path)
    assert (match.seed, match.game.players, match.game.options["events"]) == (5, 4, 2)
    tab.open(voila, "frontrunner", "?evnts=2")
    assert "Did you mean 'events'" in page.locator(".tt-error").inner_text()
    page.wait_for_selector(".tt-move")


@pytest.mark.parametrize("name", tt.games())
def test_a_game_is_played_by_keyboard_alone(voila, visit, name):
    page = visit().open(voila, name, "?seed=7")
    page.locator(".tt-move").first.focus()
    seen = {stamp(page)}
    for _ in range(12):
        page.wait_for_function("document.activeElement.matches('.tt-move')")
        page.keyboard.press("Enter")
        page.wait_for_timeout(50)
        seen.add(stamp(page))
    assert len(seen) > 4


def test_a_game_survives_a_reload_a_lost_kernel_and_a_restart(visit, tmp_path):
    def carries_on():
        page.wait_for_selector(".tt:not(:has(.tt-lost)) .tt-move")
        assert hand(page) == held
        play_by_clicking(page, 1)
        page.wait_for_selector(".tt-move")
        return hand(page)

    # By a name, as pupils reach a server: browsers then withhold what needs a secure context.
    tab = visit()
    with harness.classroom(tmp_path) as server:
        address = f"http://{harness.BY_NAME}:{server.port}/voila/render/frontrunner.ipynb"
        page = tab.page
        page.goto(address)
        page.get_by_label("The code that your teacher shows").fill(server.codes["pupil"])
        press(page, "Join")
        play_by_clicking(page, 4)
        page.wait_for_selector(".tt-move")
        page.wait_for_selector(".tt-live .tt-plot svg")
        assert not page.evaluate("isSecureContext")
        held, (first,) = hand(page), server.kernels()

        page.reload()
        held = carries_on()
        first.wait(60)  # a page that is closed ends its kernel
        assert [fault for fault in tab.faults if "403" not in fault] == []

        server.kernels()[0].kill()
        assert "connection to the server is lost" in page.locator(".tt-lost").inner_text()
        press(page, "Reload and continue")
        held = carries_on()
    page.wait_for_selector(".tt-lost")
    with harness.classroom(tmp_path, port=server.port):
        press(page, "Reload and continue")
        carries_on()
    tab.faults.clear()  # the browser reports each broken connection
