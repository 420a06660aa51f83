"""The measurements behind a review. Each yields as it goes, so that a page stays alive."""

from collections.abc import Callable, Generator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from ..bots.lookahead import outlook, result, roll_out
from ..bots.search import Z95, Search, mean_and_error
from ..engine.chance import Chance, Seeded, derive
from ..engine.errors import TabletopError
from ..engine.odds import Enumerating
from ..engine.pieces import Move
from ..engine.state import State, sample

SAMPLES = 64  # for a mean that cannot be counted exactly
PLAYOUTS = 40  # games played to the end from one position
BUDGET = 96  # simulations to look for a better move
RETRIALS = 48  # fresh deals on which that move is then measured


class Reading(NamedTuple):
    """Each seat's chance of winning, and its 95% margin of sampling error."""

    chances: Sequence[float]
    margins: Sequence[float]


class Verdict(NamedTuple):
    """The best move that was found, and the chance of winning that it would have added."""

    better: Move
    cost: float
    margin: float


class Gauge:
    """Reads positions with all cards on the table, or as the seat `eyes` sees them."""

    def __init__(self, eyes: int | None, seed: int) -> None:
        self.eyes = eyes  # -1 is a spectator
        self.seed = seed

    def imagine(self, state: State, chance: Chance) -> State:
        return state.copy() if self.eyes is None else sample(state, self.eyes, chance)

    def position(self, state: State) -> Generator[None, None, Reading]:
        known = outlook(state) if self.eyes is None else None
        if known is not None:
            return Reading(known, [0.0] * len(known))
        return (yield from self._sampled(lambda chance: self.imagine(state, chance), ""))

    def before_luck(
        self, play: Callable[[Chance], State], purpose: str
    ) -> Generator[None, None, Reading]:
        """The mean reading over the ways that the luck in `play` could fall."""
        exact = _counted(play) if self.eyes is None else None
        return exact or (yield from self._sampled(play, purpose))

    def playouts(self, state: State, purpose: str) -> Generator[None, None, list[float]]:
        """Each seat's wins when greedy bots finish the game `PLAYOUTS` times."""
        wins, chance = [0.0] * state.game.seats, Seeded(derive(self.seed, purpose))
        for _ in range(PLAYOUTS):
            ending = self.imagine(state, chance)
            roll_out(ending, chance, state.game.max_turns)
            wins = [won + share for won, share in zip(wins, result(ending), strict=True)]
            yield
        return wins

    def judge(self, state: State, move: Move, purpose: str) -> Generator[None, None, Verdict]:
        """Weigh a move on fresh deals of all that its player could not see."""
        seed = derive(self.seed, purpose)
        search = Search(state, state.moves(), BUDGET, seed, also=move)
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
                ends.append(roll_out(world, chance, search.until)[state.seat])
            gains.append(ends[0] - ends[1])
            yield
        gain, error = mean_and_error(gains)
        return Verdict(better, gain, Z95 * error)

    def _sampled(
        self, play: Callable[[Chance], State], purpose: str
    ) -> Generator[None, None, Reading]:
        first, rows = derive(self.seed, purpose), []
        for number in range(SAMPLES):
            chance = Seeded(first + number)
            rows.append(roll_out(play(chance), chance, 0))
            yield
        seats = [mean_and_error(list(column)) for column in zip(*rows, strict=True)]
        return Reading([mean for mean, _ in seats], [Z95 * error for _, error in seats])


def _counted(play: Callable[[Chance], State]) -> Reading | None:
    """The exact mean, if the game has an estimate and the luck can fall in only a few ways."""
    chance, mean = Enumerating(), list[float]()
    while True:
        try:
            chances = outlook(play(chance))
        except TabletopError:  # luck that repeats without end cannot be counted
            return None
        if chances is None or chance.ways > SAMPLES:
            return None
        mean = [
            so_far + each / chance.ways
            for so_far, each in zip_longest(mean, chances, fillvalue=0.0)
        ]
        if not chance.next_path():
            return Reading(mean, [0.0] * len(mean))
