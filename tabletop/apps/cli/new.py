"""`tabletop new`."""

import argparse
import keyword
import re
import sys
from importlib.util import find_spec
from pathlib import Path

from ...families import FAMILIES
from ...families.workbook import starter
from ...games import names
from ...support.errors import TabletopError, quote
from ...support.files import check_writable, write_atomically
from ...support.markup import render
from ..own_notebooks import STARTER, write_lesson_notebook, write_notebook
from .common import Commands


def register(commands: Commands) -> None:
    parser = commands.add_parser("new", help="start a game of your own, from one that works")
    parser.add_argument("name", metavar="NAME", help="writes NAME.py, NAME.csv and NAME.ipynb")
    parser.add_argument("--lesson", action="store_true", help="a lesson, and not a game")
    parser.add_argument("--like", choices=FAMILIES, help="a game with no code, as NAME.xlsx")
    parser.set_defaults(run=run)


def _new_lesson(base: Path, name: str, title: str) -> None:
    file, notebook = (base.with_name(base.name + suffix) for suffix in (".py", ".ipynb"))
    text = render(STARTER / "lesson.py.j2", stem=base.name, name=name, title=title)
    write_atomically(file, f"{text}\n".encode())
    write_lesson_notebook(notebook, title, file.name)
    print(f"Wrote {file} (the lesson) and {notebook}.\n")
    named = f'"{file}"' if " " in str(file) else file
    for command in ("check {}", "serve {}", "serve {} --classroom", "worksheet {}"):
        print(f"  tabletop {command.format(named)}")


def _new_workbook(file: Path, family: str, title: str) -> None:
    write_atomically(file, starter(family, title))
    print(f"Wrote {file}: a {family} that works, with the tabs Cards, Rules and Look.\n")
    named = f'"{file}"' if " " in str(file) else file
    for command in ("serve {}", "check {}", "report {}", "print {} --out cards.html"):
        print(f"  tabletop {command.format(named)}")


def run(args: argparse.Namespace) -> None:
    base = Path(args.name.removesuffix(".py").removesuffix(".xlsx"))
    stem, words = base.name, re.split(r"[-_ ]+", base.name)
    if not re.fullmatch(r"[^\W\d_][\w -]{0,59}(?<![-_ ])", stem):
        raise TabletopError(
            f"{quote(stem)} cannot be the name. Begin with a letter, and use up to 60 letters, "
            "digits, hyphens and underscores."
        )
    name, kind = "-".join(words).lower(), "".join(word.capitalize() for word in words)
    paths = {suffix: base.with_name(stem + suffix) for suffix in (".py", ".csv", ".ipynb")}
    if args.lesson:
        del paths[".csv"]
    if args.like:
        if args.lesson:
            raise TabletopError("Give --like for a game or --lesson for a lesson, and not both.")
        paths = {".xlsx": base.with_name(f"{stem}.xlsx")}
    for path in paths.values():
        check_writable(path)
        if path.exists():
            raise TabletopError(f"{path} is there already, so nothing was written.")
    if args.like and name not in names():
        _new_workbook(paths[".xlsx"], args.like, " ".join(words).title())
        return
    # A notebook beside it would import the game in place of that module.
    if name in names() or stem in sys.stdlib_module_names or find_spec(stem):
        raise TabletopError(f"A game or a Python module is called {stem} already. Try my-{stem}.")
    if args.lesson:
        _new_lesson(base, name, " ".join(words).capitalize())
        return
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
