"""Takes a game's picture for its notebook and the start page: `python -m ... GAME [CLICKS]`."""

import sys

from playwright.sync_api import sync_playwright

from tabletop import resources
from tests.browser import harness


def take(name, clicks=12):
    with sync_playwright() as playwright, harness.voila() as server:
        page = harness.Visit(harness.launch(playwright), height=1200).open(server, name, "?seed=7")
        harness.play_by_clicking(page, int(clicks))
        page.wait_for_selector(".tt-move")
        page.mouse.move(0, 0)
        page.wait_for_timeout(1000)
        box = page.locator(".tt-scene").first.bounding_box()
        top = page.locator(".tt-board").first.bounding_box()["y"] - 6
        clip = {"x": box["x"] + 4, "y": top, "width": box["width"] - 8}
        clip["height"] = box["y"] + box["height"] - top - 4
        page.screenshot(path=resources.folder("notebooks") / "pictures" / f"{name}.png", clip=clip)


if __name__ == "__main__":
    take(*sys.argv[1:])
