from tests.browser.harness import overflow, play_by_clicking, press


def test_five_minutes_against_perfect_play(voila, visit):
    page = visit().open(voila, "soccer")
    press(page, "Five minutes against perfect play")
    page.wait_for_selector(".so-draft .tt-pile b:text-is('6')")
    while page.wait_for_selector(".tt-move") and page.locator(".so-draft").count():
        play_by_clicking(page, 1, prefer=[".so-card"])
    play_by_clicking(page, prefer=[".so-card", ".so-action"])
    assert page.locator(".so-score small").inner_text() == "Full time"
    press(page, "New game")
    assert page.get_by_label("Seat 2").locator("option:checked").inner_text() == "Bot: perfect"


def test_a_hint_says_when_it_is_exact(voila, visit):
    page = visit().open(voila, "soccer", "?seed=1&field_players=2&seats=person,person")
    while page.wait_for_selector(".tt-move") and page.locator(".so-draft").count():
        play_by_clicking(page, 1, prefer=[".so-card"])
    press(page, "Hint")
    page.wait_for_selector(".tt-hint:has-text('your exact chance')")
    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_function("document.querySelector('.so-pitch').clientWidth < 390")
    assert overflow(page) == 0
