"""The Quick playtest tab: greedy bots play the game that is on the table."""

from collections.abc import Generator

from tabletop.engine.chance import check_seed
from tabletop.engine.game import Game
from tabletop.playtest.intervals import wilson
from tabletop.playtest.simulation import Played, line_up, play_games

from ..kit import blocks as b
from ..kit.jobs import Job
from ..kit.page import Blocks

GAMES = 300


class QuickPlaytest:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.played: list[Played] = []
        self.job = Job(self._play())

    def _play(self) -> Generator[float, None, None]:
        bots, seed = line_up(self.game, None), check_seed(None)
        for number in range(GAMES):
            self.played += play_games(self.game, bots, seed, range(number, number + 1))
            yield number / GAMES

    def blocks(self) -> Blocks:
        figures = []
        for side in range(len(self.game.sides) if self.played else 0):
            wins = sum(one.shares[side] for one in self.played)
            low, high = wilson(wins, len(self.played))
            rate = f"{wins / len(self.played):.0%}"
            figures.append(b.figure(f"Seat {side + 1} wins", rate, f"{low:.0%} to {high:.0%}"))
        return [b.progress(self.job, "Greedy bots are playing"), b.row(*figures)]
