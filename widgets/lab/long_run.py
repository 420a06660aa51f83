"""The lab's panel for many games, to take away as CSV."""

from functools import partial
from typing import Any

from tabletop.playtest.simulation.export import games_csv, history_csv
from tabletop.playtest.simulation.results import Results, caveat, simulate
from tabletop.playtest.simulation.running import Run
from tabletop.support.words import counted, percent

from ..kit import blocks as b
from ..kit.frames import Blocks, Download
from .bench import Bench
from .experiments import games
from .outcomes import LastOutcome, Outcome

MOST_HISTORIES = 2000  # games: a download has to fit in one message to the browser


class LongRunPanel:
    def __init__(self, bench: Bench, last: LastOutcome) -> None:
        self.bench, self.last = bench, last
        self.n = 1000
        self.results: Results | None = None
        self.history = b""

    def run(self) -> None:
        self.bench.start("Playing", simulate, self.show, n=self.n)

    def show(self, results: Results) -> None:
        self.results, self.history = results, b""
        headline = f"{counted(len(results.played), 'game')}{', stopped early' * results.cancelled}."
        about = f"Seed {results.seed}. The ranges are 95% intervals. {caveat(results.game)}"
        rates = [
            (
                f"Bot {at}, {row['bot']}, wins",
                percent(row["rate"]),
                f"{percent(row['low'])} to {percent(row['high'])}",
            )
            for at, row in enumerate(results.rate_rows(), 1)
        ]
        self.last.keep(Outcome(headline, [(about, "quiet")], figures=rates))

    def _games(self, results: Results) -> Download:
        return Download(f"{results.game.name}-games.csv", b"".join(games_csv(results)))

    def _trace(self, results: Results) -> None:
        first = Results(results.game, results.bots, results.seed, results.played[:MOST_HISTORIES])

        def trace(**watching: Any) -> bytes:
            with Run(**watching) as run:
                try:
                    return b"".join(history_csv(first, run))
                except KeyboardInterrupt:  # stopped: half a history is not offered as a whole one
                    return b""

        self.bench.background.start("Tracing each turn", trace, partial(setattr, self, "history"))

    def _downloads(self) -> Blocks:
        results = self.results
        if results is None:  # their rows could fill a browser's storage, so only the seed is kept
            return [b.text("Play them again with that seed to download their rows.", "quiet")]
        count, name = len(results.played), f"{results.game.name}-turns.csv"
        some = f" of the first {MOST_HISTORIES:,} games" * (count > MOST_HISTORIES)
        return [
            b.button("Download the games", partial(self._games, results)),
            b.button("Download every turn", partial(Download, name, self.history))
            if self.history
            else b.button(f"Trace every turn{some}", partial(self._trace, results)),
        ]

    def blocks(self) -> Blocks:
        bench = self.bench
        return [
            b.text("Play many games, and take a row for each game or each turn to a spreadsheet."),
            b.row(
                bench.button("Play them", self.run),
                games("Games", self, 100, 1000, 10_000, 100_000),
                *bench.settings(),
            ),
            *self.last.blocks(*self._downloads()),
        ]
