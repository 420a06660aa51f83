"""The versions of a game that the browser keeps: the named ones, and each tab's unnamed edits."""

import time
from collections.abc import Callable
from functools import partial

from tabletop.engine.game import Game
from tabletop.support.errors import TabletopError, quote

from ..kit import blocks as b
from ..kit.frames import Block, Blocks
from ..kit.records import Record, Records, new_name
from .bench import Bench, changes

LONGEST_NAME = 80


def as_text(game: Game) -> str:
    """The save of a match that has not begun, as that holds the whole set-up."""
    return game.start(0).dumps()


class VersionsPanel:
    def __init__(
        self,
        bench: Bench,
        records: Records,
        read: Callable[[str], Game],
        adopt: Callable[[Game], object],
        compare_with: Callable[[Game], object],
    ) -> None:
        self.bench, self.records, self.original = bench, records, bench.game
        self.read, self.adopt, self.compare_with = read, adopt, compare_with
        self.name = ""
        self.deleted: Record | None = None

    def _all(self) -> list[Record]:
        """Without this tab's own unnamed edits, which are the version that is open."""
        mine, game = f"{self.records.open}:", self.bench.game.name
        kept = [one for one in self.records.all() if not one.name.startswith(mine)]
        return [one for one in kept if one.about.get("game") == game]

    def _put(self, title: str) -> None:
        game = self.bench.game
        about = {"game": game.name, "title": title, "changes": changes(self.original, game)}
        self.records.put(new_name(), as_text(game), about)

    def _keep(self) -> None:
        title = " ".join(self.name.split())
        if not title:
            raise TabletopError("Give this version a name first.")
        if title.casefold() in [str(one.about.get("title")).casefold() for one in self._all()]:
            raise TabletopError(f"There is already a version called {quote(title)}.")
        self._put(title)
        self.name = ""

    def _open(self, game: Game) -> None:
        now = self.bench.game
        if changes(self.original, now) and as_text(now) not in [one.text for one in self._all()]:
            self._put("")  # so that opening another version loses no edit
        self.adopt(game)

    def _delete(self, record: Record) -> None:
        self.records.delete(record.name)
        self.deleted = record

    def _bring_back(self, record: Record) -> None:
        self.records.put(new_name(), record.text, record.about)
        self.deleted = None

    def _row(self, record: Record) -> Block:
        button = partial(b.button, of=record.name)
        day = time.strftime("%d %b %Y", time.localtime(record.at)).lstrip("0")
        return b.stack(
            b.heading(str(record.about.get("title") or "Unnamed edits")),
            b.text(f"Kept on {day}. Changed: {record.about.get('changes') or 'nothing'}.", "quiet"),
            b.row(
                button("Open", lambda: self._open(self.read(record.text))),
                button("Compare with yours", lambda: self.compare_with(self.read(record.text))),
                button("Delete", partial(self._delete, record)),
            ),
            boxed=True,
        )

    def blocks(self) -> Blocks:
        game, deleted = self.bench.game, self.deleted
        edited = changes(self.original, game)
        return [
            b.text("Versions are kept in this browser. Download a sheet under Edit to share it."),
            b.row(
                b.entry(
                    "Name this version",
                    self,
                    "name",
                    "such as Cheaper strikers",
                    limit=LONGEST_NAME,
                    draft=f"lab/{game.name}/version",
                ),
                b.button("Keep this version", self._keep, primary=True),
                b.button(
                    "Open the original", partial(self._open, self.original), disabled=not edited
                ),
                deleted and b.button("Undo the delete", partial(self._bring_back, deleted)),
            ),
            *map(self._row, self._all()),
        ]
