"""The shipped notebooks, with pages for a designer's game and for installed games among them."""

import json
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from widgets.kit import scripts
from widgets.table.faces import PIXELS

from ..bots import kept
from ..cards.face_parts import of_game, parts_of, pictures_in
from ..cards.pictures import Pictures
from ..cards.sheet import Sheet
from ..engine.game import Game
from ..games import known, load, names
from ..lessons import load_lesson
from ..lessons.files import lesson_in, page_of
from ..lessons.lesson import Lesson
from ..own_games import beside, game_in, notebook_of, sources, split
from ..playtest.report.players import needs_training
from ..sessions.seats import TABLE_EFFORT
from ..support import resources
from ..support.errors import TabletopError, quote
from ..support.files import write_atomically
from ..support.markup import render
from ..support.processes import usable_cores
from ..support.work import finish

STARTER = Path(__file__).with_name("starter")
FOLDER = "own"  # where a site keeps the game's files, among its notebooks


def write_notebook(path: Path, title: str, text: str, **about: object) -> None:
    """In `text`, a line such as `# %% code lab-only` begins each cell."""
    cells: list[dict[str, object]] = []
    for at, part in enumerate(text.split("# %% ")[1:]):
        heading, _, source = part.partition("\n")
        kind, *tags = heading.split()
        cell = {"cell_type": kind, "id": f"cell-{at}", "metadata": {"tags": tags}}
        unrun: dict[str, object] = {"execution_count": None, "outputs": []}
        cells.append({**cell, "source": source.strip(), **(unrun if kind == "code" else {})})
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    about |= {"kernelspec": kernel, "language_info": {"name": "python"}, "title": title}
    notebook = {"cells": cells, "metadata": about, "nbformat": 4, "nbformat_minor": 5}
    write_atomically(path, f"{json.dumps(notebook, indent=1)}\n".encode())


def _write_page(path: Path, title: str, game: str, page: str, shipped: bool = False) -> None:
    text = render(STARTER / "page.j2", game=repr(game), page=page, shipped=shipped)
    write_notebook(path, title, text, is_game=page == "table")


def write_table(path: Path, game: Game, file: str) -> None:
    _write_page(path, game.heading(), file, "table")


def files_of(game: Game, path: Path) -> list[Path]:
    """A game's file, with what it imports or declares: sheets, pictures, scripts and `FILES`."""
    folder = path.resolve().parent
    sheets = [one.default for one in game.SHEETS.values() if isinstance(one, Sheet)]
    found = [path, *[Path(one) for one in sheets if isinstance(one, str | Path)]]
    found += declared_files(folder, getattr(game, "FILES", ()))
    for file in found:
        if not file.resolve().is_relative_to(folder):
            raise TabletopError(f"{file} must be in the same folder as {path.name}, to go with it.")
    found += [folder / name for name in sources(type(game))]
    found += _pictures_of(game)
    for value in beside(type(game)).values():
        script = getattr(value, "script", None) if isinstance(value, type) else None
        if isinstance(script, Path) and script.is_file():
            imported = [scripts.ROOT / module.name for module in scripts.bundle(script)]
            own = [one for one in imported if not one.is_relative_to(scripts.ROOT)]
            found += [*own, *[one.with_suffix(".css") for one in own]]
    inside = {one.resolve() for one in found if one.is_file()}
    return sorted(one for one in inside if one.is_relative_to(folder))


def _pictures_of(game: Game) -> Iterator[Path]:
    """Those that its cards show. One that a page would refuse is not published."""
    for sheet in of_game(game).values():
        for name in pictures_in(parts_of(sheet.cards, sheet.face), backs=True):
            with suppress(TabletopError):
                pictures = Pictures(sheet.folder)
                pictures.find(name, PIXELS)
                yield pictures.path(name)


