"""Edits any sheet of a game in a grid. A sheet with problems stays as it was typed."""

from collections.abc import Callable, Mapping
from copy import copy
from functools import partial
from pathlib import Path
from typing import Any

from tabletop.cards.likeness import likeness
from tabletop.cards.reading.cells import (
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_TEXT,
    Tab,
    tidy,
)
from tabletop.cards.reading.choices import NONE, Reading
from tabletop.cards.reading.draft import Draft
from tabletop.cards.reading.files import ACCEPT, Upload, read_tabs
from tabletop.cards.sheet import Checked, Sheet
from tabletop.cards.writing import as_typed, grid_bytes
from tabletop.engine.game import Game
from tabletop.engine.pieces import Rows
from tabletop.support.errors import TabletopError, quote, whole_number
from tabletop.support.words import counted

from ..kit import blocks as b
from ..kit.frames import Action, Block, Blocks, Download
from .drafts import first_draft, following
from .grid import PAGE, grid_props
from .memory import Memory
from .mending import mending
from .notes import note_block
from .reading import Reader, reading_blocks

UNDOS = 50


class SheetEditor:
    """A panel. `game` is the last version with no problems, and `on_change` gets each new one."""

    def __init__(
        self,
        game: Game,
        on_change: Callable[[Game], object] | None = None,
        memory: Memory | None = None,
    ) -> None:
        self.game = self.original = game
        self.on_change = on_change
        self.sheets = {k: sheet for k, sheet in game.SHEETS.items() if isinstance(sheet, Sheet)}
        self.key = "cards" if "cards" in self.sheets else next(iter(self.sheets), "")
        self.view: dict[str, Any] = {"find": "", "page": 0, "row": None}
        self.asks_columns = False  # whether it opens on how the file was read
        self.drafts: dict[str, Draft] = {}  # of the sheets that differ from the original's
        self.reader = Reader(memory, game.name)
        self._firsts: dict[str, Draft] = {}
        self._files: dict[str, tuple[Upload, list[str]]] = {}  # and their tabs, by a file's name
        self._found: tuple[str, set[int]] = "", set()  # rows stay in sight while they are edited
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

    def reading(self) -> str:
        return self._draft().described(self._checked().places)

    def first(self, key: str) -> Draft:
        """The original's sheet."""
        if key not in self._firsts:
            self._firsts[key] = first_draft(self.original, key, self.sheets[key])
        return self._firsts[key]

    def restore(self, game: Game, drafts: Mapping[str, Draft]) -> None:
        """Go on from a version that was kept. Of an old one, only the `game` was."""
        self.game, self.drafts, self._past = self.original, {}, []
        self.drafts = self._following(game) | {k: d for k, d in drafts.items() if k in self.sheets}
        self.game = game
        self.check()
        self._show(next((key for key, one in self.checked.items() if one.problems), self.key))

    def follow(self, game: Game) -> None:
        """Take another game's values, and keep all else that was typed."""
        self._past = [*self._past[1 - UNDOS :], (self.key, self.drafts)]
        self.drafts, self.game = self._following(game), game
        self.check()

    def _following(self, game: Game) -> dict[str, Draft]:
        return self.drafts | {
            key: following(self._draft(key), sheet, self.game.sheets[key], game.sheets[key])
            for key, sheet in self.sheets.items()
            if game.sheets[key] != self.game.sheets[key]
        }

    def load(self, upload: Upload, sheet: str | None = None) -> None:
        """Put a file in place of `sheet`: by default, of the one that it looks most like."""
        name, tabs = read_tabs(upload)
        if not self.sheets:
            raise TabletopError(f"{self.game.name} has no sheets to replace.")
        key = sheet or max(
            self.sheets, key=lambda k: (likeness(self.sheets[k], name, tabs), k == self.key)
        )
        self._files[name] = upload, [tab.title for tab in tabs]
        self.reader.open(upload, partial(self._use, key))

    def _use(self, key: str, upload: Upload, reading: Reading) -> None:
        draft = self.sheets[key].draft_from(*read_tabs(upload), reading)
        draft.chosen()  # raises if a heading has gone, before anything has changed
        self._change(draft, key)
        self._show(key)

    def _reread(self, reading: Reading) -> None:
        """Only another tab needs the file. Otherwise the edits in the grid stay."""
        old = self._draft()
        upload = self._files[old.name][0] if old.name in self._files else None
        if upload and reading.tab not in ("", old.reading.tab):
            self.reader.choose(upload, reading, partial(self._use, self.key))
            return
        draft = copy(old)
        if reading.header != old.reading.header:
            lines = [*old.above, (old.header_row, old.headings), *old.lines]
            tab = Tab(old.title, lines, old.separator, tuple(old.notes), hidden=old.hidden)
            draft = self.sheets[self.key].draft_from(old.name, [tab], reading)
        draft.reading = reading
        self._change(draft, self.key)
        if old.name:
            self.reader.remember(old.name, reading, upload)

    # Editing. Each edit makes a new draft, so that the old one can come back.

    def _draft(self, key: str = "") -> Draft:
        return self.drafts.get(key or self.key) or self.first(key or self.key)

    def _change(self, draft: Draft, key: str) -> None:
        self._past = [*self._past[1 - UNDOS :], (self.key, self.drafts)]
        self.drafts = self.drafts | {key: draft}
        if draft is self._firsts.get(key):
            del self.drafts[key]
        self.check()

    def check(self) -> None:
        sheets: dict[str, Rows] = {}
        self.checked, self.refusal = {}, ""
        for key in self.original.sheets:
            sheets[key] = self.original.sheets[key]
            if sheet := self.sheets.get(key):
                draft = self._draft(key)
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
            named = draft.reading.columns.items()
            still = {k: heading for k, heading in named if heading in (*draft.labels(), NONE)}
            draft.reading = draft.reading._replace(columns=still)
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
        # A row that is added later may take its number.
        rows = {number: is_card for number, is_card in draft.reading.rows.items() if number != row}
        draft.reading, draft.hidden = draft.reading._replace(rows=rows), draft.hidden - {row}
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
        self.check()
        if key != self.key:
            self._show(key)

    def _reset(self) -> None:
        self._change(self.first(self.key), self.key)

    def _download(self, form: str) -> Download:
        """As it stands, with unfinished work and the designer's own columns."""
        draft = self._draft()
        lines = [*draft.above, (draft.header_row, draft.headings), *draft.lines]
        width = max(len(cells) for _, cells in lines)
        top, *rows = ([*map(as_typed, cells), *[""] * (width - len(cells))] for _, cells in lines)
        data = grid_bytes(top, rows, form, self.key)
        return Download(f"{self.game.name}-{self.key}.{form}", data)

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
        earlier = self._found[1] if self._found[0] == f"{self.key} {find}" else set()
        rows = [n for n, row in draft.lines if n in earlier or find in "\n".join(row).casefold()]
        self._found = f"{self.key} {find}", set(rows)
        return rows

    def _turn_to(self, row: Any) -> None:
        numbers = [number for number, _ in self._draft().lines]
        if row in numbers:
            self.view |= {"find": "", "page": numbers.index(row) // PAGE, "row": row}

    def blocks(self) -> Blocks:
        if not self.sheets:
            return [b.text("This game has no sheets to edit.", "quiet")]
        sheet, draft, checked = self.sheets[self.key], self._draft(), self._checked()
        shown = self._shown(draft)
        pages = {at // PAGE: _span(shown[at : at + PAGE]) for at in range(0, len(shown), PAGE)}
        page = self.view["page"] = min(self.view["page"], max(pages, default=0))
        missing = [column.name for column in sheet.columns if column.name not in checked.places]
        columns = {column.name: f"“{column.name}” is in" for column in sheet.columns}
        tabs = self._files[draft.name][1] if draft.name in self._files else []
        return [
            self.reader.question(),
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
            b.fold(
                "How it was read",
                None if self.reading() in checked.notes else b.text(self.reading(), "quiet"),
                *reading_blocks(draft, checked.places, checked.left, columns, tabs, self._reread),
                opened=self.asks_columns,
            )
            if draft.name and not self.view["find"]
            else None,
            mending(sheet, draft, checked, self.view["row"], partial(self._change, key=self.key)),
            b.custom(
                Path(__file__).with_name("grid.js"),
                label=f"The {self.key} sheet",
                **grid_props(
                    sheet,
                    draft,
                    checked,
                    shown[page * PAGE : (page + 1) * PAGE],
                    self.original.sheets[self.key],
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
                    b.button(
                        "Back to the original", self._reset, disabled=self.key not in self.drafts
                    ),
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
    slots = []
    for slot, words in sheet.words(game.sheets).items():
        own = [f"any card's {column}" for column in sheet.named.get(slot, ())]
        slots.append(b.text(f"{{{slot}}} is one of: {', '.join([*words, *own])}.", "quiet"))
    joined = b.text("Join phrases with a semicolon. {n} and {m} are whole numbers.")
    return [joined, b.table(sheet.phrase_rows()), *slots]


def _with(cells: list[str], left: int, typed: list[str]) -> list[str]:
    return cells[:left] + typed + cells[left + len(typed) :]


def _span(numbers: list[int]) -> str:
    return f"{numbers[0]} to {numbers[-1]}"
