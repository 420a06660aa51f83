"""The New game form: seats, options, the seed, and cards of one's own."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tabletop.bots import BotLike
from tabletop.bots.own import own_bots
from tabletop.cards.reading.cells import MAX_BYTES
from tabletop.cards.reading.files import ACCEPT, Upload
from tabletop.cards.sheet import Sheet
from tabletop.engine.chance import check_seed
from tabletop.engine.game import Game
from tabletop.engine.pieces import Row, Rows
from tabletop.sessions.seats import against, fill_seats

from ..kit import blocks as b
from ..kit.frames import Block, Blocks
from .board import Board
from .own_cards import OwnCards
from .seating import sitters

Start = Callable[[Game, Sequence[BotLike], int | None], None]

SEED = "Seed (the same seed deals the same game)"


def checked(game: Game, options: Row) -> Row:
    """A fault is told by the label that the form has for it."""
    known = game.OPTIONS
    return {
        key: known[key].check(f"“{known[key].label}”", value) if key in known else value
        for key, value in options.items()
    }


def option_field(game: Game, options: Row, key: str, then: b.Then = None) -> Block:
    option = game.OPTIONS[key]
    if isinstance(option.default, bool):
        return b.switch(option.label, options, key, then)
    if option.choices:
        return b.choice(option.label, options, key, option.choices, then)
    hint = "the usual" if option.default is None else f"{option.low} to {option.high}"
    return b.entry(
        option.label, options, key, hint, then, draft="" if then else f"{game.name} {key}"
    )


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
        self.own_bots = [
            bot
            for name, bot in own_bots(game).items()
            if name not in [getattr(who, "__name__", "") for who in seats]
        ]
        self.options = dict(game.options)
        self.seed = ""
        self.files: dict[str, str] = {}
        self.sheets: dict[str, Rows] = dict(game.sheets)
        self.kinds = {k: sheet for k, sheet in game.SHEETS.items() if isinstance(sheet, Sheet)}
        self.blanks = {
            key: OwnCards(board, key, sheet) for key, sheet in self.kinds.items() if sheet.blanks
        }

    def typed(self) -> Row:
        """What has been filled in, for the browser to keep."""
        return {
            "players": self.players,
            "seats": {seat: who for seat, who in self.seats.items() if isinstance(who, str)},
            "options": dict(self.options),
            "seed": self.seed,
            "blanks": {key: list(map(dict, cards.rows)) for key, cards in self.blanks.items()},
            "files": {key: [told, self.sheets[key]] for key, told in self.files.items()},
        }

    def retype(self, typed: Row) -> None:
        if typed["options"].keys() == self.options.keys():  # or else the game has been changed
            self.players, self.seed = typed["players"], typed["seed"]
            self.seats |= typed["seats"]
            self.options |= typed["options"]
            for key in self.blanks.keys() & typed["blanks"].keys():
                self.blanks[key].rows = list(map(dict, typed["blanks"][key]))
            for key, (told, rows) in typed.get("files", {}).items():
                if key in self.kinds and isinstance(rows, list):  # text would name a file
                    self.files[key], self.sheets[key] = told, rows

    def blocks(self) -> Blocks:
        game = self.game
        who = sitters([*self.seats.values(), *self.board.opponents.values(), *self.own_bots])
        players = b.choice("Players", self, "players", game.player_counts)
        seats = [b.choice(f"Seat {n + 1}", self.seats, str(n), who) for n in range(self.players)]
        presets = [
            b.button(label, partial(self.begin, options, self.board.opponents.get(label)))
            for label, options in self.board.presets.items()
        ]
        return [
            b.heading("New game"),
            b.row(players if len(game.player_counts) > 1 else None, *seats),
            b.row(
                *[option_field(game, self.options, key) for key in self.board.options()],
                b.entry(SEED, self, "seed", "any", draft=f"{game.name} seed"),
            ),
            *[cards.block(self.options, self.players) for cards in self.blanks.values()],
            self._uploads() if self.kinds else None,
            b.row(
                b.button("Start", self.begin, primary=True, single=True),
                *presets,
                b.button("Cancel", self.cancel),
            ),
        ]

    def begin(self, preset: dict[str, Any] | None = None, opponent: str | None = None) -> None:
        written = {key: cards.read(self.sheets) for key, cards in self.blanks.items()}
        options = self.options | (preset or {})
        chosen = {"players": self.players} | checked(self.game, options)
        game = self.game.variant(**chosen | self.sheets | written, rules_version=None)
        seed = check_seed(self.seed) if self.seed.strip() else None
        self.start(game, against(list(self.seats.values())[: game.players], opponent), seed)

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
