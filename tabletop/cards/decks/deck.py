"""A card list of any game, and the exact odds of drawing from it."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from ...engine.game import Game
from ...engine.pieces import Rows
from ...support.errors import TabletopError, quote, suggest, whole_number
from ...support.markup import html
from ...support.words import counted
from ..problems import Doubt, warn_of
from ..reading.cells import MAX_COPIES
from ..reading.choices import Reading
from ..reading.draft import Draft
from .draws import MAX_DRAW, chances
from .lists import draft_list, lay_out, read_list
from .wants import Wish, folded, read_wants

HAND = 5


class Deck:
    """Made by `tabletop.deck`.

    `reading` says which tab, header and columns were taken, and `notes` what else was assumed.
    `typed` has each card's other cells as they were typed or shown, and `left_out` says why each
    row that is no card is not.
    """

    def __init__(self, draft: Draft, name: str = "") -> None:
        layout = lay_out(draft)
        self.name = name or draft.name
        self.cards, self.typed, self.notes = read_list(draft, layout)
        self.reading = draft.described(layout.places)
        self.left_out = layout.left
        self.copies: int = sum(card["count"] for card in self.cards)

    def tally(self, column: str) -> dict[Any, int]:
        """The copies that have each value of a column: numbers in order, then the commonest."""
        if column not in self.cards[0]:
            nearest = suggest(column, self.cards[0])
            raise TabletopError(f"There is no column {quote(column)}. {nearest}")
        copies: Counter[Any] = Counter()
        spelt: dict[str, Any] = {}  # "Spell" and "spell" are one value, as they are to a want
        for card in self.cards:
            copies[spelt.setdefault(folded(card[column]), card[column])] += card["count"]
        numbers = sorted(value for value in copies if isinstance(value, int | float))
        words = [value for value, _ in copies.most_common() if isinstance(value, str)]
        return {value: copies[value] for value in [*numbers, *words, None] if value in copies}

    def chance(
        self,
        *wants: Wish,
        hand: int = HAND,
        turn: int = 0,
        per_turn: int = 1,
        separate: bool = False,
    ) -> Fraction:
        """The chance of having drawn all of `wants`, such as `"2 type=land", "1 cost<=2"`.

        The cards drawn are an opening `hand`, and `per_turn` more on each turn up to `turn`. A
        card that fits two wants counts for both, unless they need `separate` cards.
        """
        drawn = self.drawn_by(hand, turn, per_turn)
        read = [want for wish in wants for want in read_wants(wish, self.cards).values()]
        return chances([card["count"] for card in self.cards], read, drawn, separate)[-1]

    def drawn_by(self, hand: int = HAND, turn: int = 0, per_turn: int = 1) -> int:
        """How many cards have been drawn by a turn. The deck is never reshuffled."""
        given = {"hand": hand, "turn": turn, "per_turn": per_turn}
        hand, turn, per_turn = (whole_number(k, v, 0, MAX_COPIES) for k, v in given.items())
        drawn = hand + turn * per_turn
        if drawn > self.copies:
            raise TabletopError(f"That draws {drawn:,} cards, and the deck has {self.copies:,}.")
        if drawn > MAX_DRAW:
            raise TabletopError(f"Exact odds are for draws of up to {MAX_DRAW} cards.")
        return drawn

    def size(self) -> str:
        copies = "1 copy" if self.copies == 1 else f"{self.copies:,} copies"
        return f"{counted(len(self.cards), 'card')}, {copies}"

    def __repr__(self) -> str:
        return f"<{self.name}: {self.size()}>"

    def _repr_html_(self) -> str:
        size = f"{self.size()}. {self.reading}"
        rows: Rows = [
            {"name": card["name"], "count": card["count"], **cells}
            for card, cells in zip(self.cards, self.typed, strict=True)
        ]
        return html(self.name, size, *self.notes, rows)


def deck(
    source: Any,
    *,
    name: str | None = None,
    count: str | None = None,
    header: int | str | None = None,
    keep: Iterable[int] = (),
    skip: Iterable[int] = (),
) -> Deck:
    """The card list in a file, a DataFrame, a list of rows or a loaded game.

    `name` and `count` give the headings of those columns, where they are not the usual ones.
    `count="none"` takes one of each card. `header` is a row's number, "none", or "lines" if each
    whole line is a name. `keep` and `skip` give rows that are cards, or are not. A guess that
    bears on the copies is told in a warning.
    """
    title = ""
    if isinstance(source, Game):
        if "cards" not in source.sheets:
            raise TabletopError(f"{source.name} has no card sheet.")
        title, source = source.heading(), source.sheets["cards"]
    columns = {key: heading for key, heading in (("name", name), ("count", count)) if heading}
    rows = dict.fromkeys(keep, True) | dict.fromkeys(skip, False)
    said = "" if header is None else str(header or "none")
    found = Deck(draft_list(source, Reading("", said, columns, rows)), title)
    warn_of(found.name, [note for note in found.notes if isinstance(note, Doubt)])
    return found
