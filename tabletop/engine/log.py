"""What happened in a match: sentences for people, a row a turn for charts, and card use."""

from collections.abc import Sequence
from typing import Any

from .pieces import Card, Row, Rows


class Log:
    """Rules write here only `if self.log`, so a simulation builds no text.

    A playtest's log is `silent`: it keeps only card use and scores, so rules may skip its text.
    """

    def __init__(self, turn: int = 0, silent: bool = False) -> None:
        self.silent = silent
        self.turn = turn  # the turn in progress, counted from 1; 0 during set-up
        self.entries: list[tuple[Row, tuple[int, ...] | None, Row | None]] = []
        self.history: Rows = []
        self.standing: Rows = []  # kept by `Match.rows_by_step`
        self.gathered: dict[str, Rows] = {}  # kept by `Match`: parts of all the logs up to this one
        self.cards: list[tuple[str, int, str]] = []  # "seen" or "used", the seat, the card

    def say(self, kind: str, seat: int, text: str, **facts: Any) -> None:
        """A public sentence about `seat` (-1 for nobody), with JSON-ready facts for boards.

        The table shows the fact `dice`, a list of faces, as dice that land.
        """
        if not self.silent:
            self.entries.append((self._entry(kind, seat, text, facts), None, None))

    def whisper(
        self, kind: str, seat: int, text: str, others: str = "", to: Sequence[int] = ()
    ) -> None:
        """A sentence for `seat` alone, or for the seats `to`. The rest read `others`, if given."""
        if self.silent:
            return
        public = self._entry(kind, seat, others, {}) if others else None
        self.entries.append((self._entry(kind, seat, text, {}), tuple(to) or (seat,), public))

    def seen(self, seat: int, card: Card) -> None:
        """`seat` has the chance to use `card`. For playtests; never shown in a match."""
        self.cards.append(("seen", seat, card.name))

    def used(self, seat: int, card: Card) -> None:
        """`seat` played, bought or chose `card`. For a card that befalls everyone, seat is -1."""
        self.cards.append(("used", seat, card.name))

    def read(self, seat: int | None) -> Rows:
        """The entries that `seat` may read. None is a spectator."""
        shown = [
            entry if readers is None or seat in readers else public
            for entry, readers, public in self.entries
        ]
        return [dict(entry) for entry in shown if entry]

    def said(self, kind: str) -> Rows:
        return [entry for entry, only, _ in self.entries if entry["kind"] == kind and only is None]

    def _entry(self, kind: str, seat: int, text: str, facts: Row) -> Row:
        return {"turn": self.turn, "kind": kind, "seat": seat, "text": text, **facts}
