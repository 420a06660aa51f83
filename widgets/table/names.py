"""People's names, in the sentences that a game writes about its seats."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from tabletop.sessions.session import Session
from tabletop.support.charts import ChartSpec

from ..kit import blocks as b
from ..kit.frames import Block, Blocks
from .board import Board

T = TypeVar("T")

NUMBERED = re.compile(r"^\w+ \d+\b")


class Names:
    """Calling it puts them into all the text of a value: Ana for Player 2, or Democrat (Ana)."""

    def __init__(self, board: Board, seats: list[str], people: dict[int, str]) -> None:
        everyone = [*seats, *people.values()]
        self._called: dict[str, str] = {}
        for seat, name in people.items():
            for word in (seats[seat], *board.aliases(seat)):
                number = NUMBERED.match(word)
                if number and everyone.count(name) == 1:
                    self._called[word] = name + word[number.end() :]
                else:
                    self._called[word] = f"{word} ({name})"
        # The longest match wins, so a card called Red Flag is not taken for the player Red.
        cards = [str(row.get("name")) for rows in board.game.sheets.values() for row in rows]
        longer = [text for text in seats + cards if any(word in text for word in self._called)]
        words = sorted({*self._called, *longer}, key=lambda word: (-len(word), word))
        self._words = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, words))})(?![\w-])")

    @classmethod
    def at(cls, session: Session, board: Board) -> "Names":
        seats = [session.match.state.name(seat) for seat in range(board.game.seats)]
        return cls(board, seats, session.names)

    def __call__(self, value: T) -> T:
        named: T = self._in(value) if self._called else value
        return named

    def _in(self, value: Any) -> Any:
        if isinstance(value, str):
            return self._words.sub(lambda found: self._called.get(found[0], found[0]), value)
        if isinstance(value, dict):
            return {self._in(key): self._in(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [item if type(item) is int else self._in(item) for item in value]
        if isinstance(value, ChartSpec):
            reading, data, table = self._in([value.reading, value.data, value.numbers()])
            return replace(value, reading=reading, data=data, table=table)
        return value


def name_boxes(session: Session, rename: Callable[[int, str], None]) -> Blocks:
    """One for each person at this device."""

    def box(seat: int) -> Block:
        form = {"name": session.names.get(seat, "")}
        whose = f"Who is {session.match.state.name(seat)}?"
        label = whose if len(session.people) > 1 else "Your name"
        return b.entry(label, form, "name", "a name", lambda: rename(seat, form["name"]))

    return [box(seat) for seat in session.people]
