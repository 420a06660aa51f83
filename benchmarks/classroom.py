"""A class opens one lesson together in real browser pages, plays it and sends its results.

The server's share (its own process and every kernel) is counted apart from the browser's.
"""

import argparse
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Page, sync_playwright

from tabletop.lessons.inbox import Inbox
from tests.browser import harness
from tests.browser.lesson_steps import play_and_pool

MB = 2**20


def usage(processes: list[psutil.Process]) -> tuple[float, float]:
    """CPU seconds so far, and megabytes, with shared memory counted once."""
    seconds = memory = 0.0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:2])
            memory += process.memory_full_info().pss / MB
    return seconds, memory


def family(pid: int) -> list[psutil.Process]:
    return [process := psutil.Process(pid), *process.children(recursive=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lesson", nargs="?", default="soccer")
    parser.add_argument("--pupils", type=int, default=30)
    args = parser.parse_args()
    n = args.pupils
    with (
        tempfile.TemporaryDirectory() as folder,
        harness.classroom(folder) as server,
        sync_playwright() as playwright,
    ):
        browser = harness.launch(playwright)
        query = f"?seed=7&join={server.codes['pupil']}"
        address = f"{server.url}/voila/render/lessons/{args.lesson}.ipynb{query}"
        harness.Visit(browser).open(server, "index", query).goto("about:blank")
        visits = [harness.Visit(browser) for _ in range(n)]
        pages: list[Page] = [visit.page for visit in visits]

        def report(when: str) -> None:
            seconds, memory = usage(family(server.process.pid))
            browsers = usage(family(psutil.Process().pid))[0] - seconds - browsers_before
            largest = max(kernel.memory_info().rss for kernel in server.kernels()) / MB
            print(
                f"{when} after {time.perf_counter() - start:.0f} s. For each pupil: "
                f"server {(seconds - before[0]) / n:.2f} CPU-s and {(memory - before[1]) / n:.0f} "
                f"MB, browser {browsers / n:.1f} CPU-s. Server in all: {memory:.0f} MB. "
                f"Largest kernel, with what it shares: {largest:.0f} MB.",
                flush=True,
            )

        before = usage(family(server.process.pid))
        browsers_before = usage(family(psutil.Process().pid))[0] - before[0]
        start = time.perf_counter()
        for page in pages:
            page.evaluate("address => setTimeout(() => location.assign(address))", address)
        for page in pages:
            page.wait_for_selector(".ls-option")
        report(f"All {n} pages ready")

        each = []
        for page in pages:
            began = time.perf_counter()
            play_and_pool(page)
            harness.press(page, "Send to teacher")
            page.wait_for_selector("text=Sent")
            each.append(time.perf_counter() - began)
        report(f"All played, in {median(each):.1f} s each,")
        sent = len(Inbox(Path(folder, "results.sqlite")).codes(args.lesson))
        faults = [fault for visit in visits for fault in visit.faults]
        print(f"{sent} results arrived, with {len(faults)} console errors.", *faults[:3])


if __name__ == "__main__":
    main()
