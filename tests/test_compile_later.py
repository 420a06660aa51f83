"""`make play` starts at once, and takes up the compiled engine at a later start."""

import os
import sys
import time

import pytest

compile_later = pytest.importorskip("tools.compile_later", reason="make needs a Unix")

PIP = """
import pathlib, sys, time
notes, words = pathlib.Path(sys.argv[1]), sys.argv[2:]
with notes.open("a") as file:
    print(words[0], file=file)
if words[0] == "wheel":
    while not notes.with_name("go").exists() and notes.exists():
        time.sleep(0.02)
    pathlib.Path(words[words.index("--wheel-dir") + 1], "built.whl").touch()
"""


def test_one_build_runs_behind_the_games_and_is_installed_once(tmp_path, monkeypatch):
    notes = tmp_path / "notes"
    notes.touch()
    (tmp_path / "installed").touch()
    monkeypatch.delenv("TABLETOP_COMPILE", raising=False)
    monkeypatch.setattr(compile_later, "PIP", [sys.executable, "-c", PIP, notes])

    def start_until(*done):
        deadline = time.monotonic() + 120
        while notes.read_text().split() != list(done):
            assert time.monotonic() < deadline, notes.read_text()
            compile_later.compile_later(tmp_path)
            time.sleep(0.05)

    start_until("wheel")
    compile_later.compile_later(tmp_path)
    (tmp_path / "go").touch()
    start_until("wheel", "install")
    compile_later.compile_later(tmp_path)
    assert notes.read_text().split() == ["wheel", "install"]
    os.utime(tmp_path / "installed", ns=(1, 1))  # the code has changed
    start_until("wheel", "install", "wheel", "install")
