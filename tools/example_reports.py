"""Writes the reports that the lab opens on. Run it after a change to a game's rules, cards or bots.

python -m tools.example_reports [GAME ...] [--jobs J]
"""

import argparse
import json

import tabletop as tt
from tabletop.games import known
from tabletop.playtest.report.sizing import usual_size
from tabletop.playtest.simulation.results import line_up
from widgets.lab.examples import FOLDER, version
from widgets.lab.reporting import QUICK


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=known())
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    FOLDER.mkdir(exist_ok=True)
    for name in args.games:
        game = tt.load(name)
        n = round(QUICK * usual_size(game, line_up(game, None)))
        found = tt.report(game, n=n, seed=1, jobs=args.jobs)
        stored = json.loads(json.dumps(found.json()), parse_float=lambda x: round(float(x), 5))
        text = json.dumps(stored | {"version": version(game)}, separators=(",", ":"))
        (FOLDER / f"{name}.json").write_text(f"{text}\n", encoding="utf-8")
        print(found, flush=True)


if __name__ == "__main__":
    main()
