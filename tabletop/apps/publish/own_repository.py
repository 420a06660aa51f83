"""Makes the repository that holds a designer's game ready for Binder."""

import json
import re
from base64 import urlsafe_b64encode
from collections.abc import Callable
from hashlib import sha256
from importlib import metadata
from pathlib import Path

from ...engine.game import Game
from ...lessons.lesson import Lesson
from ...own_games import split
from ...support import resources
from ...support.files import write_atomically
from ..own_notebooks import write_lesson_notebook, write_table
from .packages import OURS, own_files, zipped
from .shared import BROWSERS, LOOK, STILLS, shared_file

# Binder installs from the first of these that it finds, in binder/ if there is one.
INSTALLERS = ("Dockerfile", "environment.yml", "environment.yaml", "Pipfile", "requirements.txt")
# It reads these too, but not once there is a binder/.
OTHER_SETTINGS = (
    *("pyproject.toml", "setup.py", "apt.txt", "postBuild", "start", "runtime.txt"),
    *("install.R", "DESCRIPTION", "Project.toml", "default.nix"),
)
PYTHON = "python-3.11"
VOILA = {"template": "tabletop", "allow_template_override": "NO", "allow_theme_override": "NO"}


def wheel() -> tuple[str, bytes]:
    """This very package, in pure Python, so that Binder needs no index to have it."""
    about = metadata.distribution(OURS)
    stem = f"{OURS.replace('-', '_')}-{about.version}"
    info, data = f"{stem}.dist-info", f"{stem}.data/data"
    files = {name: path for name, path in own_files().items() if path.suffix not in (".so", ".pyd")}
    for folder, mark in {
        LOOK: "conf.json",
        BROWSERS: "package.json",
        STILLS: "package.json",
    }.items():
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
    named = path.name + (f":{wanted}" if wanted else "")
    return _prepare(path.resolve(), lambda notebook: write_table(notebook, game, named))


def prepare_lesson(lesson: Lesson) -> tuple[str, list[str]]:
    path = lesson.path
    assert path
    return _prepare(path, lambda notebook: write_lesson_notebook(notebook, lesson.title, path.name))


def _prepare(path: Path, write: Callable[[Path], None]) -> tuple[str, list[str]]:
    root = next((one for one in path.parents if (one / ".git").exists()), path.parent)
    notebook, told = path.with_suffix(".ipynb"), []
    if not notebook.exists():
        write(notebook)
        told.append(f"Wrote {notebook}, which opens {path.name}.")
    return notebook.relative_to(root).as_posix(), [*told, *_set_up_binder(root)]


def _set_up_binder(root: Path) -> list[str]:
    """It never edits the repository's own settings, nor hides them behind a new binder/."""
    folder = next((root / name for name in ("binder", ".binder") if (root / name).is_dir()), root)
    if folder == root and not any((root / name).exists() for name in INSTALLERS + OTHER_SETTINGS):
        folder = root / "binder"
        folder.mkdir()
    installer = next((folder / name for name in INSTALLERS if (folder / name).exists()), None)
    told, to_do = [], []
    if not (installer and _installs_us(installer, root)):
        name, content = wheel()
        write_atomically(folder / name, content)
        line = f"./{(folder / name).relative_to(root).as_posix()}"
        told.append(f"Wrote {folder / name}, from which Binder can install {OURS}.")
        if installer:
            to_do.append(f"make {installer} install {line} with pip")
        else:
            installer = folder / "requirements.txt"
            own = ["."] if folder == root and (root / "pyproject.toml").exists() else []
            write_atomically(installer, "\n".join([line, *own, ""]).encode())
            told.append(f"Wrote {installer}.")
    runtime = folder / "runtime.txt"
    if installer.name != "requirements.txt":
        if not re.search(r"python\D{0,12}3\.1[1-9]", _settings_in(installer)):
            to_do.append(f"make {installer} ask for Python 3.11 or later")
    elif not runtime.exists():
        write_atomically(runtime, f"{PYTHON}\n".encode())
        told.append(f"Wrote {runtime}, as Binder's usual Python is too old.")
    elif not re.match(r"python-3\.1[1-9]", _settings_in(runtime).strip()):
        to_do.append(f"change {runtime} to {PYTHON}")
    if to_do:
        return [*told, f"The links will not work until you {', and '.join(to_do)}. Then push."]
    return [*told, "Commit and push these with your own files, and then the links work."]


def _settings_in(file: Path) -> str:
    """Without comments. PowerShell's `pip freeze >` writes UTF-16."""
    return re.sub(r"(?m)(^|\s)#.*", "", file.read_bytes().replace(b"\0", b"").decode("latin-1"))


def _installs_us(installer: Path, root: Path) -> bool:
    """By an address or a wheel that is there. The bare name is no use, as no index has it."""
    ours = OURS.replace("-", "[-_]")
    for line in _settings_in(installer).splitlines():
        if re.search(ours, line) and re.search("https?://", line):
            return True
        if (found := re.search(rf"[\w./-]*{ours}[\w.-]*\.whl", line)) and (
            root / found[0]
        ).exists():
            return True
    return False
