"""A table inside the lab, to try the edited game by hand."""

from tabletop.engine.game import Game
from tabletop.engine.match import Match
from tabletop.sessions.session import Session

from ..kit.frames import Blocks
from ..table.panel import TablePanel
from ..table_tabs import tabs_for
from .bench import Bench


class Playing:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.dealt_for: Game | None = None
        self.table: TablePanel | None = None

    def sit(self, start: Game | Match) -> None:
        match = start if isinstance(start, Match) else start.start()
        self.table, self.dealt_for = TablePanel(Session(match), tabs_for), self.bench.game

    def blocks(self) -> Blocks:
        if self.dealt_for is not self.bench.game:
            self.sit(self.bench.game)
        assert self.table
        return self.table.blocks()
