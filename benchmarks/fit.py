"""Fit the weights of a game's `features`, and write them to the weights.py beside its rules.

Greedy bots play, and now and then try another good move, so that the fit learns what a choice
causes and not just what tends to go with it. The first position of each turn is recorded.
"""

import argparse
import inspect
import random
from collections.abc import Sequence
from pathlib import Path
from textwrap import wrap

import numpy as np

import tabletop as tt
from tabletop.bots.learning.fitting import Floats, Record, chances, fit
from tabletop.engine.chance import Seeded
from tabletop.engine.estimates import Layer, Weights
from tabletop.engine.game import Game
from tabletop.engine.state import shares

from .hidden_layer import Network

STRAYING = (0.03, 0.08, 0.15)  # the chance of another move than the greedy one, by lot for a game
MORE_GAMES = 8  # times as many for a hidden layer, which has far more weights
CHOICES = 5  # the best moves after the greedy one, which are those tried


def play(game: Game, seed: int) -> Record:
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


def loss(record: Record, weights: Floats) -> float:
    """The mean surprise at the winners. Less is better."""
    return float(-(record.won * np.log(chances(record, weights) + 1e-12)).sum(axis=1).mean())


def record_of(games: Sequence[Game], n: int, seed: int) -> Record:
    played = [play(games[at % len(games)], seed * 10**7 + at) for at in range(n)]
    parts = zip(*[one for one in played if len(one.rows)], strict=True)
    return Record(*[np.concatenate(part) for part in parts])


def source(weights: Weights, hidden: Layer, arguments: str) -> str:
    about = (
        "The weights of the features in estimate.py. `python -m benchmarks.fit` wrote them, given:"
    )
    lines = [f'"""{about}', "", arguments, '"""', ""]
    types = "Layer, Weights" if hidden else "Weights"
    lines += [f"from ...engine.estimates import {types}", "", "WEIGHTS: Weights = {"]
    for players, table in weights.items():
        lines += [f"    {players}: [", *[f"        {row}," for row in table], "    ],"]
    lines.append("}")
    if hidden:
        lines += ["", "HIDDEN_LAYER: Layer = ["]
        for unit in hidden:
            numbers = wrap(", ".join(map(str, unit)) + ",", 92, break_on_hyphens=False)
            lines += ["    [", *[f"        {line}" for line in numbers], "    ],"]
        lines.append("]  # fmt: skip")
    return "\n".join([*lines, ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("-n", type=int, default=20_000, help="games for each number of players")
    parser.add_argument("--players", type=int, nargs="+", help="by default, those it has now")
    parser.add_argument("--vary", nargs="+", default=[], metavar="OPTION VALUE", help="in turn")
    parser.add_argument(
        "--units", type=int, help="of a two-player hidden layer; by default, as now"
    )
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    counts = asked.players or list(tt.load(asked.game).WEIGHTS)
    units = asked.units or len(tt.load(asked.game).HIDDEN_LAYER)
    variants = [{asked.vary[0]: value} for value in asked.vary[1:]] or [{}]
    weights: Weights = {}
    hidden: Layer = []
    for players in counts:
        games = [tt.load(asked.game, players=players, **variant) for variant in variants]
        record = record_of(games, asked.n, asked.seed)
        table = fit(record)
        score = f"{len(record.won):,} positions, log loss {loss(record, table):.4f}"
        print(f"{players} players: {score}", flush=True)
        if units and players == 2:
            more = record_of(games, MORE_GAMES * asked.n, asked.seed + 1)
            network = Network(more, table, units, asked.seed)
            network.train()
            print(f"With the hidden layer: log loss {network.loss():.4f}", flush=True)
            table, layer = network.weights()
            hidden = (layer.round(4) + 0.0).tolist()
        weights[players] = (table.round(4) + 0.0).tolist()
    words = [asked.game, "-n", asked.n, "--seed", asked.seed, "--players", *counts]
    words += ["--vary", *asked.vary] if asked.vary else []
    words += ["--units", units] if units else []
    path = Path(inspect.getfile(type(games[0]))).with_name("weights.py")
    path.write_text(source(weights, hidden, " ".join(map(str, words))))
    print(f"Wrote {path}")


if __name__ == "__main__":
    main()
