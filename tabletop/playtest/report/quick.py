"""A short report from one run of games, a game at a time and in pure Python, for any page."""

from collections.abc import Iterator

from ...engine.game import Game
from ...engine.pieces import Rows
from ...support.words import percent
from ..simulation.playing import Recorder
from ..simulation.results import line_up
from ..simulation.tracing import Trace, Tracer
from .card_use import card_use
from .findings import Report, Sample
from .reporting import overview

GAMES, FEWEST_GAMES = 500, 60
DECISIONS = 60_000  # after which a long game makes do with fewer


class QuickReport:
    def __init__(self, game: Game, seed: int) -> None:
        self.tracer = Tracer(game, line_up(game, None), seed)
        self.watched: list[Trace] = []

    def play(self) -> Iterator[float]:
        """Adds a run of games. Yields the share done after each."""
        recorder, games, decisions, share = Recorder(self.tracer.game), 0, 0, 0.0
        while share < 1:
            self.watched.append(self.tracer.watch(len(self.watched), recorder)[0])
            games, decisions = games + 1, decisions + self.watched[-1].played.decisions
            share = max(games / GAMES, min(games / FEWEST_GAMES, decisions / DECISIONS))
            yield min(1.0, share)

    def report(self) -> Report:
        game, watched = self.tracer.game, self.watched
        sample = Sample(game, self.tracer.bots, [one.played for one in watched])
        sections = overview(sample, watched) if watched else []
        return Report(game, self.tracer.seed, sections, len(watched))

    def cards(self) -> Rows:
        """The least used first. It takes the full report to call one dead or too strong."""
        rows = [card.row() for card in card_use(self.tracer.game, self.watched).values()]
        return [
            {"Card": row["card"], "Kind": row["kind"], "Seen in": percent(row["seen"])}
            | {"Used in": percent(row["used"])}
            | {"Used when seen": "" if row["taken"] is None else percent(row["taken"])}
            for row in sorted(rows, key=lambda row: row["taken"] or 0)
        ]
