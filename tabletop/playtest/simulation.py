"""Plays many games between bots, on all cores."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ..bots import BotLike, bot
from ..bots.base import Bot
from ..bots.playout import play_out, seat_bots, shares
from ..engine.chance import check_seed, derive
from ..engine.errors import TabletopError, whole_number
from ..engine.game import Game
from ..engine.match import Match
from ..engine.pieces import Rows
from ..games import load
from .intervals import wilson

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")

MAX_GAMES = 10_000_000
WORTH_SHARING = 2.0  # seconds of work below which starting other processes costs more
BATCH_SECONDS = 0.5


class Played(NamedTuple):
    """One game of a simulation."""

    seed: int
    rotation: int  # side s was played by bot (s + rotation) % sides
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    unfinished: bool
    decisions: int
    shares: list[float]  # of the win, by side
    stats: dict[str, int]


class Results:
    """What `simulate` returns."""

    def __init__(self, game: Game, bots: Sequence[Bot], seed: int, played: list[Played]) -> None:
        self.game = game
        self.bots = list(bots)
        self.seed = seed
        self.played = played

    def game_rows(self) -> Rows:
        order = range(len(self.bots))
        return [
            {
                "seed": one.seed,
                "lineup": tuple(rotated(order, one.rotation)),
                "winners": one.winners,
                "scores": one.scores,
                "unfinished": one.unfinished,
                "decisions": one.decisions,
                **one.stats,
            }
            for one in self.played
        ]

    def rate_rows(self) -> Rows:
        """Each bot's share of the finished games, with its 95% interval."""
        finished = [one for one in self.played if not one.unfinished]
        rows = []
        for at, player in enumerate(self.bots):
            wins = sum(one.shares[(at - one.rotation) % len(self.bots)] for one in finished)
            low, high = wilson(wins, len(finished))
            rate = wins / len(finished) if finished else 0.0
            rows.append({"bot": player.name, "rate": rate, "low": low, "high": high})
        return rows

    @cached_property
    def games(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.game_rows())

    @cached_property
    def win_rates(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.rate_rows())

    def replay(self, row: int) -> Match:
        """The game in one row of `games`, played again as a match."""
        one = self.played[whole_number("row", row, 0, len(self.played) - 1)]
        seated = seat_bots(self.game, rotated(self.bots, one.rotation), one.seed)
        match = self.game.start(one.seed)
        for _ in range(one.decisions):
            match.play(seated[match.state.seat].choose(match))
        return match

    def __repr__(self) -> str:
        rates = ", ".join(f"{row['bot']} {row['rate']:.1%}" for row in self.rate_rows())
        return f"<{len(self.played):,} games of {self.game.name}: {rates}>"


def simulate(
    game: str | Game | type[Game],
    bots: Sequence[BotLike] | None = None,
    n: int = 1000,
    seed: int | None = None,
    jobs: int | None = None,
    *,
    progress: Callable[[int, int], object] | None = None,
) -> Results:
    """Play `n` games with one bot for each side, rotated through the seats.

    The rows are the same for any `jobs`. By default a long run uses all cores.
    """
    game = load(game)
    players = line_up(game, bots)
    n, seed = whole_number("n", n, 1, MAX_GAMES), check_seed(seed)
    played: list[Played] = []
    for batch in in_batches(partial(play_games, game, players, seed), n, jobs):
        played += batch
        if progress:
            progress(len(played), n)
    return Results(game, players, seed, played)


def line_up(game: Game, bots: Sequence[BotLike] | None) -> list[Bot]:
    sides = len(game.sides)
    if bots is None:
        bots = ["greedy"] * sides
    elif isinstance(bots, str) or not isinstance(bots, Sequence):
        raise TabletopError("bots must be a list, such as ['greedy', 'random'].")
    if len(bots) != sides:
        raise TabletopError(
            f"{game.name} with {game.players} players takes {sides} bots, "
            f"one for each side, not {len(bots)}."
        )
    return [bot(kind, 0) for kind in bots]


def rotated(items: Sequence[T], by: int) -> list[T]:
    return [*items[by:], *items[:by]]


def play_games(game: Game, bots: Sequence[Bot], seed: int, numbers: range) -> list[Played]:
    """Games by their number in a run. A game depends on the seed and its number alone."""
    first = derive(seed, "games")
    lineups = [rotated(bots, by) for by in range(len(bots))]
    played = []
    for number in numbers:
        rotation = number % len(bots)
        state, decisions = play_out(game, lineups[rotation], first + number)
        played.append(
            Played(
                first + number,
                rotation,
                state.winners,
                tuple(state.scores()),
                state.unfinished,
                decisions,
                shares(state),
                {"turns": state.turns, **state.stats()},
            )
        )
    return played


def in_batches(work: Callable[[range], T], n: int, jobs: int | None) -> Iterator[T]:
    """`work` on consecutive ranges that cover `range(n)`, in order."""
    if jobs is not None and jobs != -1:
        jobs = whole_number("jobs", jobs, 1, 1024)
    done, size, each = 0, 1, 0.0
    alone = jobs == 1 or sys.platform == "emscripten"
    # The first games are timed here, to size the batches and to see if sharing pays.
    while done < n and (alone or not done or (jobs is None and each * (n - done) < WORTH_SHARING)):
        start, numbers = time.perf_counter(), range(done, min(n, done + size))
        batch = work(numbers)
        each = (time.perf_counter() - start) / len(numbers) + 1e-9
        done, size = numbers.stop, max(1, min(size * 8, int(BATCH_SECONDS / each)))
        yield batch
    if done < n:
        from joblib import Parallel, cpu_count, delayed

        workers = cpu_count() if jobs in (None, -1) else jobs
        size = max(1, min(int(BATCH_SECONDS / each), (n - done) // (2 * workers)))
        ranges = (range(start, min(n, start + size)) for start in range(done, n, size))
        parallel = Parallel(workers, return_as="generator", batch_size=1)
        yield from parallel(delayed(work)(numbers) for numbers in ranges)
