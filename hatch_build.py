"""Compiles the engine, the bots and the games with mypyc, when TABLETOP_COMPILE asks for it.

`1` insists on it. `auto` falls back to pure Python where it cannot be done.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

COMPILED = ("engine/*.py", "bots/*.py", "games/*/*.py", "playtest/simulation/playing.py")
# No simulation spends time in these, and some use what mypyc cannot compile.
INTERPRETED = {
    "__init__",
    "imagined",
    "kept",
    "keys",
    "match",
    "native",
    "objective",
    "options",
    "own",
    "saves",
    "sheets",
    "trained",
    "unrated",
}


def wanted() -> str:
    choice = os.environ.get("TABLETOP_COMPILE", "").strip().lower() or "0"
    if choice not in ("0", "1", "auto"):
        raise SystemExit(f"TABLETOP_COMPILE must be 0, 1 or auto, not {choice!r}.")
    return "0" if choice == "auto" and not has_compiler() else choice


def has_compiler() -> bool:
    command = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cl"
    headers = Path(sysconfig.get_paths()["include"], "Python.h")
    return bool(shutil.which(command.split()[0])) and headers.exists()


def compile_copy(root: Path, copy: Path) -> list[Path]:
    """The extension modules, built in a copy: beside the source they would hide later edits."""
    ignored = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd")
    shutil.copytree(root / "tabletop", copy / "tabletop", ignore=ignored)
    sources = [
        path.relative_to(copy).as_posix()
        for pattern in COMPILED
        for path in sorted((copy / "tabletop").glob(pattern))
        if path.stem not in INTERPRETED
    ]
    script = root / "compiling" / "with_mypyc.py"
    subprocess.run([sys.executable, script, *sources], cwd=copy, check=True)
    return sorted((copy / "tabletop").rglob(f"*{sysconfig.get_config_var('EXT_SUFFIX')}"))


class CompileHook(BuildHookInterface):
    def dependencies(self) -> list[str]:
        # Pinned, because quick_lists.h calls mypyc's runtime, whose names may change.
        return [] if wanted() == "0" else ["mypy~=2.5.0", "setuptools"]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if wanted() == "0":
            return
        if version == "editable":
            self.give_up("an editable install runs the source itself, so leave out -e")
            return
        self.scratch = tempfile.TemporaryDirectory()
        copy = Path(self.scratch.name)
        try:
            built = compile_copy(Path(self.root), copy)
        except subprocess.CalledProcessError:
            self.give_up("mypyc or the C compiler failed")
            return
        build_data["force_include"] |= {str(p): p.relative_to(copy).as_posix() for p in built}
        build_data |= {"pure_python": False, "infer_tag": True}

    def give_up(self, reason: str) -> None:
        if wanted() == "1":
            raise SystemExit(f"Cannot compile: {reason}. Unset TABLETOP_COMPILE for pure Python.")
        print(f"Installing pure Python: {reason}.", file=sys.stderr)
