"""An essay under Voila: it waits to be asked, its controls work, and it follows the table."""

from tests.browser.harness import overflow, play_by_clicking, press
from tests.browser.test_every_page import serious_faults


def test_an_essay_runs_only_when_asked_and_then_is_live(voila, visit):
    page = visit().open(voila, "frontrunner", "?seed=7")
    play_by_clicking(page, 3)
    assert "Which state decides the election?" in page.inner_text(".tt-essay")
    assert page.locator(".tt-essay :is(.tt-code, .tt-chart, img)").count() == 0
    press(page, "Open the essay")
    page.get_by_role("heading", name="Things to try").wait_for()

    slider = page.locator(".tt-explore [role=slider]")
    slider.focus()
    page.keyboard.press("ArrowLeft")
    page.get_by_text("The map after turn 19").wait_for()

    live = page.locator(".tt-chart", has_text="Electoral swings").locator("figcaption")
    press(page, "Let a bot finish")
    page.wait_for_selector(".tt-result")
    votes = page.locator(".tt-result").inner_text()
    page.wait_for_function(
        "([chart, said]) => said.includes(/has (\\d+)/.exec(chart.innerText)[1])",
        arg=[live.element_handle(), votes],
    )
    page.locator(".tt-essay summary", has_text="Answer").first.click()
    assert "the die cannot reach" in page.inner_text(".tt-essay")
    page.set_viewport_size({"width": 390, "height": 800})
    page.emulate_media(color_scheme="dark")
    page.wait_for_selector("html[data-tt-theme=dark]")
    assert serious_faults(page) == []
    assert overflow(page) == 0
    assert not page.locator(".tt-error, [data-mime-type*='jupyter.error']").count()
