"""`simulate` and `lab`, and how every command treats bad input."""

import json
import os
import subprocess
import sys

import pytest

import tabletop as tt
from tabletop.apps.cli import main
from tabletop.apps.cli.lab import copy_notebooks


def test_simulate_prints_the_rates_that_python_gives(capsys):
    words = "simulate frontrunner -n 20 --bots greedy,random --seed 3 --set events=2 --json"
    assert main(words.split()) == 0
    results = tt.simulate(tt.load("frontrunner", events=2), ["greedy", "random"], 20, 3)
    assert json.loads(capsys.readouterr().out)["win_rates"] == results.rate_rows()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("simulate socer", "Did you mean 'soccer'"),
        ("simulate soccer --bots greedy", "takes 2 bots"),
        ("simulate soccer --bots gredy,random", "Did you mean 'greedy'"),
        ("simulate soccer -n 0", "n must be from 1"),
        ("simulate soccer --players 3", "not 3"),
        ("simulate soccer --set nonsense", "KEY=VALUE"),
        ("simulate soccer --cards missing.csv", "missing.csv"),
        ("serve --port 99999", "--port must be from"),
        ("serve --host 127.0.0.1", "need --classroom"),
        ("lab --port x", "--port must be a whole number"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(capsys, words, cause):
    assert main(words.split()) == 2
    out, error = capsys.readouterr()
    assert (out, cause in error) == ("", True)


def test_lab_copies_the_notebooks_and_overwrites_none(tmp_path):
    (tmp_path / "soccer.ipynb").write_text("my own work")
    copy_notebooks(tmp_path)
    assert (tmp_path / "soccer.ipynb").read_text() == "my own work"
    for name in ("clutch.ipynb", "lessons/teacher.ipynb", "pictures/clutch.png"):
        assert (tmp_path / name).stat().st_size > 0


def run_in(encoding, *words):
    command = [sys.executable, "-m", "tabletop", *map(str, words)]
    env = os.environ | {"PYTHONIOENCODING": encoding}
    return subprocess.run(command, env=env, capture_output=True, check=True).stdout.decode(encoding)


@pytest.mark.slow
def test_a_report_is_written_whatever_the_console_can_show(tmp_path):
    out = tmp_path / "report.html"
    words = ["report", "frontrunner", "-n", 30, "--seed", 1, "--jobs", 1, "--out", out]
    assert "Frontrunner" in run_in("cp1252", *words)
    assert out.stat().st_size > 0


@pytest.mark.parametrize(("encoding", "shown"), [("cp1252", "Lódz"), ("utf-8", "Łódź")])
def test_a_name_is_shown_as_nearly_as_the_console_can(tmp_path, encoding, shown):
    (tmp_path / "list.txt").write_text("2 Łódź\n4 龍", encoding="utf-8")
    assert shown in run_in(encoding, "deck", tmp_path / "list.txt")


@pytest.mark.parametrize(
    "words",
    [
        "deck fair.csv",
        "print fair.csv",
        "print fair.py",
        "cards fair.py",
        "cards fair.py fair.csv",
        "simulate fair.py -n 2 --jobs 1",
    ],
)
def test_every_command_names_an_encoding_that_it_inferred(words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["new", "fair"]) == 0
    header, *rows = (tmp_path / "fair.csv").read_text(encoding="utf-8-sig").splitlines()
    rows = [f"Большая золотая {row}" for row in rows]
    (tmp_path / "fair.csv").write_text("\n".join([header, *rows]), encoding="cp1251")
    assert main(words.split()) == 0
    assert "It was read as Windows-1251" in capsys.readouterr().err


@pytest.mark.parametrize(
    "words",
    [
        "report frontrunner -n 30 --seed 1 --jobs 1 --out made.html",
        "simulate frontrunner -n 30 --seed 1 --jobs 1 --csv made.csv",
        "print list.txt --out made.html",  # which has a note to give first
    ],
)
@pytest.mark.slow
def test_a_file_is_written_though_nobody_reads_the_output(words, tmp_path):
    (tmp_path / "list.txt").write_text("Ogre 2\nWisp 3")
    gone, pipe = os.pipe()
    os.close(gone)
    command = [sys.executable, "-u", "-m", "tabletop", *words.split()]
    done = subprocess.run(command, cwd=tmp_path, stdout=pipe, stderr=pipe)
    os.close(pipe)
    assert done.returncode == 0
    assert (tmp_path / words.split()[-1]).stat().st_size > 0
