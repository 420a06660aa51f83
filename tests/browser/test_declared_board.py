"""Boards that are drawn from declarations fit the screen, and are played by their pieces."""

import pytest
from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.harness import overflow, play_by_clicking, press

OWN = "from tests.declared import {0}\n\nclass Own({0}.{1}):\n    name = 'own'\n"


@pytest.fixture(scope="module")
def served(browser, tmp_path_factory):
    file = tmp_path_factory.mktemp("declared") / "own.py"
    file.write_text(OWN.format("fleets", "Fleets"))
    with harness.tabletop("serve", file.name, cwd=file.parent) as server:
        server.file = file
        yield server


def table_of(served, visit, module, game, **screen):
    served.file.write_text(OWN.format(module, game))
    page = visit(**screen).open(served, "index")
    page.get_by_role("link", name="Play ").first.click()
    page.wait_for_selector(".tt-plain .tt-move")
    return page


def fits(page):
    box = page.locator(".tt-plain").bounding_box()
    return box["y"] + page.evaluate("scrollY") + box["height"] <= 768 and overflow(page) == 0


def test_gems_are_taken_one_by_one_and_a_card_offers_its_moves(served, visit):
    page = table_of(served, visit, "jewellers", "Jewellers", width=1366, height=768)
    assert page.locator(".tt-plain-pile").all_inner_texts() == ["16"] * 3
    assert page.locator(".tt-plain-move").count() == 0
    bank = page.locator(".tt-plain-middle .tt-plain-token")
    assert len(set(bank.evaluate_all("all => all.map(el => getComputedStyle(el).background)"))) == 6
    bank.filter(has_text="red").click()
    press(page, "Cancel")
    for gem in ("black", "white", "green"):
        bank.filter(has_text=gem).click()
    page.locator(".tt-account li", has_text="Player 1 chooses: Take white, green, black").wait_for()
    page.locator(".tt-plain-row .tt-card.tt-move").last.click()
    page.locator(".tt-plain-move", has_text="Reserve").click()
    page.locator(".tt-plain-seat").first.get_by_role("button", name="Read the reserved").click()
    expect(page.locator(".tt-plain-spread .tt-card")).to_have_count(1)
    press(page, "Close")
    assert fits(page)


@pytest.mark.parametrize("width", [1366, 390])
def test_a_duel_is_played_by_its_cards_and_its_discards_lie_face_up(served, visit, width):
    page = table_of(served, visit, "fleets", "Fleets", width=width, height=768)
    play_by_clicking(
        page, clicks=4, prefer=[".tt-card.tt-playable:has-text('starter')", "[data-move=end]"]
    )
    discards = page.locator(".tt-plain-seat .tt-plain-thing", has_text="discards").first
    expect(discards.locator(".tt-card").first).to_be_visible()
    assert fits(page) if width > 400 else overflow(page) == 0


def test_a_hex_is_clicked_on_a_phone(served, visit):
    page = table_of(served, visit, "small_games", "Hexes", width=390, height=844)
    page.locator(".tt-hexes > span").nth(8).click()
    expect(
        page.locator(".tt-hexes > span").nth(8).get_by_role("img", name="Player 1")
    ).to_be_visible()
    assert overflow(page) == 0
