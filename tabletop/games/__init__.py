"""Finds and loads games: each folder here whose `GAME` is its class, and installed ones."""

import os
import sys
import warnings
from contextlib import suppress
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import Any

from ..cards.likeness import SURE, likeness
from ..cards.reading.files import read_tabs
from ..cards.sheet import Sheet
from ..cards.writing import export
from ..engine import saves
from ..engine.game import Game
from ..engine.match import Match, replay
from ..engine.pieces import Row
from ..families import FAMILIES, family
from ..own_games import installed, installed_game
from ..support.errors import TabletopError, quote, suggest
from ..support.files import read_file


def names() -> tuple[str, ...]:
    """The names of the built-in games."""
    return tuple(sorted(m.name.replace("_", "-") for m in iter_modules(__path__) if m.ispkg))


def known() -> tuple[str, ...]:
    """The names of the built-in games, and then of those that installed packages add."""
    return tuple(dict.fromkeys([*names(), *sorted(installed())]))


def find(game: str | Game | type[Game]) -> type[Game]:
    """The class of a game by name, or of a user's own. A name is never taken for a file."""
    kind: Any = type(game) if isinstance(game, Game) else game
    if isinstance(kind, type) and issubclass(kind, Game):
        if not kind.name:
            raise TabletopError(f"Give {kind.__name__} a name, such as name = 'my-game'.")
        return kind
    if game in FAMILIES and game not in known():
        return family(str(game))
    if game not in names():
        if game in known():
            return installed_game(str(game))
        raise TabletopError(f"There is no game called {quote(game)}. {suggest(game, known())}")
    found: type[Game] = import_module(f"{__name__}.{str(game).replace('-', '_')}").GAME
    return found


def load(game: str | Game | type[Game], /, players: int | None = None, **settings: Any) -> Game:
    """A game by name or class, with any of its options, and any of its sheets from a file."""
    if players is not None:
        settings["players"] = players
    if isinstance(game, Game):
        return game.variant(**settings) if settings else game
    return find(game)(**settings)


def others_than_ours(own: Game | None) -> list[Game]:
    """A designer's game, and then the installed ones that load."""
    found = [own] if own else []
    for name in known():
        if name not in names() and not (own and own.name == name):
            with suppress(TabletopError):  # its own page says what is wrong
                found.append(load(name))
    return found


def loads(data: bytes | str, game: Game | type[Game] | None = None) -> Match:
    """The match in the text of a save."""
    return match_in(saves.unseal(data), game)


def match_in(save: Row, game: Game | type[Game] | None = None) -> Match:
    """The match in an opened save."""
    if game is None and save.get("family") in FAMILIES:
        about = {"name": save["game"], "title": save["game"].replace("-", " ").title()}
        game = type("Saved", (family(save["family"]),), about)
    if game is None and save["game"] not in names() and save["game"] not in known():
        raise TabletopError(
            f"This is a save of {quote(save['game'])}, which is not built in. "
            "Give its class: resume(path, game=YourGame)."
        )
    kind = find(game or save["game"])
    if kind.name != save["game"]:
        raise TabletopError(f"This is a save of {quote(save['game'])}, not of {kind.name!r}.")
    match = replay(kind, save)
    if (was := save.get("outcome", match.outcome())) != match.outcome():
        raise TabletopError(
            f"The rules have been edited since this game was played. It stood at {quote(was)}, "
            f"and would now replay to {match.outcome()!r}. Undo the edit to open it."
        )
    if doubt := doubt_about(save, match.game):
        warnings.warn(doubt, stacklevel=3)
    return match


def doubt_about(save: Row, game: Game) -> str:
    """Earlier releases noted no outcome. Our own rules have versions, but a designer's may not."""
    if "outcome" in save or not save["moves"] or type(game).__module__.startswith(__name__):
        return ""
    return (
        "An earlier release saved this game, and did not note its scores. It is replayed by the "
        "rules as they are now, so if they have been edited since, its result may differ."
    )


def resume(path: str | os.PathLike[str], game: Game | type[Game] | None = None) -> Match:
    """The match in a save file. A save of your own game needs its class as `game`."""
    return loads(read_file(path, saves.MAX_BYTES), game)


def sheet_of(game: Game | type[Game], key: str) -> Sheet:
    """What a game expects of its sheet called `key`."""
    sheet = game.SHEETS.get(key)
    if not isinstance(sheet, Sheet):
        raise TabletopError(f"{game.name} has no sheet {quote(key)}. {suggest(key, game.SHEETS)}")
    return sheet


def export_sheet(
    game: str | Game | type[Game], path: str | os.PathLike[str], sheet: str = "cards"
) -> None:
    """Write a game's cards, or another of its sheets, to a .csv or .xlsx file."""
    game = load(game)
    headings = [column.name for column in sheet_of(game, sheet).columns]
    export(game.sheets[sheet], path, sheet, headings)


def recognise(
    source: Any, also: Game | None = None, surely: bool = False
) -> tuple[str, str] | None:
    """The game and the sheet that a file is a version of, mistakes and all, or None.

    `also` is tried before the built-in games. With `surely`, the sheet's shape is not enough, and
    most of its names must be the game's. A file that cannot be read raises its error.
    """
    name, tabs = read_tabs(source)
    best, found = SURE if surely else 0.0, None
    for kind in [*([type(also)] if also else []), *map(find, names())]:
        for key, sheet in kind.SHEETS.items():
            if isinstance(sheet, Sheet) and (score := likeness(sheet, name, tabs)) > best:
                best, found = score, (kind.name, key)
    return found


class _Games(ModuleType):
    """`tabletop.games` is both this folder and the function that lists the games."""

    __call__ = staticmethod(known)


sys.modules[__name__].__class__ = _Games
