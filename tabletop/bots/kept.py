"""Trained players, kept as JSON for as long as a game's rules and cards are the same."""

import json
import os
import sys
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from types import CodeType
from typing import Any

from ..engine.game import Game
from ..own_games import beside, edition, sources
from ..support.errors import TabletopError
from ..support.files import write_atomically
from .judging.knowledge import Knowledge
from .trained import TrainedBot

PLACE = "TABLETOP_PLAYERS"  # another folder, or "none" to keep none
FORMAT = 1  # goes up when the features change, as a player is then simply trained again
MOST = 20  # players for one game's rules
SHIPPED = ".player.json"  # beside a game's file, on a site


def folder() -> Path | None:
    place = os.environ.get(PLACE, "")
    if place == "none" or sys.platform == "emscripten":
        return None
    from platformdirs import user_cache_path

    return Path(place) if place else user_cache_path("tabletop-notebooks") / "players"


def _digest(thing: object) -> str:
    return sha256(repr(thing).encode()).hexdigest()[:16]


def _steps(code: Any) -> Any:
    if isinstance(code, frozenset):
        return sorted(map(repr, code))
    if not isinstance(code, CodeType):
        return code
    return code.co_code, code.co_names, [_steps(one) for one in code.co_consts]


@lru_cache(maxsize=32)
def _rules(game: Game) -> str:
    """By a game's files, or for one in a notebook by what its classes' methods do."""
    if files := sources(type(game)):
        return _digest((FORMAT, game.name, sorted(files.items())))
    if game.family and edition(game):  # a workbook. Its methods' code differs in a browser's Python
        return _digest((FORMAT, game.name, game.family, game.rules_version))
    kinds = [*type(game).__mro__, *type(game.new_state()).__mro__]
    own = [kind for kind in kinds if not kind.__module__.startswith("tabletop.engine")]
    methods = [getattr(one, "__wrapped__", one) for kind in own for one in vars(kind).values()]
    return _digest((FORMAT, game.name, [_steps(getattr(m, "__code__", None)) for m in methods]))


@lru_cache(maxsize=32)
def _name(game: Game) -> str:
    return f"{_rules(game)}-{_digest(game.settings())}"


def text(game: Game, trained: TrainedBot, effort: float) -> str:
    return json.dumps({"for": _name(game), "effort": effort, **trained.knowledge._asdict()})


def keep(game: Game, trained: TrainedBot, effort: float) -> None:
    """One that cannot be kept is only trained again."""
    if place := folder():
        with suppress(OSError, TabletopError):
            place.mkdir(parents=True, exist_ok=True)
            write_atomically(place / f"{_name(game)}.json", text(game, trained, effort).encode())
            for old in _of_these_rules(game)[MOST:]:
                old.unlink()


def player(game: Game, effort: float = 0.0) -> TrainedBot | None:
    """One that learnt these very rules, options and cards, with at least that effort."""
    if game.writes_rate:
        return None
    place, file = folder(), beside(type(game)).get("__file__")
    paths = [place / f"{_name(game)}.json"] if place else []
    for path in paths + ([Path(file).with_suffix(SHIPPED)] if file else []):
        found = _read(path, game.name)
        if found and found[0] == _name(game) and found[1] >= effort:
            return found[2]
    return None


def nearest(game: Game) -> TrainedBot | None:
    """The latest that learnt these rules, with any cards and options."""
    found = [_read(path, game.name) for path in _of_these_rules(game)[:1]]
    return player(game) or (found[0][2] if found and found[0] else None)


def _of_these_rules(game: Game) -> list[Path]:
    place = folder()
    paths = place.glob(f"{_rules(game)}-*.json") if place else ()
    return sorted(paths, key=lambda path: -path.stat().st_mtime)


def _read(path: Path, learnt: str) -> tuple[str, float, TrainedBot] | None:
    try:
        return _parsed(path, path.stat().st_mtime_ns, learnt)
    except (OSError, ValueError, KeyError, TypeError):  # missing or damaged
        return None


@lru_cache(maxsize=8)
def _parsed(path: Path, _written: int, learnt: str) -> tuple[str, float, TrainedBot]:
    data = json.loads(path.read_bytes())
    known = Knowledge(*[data[field] for field in Knowledge._fields])
    return data["for"], float(data["effort"]), TrainedBot(learnt, known)
