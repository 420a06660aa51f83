"""`tabletop deck`."""

import argparse
import sys
from fractions import Fraction
from math import comb

from ...cards.decks.deck import HAND, Deck, deck
from ...cards.decks.wants import read_wants
from ...cards.problems import Doubt
from ...engine.pieces import Row
from ...support.words import percent
from .common import Commands, print_json, print_table

FEW = 12  # values, for a column to be summed up on one line


def register(commands: Commands) -> None:
    parser = commands.add_parser("deck", help="any card sheet: its cards, copies and draw odds")
    parser.add_argument("file", metavar="FILE", help="any card list; FILE.xlsx#TAB picks a tab")
    parser.add_argument(
        "--want",
        action="append",
        default=[],
        metavar="CARDS",
        help="such as '2 type=land', 'Gold Mine' or 'no cost>4'; repeat it to want all of several",
    )
    parser.add_argument("--hand", type=int, metavar="N", help=f"opening cards; {HAND} by default")
    parser.add_argument("--turn", type=int, default=0, metavar="T", help="by the end of this turn")
    parser.add_argument("--per-turn", type=int, default=1, metavar="N", help="cards drawn a turn")
    parser.add_argument("--separate", action="store_true", help="no card counts for two wants")
    add_reading(parser)
    parser.add_argument("--json", action="store_true", help="print JSON and nothing else")
    parser.set_defaults(run=run)


def add_reading(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--name", metavar="COLUMN", help="the column of the cards' names")
    add("--count", metavar="COLUMN", help="the column of their copies, or none")
    add("--header", metavar="ROW", help="its number; none; or lines, if each line is a name")
    for flag, what in (("--keep", "are cards"), ("--skip", "are not cards")):
        add(flag, type=int, nargs="+", default=[], metavar="ROW", help=f"rows that {what}")


def read_and_tell(file: str, args: argparse.Namespace) -> Deck:
    pile = deck(
        file, name=args.name, count=args.count, header=args.header, keep=args.keep, skip=args.skip
    )
    print(f"{pile.name}: {pile.reading}", file=sys.stderr)
    for note in pile.notes:
        if not isinstance(note, Doubt) and note not in pile.reading:  # a doubt came as a warning
            print(f"Note: {note}", file=sys.stderr)
    return pile


def run(args: argparse.Namespace) -> None:
    pile = read_and_tell(args.file, args)
    hand = min(HAND, pile.copies) if args.hand is None else args.hand
    when = {"hand": hand, "turn": args.turn, "per_turn": args.per_turn}
    drawn = pile.drawn_by(**when)
    answer: Row = {"cards": pile.cards}
    if args.want:
        chance = pile.chance(*args.want, **when, separate=args.separate)
        wants = [pair for wish in args.want for pair in read_wants(wish, pile.cards).items()]
        fits = [want.rows for _, want in wants]
        copies = [sum(pile.cards[at]["count"] for at in rows) for rows in fits]
        answer["draw"] = {
            "wants": [{"want": w, "copies": n} for (w, _), n in zip(wants, copies, strict=True)],
            "drawn": drawn,
            "fraction": str(chance),
            "chance": float(chance),
        }
    if args.json:
        print_json(answer)
    elif args.want:
        print_table(answer["draw"]["wants"])
        shared = sum(map(len, fits)) > len(frozenset().union(*fits))
        if shared and not args.separate:
            print("Some cards fit two wants, and count for both. --separate forbids that.")
        print(f"\nIn {drawn} of {pile.copies:,} cards: {percent(chance, 2)}, exactly {chance}")
    else:
        _summarise(pile, drawn)


def _summarise(pile: Deck, drawn: int) -> None:
    def seen(count: int) -> str:
        missed = Fraction(comb(pile.copies - count, drawn), comb(pile.copies, drawn))
        return f"{percent(1 - missed, 1)}"

    print_table(
        [
            {"name": card["name"], "count": card["count"], f"in {drawn} cards": seen(card["count"])}
            for card in pile.cards
        ]
    )
    print(f"\n{len(pile.cards):,} cards, {pile.copies:,} copies")
    for column in list(pile.cards[0])[2:]:
        tally = {
            " ".join(str(v).split()): n for v, n in pile.tally(column).items() if v is not None
        }
        if 0 < len(tally) <= FEW and max(map(len, tally)) <= 30:
            print(f"{column}: " + ", ".join(f"{value} ({n})" for value, n in tally.items()))
    print("For the chance of any draw, add --want, as in: --want '2 COLUMN=VALUE' --turn 3")
