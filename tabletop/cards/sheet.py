"""What a game expects of one of its sheets, and the check of a user's sheet against that."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ..engine.pieces import Card, Effect, Row, Rows, copies
from ..support.errors import TabletopError, quote
from ..support.words import listed
from .faces import Face
from .phrases import Phrase, Phrasebook, Words
from .problems import MAX_PROBLEMS, Doubt, Inferred, Problem, SheetError, warn_of
from .reading import asides, headings, labels
from .reading.cells import MAX_COPIES, Tab, as_shown, check_length
from .reading.choices import Reading
from .reading.columns import COUNT, NAME, Column
from .reading.draft import Draft, Layout, find_header, row_at, which_tab
from .reading.files import Text, naming, read_tabs

__all__ = ["MODELLED", "Checked", "Column", "Problem", "Sheet", "SheetError"]

C = TypeVar("C")

SOURCES = ("rulebook", "ruling", "stand-in", "custom")
MODELLED = Column("modelled", choices=("yes", "no"), default="yes")  # for a game that allows "no"
EFFECT_LIKE = r"(card)?(text|rules?|rulestext|abilit(y|ies)|powers?|description|actions?|)"


def is_modelled(row: Row) -> bool:
    """A card that is not prints as it was typed, and is in no game."""
    return row.get(MODELLED.name) != "no"


class Checked(NamedTuple):
    rows: Rows  # to be used only if there are no problems
    problems: list[Problem]
    notes: list[str]  # what was assumed or left out
    places: dict[str, int]  # where each column that was found is
    left: dict[int, str]  # why each row that was left out is no card
    book: Phrasebook


class Sheet:
    """A table of a game: its cards, its board or its numbers.

    `default` is the path of the game's own file, the text of a CSV file, or a list of rows. The
    first column names the rows. Given `kinds`, it is a card sheet, and has the common columns as
    well as its own; a deck of fewer than `least` cards is refused. `words` gives the words of the
    phrases' slots, from the sheets read before this one. `check` yields a column and a message
    for whatever else is wrong with a row. A sheet with `blanks` is one that a player fills in on
    the page, with up to that many cards. `face` says what its cards look like.

    `effects` names further columns of phrases. In any of them, a phrase may follow one of
    `triggers` and a colon, and a condition on one of `counts` and a colon. `named` lets a phrase
    name other cards: it gives, for a slot, the columns of this sheet whose cells may fill it too.
    """

    def __init__(
        self,
        default: Path | str | Text | Rows,
        columns: Sequence[Column] = (),
        *,
        kinds: Sequence[str] = (),
        phrases: Sequence[Phrase] = (),
        words: Callable[[Mapping[str, Rows]], Words] = lambda sheets: {},
        check: Callable[[Row, Mapping[str, Rows]], Iterable[tuple[str, str]]] = lambda *_: (),
        least: int = 0,
        blanks: int = 0,
        face: Face | None = None,
        effects: Sequence[str] = (),
        triggers: Sequence[Phrase] = (),
        counts: Sequence[str] = (),
        named: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self.default: Any = default
        if isinstance(default, str) and "\n" in default:
            self.default = Text("The game's own sheet", default.lstrip("\n"))
        self.kinds = tuple(kinds or ["card"] * bool(phrases))
        self.phrases = tuple(phrases)
        self.words = words
        self.check = check
        self.least = least
        self.blanks = blanks
        self.face = face
        self.triggers, self.counts = tuple(triggers), tuple(counts)
        self.named = named or {}
        self.effects = list(dict.fromkeys(["effect", *effects])) if self.kinds else []
        self.columns = list(columns)
        if kinds := self.kinds:
            self.columns = [
                NAME,
                Column("kind", choices=kinds, default=kinds[0] if len(kinds) == 1 else None),
                COUNT,
                *columns,
                *[Column(name, default="") for name in self.effects],
                Column("source", choices=SOURCES, default="custom"),
            ]
        for column in self.columns:
            column.keeps_lines |= column.name in self.effects
        if not self.columns:
            raise TabletopError("A Sheet needs columns, or the kinds of its cards.")

    def read(self, source: Any, earlier: dict[str, Rows]) -> Rows:
        """Checked rows from a path, an upload, a DataFrame or a list of rows.

        What was assumed in reading a user's sheet is told in warnings.
        """
        name, checked = self.read_noted(source, earlier)
        if source is None:  # a designer's own file, as their spreadsheet saved it
            warn_of(name, [note for note in checked.notes if isinstance(note, Inferred)])
        elif not (self.blanks and isinstance(source, list)):  # a form's rows need no notes
            warn_of(name, checked.notes)
        return checked.rows

    def read_noted(self, source: Any, earlier: Mapping[str, Rows]) -> tuple[str, Checked]:
        """The source's name, and its sound rows with their notes, for a page to show."""
        draft = self.draft(source)
        checked = self.inspect(draft, earlier)
        if checked.problems:
            raise SheetError(draft.name, checked.problems)
        self.check_size(draft.name, checked.rows)
        return draft.name, checked

    def cards(
        self,
        rows: Rows,
        sheets: Mapping[str, Rows],
        make: Callable[[int, Row, tuple[Effect, ...]], C],
    ) -> list[C]:
        """A card for each checked row. `make` is `Card` or a subclass."""
        book = self.phrasebook(sheets, rows)
        return [make(number, row, self.effects_of(row, book)) for number, row in enumerate(rows)]

    def phrasebook(self, sheets: Mapping[str, Rows], rows: Rows) -> Phrasebook:
        words = self.words(sheets)
        for slot, columns in self.named.items():
            cells = [
                " ".join(as_shown(row.get(one, "")).split()) for one in columns for row in rows
            ]
            own = {cell: cell for cell in cells if cell}
            words = {**words, slot: {**words[slot], **own}}
        return Phrasebook(self.phrases, words, self.triggers, self.counts)

    def effects_of(self, row: Row, book: Phrasebook) -> tuple[Effect, ...]:
        if not is_modelled(row):
            return ()
        parsed = [book.parse(row[column], row["kind"], column) for column in self.effects]
        return tuple([effect for effects in parsed for effect in effects])

    def pile(self, sheets: Mapping[str, Rows], key: str = "cards") -> list[Card]:
        """Every copy of every card in `sheets[key]`."""
        return copies(one for one in self.cards(sheets[key], sheets, Card) if is_modelled(one.row))

    def phrase_rows(self) -> Rows:
        """What an effect can say, and on which kinds of card."""
        return [
            {"phrase": pattern, "on": ", ".join(kinds or self.kinds)}
            for pattern, kinds in [
                *[(phrase.pattern, phrase.kinds) for phrase in self.phrases],
                *[(f"{trigger.pattern}: …", trigger.kinds) for trigger in self.triggers],
                *[(f"if {count} >= {{n}}: …", ()) for count in self.counts],
            ]
        ]

    def draft(self, source: Any) -> Draft:
        """The sheet as it was typed."""
        return self.draft_from(*read_tabs(self.default if source is None else source))

    def draft_from(self, name: str, tabs: list[Tab], reading: Reading | None = None) -> Draft:
        """The tab that has the most of this sheet's columns."""
        if not tabs[0].lines:
            tabs = [Tab("", [(1, [column.name for column in self.columns])])]
        reading = reading or Reading()
        chosen = [tab for tab in tabs if tab.title == reading.tab] or tabs
        found = [(*find_header(tab, self.columns), tab) for tab in chosen]
        found = [one for one in found if one[0] and not labels.is_set_aside(one[2].title)] or found
        most = max(named for named, _, _ in found)
        found = [one for one in found if one[0] == most]
        own = Path(self.default.name if isinstance(self.default, Path | Text) else "")
        usual = own.stem if own.suffix else "cards"
        found = [one for one in found if headings.key(one[2].title) == usual] or found
        with naming(name):
            if not most and not reading.header:
                wanted = ", ".join(column.name for column in self.columns)
                raise TabletopError(f"It has no header. Put a row of headings on top: {wanted}.")
            if len(found) > 1:
                raise which_tab(name, [tab for _, _, tab in found])
            tab = found[0][2].whole()
            header = row_at(tab, reading.header) if reading.header else found[0][1]
            check_length(len(tab.lines) - header - 1)
        draft = Draft(name, tab, header, reading)
        if len(tabs) > 1:
            draft.notes.append(f"Of its {len(tabs)} tabs, {quote(tab.title)} was read.")
        return draft

    def inspect(self, draft: Draft, earlier: Mapping[str, Rows]) -> Checked:
        """All that is wrong with a draft, and all that was assumed in reading it."""
        layout = draft.lay_out(self.columns)
        if self.kinds and not self.blanks:
            layout.leave_out(asides.in_game_sheet(layout.lines, layout.places, self.kinds))
        problems = [*layout.problems, *self._header_problems(draft, layout)]
        lacking = {p.column for p in problems if p.at < 0} | self._misnamed(draft, layout).keys()
        typed = [{name: line[at] for name, at in layout.places.items()} for _, line in layout.lines]
        book = self.phrasebook(earlier, typed)
        rows: Rows = []
        named: dict[str, int] = {}
        first = self.columns[0].name
        for (number, line), cells in zip(layout.lines, typed, strict=True):
            row, faults = self._row(cells, lacking, draft.separator, book)
            if not faults and not lacking and is_modelled(row):
                faults += self.check(row, earlier)
            if first in row and named.setdefault(str(row[first]).casefold(), number) != number:
                twin = named[str(row[first]).casefold()]
                faults.append((first, f"Row {twin} has this {first} too. Rename or merge them."))
            faults += [f for e in self.effects for f in _split_effect(draft, layout, line, book, e)]
            for column, message in faults:
                at = layout.places.get(column, -1)
                problems.append(Problem(number, column if at < 0 else draft.label(at), message, at))
            rows.append(row)
            if len(problems) >= MAX_PROBLEMS:
                break
        problems.sort(key=lambda problem: (problem.row, problem.at))
        notes = [*draft.notes, *layout.notes]
        extra = [quote(draft.label(at)) for at in _extra(draft, layout)]
        if self.kinds:
            notes += [n for n in draft.doubt_of_copies(layout) if extra or isinstance(n, Doubt)]
        if any(headings.key(draft.label(at)) != headings.key(n) for n, at in layout.places.items()):
            notes.append(draft.described(layout.places))
        if left_out := [quote(row.get(first)) for row in rows if not is_modelled(row)]:
            notes.append(f"Not modelled, and so in no game: {listed(left_out)}.")
        if extra:
            notes.append(f"The game does not use these columns: {', '.join(extra)}.")
        return Checked(rows, problems[:MAX_PROBLEMS], notes, layout.places, layout.left, book)

    def check_size(self, name: str, rows: Rows) -> None:
        size = sum(r["count"] for r in rows if is_modelled(r)) if self.kinds else len(rows)
        if size > (most := self.blanks or MAX_COPIES):
            raise TabletopError(f"{name} has over {most:,} cards, the most that it may have.")
        if size < self.least:
            raise TabletopError(
                f"The deck is too small: it has {size} cards, and the game needs {self.least}."
            )

    def _row(
        self, cells: dict[str, str], lacking: set[str], separator: str, book: Phrasebook
    ) -> tuple[Row, list[tuple[str, str]]]:
        row: Row = {}
        faults = []
        played = cells.get(MODELLED.name, "").casefold() != "no"
        for column in self.columns:
            if column.name in lacking:
                continue
            try:
                row[column.name] = column.parse(cells.get(column.name, ""), separator)
                if column.name in self.effects and played:
                    row[column.name] = book.respell(row[column.name], row.get("kind"))
            except TabletopError as error:
                if played or column in (NAME, COUNT):
                    faults.append((column.name, str(error)))
                else:
                    row[column.name] = (column.choices or [column.default or column.low])[0]
        return row, faults

    def _header_problems(self, draft: Draft, layout: Layout) -> Iterator[Problem]:
        misnamed = self._misnamed(draft, layout)
        for name, at in misnamed.items():
            advice = f"Did you mean {name!r}? Rename this column, or add one called {name!r}."
            yield draft.problem(draft.header_row, at, advice)
        for column in self.columns:
            if column.default is None and column.name not in (*layout.places, *misnamed):
                advice = f"There is no column {column.name!r}. Add one with {column.describe()}."
                yield Problem(draft.header_row, column.name, advice)
        for at in _extra(draft, layout) if self.kinds else ():
            if re.fullmatch(r"effects?\d+", headings.key(draft.headings[at])):
                advice = "Put all of a card's phrases in the column 'effect', joined by ';'."
                yield draft.problem(draft.header_row, at, advice)

    def _misnamed(self, draft: Draft, layout: Layout) -> dict[str, int]:
        """For each column that was not found, a spare one that was probably meant for it."""
        missing = [column for column in self.columns if column.name not in layout.places]
        spare = _extra(draft, layout) if missing else []
        meant = {}
        for column in missing:
            fits = [at for at in spare if headings.resembles(draft.headings[at], column.name)]
            if column.kind is int:
                fits = [at for at in fits if draft.is_numeric(at)]
            elif column.name == "effect" and self.phrases and not fits:
                # With no effect column, any prose might be an effect that would be ignored.
                words = [at for at in spare if not draft.is_numeric(at)]
                likely = [
                    a for a in words if re.fullmatch(EFFECT_LIKE, headings.key(draft.headings[a]))
                ]
                fits = likely or words
            if fits:
                meant[column.name] = fits[0]
                spare.remove(fits[0])
        return meant


def _split_effect(
    draft: Draft, layout: Layout, line: list[str], book: Phrasebook, column: str
) -> list[tuple[str, str]]:
    """Typed by hand with no quotes, an effect's second phrase falls into the next column."""
    at = layout.places.get(column, len(line)) + 1
    spare = at < min(len(line), draft.spilt) and at not in layout.places.values()
    if draft.separator == ";" and spare and book.is_phrase(line[at]):
        return [(column, f"{quote(line[at])} fell into the next column. Put quotes round both.")]
    return []


def _extra(draft: Draft, layout: Layout) -> list[int]:
    """The columns that hold something, but are not the game's."""
    places = range(len(draft.headings))
    return [at for at in places if at not in layout.places.values() and any(draft.cells(at))]
