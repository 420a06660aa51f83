"""Runs in Pyodide at the end of the build's rehearsal: compiles what a page will import."""

import marshal
import sys
import sysconfig
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile

UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # the header of a .pyc that has no source


def write_bytecode(target: str) -> None:
    """A zip file that holds the bytecode under each source's own name."""
    packages = Path(sysconfig.get_path("purelib")).resolve()
    stdlib = next(Path(entry).resolve() for entry in sys.path if entry.endswith(".zip"))
    modules = [getattr(one, "__dict__", {}).get("__file__") for one in list(sys.modules.values())]
    paths = {Path(str(name)).resolve() for name in modules if str(name).endswith(".py")}
    paths |= {path for ours in ("tabletop", "widgets") for path in (packages / ours).rglob("*.py")}
    with ZipFile(target, "w") as out, ZipFile(stdlib) as library:
        for path in paths:
            if path.is_relative_to(stdlib):
                name = path.relative_to(stdlib).as_posix()
                source = library.read(name)
            elif path.is_relative_to(packages):
                name, source = path.relative_to(packages).as_posix(), path.read_bytes()
            else:
                continue
            without_docstrings = 2 * path.is_relative_to(stdlib)
            code = compile(source, str(path), "exec", 0, True, optimize=without_docstrings)
            out.writestr(name, MAGIC_NUMBER + UNCHECKED + marshal.dumps(code))
