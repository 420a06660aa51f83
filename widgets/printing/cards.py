"""Which cards to print, how many of each, and what has changed since before."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from tabletop.cards.face_parts import Cards, parts_of
from tabletop.cards.faces import Face
from tabletop.cards.pictures import Picture, Pictures
from tabletop.engine.pieces import Row
from tabletop.support.errors import TabletopError, quote, suggest
from tabletop.support.words import listed

from ..table.board import Board

Had = tuple[str, str, int]  # a printed card's name, its `look` and its copies


class Printing(NamedTuple):
    """One card to print."""

    name: str
    copies: int
    parts: Row
    row: Row  # for its board to draw, unless it is empty

    def look(self) -> str:
        """The same for cards that print alike. A colour that nobody chose is no difference."""
        seen = self.row or {**self.parts, "colours": self.parts["colours"][0]}
        kept = {key: seen[key] for key in seen if key not in ("count", "source", "mark")}
        return sha256(json.dumps(kept, sort_keys=True, default=str).encode()).hexdigest()[:12]


class Printable(NamedTuple):
    title: str
    cards: list[Printing]
    size: str
    pictures: Pictures
    board: Board | None = None
    notes: tuple[str, ...] = ()  # for whoever prints them

    def had(self) -> list[Had]:
        return [(card.name, card.look(), card.copies) for card in self.cards]


def printable(
    title: str,
    sheets: Iterable[Cards],
    board: Board | None = None,
    uploads: Mapping[str, Picture] | None = None,
) -> Printable:
    """A board draws its own cards, unless a face says more than their size and back."""
    sheets = sorted((sheet for sheet in sheets if sheet.cards), key=lambda one: not one.face)
    if not sheets:
        raise TabletopError(f"{title} has no card sheet, so there is nothing to print.")
    draws = board is not None and board.script != Board.script
    own = board.faces() if board else {}
    cards = []
    for sheet in sheets:
        styled = sheet.face and replace(sheet.face, size="poker", back="") != Face()
        for card, parts in zip(sheet.cards, parts_of(sheet.cards, sheet.face), strict=True):
            row = card.row | own.get(card.name, {}) if draws and not styled else {}
            cards.append(Printing(card.name, card.copies, parts, row))
    size = sheets[0].face.size if sheets[0].face else "poker"
    return Printable(title, cards, size, Pictures(sheets[0].folder, uploads or {}), board)


def changed(now: Printable, earlier: Sequence[Had]) -> Printable:
    """What to print for someone who has the earlier cards, and which of those to take out."""
    had: dict[tuple[str, str], int] = {}
    for name, look, copies in earlier:
        had[name, look] = had.get((name, look), 0) + copies
    cards = []
    for card in now.cards:
        key = card.name, card.look()
        kept = min(had.get(key, 0), card.copies)
        had[key] = had.get(key, 0) - kept
        cards.append(card._replace(copies=card.copies - kept))
    spare = [f"{copies} × {name}" for (name, _), copies in had.items() if copies]
    notes = [f"Take out of the earlier cards: {listed(spare)}."] if spare else []
    return now._replace(cards=cards, notes=(*now.notes, *notes))


def only(now: Printable, names: Sequence[str]) -> Printable:
    known = {card.name.casefold(): card.name for card in now.cards}
    for name in names:
        if name.casefold() not in known:
            raise TabletopError(f"There is no card {quote(name)}. {suggest(name, known.values())}")
    wanted = {name.casefold() for name in names}
    return now._replace(cards=[card for card in now.cards if card.name.casefold() in wanted])
