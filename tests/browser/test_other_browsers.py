"""A short run in Firefox and in WebKit, and Chromium made to look older than it is."""

import os
import shutil
from ipaddress import ip_address

import pytest

from tests.browser import webdriver
from tests.browser.harness import play_by_clicking

SHORT_GAME = "?seed=7&strategy_cards=8&events=1"
COLUMNS = (
    "['.tt-play', '.fr-board'].map((part) => getComputedStyle(document.querySelector(part))"
    ".gridTemplateColumns.split(' ').length)"
)


@pytest.fixture(scope="module", params=webdriver.PROGRAMS)
def window(request, voila):
    if missing := webdriver.missing(request.param):
        can_install = request.param == "webkit" or shutil.which("micromamba")
        needed = os.environ.get("CI") == "true" and can_install
        (pytest.fail if needed else pytest.skip)(f"Install {' and '.join(missing)}.")
    with webdriver.window(request.param) as opened:
        yield opened
        assert {ip_address(peer).is_loopback for peer in opened.peers()} == {True}


def test_a_game_plays_to_its_end_in_a_tablets_layout(window, voila):
    window.resize(1080, 810)
    window.ask("/url", url=f"{voila.url}/voila/render/frontrunner.ipynb{SHORT_GAME}")
    window.wait("!!document.querySelector('.tt-move')")
    assert not window.value("!!document.querySelector('#tt-too-old')")
    for width in (1180, 1366, 1080):
        window.resize(width, 810)
        assert window.value(COLUMNS) == [2, 2], width
        assert window.value("document.documentElement.scrollWidth") <= width
    click = "document.querySelector('.tt-move')?.dispatchEvent(new MouseEvent('click'))"
    for _ in range(200):
        if window.wait(f"!!document.querySelector('.tt-result') && 'over' || {click}") == "over":
            break
    assert window.value("!!document.querySelector('.tt-result')")
    window.wait("!!document.querySelector('.tt-plot svg')")
    assert not window.value("document.querySelector('.tt-error:not(.tt-lost)')?.textContent")


def test_a_lesson_opens(window, voila):
    window.ask("/url", url=f"{voila.url}/voila/render/lessons/soccer.ipynb")
    window.wait("document.querySelector('.tt')?.innerText.includes('Predict')")


def test_voila_plays_without_abort_signal_any(voila, visit):
    tab = visit()
    tab.page.add_init_script("delete AbortSignal.any")
    page = tab.open(voila, "frontrunner", SHORT_GAME)
    assert play_by_clicking(page, 3) == 3
    assert not page.locator("#tt-too-old").count()
    reasons = page.evaluate(
        """() => {
          const late = new AbortController();
          const signals = [[late.signal], [late.signal, AbortSignal.abort("early")], []];
          const joined = signals.map(AbortSignal.any);
          late.abort("late");
          return joined.map((signal) => signal.reason);
        }"""
    )
    assert reasons == ["late", "early", None]


def test_voila_tells_a_browser_that_it_is_too_old(voila, visit):
    page = visit(width=390).page
    page.add_init_script("CSS.supports = (style) => !style.includes('subgrid')")
    page.goto(f"{voila.url}/voila/render/index.ipynb")
    assert "iPadOS 16.4" in page.locator("#tt-too-old").inner_text()


def test_jupyterlab_has_the_polyfill_and_the_message(lab, visit):
    tab = visit()
    tab.page.add_init_script("delete AbortSignal.any; CSS.supports = () => false")
    heard = []

    def said(message):
        heard.append(message.inner_text())
        message.click()

    tab.page.add_locator_handler(tab.page.locator("#tt-too-old"), said)
    tab.open_in_lab(lab, "frontrunner").wait_for_selector(".tt-move", state="attached")
    assert "too old" in heard[0]
