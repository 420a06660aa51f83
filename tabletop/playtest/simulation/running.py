"""Runs numbered games in batches, here or on workers, with progress and a way to stop.

A game depends on its number alone, so the clock decides only where it is played.
"""

from __future__ import annotations

import signal
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeVar

from ...support.errors import TabletopError
from ...support.processes import IN_BROWSER, check_jobs, first_done, pack, usable_cores
from ...support.work import Meter, Progress
from .failures import GameError, RunError, TerminatedError
from .signals import catching

if TYPE_CHECKING:
    from concurrent.futures import Future

    from .journal import Journal
    from .workers import Batch, Workers

T = TypeVar("T")
Work = Callable[[range], list[T]]  # one result for each game number

TRIED_OF_OLDER = 12  # kept games, as a slightly different bot plays many just the same
BATCH_SECONDS = 0.25
WARM_UP = 0.15  # seconds of play here before judging how long the rest will take
WORTH_SHARING = 2.0  # seconds of work below which starting other processes costs more


class Cancel(Protocol):
    """A `threading.Event`, for one."""

    def is_set(self) -> bool: ...


class _Task:
    """One piece of work, and its results so far without a gap."""

    def __init__(self, work: Work[Any], n: int, number: int, journal: Journal | None) -> None:
        self.work, self.n, self.number, self.journal = work, n, number, journal
        self.packed = b""
        self.size = 1
        self.results: list[Any] = journal.kept.pop(number, [])[:n] if journal else []
        self.given = len(self.results)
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
            batch = self.early.pop(len(self.results))
            self.results += batch
            if self.journal:
                self.journal.add(self.number, len(self.results) - len(batch), batch)

    def check_kept(self) -> None:
        """Kept games are only good if the rules and the bots would still play them so."""
        kept, older = len(self.results), self.journal is not None and self.journal.is_older
        first = max(0, kept - (TRIED_OF_OLDER if older else 1))
        if not kept or self.work(range(first, kept)) == self.results[first:]:
            return
        if not (self.journal and older):
            raise TabletopError(
                "The rules or the bots have changed since the kept games were played, so this "
                "run cannot go on from them. Start it afresh."
            )
        self.results, self.given = [], 0
        self.journal.pass_over_the_rest()


