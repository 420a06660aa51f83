"""Plays many games between bots, on all cores."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import cached_property, partial
from math import isnan, nan
from statistics import fmean
from typing import TYPE_CHECKING, Any

from ...bots import BotLike, bot
from ...bots.base import Bot
from ...cards.sheet import is_modelled
from ...engine.chance import check_seed
from ...engine.game import Game
from ...engine.match import Match
from ...engine.pieces import Rows
from ...games import load
from ...support.errors import TabletopError, whole_number
from ...support.files import check_writable, write_atomically
from ...support.markup import html
from ...support.statistics import Z95, deviation, mean, mean_and_error, wilson
from ...support.words import counted, listed, percent
from ...support.work import Progress
from .export import games_csv, history_csv
from .journal import Journal, Place
from .played import Played
from .playing import play_games, play_match, rotated, side_of
from .running import Cancel, Run

if TYPE_CHECKING:
    import pandas as pd


MAX_GAMES = 10_000_000
STAND_INS = "Results on stand-in cards say nothing about the balance of the published game."
ONLY_BOTS = "These results are for bots, which may not play as people do."
GAME_COLUMNS = ("seed", "lineup", "winners", "scores", "unfinished", "decisions", "turns")
SEAT_COLUMNS = ("game", "seed", "seat", "bot", "started", "score", "won", "share", "unfinished")


class Results:
    """What `simulate` returns."""

    def __init__(
        self,
        game: Game,
        bots: Sequence[Bot],
        seed: int,
        played: list[Played],
        cancelled: bool = False,
    ) -> None:
        self.game = game
        self.bots = list(bots)
        self.seed = seed
        self.played = played
        self.cancelled = cancelled  # then these are the first games of the run that was asked for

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
        """Each bot's share of the finished games, and its mean in a game for score."""
        finished = [one for one in self.played if not one.unfinished]
        rows = []
        for at, player in enumerate(self.bots):
            wins = sum(one.shares[(at - one.rotation) % len(self.bots)] for one in finished)
            low, high = wilson(wins, len(finished))
            rate = wins / len(finished) if finished else 0.0
            rows.append({"bot": player.name, "rate": rate, "low": low, "high": high})
            if self.game.played_for.by_score:
                stakes, sides = self.game.played_for, len(self.bots)
                size = mean([stakes.payoff(one, (at - one.rotation) % sides) for one in finished])
                rows[-1] |= {"score": size.value, "score_low": size.low, "score_high": size.high}
        return rows

    def seat_rows(self) -> Rows:
        """A row for each game and seat. `share` is of the win, and an automatic seat has no bot."""
        sides = [side_of(self.game, seat) for seat in range(self.game.seats)]
        return [
            {
                "game": number,
                "seed": one.seed,
                "seat": seat,
                "bot": rotated(self.bots, one.rotation)[side].name if side >= 0 else None,
                "started": side == one.starter,
                "score": one.scores[seat],
                "won": seat in one.winners,
                "share": one.shares[side] if side >= 0 else max(0.0, 1 - sum(one.shares)),
                "unfinished": one.unfinished,
            }
            for number, one in enumerate(self.played)
            for seat, side in enumerate(sides)
        ]

    def score_rows(self) -> Rows:
        """Each bot's mean score in the finished games, with a 95% interval for a long run."""
        finished, sides = [one for one in self.played if not one.unfinished], self.game.sides
        rows: Rows = []
        for at, player in enumerate(self.bots):
            scores = [
                fmean([one.scores[seat] for seat in sides[(at - one.rotation) % len(sides)]])
                for one in finished
            ]
            average, error = mean_and_error(scores or [nan])
            sd, half = (deviation(scores), Z95 * error) if len(scores) > 1 else (nan, nan)
            interval = {"low": average - half, "high": average + half}
            rows.append({"bot": player.name, "mean": average, "sd": sd, **interval})
        return rows

    @cached_property
    def seats(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.seat_rows() or {name: [] for name in SEAT_COLUMNS})

    @cached_property
    def mean_scores(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.score_rows())

    @cached_property
    def games(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.game_rows() or {name: [] for name in GAME_COLUMNS})

    @cached_property
    def win_rates(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.rate_rows())

    def replay(self, row: int) -> Match:
        """The game in one row of `games`, played again as a match."""
        one = self.played[whole_number("row", row, 0, len(self.played) - 1)]
        return play_match(self.game, rotated(self.bots, one.rotation), one.seed, one.decisions)

    def to_csv(
        self,
        path: str | os.PathLike[str],
        history: bool = False,
        *,
        jobs: int | None = None,
        scheduler: Any = None,
    ) -> None:
        """Write a row a game or, with `history`, a row for every game, turn and seat.

        Histories are not kept in memory: the games are played again as they are written. If that
        is stopped, the file is left as it was.
        """
        check_writable(path)
        with Run(jobs, scheduler) as run:
            write_atomically(path, history_csv(self, run) if history else games_csv(self))

    def _repr_html_(self) -> str:
        rows = [
            {"Bot": rate["bot"], "Share of the wins": f"{percent(rate['rate'], 1)}"}
            | {"95% interval": f"{percent(rate['low'], 1)} to {percent(rate['high'], 1)}"}
            | {"Mean score": None if isnan(score["mean"]) else score["mean"]}
            for rate, score in zip(self.rate_rows(), self.score_rows(), strict=True)
        ]
        games, unfinished = len(self.played), sum(one.unfinished for one in self.played)
        title = f"{counted(games, 'game')}, seed {self.seed}"
        notes = "Stopped early. " * self.cancelled
        notes += f"Unfinished games are left out: {unfinished:,}." * bool(unfinished)
        return html(title, rows, notes, left_out(self.game))

    def __repr__(self) -> str:
        rates = ", ".join(f"{row['bot']} {percent(row['rate'], 1)}" for row in self.rate_rows())
        return f"<{counted(len(self.played), 'game')} of {self.game.name}: {rates}>"


