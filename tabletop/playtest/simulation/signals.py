"""Turns Ctrl-C and SIGTERM into an orderly stop, for as long as a run lasts."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

USUAL: dict[int, Any] = {signal.SIGINT: signal.default_int_handler, signal.SIGTERM: signal.SIG_DFL}


@contextmanager
def catching(caught: Callable[[int], None]) -> Iterator[None]:
    """Leaves a program's own handlers alone. A second signal has its usual effect."""
    ours = threading.current_thread() is threading.main_thread() and sys.platform != "emscripten"
    taken = [number for number in USUAL if ours and signal.getsignal(number) == USUAL[number]]

    def handle(number: int, _: object) -> None:
        signal.signal(number, USUAL[number])
        caught(number)

    for number in taken:
        signal.signal(number, handle)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, USUAL[number])
