"""The panel for a card list of any game: charts of its columns, and the exact odds of a draw."""

from base64 import b64decode, b64encode
from fractions import Fraction
from functools import partial
from typing import Any

from tabletop.cards.decks.deck import HAND, Deck
from tabletop.cards.decks.draws import MAX_DRAW, MAX_WANTS, Want, chances
from tabletop.cards.decks.lists import draft_list, lay_out
from tabletop.cards.decks.wants import counted, folded, group
from tabletop.cards.reading.cells import MAX_BYTES
from tabletop.cards.reading.choices import Reading
from tabletop.cards.reading.files import ACCEPT, Upload, read_tabs
from tabletop.engine.pieces import Row
from tabletop.support.errors import TabletopError, whole_number
from tabletop.support.words import percent

from ..kit import blocks as b
from ..kit.frames import Block, Blocks
from .charts import copies_by, hand_sizes, label, turn_chart
from .memory import Memory, packed
from .notes import note_block
from .reading import Reader, reading_blocks

HOWS = ("at least", "exactly", "at most")
RULE = "\0rule"  # in place of a column: the cards are given as text
CHARTS = 4
MAX_CHOICES = 400
LISTED = 300
MOST_KEPT = 700_000  # bytes, once packed, of a list that is opened again after a reload
COLUMNS = {"name": "Names are in", "count": "Copies are in"}


