"""How often `compare` sees a difference between a game and itself, on fresh seeds.

python -m benchmarks.false_alarms [GAME ...] [--runs 400] [-n 100] [--bot random]
"""

import argparse

import tabletop as tt
from tabletop.support.statistics import wilson


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["frontrunner", "soccer"])
    parser.add_argument("--runs", type=int, default=400, help="comparisons of each game")
    parser.add_argument("-n", type=int, default=100, help="games of each version in one")
    parser.add_argument("--bot", default="random", help="random plays fastest")
    args = parser.parse_args()
    too_many = False
    for name in args.games:
        game = tt.load(name)
        bots = [args.bot] * len(game.sides)
        alarms = sum(
            bool(tt.compare(game, game, bots, args.n, seed, 1, paired=False).changed)
            for seed in range(args.runs)
        )
        low, high = wilson(alarms, args.runs)
        print(
            f"{name}: an alarm in {alarms} of {args.runs} comparisons, "
            f"{alarms / args.runs:.1%} (95% interval {low:.1%} to {high:.1%})",
            flush=True,
        )
        too_many |= low > 0.05
    return int(too_many)


if __name__ == "__main__":
    raise SystemExit(main())
