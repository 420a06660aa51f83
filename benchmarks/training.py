"""Train players on games that give no hints, and play them against a rule of thumb.

Times are CPU-seconds. Each seed has a row, and `--search` adds search over its player.
"""

import argparse
import time

import tabletop as tt
from tabletop.bots import BotLike
from tabletop.bots.own import own_bot
from tabletop.engine.game import Game
from tests.declared.fleets import Fleets, dearest
from tests.declared.jewellers import Jewellers, builder
from tests.own_games import Estates, hold_at, money
from tests.solved_games import Pig

from .other_games import Flips, Tricks, corners, thrifty

CASES = [(Pig, hold_at), (Estates, money), (Jewellers, builder), (Fleets, dearest)]
CASES += [(Tricks, thrifty), (Flips, corners)]


def against(game: Game, player: BotLike, rival: BotLike, n: int, seed: int) -> str:
    start = time.process_time()
    results = tt.simulate(game, [player, rival], n, seed, 1, progress=False)
    each = 2 * (time.process_time() - start) / sum(one.decisions for one in results.played)
    row = results.rate_rows()[0]
    wins = f"wins {row['rate']:.1%} ({row['low']:.1%} to {row['high']:.1%})"
    return f"{wins}, at {1000 * each:.3g} ms a move"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="some of the games, by name")
    parser.add_argument("--game", nargs=2, metavar=("FILE.py", "BOT"), help="your own instead")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--effort", type=float, default=1.0)
    parser.add_argument("-n", type=int, default=400, help="games against the rival")
    parser.add_argument("--search", type=int, default=0, help="games for search over each player")
    parser.add_argument("--untrained", type=int, default=0, help="games for search over none")
    parser.add_argument("--budget", type=int, help="of the search over a player")
    asked = parser.parse_args()
    cases = [case for case in CASES if case[0].name in asked.names or not asked.names]
    if asked.game:
        own = tt.game_in(asked.game[0])
        cases = [(own, own_bot(tt.load(own), asked.game[1]))]
    for kind, rival in cases:
        game = tt.load(kind)
        print(f"{game.name}, against {rival.__name__}")
        if asked.untrained:
            print(f"  search {against(game, 'search', rival, asked.untrained, 1)}", flush=True)
        for seed in asked.seeds:
            start = time.process_time()
            player = tt.train(game, seed, asked.effort)
            way = "habits" if player.knowledge.habits else "values"
            learnt = f"{way} from {player.games:,} games in {time.process_time() - start:.0f} s"
            print(
                f"  seed {seed}: {learnt}, {against(game, player, rival, asked.n, seed)}",
                flush=True,
            )
            if asked.search:
                search = tt.bot("search", seed, budget=asked.budget, over=player)
                print(
                    f"    search over it {against(game, search, rival, asked.search, seed)}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
