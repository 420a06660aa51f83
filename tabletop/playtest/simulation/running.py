"""Runs numbered games in batches, here or on workers, with progress and a way to stop.

A game depends on its number alone, so the clock decides only where it is played.
"""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeVar

from ...engine.errors import TabletopError, whole_number

if TYPE_CHECKING:
    from concurrent.futures import Future

    from .workers import Batch, Workers

T = TypeVar("T")
Work = Callable[[range], list[T]]  # one result for each game number
Progress = Callable[[int, int], object] | bool | None

BATCH_SECONDS = 0.25
WARM_UP = 0.15  # seconds of play here before judging how long the rest will take
WORTH_SHARING = 2.0  # seconds of work below which starting other processes costs more
QUIET_SECONDS = 2.0  # before progress is shown unasked
MAX_JOBS = 1024


class Cancel(Protocol):
    """A `threading.Event`, for one."""

    def is_set(self) -> bool: ...


class _Task:
    """One piece of work, and its results so far without a gap."""

    def __init__(self, work: Work[Any], n: int) -> None:
        self.work, self.n = work, n
        self.packed = b""
        self.given = 0
        self.size = 1
        self.results: list[Any] = []
        self.early: dict[int, list[Any]] = {}  # batches that overtook another, by first number

    def next_batch(self, workers: int) -> range:
        # Batches shrink towards the end, so that the workers finish together.
        size = max(1, min(self.size, (self.n - self.given) // workers))
        self.given += size
        return range(self.given - size, self.given)

    def take(self, numbers: range, results: list[Any], seconds: float) -> None:
        fitting = int(BATCH_SECONDS * len(numbers) / (seconds + 1e-9))
        self.size = max(1, min(8 * len(numbers), fitting))
        self.early[numbers.start] = results
        while len(self.results) in self.early:
            self.results += self.early.pop(len(self.results))


class Run:
    """One experiment's workers and progress. Once `cancelled`, it plays no more."""

    def __init__(
        self,
        jobs: int | None = None,
        scheduler: Any = None,
        progress: Progress = None,
        cancel: Cancel | None = None,
    ) -> None:
        self.jobs = None if jobs in (None, -1) else whole_number("jobs", jobs, 1, MAX_JOBS)
        if sys.platform == "emscripten":
            self.jobs = 1
        self.scheduler = scheduler
        self.progress = _Counter(progress is True) if progress in (None, True) else progress
        self.cancel = cancel
        self.cancelled = False
        self.total = 0  # the games that the whole experiment expects to play
        self._done = 0
        self._seconds = 0.0  # played in this process
        self._workers: Workers | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._workers:
            self._workers.close()
        if isinstance(self.progress, _Counter):
            self.progress.end(self.cancelled)

    def play(self, work: Work[T], n: int) -> list[T]:
        return self.play_all([(work, n)])[0]

    def play_all(
        self, works: Sequence[tuple[Work[Any], int]], counts_as: int | None = None
    ) -> list[list[Any]]:
        """The results of each work. They advance together, so a stop leaves some of each.

        `counts_as` is their part of `total`, where that was set before their number was known.
        """
        tasks = [_Task(work, n) for work, n in works]
        games = sum(task.n for task in tasks)
        before, part = self._done, games if counts_as is None else counts_as
        self.total = max(self.total, before + part)

        def tell() -> None:
            done = sum(len(task.results) for task in tasks)
            self._done = before + (part * done // games if games else part)
            if callable(self.progress):
                self.progress(self._done, self.total)

        try:
            self._play_here(tasks, tell)
            if _next(tasks) and not self._stopped():
                self._share(tasks, tell)
            if not games and not self.cancelled:
                tell()
        except KeyboardInterrupt:
            self.cancelled = True
        return [task.results for task in tasks]

    def _stopped(self) -> bool:
        self.cancelled |= self.cancel is not None and self.cancel.is_set()
        return self.cancelled

    def _play_here(self, tasks: list[_Task], tell: Callable[[], None]) -> None:
        while (task := _next(tasks)) and not self._stopped() and not self._worth_sharing():
            numbers, start = task.next_batch(1), time.perf_counter()
            results = task.work(numbers)
            seconds = time.perf_counter() - start
            self._seconds += seconds
            task.take(numbers, results, seconds)
            tell()

    def _worth_sharing(self) -> bool:
        if self._workers or self.scheduler is not None:
            return True
        left = self._seconds * (self.total - self._done) / max(1, self._done)
        if self.jobs is None and self._seconds > WARM_UP and left > WORTH_SHARING:
            from .workers import usable_cores

            self.jobs = usable_cores()
        return self.jobs is not None and self.jobs > 1

    def _share(self, tasks: list[_Task], tell: Callable[[], None]) -> None:
        from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, wait

        from .workers import Cluster, Cores, pack

        for one in tasks:
            one.packed = pack(one.work)
        if not self._workers:
            local = self.scheduler is None
            self._workers = Cores(self.jobs or 1) if local else Cluster(self.scheduler)
        flying: dict[Future[Batch], tuple[_Task, range]] = {}
        try:
            while (flying or _next(tasks)) and not self._stopped():
                workers = self._workers.count()
                while len(flying) < 2 * workers and (task := _next(tasks)):
                    numbers = task.next_batch(2 * workers)
                    flying[self._workers.submit(task.packed, numbers)] = task, numbers
                for future in wait(flying, 0.1, FIRST_COMPLETED).done:
                    task, numbers = flying.pop(future)
                    task.take(numbers, *future.result())
                    tell()
        except BrokenExecutor as error:
            raise TabletopError(
                "A worker process died, perhaps for lack of memory. Try fewer jobs, or jobs=1."
            ) from error


def _next(tasks: list[_Task]) -> _Task | None:
    waiting = [task for task in tasks if task.given < task.n]
    return min(waiting, key=lambda task: task.given / task.n, default=None)


class _Counter:
    """Progress on standard error, once a run has proved long, where somebody is watching."""

    def __init__(self, always: bool) -> None:
        self.live = sys.stderr.isatty() or "ipykernel" in sys.modules
        self.due = time.monotonic() + QUIET_SECONDS if self.live or always else float("inf")
        self.shown = False
        self.line = "0 games"

    def __call__(self, done: int, total: int) -> None:
        self.line = f"{done:,} of {total:,} games"
        if time.monotonic() >= self.due:
            self.due, self.shown = time.monotonic() + (0.25 if self.live else 5), True
            print(self.line, end="\r" if self.live else "\n", file=sys.stderr, flush=True)

    def end(self, cancelled: bool) -> None:
        if cancelled:
            print(f"Stopped after {self.line}. The finished games are kept.", file=sys.stderr)
        elif self.shown:
            print(self.line, file=sys.stderr)
