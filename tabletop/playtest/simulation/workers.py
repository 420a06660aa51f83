"""Other processes to play games in: this machine's cores, or a Dask cluster's."""

import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Protocol

from ...engine.errors import TabletopError, quote

Batch = tuple[list[Any], float]  # a result for each game, and the seconds that they took

KEPT = 64  # pieces of work that a worker keeps unpacked, as building a game costs many games
PENDING = "_pending_work_items"  # loky's own name
CONNECT_SECONDS = 10
WORKER_SECONDS = 60
IDLE_SECONDS = 60  # after which a worker whose parent was killed goes too

_unpacked = threading.local()  # a Dask worker has threads, and a game may keep scratch notes


class Workers(Protocol):
    def count(self) -> int: ...

    def submit(self, packed: bytes, numbers: range) -> Future[Batch]: ...

    def close(self) -> None:
        """Drop whatever is still running."""


def timed(work: Callable[[range], list[Any]], numbers: range) -> Batch:
    start = time.perf_counter()
    return work(numbers), time.perf_counter() - start


def pack(work: object) -> bytes:
    """With cloudpickle, so that a game or a bot from a notebook cell goes along."""
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps(work))
    except Exception as error:
        raise TabletopError(
            f"This game or bot cannot be sent to another process ({error}). Use jobs=1."
        ) from None


def _play_packed(packed: bytes, numbers: range) -> Batch:
    import pickle

    kept = vars(_unpacked)
    key: Any = packed
    if key not in kept:
        if len(kept) >= KEPT:
            del kept[next(iter(kept))]
        kept[key] = pickle.loads(packed)
    return timed(kept[key], numbers)


def usable_cores() -> int:
    """Follows a container's CPU limit and the process's affinity, not only the hardware."""
    from joblib import cpu_count

    return int(cpu_count())


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


class Cores:
    def __init__(self, jobs: int) -> None:
        from joblib.externals.loky import ProcessPoolExecutor

        self.jobs = jobs
        self.pool = ProcessPoolExecutor(
            jobs,
            timeout=IDLE_SECONDS,
            initializer=_leave_ctrl_c_to_the_parent,
            env={"OPENBLAS_NUM_THREADS": "1"},
        )

    def count(self) -> int:
        return self.jobs

    def submit(self, packed: bytes, numbers: range) -> Future[Batch]:
        future: Future[Batch] = self.pool.submit(_play_packed, packed, numbers)
        return future

    def close(self) -> None:
        # loky prints a traceback if it is shut down with a batch that it has not yet queued.
        # Only its own record is whole, as Ctrl-C can come before `submit` returns.
        # That record is private. Without it the pool still stops, though perhaps noisily.
        given = [item.future for item in list(getattr(self.pool, PENDING, {}).values())]
        patience = time.monotonic() + 2
        while time.monotonic() < patience and not all(f.running() or f.done() for f in given):
            time.sleep(0.01)
        self.pool.shutdown(kill_workers=True)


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
        try:
            self.client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            self.close()
            raise TabletopError("The Dask cluster has no workers.") from None

    def count(self) -> int:
        if time.monotonic() > self.counted + 2:  # workers come and go
            self.counted = time.monotonic()
            self.threads = max(1, sum(self.client.nthreads().values()))
        return self.threads

    def submit(self, packed: bytes, numbers: range) -> Future[Batch]:
        future: Future[Batch] = self.pool.submit(_play_packed, packed, numbers)
        return future

    def close(self) -> None:
        self.pool.shutdown(wait=False)
        if not self.borrowed:
            self.client.close()
