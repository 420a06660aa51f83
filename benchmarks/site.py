"""The bytes and seconds of a first and a second visit to the static site, in Chromium.

The host is on loopback and asks browsers to check every file again, as a real one does after some
minutes. So the seconds leave out the network, unless --mbps slows it.
"""

import argparse
import gzip
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from pathlib import Path
from statistics import median
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Page, Playwright, sync_playwright

from tabletop.apps.publish.site import build_site
from tests.browser import harness

READY = ".tt :is(button, a, input)"
VISITS = {
    "start page": ("index.html", ".tt-tile"),
    "game": ("frontrunner.html?seed=7", ".tt-move"),
    "lesson": ("lessons/frontrunner.html", READY),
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
    began = time.perf_counter()
    page.goto(url, wait_until="commit")
    if "/edit/" in url:
        harness.run_all(page)
    page.wait_for_selector(ready, state="attached")
    return time.perf_counter() - began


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


def measure(site: Path, repeats: int, mbps: float | None) -> None:
    sent: list[Path] = []
    print("| page | visit | MB as stored | MB with gzip | seconds until usable |")
    print("| --- | --- | --: | --: | --: |")
    with host(site, sent, mbps) as root, sync_playwright() as playwright:
        for name, (address, ready) in VISITS.items():
            runs: dict[str, list[tuple[float, ...]]] = {"first": [], "second": []}
            for _ in range(repeats):
                with tempfile.TemporaryDirectory() as profile:
                    for results in runs.values():
                        sent.clear()
                        seconds = visit(playwright, profile, root + address, ready, sent)
                        stored = sum(path.stat().st_size for path in sent)
                        results.append((stored / 1e6, sum(map(gzipped_size, sent)) / 1e6, seconds))
            for which, results in runs.items():
                figures = " | ".join(f"{median(one):.1f}" for one in zip(*results, strict=True))
                print(f"| {name} | {which} | {figures} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", nargs="?", type=Path, help="a built site; a new one by default")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--mbps", type=float, help="the speed of the line, in megabits a second")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if args.site is None:
            began = time.perf_counter()
            size = build_site(Path(scratch), None, lambda _: None)
            print(f"Built {size / 1e6:.0f} MB in {time.perf_counter() - began:.0f} s.\n")
        measure(args.site or Path(scratch), args.repeats, args.mbps)


if __name__ == "__main__":
    main()
