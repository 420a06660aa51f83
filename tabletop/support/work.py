"""Long work is a generator that yields how far it has got.

A page runs it as a `Job`, a slice at a time, so it answers clicks with no thread and stops when
nobody is looking. A caller that can wait uses `finish`, with a `Meter` for whoever is watching.
"""

import sys
import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing
from typing import Any, Generic, NamedTuple, Self, TypeVar

T = TypeVar("T")

# A function to be told how far the work has got, False for silence, or None for a bar where
# somebody is watching. True draws the bar in a log too.
Progress = Callable[..., object] | bool | None

SLICE = 0.08  # seconds
QUIET = 2.0  # seconds before a bar is drawn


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


def finish(work: Generator[Any, None, T], tell: Callable[[Any], object] | None = None) -> T:
    """Run work to its end. `tell` is given all that it yields, and may raise to stop it."""
    with closing(work):
        while True:
            try:
                step = next(work)
            except StopIteration as end:
                result: T = end.value
                return result
            if tell:
                tell(step)


def mapped(work: Generator[Any, None, T], share: Callable[[Any], Any]) -> Generator[Any, None, T]:
    """The same work, yielding `share` of what it yields, as a part of some larger work."""
    while True:
        try:
            step = next(work)
        except StopIteration as end:
            result: T = end.value
            return result
        yield share(step)


class Meter:
    """Passes progress on to a caller's function, or else draws it once the work has proved long."""

    def __init__(self, progress: Progress, unit: str) -> None:
        self.progress, self.unit = progress, unit
        self.in_notebook = "ipykernel" in sys.modules or sys.platform == "emscripten"
        self.live = self.in_notebook or sys.stderr.isatty()
        self.draws = progress is True or (progress is None and self.live)
        self.due = time.monotonic() + QUIET
        self.bar: Any = None

    def __call__(self, done: float, *total: float) -> None:
        if callable(self.progress):
            self.progress(done, *total)
        elif self.draws and time.monotonic() >= self.due:
            if self.bar is None:
                self.bar = self._open(done, *total)
            self.bar.total = total[0] if total else None
            self.bar.update(done - self.bar.n)

    def _open(self, done: float, total: float | None = None) -> Any:
        from tqdm import tqdm

        class Bar(tqdm):  # type: ignore[type-arg]
            monitor_interval = 0  # a browser's Python has no threads

        Bar.set_lock(threading.RLock())  # its own lock would start a process on macOS
        # A notebook paints standard error red, and a command keeps standard output for its answer.
        stream = sys.stdout if self.in_notebook else sys.stderr
        pause = 0.25 if self.live else 5
        return Bar(
            total=total,
            initial=done,
            unit=f" {self.unit}",
            file=stream,
            mininterval=pause,
            leave=False,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.bar is not None:
            self.bar.close()
