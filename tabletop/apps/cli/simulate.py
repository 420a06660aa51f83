"""`tabletop simulate`."""

import argparse
import sys
from statistics import fmean

from ...engine.files import check_writable
from ...playtest.simulation.results import Results, caveat, simulate
from .common import Commands, add_run, chosen_game, print_json, print_table, status


def register(commands: Commands) -> None:
    parser = commands.add_parser("simulate", help="play many games between bots")
    add_run(parser, games=1000)
    parser.add_argument("--csv", metavar="FILE", help="write a row for each game")
    parser.add_argument("--history", metavar="FILE", help="write a row for each turn and seat")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    game = chosen_game(args)
    files = [(path, turns) for path, turns in ((args.csv, False), (args.history, True)) if path]
    for path, _ in files:
        check_writable(path)
    results = simulate(
        game, args.bots, args.n, args.seed, args.jobs, scheduler=args.scheduler, progress=True
    )
    show(results, args.json)
    for path, turns in files:
        results.to_csv(path, turns, jobs=args.jobs, scheduler=args.scheduler)
        print(f"Wrote {path}.", file=sys.stderr)
    return status(results.cancelled)


def show(results: Results, as_json: bool) -> None:
    game = results.game
    played = results.played
    unfinished = sum(one.unfinished for one in played)
    draws = sum(not one.winners for one in played) - unfinished
    names = dict.fromkeys(name for one in played for name in one.stats)
    means = {name: fmean(one.stats[name] for one in played if name in one.stats) for name in names}
    if as_json:
        print_json(
            {
                "game": game.name,
                "players": game.players,
                "options": game.options,
                "n": len(played),
                "seed": results.seed,
                "cancelled": results.cancelled,
                "win_rates": results.rate_rows(),
                "draws": draws,
                "unfinished": unfinished,
                "means": means,
            }
        )
        return
    print(f"{game.heading()}, {game.players} players, {len(played):,} games, seed {results.seed}\n")
    print_table(
        [
            {
                "bot": row["bot"],
                "wins": f"{row['rate']:.1%}",
                "95% interval": f"{row['low']:.1%} to {row['high']:.1%}",
            }
            for row in results.rate_rows()
        ]
    )
    print(f"\n{draws:,} drawn, {unfinished:,} unfinished")
    print("Means: " + ", ".join(f"{name} {mean:.2f}" for name, mean in means.items()))
    print(caveat(game))
