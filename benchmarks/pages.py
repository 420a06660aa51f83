"""How soon a game's page can be used, against a page with one bare button, and how soon a click
redraws its board. The pages are opened in turn, in one run.
"""

import argparse
import os
import shutil
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import nbformat
from playwright.sync_api import Browser, Page, sync_playwright

import tabletop as tt
from tabletop.support import resources
from tests.browser import harness

BARE = "import ipywidgets\nipywidgets.Button(description='Bare')"
OUR_SERVER = """
import sys
from pathlib import Path
from tabletop import cli
from tabletop.support import resources
folder, usual = Path(sys.argv.pop(1)), resources.folder
resources.folder = lambda name: folder if name == "notebooks" else usual(name)
cli.main()
"""
CLICK = Path(__file__).with_name("click.js").read_text()


def seconds_to_use(browser: Browser, address: str, selector: str) -> float:
    """For a first visit, with an empty cache."""
    visit = harness.Visit(browser)
    start = time.perf_counter()
    visit.page.goto(address, wait_until="commit")
    visit.page.wait_for_function(f"document.querySelector({selector!r})?.offsetParent")
    seconds = time.perf_counter() - start
    visit.close()
    time.sleep(1)  # for its kernel to end
    return seconds


def click_times(page: Page, clicks: int) -> list[float]:
    times: list[float] = []
    while len(times) < clicks and not page.locator(".tt-result").count():
        page.wait_for_selector(".tt-move, .tt-result")
        page.wait_for_timeout(400)  # a person looks first
        if taken := page.evaluate(CLICK):
            times.append(taken)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=tt.games())
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--clicks", type=int, default=20)
    args = parser.parse_args()
    resources.offer_template()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()), "notebooks")
        shutil.copytree(resources.folder("notebooks"), folder)
        bare = nbformat.read(folder / "index.ipynb", 4)
        bare.cells = [nbformat.v4.new_code_cell(BARE)]
        nbformat.write(bare, folder / "bare.ipynb")
        usual = ["--port", "{port}", "--no-browser"]
        command = [sys.executable, "-c", OUR_SERVER, folder, "serve", *usual]
        ours = stack.enter_context(harness.Server(command))
        # With our template, because Voila's own waits for another host.
        command = [sys.executable, "-m", "voila", os.fspath(folder), "--template=tabletop", *usual]
        stock = stack.enter_context(harness.Server([*command, "--Voila.ip=127.0.0.1"]))
        browser = harness.launch(stack.enter_context(sync_playwright()))

        def address(server: harness.Server, name: str) -> str:
            return f"{server.url}/voila/render/{name}.ipynb"

        pages = {
            "button, plain Voila": (address(stock, "bare"), ".jupyter-button"),
            "button, our server": (address(ours, "bare"), ".jupyter-button"),
        }
        pages |= {name: (address(ours, name), ".tt-game .tt-board") for name in args.games}
        rounds = [
            {name: seconds_to_use(browser, *page) for name, page in pages.items()}
            for _ in range(args.rounds + 1)
        ][1:]
        usable = {name: median(one[name] for one in rounds) for name in pages}
        plain, same = list(usable.values())[:2]
        print(f"{'':22}{'usable, s':>10}{'x plain':>9}{'x ours':>8}{'click, ms':>11}{'slowest':>9}")
        for name, seconds in usable.items():
            line = f"{name:22}{seconds:10.2f}{seconds / plain:9.2f}{seconds / same:8.2f}"
            if name in args.games:
                visit = harness.Visit(browser)
                visit.open(ours, name, "?seed=7").wait_for_selector(".tt-plot svg")
                times = click_times(visit.page, args.clicks)
                line += f"{median(times):11.0f}{max(times):9.0f}"
                visit.close()
            print(line, flush=True)


if __name__ == "__main__":
    main()