def declared_files(folder: Path, patterns: Iterable[str | Path] | str) -> list[Path]:
    found = []
    for pattern in [patterns] if isinstance(patterns, str) else patterns:
        named = folder / pattern
        files = [named] if named.exists() or Path(pattern).anchor else [*folder.glob(str(pattern))]
        files = [file for file in files if file.is_file()]
        if not files:
            raise TabletopError(f"FILES names {quote(str(pattern))}, and there is no such file.")
        found += files
    return found


def _ship_player(game: Game, file: Path) -> None:
    """A browser plays by it, but cannot train one."""
    if kept.folder() and needs_training(game):
        from ..bots.learning.training import player_for

        if not kept.player(game, TABLE_EFFORT):
            print("Training the site's player, which takes about a minute.", file=sys.stderr)
        player = finish(player_for(game, 0, TABLE_EFFORT, usable_cores()))
        text = kept.text(game, player, TABLE_EFFORT)
        write_atomically(file.with_suffix(kept.SHIPPED), text.encode())


def write_lesson_notebook(path: Path, title: str, file: str) -> None:
    write_notebook(path, title, render(STARTER / "lesson-notebook.j2", file=repr(file)))


@contextmanager
def with_own_lesson(file: str | None, shipped: bool = False) -> Iterator[Lesson | None]:
    """The same for a teacher's lesson: a page for its pupils, and a teacher's page that has it."""
    if file is None:
        yield None
        return
    lesson = lesson_in(file)
    load_lesson(lesson).problems()  # so that a fault stops the command, and not a pupil
    assert lesson.path
    with _stand_in() as folder:
        place = f"{FOLDER}/{lesson.path.name}" if shipped else str(lesson.path)
        for name, content in lesson.sources.items() if shipped else ():
            (folder / FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / FOLDER / name).write_bytes(content)
        pages = {page_of(lesson): lesson.title, "teacher": "For teachers"}
        for page, title in pages.items():
            text = render(STARTER / "lesson-page.j2", file=repr(place), page=page, shipped=shipped)
            write_notebook(folder / "lessons" / f"{page}.ipynb", title, text, is_own_lesson=True)
        yield lesson


@contextmanager
def _stand_in() -> Iterator[Path]:
    """A copy of the notebooks, which takes their place while it lasts."""
    before = dict(resources.STAND_INS)
    with tempfile.TemporaryDirectory(prefix="tabletop-") as scratch:
        folder = Path(scratch, "notebooks")
        shutil.copytree(resources.folder("notebooks"), folder)
        resources.STAND_INS["notebooks"] = folder
        try:
            yield folder
        finally:
            resources.STAND_INS.clear()
            resources.STAND_INS.update(before)


@contextmanager
def with_own_games(file: str | None, shipped: bool = False) -> Iterator[Game | None]:
    """While it lasts, `resources.folder("notebooks")` has those pages. It gives the file's game.

    The pages run the file where it is. If they are to be `shipped`, they get a copy.
    """
    added = [] if shipped else [name for name in known() if name not in names()]
    if file is None and not added:
        yield None
        return
    game = None if file is None else load(game_in(file))
    with _stand_in() as folder:
        for name in added:
            _write_page(folder / notebook_of(name), name, name, "table")
        if file is not None and game:
            path, wanted = split(file)
            place = str(path.resolve())
            if shipped:
                place = f"{FOLDER}/{path.resolve().name}"
                for one in files_of(game, path):
                    copy = folder / FOLDER / one.relative_to(path.resolve().parent)
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(one, copy)
                _ship_player(game, folder / place)
            place += f":{wanted}" * bool(wanted)
            for notebook, page, title in (
                (notebook_of(game.name), "table", game.heading()),
                ("playtest.ipynb", "lab", f"Playtest lab: {game.heading()}"),
                ("rooms.ipynb", "rooms", "Play together"),
                ("index.ipynb", "start", game.heading()),
            ):
                _write_page(folder / notebook, title, place, page, shipped)
        yield game
