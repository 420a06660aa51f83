"""What a release offered keeps working: its names, arguments, flags, addresses and notebooks.

`python -m tests.test_released FOLDER` lists what this checkout offers, for a new release.
"""

import argparse
import inspect
import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from unittest.mock import patch

import pytest

import tabletop
import widgets
from tabletop.cli import main
from tabletop.support import resources

RELEASES = sorted((Path(__file__).parent / "fixtures").glob("released-*"))
# Outside any `__all__`, but the manual or a notebook teaches them.
TAUGHT = {
    "widgets.tournament": ["league_table"],
    "tabletop.games.soccer.duel": ["beats"],
    "tabletop.games.race_for_the_title.matchday": ["POINTS", "WIN", "result_of"],
}


def listed(kind):
    return [
        pytest.param(name, value, id=f"{release.name}-{name}")
        for release in RELEASES
        for name, value in json.loads((release / f"{kind}.json").read_text()).items()
    ]


def parameters(function):
    """Each as `name`, with `=` if it has a default and `*` if it cannot be given by place."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    return [
        "*" * (one.kind is one.KEYWORD_ONLY) + one.name + "=" * (one.default is not one.empty)
        for one in found
        if one.kind not in (one.VAR_KEYWORD, one.VAR_POSITIONAL)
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


@pytest.mark.parametrize(("module", "names"), listed("names"))
def test_released_names_take_their_released_arguments(module, names):
    for name, before in names.items():
        found = import_module(module)
        for part in name.split("."):
            found = getattr(found, part)
        now = parameters(found)
        by_place = [one.strip("=") for one in before if not one.startswith("*")]
        assert [one.strip("=") for one in now[: len(by_place)]] == by_place, name
        assert {one.strip("*=") for one in before} <= {one.strip("*=") for one in now}, name
        needed = {one.strip("*") for one in now if not one.endswith("=")}
        assert needed <= {one.strip("*") for one in before}, name


@pytest.mark.parametrize(("command", "flags"), listed("commands"))
def test_released_commands_take_their_released_flags(command, flags):
    assert set(flags) <= set(commands()[command])


@pytest.mark.slow
@pytest.mark.parametrize(("page", "cells"), listed("notebooks"))
def test_a_released_page_has_its_address_and_a_copy_of_it_still_runs(page, cells, tmp_path):
    """`tabletop lab` gave people their own copies, which no upgrade overwrites."""
    assert (resources.folder("notebooks") / page).exists()
    # A simulator runs its experiment only when it is seen.
    look = "[page.act('seen') or page.error and 1 / 0 for page in simulators]"
    noting = "import widgets as w; simulators = []; made = w.Simulator\n"
    noting += "w.Simulator = lambda *a, **k: simulators.append(made(*a, **k))"
    program = "\n".join([noting, *cells, look])
    run = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert run.returncode == 0, run.stderr.decode()


def public_names():
    modules = [tabletop, widgets] + [
        import_module(one.name)
        for root in (tabletop, widgets)
        for one in walk_packages(root.__path__, f"{root.__name__}.")
        if one.ispkg
    ]
    exported = {one.__name__: one.__all__ for one in modules if hasattr(one, "__all__")}
    names = {}
    for module, its in (exported | TAUGHT).items():
        names[module] = found = {}
        for name in its:
            value = getattr(import_module(module), name)
            found[name] = parameters(value)
            for member in vars(value) if isinstance(value, type) else ():
                if not member.startswith("_"):
                    found[f"{name}.{member}"] = parameters(getattr(value, member))
    return names


def code_cells():
    root = resources.folder("notebooks")
    return {
        path.relative_to(root).as_posix(): [
            "".join(cell["source"])
            for cell in json.loads(path.read_text())["cells"]
            if cell["cell_type"] == "code"
        ]
        for path in sorted(root.rglob("*.ipynb"))
    }


if __name__ == "__main__":
    lists = {"names": public_names(), "commands": commands(), "notebooks": code_cells()}
    for kind, content in lists.items():
        lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in content.items()]
        Path(sys.argv[1], f"{kind}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
