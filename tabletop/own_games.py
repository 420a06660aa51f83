"""A designer's own game: from a file that a command or a program names, or from a package.

Nothing here may be given a name from a save, a sheet, an upload or an address.
"""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from .cards.sheet import Sheet
from .engine.game import Game
from .families import workbook
from .support.errors import TabletopError, explain, quote, suggest
from .support.files import read_file, write_atomically
from .support.words import listed

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "tabletop.games"
LISTS = (".csv", ".tsv", ".xls", ".txt", ".yaml", ".yml")  # the endings of cards with no rules
MAX_BYTES = 5_000_000

_files: WeakKeyDictionary[type[Game], dict[str, Any]] = WeakKeyDictionary()


def is_file(name: str) -> bool:
    return split(name)[0].suffix.lower() in (".py", *workbook.ENDINGS)


def split(name: str) -> tuple[Path, str]:
    """The path and the class of `FILE.py:Class`. A path may have a colon of its own."""
    path, _, wanted = name.rpartition(":")
    return (Path(path), wanted) if path.lower().endswith(".py") else (Path(name), "")


def game_in(name: str | os.PathLike[str]) -> type[Game]:
    """Reads a file afresh for its game: a workbook, `pig.py`, or `pig.py:Pig` among several."""
    path, wanted = split(os.fspath(name))
    if path.suffix.lower() in workbook.ENDINGS:
        kind = workbook.game_from(path)
        settings = repr([kind.family, *[option.default for option in kind.OPTIONS.values()]])
        _files[kind] = {"__file__": str(path.resolve()), "__edition__": settings}
        return kind
    if path.suffix.lower() == ".json":
        raise TabletopError(
            f"{path.name} is no game, and no lesson. A save opens at its game's table. To make a "
            f"game of a list of cards, run: tabletop new NAME --from {path.name}"
        )
    if path.suffix.lower() in LISTS:
        raise TabletopError(
            f"{path.name} is a list of cards, with no rules. To make a game of it, run: "
            f"tabletop new NAME --from {path.name}"
        )
    return _game_of(run_file(path), path, wanted)


def game_as_it_was(kind: type[Game], folder: Path) -> type[Game]:
    """The same game, from a folder with copies of what its `sources` once were."""
    path = Path(_files[kind]["__file__"])
    with modules_from(folder):
        space = run_file(path, read_file(folder / path.name, MAX_BYTES))
        copies = {one.relative_to(folder).as_posix(): one for one in folder.rglob("*.py")}
        space["__sources__"] = {name: one.read_bytes() for name, one in copies.items()}
    same = [key for key, one in space.items() if getattr(one, "name", None) == kind.name]
    return _game_of(space, path, kind.__name__ if kind.__name__ in same else "")


@contextmanager
def modules_from(folder: Path) -> Iterator[None]:
    """While it lasts, the copies in a folder stand in for the modules that they were made from."""
    copied = {one.stem for one in folder.iterdir() if one.suffix == ".py" or one.is_dir()}
    theirs = copied - {"tabletop", "widgets", *sys.stdlib_module_names}
    newer = {name: one for name, one in sys.modules.items() if name.partition(".")[0] in theirs}
    for name in newer:
        del sys.modules[name]
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        for name in _modules_in(folder):
            del sys.modules[name]
        sys.modules.update(newer)


def _game_of(space: dict[str, Any], path: Path, wanted: str) -> type[Game]:
    games = {
        key: kind
        for key, kind in space.items()
        if isinstance(kind, type) and issubclass(kind, Game) and kind is not Game
    }
    own = {kind: key for key, kind in games.items() if kind.__module__ == space["__name__"]}
    named = [key for kind, key in own.items() if kind.name] or [*own.values()] or [*games]
    if not named:
        raise TabletopError(
            f"{path.name} has no game. It needs a class such as `class MyGame(tt.Game)`, "
            "and `tabletop new NAME` writes one."
        )
    if wanted and wanted not in games:
        raise TabletopError(f"{path.name} has no game {quote(wanted)}. {suggest(wanted, named)}")
    if not wanted and len(named) > 1:
        raise TabletopError(
            f"{path.name} has several games: {listed(named)}. Name one, as in {path}:{named[0]}."
        )
    kind = games[wanted or named[0]]
    _files[kind] = space
    for sheet in kind.SHEETS.values():  # so that it opens from any folder
        if isinstance(sheet, Sheet) and isinstance(sheet.default, str | Path):
            beside = path.resolve().parent / sheet.default
            sheet.default = beside if beside.exists() else sheet.default
    return kind


