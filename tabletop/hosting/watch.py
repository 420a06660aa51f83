"""How a page learns that another process has changed something."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from .database import StorageError


class Watch:
    """Calls `look` every so many seconds, and `changed` whenever it gives something new.

    It runs on the kernel's own loop, between a page's actions, so it needs no lock, and the
    browser is sent nothing until there is news. Where no loop runs, call `check`.
    """

    def __init__(
        self, look: Callable[[], object], changed: Callable[[], object], every: float
    ) -> None:
        self.look, self.changed, self.every = look, changed, every
        self._seen: object = None
        self._timer: asyncio.TimerHandle | None = None
        self._wait()

    def check(self) -> None:
        try:
            now = self.look()
        except StorageError as error:
            now = str(error)
        if now != self._seen:
            self._seen = now
            self.changed()

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _wait(self) -> None:
        with suppress(RuntimeError):
            self._timer = asyncio.get_running_loop().call_later(self.every, self._ring)

    def _ring(self) -> None:
        self._wait()
        self.check()
