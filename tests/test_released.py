"""What a release's manual and notebooks showed keeps working, and so do its commands' flags.

`python -m tests.test_released FOLDER` lists what this checkout offers, for a new release.
"""

import argparse
import json
import lzma
import re
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest

import tabletop as tt
from tabletop.apps.cli import main
from tabletop.support import resources
from tests.own_games import Noughts

FIXTURES = Path(__file__).parent / "fixtures"
RELEASES = sorted(FIXTURES.glob("released-*"))


def listed(kind):
    """Less what is still the same today, which other tests run."""
    today = {"notebooks": code_cells, "programs": programs}.get(kind, dict)()
    return [
        pytest.param(name, value, id=f"{release.name}-{name}")
        for release in RELEASES
        for name, value in json.loads((release / f"{kind}.json").read_text()).items()
        if today.get(name) != value
    ]


def commands():
    with patch.object(argparse.ArgumentParser, "parse_args", autospec=True) as parse:
        parse.return_value.run.return_value = 0
        main([])
    (choices,) = [a.choices for a in parse.call_args.args[0]._actions if a.dest == "==SUPPRESS=="]
    return {
        name: [flag for action in parser._actions for flag in action.option_strings]
        for name, parser in choices.items()
    }


def code_cells(root=None):
    root = root or resources.folder("notebooks")
    return {
        path.relative_to(root).as_posix(): [
            "".join(cell["source"])
            for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]
            if cell["cell_type"] == "code"
        ]
        for path in sorted(root.rglob("*.ipynb"))
    }


def programs(root=Path(__file__).parents[1]):
    found = {
        page.relative_to(root).as_posix(): re.findall(
            r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
        )
        for page in [root / "README.md", *sorted((root / "docs").rglob("*.md"))]
    }
    return {page: examples for page, examples in found.items() if examples}


def runs(cells, folder):
    done = subprocess.run([sys.executable, "-c", "\n".join(cells)], cwd=folder, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


@pytest.mark.parametrize(("command", "flags"), listed("commands"))
def test_released_commands_take_their_released_flags(command, flags):
    assert set(flags) <= set(commands()[command])


@pytest.mark.slow
@pytest.mark.parametrize(("page", "examples"), listed("programs"))
def test_a_released_manuals_programs_still_run(page, examples, tmp_path):
    runs(examples, tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize(("page", "cells"), listed("notebooks"))
def test_a_released_page_has_its_address_and_a_copy_of_it_still_runs(page, cells, tmp_path):
    """`tabletop lab` gave people their own copies, which no upgrade overwrites."""
    assert (resources.folder("notebooks") / page).exists()
    # A simulator runs its experiment only when it is seen.
    look = "[page.act('seen') or page.error and 1 / 0 for page in simulators]"
    noting = "import widgets as w; simulators = []; made = w.Simulator\n"
    noting += "w.Simulator = lambda *a, **k: simulators.append(made(*a, **k))"
    runs([noting, *cells, look], tmp_path)


def write(folder, **lists):
    for kind, content in lists.items():
        lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in content.items()]
        Path(folder, f"{kind}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    write(sys.argv[1], commands=commands(), notebooks=code_cells(), programs=programs())


@pytest.mark.slow
def test_a_released_reports_journal_is_resumed(tmp_path):
    """Its later tasks are not today's, as the report has gained parts."""
    path = tmp_path / "journal.jsonl"
    path.write_bytes(lzma.decompress((FIXTURES / "playtest-v2" / "journal.jsonl.xz").read_bytes()))
    asked = {"n": 150, "seed": 1, "jobs": 1, "progress": False}
    fresh = tt.report("frontrunner", **asked).json()
    assert tt.report("frontrunner", resume=path, **asked).json() == fresh
    size = path.stat().st_size
    assert tt.report("frontrunner", resume=path, **asked).json() == fresh
    assert path.stat().st_size == size


@pytest.mark.parametrize("pick", [0, -1], ids=["as it played then", "a bot that has changed"])
def test_a_released_journal_gives_todays_games_whoever_played_it(tmp_path, capsys, pick):
    def corner(view, moves, rng):
        return moves[pick]

    path = tmp_path / "journal.jsonl"
    path.write_bytes((FIXTURES / "playtest-v2" / "noughts-journal.jsonl").read_bytes())
    asked = Noughts, [corner, "random"], 12, 1, 1
    resumed = tt.simulate(*asked, progress=False, resume=path)
    assert resumed.played == tt.simulate(*asked, progress=False).played
    assert ("earlier release" in capsys.readouterr().err) == bool(pick)
