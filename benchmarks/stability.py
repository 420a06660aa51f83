"""Whether a report says the same thing on other seeds, and in a run ten times the size.

python -m benchmarks.stability [GAME ...] [--seeds 10] [--size 1] [--times 10] [--planted]

It fails if a problem on one seed is not at least a note on every other, or if under 95% of the
problems are still problems in the large run, which has a seed of its own.
"""

import argparse
import time

import tabletop as tt
from benchmarks.planted import planted
from tabletop.playtest.report.sizing import usual_size
from tabletop.playtest.simulation.results import line_up

HOLD = 0.95


def levels(game: tt.Game, n: int, seed: int, jobs: int | None) -> dict[str, str]:
    found = tt.report(game, n=n, seed=seed, jobs=jobs, progress=False)
    return {f"{one.kind} {one.subject}": one.level for one in found.findings}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=tt.games())
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--size", type=float, default=1, help="as a share of the default report")
    parser.add_argument("--times", type=float, default=10, help="the large run's size")
    parser.add_argument("--planted", action="store_true", help="add a strong card and a dead one")
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    called = held = missed = 0
    for name in args.games:
        game, start = planted(name) if args.planted else tt.load(name), time.process_time()
        n = max(1, round(args.size * usual_size(game, line_up(game, None))))
        runs = [levels(game, n, seed, args.jobs) for seed in range(1, args.seeds + 1)]
        problems = dict.fromkeys(key for run in runs for key in run if run[key] == "problem")
        large = levels(game, round(args.times * n), 0, args.jobs) if problems else {}
        seconds = time.process_time() - start
        print(f"{name}: n = {n:,}, {len(problems)} problems ({seconds:.0f} CPU-seconds here)")
        for key in problems:
            said = [run.get(key, "fine") for run in runs]
            called += said.count("problem")
            held += said.count("problem") * (large.get(key) == "problem")
            missed += said.count("fine")
            counts = ", ".join(f"{one} on {said.count(one)}" for one in ("problem", "note", "fine"))
            print(f"  {key}: {counts}; {large.get(key, 'fine')} in the large run", flush=True)
    print(f"{held} of {called} problems held. Another seed missed one {missed} times.")
    return int(bool(missed) or held < HOLD * called)


if __name__ == "__main__":
    raise SystemExit(main())
