"""How many pages the system has open files for, and how much one page may send."""

import sys
import time
from contextlib import suppress
from typing import NamedTuple

from ...support.errors import TabletopError

STARTING_AT_ONCE = 4  # kernels; the others queue, as more at once would be no quicker
FILES_A_PAGE = 21  # 15 for its kernel, and a browser's six connections
FILES_SPARE = 30 + 10 * STARTING_AT_ONCE
FILES_WANTED = (65_536, 24_576, 10_240, 4_096, 1_024)  # macOS refuses more than its own maximum
WINDOWS_SOCKETS = 512  # that Python's loop can watch there. One more stops the server
SOCKETS_A_PAGE = 12  # 6 for its kernel, and a browser's six connections
SOCKETS_SPARE = 8 + 6 * STARTING_AT_ONCE
TEACHERS_PAGES = 2  # the dashboard and the projector

MAX_MESSAGE = 16_000_000  # bytes; the pages' own limits are lower
MAX_LESSON_MESSAGE = 1_000_000
MESSAGES_A_SECOND = 30
BURST = 300
BYTES_AS_A_MESSAGE = 50_000  # so a long one counts as several


class Capacity(NamedTuple):
    seats: int | None  # for pupils; None without a classroom
    pages: int | None  # None where the system sets no limit that can be read
    files: int | None


def make_room(seats: int | None) -> Capacity:
    """Raise the limit on open files as far as it goes, and admit no more than it allows."""
    if sys.platform == "win32":
        pages = (WINDOWS_SOCKETS - SOCKETS_SPARE) // SOCKETS_A_PAGE
        return Capacity(seats and min(seats, pages - TEACHERS_PAGES), pages, None)
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return Capacity(seats, None, None)
    for wanted in FILES_WANTED:
        with suppress(ValueError, OSError):
            limit = max(soft, wanted if hard == resource.RLIM_INFINITY else min(wanted, hard))
            resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
            soft = limit
            break
    pages = (soft - FILES_SPARE) // FILES_A_PAGE
    if pages <= (TEACHERS_PAGES if seats else 0):
        raise TabletopError(f"This system allows only {soft} open files. Raise `ulimit -Hn`.")
    return Capacity(seats and min(seats, pages - TEACHERS_PAGES), pages, soft)


class Allowance:
    """A page that sends too fast is made to wait, so nothing that it sends is dropped."""

    def __init__(self) -> None:
        self.left = float(BURST)
        self.since = time.monotonic()

    def spend(self, size: int) -> float:
        """The seconds that a message of this many bytes must wait."""
        now = time.monotonic()
        self.left = min(BURST, self.left + (now - self.since) * MESSAGES_A_SECOND)
        self.left -= 1 + size // BYTES_AS_A_MESSAGE
        self.since = now
        return max(0.0, -self.left / MESSAGES_A_SECOND)
