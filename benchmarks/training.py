"""Train a player on games that give no hints, and play it against a known good strategy.

With no arguments: Pig against holding at 20, and a deck-builder against buying money.
"""

import argparse
import time

import tabletop as tt
from tabletop.bots.own import own_bot
from tabletop.bots.unrated import survey
from tests.own_games import Estates, hold_at, money
from tests.solved_games import Pig


def slowest_search(kind: type[tt.Game]) -> float:
    """In CPU-seconds, over the start of a game. The first move includes the survey."""
    survey.cache_clear()
    match, player, slowest = tt.load(kind).start(1), tt.bot("search", 1), 0.0
    while not match.over and match.moves_made < 40:
        start = time.process_time()
        match.play(player.choose(match))
        slowest = max(slowest, time.process_time() - start)
    return slowest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", nargs=2, metavar=("FILE.py", "BOT"), help="your own instead")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--effort", type=float, default=1.0)
    parser.add_argument("-n", type=int, default=1000, help="games against the rival")
    asked = parser.parse_args()
    cases = [(Pig, hold_at), (Estates, money)]
    if asked.game:
        own = tt.game_in(asked.game[0])
        cases = [(own, own_bot(tt.load(own), asked.game[1]))]
    for kind, rival in cases:
        print(f"{kind.name}: search's slowest move takes {slowest_search(kind):.2f} CPU-seconds")
        for seed in asked.seeds:
            start = time.process_time()
            player = tt.train(kind, seed, asked.effort)
            seconds = time.process_time() - start
            row = tt.simulate(kind, [player, rival], asked.n, seed, 1, progress=False).rate_rows()[
                0
            ]
            print(
                f"  seed {seed}: {player.games:,} games in {seconds:.0f} CPU-seconds, and wins "
                f"{row['rate']:.1%} ({row['low']:.1%} to {row['high']:.1%}) "
                f"against {rival.__name__}",
                flush=True,
            )


if __name__ == "__main__":
    main()
