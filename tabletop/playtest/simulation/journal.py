"""A file that keeps a run's games as they finish, so that the same call can go on from them.

It is lines of JSON: what was asked for, and then a batch a line. A kill can only tear the last.
"""

import json
import os
import sys
from collections.abc import Callable, Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

from ...bots.base import Bot
from ...engine.chance import check_seed
from ...engine.game import Game
from ...support.errors import TabletopError
from ...support.files import check_writable

FORMAT = 2  # 1 is laid out alike, but is from a release with other bots and other reports
Place = str | os.PathLike[str]


def fingerprint(game: Game, *more: object) -> str:
    """The same for the same rules, players, options and sheets."""
    about = [game.name, game.rules_in_force, game.settings(), *more]
    return sha256(json.dumps(about, sort_keys=True, default=str).encode()).hexdigest()[:24]


class Journal:
    """`kinds` are the named tuples that a game's result can be. `seed` is the run's."""

    def __init__(
        self,
        path: Place,
        game: Game,
        bots: Sequence[Bot],
        asked: object,
        seed: int | None,
        kinds: Sequence[type],
    ) -> None:
        check_writable(path)
        self.path, self.working = Path(path), True
        self.kinds = {kind.__name__: kind for kind in kinds}
        self.seed = check_seed(seed)
        run = fingerprint(game, [one.name for one in bots], asked)
        self.heading: dict[str, object] | None = {"format": FORMAT, "run": run, "seed": self.seed}
        self.is_older = self._told = False
        self.kept: dict[int, list[Any]] = {}  # by task, in the order that the run starts them
        if self.path.exists() and self.path.stat().st_size:
            self._read(run, seed)

    def _read(self, run: str, seed: int | None) -> None:
        other = f"{self.path} is not the record of this run"
        with self.path.open("r+b") as file:
            try:
                heading = json.loads(file.readline(1000))
                self.is_older = heading["format"] == 1
                same = heading["format"] in (1, FORMAT) and heading["run"] == run
                self.seed, self.heading = check_seed(heading["seed"]), None
            except (ValueError, TypeError, KeyError):
                raise TabletopError(f"{other}, nor of any other.") from None
            if not same or seed not in (None, self.seed):
                raise TabletopError(f"{other}: its game, bots, size or seed differ.")
            whole = file.tell()
            for line in iter(file.readline, b""):
                try:
                    task, start, kind, rows = json.loads(line)
                    kept = self.kept[task] = self.kept.get(task, []) if start else []
                    if start != len(kept) or not line.endswith(b"\n"):
                        break
                    kept += list(map(_reader(self.kinds[kind]), rows))
                except (ValueError, TypeError, KeyError, AttributeError):
                    break
                whole += len(line)
            file.truncate(whole)

    def pass_over_the_rest(self) -> None:
        self.kept.clear()
        if not self._told:
            self._told = True
            why = "is from an earlier release, so the games that would now differ are played again"
            print(f"{self.path} {why}.", file=sys.stderr)

    def add(self, task: int, start: int, results: list[Any]) -> None:
        if not (self.working and results):
            return
        lines = [self.heading] * bool(self.heading)
        try:
            batch = [task, start, type(results[0]).__name__, results]
            text = "".join(f"{json.dumps(line)}\n" for line in [*lines, batch])
            with self.path.open("a", encoding="ascii", newline="") as file:
                file.write(text)
            self.heading = None
        except (OSError, TypeError) as error:  # a full disk must not cost the run itself
            self.working = False
            print(f"Games from here on are not kept in {self.path}: {error}", file=sys.stderr)


@cache
def _reader(kind: Any) -> Callable[[Any], Any]:
    """Turns JSON's lists back into the tuples of an annotated type."""
    origin, inner = get_origin(kind), get_args(kind)
    if hasattr(kind, "_fields"):
        fields = [_reader(hint) for hint in get_type_hints(kind).values()]
        return lambda row: kind(*[read(cell) for read, cell in zip(fields, row, strict=True)])
    if origin is dict:
        value = _reader(inner[1])
        return lambda cells: {key: value(cell) for key, cell in cells.items()}
    if origin in (list, tuple):
        item = _reader(inner[0])
        return lambda cells: origin(map(item, cells))
    return lambda cell: cell
