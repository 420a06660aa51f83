"""`tabletop lab`."""

import argparse
import os
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path

from ...support import resources
from ...support.errors import TabletopError, quote, suggest, whole_number
from ...support.files import write_atomically
from .common import Commands


def register(commands: Commands) -> None:
    lab = commands.add_parser("lab", help="copy the notebooks to a folder, and open JupyterLab")
    lab.add_argument("folder", nargs="?", default="my-notebooks", metavar="FOLDER")
    lab.set_defaults(run=run)
    lab.add_argument("--port", metavar="N")
    lab.add_argument("--no-browser", action="store_true")
    lab.add_argument(
        "--restore",
        action="append",
        default=[],
        metavar="NOTEBOOK",
        help="put one back as it was shipped, such as soccer; yours is kept beside it",
    )


def restore(folder: Path, name: str) -> str:
    shipped = resources.files(resources.folder("notebooks"))
    known = [one.removesuffix(".ipynb") for one in shipped if one.endswith(".ipynb")]
    stem = Path(name).as_posix().removeprefix(f"{folder.name}/").removesuffix(".ipynb")
    if stem not in known:
        raise TabletopError(f"No shipped notebook is called {quote(name)}. {suggest(stem, known)}")
    target, original = folder / f"{stem}.ipynb", shipped[f"{stem}.ipynb"].read_bytes()
    if (mine := target.read_bytes()) == original:
        return f"{target} is as it was shipped."
    copies = (target.with_stem(f"{target.stem}-mine-{number}") for number in count(1))
    copy = next(one for one in copies if not os.path.lexists(one))
    write_atomically(copy, mine)
    write_atomically(target, original)
    return f"Restored {target}. Yours is now {copy.name}."


def copy_notebooks(folder: Path) -> None:
    """Whatever is there already is the user's work, and stays."""
    try:
        for name, path in resources.files(resources.folder("notebooks")).items():
            target = folder / name
            if not os.path.lexists(target):
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, target)
    except OSError as error:
        raise TabletopError(f"Cannot copy the notebooks to {folder}: {error.strerror}.") from None


def run(args: argparse.Namespace) -> int:
    folder = Path(args.folder).resolve()
    command = [sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={folder}"]
    command += ["--LabApp.default_url=/lab/tree/index.ipynb", "--LabApp.news_url=None"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    command += ["--LabApp.extension_manager=readonly", "--VoilaConfiguration.template=tabletop"]
    command.append("--VoilaConfiguration.allow_theme_override=NO")
    command.append("--ServerKernelManager.client_factory=tabletop.apps.kernel_client.KernelClient")
    if args.port:
        command.append(f"--port={whole_number('--port', args.port, 1, 65535)}")
    if args.no_browser:
        command.append("--no-browser")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    copy_notebooks(folder)
    for name in args.restore:
        print(restore(folder, name), flush=True)
    resources.offer_template()
    if sys.platform == "win32":  # exec there would give the console back while Jupyter runs
        return subprocess.call(command)
    return os.execv(sys.executable, command)
