"""The lab's panel for changing the game: its options, and its sheets in a grid."""

from functools import partial
from typing import Any

from tabletop.engine.game import Game

from ..kit import blocks as b
from ..kit.page import Block, Blocks
from ..sheets.editor import SheetEditor
from .bench import Bench


class EditPanel:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.editor = SheetEditor(bench.game, partial(setattr, bench, "game"))

    def change(self, **settings: Any) -> None:
        self.bench.game = self.editor.game = self.bench.game.variant(**settings)

    def adopt(self, game: Game) -> None:
        """Go on from another version. The grid starts again from its sheets."""
        original = self.editor.original
        self.bench.game = game
        self.editor = SheetEditor(game, partial(setattr, self.bench, "game"))
        self.editor.original = original
        # The editor takes a sheet that it has no draft of to be the original's.
        for key, sheet in self.editor.sheets.items():
            self.editor.drafts[key] = draft = sheet.draft(game.sheets[key])
            draft.name = ""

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
        return [
            b.stack(b.heading("Options", 2), b.row(*options), boxed=True) if options else None,
            b.stack(b.heading("Sheets", 2), *self.editor.blocks(), boxed=True),
        ]
