"""The New game form: seats, options, the seed, and cards of one's own."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tabletop.bots import BotLike
from tabletop.cards.reading.cells import MAX_BYTES
from tabletop.cards.reading.files import ACCEPT, Upload
from tabletop.cards.sheet import Sheet
from tabletop.engine.chance import check_seed
from tabletop.engine.game import Game
from tabletop.engine.options import Option
from tabletop.engine.pieces import Rows
from tabletop.sessions.seats import LEVELS, PERSON, fill_seats

from ..kit import blocks as b
from ..kit.page import Block, Blocks
from .board import Board

Start = Callable[[Game, Sequence[BotLike], int | None], None]


class Setup:
    def __init__(
        self, board: Board, seats: Sequence[BotLike], start: Start, cancel: Callable[[], None]
    ) -> None:
        self.board = board
        self.game = game = board.game
        self.start = start
        self.cancel = cancel
        self.players = game.players
        self.seats = dict(zip("0123456789", fill_seats(seats, 10), strict=True))
        self.options = dict(game.options)
        self.seed = ""
        self.files: dict[str, str] = {}
        self.sheets: dict[str, Rows] = dict(game.sheets)
        self.kinds = {k: sheet for k, sheet in game.SHEETS.items() if isinstance(sheet, Sheet)}
        self.blanks = {
            key: [dict(row) for row in game.sheets[key]]
            + [{"name": "", "kind": sheet.kinds[0], "effect": ""} for _ in range(sheet.blanks)]
            for key, sheet in self.kinds.items()
            if sheet.blanks
        }

    def blocks(self) -> Blocks:
        game = self.game
        who: dict[Any, str] = {PERSON: "A person"} | {level: f"Bot: {level}" for level in LEVELS}
        for own in self.seats.values():
            who.setdefault(own, f"Bot: {getattr(own, '__name__', getattr(own, 'name', own))}")
        players = b.choice("Players", self, "players", game.player_counts)
        seats = [b.choice(f"Seat {n + 1}", self.seats, str(n), who) for n in range(self.players)]
        presets = [
            b.button(label, partial(self.begin, options))
            for label, options in self.board.presets.items()
        ]
        return [
            b.heading("New game"),
            b.row(players if len(game.player_counts) > 1 else None, *seats),
            b.row(
                *[self._option(key, game.OPTIONS[key]) for key in self.board.options()],
                b.entry("Seed (the same seed deals the same game)", self, "seed", "any"),
            ),
            *[self._blank_cards(key) for key in self.blanks],
            self._uploads() if self.kinds else None,
            b.row(
                b.button("Start", self.begin, primary=True),
                *presets,
                b.button("Cancel", self.cancel),
            ),
        ]

    def begin(self, preset: dict[str, Any] | None = None) -> None:
        written = {
            key: [row for row in rows if row["name"].strip() or row["effect"].strip()]
            for key, rows in self.blanks.items()
        }
        chosen = {"players": self.players} | self.options | (preset or {})
        game = self.game.variant(**chosen | self.sheets | written, rules_version=None)
        seed = check_seed(self.seed) if self.seed.strip() else None
        self.start(game, list(self.seats.values())[: game.players], seed)

    def _option(self, key: str, option: Option) -> Block:
        if isinstance(option.default, bool):
            return b.switch(option.label, self.options, key)
        if option.choices:
            return b.choice(option.label, self.options, key, option.choices)
        hint = "the usual" if option.default is None else f"{option.low} to {option.high}"
        return b.entry(option.label, self.options, key, hint)

    def _blank_cards(self, key: str) -> Block:
        sheet = self.kinds[key]
        rows = [
            b.row(
                b.entry(f"Card {n}: name", row, "name"),
                b.choice(f"Card {n}: kind", row, "kind", sheet.kinds),
                b.entry(f"Card {n}: effect", row, "effect"),
            )
            for n, row in enumerate(self.blanks[key][: sheet.blanks], 1)
        ]
        examples = {row["kind"]: row["effect"] for row in reversed(self.game.sheets["cards"])}
        like = ", or ".join(f"“{examples[k]}” ({k})" for k in sheet.kinds if k in examples)
        advice = b.text(
            f"They are shuffled into the deck. Write an effect such as {like}.", "quiet"
        )
        return b.fold(f"Write up to {sheet.blanks} cards of your own", advice, *rows)

    def _uploads(self) -> Block:
        rows = [
            b.row(
                b.upload(f"Load the {key} sheet", partial(self._load, key), ACCEPT, MAX_BYTES),
                b.text(self.files.get(key, f"{len(self.sheets[key])} rows"), "quiet"),
            )
            for key in self.kinds
            if key not in self.blanks
        ]
        return b.fold(
            "Play with your own sheets", *rows, b.button("Use the originals", self._reset)
        )

    def _load(self, key: str, upload: Upload) -> None:
        name, checked = self.kinds[key].read_noted(upload, self.sheets)
        self.sheets[key] = checked.rows
        self.files[key] = " ".join([f"{name}: {len(checked.rows)} rows.", *checked.notes])

    def _reset(self) -> None:
        self.sheets, self.files = dict(type(self.game)().sheets), {}
