"""Your games: the list to reopen, review or delete from."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tabletop.engine.pieces import Row

from ..kit import blocks as b
from ..kit.frames import Blocks
from ..kit.records import Record, new_name
from .kept_games import DEALT, MAX_DEALT, KeptGames

POLICY = (
    f"Every game is kept until you delete it, but only the last {MAX_DEALT} that were dealt and "
    "not begun. Save gives you one as a file."
)
TROUBLES = {
    "disk": "The disk is full or cannot be written, so the latest moves are not kept.",
    "full": "The browser is full, so the latest moves are not kept. Delete a game to make room.",
    "blocked": "The browser blocks storage, so these last until the page is closed or reloaded.",
}


class GameList:
    def __init__(
        self,
        kept: KeptGames,
        reopen: Callable[[str], None],
        review: Callable[[], None],
        deal: Callable[[], None],
        close: Callable[[], None],
    ) -> None:
        """`reopen` takes a record's name, `review` opens that tab, and `deal` starts a new game."""
        self.records = kept.records
        self.reopen = reopen
        self.review = review
        self.deal = deal
        self.close = close
        self.deleted: Record | None = None

    def blocks(self) -> Blocks:
        trouble = TROUBLES.get(self.records.trouble)
        restore = b.button("Bring it back", self._restore, single=True)
        return [
            b.row(b.heading("Your games"), b.button("Close", self.close)),
            b.text(POLICY, "quiet"),
            b.text(trouble, "bad") if trouble else None,
            b.row(b.text("The game is deleted."), restore) if self.deleted else None,
            b.custom(
                Path(__file__).with_suffix(".js"), games=list(map(self._row, self.records.all()))
            ),
        ]

    def _row(self, record: Record) -> Row:
        name, about = record.name, record.about
        runs: dict[str, Callable[[], None]] = {
            "Open": partial(self.reopen, name),
            "Review": partial(self._review, name),
            "Delete": partial(self._delete, record),
        }
        if about.get("stage") == DEALT:
            del runs["Review"]
        return {
            "name": name,
            "at": record.at,
            "title": str(about.get("title", "")),
            "text": str(about.get("text", "")),
            "open": name == self.records.open,
            "buttons": [b.button(label, run, of=name) for label, run in runs.items()],
        }

    def _review(self, name: str) -> None:
        self.reopen(name)
        self.review()

    def _delete(self, record: Record) -> None:
        self.deleted = record
        self.records.delete(record.name)
        if record.name == self.records.open:
            self.deal()

    def _restore(self) -> None:
        if self.deleted:
            self.records.put(new_name(), self.deleted.text, self.deleted.about)
        self.deleted = None
