"""Runs one experiment at a time on a thread, which hands its games to all cores."""

import threading
import time
from collections.abc import Callable, Generator
from typing import Any

from tabletop.engine.errors import TabletopError
from tabletop.playtest.simulation.failures import RunError

from ..kit import blocks as b
from ..kit.jobs import Job, Pause
from ..kit.page import Block

LOOK_EVERY = 0.3  # seconds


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

    @property
    def busy(self) -> bool:
        return self.job is not None and self.job.running

    def start(self, label: str, work: Callable[..., Any], then: Callable[[Any], object]) -> None:
        """`work` takes `progress` and `cancel`. `then` gets its result, on the page's thread."""
        if self.busy:
            raise TabletopError(f"{self.label}. Wait for that to end, or stop it first.")
        stop, ended = threading.Event(), list[Any]()

        def progress(done: int, total: int) -> None:
            if not stop.is_set():
                self.count = done, total

        def run() -> None:
            try:
                ended.append(work(progress=progress, cancel=stop))
            except Exception as error:
                ended.append(error)

        def wait() -> Generator[float | Pause, None, None]:
            while thread.is_alive():
                yield self.count[0] / max(1, self.count[1])
                yield Pause(time.monotonic() + LOOK_EVERY)
            if isinstance(ended[0], Exception):
                if isinstance(ended[0], RunError) and ended[0].results is not None:
                    then(ended[0].results)
                raise ended[0]
            then(ended[0])

        self.label, self.count = label, (0, 0)
        thread = threading.Thread(target=run, daemon=True)
        thread.start()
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
        return b.progress(self.job, "Stopping…" if self.job and self.job.stop.is_set() else label)
