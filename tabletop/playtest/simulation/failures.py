"""What ends a run early, other than being asked to, and how its finished games get out."""

from collections.abc import Callable, Sequence
from traceback import extract_tb
from typing import Any, TypeVar

from ...bots.base import Bot
from ...support.errors import TabletopError, UnsoundError, explain, file_of, own_frame

T = TypeVar("T")


class RunError(TabletopError):
    """A run could not go on. `results` is what it would have returned had it been stopped."""

    results: Any = None


class TerminatedError(RunError):
    """SIGTERM, as from a job queue or a shutdown."""


class GameError(RunError):
    """The rules or a bot raised. `done` holds the results before it in its batch."""

    def __init__(self, message: str, done: Sequence[Any] = ()) -> None:
        super().__init__(message)
        self.done = list(done)


def cause(error: Exception) -> str:
    """An error in a line, with its place, as a worker's traceback does not reach the user."""
    if isinstance(error, TabletopError):
        return explain(error).rstrip(".")
    frame = own_frame(error) or extract_tb(error.__traceback__)[-1]
    place = f"in {frame.name} at line {frame.lineno} of {file_of(frame)}"
    return f"{type(error).__name__}: {error}, {place}"


def each_game(
    play: Callable[[int], T], numbers: range, seed_of: Callable[[int], int], bots: Sequence[Bot]
) -> list[T]:
    """`play` for each number. If one raises, the error names its seed and holds those before."""
    done: list[T] = []
    try:
        for number in numbers:
            done.append(play(number))
    except UnsoundError:  # which is no one game's fault
        raise
    except Exception as error:
        names = ", ".join(one.name for one in bots)
        failed = f"The game with seed {seed_of(numbers[len(done)])} failed (bots: {names})"
        raise GameError(f"{failed}. {cause(error)}.", done) from error
    return done
