"""Who has which page open, how many may come in, and when a page's kernel is ended."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

MAX_PAGES = 4  # for each visitor to a classroom; one more ends their oldest
IDLE_SECONDS = 3 * 3600  # for a page that is open, and that nobody touches


@dataclass
class OpenPage:
    visitor: str
    kernel: str = field(default_factory=lambda: str(uuid4()))
    loading: bool = True
    sockets: set[Any] = field(default_factory=set)
    active: float = field(default_factory=time.monotonic)

    def touch(self) -> None:
        self.active = time.monotonic()


class Room:
    """`seats` is the most visitors at once, or None for no limit. A page that has had no browser
    for `patience` seconds is abandoned.
    """

    def __init__(self, kernels: Any, seats: int | None, patience: float) -> None:
        self.kernels = kernels
        self.seats = seats
        self.patience = patience
        self.pages: dict[str, OpenPage] = {}  # by kernel, oldest first
        self._ending: set[asyncio.Task[None]] = set()

    def visitors(self) -> set[str]:
        return {page.visitor for page in self.pages.values()}

    def has_seat_for(self, visitor: str) -> bool:
        return self.seats is None or len(self.visitors() - {visitor}) < self.seats

    def open(self, visitor: str) -> OpenPage | None:
        """A place for one more page, or None while the visitor's others are all still loading."""
        own = [page for page in self.pages.values() if page.visitor == visitor]
        if self.seats is not None and len(own) >= MAX_PAGES:
            loaded = [page for page in own if not page.loading]
            if not loaded:
                return None
            self.end(min(loaded, key=lambda page: (bool(page.sockets), page.active)))
        page = OpenPage(visitor)
        self.pages[page.kernel] = page
        return page

    def end(self, page: OpenPage) -> None:
        if self.pages.pop(page.kernel, None):
            for socket in list(page.sockets):
                socket.close()
            if page.kernel in self.kernels:
                task = asyncio.ensure_future(self.kernels.shutdown_kernel(page.kernel))
                self._ending.add(task)
                task.add_done_callback(self._ending.discard)

    async def sweep(self) -> None:
        """End the pages that are abandoned, and those whose kernel has died."""
        for page in list(self.pages.values()):
            if page.loading:
                continue
            limit = IDLE_SECONDS if page.sockets else self.patience
            if time.monotonic() - page.active > limit or not await self._alive(page):
                self.end(page)

    async def close(self) -> None:
        for page in list(self.pages.values()):
            self.end(page)
        await asyncio.gather(*self._ending, return_exceptions=True)
        await self.kernels.shutdown_all(now=True)

    async def _alive(self, page: OpenPage) -> bool:
        return page.kernel in self.kernels and await self.kernels.get_kernel(page.kernel).is_alive()
