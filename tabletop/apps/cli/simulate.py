"""`tabletop simulate`."""

import argparse
import sys
from pathlib import Path
from statistics import fmean

from ...engine.pieces import Row
from ...playtest.simulation.results import Results, caveat, simulate
from ...support.files import check_writable
from ...support.words import counted, percent
from .common import Commands, add_run, chosen_bots, chosen_game, print_json, print_table
from .resuming import add_resume, resumable


def register(commands: Commands) -> None:
    parser = commands.add_parser("simulate", help="play many games between bots")
    add_run(parser, games=1000)
    parser.add_argument("--csv", metavar="FILE", help="write a row for each game")
    parser.add_argument("--history", metavar="FILE", help="write a row for each turn and seat")
    add_resume(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    game = chosen_game(args)
    files = [(path, turns) for path, turns in ((args.csv, False), (args.history, True)) if path]
    for path, _ in files:
        check_writable(path)
    bots = chosen_bots(args, game)

    def play(journal: Path | None) -> Results:
        run = game, bots, args.n, args.seed, args.jobs
        return simulate(*run, scheduler=args.scheduler, progress=True, resume=journal)

    def deliver(results: Results, failed: bool) -> None:
        try:
            for path, turns in files:
                write(results, path, turns, failed)
        finally:
            show(results, args.json)

    def write(results: Results, path: str, turns: bool, failed: bool) -> None:
        said = f"{path} was not written."
        try:
            if not (turns and failed):  # a history plays every game again
                results.to_csv(path, turns, jobs=args.jobs, scheduler=args.scheduler)
                said = f"Wrote {path}."
        finally:
            print(said, file=sys.stderr)

    return resumable(args, game, "simulate", play, deliver)


def _mean_score(row: Row) -> str:
    return f"{row['score']:.3f} ({row['score_low']:.3f} to {row['score_high']:.3f})"


def show(results: Results, as_json: bool) -> None:
    game = results.game
    played = results.played
    unfinished = sum(one.unfinished for one in played)
    draws = sum(not one.winners for one in played) - unfinished
    draws *= not game.one_side  # there, an end with no winner is a loss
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
                "note": caveat(game),
            }
        )
        return
    players = counted(game.players, "player")
    print(f"{game.heading()}, {players}, {counted(len(played), 'game')}, seed {results.seed}\n")
    by_score = game.played_for.by_score
    print_table(
        [
            {
                "bot": row["bot"],
                "wins": f"{percent(row['rate'], 1)}",
                "95% interval": f"{percent(row['low'], 1)} to {percent(row['high'], 1)}",
            }
            | ({f"mean {game.unit}": _mean_score(row)} if by_score else {})
            for row in results.rate_rows()
        ]
    )
    print(f"\n{draws:,} drawn, {unfinished:,} unfinished")
    print("Means: " + ", ".join(f"{name} {mean:.2f}" for name, mean in means.items()))
    print(caveat(game))
