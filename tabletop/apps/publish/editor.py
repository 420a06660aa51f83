"""The site's JupyterLite: the notebooks, to read and change."""

import json
import shutil
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from urllib.parse import quote

from ...support import resources
from ...support.markup import render
from . import runtime
from .notebooks import FOR_THE_EDITOR, LAB, notebooks
from .packages import unzipped
from .repository import Repository
from .shared import BROWSERS, STILLS, TEMPLATES, shared_text
from .tools import run

FOLDER = "edit"
RUN_ALL = Path(__file__).with_name("browser") / "run-all.js"
EXTENSIONS = ("anywidget-", "jupyterlab_widgets-", "jupyterlite_pyodide_kernel-")
SHARED = "/share/jupyter/labextensions/"
KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"
FETCH_NUMPY = "import numpy  # so that the browser fetches it, for reports and training"
ADDONS = ("piplite", "pyodide", "lock")
# Older forms of the icon fonts, which no browser that runs Pyodide asks for.
UNUSED = ("*.map", "fa-*.eot", "fa-*.svg", "fa-*.ttf", "fa-*.woff", "rspack.config*")


def address(notebook: str) -> str:
    return f"{FOLDER}/lab/index.html?path={quote(notebook)}"


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def _with_first(source: bytes, kind: str, text: str) -> bytes:
    content = json.loads(source)
    cell: dict[str, object] = {"cell_type": kind, "id": "site", "metadata": {}, "source": text}
    if kind == "code":
        cell |= {"execution_count": None, "outputs": []}
    return json.dumps(content | {"cells": [cell, *content["cells"]]}).encode()


def write_editor(
    site: Path,
    scratch: Path,
    wheels: Sequence[Path],
    preload: Iterable[str],
    repository: Repository | None,
) -> None:
    """The extensions come from the pinned wheels, so they match the browser's Python packages."""
    for wheel in wheels:
        if wheel.name.startswith(EXTENSIONS):
            for name, data in unzipped(wheel).items():
                if SHARED in name:
                    _write(scratch / "labextensions" / name.partition(SHARED)[2], data)
    for name in ("package.json", "static/browsers.js"):
        _write(scratch / BROWSERS / name, shared_text(f"{BROWSERS}/{name}").encode())
    for name in ("package.json", "static/stills.js"):
        _write(scratch / STILLS / name, shared_text(f"{STILLS}/{name}").encode())
    too_heavy = {notebook.path for notebook in notebooks() if not notebook.runs_in_editor}
    for name, path in resources.files(resources.folder("notebooks")).items():
        data = path.read_bytes()
        if name in too_heavy:
            warning = render(TEMPLATES / "full-python.md.j2", repository=repository, notebook=name)
            data = _with_first(data, "markdown", warning)
        elif name in (LAB, *FOR_THE_EDITOR):
            data = _with_first(data, "code", FETCH_NUMPY)
        _write(scratch / "files" / name, data)
    kernel = {
        "pyodideUrl": f"./../{runtime.FOLDER}/pyodide.mjs",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": sorted(set(preload) - {"numpy"})},
    }
    settings: dict[str, object] = {
        "appName": "Tabletop notebooks",
        "litePluginSettings": {KERNEL: kernel},
    }
    settings["exposeAppInBrowser"] = True  # for run-all.js
    config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings}
    _write(scratch / "jupyter-lite.json", json.dumps(config).encode())
    command = [sys.executable, "-m", "jupyterlite_core", "build", "--apps=lab", "--no-sourcemaps"]
    command += ["--no-unused-shared-packages", "--LiteBuildConfig.ignore_sys_prefix=True"]
    command += [f"--FederatedExtensionAddon.extra_labextensions_path={scratch / 'labextensions'}"]
    # The kernel's own add-ons, where they are installed, would point it at other wheels.
    command += [f"--disable-addons=jupyterlite-pyodide-kernel-{one}" for one in ADDONS]
    command += ["--output-dir=built"]
    run("Building JupyterLite", command, cwd=scratch)
    for pattern in UNUSED:
        for path in list((scratch / "built").rglob(pattern)):
            path.unlink()
    shutil.copyfile(RUN_ALL, scratch / "built" / "lab" / RUN_ALL.name)
    page = scratch / "built" / "lab" / "index.html"
    script = f'<script type="module" src="{RUN_ALL.name}"></script></head>'
    page.write_bytes(page.read_bytes().replace(b"</head>", script.encode(), 1))
    shutil.move(scratch / "built", site / FOLDER)