def _modules_in(folder: Path) -> dict[str, Path]:
    """Those that have been imported from beside a user's file, with their files."""
    found = {}
    for name, module in list(sys.modules.items()):
        top, file = name.partition(".")[0], str(getattr(module, "__file__", None))
        local = file.startswith((f"{folder / top}.py", f"{folder / top}{os.sep}"))
        if local and file.endswith(".py") and top not in ("tabletop", "widgets"):
            found[name] = Path(file)
    return found


def sources(kind: type[Game]) -> dict[str, bytes]:
    """A game's file and its modules as they were run, by their paths from its folder."""
    found: dict[str, bytes] = _files.get(kind, {}).get("__sources__", {})
    return found


def digest(files: Mapping[str, bytes]) -> str:
    """Names some files by what is in them. Empty for none."""
    return sha256(repr(sorted(files.items())).encode()).hexdigest()[:20] if files else ""


def keep_copies(files: Mapping[str, bytes], folder: Path) -> None:
    """In a folder that is named by their `digest`, so that later edits leave them be."""
    for name, content in files.items():
        if not (copy := folder / digest(files) / name).exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(copy, content)


def run_file(path: Path, source: bytes | None = None) -> dict[str, Any]:
    """All that a user's file defines."""
    source = read_file(path, MAX_BYTES) if source is None else source
    if len(source) > MAX_BYTES:
        raise TabletopError(f"{path.name} is too large: over {MAX_BYTES:,} bytes.")
    path = path.resolve()
    module = ModuleType(f"<{path.stem.replace('.', '_')}>")
    module.__file__ = str(path)
    vars(module)["__edition__"] = sha256(source).hexdigest()[:12]
    if str(path.parent) not in sys.path:  # last, so that a game called random.py hides nothing
        sys.path.append(str(path.parent))
    # Listed only while it runs. Other processes are then sent the code, and need no such file.
    sys.modules[module.__name__] = module
    try:
        exec(compile(source, path, "exec"), vars(module))
    except SystemExit:
        raise TabletopError(f"{path.name} calls exit() as it is read.") from None
    except Exception as error:
        raise TabletopError(explain(error)) from error
    finally:
        sys.modules.pop(module.__name__, None)
    files = [file for file in _modules_in(path.parent).values() if file.exists()]
    code = {file.relative_to(path.parent).as_posix(): file.read_bytes() for file in files}
    vars(module)["__sources__"] = code | {path.name: source}
    return vars(module)


def notebook_of(name: str) -> str:
    """The page that a game's table is served at."""
    stem = re.sub(r"[^a-zA-Z0-9_]+", "-", name).strip("-") or "game"
    return f"{stem}{'-game' * (stem in ('index', 'playtest', 'rooms'))}.ipynb"


def beside(kind: type[Game]) -> dict[str, Any]:
    """All that is defined in the file or the notebook that a game's class is in."""
    module = sys.modules.get(kind.__module__)
    return _files.get(kind) or (vars(module) if module else {})


def edition(game: Game) -> str:
    """Changes when a game's file or its sheets are edited. Empty for any other game."""
    code = _files.get(type(game), {}).get("__edition__", "")
    return code and sha256(f"{code}{game.sheets}".encode()).hexdigest()[:12]


@cache
def installed() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group=GROUP)}


def installed_game(name: str) -> type[Game]:
    point = installed()[name]
    where = f"The installed game {name!r} ({point.value})"
    try:
        kind = point.load()
    except Exception as error:
        raise TabletopError(f"{where} does not load. {explain(error)}") from error
    if not (isinstance(kind, type) and issubclass(kind, Game)) or kind.name != name:
        raise TabletopError(f"{where} must be a subclass of tt.Game with name = {name!r}.")
    return kind
