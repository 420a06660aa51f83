"""Times the default report of each game as a user runs it, offline page included.

python -m benchmarks.reports [GAME ...] [--players N] [--jobs 2]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time

import tabletop as tt

LIMIT = 60  # seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=tt.games())
    parser.add_argument("--players", default="2")
    parser.add_argument("--jobs", default="2")
    args = parser.parse_args()
    slowest = 0.0
    for name in args.games:
        words = [name, "--players", args.players, "--jobs", args.jobs, "--seed", "1", "--json"]
        with tempfile.TemporaryDirectory() as folder:
            command = [
                sys.executable,
                "-m",
                "tabletop",
                "report",
                *words,
                "--out",
                f"{folder}/r.html",
            ]
            before, start = os.times(), time.perf_counter()
            report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
            seconds, after = time.perf_counter() - start, os.times()
        cpu = sum(after[2:4]) - sum(before[2:4])
        print(f"{name}: {report['games']:,} games in {seconds:.0f} s ({cpu:.0f} CPU-seconds)")
        for finding in report["findings"]:
            if finding["level"] != "fine" or finding["kind"] in ("length", "seats", "first-player"):
                print(f"  [{finding['level']}] {finding['text']}", flush=True)
        slowest = max(slowest, seconds)
    return int(slowest > LIMIT)


if __name__ == "__main__":
    raise SystemExit(main())
