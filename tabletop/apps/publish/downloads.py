"""Fetches Pyodide with npm and the browser's wheels with pip, once, into the user's cache."""

import hashlib
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

from ...support.errors import TabletopError
from .tools import run

PYODIDE = "314.0.8"
PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
PYTHON = "3.14"  # inside that Pyodide
PLATFORM = "pyemscripten_2026_0_wasm32"
WHEELS = Path(__file__).with_name("wheels.txt")

Say = Callable[[str], object]


def cache_folder() -> Path:
    folder = Path(os.environ.get("TABLETOP_CACHE") or user_cache_path("tabletop-notebooks"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _by_hash(folder: Path, pattern: str) -> dict[str, Path]:
    """Files are known by their content, so a damaged one is simply fetched again."""
    return {hashlib.sha256(path.read_bytes()).hexdigest(): path for path in folder.glob(pattern)}


def _fetch(what: str, pattern: str, hashes: list[str], command: list[str], say: Say) -> list[Path]:
    """`command` leaves the files in the folder that is put at its end."""
    cache = cache_folder()
    have = _by_hash(cache, pattern)
    if not have.keys() >= set(hashes):
        say(f"Downloading {what} into {cache}")
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            run(f"Downloading {what}", [*command, scratch])
            for path in Path(scratch).glob(pattern):
                path.replace(cache / path.name)
        have = _by_hash(cache, pattern)
    if not have.keys() >= set(hashes):
        raise TabletopError(f"The download of {what} is not what was expected: its hash differs.")
    return [have[wanted] for wanted in hashes]


def pyodide(say: Say) -> Path:
    """The npm package's archive."""
    command = [shutil.which("npm") or "npm", "pack", f"pyodide@{PYODIDE}", "--pack-destination"]
    return _fetch(f"Pyodide {PYODIDE}", "pyodide-*.tgz", [PYODIDE_SHA256], command, say)[0]


def wheels(say: Say) -> list[Path]:
    hashes = re.findall(r"sha256:(\w+)", WHEELS.read_text(encoding="utf-8"))
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "-r", str(WHEELS)]
    # MarkupSafe has no pure wheel, but each of its wheels works without the compiled part.
    command += ["--only-binary=:all:", "--platform=manylinux2014_x86_64", f"--platform={PLATFORM}"]
    command += [f"--python-version={PYTHON}", "--dest"]
    return _fetch("the browser's Python packages", "*.whl", hashes, command, say)
