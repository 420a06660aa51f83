from tests.browser.harness import overflow, play_by_clicking, press, start_with_seed


def draft(page):
    """The last pick may end the match, so the result is waited for too."""
    while page.wait_for_selector(".tt-move, .tt-result") and page.locator(".so-draft").count():
        play_by_clicking(page, 1, prefer=[".so-card"])


def test_five_minutes_against_perfect_play(voila, visit):
    page = visit().open(voila, "soccer")
    press(page, "Five minutes against perfect play")
    page.wait_for_selector(".so-draft .tt-pile b:text-is('6')")
    press(page, "New game")
    assert page.get_by_label("Seat 2").locator("option:checked").inner_text() == "Bot: perfect"

    # The button deals at random, and some deals end before the person has a move.
    start_with_seed(page, 7)
    page.wait_for_selector(".so-draft .tt-pile b:text-is('6')")
    draft(page)
    assert play_by_clicking(page, prefer=[".so-card", ".so-action"]) > 0
    assert page.locator(".so-score small").inner_text() == "Full time"
    assert "The seed was 7." in page.inner_text(".tt-result")


def test_a_match_that_ends_at_kick_off_says_why(voila, visit):
    page = visit().open(voila, "soccer", "?seed=71&field_players=3&seats=person,perfect")
    draft(page)
    assert page.inner_text(".tt-result h3") == "A draw"
    told = page.inner_text(".tt-told")
    assert "kick off. The Reds have the ball, but no midfielder or striker left." in told


def test_a_hint_says_when_it_is_exact(voila, visit):
    page = visit().open(voila, "soccer", "?seed=1&field_players=2&seats=person,person")
    draft(page)
    press(page, "Hint")
    page.wait_for_selector(".tt-hint:has-text('your exact chance')")
    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_function("document.querySelector('.so-pitch').clientWidth < 390")
    assert overflow(page) == 0