class Run:
    """One experiment's workers and progress. Once `cancelled`, it plays no more.

    Whatever stops it, `play` returns the finished games. Pass what is made of them to `outcome`.
    """

    def __init__(
        self,
        jobs: int | None = None,
        scheduler: Any = None,
        progress: Progress = None,
        cancel: Cancel | None = None,
        journal: Journal | None = None,
    ) -> None:
        self.jobs = check_jobs(jobs)
        if IN_BROWSER and self.jobs:
            self.jobs = min(self.jobs, usable_cores())
        self.scheduler = scheduler
        self.meter = Meter(progress, "games")
        self.cancel = cancel
        self.journal = journal
        self.cancelled = False
        self.failure: RunError | None = None  # why it was cancelled, if nobody asked for that
        self.total = 0  # the games that the whole experiment expects to play
        self._done = 0
        self._seconds = 0.0  # played in this process
        self._workers: Workers | None = None
        self._tasks = 0
        self._playing = False
        self._stack = ExitStack()

    def __enter__(self) -> Self:
        self._stack.enter_context(self.meter)
        self._stack.enter_context(catching(self._signalled))
        return self

    def __exit__(self, *_: object) -> None:
        with self._stack:
            if self._workers:
                self._workers.close()
        if self.cancelled and not self.failure and self.meter.progress in (None, True):
            played = f"{self._done:,} of {self.total:,} games"
            print(f"Stopped after {played}. The finished games are kept.", file=sys.stderr)

    def _signalled(self, number: int) -> None:
        self.cancelled = True
        if number == signal.SIGTERM:
            self.failure = TerminatedError("The run was told to stop (SIGTERM).")
        if self._playing:  # one game may be long. Between games, the caller's sums can finish.
            raise KeyboardInterrupt

    def outcome(self, results: T) -> T:
        """The results of a run that ended or was stopped. A failed run's go with its error."""
        if self.failure:
            self.failure.results = results
            raise self.failure
        return results

    def play(self, work: Work[T], n: int) -> list[T]:
        return self.play_all([(work, n)])[0]

    def play_all(
        self,
        works: Sequence[tuple[Work[Any], int]],
        counts_as: int | None = None,
        so_far: Callable[[list[list[Any]]], object] | None = None,
    ) -> list[list[Any]]:
        """The results of each work. They advance together, so a stop leaves some of each.

        `counts_as` is their part of `total`, where that was set before their number was known.
        `so_far` is shown the results after an eighth, a quarter and a half of the games.
        """
        tasks = [_Task(*one, self._tasks + at, self.journal) for at, one in enumerate(works)]
        self._tasks += len(tasks)
        games = sum(task.n for task in tasks)
        before, part = self._done, games if counts_as is None else counts_as
        self.total = max(self.total, before + part)
        due = games / 8

        def tell() -> None:
            nonlocal due
            done = sum(len(task.results) for task in tasks)
            self._done = before + (part * done // games if games else part)
            self.meter(self._done, self.total)
            if so_far and due <= done < 0.75 * games:
                due = 2 * done
                so_far([list(task.results) for task in tasks])

        with self._stoppable():
            for task in tasks:
                task.check_kept()
            self._play_here(tasks, tell)
            if _next(tasks) and not self._stopped():
                self._share(tasks, tell)
            if not self.cancelled:
                tell()
        return [task.results for task in tasks]

    def follow(self, work: Iterable[float], counts_as: int) -> None:
        """Work other than games, done here, that yields its share done. It can be stopped too."""
        before = self._done
        with self._stoppable():
            for share in work:
                self._done = before + int(share * counts_as)
                self.meter(self._done, self.total)
                if self._stopped():
                    break

    @contextmanager
    def _stoppable(self) -> Iterator[None]:
        """Ctrl-C or a failure ends the block, and the run with it."""
        try:
            self._playing = True
            yield
        except KeyboardInterrupt:
            self.cancelled = True
        except RunError as error:
            self.cancelled, self.failure = True, error
        finally:
            self._playing = False

    def _stopped(self) -> bool:
        self.cancelled |= self.cancel is not None and self.cancel.is_set()
        return self.cancelled

    def _play_here(self, tasks: list[_Task], tell: Callable[[], None]) -> None:
        while (task := _next(tasks)) and not self._stopped() and not self._worth_sharing():
            numbers, start = task.next_batch(1), time.perf_counter()
            try:
                results = task.work(numbers)
            except GameError as error:
                task.take(numbers, error.done, BATCH_SECONDS)
                raise
            seconds = time.perf_counter() - start
            self._seconds += seconds
            task.take(numbers, results, seconds)
            tell()

    def _worth_sharing(self) -> bool:
        if self._workers or self.scheduler is not None:
            return True
        left = self._seconds * (self.total - self._done) / max(1, self._done)
        if self.jobs is None and self._seconds > WARM_UP and left > WORTH_SHARING:
            self.jobs = usable_cores()
        return self.jobs is not None and self.jobs > 1

    def _share(self, tasks: list[_Task], tell: Callable[[], None]) -> None:
        from .workers import Cluster, Cores

        for one in tasks:
            one.packed = pack(one.work)
        if not self._workers:
            local = self.scheduler is None
            self._workers = Cores(self.jobs or 1) if local else Cluster(self.scheduler)
        workers = self._workers
        flying: dict[Future[Batch], tuple[_Task, range]] = {}
        # After a game fails, the batches under way come home, so that all before it are kept.
        failed: dict[tuple[int, int], GameError] = {}
        while (flying or (_next(tasks) and not failed)) and not self._stopped():
            with workers.watched():
                count = workers.count()
                while not failed and len(flying) < 2 * count and (task := _next(tasks)):
                    numbers = task.next_batch(2 * count)
                    flying[workers.submit(task.packed, numbers)] = task, numbers
            ended = first_done(flying)
            for future in sorted(ended, key=lambda one: one.cancelled() or bool(one.exception())):
                task, numbers = flying.pop(future)
                with workers.watched():
                    results, seconds, error = future.result()
                task.take(numbers, results, seconds)
                if error:
                    failed[task.number, numbers.start] = GameError(error)
                tell()
        if failed:
            raise failed[min(failed)]


def _next(tasks: list[_Task]) -> _Task | None:
    waiting = [task for task in tasks if task.given < task.n]
    return min(waiting, key=lambda task: task.given / task.n, default=None)
