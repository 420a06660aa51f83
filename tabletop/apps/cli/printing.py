"""`tabletop print`."""

import argparse
import sys
from pathlib import Path

from ...cards.decks.deck import deck
from ...games import known, load, recognise
from ...own_games import is_file
from ...support.errors import TabletopError
from ...support.files import write_atomically
from .common import Commands, add_game, chosen_game, print_json


def register(commands: Commands) -> None:
    parser = commands.add_parser("print", help="lay out a game's or a sheet's cards to print")
    add_game(parser, or_sheet=True)
    add = parser.add_argument
    add("--out", default="cards.html", metavar="FILE.html", help="cards.html by default")
    add("--cards", metavar="FILE", help="your own card sheet for that game")
    add("--paper", default="a4", metavar="SIZE", help="a4, the default, or letter")
    add("--since", metavar="SHEET", help="only the cards changed since this earlier sheet")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from widgets.printing.cards import changed, of_game, of_list
    from widgets.printing.pages import print_and_play

    if Path(args.out).suffix.lower() not in (".html", ".htm"):
        raise TabletopError(
            "--out must end in .html. Open it in a browser to print it, or for a PDF."
        )
    game, key = None, "cards"
    if args.game in known() or is_file(args.game) or not Path(args.game).suffix:
        game = chosen_game(args)
        if args.since and (found := recognise(args.since, game)) and found[0] == game.name:
            key = found[1]
    elif args.cards or args.set or args.players:
        raise TabletopError("--cards, --set and --players go with a game, not with a sheet.")
    elif found := recognise(args.game):
        try:
            game, key = load(found[0], **{found[1]: args.game}), found[1]
        except TabletopError:
            print(f"Note: {found[0]} cannot use it, so it is drawn as a list.", file=sys.stderr)
    cards = of_game(game) if game else of_list(deck(args.game))
    if args.since:
        old = of_game(game.variant(**{key: args.since})) if game else of_list(deck(args.since))
        cards = changed(cards, old)
    printed = print_and_play(cards, args.paper)
    write_atomically(args.out, printed.html.encode(errors="replace"))
    for note in printed.notes:
        print(f"Note: {note}", file=sys.stderr)
    if args.json:
        copies = [{"name": f["name"], "count": f["count"]} for f in cards.faces if f["count"]]
        print_json({"cards": copies, "notes": printed.notes})
    else:
        print(f"Wrote {args.out}: {printed.summary}. Open it in a browser, and print at 100%.")
