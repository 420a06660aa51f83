"""The lab's Look tab: which column goes where on a card, with a preview."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from tabletop.cards.face_parts import Cards, settled
from tabletop.cards.faces import HEADER, SIZES, Face
from tabletop.cards.pictures import ENDINGS
from tabletop.cards.reading.files import Upload
from tabletop.cards.writing import grid_bytes
from tabletop.support.errors import TabletopError

from ..kit import blocks as b
from ..kit.frames import Action, Block, Blocks, Download
from ..printing.pages import Setup
from .artwork import PREVIEWED, Artwork

MAX_DROP = 10_000_000  # bytes in one message to the server
MOST_VALUES = 16  # colours or icons to offer
PLACES = {
    "colour": "Colour from",
    "kind": "Kind from",
    "corner": "Corner from",
    "art": "Art from",
    "flavour": "Flavour from",
}
STAT, TEXT, OFF = "a stat", "text", "left off"


class LookPanel:
    def __init__(self, artwork: Artwork) -> None:
        self.artwork = artwork
        self.start = 0
        self.said = ""

    def _set(self, face: Face, **changes: Any) -> None:
        self.artwork.set_face(replace(face, **changes))

    def _place(self, face: Face, name: str, column: str) -> None:
        """A column that gets a place of its own is no longer a stat or text."""
        lists = {
            key: [one for one in given if one != column]
            for key, given in (("stats", face.stats), ("text", face.text))
            if given is not None
        }
        self._set(face, **lists, **{name: column})

    def _places(self, face: Face, shown: Face, columns: list[str]) -> list[Block]:
        options = {"": "(none)"} | {column: column for column in columns}
        now = {name: getattr(shown, name) for name in PLACES}

        def then(name: str) -> None:
            self._place(face, name, now[name])

        return [b.choice(PLACES[name], now, name, options, partial(then, name)) for name in now]

    def _others(self, face: Face, shown: Face, columns: list[str]) -> list[Block]:
        placed = [shown.kind, shown.corner, shown.art, shown.flavour, shown.back]
        roles = dict.fromkeys([one for one in columns if one not in placed], OFF)
        roles |= dict.fromkeys(shown.stats or (), STAT) | dict.fromkeys(shown.text or (), TEXT)

        def then() -> None:
            stats, text = ([one for one in roles if roles[one] == role] for role in (STAT, TEXT))
            self._set(face, stats=stats, text=text)

        return [b.choice(f"“{one}” is", roles, one, [STAT, TEXT, OFF], then) for one in roles]

    def _table(self, face: Face, name: str, keys: list[str], label: str, hint: str) -> list[Block]:
        """An entry for each colour, or for each icon."""
        now = dict.fromkeys(keys[:MOST_VALUES], "") | dict(getattr(face, name))

        def then() -> None:
            self._set(face, **{name: {k: v.strip() for k, v in now.items() if v.strip()}})

        return [b.entry(label.format(key), now, key, hint, then) for key in now]

    def _controls(self, sheet: Cards) -> Blocks:
        face = sheet.face or Face()
        shown, columns = settled(face, sheet.cards), list(sheet.cards[0].cells)
        values = dict.fromkeys(card.cells.get(shown.colour, "") for card in sheet.cards)
        words = " ".join(cell for card in sheet.cards for cell in card.cells.values())
        icons = list(dict.fromkeys(re.findall(r"\{([^{}]{1,40})\}", words)))
        now: dict[str, Any] = {"size": face.size, "hide_zeros": face.hide_zeros, "back": face.back}

        def then() -> None:
            self._set(face, **now)

        return [
            b.row(*self._places(face, shown, columns)),
            b.row(*self._others(face, shown, columns)),
            b.row(
                b.choice("Card size", now, "size", list(dict.fromkeys([*SIZES, face.size])), then),
                b.entry("Or a size in mm", now, "size", "70x120", then),
                b.entry("Back", now, "back", "back.png, words or a column", then),
                b.switch("Hide stats that are zero", now, "hide_zeros", then),
            ),
            b.row(
                *self._table(face, "colours", list(filter(None, values)), "Colour of {}", "blue"),
                *self._table(face, "icons", icons, "Icon for {{{}}}", "water.svg, or an emoji"),
            ),
            b.text("In a cell, **bold**, *italics* and {an icon} are drawn so.", "quiet"),
        ]

    def _add(self, names: list[str], *files: bytes) -> None:
        uploads = [Upload(str(name), data) for name, data in zip(names, files, strict=True)]
        self.said = self.artwork.add(uploads)

    def _download(self, face: Face) -> Download:
        rows = face.rows()
        width = max([2, *map(len, rows)])
        top, *grid = (row + [""] * (width - len(row)) for row in [HEADER, *rows])
        return Download("look.csv", grid_bytes(top, grid, "csv", "Look"))

    def _preview(self) -> Blocks:
        deck = self.artwork.printable()
        starts = {
            at: f"{at + 1}: {deck.cards[at].name[:30]}"
            for at in range(0, len(deck.cards), PREVIEWED)
        }
        self.start = self.start if self.start in starts else 0
        return [
            b.row(b.choice("Show from", self, "start", starts)) if len(starts) > 1 else None,
            *self.artwork.preview(deck._replace(cards=deck.cards[self.start :]), Setup(backs=True)),
        ]

    def blocks(self) -> Blocks:
        artwork = self.artwork
        sheets = artwork.sheets()
        if not sheets or not sheets[0].cards:
            return [b.row(artwork.whose()), b.text("This game has no card sheet.", "quiet")]
        face = sheets[0].face
        tools = b.row(
            artwork.whose(),
            b.custom(
                Path(__file__).with_name("choose_files.js"),
                label="Add pictures",
                accept=",".join(ENDINGS),
                action=Action("pictures", self._add),
                limit=MAX_DROP,
            ),
            b.button("Forget the pictures", artwork.forget) if artwork.uploads else None,
            b.button("Download the look", partial(self._download, face)) if face else None,
            b.button("Back to the first look", partial(artwork.set_face, None), disabled=not face),
        )
        try:
            controls = b.stack(*self._controls(sheets[0]), boxed=True)
            body = b.columns(controls, b.stack(*self._preview()))
        except TabletopError as error:
            body = self._mend(face, sheets[0], str(error))
        return [tools, b.text(self.said, "quiet") if self.said else None, body]

    def _mend(self, face: Face | None, sheet: Cards, fault: str) -> Block:
        """A look outlives its sheet's headings, and is not lost with one of them."""
        known = sheet.cards[0].cells
        face = face or Face()
        kept: dict[str, Any] = {name: "" for name in PLACES if getattr(face, name) not in known}
        for name, given in (("stats", face.stats), ("text", face.text)):
            kept[name] = given and [one for one in given if one in known]
        drop = b.button("Leave out the missing columns", partial(self._set, face, **kept))
        return b.stack(b.text(fault, "bad"), drop)
