"""Is everything in the race worth using? A greedy bot that shuns one thing plays the full one."""

import argparse

import tabletop as tt
from tabletop.bots.base import Bot, GreedyBot
from tabletop.engine.pieces import Move
from tabletop.engine.state import State

SHUNNED = ("bike", "public-transport", "hitchhike", "taste", "buy", "cheese", "play")


class Shunning(Bot):
    def __init__(self, kind: str, seed: int = 0) -> None:
        super().__init__(f"never: {kind}", seed)
        self.kind = kind
        self.greedy = GreedyBot(seed)

    def decide(self, state: State, moves: list[Move]) -> Move:
        return self.greedy.decide(state, [move for move in moves if move.kind != self.kind])

    def reseeded(self, seed: int) -> Bot:
        return Shunning(self.kind, seed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=300, help="games for each row")
    n = parser.parse_args().n
    game = tt.load("beer-race")
    for bot in [*map(Shunning, SHUNNED), GreedyBot(0, "wanderer")]:
        row = tt.simulate(game, [bot, "greedy"], n=n, seed=1, jobs=1).rate_rows()[0]
        print(f"{row['bot']:25} wins {row['rate']:4.0%} ({row['low']:.0%} to {row['high']:.0%})")


if __name__ == "__main__":
    main()
