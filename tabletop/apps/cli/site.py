"""`tabletop site`."""

import argparse
import sys
from pathlib import Path

from ...lessons.files import page_of
from ...support import resources
from ...support.errors import TabletopError
from ...support.words import listed
from ..own_notebooks import FOLDER, with_own_games, with_own_lesson
from .common import Commands


def register(commands: Commands) -> None:
    parser = commands.add_parser("site", help="build the games and lessons as a static site")
    parser.add_argument("out", metavar="OUT", help="a new folder, an empty one, or an earlier site")
    parser.add_argument("--game", metavar="FILE", help="your own game, as Python or a workbook")
    parser.add_argument("--lesson", metavar="FILE", help="your own lesson, likewise")
    parser.add_argument("--repo", metavar="REPO_URL", help="your public copy, for links to Binder")
    parser.add_argument("--branch", metavar="NAME", help="or a tag; the main branch by default")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from ..publish.repository import read_repository
    from ..publish.site import build_site

    if args.repo is None and args.branch is not None:
        raise TabletopError("--branch needs --repo.")
    repository = None if args.repo is None else read_repository(args.repo, args.branch)
    with (
        with_own_games(args.game, shipped=True) as game,
        with_own_lesson(args.lesson, shipped=True) as lesson,
    ):
        if lesson:
            print(f"{lesson.title} will be at lessons/{page_of(lesson)}.html.", file=sys.stderr)
        if game or lesson:
            own = resources.files(resources.folder("notebooks") / FOLDER)
            print(f"Whoever opens the site can read {listed(own)}.", file=sys.stderr)
        size = build_site(Path(args.out), repository, lambda step: print(step, file=sys.stderr))
    print(f"Built the site in {args.out} ({size / 1e6:.0f} MB). To try it:")
    print(f'  python -m http.server --bind 127.0.0.1 --directory "{args.out}"')
