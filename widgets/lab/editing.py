"""The lab's panel for changing the game: its options, and its sheets in a grid."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from tabletop.cards.reading.draft import Draft
from tabletop.engine.game import Game
from tabletop.playtest.report.findings import Finding, Report
from tabletop.playtest.simulation.tracing import card_rows

from ..kit import blocks as b
from ..kit.frames import Block, Blocks
from ..sheets.editor import SheetEditor
from ..sheets.memory import Memory
from .bench import Bench


class EditPanel:
    def __init__(self, bench: Bench, ask: Callable[[Report], object], memory: Memory) -> None:
        self.ask = ask
        self.mending: tuple[Report, Finding] | None = None  # whose card is being edited
        self.bench = bench
        self.editor = SheetEditor(bench.game, partial(setattr, bench, "game"), memory)

    def change(self, **settings: Any) -> None:
        self.bench.game = self.editor.game = self.bench.game.variant(**settings)
        if self.editor.refusal:  # which an option may have mended
            self.editor.check()

    def adopt(self, game: Game) -> None:
        """Go on from a game that was changed outside the grid, as by the tuner."""
        self.bench.game = game
        self.editor.follow(game)

    def restore(self, game: Game, drafts: Mapping[str, Draft]) -> None:
        self.bench.game, self.mending = game, None
        self.editor.restore(game, drafts)

    def find(self, card: str) -> None:
        """Narrow the grid to one card."""
        self.editor.key = card_rows(self.bench.game)[card][0]
        self.editor.view |= {"find": card, "page": 0}

    def _option(self, key: str) -> Block:
        option, value = self.bench.game.OPTIONS[key], self.bench.game.options[key]
        is_number = not isinstance(option.default, bool | str)
        typed = {key: ("" if value is None else str(value)) if is_number else value}

        def then() -> None:
            self.change(**typed)

        if is_number:
            return b.entry(option.label, typed, key, "usual", then)
        if option.choices:
            return b.choice(option.label, typed, key, option.choices, then)
        return b.switch(option.label, typed, key, then)

    def blocks(self) -> Blocks:
        options = [self._option(key) for key in self.bench.game.OPTIONS]
        boxes = [
            b.stack(b.heading("Options", 2), b.row(*options), boxed=True) if options else None,
            b.stack(b.heading("Sheets", 2), *self.editor.blocks(), boxed=True),
        ]
        if not self.mending:
            return boxes
        found, finding = self.mending
        ready = self.editor.sound and not self.bench.background.busy
        ask = b.button(
            "Did that fix it?", partial(self.ask, found), primary=True, disabled=not ready
        )
        return [b.top(), b.text(finding.text, "note"), boxes[1], b.row(ask), boxes[0]]
