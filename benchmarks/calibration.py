"""Of the positions that a review calls 70%, are about 70% won?

Bots play each game to its end. One position of it, picked by lot, is read as a review would read
it, so the positions are independent. With two sides, the favourite's chance is the one counted.
"""

import argparse
from collections import defaultdict

import tabletop as tt
from tabletop.bots.playout import seat_bots
from tabletop.engine.chance import Seeded, derive
from tabletop.engine.game import Game
from tabletop.engine.state import result
from tabletop.playtest.review.evaluation import Evaluator
from tabletop.support.statistics import wilson
from tabletop.support.work import finish


def calls(game: Game, bots: list[str], n: int, seed: int) -> list[tuple[float, float]]:
    """For each game: the chance called for a side, and its share of the win."""
    players, lots, made = [tt.bot(name, 0) for name in bots], Seeded(seed), []
    for number in range(n):
        chance = Seeded(derive(seed, f"game {number}"))
        seated = seat_bots(game, players, chance.seed)
        state, positions = game.deal(chance), []
        while not state.over:
            positions.append(state.copy())
            state.apply(seated[state.seat].decide(state, state.moves()), chance)
        position = positions[lots.pick(len(positions))]
        chances = finish(Evaluator(None, number).position(position)).chances
        favourite = chances.index(max(chances))
        seat = favourite if len(game.sides) == 2 else lots.pick(game.seats)
        made.append((chances[seat], result(state)[seat]))
    return made


def report(name: str, made: list[tuple[float, float]]) -> None:
    bins = defaultdict(list)
    for called, won in made:
        bins[round(10 * called)].append((called, won))
    for tenth, group in sorted(bins.items()):
        called, won = (sum(column) for column in zip(*group, strict=True))
        low, high = wilson(won, len(group))
        print(
            f"{name}: near {10 * tenth}%: {len(group)} positions, called {called / len(group):.1%},"
            f" won {won / len(group):.1%} ({low:.1%} to {high:.1%})",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=tt.games())
    parser.add_argument("-n", type=int, default=1500, help="games, and so positions, for each")
    parser.add_argument("--players", type=int)
    parser.add_argument("--bot", default="greedy", help="who plays every side")
    parser.add_argument("--seed", type=int, default=2026)
    asked = parser.parse_args()
    everything = []
    for name in asked.games:
        game = tt.load(name, asked.players)
        made = calls(game, [asked.bot] * len(game.sides), asked.n, asked.seed)
        report(name, made)
        everything += made
    if len(asked.games) > 1:
        report("all", everything)


if __name__ == "__main__":
    main()
