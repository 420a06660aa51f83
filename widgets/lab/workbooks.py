"""The games that were dropped on the lab as workbooks, or made there from a list."""

from base64 import b64decode, b64encode

from tabletop.cards.reading.files import Upload
from tabletop.engine.game import Game
from tabletop.families import workbook

from ..sheets.memory import Memory

KEPT = "workbook "


class Workbooks:
    """Until one is `ready`, its game has the family's cards, and the grid the designer's."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory

    def titles(self) -> dict[str, str]:
        names = self.memory.names(KEPT)
        return {name.removeprefix(KEPT): self.memory.get(name)["title"] for name in names}

    def add(self, upload: Upload, ready: bool) -> Game:
        game = workbook.game_from(upload, own_cards=ready)()
        kept = {"file": upload.name, "data": b64encode(upload.data).decode(), "ready": ready}
        self.memory.put(KEPT + game.name, kept | {"title": game.heading()})
        return game

    def game(self, name: str) -> Game | None:
        if not (kept := self.memory.get(KEPT + name)):
            return None
        return workbook.game_from(Upload(kept["file"], b64decode(kept["data"])), kept["ready"])()

    def state(self, name: str) -> str:
        """Empty for any other game."""
        kept = self.memory.get(KEPT + name)
        return "" if not kept else "ready" if kept["ready"] else "unready"

    def forget(self, name: str) -> None:
        self.memory.records.delete(KEPT + name)
