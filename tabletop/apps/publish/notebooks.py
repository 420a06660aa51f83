"""The notebooks that there are to publish."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from ... import resources
from ...games import names

START = "index.ipynb"
LESSONS = "lessons/"


class Cell(NamedTuple):
    kind: str  # "code" or "markdown"
    source: str
    tags: tuple[str, ...]


class Notebook(NamedTuple):
    path: str  # inside the notebooks folder, such as "lessons/soccer.ipynb"
    title: str
    cells: tuple[Cell, ...]  # those that a page has
    own: bool = False  # the table of a designer's game

    @property
    def page(self) -> str:
        return self.path.removesuffix(".ipynb") + ".html"

    @property
    def is_game(self) -> bool:
        return self.own or self.path.removesuffix(".ipynb") in names()

    @property
    def runs_in_browser(self) -> bool:
        """Games and lessons keep to pure Python. Any other notebook may use pandas or processes."""
        return self.path == START or self.is_game or self.path.startswith(LESSONS)


def _read(name: str, content: dict[str, Any]) -> Notebook:
    cells = [
        Cell(cell["cell_type"], "".join(cell["source"]), tuple(cell["metadata"].get("tags", ())))
        for cell in content["cells"]
        if cell["cell_type"] != "raw"
    ]
    prose = "\n".join(cell.source for cell in cells if cell.kind == "markdown")
    heading = re.search(r"^# (.+)", prose, re.MULTILINE)
    title = content["metadata"].get("title") or (heading[1] if heading else Path(name).stem)
    if name.startswith(LESSONS) and Path(name).stem in names():
        title = f"Lesson: {title}"
    shown = tuple(cell for cell in cells if "lab-only" not in cell.tags)
    return Notebook(name, title, shown, bool(content["metadata"].get("is_game")))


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
