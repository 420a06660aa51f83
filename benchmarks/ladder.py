"""Does each bot beat the one below it? Two players, seats rotated, a row printed as it is done.

A row depends only on the game, the bots, `-n` and the seed, so a long run can be made in parts.
"""

import argparse
import time

import tabletop as tt
from tabletop.bots.base import Bot
from tabletop.bots.playout import seat_bots
from tabletop.engine.game import Game

RUNGS = (("greedy", "random"), ("search", "greedy"))


def thinking_times(game: Game, player: Bot, games: int, seed: int) -> list[float]:
    """CPU seconds for each of the bot's real choices, against the greedy bot."""
    times = []
    for number in range(games):
        match, mine = game.start(seed + number), number % 2
        bots = [player, tt.bot("greedy", 0)][:: -1 if mine else 1]
        seated = seat_bots(game, bots, match.seed)
        while match.to_move is not None:
            start = time.process_time()
            move = seated[match.to_move].choose(match)
            if match.to_move == mine and len(match.moves()) > 1:
                times.append(time.process_time() - start)
            match.play(move)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=tt.games())
    parser.add_argument("-n", type=int, default=400, help="games for each rung")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--times", action="store_true", help="time the search bot's moves instead")
    asked = parser.parse_args()
    for name in asked.games:
        game = tt.load(name)
        if asked.times:
            times = thinking_times(game, tt.bot("search", 0), 2, asked.seed)
            mean = sum(times) / len(times)
            print(f"{name}: {len(times)} moves, mean {mean:.2f} s, slowest {max(times):.2f} s")
            continue
        for rung in RUNGS:
            results = tt.simulate(game, rung, asked.n, asked.seed, asked.jobs)
            row = results.rate_rows()[0]
            unfinished = sum(one.unfinished for one in results.played)
            print(
                f"{name}: {rung[0]} wins {row['rate']:.1%} ({row['low']:.1%} to {row['high']:.1%})"
                f" against {rung[1]}, in {asked.n} games, {unfinished} unfinished",
                flush=True,
            )


if __name__ == "__main__":
    main()
