"""A deck for Tabletop Simulator: sheets of faces, their backs, and a saved object."""

import io
import json
from collections.abc import Iterable, Iterator
from math import ceil, sqrt
from pathlib import Path

from PIL import Image

from tabletop.engine.pieces import Row

from .browser import Side
from .pages import Pages

LARGEST = 4096  # pixels a side, as its documentation advises
ACROSS, DOWN = 10, 7  # its own template's
FACE_DOWN = {"posX": 0, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180}
TRANSFORM = FACE_DOWN | {"scaleX": 1, "scaleY": 1, "scaleZ": 1}


def files(pages: Pages, sides: Iterable[Side], folder: Path) -> Iterator[tuple[str, bytes]]:
    """Each file's name and bytes. The saved object comes last, and names the others in `folder`."""
    fronts: dict[int, bytes] = {}
    backs: dict[str, bytes] = {}
    for side in sides:
        if side.back:
            backs[pages.cards[side.card].parts["back"]] = side.png
        else:
            fronts[side.card] = side.png
    sheets: dict[str, Row] = {}
    copies = []
    for number, (name, back) in enumerate(backs.items(), 1):
        back_file = "back.png" if number == 1 else f"back-{number}.png"
        yield back_file, _png(Image.open(io.BytesIO(back)).convert("RGB"))
        cards = [at for at, card in enumerate(pages.cards) if card.parts["back"] == name]
        most = ACROSS * DOWN - 1  # the last place is for what a hidden card shows
        for start in range(0, len(cards), most):
            some, key = cards[start : start + most], len(sheets) + 1
            across = min(ACROSS, max(2, ceil(sqrt((len(some) + 1) * ACROSS / DOWN))))
            down = max(2, ceil((len(some) + 1) / across))
            yield f"faces-{key}.png", _sheet([fronts[at] for at in some], back, across, down)
            sheets[str(key)] = sheet = {
                "FaceURL": _address(folder / f"faces-{key}.png"),
                "BackURL": _address(folder / back_file),
                "NumWidth": across,
                "NumHeight": down,
                "BackIsHidden": True,
                "UniqueBack": False,
            }
            for place, at in enumerate(some):
                card = pages.cards[at]
                own = {"CardID": 100 * key + place, "CustomDeck": {str(key): sheet}}
                copies += [_object("Card", card.name) | own] * card.copies
    deck = _object("DeckCustom", pages.deck.title) | {
        "DeckIDs": [copy["CardID"] for copy in copies],
        "CustomDeck": sheets,
        "ContainedObjects": copies,
    }
    saved = {"SaveName": pages.deck.title, "ObjectStates": [deck] if copies[1:] else copies}
    yield "deck.json", json.dumps(saved, indent=1).encode()


def _object(kind: str, name: str) -> Row:
    return {"Name": kind, "Nickname": name, "Transform": TRANSFORM}


def _address(path: Path) -> str:
    """As the program writes a local file's: with nothing escaped."""
    return f"file:///{path.resolve().as_posix().lstrip('/')}"


def _sheet(fronts: list[bytes], back: bytes, across: int, down: int) -> bytes:
    wide, high = Image.open(io.BytesIO(back)).size
    scale = min(1, LARGEST / (across * wide), LARGEST / (down * high))
    wide, high = int(wide * scale), int(high * scale)
    sheet = Image.new("RGB", (across * wide, down * high), "white")
    for at, png in [*enumerate(fronts), (across * down - 1, back)]:
        card = Image.open(io.BytesIO(png)).convert("RGB").resize((wide, high))
        sheet.paste(card, (at % across * wide, at // across * high))
    return _png(sheet)


def _png(image: Image.Image) -> bytes:
    out = io.BytesIO()
    image.save(out, "PNG", compress_level=3)
    return out.getvalue()
