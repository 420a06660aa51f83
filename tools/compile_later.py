"""Gives `make play` the compiled engine without making anyone wait for the compiler.

Run by the play environment's Python before each start. It installs a wheel that an earlier start
left, or else begins one in the background. A running server's files are never replaced.
"""

import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--quiet"]


def compile_later(environment: Path) -> None:
    choice = os.environ.get("TABLETOP_COMPILE") or "auto"
    if choice == "0":
        return
    # A folder for each install, so that a wheel of older code is never taken for this one's.
    folder = environment / "compiled" / str((environment / "installed").stat().st_mtime_ns)
    for older in set(folder.parent.glob("*")) - {folder}:
        shutil.rmtree(older, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "log.txt").open("a") as log:
        try:
            fcntl.flock(log, fcntl.LOCK_EX | fcntl.LOCK_NB)  # the build holds it through its output
        except BlockingIOError:
            return
        wheel = next(folder.glob("*.whl"), None)
        if wheel is None:
            print("The faster engine is being compiled in the background, for the next start.")
            subprocess.Popen(
                [*PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT],
                env=os.environ | {"TABLETOP_COMPILE": choice},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,  # so that Ctrl-C stops the games and not the compiler
                preexec_fn=lambda: os.nice(19),
            )
        elif not (folder / "done").exists():
            subprocess.run([*PIP, "install", "--no-deps", "--force-reinstall", wheel], check=True)
            (folder / "done").touch()


if __name__ == "__main__":
    compile_later(Path(sys.prefix))
