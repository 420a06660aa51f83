"""Runs Biome on the JavaScript and CSS that is not in exempt.txt, and tsc on the shipped part.

`--write` lets Biome format the files and apply its safe fixes.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from json import dumps
from pathlib import Path

ROOT = Path(__file__).parent.parent
SOURCE = ("tabletop", "widgets", "share")
FOLDERS = (*SOURCE, "benchmarks", "tests", "tools")


def exempt() -> set[str]:
    lines = Path(__file__).with_name("exempt.txt").read_text(encoding="utf-8").splitlines()
    return {line for line in lines if not line.startswith("#")}


def scripts(root: Path) -> list[str]:
    found = [path for folder in FOLDERS for path in (root / folder).rglob("*.*s")]
    names = {p.relative_to(root).as_posix() for p in found if p.suffix in (".js", ".mjs", ".css")}
    return sorted(names - exempt())


def tool(name: str) -> str:
    """Installed on first use, and again when the lock file changes."""
    lock, installed = ROOT / "package-lock.json", ROOT / "node_modules" / ".package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < lock.stat().st_mtime:
        subprocess.run(["npm", "ci", "--silent", "--no-audit", "--no-fund"], cwd=ROOT, check=True)
    return str(ROOT / "node_modules" / ".bin" / name)


def style_faults(root: Path, names: list[str], write: bool = False) -> str:
    command = [tool("biome"), "check", "--error-on-warnings", f"--config-path={root}"]
    run = subprocess.run(
        [*command, *["--write"] * write, *names], cwd=root, capture_output=True, text=True
    )
    return run.stdout + run.stderr if run.returncode else ""


def type_faults(root: Path, names: list[str]) -> str:
    """tsc also checks whatever these files import, so what it says of exempt ones is dropped."""
    files = [str(root / n) for n in names if n.startswith(SOURCE) and not n.endswith(".css")]
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder, "tsconfig.json")
        project.write_text(dumps({"extends": str(ROOT / "tsconfig.json"), "files": files}))
        command = [tool("tsc"), "--checkJs", "--pretty", "false", "--project", str(project)]
        run = subprocess.run(command, cwd=root, capture_output=True, text=True)
    faults, old = re.split(r"^(?=\S)", run.stdout + run.stderr, flags=re.MULTILINE), exempt()
    return "".join(fault for fault in faults if fault.partition("(")[0] not in old)


def main() -> int:
    if not shutil.which("npm"):
        print("JavaScript and CSS are not checked: that takes Node.js.")
        return int(os.environ.get("CI") == "true")
    names = scripts(ROOT)
    faults = style_faults(ROOT, names, "--write" in sys.argv) + type_faults(ROOT, names)
    print(faults or f"Biome and tsc pass {len(names)} files.")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
