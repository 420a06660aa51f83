"""Takes a game's picture for its notebook and the start page.

`python -m tests.browser.picture GAME [CLICKS [SELECTOR]]` makes that many random clicks, and then
goes on until something matches the CSS selector.
"""

import sys

from playwright.sync_api import sync_playwright

from tabletop.support import resources
from tests.browser import harness

SCHOOL = {"chocolate-race": ("beer-race", "?seed=7&theme=chocolate")}


def take(name, clicks=12, until=".tt-move"):
    with sync_playwright() as playwright, harness.voila() as server:
        address = SCHOOL.get(name, (name, "?seed=7"))
        page = harness.Visit(harness.launch(playwright), height=1200).open(server, *address)
        harness.play_by_clicking(page, int(clicks))
        while page.wait_for_selector(".tt-move") and not page.locator(until).count():
            harness.play_by_clicking(page, 1, prefer=[".tt-primary"])
        page.mouse.move(0, 0)
        page.wait_for_timeout(1000)
        box = page.locator(".tt-scene").first.bounding_box()
        top = page.locator(".tt-board").first.bounding_box()["y"] - 6
        clip = {"x": box["x"] + 4, "y": top, "width": box["width"] - 8}
        last = (
            page.locator(".tt-scene")
            .first.locator("> :is(.tt-board, .tt-hand)")
            .last.bounding_box()
        )
        clip["height"] = last["y"] + last["height"] - top + 8
        page.screenshot(path=resources.folder("notebooks") / "pictures" / f"{name}.png", clip=clip)


if __name__ == "__main__":
    take(*sys.argv[1:])
