"""Sends JavaScript modules to the browser through the kernel, so that no file has to be served."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tabletop.support.errors import TabletopError, quote

ROOT = Path(__file__).resolve().parent.parent
PLOTLY_JS = "plotly/package_data/plotly.min.js"  # where plotly keeps it, which it may change
IMPORT = re.compile(
    r"""/\*\*.*?\*/ | ^[ \t]*//[^\n]*  # comments, which may name a module for its types
    | (?P<lead> (?:^|;)[ \t]* (?: import\s* | (?:import|export)\b[\w$\s{},*]*?\bfrom\s* )
      | (?<![\w$.]) import\s*\(\s* )
      (?P<quote>["'`]) (?P<name>[^\n]*?) (?P=quote)""",
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)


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
    found: dict[Path, Module] = {}

    def add(path: Path, importers: tuple[Path, ...]) -> None:
        if path in importers:
            circle = " → ".join(one.name for one in (*importers, path))
            raise TabletopError(f"These modules import each other in a circle: {circle}.")
        if path not in found:
            module, imports = _read(path)
            for other in imports:
                add(other, (*importers, path))
            found[path] = module

    add(path.resolve(), ())
    return tuple(found.values())


@cache
def _read(path: Path) -> tuple[Module, list[Path]]:
    imports = []

    def link(found: re.Match[str]) -> str:
        if (name := found["name"]) is None:
            return found[0]
        other = (path.parent / name).resolve()
        if not name.startswith(("./", "../")) or other.suffix != ".js" or not other.is_file():
            raise TabletopError(
                f"{path.name} imports {quote(name)}, which is not the path from there to a .js "
                'file, such as "./dom.js". A page loads nothing else.'
            )
        imports.append(other)
        return f'{found["lead"]}"tt:{module_name(other)}"'

    source = IMPORT.sub(link, path.read_text(encoding="utf-8"))
    sheet = path.with_suffix(".css")
    style = sheet.read_text(encoding="utf-8") if sheet.exists() else ""
    return Module(module_name(path), source, style), imports


def take_plotly_from(source: Callable[[], bytes]) -> None:
    """For a host that keeps plotly.js apart from plotly, as the static site does."""
    _plotly_sources.append(source)


@cache
def plotly_js() -> bytes:
    """plotly.js, gzipped."""
    return _plotly_sources[-1]()


def _from_plotly() -> bytes:
    """Its file is quicker than importing plotly."""
    import gzip
    from importlib.util import find_spec

    spec = find_spec("plotly")
    assert spec and spec.origin
    try:
        source = (Path(spec.origin).parents[1] / PLOTLY_JS).read_bytes()
    except FileNotFoundError:
        from plotly.offline import get_plotlyjs

        source = get_plotlyjs().encode()
    return gzip.compress(source, compresslevel=1)


_plotly_sources: list[Callable[[], bytes]] = [_from_plotly]