def simulate(
    game: str | Game | type[Game],
    bots: Sequence[BotLike] | None = None,
    n: int = 1000,
    seed: int | None = None,
    jobs: int | None = None,
    *,
    scheduler: Any = None,
    progress: Progress = None,
    cancel: Cancel | None = None,
    resume: Place | None = None,
) -> Results:
    """Play `n` games with one bot for each side, rotated through the seats.

    The rows are the same for any `jobs`, and on the Dask cluster at `scheduler`. By default a
    long run uses all cores. `progress(done, total)` is called as it goes. Ctrl-C, or setting the
    event `cancel`, ends it early with the games that are finished. A failure raises an error whose
    `results` hold them. The file `resume` keeps games as they finish, for the same call to go on.
    """
    game = load(game)
    players = line_up(game, bots)
    n = whole_number("n", n, 1, MAX_GAMES)
    journal = None if resume is None else Journal(resume, game, players, n, seed, [Played])
    seed = journal.seed if journal else check_seed(seed)
    with Run(jobs, scheduler, progress, cancel, journal) as run:
        played = run.play(partial(play_games, game, players, seed), n)
    return run.outcome(Results(game, players, seed, played, run.cancelled))


def line_up(game: Game, bots: Sequence[BotLike] | None) -> list[Bot]:
    sides = len(game.sides)
    if bots is None:
        bots = ["greedy"] * sides
    elif isinstance(bots, str) or not isinstance(bots, Sequence):
        raise TabletopError("bots must be a list, such as ['greedy', 'random'].")
    if len(bots) != sides:
        raise TabletopError(
            f"{game.name} with {counted(game.players, 'player')} takes {counted(sides, 'bot')}, "
            f"one for each side, not {len(bots)}."
        )
    return [bot(kind, 0) for kind in bots]


def left_out(*games: Game) -> str:
    """Names the cards that are not modelled, if there are any."""
    rows = [row for game in games for sheet in game.sheets.values() for row in sheet]
    names = list(dict.fromkeys(row["name"] for row in rows if not is_modelled(row)))
    return f"Not modelled, and left out of these games: {listed(names)}." if names else ""


def caveat(game: Game, *others: Game) -> str:
    """What to bear in mind. A user's own game has no stand-ins, and no published original."""
    built_in = any(kind.__module__.startswith("tabletop.games.") for kind in type(game).__mro__)
    return f"{left_out(game, *others)} {STAND_INS if built_in else ONLY_BOTS}".lstrip()
