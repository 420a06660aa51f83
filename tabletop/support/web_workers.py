"""What stands in for processes on the static site, whose Python has none: Web Workers.

Work that waits for them is set aside by the browser, at each `time.sleep`, so its page answers.
"""

import pickle
import sys
import time
from collections.abc import Callable, Generator
from concurrent.futures import BrokenExecutor, Future
from importlib import import_module
from typing import Any

from .work import finish

TURN = 0.1  # seconds of work, after which the page has its turn

_due = 0.0
_pool: Any = None  # the page's, from pool.mjs


def take_pool(pool: Any) -> None:
    global _pool
    _pool = pool


def count() -> int:
    """One in the editor, and in a browser that cannot set work aside."""
    return int(_pool.cores) if _pool and import_module("pyodide.ffi").can_run_sync() else 1


def blocks_page() -> bool:
    return bool(_pool and _pool.blocks)


def give_way() -> None:
    """Long work in a page's own Python calls this often, so that the page gets its turn."""
    global _due
    if sys.platform == "emscripten" and time.monotonic() > _due:
        time.sleep(0)
        _due = time.monotonic() + TURN


class Pool:
    """Like a pool of processes. Its workers outlast it, as they are slow to start."""

    def __init__(self) -> None:
        self.calls: list[Any] = []

    def submit(self, function: Callable[..., Any], *args: Any) -> Future[Any]:
        future: Future[Any] = Future()

        def ended(call: Any) -> None:
            if call.exception():
                future.set_exception(BrokenExecutor(call.exception()))
                return
            result, error = pickle.loads(call.result().to_bytes())
            if error:
                future.set_exception(error)
            else:
                future.set_result(result)

        task = pickle.dumps((sys.path, pickle.dumps((function, args))))
        self.calls = [call for call in self.calls if not call.ended]
        self.calls.append(call := _pool.call(import_module("pyodide.ffi").to_js(task)))
        import_module("asyncio").ensure_future(call.answer).add_done_callback(ended)
        return future

    begin = submit  # a worker runs a generator to its end

    def shares_done(self) -> float:
        return float(sum(call.share for call in self.calls))

    def close(self) -> None:
        for call in self.calls:
            call.drop()


def carry_out(task: bytes, tell: Callable[[float], object]) -> bytes:
    """In a worker. `tell` is given the share done, if the task is a generator."""
    from cloudpickle import dumps

    sys.path[:], packed = pickle.loads(task)
    try:
        function, args = pickle.loads(packed)
        result = function(*args)
        return bytes(
            dumps((finish(result, tell) if isinstance(result, Generator) else result, None))
        )
    except Exception as error:
        return bytes(dumps((None, error)))
