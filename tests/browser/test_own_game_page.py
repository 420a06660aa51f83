"""The make-your-own-game notebook."""

from playwright.sync_api import expect

from tests.browser.harness import PATIENCE, overflow, play_by_clicking

NOTEBOOK = "make-your-own-game"


class Within:
    """One of a page's tables, to be played as if it were the only one."""

    def __init__(self, page, title):
        self.table = page.locator(".tt", has=page.get_by_role("heading", name=title, exact=True))
        self.table = self.table.filter(has=page.locator(".tt-game"))
        self.locator = self.table.locator

    def wait_for_selector(self, selector, state="visible"):
        self.locator(selector).first.wait_for(state=state)


def test_both_games_are_played_to_the_end_under_voila(voila, visit):
    page = visit(width=390, dark=True).open(voila, NOTEBOOK)
    assert "class Dive(tt.State):" in page.locator(".tt-code").first.inner_text()
    dice, cards = Within(page, "Pearl Divers"), Within(page, "Night Market")
    dice.locator(".tt-move").click()
    expect(dice.locator(".tt-plain .tt-die")).to_have_count(1, timeout=PATIENCE)
    assert "safe 83%" in dice.locator(".tt-plain-moves").inner_text()
    assert play_by_clicking(dice, prefer=["[data-move=surface]"]) == 7
    expect(cards.locator(".tt-card")).to_have_count(3, timeout=PATIENCE)
    assert cards.locator(".tt-plain-back").count() == 3
    assert play_by_clicking(cards) == 4
    assert cards.locator(".tt-plain-seat .tt-card").count() == 8
    drawn = Within(page, "Pearl Divers, drawn")
    drawn.locator(".tt-drawing .tt-move").click()
    expect(drawn.locator(".tt-drawing .tt-die")).to_have_count(1, timeout=PATIENCE)
    assert overflow(page) == 0


def test_the_checks_and_the_report_run_in_jupyterlab(lab, visit):
    page = visit(height=30_000).open_in_lab(lab, NOTEBOOK)
    expect(page.locator(".jp-RenderedText", has_text="Passed: random")).to_have_count(
        2, timeout=PATIENCE
    )
    page.locator(".tt").get_by_text("Dragon Dance is too strong").first.wait_for()
    assert not page.locator(".tt-error:not(.tt-lost)").count()
