"""Fit the weights of a game's `features`, and write them to the weights.py beside its rules.

Greedy bots play, and now and then try another good move, so that the fit learns what a choice
causes and not just what tends to go with it. Each turn's position is then fitted to those that
follow it, by TD(lambda), which is far less noisy than fitting it to the winner alone.
"""

import argparse
import inspect
import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import tabletop as tt
from tabletop.engine.chance import Seeded
from tabletop.engine.estimates import Weights
from tabletop.engine.game import Game
from tabletop.engine.state import shares

Floats = NDArray[np.float64]

STRAYING = (0.03, 0.08, 0.15)  # the chance of another move than the greedy one, by lot for a game
CHOICES = 5  # the best moves after the greedy one, which are those tried
LAMBDA = 0.7
RIDGE = 3.0
PLAIN_ROUNDS, ROUNDS = 4, 24  # the first few fit to the winners, for a sound start
CHUNK = 20_000  # positions at a time, to keep memory down


class Record(NamedTuple):
    """The first position of every turn, game after game."""

    rows: NDArray[np.float32]  # by position, rival and sign
    stages: NDArray[np.float32]
    strayed: NDArray[np.bool_]  # whether a move other than the greedy one followed
    to_go: NDArray[np.int_]  # positions left in the game
    won: Floats  # each rival's share of that game


def play(game: Game, seed: int) -> Record:
    lots, chance = random.Random(seed), Seeded(seed)
    state, straying, turn = game.deal(chance), lots.choice(STRAYING), -1
    seen, strayed = [], []
    while not state.over:
        if state.turns > turn and (features := game.signs(state)):
            turn = state.turns
            seen.append(features)
            strayed.append(False)
        moves = state.moves()
        if len(moves) > 1:
            ratings = game.rate(state, moves)
            order = sorted(range(len(moves)), key=lambda at: (-ratings[at], lots.random()))
            moves = [moves[at] for at in order]
            if seen and lots.random() < straying:
                moves, strayed[-1] = [lots.choice(moves[1 : CHOICES + 1])], True
        state.apply(moves[0], chance)
    return Record(
        np.array([features.rows for features in seen], np.float32),
        np.array([features.stages for features in seen], np.float32),
        np.array(strayed),
        np.arange(len(seen))[::-1],
        np.tile(shares(state), (len(seen), 1)),
    )


def chances(record: Record, weights: Floats) -> Floats:
    strengths = np.einsum("prs,ps->pr", record.rows, record.stages @ weights.T)
    odds: Floats = np.exp(strengths - strengths.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def targets(record: Record, called: Floats) -> Floats:
    """What each position turned out to be worth. Past a stray move, the estimate is trusted."""
    worth = record.won.copy()
    order = np.argsort(record.to_go, kind="stable")
    for level in np.split(order, np.cumsum(np.bincount(record.to_go))[:-1])[1:]:
        after = level + 1
        onward = (LAMBDA * ~record.strayed[after])[:, None]
        worth[level] = (1 - onward) * called[after] + onward * worth[after]
    return worth


def curvature(record: Record, called: Floats) -> Floats:
    """The likelihood's second derivatives, for Newton's method."""
    size = record.rows.shape[2] * record.stages.shape[1]
    total = RIDGE * np.eye(size)
    for start in range(0, len(called), CHUNK):
        part = slice(start, start + CHUNK)
        rows, p = record.rows[part], called[part, :, None]
        spread = (rows - (p * rows).sum(axis=1, keepdims=True)) * np.sqrt(p)
        spread *= ~record.strayed[part, None, None]
        flat = (spread[..., None] * record.stages[part, None, None]).reshape(-1, size)
        total += flat.T @ flat
    return total


def fit(record: Record) -> Floats:
    weights = np.zeros((record.rows.shape[2], record.stages.shape[1]))
    for done in range(ROUNDS):
        called = chances(record, weights)
        if done < 2 * PLAIN_ROUNDS or done % 8 == 0:  # it hardly changes after that
            curve = curvature(record, called)
        worth = record.won if done < PLAIN_ROUNDS else targets(record, called)
        misses = (worth - called) * ~record.strayed[:, None]
        slope = np.einsum("pr,prs->ps", misses, record.rows).T @ record.stages - RIDGE * weights
        weights += np.linalg.solve(curve, slope.ravel()).reshape(weights.shape)
    return weights


def loss(record: Record, weights: Floats) -> float:
    """The mean surprise at the winners. Less is better."""
    return float(-(record.won * np.log(chances(record, weights) + 1e-12)).sum(axis=1).mean())


def record_of(games: Sequence[Game], n: int, seed: int) -> Record:
    played = [play(games[at % len(games)], seed * 10**7 + at) for at in range(n)]
    parts = zip(*[one for one in played if len(one.rows)], strict=True)
    return Record(*[np.concatenate(part) for part in parts])


def source(weights: Weights, arguments: str) -> str:
    about = (
        "The weights of the features in estimate.py. `python -m benchmarks.fit` wrote them, given:"
    )
    lines = [f'"""{about}', "", arguments, '"""', ""]
    lines += ["from ...engine.estimates import Weights", "", "WEIGHTS: Weights = {"]
    for players, table in weights.items():
        lines += [f"    {players}: [", *[f"        {row}," for row in table], "    ],"]
    return "\n".join([*lines, "}", ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("-n", type=int, default=20_000, help="games for each number of players")
    parser.add_argument("--players", type=int, nargs="+", help="by default, those it has now")
    parser.add_argument("--vary", nargs="+", default=[], metavar="OPTION VALUE", help="in turn")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    counts = asked.players or list(tt.load(asked.game).WEIGHTS)
    variants = [{asked.vary[0]: value} for value in asked.vary[1:]] or [{}]
    weights: Weights = {}
    for players in counts:
        games = [tt.load(asked.game, players=players, **variant) for variant in variants]
        record = record_of(games, asked.n, asked.seed)
        table = fit(record)
        score = f"{len(record.won):,} positions, log loss {loss(record, table):.4f}"
        print(f"{players} players: {score}", flush=True)
        weights[players] = (table.round(4) + 0.0).tolist()
    words = [asked.game, "-n", asked.n, "--seed", asked.seed, "--players", *counts]
    words += ["--vary", *asked.vary] if asked.vary else []
    path = Path(inspect.getfile(type(games[0]))).with_name("weights.py")
    path.write_text(source(weights, " ".join(map(str, words))))
    print(f"Wrote {path}")


if __name__ == "__main__":
    main()
