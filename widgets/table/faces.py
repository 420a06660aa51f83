"""A game's faces and pictures, for plain_card.js."""

import json
from collections.abc import Iterable, Mapping
from functools import lru_cache
from hashlib import sha256

from tabletop.cards.face_parts import Cards, of_game, parts_of, pictures_in
from tabletop.cards.pictures import Picture, Pictures
from tabletop.engine.game import Game

from ..kit.scripts import Module
from .board import built_in

PIXELS = 400  # a side, of a picture on a screen


class Data:
    """JSON that a block names as a module, so that it is not sent again with every frame."""

    def __init__(self, value: object) -> None:
        text = json.dumps(json.dumps(value)).replace("tt:", r"tt\u003a")  # which names a module
        name = f"data/{sha256(text.encode()).hexdigest()[:16]}.js"
        self.module = Module(name, f"export default JSON.parse({text});", "")


def faces_of(sheets: Iterable[Cards], uploads: Mapping[str, Picture]) -> Data:
    cards = []
    pictures: dict[str, str] = {}
    for sheet in sheets:
        parts = parts_of(sheet.cards, sheet.face)
        found, _ = Pictures(sheet.folder, uploads).gather(pictures_in(parts), PIXELS)
        cards += parts
        pictures |= {name: picture.uri() for name, picture in found.items()}
    return Data({"cards": cards, "pictures": pictures})


@lru_cache(maxsize=4)
def table_faces(game: Game) -> Data | None:
    """Without the cards that players write for themselves, which may be secret."""
    if built_in(game):
        return None
    sheets = of_game(game)
    return faces_of([sheets[k] for k in sheets if not getattr(game.SHEETS[k], "blanks", 0)], {})
