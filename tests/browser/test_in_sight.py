"""The last result, the next move and the end are on the screen without any scrolling by hand."""

import random

import pytest

import tabletop as tt
from tests.browser.harness import overflow, press, stamp

SHORT = {
    "beer-race": "short=true",
    "clutch": "players=4&races=1",
    "frontrunner": "strategy_cards=4&events=1",
    "race-for-the-title": "players=1&target=6",
    "soccer": "field_players=4",
}
# Those that a finger could reach: in the window, and under nothing else.
IN_SIGHT = """(selector) => [...document.querySelectorAll(selector)].filter((el) => {
    const { x, y, width, height } = el.getBoundingClientRect();
    return el.contains(document.elementFromPoint(x + width / 2, y + height / 2)); })"""


def in_sight(page, selector):
    found = page.wait_for_function(
        f"(s) => ({IN_SIGHT})(s).length && ({IN_SIGHT})(s)", arg=selector
    )
    return [handle.as_element() for handle in found.get_properties().values()]


@pytest.mark.parametrize("name", tt.games())
def test_a_phone_shows_each_result_each_move_and_the_end(voila, visit, name):
    page = visit(width=390, height=700).open(voila, name, f"?seed=7&{SHORT[name]}")
    page.wait_for_selector(".tt-move")
    in_sight(page, ".tt-move, .tt-pointer")
    press(page, "Guide my first turn")
    page.wait_for_selector(".tt-tip")
    page.locator(".tt-move").first.evaluate("move => move.scrollIntoView({ block: 'end' })")
    in_sight(page, ".tt-tip")
    page.locator(".tt-move").first.click()
    rng = random.Random(1)
    for _ in range(8):
        page.wait_for_selector(".tt-move, .tt-result")
        if page.locator(".tt-result").count():
            break
        in_sight(page, ".tt-account ol")
        in_sight(page, ".tt-score-line")
        rng.choice(in_sight(page, ".tt-move")).click()
    else:
        page.wait_for_selector(".tt-move, .tt-result")
        if not page.locator(".tt-result").count():
            press(page, "Let a bot finish")
    in_sight(page, ".tt-result h3")
    assert overflow(page) == 0
    press(page, "Review this game")
    press(page, "Play on from here")
    in_sight(page, ".tt-headline")
    in_sight(page, ".tt-move, .tt-pointer")


def test_a_finger_sees_a_moves_odds_before_it_makes_it(voila, visit):
    page = visit(width=390, height=700, touch=True).open(voila, "frontrunner", "?seed=7")
    for _ in range(3):  # a card, a discard and a campaign
        page.wait_for_selector(".tt-move")
        before = stamp(page)
        in_sight(page, ".tt-move")[-1].tap()  # the furthest down, with the most scrolled away
        shown = in_sight(page, ".tt-preview")[0].inner_text()
        assert stamp(page) == before
        page.get_by_role("button", name="Make this move").tap()
        page.wait_for_selector(f".tt-game:not([data-stamp='{before}'])")
    assert "Campaign in" in shown and "no flip" in shown


def test_dynamos_match_a_large_chart_and_the_way_home(voila, visit):
    page = visit(width=1280, height=800).open(voila, "race-for-the-title", "?seed=7&players=1")
    page.locator(".tt-move[data-move=end]").click()
    match = tt.load("race-for-the-title", 1).start(7)
    attack = match.view()["clubs"][1]["attack"]
    assert f"Their attack {attack} +" in in_sight(page, ".rt-away")[0].inner_text()
    assert page.locator(".rt-away .rt-token").count() == 5

    [home] = in_sight(page, ".tt-home a")
    press(page, "Enlarge")
    assert page.locator("dialog .tt-plot svg").first.bounding_box()["width"] > 1100
    page.keyboard.press("Escape")
    page.wait_for_selector("dialog", state="detached")
    home.click()
    page.wait_for_selector(".tt-tile")
    assert not page.locator(".tt-home").count()
