"""What a page downloads to start Python, made as small and as quick to run as it can be.

The build rehearses a visit in Node.js. The modules that it imported are packed as bytecode, so
that no pupil's browser compiles them. A page fetches a package's wheel only if it needs more.
"""

import gzip
import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZIP_STORED

from widgets.kit.scripts import PLOTLY_JS
from widgets.own_game import fault_in

from ...support.errors import TabletopError
from . import runtime
from .notebooks import Notebook
from .packages import OURS, Package, fingerprint, unzipped, zipped
from .tools import run

BROWSER = Path(__file__).with_name("browser")
STATIC = "static"
STDLIB = "python_stdlib.zip"
# Packages of ours that a game's page fetches, all together, only if it imports one.
FOR_LESSONS = ("tabletop/lessons/", "tabletop/classroom/", "widgets/lessons/")
SELDOM = (
    *FOR_LESSONS,
    *("widgets/lab/", "widgets/printing/", "widgets/rooms/", "tabletop/bots/learning/"),
    *("tabletop/playtest/experiments/", "tabletop/playtest/conformance/"),
)
EDITOR_ONLY = ("jedi", "parso", "micropip", "piplite")
# The larger parts of the standard library that a page has no use for. It can still import them.
RARE = {
    "multiprocessing",
    *("_pydatetime", "_pydecimal", "_pyio", "_pyrepl", "cProfile", "dbm", "doctest", "ftplib"),
    *("imaplib", "mailbox", "modulefinder", "optparse", "pdb", "pickletools", "plistlib", "poplib"),
    *("profile", "pstats", "smtplib", "tarfile", "trace", "unittest", "wave", "wsgiref", "xmlrpc"),
}


class Startup(NamedTuple):
    settings: dict[str, Any]  # for the page's worker
    start_page: list[list[Any]]  # what the kernel said for each of its code cells
    size: int  # the bytes that a page with a chart downloads


def write_static(site: Path, name: str, data: bytes) -> str:
    """A file named by its content, which a browser can therefore keep for ever."""
    stem, _, suffix = name.rpartition(".")
    path = f"{STATIC}/{stem}.{fingerprint(data)}.{suffix}"
    (site / STATIC).mkdir(exist_ok=True)
    (site / path).write_bytes(data)
    return path


def _write_pack(site: Path, name: str, data: bytes) -> dict[str, Any]:
    # Compressed here, as many hosts compress nothing. Not named .gz, which some hosts unpack.
    packed = gzip.compress(data, compresslevel=6, mtime=0)
    return {"path": write_static(site, f"{name}.pack", packed), "size": len(packed)}


def _rehearse(scratch: Path, plan: dict[str, Any]) -> tuple[dict[str, bytes], list[Any]]:
    """The bytecode, by its source's path, and what each cell made the kernel say."""
    (scratch / "plan.json").write_text(json.dumps(plan), encoding="utf-8")
    run("Trying the pages in Pyodide", ["node", BROWSER / "rehearse.mjs"], cwd=scratch)
    return unzipped(scratch / "bytecode.zip"), json.loads((scratch / "said.json").read_bytes())


def _compiled(content: Mapping[str, bytes], bytecode: Mapping[str, bytes]) -> dict[str, bytes]:
    return {name + "c" * (name in bytecode): bytecode.get(name, content[name]) for name in content}


def _top(path: str) -> str:
    return re.split(r"[/.]", path)[0]


def _imported_by(content: Mapping[str, bytes]) -> set[str]:
    """Also inside functions, which a rehearsal may not call."""
    source = "\n".join(data.decode() for path, data in content.items() if path.endswith(".py"))
    return set(re.findall(r"^\s*(?:import|from) (\w+)", source, re.MULTILINE))


def write_startup(
    site: Path,
    scratch: Path,
    packages: Mapping[str, Package],
    wheels: Mapping[str, str],
    rehearsed: Sequence[Notebook],
) -> Startup:
    """The first notebook that is rehearsed is the start page."""
    core = site / runtime.FOLDER
    spare = {
        module: wheels[name]
        for name, package in packages.items()
        for module in package.imports
        if name not in EDITOR_ONLY
    }
    info = json.loads((core / runtime.LOCK).read_bytes())["info"]
    plotly = _write_pack(site, "plotly", packages["plotly-js"].files[PLOTLY_JS])
    settings = {
        "runtime": runtime.FOLDER,
        "lock": {"info": info, "packages": {}},
        "wheels": spare,
        "plotly": plotly["path"],
    }
    cells = [[cell.source for cell in one.cells if cell.kind == "code"] for one in rehearsed]
    plan = {"site": str(site), "settings": settings, "notebooks": cells}
    bytecode, said = _rehearse(scratch, plan)
    # A designer's file is read as text.
    bytecode = {path: code for path, code in bytecode.items() if "/_shipped/" not in path}
    if fault := fault_in(said):
        advice = " List each file that it reads in FILES." if "FileNotFound" in fault else ""
        raise TabletopError(f"Your file does not open in a browser's Python. {fault}{advice}")

    kernel = {"bridge.py": (BROWSER / "bridge.py").read_bytes()}
    for name, package in packages.items():
        if name != OURS and bytecode.keys() & package.files.keys():
            kernel |= {
                path: data
                for path, data in package.files.items()
                if path in bytecode or not path.endswith((".py", ".pyi", "/RECORD"))
            }
    ours = {path: data for path, data in packages[OURS].files.items() if path[-4:] != ".png"}
    stdlib = unzipped(core / STDLIB)
    rare = RARE - {_top(path) for path in bytecode} - _imported_by(ours)
    spare |= dict.fromkeys(sorted(rare), f"{runtime.FOLDER}/{STDLIB}")
    stdlib = {path: stdlib[path] for path in stdlib if _top(path) not in rare}
    seldom = {path: ours.pop(path) for path in list(ours) if path.startswith(SELDOM)}
    spare |= dict.fromkeys(
        packages[OURS].imports,
        write_static(site, "seldom.zip", zipped(_compiled(seldom, bytecode))),
    )
    lessons = {path: data for path, data in seldom.items() if path.startswith(FOR_LESSONS)}
    archives = {"stdlib": stdlib, "kernel": kernel, "games": ours, "lessons": lessons}
    contents = {
        "wasm": (core / "pyodide.asm.wasm").read_bytes(),
        "loader": (core / "pyodide.mjs").read_bytes(),
        "script": (core / "pyodide.asm.mjs").read_bytes(),
        **{name: zipped(_compiled(one, bytecode), ZIP_STORED) for name, one in archives.items()},
    }
    packs = {name: _write_pack(site, name, data) for name, data in contents.items()}
    size = sum(pack["size"] for pack in (*packs.values(), plotly))
    return Startup(settings | {"packs": packs}, said[0], size)
