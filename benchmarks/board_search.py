"""Our search against OpenSpiel's MCTS at equal time, on tic-tac-toe and Connect Four.

OpenSpiel has its C++ game, with its C++ bot and with its Python one. Each gets as many simulations
as it can run in the CPU time that ours takes for a move. A draw counts as half.
"""

import argparse
import random
import time

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

import tabletop as tt
from tabletop.support.statistics import wilson

from .other_games import Fours, Threes

GAMES = {"tic_tac_toe": Threes, "connect_four": Fours}
WARM_UP = 8  # games that only find the equal time
MOST = 100_000  # simulations. It stops sooner once it has solved a position


def in_c(game, simulations, seed):
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    return pyspiel.MCTSBot(game, rollouts, 2.0, simulations, 1000, True, seed, False)


def in_python(game, simulations, seed):
    luck = np.random.RandomState(seed)
    return mcts.MCTSBot(game, 2.0, simulations, mcts.RandomRolloutEvaluator(1, luck), True, luck)


def play(name, rival, seed):
    """Our share of the win, and each side's seconds for each move. The first move is by lot."""
    match, state = tt.load(GAMES[name]).start(seed), pyspiel.load_game(name).new_initial_state()
    ours, mine, times = tt.bot("search", seed), seed % 2, ([], [])
    while not match.over:
        start, is_mine = time.process_time(), match.to_move == mine
        if not match.moves_made:
            target = random.Random(seed // 2).choice(match.moves()).target
        else:
            target = ours.choose(match).target if is_mine else rival.step(state)
            times[not is_mine].append(time.process_time() - start)
        match.play(next(move for move in match.moves() if move.target == target))
        state.apply_action(target)
    return (state.returns()[mine] + 1) / 2, times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=40, help="games for each row")
    n = parser.parse_args().n
    for name in GAMES:
        game = pyspiel.load_game(name)
        for rival in (in_python, in_c):
            simulations, won, ours, theirs = 200, 0.0, [], []
            for seed in range(-WARM_UP, n):
                share, times = play(name, rival(game, simulations, seed + WARM_UP), seed + WARM_UP)
                # Halfway there after each game, as one game's times are noisy.
                shortfall = (np.mean(times[0]) / np.mean(times[1])) ** 0.5
                simulations = min(MOST, max(2, int(simulations * shortfall)))
                if seed >= 0:
                    won, ours, theirs = won + share, ours + times[0], theirs + times[1]
            low, high = wilson(won, n)
            print(
                f"{name}, {rival.__name__} with {simulations:,} simulations: ours wins"
                f" {won / n:.0%} ({low:.0%} to {high:.0%}),"
                f" at {1000 * np.mean(ours):.0f} ms a move against {1000 * np.mean(theirs):.0f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
