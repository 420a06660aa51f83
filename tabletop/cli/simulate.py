"""`tabletop simulate`."""

import argparse
from statistics import fmean

from ..playtest.simulation import simulate
from .common import Commands, add_run, chosen_game, print_json, print_table, show_progress


def register(commands: Commands) -> None:
    parser = commands.add_parser("simulate", help="play many games between bots")
    add_run(parser, games=1000)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    game = chosen_game(args)
    results = simulate(game, args.bots, args.n, args.seed, args.jobs, progress=show_progress)
    played = results.played
    unfinished = sum(one.unfinished for one in played)
    draws = sum(not one.winners for one in played) - unfinished
    means = {name: fmean(one.stats[name] for one in played) for name in played[0].stats}
    if args.json:
        print_json(
            {
                "game": game.name,
                "players": game.players,
                "options": game.options,
                "n": len(played),
                "seed": results.seed,
                "win_rates": results.rate_rows(),
                "draws": draws,
                "unfinished": unfinished,
                "means": means,
            }
        )
        return
    print(f"{game.title}, {game.players} players, {len(played):,} games, seed {results.seed}\n")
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
    print("Results on stand-in cards say nothing about the balance of the published game.")
