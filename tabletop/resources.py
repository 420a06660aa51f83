"""Where the notebooks and docs are: inside an installed package, or beside it in a checkout."""

import os
from pathlib import Path

PACKAGE = Path(__file__).parent


def folder(name: str) -> Path:
    shipped = PACKAGE / "_shipped" / name
    return shipped if shipped.is_dir() else PACKAGE.parent / name


def offer_template() -> None:
    """Let Voila find a checkout's own page template, and not the copy made when installing."""
    share = PACKAGE.parent / "share" / "jupyter"
    if (PACKAGE.parent / "pyproject.toml").exists() and share.is_dir():
        paths = [str(share), os.environ.get("JUPYTER_PATH", "")]
        os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, paths))
