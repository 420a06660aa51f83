"""A room keeps the rules that it was dealt with, however its designer edits the game's file.

A copy of the code is kept beside the rooms. Only a file that a command named is ever copied.
"""

import re
from pathlib import Path

from ...engine.game import Game
from ...own_games import digest, game_as_it_was, keep_copies, sources
from ...support.errors import TabletopError

FOLDER = "rules"


def rules_of(kind: type[Game]) -> str:
    """Names a game's code. Empty for a game that came from no file."""
    return digest(sources(kind))


def keep_rules(data: Path, kind: type[Game]) -> None:
    keep_copies(sources(kind), data / FOLDER)


def dealt_with(data: Path, kind: type[Game], rules: str) -> type[Game]:
    if not rules or rules == rules_of(kind):
        return kind
    folder = data / FOLDER / rules
    if not (sources(kind) and re.fullmatch("[0-9a-f]+", rules) and folder.is_dir()):
        raise TabletopError("This room was dealt with other rules, which are no longer kept.")
    return game_as_it_was(kind, folder)
