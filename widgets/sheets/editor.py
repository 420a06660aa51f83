"""Edits any sheet of a game in a grid. A sheet with problems stays as it was typed."""

from collections.abc import Callable
from copy import copy
from functools import partial
from pathlib import Path
from typing import Any

from tabletop.cards.likeness import likeness
from tabletop.cards.reading.cells import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, MAX_TEXT, tidy
from tabletop.cards.reading.draft import Draft
from tabletop.cards.reading.files import ACCEPT, Upload, read_tabs
from tabletop.cards.sheet import Checked, Sheet
from tabletop.cards.writing import grid_bytes, sheet_bytes
from tabletop.engine.game import Game
from tabletop.engine.pieces import Rows
from tabletop.support.errors import TabletopError, quote, whole_number
from tabletop.support.words import counted

from ..kit import blocks as b
from ..kit.frames import Action, Block, Blocks, Download
from .grid import PAGE, grid_props
from .notes import note_block

UNDOS = 50


class SheetEditor:
    """A panel. `game` is the last version with no problems, and `on_change` gets each new one."""

    def __init__(self, game: Game, on_change: Callable[[Game], object] | None = None) -> None:
        self.game = self.original = game
        self.on_change = on_change
        self.sheets = {k: sheet for k, sheet in game.SHEETS.items() if isinstance(sheet, Sheet)}
        self.key = "cards" if "cards" in self.sheets else next(iter(self.sheets), "")
        self.view: dict[str, Any] = {"find": "", "page": 0}
        self.drafts: dict[str, Draft] = {}  # of the sheets that have been shown
        self.checked: dict[str, Checked] = {}
        self.refusal = ""  # why the game will not take sheets whose cells are all sound
        self._past: list[tuple[str, dict[str, Draft]]] = []

    @property
    def sound(self) -> bool:
        """Whether `game` is what the grid shows."""
        return not self.refusal and not any(one.problems for one in self.checked.values())

    def notes(self) -> list[str]:
        """What was assumed in reading the open sheet."""
        return self._checked().notes

    def load(self, upload: Upload, sheet: str | None = None) -> None:
        """Put a file in place of `sheet`: by default, of the one that it looks most like."""
        name, tabs = read_tabs(upload)
        if not self.sheets:
            raise TabletopError(f"{self.game.name} has no sheets to replace.")
        key = sheet or max(
            self.sheets, key=lambda k: (likeness(self.sheets[k], name, tabs), k == self.key)
        )
        draft = self.sheets[key].draft_from(name, tabs)
        self._change(draft, key)
        self._show(key)

    # Editing. Each edit makes a new draft, so that the old one can come back.

    def _draft(self) -> Draft:
        if self.key not in self.drafts:
            self.drafts[self.key] = self.sheets[self.key].draft(self.game.sheets[self.key])
            self.drafts[self.key].name = ""
        return self.drafts[self.key]

    def _change(self, draft: Draft, key: str) -> None:
        self._past = [*self._past[1 - UNDOS :], (self.key, self.drafts)]
        self.drafts = self.drafts | {key: draft}
        self._check()

    def _check(self) -> None:
        sheets: dict[str, Rows] = {}
        self.checked, self.refusal = {}, ""
        for key in self.original.sheets:
            sheets[key] = self.original.sheets[key]
            if sheet := self.sheets.get(key):
                draft = self.drafts.get(key) or sheet.draft(sheets[key])
                self.checked[key] = checked = sheet.inspect(draft, sheets)
                # Later sheets are checked against this one, so it has to be a whole one.
                sheets[key] = self.game.sheets[key] if checked.problems else checked.rows
        if self.sound and sheets != self.game.sheets:
            try:
                self.game = self.game.variant(**sheets)
            except TabletopError as error:
                self.refusal = str(error)
                return
            if self.on_change:
                self.on_change(self.game)

    def _type(self, row: Any, column: Any, block: Any) -> None:
        """Put a block of cells, typed or pasted, with its corner at a row and column."""
        draft = copy(self._draft())
        left = whole_number("column", column, 0, len(draft.headings) - 1)
        cells = [[tidy(str(cell)) for cell in line] for line in block]
        if any(len(cell) > 10 * MAX_TEXT for line in cells for cell in line):
            raise TabletopError(f"That is too long: a cell may have {MAX_TEXT:,} characters.")
        if left + max(map(len, cells)) > len(draft.headings):
            raise TabletopError("That is wider than the sheet. Paste it further to the left.")
        if row == draft.header_row:
            draft.headings = _with(draft.headings, left, cells.pop(0))
        shown = self._shown(draft)
        start = 0 if row == draft.header_row else shown.index(row) if row in shown else None
        if start is None:
            return  # typed in a row that has since been removed
        lines = dict(draft.lines)
        for at, typed in enumerate(cells, start):
            number = shown[at] if at < len(shown) else self._new_row(draft, lines)
            lines[number] = _with(lines[number], left, typed)
        draft.lines = list(lines.items())
        self._change(draft, self.key)

    def _new_row(self, draft: Draft, lines: dict[int, list[str]]) -> int:
        if len(lines) >= MAX_ROWS:
            raise TabletopError(f"A sheet may have {MAX_ROWS:,} rows.")
        number = max(lines, default=draft.header_row) + 1
        lines[number] = [""] * len(draft.headings)
        return number

    def _add_row(self, like: Any = None) -> None:
        draft = copy(self._draft())
        lines = dict(draft.lines)
        number = self._new_row(draft, lines)
        if like in lines:
            lines[number] = list(lines[like])
            at = self._checked().places.get("name")
            if at is not None:
                taken = {cell.casefold() for cell in draft.cells(at)}
                names = (f"{lines[like][at]} {n}" for n in range(2, MAX_ROWS + 2))
                lines[number][at] = next(name for name in names if name.casefold() not in taken)
        draft.lines = list(lines.items())
        self._change(draft, self.key)
        self.view |= {"find": "", "page": (len(lines) - 1) // PAGE}

    def _remove_row(self, row: Any) -> None:
        draft = copy(self._draft())
        draft.lines = [line for line in draft.lines if line[0] != row]
        self._change(draft, self.key)

    def _add_column(self, name: str) -> None:
        draft = copy(self._draft())
        if len(draft.headings) >= MAX_COLUMNS:
            raise TabletopError(f"A sheet may have {MAX_COLUMNS} columns.")
        draft.headings = [*draft.headings, name]
        draft.lines = [(number, [*cells, ""]) for number, cells in draft.lines]
        self._change(draft, self.key)

    def _undo(self) -> None:
        key, self.drafts = self._past.pop()
        self._check()
        if key != self.key:
            self._show(key)

    def _reset(self) -> None:
        draft = self.sheets[self.key].draft(self.original.sheets[self.key])
        draft.name = ""
        self._change(draft, self.key)

    def _download(self, form: str) -> Download:
        draft, checked = self._draft(), self._checked()
        name = f"{self.game.name}-{self.key}.{form}"
        if checked.rows and not checked.problems and len(checked.places) == len(draft.headings):
            return Download(name, sheet_bytes(checked.rows, form, self.key))
        # Unfinished work, and the designer's own columns, are saved as they stand.
        rows = [[_typed(cell) for cell in cells] for _, cells in draft.lines]
        return Download(name, grid_bytes(draft.headings, rows, form, self.key))

    # Looking.

    def _checked(self) -> Checked:
        if self.key not in self.checked:
            self.checked[self.key] = self.sheets[self.key].inspect(self._draft(), self.game.sheets)
        return self.checked[self.key]

    def _show(self, key: str | None = None) -> None:
        self.key = key or self.key
        self.view |= {"find": "", "page": 0}
        if problems := self._checked().problems:
            self._turn_to(problems[0].row)

    def _shown(self, draft: Draft) -> list[int]:
        find = self.view["find"].strip().casefold()
        return [n for n, cells in draft.lines if not find or find in "\n".join(cells).casefold()]

    def _turn_to(self, row: Any) -> None:
        numbers = [number for number, _ in self._draft().lines]
        if row in numbers:
            self.view |= {"find": "", "page": numbers.index(row) // PAGE}

    def blocks(self) -> Blocks:
        if not self.sheets:
            return [b.text("This game has no sheets to edit.", "quiet")]
        sheet, draft, checked = self.sheets[self.key], self._draft(), self._checked()
        shown = self._shown(draft)
        pages = {at // PAGE: _span(shown[at : at + PAGE]) for at in range(0, len(shown), PAGE)}
        page = self.view["page"] = min(self.view["page"], max(pages, default=0))
        missing = [column.name for column in sheet.columns if column.name not in checked.places]
        return [
            b.row(
                b.choice("Sheet", self, "key", list(self.sheets), self._show)
                if len(self.sheets) > 1
                else None,
                b.entry("Find", self.view, "find", "any text"),
                b.choice("Rows", self.view, "page", pages) if len(pages) > 1 else None,
                b.upload("Load a sheet", self.load, ACCEPT, MAX_BYTES),
                b.button("Download CSV", partial(self._download, "csv")),
                b.button("Download XLSX", partial(self._download, "xlsx")),
            ),
            *self._verdict(draft, checked),
            b.custom(
                Path(__file__).with_name("grid.js"),
                label=f"The {self.key} sheet",
                **grid_props(
                    sheet,
                    draft,
                    checked,
                    shown[page * PAGE : (page + 1) * PAGE],
                    self.original.sheets[self.key],
                    self.game.sheets,
                ),
                limit=MAX_BYTES,
                put=Action("put cells", self._type),
                add=Action("add row", self._add_row),
                remove=Action("remove row", self._remove_row),
                turn=Action("turn to row", self._turn_to),
                load=Action(
                    "drop sheet", lambda name, data=b"": self.load(Upload(str(name), data))
                ),
                tools=[
                    b.button("Undo edit", self._undo, disabled=not self._past),
                    b.button("Back to the original", self._reset, disabled=not self._past),
                    *[b.button(f"Add {quote(n)}", partial(self._add_column, n)) for n in missing],
                ],
            ),
            b.fold("What an effect can say", *_phrase_help(sheet, self.game))
            if sheet.phrases
            else None,
        ]

    def _verdict(self, draft: Draft, checked: Checked) -> list[Block]:
        kept = "The game keeps its last sound sheets until then."
        said = []
        for key, one in self.checked.items():
            if count := len(one.problems):
                problems = counted(count, "problem")
                said.append(b.text(f"The {key} sheet has {problems} to mend. {kept}", "bad"))
        if self.refusal:
            said.append(b.text(f"{self.refusal} {kept}", "bad"))
        if not said:
            size = f"{len(checked.rows):,} rows"
            if self.sheets[self.key].kinds:
                copies = sum(row["count"] for row in checked.rows)
                size = f"{len(checked.rows):,} cards, {copies:,} copies"
            source = f"{draft.name}: " if draft.name else ""
            said.append(b.text(f"{source}{size}, and no problems.", "good"))
        return said + [note_block(note) for note in checked.notes]


def _phrase_help(sheet: Sheet, game: Game) -> list[Block]:
    slots = [
        b.text(f"{{{slot}}} is one of: {', '.join(words)}.", "quiet")
        for slot, words in sheet.words(game.sheets).items()
    ]
    joined = b.text("Join phrases with a semicolon. {n} and {m} are whole numbers.")
    return [joined, b.table(sheet.phrase_rows()), *slots]


def _with(cells: list[str], left: int, typed: list[str]) -> list[str]:
    return cells[:left] + typed + cells[left + len(typed) :]


def _typed(cell: str) -> str | int:
    plain = cell.removeprefix("-").isdecimal() and len(cell) < 15 and str(int(cell)) == cell
    return int(cell) if plain else cell


def _span(numbers: list[int]) -> str:
    return f"{numbers[0]} to {numbers[-1]}"
