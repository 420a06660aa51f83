"""What a pupil does on a lesson's page."""

from tests.browser.harness import press


def settled(page):
    page.wait_for_selector(".tt:not(.tt-waiting) .ls-prompt")
    assert not page.locator(".tt-error:not(.tt-lost)").all_inner_texts()


def predict(page, guess="20"):
    page.locator(".ls-option").first.click()
    page.locator(".ls-guess input").fill(guess)
    page.keyboard.press("Enter")
    settled(page)


def play_a_round(page):
    """On the board itself wherever it shows a move, which is not always on a phone."""
    while not page.locator(".ls-prompt button", has_text="Next").count():
        page.locator(".tt-scene .tt-move:visible, .ls-prompt button").first.dispatch_event("click")
        settled(page)


def play_and_pool(page):
    predict(page)
    play_a_round(page)
    while not page.get_by_role("button", name="Play the rest for me").count():
        page.locator(".ls-prompt button").last.click()
        settled(page)
    press(page, "Play the rest for me")
    press(page, "Next: Pool")
