"""Writes Pyodide and the wheels into the site, with the lock file that JupyterLite reads."""

import hashlib
import json
import tarfile
from collections.abc import Mapping
from pathlib import Path

from .downloads import PYODIDE
from .packages import Package, fingerprint, zipped

FOLDER = f"pyodide-{PYODIDE}"
LOCK = "pyodide-lock.json"
CORE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", LOCK)


def write_runtime(site: Path, archive: Path, packages: Mapping[str, Package]) -> dict[str, str]:
    """Returns the path in the site of each package's wheel."""
    folder = site / FOLDER
    folder.mkdir()
    with tarfile.open(archive) as tar:
        for member in tar:
            name = member.name.removeprefix("package/")
            if name in CORE and (content := tar.extractfile(member)):
                (folder / name).write_bytes(content.read())
    entries = {}
    for name, package in packages.items():
        data = zipped(package.files)
        stem = f"{name.replace('-', '_')}-{package.version}"
        wheel = f"{stem}-0{fingerprint(data)}-py3-none-any.whl"
        (folder / wheel).write_bytes(data)
        entries[name] = {
            "name": name,
            "version": package.version,
            "file_name": wheel,
            "sha256": hashlib.sha256(data).hexdigest(),
            "imports": package.imports,
            "depends": [],  # the editor loads them as it starts, and NumPy when a cell imports it
            "install_dir": "site",
            "package_type": "package",
        }
    info = json.loads((folder / LOCK).read_bytes())["info"]
    (folder / LOCK).write_text(json.dumps({"info": info, "packages": entries}), encoding="utf-8")
    return {name: f"{FOLDER}/{entry['file_name']}" for name, entry in entries.items()}
