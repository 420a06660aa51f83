"""Plants an overpowered card and a dead one in each game, for the default report to find.

In the even decks it plants two cards that score only together, on each of some seeds.

python -m benchmarks.planted [GAME ...] [--jobs J] [--remedies] [--runs 5] [-n GAMES]
"""

import argparse

import tabletop as tt

from .even_decks import GAMES, PAIR, with_pair

STRONG, DEAD = "Planted Strong", "Planted Dead"
# What each planted card is. The rest of its row is that of the sheet's first card of its kind.
PLANTS = {
    "beer-race": (
        {"kind": "helpful", "effect": "on travel; visit points +9; for 24 TU"},
        {"kind": "helpful", "effect": "on travel; travel time +9; for 24 TU"},
    ),
    "clutch": (
        {"kind": "upgrade", "count": 2, "effect": "hp +60; r +9"},
        {"kind": "boost", "count": 2, "effect": "hp -5"},
    ),
    "frontrunner": (
        {"kind": "strategy", "effect": "swing states +4"},
        {"kind": "strategy", "effect": "KY -1"},
    ),
    "race-for-the-title": (
        {"kind": "player", "count": 1, "cost": 3, "attack": 20, "defence": 20, "pile": ""},
        {"kind": "player", "count": 1, "cost": 9, "attack": 0, "defence": 0, "pile": ""},
    ),
    "soccer": (
        {"kind": "midfielder", "defence": 12, "long_shots": 12},
        {"kind": "midfielder", "defence": 0, "long_shots": 0},
    ),
}


def planted(name: str) -> tt.Game:
    rows = tt.load(name).sheets["cards"]
    added = [
        next(row for row in rows if row["kind"] == plant["kind"]) | plant | {"name": card}
        for card, plant in zip((STRONG, DEAD), PLANTS[name], strict=True)
    ]
    return tt.load(name, cards=rows + added)


def missed_pairs(name: str, runs: int, n: int | None, jobs: int | None) -> int:
    found = others = 0
    for seed in range(runs):
        report = tt.report(with_pair(name), n=n, seed=seed, jobs=jobs, progress=False)
        pairs = [one.subject for one in report.findings if one.kind == "strong-pair"]
        right = pairs.count(" + ".join(sorted(PAIR)))
        found, others = found + right, others + len(pairs) - right
    print(f"{name}: the pair was named in {found} of {runs} reports, and {others} others.")
    return runs - found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=[*tt.games(), *GAMES])
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--remedies", action="store_true", help="also mend each strong card")
    parser.add_argument("--runs", type=int, default=5, help="reports on each planted pair")
    parser.add_argument("-n", type=int, help="games in their main runs, if not the usual")
    args = parser.parse_args()
    missed = 0
    for name in args.games:
        if name in GAMES:
            missed += missed_pairs(name, args.runs, args.n, args.jobs)
            continue
        report = tt.report(planted(name), seed=1, jobs=args.jobs)
        for card, kinds in ((STRONG, ["strong-card"]), (DEAD, ["dead-card", "weak-card"])):
            found = [one for one in report.findings if one.subject == card and one.kind in kinds]
            print(f"{name}: {found[0].text if found else f'{card} was MISSED.'}", flush=True)
            missed += not found
            if found and card == STRONG and args.remedies:
                print(f"{name}: {tt.remedy(report, card, seed=1, jobs=args.jobs)}", flush=True)
    return 1 if missed else 0


if __name__ == "__main__":
    raise SystemExit(main())
