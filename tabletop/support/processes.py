"""Worker processes, which end with their parent."""

import os
import pickle
import shutil
import signal
import sys
import threading
import time
from collections.abc import Callable, Collection, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory
from types import ModuleType
from typing import Any

from . import web_workers
from .errors import TabletopError, whole_number
from .work import finish

IDLE_SECONDS = 60  # after which a worker with nothing to do goes
MAX_JOBS = 1024
PENDING = "_pending_work_items"  # loky's own name
NOT_A_USERS = {"__main__", "tabletop", "widgets", *sys.stdlib_module_names}
IN_BROWSER = sys.platform == "emscripten"


def pack(work: object) -> bytes:
    """With cloudpickle, so that a game or a bot from a notebook cell goes along."""
    import cloudpickle

    for module in [] if IN_BROWSER else _perhaps_edited():
        cloudpickle.register_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(work))
    except Exception as error:
        raise TabletopError(
            f"This game or bot cannot be sent to another process ({error}). Use jobs=1."
        ) from None


def _perhaps_edited() -> list[ModuleType]:
    """A user's modules in a folder that has been written to since this process began.

    A worker that imported them would play by the files, and not by the code that runs here.
    """
    from psutil import Process

    began, files = Process().create_time() - 1, {}  # which is known to about a second
    for name, module in list(sys.modules.items()):
        file = str(vars(module).get("__file__")) if type(module) is ModuleType else ""
        installed = name.partition(".")[0] in NOT_A_USERS or "-packages" in file
        if file.endswith(".py") and not installed and module.__name__ == name:
            files[module] = Path(file)
    edited = {f.parent for f in files.values() if f.exists() and f.stat().st_mtime > began}
    return [module for module, file in files.items() if file.parent in edited]


def check_jobs(jobs: object) -> int | None:
    """None is for as many as there are cores."""
    return None if jobs in (None, -1) else whole_number("jobs", jobs, 1, MAX_JOBS)


def usable_cores() -> int:
    """Follows a container's CPU limit and the process's affinity, not only the hardware."""
    if IN_BROWSER:
        return web_workers.count()
    from joblib import cpu_count

    return int(cpu_count())


def _follow(parent: int, folder: Path) -> None:
    """Ctrl-C is the parent's to answer. If the parent is killed outright, its worker goes too."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(1)

    if os.name == "posix":  # on Windows the parent may be a launcher, and its id never changes
        threading.Thread(target=watch, daemon=True).start()


class Pool:
    def __init__(self, jobs: int) -> None:
        from joblib.externals.loky import ProcessPoolExecutor

        self._scratch = TemporaryDirectory(prefix="tabletop-", ignore_cleanup_errors=True)
        self.folder = Path(self._scratch.name)
        self._progress: list[Path] = []
        self.executor = ProcessPoolExecutor(
            jobs,
            timeout=IDLE_SECONDS,
            initializer=_follow,
            initargs=(os.getpid(), self.folder),
            env={"OPENBLAS_NUM_THREADS": "1"},
        )

    def submit(self, function: Callable[..., Any], *args: Any) -> Future[Any]:
        future: Future[Any] = self.executor.submit(_Result, self.folder, function, *args)
        return future

    def begin(self, work: Callable[..., Generator[float, None, Any]], *plan: Any) -> Future[Any]:
        """Work that yields its share done, which `shares_done` adds up."""
        self._progress.append(self.folder / str(len(self._progress)))
        return self.submit(_told, self._progress[-1], work, *plan)

    def shares_done(self) -> float:
        return sum(file.stat().st_size for file in self._progress if file.exists()) / 100

    def close(self) -> None:
        """Drop whatever is still running."""
        # loky prints a traceback if it is shut down with a call that it has not yet queued.
        # Only its own record is whole, as Ctrl-C can come before `submit` returns.
        # That record is private. Without it the pool still stops, though perhaps noisily.
        given = [item.future for item in list(getattr(self.executor, PENDING, {}).values())]
        patience = time.monotonic() + 2
        while time.monotonic() < patience and not all(f.running() or f.done() for f in given):
            time.sleep(0.01)
        self.executor.shutdown(kill_workers=True)
        self._scratch.cleanup()


class _Result:
    """Goes home as a file's name, and is unpickled there as what the file holds.

    A worker that is killed halfway through a long message would leave loky waiting for ever.
    """

    def __init__(self, folder: Path, function: Callable[..., Any], *args: Any) -> None:
        import cloudpickle

        result = function(*args)
        with NamedTemporaryFile(dir=folder, delete=False) as file:
            cloudpickle.dump(result, file)
        self.path = Path(file.name)

    def __reduce__(self) -> tuple[Any, ...]:
        return _collect, (self.path,)


def _collect(path: Path) -> Any:
    packed = path.read_bytes()
    path.unlink()
    return pickle.loads(packed)


def pool(jobs: int) -> Pool | web_workers.Pool:
    return web_workers.Pool() if IN_BROWSER else Pool(jobs)


def first_done(futures: Collection[Any]) -> set[Any]:
    """Those that have ended, after a short wait for one."""
    if IN_BROWSER:
        time.sleep(0.01)
    return wait(futures, 0 if IN_BROWSER else 0.1, FIRST_COMPLETED).done


def in_background(run: Callable[[], object]) -> None:
    """On a thread. A browser has none, and gives the page its turn whenever `run` sleeps."""
    if IN_BROWSER:
        import asyncio

        asyncio.get_event_loop().call_later(0.1, run)
    else:
        threading.Thread(target=run, daemon=True).start()


def side_by_side(
    work: Callable[..., Generator[float, None, Any]], plans: Sequence[tuple[Any, ...]]
) -> Generator[float, None, list[Any]]:
    """What `work` makes of each plan, in a process for each. Yields their mean share done."""
    workers = pool(len(plans))
    try:
        futures = [workers.begin(work, *plan) for plan in plans]
        while not all(future.done() for future in futures):
            time.sleep(0.1)
            yield workers.shares_done() / len(plans)
        return [future.result() for future in futures]
    finally:
        workers.close()


def _told(progress: Path, work: Callable[..., Generator[float, None, Any]], *plan: Any) -> Any:
    """The size of the file `progress` is the percentage done."""
    with progress.open("wb", buffering=0) as file:
        return finish(work(*plan), lambda share: file.truncate(int(100 * share)))
