"""How soon a move shows on the other screen while 15 rooms of two play, against a local click.

One room is in Chromium. The others speak the pages' protocol directly, and keep on moving.

With --growth: what move 1,000 of a long season costs, against move 50.
"""

import argparse
import json
import os
import random
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean, median, quantiles

import psutil
import pytest
import websocket
from playwright.sync_api import Page, sync_playwright

import tabletop as tt
from benchmarks.classroom import usage
from benchmarks.pages import CLICK, click_times
from tabletop.sessions.referee import Referee
from tests.browser import harness
from tests.rooms.devices import Device, Server
from tests.wire import Guest, Tab

NOW = "performance.timeOrigin + performance.now()"
PAINTED = f"""() => {{
    const stamp = () => document.querySelector(".tt-game").dataset.stamp, before = stamp();
    window.painted = (async () => {{
        while (stamp() === before) await new Promise(requestAnimationFrame);
        await new Promise((painted) => setTimeout(painted));
        return {NOW};
    }})();
}}"""


def keep_playing(tab: Tab, pause: float, stop: threading.Event, made: list[float]) -> None:
    """As a browser would: it says that it is there, and moves after a pause for thought."""
    tab.line.settimeout(0.25)
    beat, due = 0.0, 0.0
    asked: str | None = ""  # not None, as the first position has come already
    while not stop.is_set():
        if time.monotonic() > beat:
            beat = time.monotonic() + 4
            tab.beat()
        try:
            frame = tab.frame
            tab.until(lambda frame=frame: tab.frame is not frame)
        except websocket.WebSocketTimeoutException:
            if asked is None or time.monotonic() < due:
                continue
        table = json.loads(tab.frame)[1][0]
        if "scene" not in table:  # the lobby's last frame
            continue
        scene = table["scene"]
        if table["result"] and "Rematch" in tab.frame:
            tab.post(table["result"]["buttons"][0]["action"])
        elif not scene["moves"]:
            asked = None
        elif asked != scene["stamp"]:
            asked, due = scene["stamp"], time.monotonic() + random.uniform(0.5, 1.5) * pause
        elif time.monotonic() >= due:
            tab.post(scene["play"], random.choice(scene["moves"])["key"], asked)
            made.append(due)
            asked = None


def across(pages: list[Page], clicks: int) -> list[float]:
    """Milliseconds from a click until the other browser has painted its result."""
    times: list[float] = []
    while len(times) < clicks:
        pages[0].wait_for_timeout(600)
        if pages[0].locator(".tt-result").count():
            for page in pages:
                harness.press(page, "Rematch")
            continue
        movers = [page for page in pages if page.locator(".tt-move").count()]
        if not movers:
            continue
        other = pages[1 - pages.index(movers[0])]
        other.evaluate(PAINTED)
        start, taken = movers[0].evaluate(f"async () => [{NOW}, await ({CLICK})()]")
        if taken and len(movers) == 1:  # a sealed choice changes nothing on the other screen
            times.append(other.evaluate("painted") - start)
    return times


def season(server: Server, moves: int) -> list[Device]:
    """Two people's pages, in a new room that greedy play has brought that far from its end."""
    devices = server.room("race-for-the-title", more="&target=200")
    room, chooser = devices[0].room, tt.bot("greedy", 0)
    ahead = room.now.match.rewound(0)
    while not ahead.over and ahead.moves_made < moves + 150:
        ahead.play(chooser.choose(ahead))
    if ahead.over:
        server.rooms.close(room.code)
        return season(server, moves)

    def play(now: Referee) -> None:
        for seat, move in ahead.past_moves()[:moves]:
            now.play(now.record.seats[seat].device, seat, move.key, now.ticket(seat))

    room.change(play)
    server.settle()
    return devices


def one_move(devices: list[Device]) -> tuple[float, int]:
    """CPU milliseconds to store it and draw both pages, and the bytes that the other is sent."""
    mover, other = sorted(devices, key=lambda device: not device.moves)
    key, stamp = tt.bot("greedy", 0).choose(mover.page.match).key, mover.table["scene"]["stamp"]
    made, start = other.page.match.moves_made, time.process_time()
    mover.click(key, stamp)
    other.look()
    taken = time.process_time() - start
    assert other.page.match.moves_made == made + 1
    return 1000 * taken, len(other.page.frame.encode())


