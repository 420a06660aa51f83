"""Builds the static site, and puts it in place only when it is whole."""

import json
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ...support.errors import TabletopError
from ...support.markup import render
from . import downloads, runtime
from .downloads import Say
from .editor import write_editor
from .manual import write_manual
from .notebooks import LESSONS, notebooks
from .packages import browser_packages
from .pages import write_pages
from .repository import Repository
from .shared import TEMPLATES
from .startup import write_startup
from .tools import check_tools

RECORD = ".tabletop-site.json"  # the files that a build made, and the next may therefore remove


def _inside(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if not path.is_dir()}


def _earlier_build(out: Path) -> set[str]:
    if not out.exists():
        return set()
    if not out.is_dir():
        raise TabletopError(f"{out} is a file. Name a new or an empty folder.")
    if all(path.name == ".git" for path in out.iterdir()):
        return set()
    try:
        record = json.loads((out / RECORD).read_bytes())
        if record["format"] == 1:
            return {RECORD, *record["files"]} & _inside(out)
    except (OSError, ValueError, TypeError, KeyError):
        pass
    raise TabletopError(
        f"{out} is not empty, and is not a site that this command built. Name a new folder."
    )


def put_in_place(site: Path, out: Path) -> None:
    """Replaces an earlier build. What its owner added, such as CNAME or .git, stays."""
    earlier, new = _earlier_build(out), _inside(site)
    if theirs := sorted(name for name in new - earlier if (out / name).exists()):
        raise TabletopError(f"The site would overwrite {out / theirs[0]}, which it did not make.")

    def record(names: set[str]) -> None:
        text = json.dumps({"format": 1, "files": sorted(names - {RECORD})})
        (out / RECORD).write_text(text, encoding="utf-8")

    out.mkdir(parents=True, exist_ok=True)
    record(earlier | new)  # so that a copy which is cut short can be run again
    for name in new:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(site / name, out / name)
    for name in earlier - new - {RECORD}:
        (out / name).unlink()
        for folder in (out / name).parents:
            if any(folder.iterdir()):
                break
            folder.rmdir()
    record(new)


def _build(site: Path, scratch: Path, repository: Repository | None, say: Say) -> None:
    pyodide, wheels = downloads.pyodide(say), downloads.wheels(say)
    say("Building the pages and JupyterLite")
    packages, found = browser_packages(wheels), notebooks()
    with ThreadPoolExecutor(1) as beside:
        editor = beside.submit(write_editor, site, scratch / "lite", wheels, packages, repository)
        paths = runtime.write_runtime(site, pyodide, packages)
        # Every game imports the same things from other packages, and so does every lesson.
        start, game = found[:2]
        lesson = next(one for one in found if one.path.startswith(LESSONS))
        own = [one for one in found if one.own_lesson]
        startup = write_startup(site, scratch, packages, paths, [start, game, lesson, *own])
        write_pages(site, found, startup, repository)
        write_manual(site)
        editor.result()
    credits = render(
        TEMPLATES / "licences.txt.j2", packages=packages.values(), runtime=runtime.FOLDER
    )
    (site / "licences.txt").write_text(credits, encoding="utf-8")
    (site / ".nojekyll").touch()  # or GitHub Pages would drop files whose names begin with _


def build_site(out: Path, repository: Repository | None, say: Say) -> int:
    """Returns the site's size in bytes."""
    try:
        _earlier_build(out)
        check_tools()
        with tempfile.TemporaryDirectory() as scratch:
            site = Path(scratch, "site")
            site.mkdir()
            _build(site, Path(scratch), repository, say)
            put_in_place(site, out)
            return sum((site / name).stat().st_size for name in _inside(site))
    except OSError as error:
        where = f" ({error.filename})" if error.filename else ""
        raise TabletopError(f"Cannot build the site: {error.strerror}{where}.") from None
