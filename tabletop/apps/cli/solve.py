"""`tabletop solve`."""

import argparse
from fractions import Fraction
from math import isfinite
from typing import Any

from ...engine.match import Match
from ...games import resume
from ...solver.best import solve
from ...solver.distribution import TOLERANCE
from ...solver.fixed import exact
from ...solver.work import LIMIT
from ...support.errors import TabletopError
from .common import Commands, add_game, chosen_bots, chosen_game, print_json, print_table


def register(commands: Commands) -> None:
    parser = commands.add_parser("solve", help="find best play, or fixed bots' exact results")
    add_game(parser)
    add = parser.add_argument
    add("--cards", metavar="FILE", help="your own card sheet, CSV or XLSX")
    add("--save", metavar="FILE", help="start from this saved match, and value each move")
    add("--contest", action="store_true", help="only the save's contest, with cards face up")
    add("--bots", type=lambda text: text.split(","), metavar="A,B", help="one for each seat")
    add("--limit", default=LIMIT, metavar="N", help=f"positions; {LIMIT:,} by default")
    add("--tolerance", type=float, default=TOLERANCE, help="for positions that have no end")
    add("--score-range", type=float, nargs=2, metavar=("LEAST", "MOST"), help="bounds their scores")
    add("--jobs", type=int, metavar="J", help="processes for best play; all cores by default")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    game = chosen_game(args)
    if args.save and (args.set or args.players or args.cards):
        raise TabletopError("A save holds its own players, options and cards, so leave them out.")
    if args.contest and args.bots:
        raise TabletopError("--contest finds best play, so it takes no --bots.")
    start = resume(args.save, game) if args.save else game
    limits = {"limit": args.limit, "tolerance": args.tolerance, "score_range": args.score_range}
    more: dict[str, Any] = {}
    if bots := chosen_bots(args, game):
        fixed = exact(start, bots, **limits)
        value, error, positions = fixed.value, fixed.error, fixed.positions
        more["mean_turns"] = float(fixed.turns.mean)
        more["turns"] = {turns: float(p) for turns, p in fixed.turns.items()}
        more["scores"] = [{score: float(p) for score, p in one.items()} for one in fixed.scores]
    else:
        best = solve(start, contest=args.contest, jobs=args.jobs, **limits)
        value, error, positions = best.value, best.error, best.positions
        if isinstance(start, Match):
            ranked = sorted(best.values(start).items(), key=lambda pair: -pair[1])
            more["moves"] = {move.label: float(worth) for move, worth in ranked}
    if args.json:
        found = {
            "value": [float(v) for v in value],
            "error": float(error) if isfinite(error) else None,
        }
        print_json({"game": game.name, **found, "positions": positions, **more})
        return
    within = f"to within {float(error):.1g}" if error else "exactly"
    print(f"{game.heading()}: {positions:,} positions, solved {within}\n")
    what = game.played_for.mean_name
    print_table([{"seat": seat + 1, what: _number(v)} for seat, v in enumerate(value)])
    if args.bots:
        print(f"\nA game lasts {more['mean_turns']:.4f} turns on average.")
    elif more.get("moves"):
        print()
        print_table([{"move": move, what: _number(v)} for move, v in more["moves"].items()])


def _number(value: Fraction | float) -> str:
    short = isinstance(value, Fraction) and 1 < value.denominator < 10**6
    return f"{float(value):.6f}" + f" = {value}" * short
