"""Who has which page open, how many may come in, and when a page's kernel is ended."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from ...hosting.visitor import TEACHER, Visitor
from .limits import STARTING_AT_ONCE, TEACHERS_PAGES, Allowance, Capacity

MAX_PAGES = 4  # for each visitor to a classroom; one more ends their oldest
IDLE_SECONDS = 3 * 3600  # for a page that is open, and that nobody touches


@dataclass
class OpenPage:
    visitor: Visitor
    path: str
    kernel: str = field(default_factory=lambda: str(uuid4()))
    loading: bool = True
    sockets: set[Any] = field(default_factory=set)
    active: float = field(default_factory=time.monotonic)
    allowance: Allowance = field(default_factory=Allowance)

    def touch(self) -> None:
        self.active = time.monotonic()


class Attendance:
    """A page that has had no browser for `patience` seconds is abandoned."""

    def __init__(self, kernels: Any, capacity: Capacity, patience: float) -> None:
        self.kernels = kernels
        self.capacity = capacity
        self.patience = patience
        self.pages: dict[str, OpenPage] = {}  # by kernel, oldest first
        self.starting = asyncio.Semaphore(STARTING_AT_ONCE)
        self._ending: set[asyncio.Task[None]] = set()

    def pupils(self) -> set[str]:
        visitors = [page.visitor for page in self.pages.values()]
        return {one.name for one in visitors} - {v.name for v in visitors if v.role == TEACHER}

    def pages_of(self, visitor: Visitor) -> list[OpenPage]:
        return [page for page in self.pages.values() if page.visitor.name == visitor.name]

    def has_seat_for(self, visitor: Visitor) -> bool:
        seats = self.capacity.seats
        if visitor.role == TEACHER or self.pages_of(visitor):
            return True
        return (seats is None or len(self.pupils()) < seats) and not self._out_of_files(visitor)

    def open(self, visitor: Visitor, path: str) -> OpenPage | None:
        """A place for one more page, or None while the visitor's others are all still loading."""
        own = self.pages_of(visitor)
        too_many = self.capacity.seats is not None and len(own) >= MAX_PAGES
        if own and (too_many or self._out_of_files(visitor)):
            loaded = [page for page in own if not page.loading]
            if not loaded:
                return None
            self.end(min(loaded, key=lambda page: (bool(page.sockets), page.active)))
        page = OpenPage(visitor, path)
        self.pages[page.kernel] = page
        return page

    def _out_of_files(self, visitor: Visitor) -> bool:
        if self.capacity.pages is None:
            return False
        if visitor.role == TEACHER:
            return len(self.pages) >= self.capacity.pages
        pupils = sum([page.visitor.role != TEACHER for page in self.pages.values()])
        return pupils >= self.capacity.pages - TEACHERS_PAGES

    def renew(self, page: OpenPage) -> None:
        """Give up on a page's kernel, and keep its seat for another try."""
        self.end(page)
        page.kernel = str(uuid4())
        self.pages[page.kernel] = page

    def end(self, page: OpenPage) -> None:
        self.pages.pop(page.kernel, None)
        for socket in list(page.sockets):
            socket.close()
        if page.kernel in self.kernels and page.kernel not in map(
            asyncio.Task.get_name, self._ending
        ):
            ending = self.kernels.shutdown_kernel(page.kernel, now=page.loading)
            task = asyncio.create_task(ending, name=page.kernel)
            self._ending.add(task)
            task.add_done_callback(self._ending.discard)

    async def sweep(self) -> None:
        """End the pages that are abandoned, and those whose kernel has died."""
        for page in list(self.pages.values()):
            if page.loading:
                continue
            limit = IDLE_SECONDS if page.sockets else self.patience
            if time.monotonic() - page.active > limit or not await self.alive(page):
                self.end(page)

    async def close(self) -> None:
        for page in list(self.pages.values()):
            self.end(page)
        await asyncio.gather(*self._ending, return_exceptions=True)
        await self.kernels.shutdown_all(now=True)

    async def alive(self, page: OpenPage) -> bool:
        return page.kernel in self.kernels and await self.kernels.get_kernel(page.kernel).is_alive()
