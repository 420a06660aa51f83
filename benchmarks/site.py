"""The bytes and seconds of a first and a second visit to the static site, in Chromium.

The host is on loopback and asks browsers to check every file again, as a real one does after some
minutes. So the seconds leave out the network, unless --mbps slows it.
Given several sites, it visits them in turn, so that a busy machine slows each alike. With --lab it
times the lab's findings instead.
"""

import argparse
import gzip
import os
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from pathlib import Path
from statistics import median
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Page, Playwright, sync_playwright

from benchmarks import site_lab
from tabletop.apps.publish.site import build_site
from tests.browser import harness

READY = ".tt :is(button, a, input)"
NOTE_WHEN_READY = """(ready) => new MutationObserver(() => {
    if (document.querySelector(ready)) globalThis.readyAfter ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""
VISITS = {
    "start page": ("index.html", ".tt-tile"),
    "game": ("frontrunner.html?seed=7", ".tt-move"),
    "own turn first": ("frontrunner.html?seed=3", ".tt-move"),  # with no wait for the bot
    "lesson": ("lessons/frontrunner.html", READY),
    "lab": ("playtest.html", READY),
    "editor": ("edit/lab/index.html?path=frontrunner.ipynb", ".tt-move"),
}


@cache
def gzipped_size(path: Path) -> int:
    return min(path.stat().st_size, len(gzip.compress(path.read_bytes(), 6)))


@contextmanager
def host(site: Path, sent: list[Path], mbps: float | None) -> Iterator[str]:
    line = threading.Lock()  # all requests share one line

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self) -> None:
            path = site / unquote(urlsplit(self.path).path).lstrip("/")
            status = 304 if self.headers["If-None-Match"] else 200 if path.is_file() else 404
            body = path.read_bytes() if status == 200 else b""
            self.send_response(status)
            self.send_header("Content-Type", guess_type(path)[0] or "application/octet-stream")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "max-age=0")
            self.send_header("ETag", '"1"')
            self.end_headers()
            if body:
                sent.append(path)
            for at in range(0, len(body), 65536):
                if mbps:
                    with line:
                        time.sleep(min(65536, len(body) - at) * 8 / mbps / 1e6)
                self.wfile.write(body[at : at + 65536])

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def seconds_until_usable(page: Page, url: str, ready: str) -> float:
    """By the page's own clock, as Playwright looks only twice a second."""
    page.add_init_script(f"({NOTE_WHEN_READY})({ready!r})")
    page.goto(url, wait_until="commit")
    if "/edit/" in url:
        harness.run_all(page)
    return float(page.wait_for_function("globalThis.readyAfter").json_value()) / 1000


def visit(playwright: Playwright, profile: str, url: str, ready: str, sent: list[Path]) -> float:
    """A new browser each time, so that a second visit has only what is on the disk."""
    chromium = harness.find_chromium(playwright)
    with playwright.chromium.launch_persistent_context(
        profile, executable_path=chromium, args=harness.FLAGS
    ) as context:
        page = context.new_page()
        page.set_default_timeout(harness.PATIENCE)
        seconds = seconds_until_usable(page, url, ready)
        page.wait_for_load_state("networkidle")
        count = -1
        while count != len(sent):  # charts and prefetches come later, and count as well
            count = len(sent)
            page.wait_for_timeout(3000)
        return seconds


def measure(sites: list[Path], pages: list[str], repeats: int, mbps: float | None) -> None:
    sent: list[Path] = []
    print("| site | page | visit | MB as stored | MB with gzip | seconds until usable |")
    print("| --- | --- | --- | --: | --: | --: |")
    with ExitStack() as stack, sync_playwright() as playwright:
        roots = {site: stack.enter_context(host(site, sent, mbps)) for site in sites}
        for name in pages:
            address, ready = VISITS[name]
            runs: dict[tuple[Path, str], list[tuple[float, ...]]] = {}
            for site in sites * repeats:
                with tempfile.TemporaryDirectory() as profile:
                    for which in ("first", "second"):
                        sent.clear()
                        seconds = visit(playwright, profile, roots[site] + address, ready, sent)
                        stored = sum(path.stat().st_size for path in sent)
                        sizes = stored / 1e6, sum(map(gzipped_size, sent)) / 1e6
                        runs.setdefault((site, which), []).append((*sizes, seconds))
            for (site, which), results in runs.items():
                figures = " | ".join(f"{median(one):.1f}" for one in zip(*results, strict=True))
                print(f"| {site.name} | {name} | {which} | {figures} |", flush=True)


def measure_lab(site: Path, families: list[str], whole: bool, mbps: float | None) -> None:
    with host(site, [], mbps) as root, sync_playwright() as playwright:
        for family in families:
            with harness.launch(playwright) as browser:
                for what, seconds in site_lab.findings(browser.new_page(), root, family, whole):
                    load = os.getloadavg()[0]
                    print(f"{family}: {what} after {seconds:.0f} s (load {load:.1f})", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sites", nargs="*", type=Path, help="built ones; a new one by default")
    parser.add_argument("--pages", nargs="+", choices=VISITS, default=list(VISITS))
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--mbps", type=float, help="the speed of the line, in megabits a second")
    parser.add_argument("--lab", nargs="+", choices=site_lab.DECKS, help="a workbook of each")
    parser.add_argument("--whole", action="store_true", help="wait for the lab's whole report")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        sites = args.sites or [Path(scratch, "new")]
        if not args.sites:
            began = time.perf_counter()
            size = build_site(sites[0], None, lambda _: None)
            print(f"Built {size / 1e6:.0f} MB in {time.perf_counter() - began:.0f} s.\n")
        if args.lab:
            measure_lab(sites[0], args.lab, args.whole, args.mbps)
        else:
            measure(sites, args.pages, args.repeats, args.mbps)


if __name__ == "__main__":
    main()
