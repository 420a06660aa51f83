"""The blank cards on the New game form."""

from tabletop.cards.problems import SheetError
from tabletop.cards.sheet import Sheet
from tabletop.engine.pieces import Row, Rows
from tabletop.support.errors import TabletopError

from ..kit import blocks as b
from ..kit.frames import Block
from .board import Board

FIRST_ROW = 2  # a sheet's problems count its heading


class OwnCards:
    def __init__(self, board: Board, key: str, sheet: Sheet) -> None:
        self.board = board
        self.key = key
        self.sheet = sheet
        blanks = [{"name": "", "kind": sheet.kinds[0], "effect": ""} for _ in range(sheet.blanks)]
        self.rows = [*map(dict, board.game.sheets[key]), *blanks][: sheet.blanks]

    def block(self, options: Row, players: int) -> Block:
        draft = f"{self.board.game.name} {self.key}"
        rows = [
            b.row(
                b.entry(f"Card {n}: name", row, "name", draft=f"{draft} {n} name"),
                b.choice(f"Card {n}: kind", row, "kind", self.sheet.kinds),
                b.entry(f"Card {n}: effect", row, "effect", draft=f"{draft} {n} effect"),
            )
            for n, row in enumerate(self.rows, 1)
        ]
        return b.fold(
            f"Write up to {self.sheet.blanks} cards of your own",
            b.text(self._examples(), "quiet"),
            *rows,
            *self.board.about_blanks(options, players, len(self._written())),
            opened=bool(self._written()),
        )

    def read(self, sheets: dict[str, Rows]) -> Rows:
        """The cards that were written. A fault is told by its card, and not as a sheet's."""
        written = self._written()
        try:
            return self.sheet.read(list(written.values()), sheets)
        except SheetError as error:
            faults = []
            for problem in error.problems:
                number = list(written)[max(0, problem.row - FIRST_ROW)]
                fault = problem.message
                if problem.column == "effect":
                    fault = self.board.out_of_play(written[number]["effect"]) or fault
                if "{" in fault:  # the phrases' patterns are for designers
                    fault = f"This is not understood. {self._examples()}"
                faults.append(f"Card {number}, {problem.column}: {fault}")
            raise TabletopError("\n".join(faults)) from None

    def _written(self) -> dict[int, Row]:
        numbered = enumerate(self.rows, 1)
        return {n: row for n, row in numbered if row["name"].strip() or row["effect"].strip()}

    def _examples(self) -> str:
        effects = {row["kind"]: row["effect"] for row in reversed(self.board.game.sheets["cards"])}
        like = ", or ".join(f"“{effects[k]}” ({k})" for k in self.sheet.kinds if k in effects)
        return f"Write an effect such as {like}."
