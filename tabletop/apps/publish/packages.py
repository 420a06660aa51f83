"""The Python packages of the browser: downloaded wheels cut down to what runs, and our own."""

import hashlib
import io
import json
import re
from collections.abc import Mapping, Sequence
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from widgets.kit.scripts import PLOTLY_JS

from ...support import resources

Files = Mapping[str, bytes]

OURS = "tabletop-notebooks"
UNUSED = re.compile(
    r"""(?<!emscripten)\.so$ | \.(pyd|c|map)$ | ^numpy/(f2py/|.*\.(pyi|a|h|pxd)$)
    | \.data/ | /(labextension|nbextension|tests?|_pyinstaller_util)/
    | ^plotly/(express|figure_factory|matplotlylib|package_data/(datasets|widgetbundle))
    | ^plotly/graph_objs/_figurewidget | ^jedi/third_party/(django-stubs|typeshed/stubs)/
    | ^tabletop/(apps/|__main__|_shipped/docs/.*\.png)""",
    re.VERBOSE,
)


class Package(NamedTuple):
    name: str
    version: str
    files: Files

    @property
    def imports(self) -> list[str]:
        tops = {name.split("/")[0].removesuffix(".py") for name in self.files if name[-3:] == ".py"}
        return sorted(tops)


def zipped(content: Files, compression: int = ZIP_DEFLATED) -> bytes:
    """The same bytes for the same files, so that browsers keep what a new build did not change."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name in sorted(content):
            archive.writestr(ZipInfo(name), content[name], compression)
    return buffer.getvalue()


def unzipped(source: Path | bytes, without: re.Pattern[str] | None = None) -> dict[str, bytes]:
    with ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source) as archive:
        return {
            name: archive.read(name)
            for name in archive.namelist()
            if not name.endswith("/") and not (without and without.search(name))
        }


def fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def _from_wheel(file_name: str, source: Path | bytes) -> Package:
    name, version = file_name.split("-")[:2]
    return Package(name.replace("_", "-"), version, unzipped(source, UNUSED))


def _made(name: str, version: str, content: Files) -> Package:
    about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
    info = f"{name.replace('-', '_')}-{version}.dist-info/METADATA"
    return Package(name, version, {**content, info: about.encode()})


def _unrun(notebook: bytes) -> bytes:
    """Every page downloads our package, and none needs its notebooks' saved pictures."""
    content = json.loads(notebook)
    for cell in content["cells"]:
        if "outputs" in cell:
            cell["outputs"] = []
    return json.dumps(content).encode()


def own_files() -> dict[str, Path]:
    """Laid out as an installed wheel is. A compiled install has its sources too."""
    widgets = find_spec("widgets")
    assert widgets and widgets.origin
    folders = {
        "tabletop": resources.PACKAGE,
        "widgets": Path(widgets.origin).parent,
        "tabletop/_shipped/notebooks": resources.folder("notebooks"),
        "tabletop/_shipped/docs/games": resources.folder("docs") / "games",
    }
    changelog = resources.folder("docs").with_name("CHANGELOG.md")
    return {"tabletop/_shipped/CHANGELOG.md": changelog} | {
        f"{inside}/{name}": path
        for inside, folder in folders.items()
        for name, path in resources.files(folder).items()
        if not name.startswith("_shipped/")
    }


def own_package() -> Package:
    paths = own_files()
    content = {name: path.read_bytes() for name, path in paths.items() if not UNUSED.search(name)}
    content |= {name: _unrun(data) for name, data in content.items() if name.endswith(".ipynb")}
    return _made(OURS, metadata.version(OURS), content)


def browser_packages(wheels: Sequence[Path]) -> dict[str, Package]:
    found = [own_package()]
    for path in wheels:
        if path.name.startswith("jupyterlite_pyodide_kernel-"):  # the kernel's wheels are inside
            found += [
                _from_wheel(Path(name).name, data)
                for name, data in unzipped(path).items()
                if re.search(r"/pypi/(?!widgetsnbextension).+\.whl$", name)
            ]
        elif not path.name.startswith("jupyterlab_widgets-"):
            found.append(_from_wheel(path.name, path))
    packages = {package.name: package for package in found}
    # A page takes plotly.js as a file of its own, and few pages need the rest of plotly.
    python = dict(packages["plotly"].files)
    script = {PLOTLY_JS: python.pop(PLOTLY_JS)}
    packages["plotly-js"] = _made("plotly-js", packages["plotly"].version, script)
    packages["plotly"] = packages["plotly"]._replace(files=python)
    return packages
