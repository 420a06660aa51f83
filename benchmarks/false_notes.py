"""How many notes the report gives to cards and pairs in decks whose cards are all alike.

python -m benchmarks.false_notes [GAME ...] [--runs 20] [-n 500]
"""

import argparse
from collections import Counter

import tabletop as tt
from tabletop.playtest.report.findings import FINE

from .even_decks import GAMES


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(GAMES))
    parser.add_argument("--runs", type=int, default=20, help="reports on each game")
    parser.add_argument("-n", type=int, default=500, help="games in the main run of one")
    args = parser.parse_args()
    too_many = False
    for name in args.games:
        notes = Counter[str]()
        for seed in range(args.runs):
            found = tt.report(GAMES[name], n=args.n, seed=seed, jobs=1, progress=False)
            faults = [one.kind for one in found.findings if one.level != FINE]
            notes.update(kind for kind in faults if kind.endswith(("-card", "-pair")))
        each = notes.total() / args.runs
        print(f"{name}: {each:.2f} a report, in {args.runs} reports. {dict(notes)}", flush=True)
        too_many |= each >= 1
    return int(too_many)


if __name__ == "__main__":
    raise SystemExit(main())
