"""`tabletop new`."""

import argparse
import keyword
import re
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from ...cards.reading.choices import NONE, Reading
from ...cards.reading.draft import Draft
from ...cards.reading.files import read_tabs
from ...cards.sheet import Sheet
from ...families import FAMILIES, family
from ...families.workbook import game_from, written
from ...games import names, sheet_of
from ...support.errors import TabletopError, quote, suggest
from ...support.files import check_writable, write_atomically
from ...support.markup import render
from ...support.words import listed
from ..own_notebooks import STARTER, write_lesson_notebook, write_notebook
from .common import Commands

FOR_A_GAME = ("serve {}", "check {}", "report {}", "print {} --out cards.html")
FOR_A_LESSON = ("check {}", "serve {}", "serve {} --classroom", "worksheet {}")


def register(commands: Commands) -> None:
    parser = commands.add_parser("new", help="start a game of your own, from one that works")
    parser.add_argument("name", metavar="NAME", help="writes NAME.py, NAME.csv and NAME.ipynb")
    parser.add_argument("--lesson", action="store_true", help="a lesson, and not a game")
    parser.add_argument("--like", choices=FAMILIES, help="a game with no code, as NAME.xlsx")
    parser.add_argument("--from", dest="sheet", metavar="SHEET", help="your cards, for that game")
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="NAME=HEADING",
        help="which of your columns is which, such as cost=Mana",
    )
    parser.set_defaults(run=run)


def _say_next(file: Path, commands: Sequence[str]) -> None:
    named = f'"{file}"' if " " in str(file) else file
    for command in commands:
        print(f"  tabletop {command.format(named)}")


def _new_lesson(base: Path, name: str, title: str) -> None:
    file, notebook = (base.with_name(base.name + suffix) for suffix in (".py", ".ipynb"))
    text = render(STARTER / "lesson.py.j2", stem=base.name, name=name, title=title)
    write_atomically(file, f"{text}\n".encode())
    write_lesson_notebook(notebook, title, file.name)
    print(f"Wrote {file} (the lesson) and {notebook}.\n")
    _say_next(file, FOR_A_LESSON)


def _ask(question: str, answers: Sequence[str], flag: str) -> str:
    """At a terminal. Anywhere else, the command stops and names the choice."""
    choices = listed(answers, "or")
    while sys.stdin.isatty():
        try:
            typed = input(f"{question} Type {choices}: ").strip().casefold()
        except EOFError:
            break
        for answer in answers:
            if typed == answer.casefold():
                return answer
    raise TabletopError(f"{question} Give {flag} with {choices}.")


def _their_cards(sheet: Sheet, source: str, said: list[str]) -> Draft:
    columns = {name.strip(): one.strip() for name, _, one in (x.partition("=") for x in said)}
    known = [column.name for column in sheet.columns]
    for name in columns.keys() - known:
        raise TabletopError(f"This game has no column {quote(name)}. {suggest(name, known)}")
    draft = sheet.draft_from(*read_tabs(source), Reading(columns=columns))
    for column in sheet.columns:
        places = draft.lay_out(sheet.columns).places
        spare = [one for at, one in enumerate(draft.labels()) if at not in places.values()]
        needed = column.default is None or column.name in ("effect", "attack", "health")
        if needed and spare and column.name not in (*places, *columns):
            question, flag = f"Which column is the {column.name}?", f"--column {column.name}=…"
            columns[column.name] = _ask(question, [*spare, NONE], flag)
    reading = draft.described(draft.lay_out(sheet.columns).places)
    print(*dict.fromkeys([reading, *sheet.inspect(draft, {}).notes]), sep="\n")
    return draft


def _new_workbook(file: Path, args: argparse.Namespace, title: str) -> None:
    game = family(args.like)()
    cards = _their_cards(sheet_of(game, "cards"), args.sheet, args.column) if args.sheet else None
    write_atomically(file, written(game, title, cards))
    print(f"Wrote {file}: a {args.like}, with the tabs Cards, Rules and Look.\n")
    try:
        game_from(file)()
    except TabletopError as error:
        print(f"It is not yet a game. {error}\n\nMend it there, or by choosing in the lab:")
        print("run `tabletop serve`, open the playtest lab, and drop the workbook on it.")
        return
    _say_next(file, FOR_A_GAME)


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
    if args.column and not args.sheet:
        raise TabletopError("--column needs --from.")
    if args.sheet and not args.like:
        args.like = _ask(f"Which kind of game is {args.sheet} most like?", FAMILIES, "--like")
    if args.like:
        if args.lesson:
            raise TabletopError("Give --like for a game or --lesson for a lesson, and not both.")
        paths = {".xlsx": base.with_name(f"{stem}.xlsx")}
    for path in paths.values():
        check_writable(path)
        if path.exists():
            raise TabletopError(f"{path} is there already, so nothing was written.")
    if args.like and name not in names():
        _new_workbook(paths[".xlsx"], args, " ".join(words).title())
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
    print(f"Wrote {paths['.py']} (the rules), {paths['.csv']} (the cards) and {paths['.ipynb']}.\n")
    _say_next(paths[".py"], FOR_A_GAME)
