"""A simulation's games as CSV, a piece at a time, so that a long history needs little memory."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Protocol

from ...bots.base import Bot
from ...bots.playout import play_out
from ...cards.writing import grid_bytes
from ...engine.game import Game
from ...engine.log import Log
from ...engine.pieces import Row, Rows
from .failures import each_game
from .played import Played
from .playing import first_seed, rotated
from .running import Run

PIECE = 1000  # games


class Simulated(Protocol):
    """As much of a simulation's `Results` as is written."""

    game: Game
    bots: list[Bot]
    seed: int
    played: list[Played]


def game_row(results: Simulated, number: int, one: Played) -> Row:
    """One value a cell, and seats counted from 0, as in `Results.games`."""
    bots = rotated(results.bots, one.rotation)
    return {
        "game": number,
        "seed": one.seed,
        **{f"bot_{side}": player.name for side, player in enumerate(bots)},
        "winners": " ".join(map(str, one.winners)),
        **{f"score_{seat}": score for seat, score in enumerate(one.scores)},
        "unfinished": int(one.unfinished),
        "decisions": one.decisions,
        **one.stats,
    }


def games_csv(results: Simulated) -> Iterator[bytes]:
    played = results.played
    stats = dict.fromkeys(name for one in played for name in one.stats)
    headings = list(game_row(results, 0, played[0]) | stats) if played else ["game", "seed"]
    pieces = (
        [game_row(results, at, played[at]) for at in range(start, min(len(played), start + PIECE))]
        for start in range(0, len(played), PIECE)
    )
    return _csv(headings, pieces)


def _histories(game: Game, bots: Sequence[Bot], seed: int, skip: int, numbers: range) -> list[Rows]:
    first = first_seed(seed)

    def history(number: int) -> Rows:
        log = Log()
        state, _ = play_out(game, rotated(bots, number % len(bots)), first + number, log)
        rows = [row for row in log.history if row["turn"] < state.turns] + state.rows(state.turns)
        about = {"game": number, "seed": first + number}
        return [about | row | {"name": state.name(row["seat"])} for row in rows]

    return each_game(history, range(numbers.start + skip, numbers.stop + skip), first.__add__, bots)


def history_csv(results: Simulated, run: Run) -> Iterator[bytes]:
    """Raises if the run is stopped, so that a short file is never taken for a whole one."""
    run.total = n = len(results.played)
    work = partial(_histories, results.game, results.bots, results.seed)

    def pieces() -> Iterator[Rows]:
        for start in range(0, n, PIECE):
            games = run.play(partial(work, start), min(PIECE, n - start))
            if run.cancelled:
                raise run.failure or KeyboardInterrupt
            yield [row for rows in games for row in rows]

    return _csv(["game", "seed", *results.game.start(0).history_rows()[0]], pieces())


def _csv(headings: list[str], pieces: Iterable[Rows]) -> Iterator[bytes]:
    header = grid_bytes(headings, [], "csv", "")
    yield header
    for rows in pieces:
        grid = [[row.get(heading, "") for heading in headings] for row in rows]
        yield grid_bytes(headings, grid, "csv", "")[len(header) :]