class DeckPanel:
    """A panel. It starts empty, or with a `deck`."""

    def __init__(self, deck: Deck | None = None, memory: Memory | None = None) -> None:
        self.deck: Deck | None = None
        self.fault = ""
        self.upload: Upload | None = None
        self.reader = Reader(memory, "list")
        self.reopens = memory is not None  # whether a list is expected back after a reload
        self.caution = ""
        self._reading: Blocks = []
        self.when: Row = {"hand": HAND, "per_turn": 1, "turn": 3, "separate": False}
        self.wants: list[Row] = []
        self.charted: Row = {}
        self._drawn: tuple[str, Blocks] = ("", [])
        if deck:
            self.show(deck)

    def load(self, upload: Upload) -> None:
        """Open a file. One that cannot be read at all leaves the panel as it was."""
        self.reader.open(upload, self._use)
        kept = [upload.name, b64encode(upload.data).decode()]
        self.caution = ""
        if self.reopens and len(packed(kept)) > MOST_KEPT:
            self.caution = f"{upload.name} is too large to keep, so open it again after a reload."
            kept = [upload.name]
        self.reader.memory.put("list", kept)

    def recall(self) -> str:
        """Open the list that was last open, or say why that cannot be done."""
        match self.reader.memory.get("list"):
            case [name, data]:
                self.reader.open(Upload(name, b64decode(data)), self._use)
            case [name]:
                self.reader.memory.put("list", None)
                return f"The list {name} was too large to keep. Open it again to go on with it."
        return ""

    def close_list(self) -> None:
        self.reader.memory.put("list", None)
        self.upload, self.deck, self.fault, self._reading = None, None, "", []
        self.caution = ""

    def _use(self, upload: Upload, reading: Reading) -> None:
        draft = draft_list(upload, reading)
        layout, tabs = lay_out(draft), [tab.title for tab in read_tabs(upload)[1]]
        change = partial(self.reader.choose, upload, use=self._use)
        self.upload = upload
        self._reading = reading_blocks(
            draft, layout.places, layout.left, COLUMNS, tabs, change, any_list=True
        )
        try:
            self.show(Deck(draft))
        except TabletopError as error:  # choosing another column may mend it
            self.deck, self.fault = None, str(error)

    def show(self, deck: Deck) -> None:
        self.deck, self.fault, self._drawn = deck, "", ("", [])
        self.values = {column: deck.tally(column) for column in deck.cards[0]}
        # A column tells most when it has a few values, and most cards have one.
        telling = sorted(
            (column for column in self.values if column != "count"),
            key=lambda column: (
                not 2 <= len(self.values[column].keys() - {None}) <= max(3, len(deck.cards) / 2),
                self.values[column].get(None, 0) > deck.copies / 2,
                column in ("name", "source"),
                column not in ("kind", "type", "cost"),
            ),
        )
        self.telling = telling
        self.charted = dict(zip("1234", telling[:CHARTS], strict=False))
        hand = min(HAND, max(1, deck.copies // 2), deck.copies)
        self.when |= {"hand": hand, "per_turn": 1, "turn": min(3, (deck.copies - hand) // 2)}
        self.wants = []
        self._add_want()

    def _add_want(self) -> None:
        want = {"how": HOWS[0], "many": "1", "column": self.telling[0], "rule": ""}
        self.wants.append(want)
        self._reset_value(want)

    def _reset_value(self, want: Row) -> None:
        if want["column"] != RULE:
            taken = [w.get("test") for w in self.wants if w is not want]
            tests = list(self._tests(want["column"]))
            want["test"] = next((test for test in tests if test not in taken), tests[0])

    def _tests(self, column: str) -> dict[tuple[str, Any], str]:
        """What a card's cell can be asked to be, each with a label of its own."""
        values = list(self.values[column])[:MAX_CHOICES]
        numbers = [value for value in values if isinstance(value, int | float)]
        tests = {("=", value): label(value) for value in values}
        tests |= {("<=", value): f"{value} or less" for value in numbers[1:]}
        tests |= {(">=", value): f"{value} or more" for value in numbers[:-1]}
        if None in values and len(values) > 2:
            tests["any", None] = "(anything)"
        seen: set[str] = set()
        for at, (test, words) in enumerate(tests.items()):
            tests[test] = f"{words} ({at + 1})" if words in seen else words
            seen.add(words)
        return tests

    def _want(self, deck: Deck, want: Row) -> Want:
        many = whole_number("How many", want["many"], 0, MAX_DRAW)
        if want["column"] == RULE:
            if not want["rule"].strip():
                raise TabletopError("Write a rule, such as: cost<=2 and type=spell")
            return counted(want["how"], many, group(" ".join(want["rule"].split()), deck.cards))
        cells = [card[want["column"]] for card in deck.cards]
        rows = frozenset(at for at, cell in enumerate(cells) if _passes(cell, *want["test"]))
        return counted(want["how"], many, rows)

    def blocks(self) -> Blocks:
        opener = b.upload("Open a card list", self.load, ACCEPT, MAX_BYTES)
        if self.reader.asking:
            return [self.reader.question()]
        if self.deck is None and not self.fault:
            about = "Any game's cards will do: a spreadsheet, JSON, YAML or a typed list."
            return [b.text(about), b.row(opener)]
        close = b.button("Close this list", self.close_list) if self.upload else None
        caution = b.text(self.caution, "note") if self.caution else None
        top = b.stack(b.row(opener, close), caution, *self._reading)
        if self.deck is None:
            return [top, b.text(self.fault, "bad")]
        # The page asks again whenever anything on it moves, and counting can take a moment.
        state = repr((self.when, self.wants, self.charted))
        if self._drawn[0] != state:
            self._drawn = state, self._about(self.deck)
        return [top, *self._drawn[1]]

    def _about(self, deck: Deck) -> Blocks:
        names = {column: column for column in [*self.telling, "count"]}
        charts = [
            b.stack(
                b.choice(f"Chart {slot}", self.charted, slot, names),
                b.chart(copies_by.chart(deck, column)),
                boxed=True,
            )
            for slot, column in self.charted.items()
        ]
        listed = [
            {"name": card["name"], "count": str(card["count"]), **cells}
            for card, cells in zip(deck.cards[:LISTED], deck.typed, strict=False)
        ]
        which = "All the cards" if len(deck.cards) <= LISTED else f"The first {LISTED} cards"
        return [
            b.text(f"{deck.name}: {deck.size()}.", "good"),
            b.text(deck.reading, "quiet") if self.upload else None,
            *[note_block(note) for note in deck.notes if note not in deck.reading],
            b.heading("What is the chance of drawing…"),
            b.columns(b.stack(*self._question(), boxed=True), b.stack(*self._answer(deck))),
            b.heading("What is in the deck"),
            b.columns(*charts[:2]),
            b.columns(*charts[2:]) if charts[2:] else None,
            b.fold(which, b.table(listed)),
        ]

    def _question(self) -> Blocks:
        assert self.deck
        size = min(self.deck.copies, MAX_DRAW)
        return [
            *[self._want_row(n, want) for n, want in enumerate(self.wants, 1)],
            b.row(
                b.button("And also…", self._add_want, disabled=len(self.wants) >= MAX_WANTS),
                b.switch("No card may count twice", self.when, "separate")
                if len(self.wants) > 1
                else None,
            ),
            b.row(
                b.slider("Opening hand", self.when, "hand", 0, min(size, 30)),
                b.slider("Cards a turn", self.when, "per_turn", 0, min(size, 10)),
                b.slider("By turn", self.when, "turn", 0, min(size, 30)),
            ),
        ]

    def _want_row(self, n: int, want: Row) -> Block:
        columns = {column: column for column in self.telling} | {RULE: "(own rule)"}
        if want["column"] == RULE:
            which = b.entry("holds", want, "rule", "cost<=2 and type=spell")
        else:
            which = b.choice("is", want, "test", self._tests(want["column"]))
        return b.row(
            b.choice("I want" if n == 1 else "and", want, "how", HOWS),
            b.choice("this many", want, "many", [str(many) for many in range(21)]),
            b.choice("cards whose", want, "column", columns, partial(self._reset_value, want)),
            which,
            b.button(f"Drop want {n}", partial(self.wants.pop, n - 1))
            if len(self.wants) > 1
            else None,
        )

    def _answer(self, deck: Deck) -> Blocks:
        when, counts = self.when, [card["count"] for card in deck.cards]
        try:
            wants = [self._want(deck, want) for want in self.wants]
            sizes = hand_sizes(deck, when["hand"], when["turn"], when["per_turn"])
            by_size = chances(counts, wants, sizes[-1], when["separate"] and len(wants) > 1)
        except TabletopError as error:
            return [b.text(str(error), "bad")]
        drawn = sizes[when["turn"]]
        asked = " and ".join(
            f"{typed['how']} {typed['many']} of the {sum(counts[at] for at in want.rows):,} "
            f"with {self._describe(typed)}"
            for typed, want in zip(self.wants, wants, strict=True)
        )
        shared = sum(n for at, n in enumerate(counts) if sum(at in w.rows for w in wants) > 1)
        overlap = "count for one only" if when["separate"] else "count for each"
        return [
            b.figure(
                f"By turn {when['turn']}, in {drawn} of {deck.copies:,} cards: {asked}",
                percent(by_size[drawn], 1),
                _exactly(by_size[drawn]),
            ),
            b.text(f"Copies that fit more than one want ({shared:,}) {overlap}.", "quiet")
            if shared
            else None,
            b.chart(turn_chart(sizes, by_size, when["turn"])),
        ]

    def _describe(self, want: Row) -> str:
        if want["column"] == RULE:
            return label(want["rule"])
        return f"{want['column']} “{self._tests(want['column'])[want['test']]}”"


def _passes(cell: Any, sign: str, value: Any) -> bool:
    if sign == "any":
        return cell is not None
    if sign == "=" or not isinstance(cell, int | float):
        return folded(cell) == folded(value)
    return bool(cell <= value if sign == "<=" else cell >= value)


def _exactly(chance: Fraction) -> str:
    if chance in (0, 1):
        return "certain" if chance else "impossible"
    if chance.denominator < 10**15:
        return f"exactly {chance.numerator:,} / {chance.denominator:,}"
    return f"counted exactly: {float(chance):.10g} to ten figures"
