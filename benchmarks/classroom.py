"""A whole class joins at once, plays and answers, and then the server is killed.

The server starts with a soft limit of 256 open files, as on a Mac. Its share (its own process and
every kernel) is counted apart from the pupils'. Most pupils speak the pages' protocol directly.
"""

import argparse
import os
import re
import resource
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from statistics import median

import psutil
import websocket
from playwright.sync_api import sync_playwright

from tabletop.classroom.classes import Classes
from tabletop.lessons import load_lesson
from tests.browser import harness
from tests.browser.lesson_steps import play_and_pool
from tests.wire import Guest, Tab

MB = 2**20
SEED = 7
TIMED = 30  # answers


def usage(pid: int) -> tuple[float, float]:
    """CPU seconds so far, and megabytes, with shared memory counted once."""
    seconds = memory = 0.0
    for process in [server := psutil.Process(pid), *server.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:2])
            memory += process.memory_full_info().pss / MB
    return seconds, memory


@contextmanager
def few_files():
    """For the processes that are started meanwhile."""
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, before[1]))
    yield
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(before[0], min(4096, before[1])), before[1]))


@contextmanager
def costing(what: str, server: harness.Server, pupils: int):
    before, start = usage(server.process.pid), time.perf_counter()
    yield
    took, after = time.perf_counter() - start, usage(server.process.pid)
    print(
        f"{what} in {took:.0f} s. For each pupil: {(after[0] - before[0]) / pupils:.3f} CPU-s and "
        f"{(after[1] - before[1]) / pupils:+.1f} MB. Server in all: {after[1]:.0f} MB.",
        flush=True,
    )


def time_answers(teacher: Tab, tabs: list[Tab], question) -> None:
    """One after another, and then all the rest together."""

    def arrived(answers: int) -> float:
        start = time.perf_counter()
        teacher.until(lambda: f'"right": {answers},' in teacher.frame)
        return time.perf_counter() - start

    times, timed = [], tabs[: min(TIMED, len(tabs) // 2)]
    for answers, tab in enumerate(timed, 1):
        time.sleep(answers * 0.037 % 0.25)  # or each would meet the same phase of the watch
        tab.post(f"check {question.key}", str(question.answer))
        times.append(arrived(answers))
    for tab in tabs[len(timed) :]:
        tab.post(f"check {question.key}", str(question.answer))
    print(
        f"An answer reached the dashboard in {median(times):.2f} s, and at worst {max(times):.2f} "
        f"s, of {len(times)}. {len(tabs) - len(timed)} at once all took {arrived(len(tabs)):.2f} s."
    )


def answer_until_killed(tab: Tab, key: str, acknowledged: dict[str, int]) -> None:
    name = re.search(r"You are (\w+ \w+)", tab.frame)[1]
    with suppress(OSError, websocket.WebSocketException):
        for answer in count(1):
            tab.act(f"check {key}", str(answer))
            acknowledged[name] = answer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lesson", nargs="?", default="soccer")
    parser.add_argument("--pupils", type=int, default=100)
    parser.add_argument("--browsers", type=int, default=3, help="how many of them use Chromium")
    args = parser.parse_args()
    n, lesson = args.pupils, load_lesson(args.lesson, SEED)
    print(f"The load average is {os.getloadavg()[0]:.1f}.")
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        ThreadPoolExecutor(n) as everyone,
    ):
        with few_files():
            server = harness.classroom(folder, "--max-visitors", str(n))
        with server:
            address = f"/voila/render/lessons/teacher.ipynb?lesson={args.lesson}&seed={SEED}"
            teacher = Tab(Guest(server, server.codes["teacher"]), address)
            teacher.act("Start a class")
            code = teacher.parts("invitation")[0]["code"]
            browser = harness.launch(playwright) if args.browsers else None
            visits = [harness.Visit(browser) for _ in range(args.browsers)]

            with costing(f"All {n} joined", server, n):
                link = f"{server.url}/?join={code}"
                for visit in visits:
                    visit.page.evaluate("link => setTimeout(() => location.assign(link))", link)
                joining = [
                    everyone.submit(Guest(server).join, code) for _ in range(n - len(visits))
                ]
                teacher.sees(f"{n} pupils joined")
                tabs = [one.result() for one in joining]
            with costing("All played", server, n):
                playing = [everyone.submit(tab.play) for tab in tabs]
                for visit in visits:
                    play_and_pool(visit.page)
                for one in playing:
                    one.result()
                teacher.sees(f"Results: {n} pupils counted")
            with costing("All sat still", server, n):
                time.sleep(10)
            list(everyone.map(lambda tab: tab.act("Steps", "Work it out"), tabs))
            time_answers(teacher, tabs, lesson.core[0])
            print(f"{sum(len(visit.faults) for visit in visits)} console errors.")

            acknowledged: dict[str, int] = {}
            key = lesson.core[1].key
            answering = [everyone.submit(answer_until_killed, t, key, acknowledged) for t in tabs]
            while len(acknowledged) < len(tabs) and not any(one.done() for one in answering):
                time.sleep(0.05)
            server.process.kill()
            for one in answering:
                one.result()
        with harness.classroom(folder):
            classes = Classes(Path(folder, "results.sqlite"))
            standings = classes.standings(classes.all()[0].id)
        kept = {one.pupil.name: one.progress.answers for one in standings}
        lost = [name for name, last in acknowledged.items() if int(kept[name][1] or 0) < last]
        print(f"After kill -9, {len(lost)} of {sum(acknowledged.values())} acknowledged were lost.")


if __name__ == "__main__":
    main()
