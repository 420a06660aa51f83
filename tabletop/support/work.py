"""Long work, cut into slices that the browser asks for one by one.

So a page answers clicks while it works, with no thread, and stops when nobody is looking.
"""

import time
from collections.abc import Generator
from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")

SLICE = 0.08  # seconds


class Pause(NamedTuple):
    """Yielded by work that should rest until `time.monotonic()` reaches `until`."""

    until: float


class Job(Generic[T]):
    """Runs a generator that yields the share done. It runs only while a block holds it."""

    def __init__(self, work: Generator[float | Pause, None, T]) -> None:
        self.work = work
        self.share = 0.0
        self.due = 0.0
        self.running = True
        self.result: T | None = None

    def advance(self, seconds: float = SLICE) -> None:
        stop = time.monotonic() + seconds
        try:
            while self.running and self.due <= time.monotonic() < stop:
                step = next(self.work)
                if isinstance(step, Pause):
                    self.due = step.until
                else:
                    self.share = step
        except StopIteration as end:
            self.running, self.result = False, end.value
        except BaseException:
            self.running = False
            raise

    def cancel(self) -> None:
        """Ends the work where it last yielded, so its `finally` blocks run."""
        self.running = False
        self.work.close()


def finish(work: Generator[Any, None, T]) -> T:
    """Run sliced work to its end, for a caller that can wait."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: T = end.value
            return result
