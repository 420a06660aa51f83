"""The parts of `tabletop site` that need neither a download nor a browser."""

import hashlib
import re
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest

from tabletop import TabletopError
from tabletop.apps.cli import main
from tabletop.apps.publish import downloads, tools
from tabletop.apps.publish.manual import write_manual
from tabletop.apps.publish.notebooks import notebooks
from tabletop.apps.publish.packages import own_package
from tabletop.apps.publish.site import RECORD, put_in_place
from tabletop.support import resources


def folder_of(root, content):
    for name, text in content.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


def content_of(root):
    paths = [path for path in root.rglob("*") if path.is_file() and path.name != RECORD]
    return {path.relative_to(root).as_posix(): path.read_text() for path in paths}


@pytest.mark.parametrize("theirs", [{"index.html": "mine"}, {"a/b": "mine", RECORD: "[]"}])
def test_a_folder_of_other_things_is_left_alone(tmp_path, capsys, theirs):
    before = content_of(folder_of(tmp_path, theirs))
    assert main(["site", str(tmp_path)]) == 2
    assert "not empty" in capsys.readouterr().err
    assert content_of(tmp_path) == before


def test_a_file_is_not_a_folder(tmp_path, capsys):
    assert main(["site", str(folder_of(tmp_path, {"out": "mine"}) / "out")]) == 2
    assert "is a file" in capsys.readouterr().err


def test_a_second_build_replaces_only_what_the_first_made(tmp_path):
    out = folder_of(tmp_path / "out", {".git/HEAD": "main"})
    put_in_place(folder_of(tmp_path / "1", {"index.html": "1", "old/a/b": "1", "kept/c": "1"}), out)
    folder_of(out, {"CNAME": "mine", "kept/notes": "mine"})
    put_in_place(folder_of(tmp_path / "2", {"index.html": "2"}), out)
    after = {".git/HEAD": "main", "index.html": "2", "CNAME": "mine", "kept/notes": "mine"}
    assert content_of(out) == after
    assert not (out / "old").exists()

    with pytest.raises(TabletopError, match="would overwrite"):
        put_in_place(folder_of(tmp_path / "3", {"index.html": "3", "CNAME": "3"}), out)
    assert content_of(out) == after


def test_a_record_of_format_1_is_understood_and_cannot_reach_outside(tmp_path):
    record = '{"format": 1, "files": ["old.html", "../beside"]}'
    folder_of(tmp_path, {"beside": "mine", "out/old.html": "1", f"out/{RECORD}": record})
    put_in_place(folder_of(tmp_path / "new", {"index.html": "2"}), tmp_path / "out")
    assert content_of(tmp_path / "out") == {"index.html": "2"}
    assert (tmp_path / "beside").exists()


def test_a_missing_extra_says_how_to_install_it(tmp_path, monkeypatch, capsys):
    def missing(name):
        raise metadata.PackageNotFoundError(name)

    monkeypatch.setattr(metadata, "version", missing)
    assert main(["site", str(tmp_path / "out")]) == 2
    assert 'pip install ".[site]"' in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_missing_node_is_named(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(metadata, "version", lambda _: tools.JUPYTERLITE + "8")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["site", str(tmp_path / "out")]) == 2
    assert "Node.js 20" in capsys.readouterr().err


def test_a_tool_that_fails_is_quoted():
    with pytest.raises(TabletopError, match="Fetching failed:\nno network"):
        tools.run("Fetching", [sys.executable, "-c", "raise SystemExit('no network')"])


def test_a_download_is_checked_and_kept_and_mended(tmp_path, monkeypatch):
    served = [b"wrong", b"right", b"right"]

    def npm(_, command):
        (tmp_path / command[-1] / "pyodide-1.tgz").write_bytes(served.pop(0))

    monkeypatch.setenv("TABLETOP_CACHE", str(tmp_path))
    monkeypatch.setattr(downloads, "run", npm)
    monkeypatch.setattr(downloads, "PYODIDE_SHA256", hashlib.sha256(b"right").hexdigest())
    with pytest.raises(TabletopError, match="hash"):
        downloads.pyodide(print)
    assert downloads.pyodide(print) == downloads.pyodide(print)
    assert len(served) == 1
    downloads.pyodide(print).write_bytes(b"rig")
    assert downloads.pyodide(print).read_bytes() == b"right"


def test_a_compiled_install_gives_the_browser_its_sources_only(tmp_path, monkeypatch):
    installed = ["engine/odds.py", "engine/odds.cpython-311-x86_64-linux-gnu.so", "_compiled.pyd"]
    installed += ["engine/__pycache__/odds.pyc", "_shipped/docs/games/a.md", "apps/server/door.py"]
    installed.append("_shipped/CHANGELOG.md")
    monkeypatch.setattr(resources, "PACKAGE", folder_of(tmp_path, dict.fromkeys(installed, "")))
    names = [name for name in own_package().files if name.startswith("tabletop/")]
    kept = ["_shipped/CHANGELOG.md", "_shipped/docs/games/a.md", "engine/odds.py"]
    assert sorted(names) == [f"tabletop/{name}" for name in kept]


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
@pytest.mark.parametrize("name", ["pages.yml", "quick.yml"])
def test_a_workflow_passes_actionlint(name):
    workflow = Path(__file__).parents[1] / ".github" / "workflows" / name
    done = subprocess.run(["actionlint", workflow], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


def test_every_link_and_picture_of_the_published_manual_leads_somewhere(tmp_path):
    write_manual(tmp_path)
    pages = {path: path.read_text() for path in tmp_path.rglob("*.html")}
    of_the_site = {tmp_path / notebook.page for notebook in notebooks()}
    assert {tmp_path / "manual/index.html", tmp_path / "manual/games/soccer.html"} <= set(pages)
    for page, text in pages.items():
        for path, anchor in re.findall(r'(?:href|src)="(?!https?:|data:)([^"#]*)#?([^"]*)"', text):
            linked = (page.parent / path).resolve() if path else page
            assert linked.is_file() or linked in of_the_site, f"{page.name}: {path}"
            assert not anchor or f'id="{anchor}"' in pages[linked], f"{page.name}: {anchor}"
