"""Cards on pages with cut marks, as one HTML file. The PDF and the pictures are made from it."""

from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from textwrap import wrap
from typing import Any, NamedTuple

from tabletop.cards.face_parts import pictures_in
from tabletop.cards.faces import millimetres
from tabletop.cards.pictures import Picture
from tabletop.engine.pieces import Row
from tabletop.support.errors import TabletopError, quote, suggest
from tabletop.support.markup import render
from tabletop.support.words import counted, listed

from ..kit import scripts
from ..table.board import Board
from .cards import Printable, Printing

HERE = Path(__file__).parent
PAPERS = {"a4": ("A4", 210, 297), "letter": ("Letter", 215.9, 279.4)}  # in millimetres
MARGIN = 5  # millimetres that a printer may not reach
MOST_BLEED = 10
MOST_CARDS = 2000
DPI = 300
# Millimetres for a letter and a line, at the smallest size in slots.js. The page itself measures.
LETTER, LINE = 1.44, 4


class Setup(NamedTuple):
    paper: str = "a4"
    bleed: float = 0  # millimetres
    backs: bool = False
    save_ink: bool = False


class Pages:
    """A plan of the pages. Making one reads no picture, so a panel can do so at every click."""

    def __init__(self, deck: Printable, setup: Setup) -> None:
        paper = setup.paper.lower()
        if paper not in PAPERS:
            raise TabletopError(
                f"There is no paper called {quote(paper)}. {suggest(paper, PAPERS)}"
            )
        if not 0 <= setup.bleed <= MOST_BLEED:
            raise TabletopError(f"The bleed is from 0 to {MOST_BLEED} mm.")
        self.deck, self.setup = deck, setup
        self.cards = [card for card in deck.cards if card.copies]
        if (total := sum(card.copies for card in self.cards)) > MOST_CARDS:
            raise TabletopError(f"That is {total:,} cards, and one file takes {MOST_CARDS:,}.")
        self.paper, *self.sheet = PAPERS[paper]
        self.size = millimetres(deck.size)
        self.slot = [side + 2 * setup.bleed for side in self.size]
        self.across, self.down = (
            int((sheet - 2 * MARGIN) / slot)
            for sheet, slot in zip(self.sheet, self.slot, strict=True)
        )
        if not (each := self.across * self.down):
            raise TabletopError(f"A card of that size does not fit on {self.paper}.")
        copies = [at for at, card in enumerate(self.cards) for _ in range(card.copies)]
        self.fronts = [copies[start : start + each] for start in range(0, total, each)]
        self.summary = f"{counted(total, 'card')} on {counted(len(self.fronts), 'page')}"
        self.summary += f" of {self.paper}" + (", each with a page of backs" if setup.backs else "")

    def pictures(self, **how: Any) -> tuple[dict[str, Picture], list[str]]:
        parts = [card.parts for card in self.cards]
        names = pictures_in(parts, backs=self.setup.backs)
        return self.deck.pictures.gather(names, round(max(self.slot) / 25.4 * DPI), **how)

    def too_long(self) -> list[str]:
        """An estimate, for where no browser measures."""
        across, down = int(self.size[0] / LETTER), self.size[1] / LINE

        def lines(card: Printing) -> int:
            texts = [card.name, *[one["words"] for one in card.parts["text"]]]
            return sum(len(wrap(line, across)) for text in texts for line in text.splitlines())

        long = [card.name for card in self.cards if lines(card) > down]
        return [f"Too much text to fit on a card: {listed(long)}."] if long else []

    def about(self) -> Row:
        """What slots.js needs to draw any of these cards."""
        board = self.deck.board
        return {
            "title": self.deck.title,
            "game": board.game.name if board else "list",
            "notes": board.print_notes() if board else {},
            "size": self.size,
            "bleed": self.setup.bleed,
            "saveInk": self.setup.save_ink,
        }

    def _pages(self) -> list[Row]:
        """Backs are mirrored, for paper that is turned over on its long edge."""
        pages = []
        for cards in self.fronts:
            for back in (False, True) if self.setup.backs else (False,):
                slots = []
                for at, card in enumerate(cards):
                    down, across = divmod(at, self.across)
                    across = self.across - 1 - across if back else across
                    x, y = across - self.across / 2, down - self.down / 2
                    slots.append({"card": card, "x": x, "y": y})
                pages.append({"back": back, "slots": slots})
        return pages

    def _cuts(self, count: int, slot: float) -> list[float]:
        """Millimetres from the middle of the page."""
        edges = [(at - count / 2) * slot for at in range(count)]
        insets = self.setup.bleed, slot - self.setup.bleed
        return sorted({round(edge + inset, 3) for edge in edges for inset in insets})

    def html(self, addresses: Mapping[str, str], notes: list[str]) -> bytes:
        script = self.deck.board.script if self.deck.board else Board.script
        modules = dict.fromkeys([*scripts.bundle(script), *scripts.bundle(HERE / "pages.js")])
        cards = [{"parts": card.parts, "row": card.row} for card in self.cards]
        kit = (HERE.parent / "kit" / "page.css").read_text("utf-8")
        page = render(
            HERE / "pages.html.j2",
            plan=self,
            notes=[*self.deck.notes, *notes],
            pages=self._pages(),
            upright=self._cuts(self.across, self.slot[0]),
            level=self._cuts(self.down, self.slot[1]),
            about=self.about() | {"cards": cards, "pictures": addresses},
            script=f"tt:{scripts.module_name(script)}",
            imports={
                f"tt:{one.name}": "data:text/javascript;base64,"
                + b64encode(one.source.encode()).decode()
                for one in modules
            },
            styles=[kit, *[module.style for module in modules]],
        )
        return page.encode(errors="replace")

    def file(self) -> tuple[bytes, list[str]]:
        """The page with its pictures inside it, and notes on those that are missing."""
        found, notes = self.pictures()
        return self.html({name: picture.uri() for name, picture in found.items()}, notes), notes
