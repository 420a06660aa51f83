"""Shows how a file was read, lets the designer change that, and asks where it is in doubt."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from hashlib import sha256

from tabletop.cards.reading.cells import HEADROOM, Line
from tabletop.cards.reading.choices import LINES, NONE, ChoiceError, Reading
from tabletop.cards.reading.draft import Draft, row_words
from tabletop.cards.reading.files import Upload
from tabletop.cards.reading.keeping import reading_from, reading_json
from tabletop.support.errors import TabletopError

from ..kit import blocks as b
from ..kit.frames import Block, Blocks
from .memory import Memory

MOST_ROWS = 100  # that are listed as left out
Use = Callable[[Upload, Reading], object]


class Reader:
    """Opens files as they were last read. `purpose` keeps a list's reading apart from a game's."""

    def __init__(self, memory: Memory | None, purpose: str) -> None:
        self.memory, self.purpose = memory or Memory(), purpose
        self.asking: tuple[ChoiceError, Callable[[str], object]] | None = None

    def open(self, upload: Upload, use: Use) -> None:
        if kept := self.memory.get(f"reading {self.purpose}/{upload.name}"):
            reading = reading_from(kept)
            if kept["of"] != _digest(upload):  # its rows may have moved
                moved = reading.header.isdecimal() and reading.header != "1"
                reading = reading._replace(rows={}, header="" if moved else reading.header)
            try:
                return self._try(upload, reading, use)
            except TabletopError:
                pass  # that tab or heading has gone, so it is read afresh
        return self._try(upload, Reading(), use)

    def choose(self, upload: Upload, reading: Reading, use: Use) -> None:
        self._try(upload, reading, use)
        self.remember(upload.name, reading, upload)

    def remember(self, name: str, reading: Reading, upload: Upload | None) -> None:
        digest = upload and _digest(upload)
        self.memory.put(f"reading {self.purpose}/{name}", reading_json(reading) | {"of": digest})

    def _try(self, upload: Upload, reading: Reading, use: Use) -> None:
        try:
            use(upload, reading)
            self.asking = None
        except ChoiceError as error:
            setting = error.setting

            def answer(value: str) -> None:
                tab, header = (value, "") if setting == "tab" else (reading.tab, value)
                self.choose(upload, reading._replace(tab=tab, header=header), use)

            self.asking = error, answer

    def question(self) -> Block | None:
        if not self.asking:
            return None
        error, answer = self.asking
        answers = [(label, partial(answer, value)) for value, label in error.answers.items()]
        return question(error.question, answers, partial(setattr, self, "asking", None))


def _digest(upload: Upload) -> str:
    return sha256(upload.data).hexdigest()[:16]


def question(
    words: str, answers: Sequence[tuple[str, Callable[[], object]]], cancel: Callable[[], object]
) -> Block:
    buttons = [b.button(label, run, primary=True) for label, run in answers]
    return b.stack(b.text(words, "note"), b.row(*buttons, b.button("Cancel", cancel)), boxed=True)


def reading_blocks(
    draft: Draft,
    places: Mapping[str, int],
    left: Mapping[int, str],
    columns: Mapping[str, str],
    tabs: Sequence[str],
    change: Callable[[Reading], object],
    any_list: bool = False,
) -> Blocks:
    """`columns` has a label for the choice of each, by its name."""
    reading, labels = draft.reading, draft.labels()
    top = [*draft.above, (draft.header_row, draft.headings), *draft.lines][:HEADROOM]
    headers = {"": "(found for you)"} | {str(line[0]): _row(line) for line in top if line[0]}
    if any_list:
        headers |= {NONE: "None: every row is a card", LINES: "None: each whole line is a name"}
    now = {"tab": draft.title, "header": reading.header or str(draft.header_row or ""), "row": 0}
    taken = {name: labels[places[name]] if name in places else NONE for name in columns}

    def take(name: str) -> None:
        others = {k: heading for k, heading in reading.columns.items() if heading != taken[name]}
        change(reading._replace(columns=others | {name: taken[name]}))

    def count(number: int, is_card: bool) -> None:
        change(reading._replace(rows={**reading.rows, number: is_card}))

    options = {label: label for label in labels}
    lines = dict(draft.lines)
    cards = {line[0]: _row(line) for line in draft.lines if line[0] not in left and any(line[1])}
    return [
        b.row(
            b.choice("Tab", now, "tab", tabs, lambda: change(Reading(str(now["tab"]))))
            if len(tabs) > 1
            else None,
            b.choice(
                "Header",
                now,
                "header",
                headers,
                lambda: change(Reading(reading.tab, str(now["header"]))),
            ),
            *[
                b.choice(label, taken, name, options | {NONE: "(no column)"}, partial(take, name))
                for name, label in columns.items()
            ],
            b.choice(
                "Leave out a row",
                now,
                "row",
                {0: "(choose one)"} | cards,
                lambda: count(int(str(now["row"])), False),
            ),
        ),
        *[
            b.row(
                b.button(f"Count row {number}", partial(count, number, True)),
                b.text(f"“{row_words(lines[number])}” {why}.", "quiet"),
            )
            for number, why in sorted(left.items())[:MOST_ROWS]
        ],
    ]


def _row(line: Line) -> str:
    return f"Row {line[0]}: {row_words(line[1])[:24]}"
