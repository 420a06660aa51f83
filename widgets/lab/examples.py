"""A finished report on each built-in game, for the lab to open on.

`python -m tools.example_reports` makes them.
"""

import json
from functools import cache
from hashlib import sha256
from pathlib import Path

from tabletop.engine.game import Game
from tabletop.games import load, names
from tabletop.playtest.report.findings import Report, read_report

FOLDER = Path(__file__).with_name("example_reports")


def version(game: Game) -> str:
    """Of its rules and sheets."""
    about = json.dumps([game.rules_in_force, game.sheets], sort_keys=True)
    return sha256(about.encode()).hexdigest()[:24]


@cache
def example_report(name: str) -> Report | None:
    """None if the game's rules, options or sheets are no longer those that it was made of."""
    path = FOLDER / f"{name}.json"
    if name not in names() or not path.exists():
        return None
    game, stored = load(name), json.loads(path.read_text(encoding="utf-8"))
    same = stored["version"] == version(game) and stored["options"].items() <= game.options.items()
    return read_report(game, stored) if same else None
