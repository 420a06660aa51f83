"""Random playouts in our games and in other engines, taken in turn on one core.

Needs the `benchmark` dependency group. It measures whichever build `import tabletop` finds.
"""

import argparse
import random
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from statistics import median

import tabletop as tt
from tabletop.engine import chance

Playouts = Callable[[], int]  # plays some games, and returns the decisions made in them

UNO, CRAZY_EIGHTS = "RLCard Uno", "OpenSpiel Crazy Eights"


def crazy_eights() -> Playouts:
    """With its default settings. Chance nodes are timed, and are not decisions."""
    game = import_module("pyspiel").load_game("crazy_eights")

    def play() -> int:
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            decisions += not state.is_chance_node()
            state.apply_action(random.choice(state.legal_actions()))
        return decisions

    return play


def uno() -> Playouts:
    """Raw: the round is stepped directly, so that no observation is built."""
    game = import_module("rlcard.games.uno.game").UnoGame()

    def play() -> int:
        game.init_game()
        decisions = 0
        while not game.is_over():
            game.round.proceed_round(game.players, random.choice(game.get_legal_actions()))
            decisions += 1
        return decisions

    return play


def ours(name: str) -> Playouts:
    """Two random bots through `tt.simulate`, with its result rows."""
    game = tt.load(name)

    def run(games: int) -> int:
        results = tt.simulate(game, ["random", "random"], n=games, jobs=1)
        return sum(one.decisions for one in results.played)

    return partial(run, max(1, 30_000 * 10 // run(10)))


def rate(play: Playouts, seconds: float) -> float:
    decisions, start = 0, time.process_time()
    while (used := time.process_time() - start) < seconds:
        decisions += play()
    return decisions / used


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=tt.games())
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=0.5, help="of CPU, for each in a round")
    args = parser.parse_args()
    engines = {UNO: uno(), CRAZY_EIGHTS: crazy_eights()} | {g: ours(g) for g in args.games}
    rounds = [
        {name: rate(play, args.seconds) for name, play in engines.items()}
        for _ in range(args.rounds)
    ]
    build = "Pure Python" if str(chance.__file__).endswith(".py") else "Compiled"
    print(f"{build}, medians of {args.rounds} rounds")
    print(f"{'':24}{'decisions/s':>12}{'x Uno':>8}{'x Crazy Eights':>16}")
    for name in engines:
        speed = median(one[name] for one in rounds)
        ratios = [median(one[name] / one[peer] for one in rounds) for peer in (UNO, CRAZY_EIGHTS)]
        print(f"{name:24}{speed:12,.0f}{ratios[0]:8.2f}{ratios[1]:16.2f}")


if __name__ == "__main__":
    main()
