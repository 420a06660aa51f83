"""`tabletop site`."""

import argparse
import sys
from pathlib import Path

from ...engine.errors import TabletopError
from .common import Commands


def register(commands: Commands) -> None:
    parser = commands.add_parser("site", help="build the games and lessons as a static site")
    parser.add_argument("out", metavar="OUT", help="a new folder, an empty one, or an earlier site")
    parser.add_argument("--repo", metavar="REPO_URL", help="your public copy, for links to Binder")
    parser.add_argument("--branch", metavar="NAME", help="or a tag; the main branch by default")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from ..publish.repository import read_repository
    from ..publish.site import build_site

    if args.repo is None and args.branch is not None:
        raise TabletopError("--branch needs --repo.")
    repository = None if args.repo is None else read_repository(args.repo, args.branch)
    size = build_site(Path(args.out), repository, lambda step: print(step, file=sys.stderr))
    print(f"Built the site in {args.out} ({size / 1e6:.0f} MB). To try it:")
    print(f'  python -m http.server --bind 127.0.0.1 --directory "{args.out}"')
