"""Runs one experiment at a time in the background, from where it hands its games to all cores."""

import threading
import time
from collections.abc import Callable, Generator
from typing import Any

from tabletop.playtest.simulation.failures import RunError
from tabletop.support.errors import TabletopError
from tabletop.support.processes import in_background
from tabletop.support.web_workers import blocks_page, give_way
from tabletop.support.words import counted
from tabletop.support.work import Job, Pause

from ..kit import blocks as b
from ..kit.frames import Block

LOOK_EVERY = 0.3  # seconds
WARM_UP = 100  # games, which are slow as the workers are still starting
ONE_CORE = (
    "This browser cannot share out the games, so a run uses one core, and the page waits until it "
    "ends. Choose a small size, or use Chrome or Edge."
)
SETTLING = 2.0  # seconds of play before their pace means anything


def time_left(seconds: float) -> str:
    """Coarse, so that it does not flicker."""
    if seconds < 5:
        return "nearly done"
    if seconds < 57:
        return f"about {5 * round(seconds / 5)} seconds left"
    if seconds < 5400:
        return f"about {counted(round(seconds / 60), 'minute')} left"
    return f"about {counted(round(seconds / 3600), 'hour')} left"


class _Waiting(Job[None]):
    def __init__(self, work: Generator[float | Pause, None, None], stop: threading.Event) -> None:
        super().__init__(work)
        self.stop = stop

    def cancel(self) -> None:
        """Goes on waiting, for the games that were finished."""
        self.stop.set()


class Background:
    def __init__(self) -> None:
        self.job: _Waiting | None = None
        self.label = ""
        self.count = (0, 0)
        self.began = (0.0, 0)  # when the pace began to count, and the games done by then

    @property
    def busy(self) -> bool:
        return self.job is not None and self.job.running

    def start(
        self,
        label: str,
        work: Callable[..., Any],
        then: Callable[[Any], object],
        so_far: Callable[[Any], object] | None = None,
    ) -> None:
        """`work` takes `progress` and `cancel`. `then` gets its result, on the page's thread.

        With `so_far`, the work takes that too, for what it has found before it ends.
        """
        if self.busy:
            raise TabletopError(f"{self.label}. Wait for that to end, or stop it first.")
        stop, ended = threading.Event(), list[Any]()
        early: list[Any] = []
        more = {"so_far": early.append} if so_far else {}

        def progress(done: int, total: int) -> None:
            if not stop.is_set():
                if done < self.count[0] or self.count[0] <= min(WARM_UP, total / 50):
                    self.began = time.monotonic(), done
                self.count = done, total
            give_way()

        def run() -> None:
            try:
                ended.append(work(progress=progress, cancel=stop, **more))
            except BaseException as error:
                ended.append(error)

        def wait() -> Generator[float | Pause, None, None]:
            while not ended:
                while so_far and early:
                    so_far(early.pop(0))
                yield self.count[0] / max(1, self.count[1])
                yield Pause(time.monotonic() + LOOK_EVERY)
            if isinstance(ended[0], BaseException):
                if isinstance(ended[0], RunError) and ended[0].results is not None:
                    then(ended[0].results)
                raise ended[0]
            then(ended[0])

        self.label, self.count = label, (0, 0)
        in_background(run)
        self.job = _Waiting(wait(), stop)

    def stop(self) -> None:
        if self.job:
            self.job.cancel()

    def drop(self) -> None:
        """Stop, and forget the result."""
        self.stop()
        self.job = None

    def block(self) -> Block | None:
        done, total = self.count
        label = f"{self.label}: {done:,} of {total:,} games" if total else f"{self.label}…"
        seconds, games = time.monotonic() - self.began[0], done - self.began[1]
        if total and games > 0 and seconds > SETTLING:
            label += f", {time_left(seconds * (total - done) / games)}"
        if blocks_page() and not self.busy:
            return b.text(ONE_CORE, "note")
        return b.progress(self.job, "Stopping…" if self.job and self.job.stop.is_set() else label)