def growth(seasons: int = 5, window: int = 40) -> None:
    """Early and late rooms move in turn, so that the machine's load falls on both alike."""
    costs: dict[int, list[tuple[float, int]]] = {50: [], 1000: []}
    for _ in range(seasons):
        with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
            server = Server(Path(folder), patch)
            rooms = {at: season(server, at - window // 2) for at in costs}
            for _ in range(window):
                for at, devices in rooms.items():
                    costs[at].append(one_move(devices))
                    while not any(device.moves for device in devices):  # an automatic pass
                        server.settle()
            server.close()
    means = [[fmean(column) for column in zip(*one, strict=True)] for one in costs.values()]
    for at, (taken, size) in zip(costs, means, strict=True):
        print(f"Move {at:,}: {taken:.1f} ms of CPU for both pages, {size / 1000:.1f} kB to each.")
    times, sizes = (late / early for early, late in zip(*means, strict=True))
    print(f"The later move costs {times:.2f} times the CPU, and {sizes:.2f} times the bytes.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="frontrunner")
    parser.add_argument("--rooms", type=int, default=15)
    parser.add_argument("--clicks", type=int, default=40)
    parser.add_argument("--pause", type=float, default=3, help="seconds between a room's moves")
    parser.add_argument("--growth", action="store_true")
    args = parser.parse_args()
    print(f"The load average is {os.getloadavg()[0]:.1f}, on {psutil.cpu_count()} cores.")
    if args.growth:
        growth()
        return
    query, stop, made = "?seats=person,guest", threading.Event(), list[float]()
    with (
        tempfile.TemporaryDirectory() as folder,
        harness.classroom(folder) as server,
        sync_playwright() as playwright,
        ThreadPoolExecutor(2 * args.rooms) as others,
    ):
        browser, code = harness.launch(playwright), server.codes["pupil"]

        def local_click() -> float:
            visit = harness.Visit(browser)
            visit.open(server, args.game, f"?seed=7&join={code}").wait_for_selector(".tt-plot svg")
            taken = median(click_times(visit.page, args.clicks // 2))
            visit.close()
            return taken

        quiet = local_click()
        tabs = []
        for _ in range(args.rooms - 1):
            tabs.append(Tab(Guest(server, code), f"/voila/render/{args.game}.ipynb{query}"))
            tabs.append(Guest(server).join(tabs[-1].parts("invitation")[0]["link"][-8:]))
            for tab in tabs[-2:]:
                tab.press("I am ready")
        playing = [others.submit(keep_playing, tab, args.pause, stop, made) for tab in tabs]
        try:
            busy = local_click()
            host = harness.Visit(browser).open(server, args.game, f"{query}&join={code}")
            guest = harness.Visit(browser).page
            guest.goto(host.get_attribute("a.tt-invite", "href") or "")
            harness.be_ready(host, guest)
            guest.wait_for_selector(".tt-plot svg")
            before, start, earlier = usage(server.process.pid), time.monotonic(), len(made)
            times = across([host, guest], args.clicks)
            after, seconds = usage(server.process.pid), time.monotonic() - start
        finally:
            stop.set()
        for one in playing:
            one.result()
    usual = median(times)
    print(f"A local click: {quiet:.0f} ms with no room open, and {busy:.0f} ms beside the rooms.")
    print(
        f"To the other screen: {usual:.0f} ms, which is {usual / quiet:.2f} and {usual / busy:.2f} "
        f"times those. Nine in ten took under {quantiles(times, n=10)[-1]:.0f} ms."
    )
    print(
        f"The other rooms made {(len(made) - earlier) / seconds:.1f} moves a second. The server "
        f"used {(after[0] - before[0]) / seconds:.2f} of a core, and {after[1]:.0f} MB."
    )


if __name__ == "__main__":
    main()
