"""Sends JavaScript modules to the browser through the kernel, so that no file has to be served."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
IMPORT = re.compile(r'(?<=from )"(\.[^"]+\.js)"')


class Module(NamedTuple):
    name: str
    source: str  # its imports name other modules as "tt:<name>", for the loader to fill in
    style: str  # the .css file beside it, if there is one


def module_name(path: Path) -> str:
    path = path.resolve()
    return (path.relative_to(ROOT) if path.is_relative_to(ROOT) else path).as_posix()


@cache
def bundle(path: Path) -> tuple[Module, ...]:
    """A module, after all the modules that it imports."""
    source = path.read_text(encoding="utf-8")
    needed = [part for found in IMPORT.findall(source) for part in bundle(path.parent / found)]
    source = IMPORT.sub(lambda found: f'"tt:{module_name(path.parent / found[1])}"', source)
    sheet = path.with_suffix(".css")
    style = sheet.read_text(encoding="utf-8") if sheet.exists() else ""
    return tuple(dict.fromkeys([*needed, Module(module_name(path), source, style)]))


@cache
def plotly_js() -> bytes:
    """The plotly.js that ships with plotly, gzipped, found without importing plotly."""
    import gzip
    from importlib.util import find_spec

    spec = find_spec("plotly")
    assert spec and spec.origin
    source = Path(spec.origin).parent / "package_data" / "plotly.min.js"
    return gzip.compress(source.read_bytes(), compresslevel=1)
