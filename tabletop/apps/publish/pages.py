"""The site's own pages: one for each notebook, as Voila would show it."""

import json
import re
from base64 import b64decode
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from widgets.kit.page import HERE as KIT
from widgets.kit.scripts import bundle

from ...games import names
from ...support import resources
from ...support.markup import markdown, render
from . import editor
from .notebooks import START, Notebook
from .packages import fingerprint
from .repository import Repository
from .shared import BROWSERS, LOOK, TEMPLATES, shared_text
from .startup import BROWSER, STATIC, Startup, write_static

SCRIPTS = ("page.mjs", "outputs.mjs", "worker.mjs", "kernel.mjs", "pool.mjs", "charts.mjs")
NOTEBOOK_LINK = re.compile(r'(href="[^":]+)\.ipynb(?=["?#])')
PICTURE = re.compile(r"data:image/(png|jpeg|webp);base64,([\w+/=]+)")


def _write_scripts(site: Path) -> str:
    """They import each other, so their folder is named by their content."""
    scripts = {name.replace(".mjs", ".js"): (BROWSER / name).read_bytes() for name in SCRIPTS}
    folder = f"{STATIC}/scripts.{fingerprint(b''.join(scripts.values()))}"
    (site / folder).mkdir()
    for name, source in scripts.items():
        # Node.js needs .mjs, which not every host serves as JavaScript.
        (site / folder / name).write_bytes(re.sub(rb'("\./\w+)\.mjs"', rb'\1.js"', source))
    return folder


def _kit() -> bytes:
    """The scripts that draw an essay's saved charts."""
    loader = (KIT / "loader.js").read_text(encoding="utf-8")
    return json.dumps({"loader": loader, "modules": bundle(KIT / "page.js")}).encode()


def _without_pictures(site: Path, said: list[list[Any]]) -> Any:
    """Pictures become files, so that the start page shows before they have arrived."""

    def extract(found: re.Match[str]) -> str:
        return write_static(site, f"picture.{found[1]}", b64decode(found[2]))

    return json.loads(PICTURE.sub(extract, json.dumps(said)))


def _prose(source: str) -> str:
    return NOTEBOOK_LINK.sub(r"\1.html", markdown(source, from_notebook=True))


def _copy_linked_files(site: Path, notebooks: Sequence[Notebook]) -> None:
    shown = "".join(cell.source for one in notebooks if one.runs_in_browser for cell in one.cells)
    for name, path in resources.files(resources.folder("notebooks")).items():
        if not name.endswith(".ipynb") and path.name in shown:
            (site / name).parent.mkdir(parents=True, exist_ok=True)
            (site / name).write_bytes(path.read_bytes())


def write_pages(
    site: Path, notebooks: Sequence[Notebook], startup: Startup, repository: Repository | None
) -> None:
    shared = {
        "style": shared_text(f"{LOOK}/page.css") + shared_text(f"{LOOK}/essay.css"),
        "theme": shared_text(f"{LOOK}/theme.js"),
        "browsers": shared_text(f"{BROWSERS}/static/browsers.js"),
        "scripts": _write_scripts(site),
        "kit": write_static(site, "kit.json", _kit()),
        "repository": repository,
        "megabytes": round(startup.size / 1e6),
        "prose": _prose,
        "picture": lambda png: write_static(site, "still.png", png),
        "highlight": lambda code: highlight(code, PythonLexer(), HtmlFormatter()),
    }
    _copy_linked_files(site, notebooks)
    for notebook in notebooks:
        code = [cell.source for cell in notebook.cells if cell.kind == "code"]
        settings = startup.settings | {"code": code}
        if notebook.is_game:
            settings["packs"] = {
                k: pack for k, pack in startup.settings["packs"].items() if k != "lessons"
            }
        if Path(notebook.path).stem in names():
            settings["game"] = Path(notebook.path).stem
        if notebook.path == START:
            settings["said"] = _without_pictures(site, startup.start_page)
        html = render(
            TEMPLATES / ("page.html.j2" if notebook.runs_in_browser else "full-python.html.j2"),
            notebook=notebook,
            is_start=notebook.path == START,
            root="../" * notebook.path.count("/") or "./",
            edit=editor.address(notebook.path),
            settings=settings,
            **shared,
        )
        (site / notebook.page).parent.mkdir(parents=True, exist_ok=True)
        (site / notebook.page).write_text(html, encoding="utf-8")
