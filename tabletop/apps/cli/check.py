"""`tabletop check`."""

import argparse

from ...bots.own import own_bots
from ...lessons import load_lesson
from ...lessons.checking import SEEDS, check_lesson
from ...lessons.files import is_lesson_file, lesson_in
from ...playtest.conformance.checks import check_game
from ...playtest.simulation.results import simulate
from ...support.errors import TabletopError
from .common import Commands, add_game, chosen_game, print_json


def register(commands: Commands) -> None:
    parser = commands.add_parser("check", help="look for mistakes in a game, its bots, or a lesson")
    add_game(parser)
    parser.add_argument("--cards", metavar="FILE", help="your own card sheet")
    parser.add_argument("-n", default=5, help="random games for each number of players")
    parser.add_argument("--seed", default=0, metavar="S", help="of the first of them")
    parser.set_defaults(run=run)


def _check_lesson(args: argparse.Namespace) -> None:
    lesson = lesson_in(args.game)
    if faults := check_lesson(lesson):
        raise TabletopError("\n  ".join([f"{lesson.title} needs mending.", *faults]))
    if args.json:
        print_json({"lesson": lesson.name, "seeds": SEEDS, "steps": list(lesson.steps)})
        return
    print(f"{lesson.title} passes every check, on {SEEDS} seeds. With seed 1:")
    for number, problem in enumerate(load_lesson(lesson).problems(), 1):
        print(f"  {number}. {problem.text}\n     {problem.solution()}")


def run(args: argparse.Namespace) -> None:
    if is_lesson_file(args.game):
        _check_lesson(args)
        return
    game, checks = chosen_game(args), []
    counts = sorted(game.player_counts) if args.players is None else [game.players]
    for players in counts:
        checks = check_game(game.variant(players=players), args.n, args.seed)
    bots = own_bots(game)
    for one in bots.values():
        simulate(game, [one] * len(game.sides), 3, args.seed, 1, progress=False)
    if args.json:
        print_json({"game": game.name, "players": counts, "checks": checks, "bots": list(bots)})
        return
    print(f"{game.heading()} passes every check. Players: {', '.join(map(str, counts))}.")
    for line in [*checks, *[f"the bot {name} plays to the end" for name in bots]]:
        print(f"  {line}")
