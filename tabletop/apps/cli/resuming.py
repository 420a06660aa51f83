"""Keeps a long command's games as they finish, so that `--resume` can go on from them."""

import argparse
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Protocol, TypeVar

from ...engine.game import Game
from ...playtest.simulation.failures import RunError, TerminatedError
from ...playtest.simulation.journal import fingerprint
from ...support.errors import TabletopError

KEPT_DAYS = 30
FAILED, INTERRUPTED, TERMINATED = 1, 130, 143


class Stoppable(Protocol):
    cancelled: bool


T = TypeVar("T", bound=Stoppable)


def add_resume(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--resume", action="store_true", help="go on from where the same command was stopped"
    )


def folder() -> Path:
    cache = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(cache or Path.home() / ".cache") / "tabletop" / "runs"


def _journal(key: str, resume: bool) -> Path | None:
    """Each run has a file of its own, so a command given twice never overwrites the first's."""
    try:
        folder().mkdir(parents=True, exist_ok=True)
        for old in folder().glob("*.jsonl"):
            with suppress(FileNotFoundError):  # another run has just ended
                if old.stat().st_mtime < time.time() - KEPT_DAYS * 86_400:
                    old.unlink()
        if not os.access(folder(), os.W_OK):
            raise PermissionError(f"{folder()} cannot be written")
    except (OSError, RuntimeError) as error:
        print(f"This run cannot be resumed if it stops: {error}.", file=sys.stderr)
        return None
    if resume:
        if kept := list(folder().glob(f"{key}-*.jsonl")):
            return max(kept, key=lambda path: path.stat().st_size)
        print("No stopped run of this command is kept, so it starts afresh.", file=sys.stderr)
    return folder() / f"{key}-{os.urandom(4).hex()}.jsonl"


def resumable(
    args: argparse.Namespace,
    game: Game,
    asked: object,
    play: Callable[[Path | None], T],
    deliver: Callable[[T, bool], None],
) -> int:
    """Runs `play`, and `deliver`s whatever it finished, saying whether it failed. The exit code."""
    journal = _journal(fingerprint(game, asked, args.bots, args.n, args.seed), args.resume)
    failure: RunError | None = None
    try:
        results = play(journal)
    except RunError as error:
        failure, results = error, error.results
    kept = journal is not None and journal.exists()
    if failure and not isinstance(failure, TerminatedError) and journal and not kept:
        raise TabletopError(str(failure)) from failure  # in its first game: bad input
    stopped = results is None or results.cancelled
    try:
        if results is not None:
            deliver(results, failure is not None)
    except RunError as error:
        failure = error
    except KeyboardInterrupt:
        stopped = True
    if failure:
        print(f"tabletop: {failure}", file=sys.stderr)
    if not failure and not stopped:
        if journal:
            journal.unlink(missing_ok=True)
        return 0
    if kept:
        print("To go on, give the same command with --resume.", file=sys.stderr)
    return (
        TERMINATED if isinstance(failure, TerminatedError) else FAILED if failure else INTERRUPTED
    )
