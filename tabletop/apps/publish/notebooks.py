"""The notebooks that there are to publish."""

import json
import re
import struct
from base64 import b64decode
from pathlib import Path
from typing import Any, NamedTuple

from ...games import names
from ...support import resources

START = "index.ipynb"
ROOMS = "rooms.ipynb"  # which says there how to get a room
LESSONS = "lessons/"
LAB = "playtest.ipynb"
FOR_THE_EDITOR = ("write-a-bot.ipynb", "make-your-own-game.ipynb")  # their point is to edit code


class Output(NamedTuple):
    """A saved one. With a picture, `text` says what that shows."""

    text: str
    html: str
    picture: bytes  # a PNG
    size: tuple[int, int]  # to show it at
    charts: str  # the blocks that the picture shows, as JSON, if they are charts


class Cell(NamedTuple):
    kind: str  # "code" or "markdown"
    source: str
    tags: tuple[str, ...]
    outputs: tuple[Output, ...] = ()


class Notebook(NamedTuple):
    path: str  # inside the notebooks folder, such as "lessons/soccer.ipynb"
    title: str
    cells: tuple[Cell, ...]  # those that a page runs
    own: bool = False  # the table of a designer's game
    essay: tuple[Cell, ...] = ()  # the cells that a page shows as they were saved
    own_lesson: bool = False

    @property
    def page(self) -> str:
        return self.path.removesuffix(".ipynb") + ".html"

    @property
    def is_game(self) -> bool:
        return self.own or self.path.removesuffix(".ipynb") in names()

    @property
    def runs_in_browser(self) -> bool:
        """As a page. Any other notebook may use pandas or SciPy."""
        return self.path in (START, ROOMS, LAB) or self.is_game or self.path.startswith(LESSONS)

    @property
    def runs_in_editor(self) -> bool:
        return self.runs_in_browser or self.path in FOR_THE_EDITOR


def _output(saved: dict[str, Any]) -> Output:
    data = {kind: "".join(content) for kind, content in saved.get("data", {}).items()}
    picture, size = b64decode(data.get("image/png", "")), (0, 0)
    if picture:
        across, down = struct.unpack(">II", picture[16:24])
        width = saved["metadata"].get("image/png", {}).get("width", across)
        size = width, round(down * width / across)
    text = data.get("text/plain") or "".join(saved.get("text", ""))
    charts = saved.get("metadata", {}).get("charts", "")
    return Output(text, data.get("text/html", ""), picture, size, charts)


def _read(name: str, content: dict[str, Any]) -> Notebook:
    cells = [
        Cell(
            cell["cell_type"],
            "".join(cell["source"]),
            tuple(cell["metadata"].get("tags", ())),
            tuple(map(_output, cell.get("outputs", ()))),
        )
        for cell in content["cells"]
        if cell["cell_type"] != "raw"
    ]
    prose = "\n".join(cell.source for cell in cells if cell.kind == "markdown")
    heading = re.search(r"^# (.+)", prose, re.MULTILINE)
    title = content["metadata"].get("title") or (heading[1] if heading else Path(name).stem)
    if name.startswith(LESSONS) and Path(name).stem in names():
        title = f"Lesson: {title}"
    shown = tuple(cell for cell in cells if "lab-only" not in cell.tags)
    essay = next((at for at, cell in enumerate(shown) if "essay" in cell.tags), len(shown))
    own = bool(content["metadata"].get("is_game"))
    return Notebook(
        name, title, shown[:essay], own, shown[essay:], "is_own_lesson" in content["metadata"]
    )


def notebooks() -> list[Notebook]:
    """The start page, the games, the lessons, and then the rest."""
    found = [
        _read(name, json.loads(path.read_bytes()))
        for name, path in resources.files(resources.folder("notebooks")).items()
        if name.endswith(".ipynb")
    ]
    return sorted(
        found, key=lambda n: (n.path != START, not n.own, not n.is_game, not n.runs_in_browser)
    )
