"""The measurements behind a review. Each yields as it goes, so that a page stays alive."""

from collections.abc import Callable, Generator, Sequence
from functools import partial
from operator import sub
from typing import NamedTuple

from ...bots.base import Bot
from ...bots.lookahead import Lookahead
from ...bots.search import Search
from ...engine.chance import Chance, Seeded, derive
from ...engine.game import Game
from ...engine.pieces import Move
from ...engine.state import State, result, sample
from ...solver.open_games import BestPlay
from ...support.statistics import Z95, mean_and_error

SAMPLES = 48  # short simulations in a reading
PLAYOUTS = 40  # games played to the end from one position
BUDGET = 96  # simulations to look for a better move
RETRIALS = 48  # fresh deals on which that move is then measured


class Reading:
    """Each seat's chance of winning, or a change in it, with its 95% margin of sampling error.

    All readings are taken on the same samples of luck, so their differences are far less noisy.
    """

    def __init__(self, samples: Sequence[Sequence[float]]) -> None:
        self.samples = samples
        seats = [mean_and_error(column) for column in zip(*samples, strict=True)]
        self.chances = [mean for mean, _ in seats]
        self.margins = [Z95 * error for _, error in seats]

    def __sub__(self, other: "Reading") -> "Reading":
        return Reading(
            [list(map(sub, *pair)) for pair in zip(self.samples, other.samples, strict=True)]
        )


def total(readings: Sequence[Reading]) -> Reading:
    by_sample = zip(*(reading.samples for reading in readings), strict=True)
    return Reading([[sum(seat) for seat in zip(*rows, strict=True)] for rows in by_sample])


def prospects(ahead: Lookahead, state: State, chance: Chance, until: int) -> Sequence[float]:
    """One simulation: each seat's chance of winning, or its final score if it plays for that."""
    if not state.game.played_for.by_score:
        return ahead.chances(state, chance, until)
    ahead.play_until(state, chance, state.game.max_turns)
    return state.game.played_for.payoffs(state)


class Verdict(NamedTuple):
    """The best move that was found, and the chance of winning that it would have added."""

    better: Move
    cost: float
    margin: float
    exact: bool = False


class Evaluator:
    """Reads positions with all cards on the table, or as the seat `eyes` sees them."""

    def __init__(self, eyes: int | None, seed: int, guide: Bot | None = None) -> None:
        self.eyes = eyes  # -1 is a spectator
        self.guide = guide
        self.seed = seed

    def imagine(self, state: State, chance: Chance) -> State:
        return state.copy() if self.eyes is None else sample(state, self.eyes, chance)

    def position(self, state: State) -> Generator[None, None, Reading]:
        return self._sampled(partial(self.imagine, state), state.turns)

    def before_the_deal(self, game: Game) -> Generator[None, None, Reading]:
        return self._sampled(game.deal, 0)

    def before_the_luck(self, state: State, move: Move) -> Generator[None, None, Reading]:
        """The reading once `move` is chosen, but before its dice and draws have fallen."""

        def start(chance: Chance) -> State:
            world = self.imagine(state, chance)
            world.apply(move, chance)
            return world

        return self._sampled(start, state.turns)

    def playouts(self, state: State, purpose: str) -> Generator[None, None, list[float]]:
        """Each seat's wins when greedy bots finish the game `PLAYOUTS` times."""
        wins, chance = [0.0] * state.game.seats, Seeded(derive(self.seed, purpose))
        for _ in range(PLAYOUTS):
            ending = self.imagine(state, chance)
            Lookahead(state.game, self.guide).chances(ending, chance, state.game.max_turns)
            wins = [won + share for won, share in zip(wins, result(ending), strict=True)]
            yield
        return wins

    def judge(self, state: State, move: Move, purpose: str) -> Generator[None, None, Verdict]:
        """Weigh a move on fresh deals of all that its player could not see."""
        seed = derive(self.seed, purpose)
        search = Search(state, state.moves(), BUDGET, seed, also=move, guide=self.guide)
        while search.step():
            yield
        better = search.best().move
        if better == move:
            return Verdict(move, 0.0, 0.0)
        # The winner of a search was partly lucky, so its lead is measured again on new deals.
        gains = []
        for deal in range(RETRIALS):
            ends = []
            for tried in (better, move):
                chance = Seeded(seed - 1 - deal)
                world = sample(state, state.seat, chance)
                world.apply(tried, chance)
                ends.append(prospects(search.ahead, world, chance, search.until)[state.seat])
            gains.append(ends[0] - ends[1])
            yield
        gain, error = mean_and_error(gains)
        return Verdict(better, gain, Z95 * error)

    def _sampled(
        self, start: Callable[[Chance], State], turns: int
    ) -> Generator[None, None, Reading]:
        first, samples = derive(self.seed, "readings"), []
        for number in range(SAMPLES):
            chance = Seeded(first + number)
            state = start(chance)
            ahead = Lookahead(state.game, self.guide)
            samples.append(prospects(ahead, state, chance, turns + ahead.horizon))
            yield
        return Reading(samples)


class SolvedEvaluator(Evaluator):
    """Reads the positions of a solved endgame: with best play, and no sampling error."""

    def __init__(self, best: BestPlay, seed: int) -> None:
        super().__init__(None, seed)
        self.best = best

    def position(self, state: State) -> Generator[None, None, Reading]:
        yield
        return Reading([[float(value) for value in self.best.worth(state)]] * SAMPLES)

    def before_the_luck(self, state: State, move: Move) -> Generator[None, None, Reading]:
        yield
        return Reading([[float(value) for value in self.best.after(state, move)]] * SAMPLES)

    def judge(self, state: State, move: Move, purpose: str) -> Generator[None, None, Verdict]:
        yield
        values = self.best.values(state)
        better = max([move, *values], key=values.__getitem__)
        return Verdict(better, float(values[better] - values[move]), 0.0, exact=True)
