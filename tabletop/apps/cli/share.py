"""`tabletop share`."""

import argparse
import sys
from pathlib import Path

from ...games import load
from ...lessons.files import lesson_in, page_of
from ...own_games import game_in, notebook_of
from ...support.errors import TabletopError
from ...support.files import write_atomically
from .common import Commands, print_json


def register(commands: Commands) -> None:
    parser = commands.add_parser("share", help="print Binder links and badges, and write QR codes")
    parser.add_argument("repo", metavar="REPO_URL", help="your public copy, as https or ssh")
    own = parser.add_mutually_exclusive_group()
    own.add_argument("--game", metavar="FILE.py", help="your own game in it, for its links")
    own.add_argument("--lesson", metavar="FILE", help="or your own lesson")
    parser.add_argument("--branch", metavar="NAME", help="or a tag; the main branch by default")
    parser.add_argument("--site", metavar="URL", help="your static site, for the codes to open")
    parser.add_argument(
        "--out", default="qr-codes.html", metavar="FILE.html", help="qr-codes.html by default"
    )
    parser.add_argument("--json", action="store_true", help="print JSON and nothing else")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from ..publish.links import all_links, as_badges, as_qr_page, as_text, own_links
    from ..publish.own_repository import prepare, prepare_lesson
    from ..publish.repository import read_repository, read_site

    repository = read_repository(args.repo, args.branch)
    site = None if args.site is None else read_site(args.site)
    out = Path(args.out)
    if out.suffix.lower() not in (".html", ".htm"):
        raise TabletopError("The QR codes are a web page, so --out must end in .html.")
    if args.lesson is not None:
        lesson = lesson_in(args.lesson)
        notebook, told = prepare_lesson(lesson)
        page = f"lessons/{page_of(lesson)}.ipynb"
        links = [own_links(repository, site, lesson.title, page, notebook)]
        print(*told, sep="\n", file=sys.stderr)
    elif args.game is None:
        links = all_links(repository, site)
    else:
        game = load(game_in(args.game))
        notebook, told = prepare(game, args.game)
        links = [own_links(repository, site, game.heading(), notebook_of(game.name), notebook)]
        print(*told, sep="\n", file=sys.stderr)
    write_atomically(out, as_qr_page(links, repository).encode())
    if args.json:
        rows = [one._asdict() for one in links]
        print_json({"repository": repository.url, "branch": repository.branch, "notebooks": rows})
    else:
        print(f"{as_text(links)}\n\nBadges for a README:\n\n{as_badges(links)}\n")
    print(f"Wrote the QR codes to {out}. Binder opens public repositories only.", file=sys.stderr)
