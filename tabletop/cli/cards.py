"""`tabletop cards`."""

import argparse
import sys

from ..cards.files import export
from .common import Commands, add_game, chosen_game, print_json, print_table


def register(commands: Commands) -> None:
    parser = commands.add_parser("cards", help="list, check or export a game's cards")
    add_game(parser)
    parser.add_argument("cards", nargs="?", metavar="FILE", help="your own sheet, to check")
    parser.add_argument("--export", metavar="OUT", help="write the cards to a file")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    rows = chosen_game(args).sheets["cards"]
    if args.export:
        export(rows, args.export)
        print(f"Wrote {len(rows)} cards to {args.export}.", file=sys.stderr)
    if args.json:
        print_json({"cards": rows})
    elif not args.export:
        print_table(rows)
        print(f"\n{len(rows)} cards, {sum(row['count'] for row in rows)} copies")
