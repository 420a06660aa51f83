"""The most memory that each page takes inside a Jupyter server, as on Binder.

A game is played to its end and reviewed, the lab makes a report, and a lesson is played.
"""

import argparse
import threading
from contextlib import suppress

import psutil
from playwright.sync_api import Page, sync_playwright

import tabletop as tt
from tests.browser import harness
from tests.browser.harness import press
from tests.browser.lesson_steps import play_and_pool


def resident(server: psutil.Process) -> int:
    """Bytes in the server and all that it started. What they share is counted for each."""
    total = 0
    for process in [server, *server.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total


def use(page: Page, name: str) -> None:
    if name in tt.games():
        press(page, "Let a bot finish")
        press(page, "Review this game")
        page.wait_for_selector(".rv-review[aria-busy=false]")
    elif name == "playtest":
        press(page, "Run the report")
        page.get_by_role("button", name="Download the report").wait_for()
    elif name.removeprefix("lessons/") in tt.games():
        play_and_pool(page)
    else:  # the rest do their work as it comes into sight
        for widget in page.locator(".tt").all():
            widget.scroll_into_view_if_needed()
            page.wait_for_timeout(300)
            page.wait_for_selector(".tt-progress", state="detached")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", default=harness.PAGES)
    with sync_playwright() as playwright, harness.jupyterlab() as server:
        browser, process = harness.launch(playwright), psutil.Process(server.process.pid)
        readings: list[int] = []
        done = threading.Event()

        def watch() -> None:
            while not done.wait(0.2):
                readings.append(resident(process))

        threading.Thread(target=watch, daemon=True).start()
        for name in parser.parse_args().pages:
            readings.clear()
            visit = harness.Visit(browser)
            use(visit.open(server, name, f"?token={harness.TOKEN}&seed=7"), name)
            print(f"{name:28}{max(readings) / 2**20:6.0f} MB", flush=True)
            visit.page.goto("about:blank")
            psutil.wait_procs(process.children(), timeout=10)
            visit.close()
        done.set()


if __name__ == "__main__":
    main()
