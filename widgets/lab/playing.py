"""A table inside the lab, to try the edited game by hand."""

from tabletop.engine.game import Game
from tabletop.engine.match import Match

from ..kit.page import Blocks
from ..table.widget import Table
from .bench import Bench


class Playing:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.dealt_for: Game | None = None
        self.table: Table | None = None

    def sit(self, start: Game | Match) -> None:
        self.table, self.dealt_for = Table(start), self.bench.game
        self.table.close()  # the lab draws it, so it needs no connection of its own

    def blocks(self) -> Blocks:
        if self.dealt_for is not self.bench.game:
            self.sit(self.bench.game)
        assert self.table
        return self.table.blocks()
