"""What the Look and Print tabs share: whose cards they show, their face, and the pictures."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Sequence
from pathlib import Path

from tabletop.cards.face_parts import Cards, of_game, of_list, pictures_in
from tabletop.cards.faces import Face
from tabletop.cards.pictures import Picture, picture, shrunk, upload_name
from tabletop.cards.reading.files import Upload
from tabletop.support.errors import TabletopError
from tabletop.support.words import counted

from ..kit import blocks as b
from ..kit.frames import Block, Blocks
from ..printing.cards import Printable, printable
from ..printing.pages import Pages, Setup
from ..sheets.deck import DeckPanel
from ..sheets.memory import Memory
from ..table.board import board_for
from ..table.faces import PIXELS, Data, faces_of
from .keeping import Version
from .workspace import Workspace

MAX_UPLOADS = 100_000_000  # bytes of pictures on one page
MOST_KEPT = 1_500_000  # bytes of them that outlast it, so that edits always have room
MOST_ON_DISK = 30_000_000  # the same, where work is kept there and not in the browser
LARGEST = 2400  # pixels a side, which is the largest card at 300 dpi
PREVIEWED = 6


class Artwork:
    def __init__(
        self, space: Callable[[], Workspace], panel: Callable[[], DeckPanel], memory: Memory
    ) -> None:
        self.space, self.panel, self.memory = space, panel, memory
        self.of_list = False  # whether it is the dropped list, and not the game
        self.uploads: dict[str, Picture] = {}
        self._kept = 0
        self._table: tuple[object, Data | None] = None, None

    @property
    def listed(self) -> bool:
        return self.of_list and bool(self.panel().upload and self.panel().deck)

    @property
    def name(self) -> str:
        deck = self.panel().deck
        return f"list/{deck.name}" if self.listed and deck else f"game/{self.space().original.name}"

    def whose(self) -> Block | None:
        deck = self.panel().deck
        if not (deck and self.panel().upload):
            return None
        sources = {False: self.space().bench.game.heading(), True: f"The list {deck.name}"}
        return b.choice("Cards of", self, "of_list", sources)

    def set_face(self, face: Face | None) -> None:
        if self.listed:
            self.memory.put(f"look {self.name}", face and face.rows())
        else:
            self.space().face = face

    def sheets(self, version: Version | None = None) -> list[Cards]:
        """The first is the one that the look is for. Another `version` gets today's look."""
        deck, space = self.panel().deck, self.space()
        if self.listed and deck:
            rows = self.memory.get(f"look {self.name}")
            return [of_list(deck, None if rows is None else Face.from_rows(rows))]
        return self._of_game(version or Version(space.bench.game, space.edit.editor.drafts))

    def _of_game(self, version: Version) -> list[Cards]:
        space = self.space()
        drafts = {key: space.edit.editor.first(key) for key in space.edit.editor.sheets}
        found = of_game(version.game, drafts | dict(version.drafts))
        sheets = [found[key] for key in sorted(found, key=lambda key: key != "cards")]
        return [one._replace(face=space.face or one.face) for one in sheets[:1]] + sheets[1:]

    def printable(self, sheets: Sequence[Cards] | None = None) -> Printable:
        deck, sheets = self.panel().deck, self.sheets() if sheets is None else sheets
        if self.listed and deck:
            return printable(deck.name, sheets, None, self.uploads)
        board = board_for(self.space().bench.game)
        return printable(board.title(), sheets, board, self.uploads)

    def table_faces(self) -> Data | None:
        space = self.space()
        now = Version(space.bench.game, space.edit.editor.drafts, space.face), list(self.uploads)
        if self._table[0] != now:
            try:
                self._table = now, faces_of(self._of_game(now[0]), self.uploads)
            except TabletopError:  # the Look tab says what is wrong
                self._table = now, None
        return self._table[1]

    def preview(self, deck: Printable, setup: Setup) -> Blocks:
        """The first few cards and a back, drawn by the code that prints them."""
        cards = [card._replace(copies=1) for card in deck.cards[:PREVIEWED]]
        pages = Pages(deck._replace(cards=cards), setup)
        names = pictures_in([card.parts for card in cards], backs=True)
        found, notes = deck.pictures.gather(names, PIXELS)
        shown = b.custom(
            Path(__file__).with_name("preview.js"),
            board=deck.board and deck.board.script,
            about=pages.about(),
            backs=setup.backs,
            cards=[{"parts": card.parts, "row": card.row} for card in cards],
            pictures=[[name, Data(one.uri())] for name, one in found.items()],
        )
        return [shown, *[b.text(note, "note") for note in notes]]

    def add(self, uploads: Sequence[Upload]) -> str:
        """Takes the pictures that it can, and says what became of them."""
        said, added, passing = [], 0, 0
        room = MOST_ON_DISK if self.memory.records.disk else MOST_KEPT
        for upload in uploads:
            name = upload_name(upload.name)
            try:
                one = shrunk(picture(upload.data), LARGEST)
                if sum(len(p.data) for p in [one, *self.uploads.values()]) > MAX_UPLOADS:
                    raise TabletopError(f"would bring them to over {MAX_UPLOADS // 10**6} MB")
            except TabletopError as error:
                said.append(f"The picture {upload.name} {error}.")
                continue
            self.uploads.pop(name, None)
            self.uploads[name], added = one, added + 1
            if self._kept + len(one.data) <= room:
                self._kept += len(one.data)
                self.memory.put(f"picture {name}", [one.form, b64encode(one.data).decode()])
            else:
                self.memory.records.delete(f"picture {name}")
                passing += 1
        self._table = None, None
        if passing:
            said.append(f"There is no room to keep {passing} of them, so add those after a reload.")
        return " ".join([f"Added {counted(added, 'picture')}.", *said[-10:]])

    def recall(self) -> None:
        for name in self.memory.names("picture "):
            form, data = self.memory.get(name)
            self.uploads[name.removeprefix("picture ")] = one = Picture(form, b64decode(data))
            self._kept += len(one.data)

    def forget(self) -> None:
        for name in self.memory.names("picture "):
            self.memory.records.delete(name)
        self.uploads, self._kept = {}, 0
