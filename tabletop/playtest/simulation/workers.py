"""Other processes to play games in: this machine's cores, or a Dask cluster's."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any, Protocol

from ...support.errors import TabletopError, quote
from ...support.processes import pool
from .failures import GameError, RunError

# A result for each game, the seconds that they took, and why the next one failed, if it did.
Batch = tuple[list[Any], float, str]

KEPT = 64  # pieces of work that a worker keeps unpacked, as building a game costs many games
CONNECT_SECONDS = 10
WORKER_SECONDS = 60

_unpacked = threading.local()  # a Dask worker has threads, and a game may keep scratch notes


class Workers(Protocol):
    def count(self) -> int: ...

    def submit(self, packed: bytes, numbers: range) -> Future[Batch]: ...

    def watched(self) -> AbstractContextManager[None]:
        """Turns the loss of the workers into a `RunError`."""

    def close(self) -> None:
        """Drop whatever is still running."""


def timed(work: Callable[[range], list[Any]], numbers: range) -> Batch:
    start = time.perf_counter()
    try:
        results, failure = work(numbers), ""
    except GameError as error:
        results, failure = error.done, str(error)
    return results, time.perf_counter() - start, failure


def _play_packed(packed: bytes, numbers: range) -> Batch:
    import pickle

    kept = vars(_unpacked)
    key: Any = packed
    if key not in kept:
        if len(kept) >= KEPT:
            del kept[next(iter(kept))]
        kept[key] = pickle.loads(packed)
    return timed(kept[key], numbers)


class Cores:
    def __init__(self, jobs: int) -> None:
        self.jobs = jobs
        self.pool = pool(jobs)

    def count(self) -> int:
        return self.jobs

    def submit(self, packed: bytes, numbers: range) -> Future[Batch]:
        return self.pool.submit(_play_packed, packed, numbers)

    @contextmanager
    def watched(self) -> Iterator[None]:
        try:
            yield
        except BrokenExecutor as error:
            raise RunError(
                "A worker process died, perhaps for lack of memory. Try fewer jobs, or jobs=1."
            ) from error

    def close(self) -> None:
        self.pool.close()


class Cluster:
    """The scheduler itself gives a dead worker's games to another."""

    def __init__(self, scheduler: Any) -> None:
        try:
            import distributed
        except ImportError:
            raise TabletopError(
                "A scheduler needs Dask: in a clone of the project, pip install '.[cluster]'."
            ) from None
        dask: Any = distributed
        self.borrowed = isinstance(scheduler, dask.Client)
        address = getattr(scheduler, "scheduler_address", scheduler)
        if not self.borrowed and not (isinstance(address, str) and address.strip()):
            raise TabletopError(
                f"scheduler must be a Dask scheduler's address or a Client, not {quote(scheduler)}."
            )
        try:
            self.client = (
                scheduler
                if self.borrowed
                else dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
            )
        except (OSError, ValueError) as error:
            raise TabletopError(f"No Dask scheduler answers at {quote(address)}: {error}") from None
        self.pool = self.client.get_executor(pure=False)
        self.counted, self.threads = 0.0, 1
        self.last_worked = time.monotonic()
        try:
            self.client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            self.close()
            raise TabletopError("The Dask cluster has no workers.") from None

    def count(self) -> int:
        if time.monotonic() > self.counted + 2:  # workers come and go
            self.counted = time.monotonic()
            self.threads = sum(self.client.nthreads().values())
            if self.threads:
                self.last_worked = self.counted
            elif self.counted > self.last_worked + WORKER_SECONDS:
                raise RunError("The Dask cluster has lost all its workers.")
        return max(1, self.threads)

    @contextmanager
    def watched(self) -> Iterator[None]:
        try:
            yield
        except TabletopError:
            raise
        except Exception as error:  # Dask has many, from cancelled futures to closed sockets
            name = type(error).__name__
            if name == "KilledWorker":
                raise RunError("The same games killed several of Dask's workers.") from error
            if isinstance(error, OSError | CancelledError) or self.client.status != "running":
                raise RunError("The connection to the Dask scheduler was lost.") from error
            raise RunError(f"Dask could not play the games. {name}: {error}") from error

    def submit(self, packed: bytes, numbers: range) -> Future[Batch]:
        future: Future[Batch] = self.pool.submit(_play_packed, packed, numbers)
        return future

    def close(self) -> None:
        with suppress(Exception):  # there may be no scheduler left to tell
            self.pool.shutdown(wait=False)
        if not self.borrowed:
            with suppress(OSError), _without_tracebacks("distributed.client"):
                self.client.close(timeout=CONNECT_SECONDS)


@contextmanager
def _without_tracebacks(logger: str) -> Iterator[None]:
    """Dask logs a long one when a client is closed while it looks for a lost scheduler."""

    def plain(record: logging.LogRecord) -> bool:
        return not record.exc_info

    logging.getLogger(logger).addFilter(plain)
    try:
        yield
    finally:
        logging.getLogger(logger).removeFilter(plain)
