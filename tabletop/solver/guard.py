"""What a solve looks out for as it goes: its memory, and luck that it cannot count."""

import random
import sys

from ..engine.declared.advice import outside_luck
from ..support.errors import TooLargeError, UnsoundError

MAX_BYTES = 1_400_000_000
BLOCK = 80  # about the bytes of one of Python's objects


def _memory() -> int:
    if sys.platform == "emscripten":  # which has no processes to measure
        return BLOCK * sys.getallocatedblocks()
    from psutil import Process

    return int(Process().memory_info().rss)


class Guard:
    def __init__(self) -> None:
        self._memory, self._checks = _memory(), 0
        self.resume()

    def resume(self) -> None:
        """After a pause, in which anything may have used `random`."""
        self._luck = random.getstate()

    def check(self, listed: str, still_needed: int = 0) -> None:
        if random.getstate() != self._luck:
            raise UnsoundError(outside_luck([]))
        self._checks += 1
        if self._checks % 4 == 0 and _memory() - self._memory + still_needed > MAX_BYTES:
            raise TooLargeError(f"{listed} fill the {MAX_BYTES / 1e9:g} GB that a solve may use.")
