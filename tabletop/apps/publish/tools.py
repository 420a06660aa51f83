"""The other programs that building the site takes."""

import re
import shutil
import subprocess
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from ...support.errors import TabletopError

JUPYTERLITE = "0.8."
OLDEST_NODE = 20
EXTRA = 'In a copy of the project, run: pip install ".[site]"'


def run(what: str, command: Sequence[str | Path], cwd: Path | None = None) -> str:
    """What the command printed."""
    try:
        done = subprocess.run(
            command,
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    except OSError as error:
        raise TabletopError(f"{what} needs {command[0]}: {error.strerror}.") from None
    if done.returncode:
        last = (done.stderr.strip() or done.stdout.strip()).splitlines()[-15:]
        raise TabletopError("\n".join([f"{what} failed:", *(line[:300] for line in last)]))
    return done.stdout


def check_tools() -> None:
    try:
        found = metadata.version("jupyterlite-core")
        metadata.version("pip")
    except metadata.PackageNotFoundError:
        raise TabletopError(f"Building the site needs the extra `site`. {EXTRA}") from None
    if not found.startswith(JUPYTERLITE):
        raise TabletopError(f"The site needs jupyterlite-core {JUPYTERLITE}x, not {found}. {EXTRA}")
    needed = f"Building the site needs Node.js {OLDEST_NODE} or later, from https://nodejs.org."
    if not shutil.which("node"):
        raise TabletopError(needed)
    version = re.search(r"\d+", run("Starting Node.js", ["node", "--version"]))
    if not version or int(version[0]) < OLDEST_NODE:
        raise TabletopError(f"{needed} The one here is older.")
