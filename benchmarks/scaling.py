"""How `simulate` grows with cores and with games, and what it adds to the games themselves.

python -m benchmarks.scaling [GAME] [--seconds 20]
"""

import argparse
import time
import tracemalloc
from collections.abc import Callable

import tabletop as tt
from tabletop.bots.playout import play_out
from tabletop.playtest.simulation.playing import first_seed
from tabletop.playtest.simulation.results import line_up


def timed(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    start = clock()
    work()
    return clock() - start


def memory(game: tt.Game, bots: list[str], n: int) -> tuple[int, int]:
    """Bytes: what the results hold, and the most that was in use on the way."""
    tracemalloc.start()
    results = tt.simulate(game, bots, n, 1, jobs=1, progress=False)
    held, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(results.played) == n
    return held, peak


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="frontrunner")
    parser.add_argument("--seconds", type=float, default=20, help="of the long run, on one core")
    args = parser.parse_args()
    game = tt.load(args.game)

    def run(n: int, jobs: int, bots: list[str] | None = None) -> Callable[[], object]:
        return lambda: tt.simulate(game, bots, n, 1, jobs, progress=False)

    run(100, 1)()
    n = max(10, int(args.seconds * 200 / timed(run(200, 1), time.process_time)))
    # Short runs before and after, as one alone would catch a passing change in the machine's speed.
    before = [timed(run(n // 10, 1)) for _ in range(5)]
    one, two = timed(run(n, 1)), timed(run(n, 2))
    tenth = sum(before + [timed(run(n // 10, 1)) for _ in range(5)]) / 10
    print(f"{n:,} games: {one:.1f} s on one core and {two:.1f} s on two, {one / two:.2f} times")
    print(f"Ten times the games take {one / tenth:.1f} times as long")

    quick = ["random"] * len(game.sides)
    bots, seeds = line_up(game, quick), range(first_seed(1), first_seed(1) + 1000)

    def bare() -> None:
        for seed in seeds:
            play_out(game, bots, seed)

    pairs = [[timed(w, time.process_time) for w in (bare, run(1000, 1, quick))] for _ in range(7)]
    alone, within = (min(times) for times in zip(*pairs, strict=True))
    print(f"Random play: {1000 * alone:.0f} µs a game alone, {1000 * within:.0f} in simulate")
    for games in (1000, 10_000):
        held, peak = memory(game, quick, games)
        print(
            f"{games:,} games: rows of {held // games} bytes, peak {peak / held:.2f} times theirs"
        )
    return int(one / two < 1.7)


if __name__ == "__main__":
    raise SystemExit(main())
