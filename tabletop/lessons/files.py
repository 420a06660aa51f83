"""A teacher's own lesson: from a file that a command or a program names, and kept for a class.

Nothing here may be given a path from an upload or an address.
"""

import json
import os
import re
from collections.abc import Sequence
from contextlib import chdir
from dataclasses import replace
from pathlib import Path

from ..cards.sheet import Sheet
from ..own_games import MAX_BYTES, beside, digest, keep_copies, modules_from, run_file, sources
from ..support.errors import TabletopError
from ..support.files import read_file
from . import ANY_LESSON, OTHER_NAMES, copies, examples, find, load_lesson, names
from .lesson import Lesson

FOLDER = "lessons"  # in a server's data folder


def is_lesson_file(name: str) -> bool:
    """Without running it."""
    path = Path(name)
    if path.suffix.lower() == ".py" and path.is_file():
        return bool(re.search(rb"(?m)^[^#\n]*\bLesson\(", read_file(path, MAX_BYTES)))
    is_data = path.suffix.lower() == ".json"
    return is_data and copies.KIND.encode() in read_file(path, MAX_BYTES)


def lesson_in(name: str | os.PathLike[str]) -> Lesson:
    """Runs a Python file afresh and gives its lesson, or reads one from the teacher's page."""
    path = Path(name).resolve()
    if path.suffix.lower() == ".json":
        text = read_file(path, copies.MAX_BYTES)
        lesson = copies.lesson_from(copies.loads(text), find)
        return replace(lesson, path=path, sources={path.name: text})
    read_file(path, 0)
    with chdir(path.parent):  # so that it finds a game beside it, from wherever it is run
        space = run_file(path)
        found = {id(one): one for one in space.values() if isinstance(one, Lesson)}
        chosen = space.get("lesson") if len(found) > 1 else next(iter(found.values()), None)
        if not isinstance(chosen, Lesson):
            raise TabletopError(
                f"{path.name} needs a line such as `lesson = tt.Lesson(...)`. "
                "`tabletop new NAME --lesson` writes a file that has one."
            )
        lesson = replace(chosen, path=path)
        lesson.sources = {**_read_by(lesson, path.parent), **space["__sources__"]}
    return lesson


def _read_by(lesson: Lesson, folder: Path) -> dict[str, bytes]:
    """Its guide, the files that it declares, and those of the game that it is played on."""
    files = [file for pattern in lesson.files for file in folder.glob(pattern)]
    if isinstance(lesson.guide, os.PathLike):
        lesson.guide = folder / lesson.guide
        files.append(lesson.guide)
    game = getattr(load_lesson(lesson), "game", None) if lesson.start is not None else None
    if game and sources(type(game)):
        own = Path(beside(type(game))["__file__"]).parent
        sheets = [one.default for one in game.SHEETS.values() if isinstance(one, Sheet)]
        files += [own / name for name in sources(type(game))]
        files += [Path(one) for one in sheets if isinstance(one, str | Path)]
    inside = [one.resolve() for one in files if one.resolve().is_relative_to(folder)]
    return {one.relative_to(folder).as_posix(): one.read_bytes() for one in inside if one.is_file()}


def page_of(lesson: Lesson) -> str:
    """The name of the pupils' page of one of ours, or of one that came from a file."""
    if lesson.path is None:
        return lesson.name
    stem = re.sub(r"[^a-zA-Z0-9_]+", "-", lesson.path.stem).strip("-")
    return f"my-{stem}" if stem in ("", "teacher", ANY_LESSON, *names(), *OTHER_NAMES) else stem


def finder(own: Sequence[Lesson]) -> copies.Finder:
    return lambda name: next((one for one in own if one.name == name), None) or find(name)


def keep(lesson: Lesson, data: Path) -> str:
    """What a class stores, so that it keeps the lesson that it began with. Empty for ours."""
    kept = {"data": copies.dumps(dict(lesson.data))} if lesson.data else {}
    if lesson.path and lesson.path.suffix.lower() == ".py":
        keep_copies(lesson.sources, data / FOLDER)
        kept["file"] = f"{digest(lesson.sources)}/{lesson.path.name}"
    elif not kept and not (lesson.name in names() + examples() and find(lesson.name) is lesson):
        raise TabletopError("For a class, put the lesson in a file, and serve that.")
    return json.dumps(kept) if kept else ""


def kept_lesson(name: str, source: str, data: Path) -> Lesson:
    kept, own = json.loads(source or "{}"), []
    if "file" in kept:
        path = data / FOLDER / kept["file"]
        with modules_from(path.parent):
            own.append(lesson_in(path))
    if "data" in kept:
        return copies.lesson_from(copies.loads(kept["data"]), finder(own))
    return own[0] if own else find(name)
