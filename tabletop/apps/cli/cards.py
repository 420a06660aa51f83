"""`tabletop cards`."""

import argparse
import sys

from ...cards.writing import export
from ...games import sheet_of
from .common import Commands, add_game, chosen_class, chosen_game, print_json, print_table


def register(commands: Commands) -> None:
    parser = commands.add_parser("cards", help="list, check or export a game's cards")
    add_game(parser)
    parser.add_argument("file", nargs="?", metavar="FILE", help="your own sheet, to check")
    parser.add_argument(
        "--sheet", default="cards", metavar="NAME", help="another of the game's sheets: board, ..."
    )
    parser.add_argument("--export", metavar="OUT", help="write the sheet as .csv or .xlsx")
    parser.add_argument("--phrases", action="store_true", help="list what an effect can say")
    parser.set_defaults(run=run, cards=None)


def run(args: argparse.Namespace) -> None:
    key = args.sheet
    sheet = sheet_of(chosen_class(args), key)
    if args.file is not None:
        args.set = [*args.set, f"{key}={args.file}"]
    game = chosen_game(args)
    rows = game.sheets[key]
    if args.file is not None:
        draft = sheet.draft(args.file)
        reading = draft.described(draft.lay_out(sheet.columns).places)
        print(f"{draft.name}: {reading}", file=sys.stderr)
    if args.export:
        export(rows, args.export, key, [column.name for column in sheet.columns])
        print(f"Wrote {len(rows)} rows to {args.export}.", file=sys.stderr)
    if args.phrases:
        key, rows = "phrases", sheet.phrase_rows()
    if args.json:
        print_json({key: rows})
    elif args.phrases:
        print_table(rows or [{"These cards take no effects.": ""}])
    elif not args.export:
        print_table(rows)
        if sheet.kinds:
            print(f"\n{len(rows)} cards, {sum(row['count'] for row in rows)} copies")
        else:
            print(f"\n{len(rows)} rows")
        if others := [other for other in game.sheets if other != key]:
            print(f"Other sheets, for --sheet: {', '.join(others)}")
