"""Learns the values of the features that a game measures itself, and writes its weights.json.

`make weights` runs it for the built-in games. Each file also says how many games it is learnt
from, for each number of players, and the options that those take in turn.
"""

import inspect
import json
import random
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ...engine.chance import Seeded
from ...engine.estimates import WEIGHTS_FILE
from ...engine.game import Game
from ...engine.state import shares
from ...games import find, names
from ...support.files import write_atomically
from .fitting import Record, fit
from .self_play import CHOICES

STRAYING = (0.03, 0.08, 0.15)  # the chance of another move than the greedy one, by lot for a game
FIRST_SEED = 10**7


def _play(game: Game, seed: int) -> Record:
    """The first position of each turn. Straying shows what a choice causes, not just goes with."""
    lots, chance = random.Random(seed), Seeded(seed)
    state, straying, turn = game.deal(chance), lots.choice(STRAYING), -1
    seen, strayed = [], []
    while not state.over:
        if state.turns > turn and (features := game.features(state)):
            turn = state.turns
            seen.append(features)
            strayed.append(False)
        moves = state.moves()
        if len(moves) > 1:
            ratings = game.rate(state, moves)
            order = sorted(range(len(moves)), key=lambda at: (-ratings[at], lots.random()))
            worthy, moves = game.shortlist(state, moves), [moves[at] for at in order]
            others = [move for move in moves[1:] if move in worthy][:CHOICES]
            if seen and others and lots.random() < straying:
                moves, strayed[-1] = [lots.choice(others)], True
        state.apply(moves[0], chance)
    return Record(
        np.array([features.rows for features in seen], np.float32),
        np.array([features.stages for features in seen], np.float32),
        np.array(strayed),
        np.arange(len(seen))[::-1],
        np.tile(shares(state), (len(seen), 1)),
    )


def record_of(games: Sequence[Game], n: int, first_seed: int = FIRST_SEED) -> Record:
    played = [_play(games[at % len(games)], first_seed + at) for at in range(n)]
    parts = zip(*[one for one in played if len(one.rows)], strict=True)
    return Record(*[np.concatenate(part) for part in parts])


def remake(kind: type[Game]) -> Path:
    path = Path(inspect.getfile(kind)).with_name(WEIGHTS_FILE)
    plan = json.loads(path.read_bytes())
    for players in plan["weights"]:
        games = [kind(int(players), **options) for options in plan["options"]]
        weights = fit(record_of(games, plan["games"]))
        plan["weights"][players] = (weights.round(4) + 0.0).tolist()  # with no -0.0
    write_atomically(path, f"{json.dumps(plan)}\n".encode())
    return path


if __name__ == "__main__":
    for kind in map(find, sys.argv[1:] or names()):
        if kind.WEIGHTS:
            print(f"Wrote {remake(kind)}", flush=True)
