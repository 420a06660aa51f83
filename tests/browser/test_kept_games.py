"""Reloads, second tabs and refused storage, at the table."""

from pathlib import Path

from tests.browser.harness import play_by_clicking, press
from tests.browser.test_table_page import after, hand, saved
from tests.games.test_beer_race_board import ALCOHOL

BLOCKED = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('No.'); } })"
# Notes each title and each text that could have been painted.
WITNESS = """window.shown = new Set();
    (function look() { shown.add(document.title).add(document.body?.innerText); requestAnimationFrame(look); })()"""  # noqa: E501


def moves(page, tmp_path):
    page.wait_for_selector(".tt-move, .tt-result")
    return saved(page, tmp_path).record()["moves"]


def test_two_tabs_on_one_game_each_keep_their_own(voila, visit, tmp_path):
    tab = visit()
    first = tab.open(voila, "frontrunner", "?seed=7")
    play_by_clicking(first, 3)
    shared = moves(first, tmp_path)
    second = tab.context.new_page()
    second.goto(first.url.split("?")[0])
    after(second, lambda: press(second, "Continue your last game"))
    assert moves(second, tmp_path) == shared
    for page, card in ((second, 0), (first, 1)):
        after(page, page.locator(".tt-move").nth(card).click)
    press(first, "Your games")
    first.locator(".tt-kept:has-text('Seed 7')").nth(1).wait_for()
    held = [hand(first), hand(second)]
    for page in (first, second):
        page.reload()
        page.wait_for_selector(".tt-move")
    assert [hand(first), hand(second)] == held and held[0] != held[1]

    after(first, first.locator(".tt-move").first.click)
    made = len(moves(first, tmp_path))
    after(first, first.get_by_role("button", name="Undo").dblclick)
    assert len(moves(first, tmp_path)) == made - 1


def test_a_form_a_new_game_and_a_finished_one_each_survive_a_reload(voila, visit, tmp_path):
    page = visit().open(voila, "frontrunner", "?strategy_cards=4&events=0")
    press(page, "New game")
    page.get_by_label("Seat 2").select_option("A person")
    page.get_by_text("Write up to 4 cards of your own").click()
    page.get_by_label("Make sure of your cards").select_option("Yes: Democrat starts with them")
    page.get_by_label("Card 1: name").fill("Rodeo")
    page.get_by_label("Card 1: effect").fill("Ohio +3")
    page.get_by_label("Card 2: name").focus()
    with page.expect_download():  # Python answers in order, so it has had all that came before
        press(page, "Save")
    page.get_by_label("Seed").fill("7")
    page.reload()
    assert page.get_by_label("Seed").input_value() == "7"
    after(page, lambda: press(page, "Start"))
    page.reload()
    page.wait_for_selector(".tt-hand-over")
    assert hand(page) == []
    assert "Rodeo" in [card["name"] for card in saved(page, tmp_path).view(0)["hand"]]

    press(page, "Let a bot finish")
    ending = page.locator(".tt-result").inner_text()
    page.reload()
    assert page.locator(".tt-result").inner_text() == ending
    press(page, "Your games")
    page.locator(".tt-kept:has-text('finished by a bot')").get_by_text("Review").click()
    page.wait_for_selector("button:enabled:text('Export the replay')")


def test_blocked_storage_is_told_and_play_goes_on(voila, visit):
    tab = visit()
    tab.context.add_init_script(BLOCKED)
    page = tab.open(voila, "soccer", "?seed=7")
    assert "blocks storage" in page.locator(".tt-unkept").inner_text()
    assert play_by_clicking(page, 2) == 2


def test_chocolate_once_chosen_is_all_that_is_ever_shown(voila, visit):
    tab = visit()
    page = tab.open(voila, "beer-race", "?seed=7")
    after(page, lambda: press(page, "Chocolate theme"))
    play_by_clicking(page, 1)
    tab.context.add_init_script(WITNESS)
    for notebook, query in (("beer-race", "?seed=7"), ("beer-race", "?players=5"), ("index", "")):
        tab.open(voila, notebook, query)
        page.wait_for_function("[...shown].some((text) => /Chocolate Race\\n/.test(text))")
        assert not ALCOHOL.findall(page.evaluate("[...shown].join()"))
    tab.open(voila, "beer-race", "?theme=beer")
    assert "Beers" in page.inner_text(".tt-top h2")


def test_what_the_first_release_kept_is_moved_into_a_record_once(voila, visit):
    kept = (Path(__file__).parents[1] / "fixtures" / "kept-game-v1.txt").read_text()
    tab = visit()
    page = tab.open(voila, "index")
    page.evaluate("(kept) => localStorage.setItem('tabletop:frontrunner', kept)", kept)
    tab.open(voila, "frontrunner")
    page.wait_for_function("localStorage.getItem('tabletop:frontrunner') === null")
    page.reload()
    press(page, "Continue your last game")
    press(page, "Your games")
    page.get_by_text("Seed 11.").wait_for()
