import tabletop as tt
from tests.browser.harness import overflow, play_by_clicking, press, start_with_seed


def test_a_whole_game_under_voila(voila, visit):
    page = visit().open(voila, "frontrunner", "?seed=7")
    hand = [card["name"] for card in tt.load("frontrunner").start(7).view(0)["hand"]]
    assert page.locator(".tt-hand .tt-card-head b").all_inner_texts() == hand
    assert page.locator(".fr-track").count() == 22
    assert page.locator(".fr-tile").count() == 51
    page.wait_for_selector(".tt-live .tt-plot svg")

    page.locator(".tt-card.tt-move", has_text="+").first.focus()
    page.wait_for_selector(".fr-ghost")

    assert play_by_clicking(page) >= 28
    votes = [int(text) for text in page.locator(".fr-party > b").all_inner_texts()]
    assert sum(votes) == 538
    assert str(max(votes)) in page.locator(".tt-result").inner_text()
    assert f"by {max(votes)} to {min(votes)}" in page.locator(".tt-live figcaption").inner_text()


def test_a_whole_game_under_jupyterlab(lab, visit):
    page = visit().open_in_lab(lab, "frontrunner")
    press(page, "New game")
    page.get_by_label(tt.load("frontrunner").OPTIONS["strategy_cards"].label).fill("8")
    start_with_seed(page, 1)  # a rare deal leaves the person fewer turns
    assert play_by_clicking(page) >= 9
    page.locator(".tt-live").scroll_into_view_if_needed()
    page.wait_for_selector(".tt-live .tt-plot svg")
    assert page.locator(".tt-result").count() == 1


def test_it_fits_a_phone_and_shows_the_chance_of_a_flip(voila, visit):
    page = visit(width=390, dark=True).open(voila, "frontrunner", "?seed=7")
    play_by_clicking(page, 2)
    page.wait_for_selector(".fr-track.tt-move")
    assert {"1/3", "2/3", "sure"} & set(page.locator(".fr-chance").all_inner_texts())
    assert overflow(page) == 0
