"""`tabletop new`."""

import argparse
import keyword
import re
import sys
from importlib.util import find_spec
from pathlib import Path

from ...games import names
from ...support.errors import TabletopError, quote
from ...support.files import check_writable, write_atomically
from ...support.markup import render
from ..own_notebooks import STARTER, write_notebook
from .common import Commands


def register(commands: Commands) -> None:
    parser = commands.add_parser("new", help="start a game of your own, from one that works")
    parser.add_argument("name", metavar="NAME", help="writes NAME.py, NAME.csv and NAME.ipynb")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    base = Path(args.name.removesuffix(".py"))
    stem, words = base.name, re.split(r"[-_ ]+", base.name)
    if not re.fullmatch(r"[^\W\d_][\w -]{0,59}(?<![-_ ])", stem):
        raise TabletopError(
            f"{quote(stem)} cannot name a game. Begin with a letter, and use up to 60 letters, "
            "digits, hyphens and underscores."
        )
    name, kind = "-".join(words).lower(), "".join(word.capitalize() for word in words)
    paths = {suffix: base.with_name(stem + suffix) for suffix in (".py", ".csv", ".ipynb")}
    for path in paths.values():
        check_writable(path)
        if path.exists():
            raise TabletopError(f"{path} is there already, so nothing was written.")
    # A notebook beside it would import the game in place of that module.
    if name in names() or stem in sys.stdlib_module_names or find_spec(stem):
        raise TabletopError(f"A game or a Python module is called {stem} already. Try my-{stem}.")
    taken = kind in ("Rules", "Path", "Table", "Lab") or keyword.iskeyword(kind)
    kind = "MyGame" if taken or not kind.isidentifier() else kind
    about = {"stem": stem, "name": name, "kind": kind, "title": " ".join(words).title()}
    write_atomically(paths[".py"], f"{render(STARTER / 'game.py.j2', **about)}\n".encode())
    write_atomically(paths[".csv"], (STARTER / "cards.csv").read_bytes())
    write_notebook(paths[".ipynb"], about["title"], render(STARTER / "notebook.j2", **about))
    file = f'"{paths[".py"]}"' if " " in str(base) else paths[".py"]
    print(f"Wrote {paths['.py']} (the rules), {paths['.csv']} (the cards) and {paths['.ipynb']}.\n")
    for command in ("serve", "check", "report"):
        print(f"  tabletop {command} {file}")
    print(f"  tabletop print {file} --out cards.html")
