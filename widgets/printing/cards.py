"""Which cards to print: their faces, how many of each, and what has changed since before."""

import re
from typing import NamedTuple

from tabletop.cards.decks.deck import Deck
from tabletop.cards.sheet import Sheet
from tabletop.engine.game import Game
from tabletop.engine.pieces import Card, Row, Rows
from tabletop.support.errors import TabletopError
from tabletop.support.words import listed

from ..table.board import Board, board_for

KIND = re.compile(r"(card ?)?(kind|type)|suit|category", re.IGNORECASE)
PROSE = re.compile(r"text|effect|abilit|rules|descr|flavou?r", re.IGNORECASE)
NOT_WORDS = re.compile(r".+\.(png|jpe?g|svg|gif|webp)|https?://\S+", re.IGNORECASE)  # a picture
LONGEST_FIELD = 24  # characters; a column with more is prose


class Printable(NamedTuple):
    title: str
    faces: Rows  # each with its `count` of copies
    board: Board | None = None  # which draws them, if the plain board does not
    notes: tuple[str, ...] = ()  # for whoever prints them


def of_game(game: Game) -> Printable:
    board = board_for(game)
    own = board.faces()
    faces = [
        card.face() | own.get(card.name, {}) | {"count": card.count}
        for key, sheet in game.SHEETS.items()
        if isinstance(sheet, Sheet) and sheet.kinds
        for card in sheet.cards(game.sheets[key], game.sheets, Card)
    ]
    if not faces:
        raise TabletopError(f"{game.heading()} has no card sheet, so there is nothing to print.")
    return Printable(board.title(), faces, board)


def of_list(deck: Deck) -> Printable:
    """Long or wordy columns make the text, and the rest are shown as the card's numbers."""
    columns = [key for key in deck.cards[0] if key not in ("name", "count")]
    kind = next((key for key in columns if KIND.fullmatch(key)), "")
    cells = {key: [row[key] for row in deck.cards if isinstance(row[key], str)] for key in columns}
    columns = [k for k in columns if k != kind and not any(map(NOT_WORDS.fullmatch, cells[k]))]
    prose = [
        key
        for key in columns
        if key in ("text", "effect", "source")
        or (cells[key] and (PROSE.search(key) or max(map(len, cells[key])) > LONGEST_FIELD))
    ]

    def face(row: Row) -> Row:
        text = "\n".join(str(row[key]) for key in prose if row[key] not in (None, ""))
        fields = {key: row[key] for key in columns if key not in prose and row[key] is not None}
        own = {"name": str(row["name"]), "kind": str(row.get(kind) or ""), "text": text}
        return fields | own | {"count": row["count"]}

    return Printable(deck.name, [face(row) for row in deck.cards])


def changed(now: Printable, earlier: Printable) -> Printable:
    """What to print for someone who has the earlier cards, and which of those to take out."""

    def look(face: Row) -> str:
        unprinted = ("count", "source")
        return repr(sorted((key, face[key]) for key in face if key not in unprinted))

    had: dict[str, Row] = {}
    for face in earlier.faces:
        had.setdefault(look(face), face | {"count": 0})["count"] += face["count"]
    faces = []
    for face in now.faces:
        old = had.get(look(face), {"count": 0})
        kept = min(old["count"], face["count"])
        old["count"] -= kept
        faces.append(face | {"count": face["count"] - kept})
    spare = [f"{face['count']} × {face['name']}" for face in had.values() if face["count"]]
    notes = [f"Take out of the earlier cards: {listed(spare)}."] if spare else []
    return now._replace(faces=faces, notes=(*now.notes, *notes))
