"""Worker processes, which end with their parent."""

import os
import signal
import threading
import time
from typing import Any

from .errors import TabletopError

IDLE_SECONDS = 60  # after which a worker with nothing to do goes


def pack(work: object) -> bytes:
    """With cloudpickle, so that a game or a bot from a notebook cell goes along."""
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps(work))
    except Exception as error:
        raise TabletopError(
            f"This game or bot cannot be sent to another process ({error}). Use jobs=1."
        ) from None


def usable_cores() -> int:
    """Follows a container's CPU limit and the process's affinity, not only the hardware."""
    from joblib import cpu_count

    return int(cpu_count())


def _follow(parent: int) -> None:
    """Ctrl-C is the parent's to answer. If the parent is killed outright, its worker goes too."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.name == "posix":  # on Windows the parent may be a launcher, and its id never changes
        threading.Thread(target=watch, daemon=True).start()


def pool(jobs: int) -> Any:
    from joblib.externals.loky import ProcessPoolExecutor

    return ProcessPoolExecutor(
        jobs,
        timeout=IDLE_SECONDS,
        initializer=_follow,
        initargs=(os.getpid(),),
        env={"OPENBLAS_NUM_THREADS": "1"},
    )
