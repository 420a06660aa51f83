from tests.browser.harness import overflow, play_by_clicking, press, start_with_seed


def test_a_whole_game_is_played_by_clicking(voila, visit):
    page = visit(motion=True).open(voila, "soccer", "?seed=7&field_players=4")
    page.wait_for_selector(".so-draft .tt-pile b:text-is('8')")
    press(page, "Guide my first turn")
    page.wait_for_selector(".tt-tip:has-text('goes to the other team')")
    while page.wait_for_selector(".tt-move") and page.locator(".so-draft").count():
        play_by_clicking(page, 1, prefer=[".so-card"])
    assert page.locator(".so-pitch .so-token").count() == 10

    page.locator(".so-keeper.so-end-2").click()
    assert "keeper" in page.locator(".so-team .so-card").last.inner_text()
    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_function("document.querySelector('.so-pitch').clientWidth < 390")
    assert overflow(page) == 0

    # Every move is drawn on the board, so none falls back to a plain button.
    while play_by_clicking(page, 1, prefer=[".so-card", ".so-action"]):
        page.wait_for_selector(".tt-move, .tt-result")
        assert not page.locator(".tt-actions .tt-move").count()
    blues, reds = page.locator(".so-score b").inner_text().split(" – ")
    assert f"Full time: Blues {blues}, Reds {reds}." in page.locator(".tt-account").inner_text()
    page.locator(".tt-live").scroll_into_view_if_needed()
    page.wait_for_selector(".tt-live .tt-plot :text('Midfield')")


def test_a_whole_match_under_jupyterlab(lab, visit):
    page = visit().open_in_lab(lab, "soccer")
    press(page, "Five-a-side")
    page.wait_for_selector(".so-draft .tt-pile b:text-is('8')")
    press(page, "New game")
    start_with_seed(page, 1)  # a rare deal is over almost at once
    page.wait_for_selector(".so-draft .tt-pile b:text-is('8')")
    assert play_by_clicking(page, prefer=[".so-card", ".so-action"]) >= 2
    assert page.locator(".so-score small").inner_text() == "Full time"
