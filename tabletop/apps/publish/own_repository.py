"""Makes the repository that holds a designer's game ready for Binder."""

import json
from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib import metadata
from pathlib import Path

from ...engine.game import Game
from ...own_games import split
from ...support import resources
from ...support.files import write_atomically
from ..own_notebooks import write_table
from .packages import OURS, own_files, zipped
from .shared import BROWSERS, LOOK, shared_file

# Binder reads the first of these that it finds.
SETTINGS = ("binder", ".binder", "environment.yml", "requirements.txt", "Pipfile", "Dockerfile")
VOILA = {"template": "tabletop", "allow_template_override": "NO", "allow_theme_override": "NO"}


def wheel() -> tuple[str, bytes]:
    """This very package, in pure Python, so that Binder needs no index to have it."""
    about = metadata.distribution(OURS)
    stem = f"{OURS.replace('-', '_')}-{about.version}"
    info, data = f"{stem}.dist-info", f"{stem}.data/data"
    files = {name: path for name, path in own_files().items() if path.suffix not in (".so", ".pyd")}
    for folder, mark in ((LOOK, "conf.json"), (BROWSERS, "package.json")):
        for name, path in resources.files(shared_file(f"{folder}/{mark}").parent).items():
            files[f"{data}/share/jupyter/{folder}/{name}"] = path
    content = {name: path.read_bytes() for name, path in files.items()}
    content[f"{data}/etc/jupyter/voila.json"] = json.dumps({"VoilaConfiguration": VOILA}).encode()
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        content[f"{info}/{name}"] = (about.read_text(name) or "").encode()
    content[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    record = [
        f"{name},sha256={urlsafe_b64encode(sha256(one).digest()).decode().rstrip('=')},{len(one)}\n"
        for name, one in content.items()
    ]
    content[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    return f"{stem}-py3-none-any.whl", zipped(content)


def prepare(game: Game, file: str) -> tuple[str, list[str]]:
    """The game's notebook, by its path in the repository, and what its owner should be told.

    It writes only what is missing.
    """
    path, wanted = split(file)
    path, told = path.resolve(), []
    root = next((one for one in path.parents if (one / ".git").exists()), path.parent)
    notebook = path.with_suffix(".ipynb")
    if not notebook.exists():
        write_table(notebook, game, path.name + f":{wanted}" * bool(wanted))
        told.append(f"Wrote {notebook}, which opens the game's table.")
    if found := next((name for name in SETTINGS if (root / name).exists()), None):
        told.append(f"Binder will be set up by {root / found}, which must install {OURS}.")
    else:
        _write_settings(root / "binder")
        told.append(f"Wrote {root / 'binder'}, from which Binder installs {OURS}.")
    told.append("Commit and push these with the game, and then its links work.")
    return notebook.relative_to(root).as_posix(), told


def _write_settings(folder: Path) -> None:
    name, content = wheel()
    folder.mkdir()
    write_atomically(folder / name, content)
    write_atomically(folder / "requirements.txt", f"./binder/{name}\n".encode())
    write_atomically(folder / "runtime.txt", b"python-3.11\n")
