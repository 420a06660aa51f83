"""Where the notebooks and docs are: inside an installed package, or beside it in a checkout."""

import os
import re
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
STAND_INS: dict[str, Path] = {}  # while a command serves or publishes a designer's game


def folder(name: str) -> Path:
    if name in STAND_INS:
        return STAND_INS[name]
    shipped = PACKAGE / "_shipped" / name
    return shipped if shipped.is_dir() else PACKAGE.parent / name


def files(root: Path) -> dict[str, Path]:
    """Each file by its path inside a folder, without hidden ones and Python's caches."""
    found = {path.relative_to(root).as_posix(): path for path in sorted(root.rglob("*"))}
    return {
        name: path
        for name, path in found.items()
        if path.is_file() and not re.search(r"(^|/)(\.|__pycache__/)", name)
    }


def offer_template() -> None:
    """Let Voila find a checkout's own page template, and not the copy made when installing."""
    share = PACKAGE.parent / "share" / "jupyter"
    if (PACKAGE.parent / "pyproject.toml").exists() and share.is_dir():
        paths = [str(share), os.environ.get("JUPYTER_PATH", "")]
        os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, paths))
