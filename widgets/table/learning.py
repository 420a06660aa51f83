"""Trains a player for a game with no `rate`, in the background, while people play."""

from contextlib import suppress
from threading import Thread

from tabletop.bots import kept
from tabletop.engine.game import Game
from tabletop.hosting.visitor import Visitor
from tabletop.sessions.seats import LEARNING, TABLE_EFFORT
from tabletop.sessions.session import Session
from tabletop.support.processes import usable_cores
from tabletop.support.work import finish

from ..kit import blocks as b
from ..kit.frames import Blocks


class Learning:
    """One for all the tables of a kernel, so that two never train at once."""

    def __init__(self) -> None:
        self.thread: Thread | None = None
        self.tried: list[object] = []
        self.share = 0.0

    def begin(self, session: Session) -> None:
        """Not on a shared server, where a class's pages would all train together."""
        game = session.match.game
        if game.writes_rate or not kept.folder() or Visitor.current() or self.is_busy():
            return
        learners = [seat for seat in session.seats if seat in LEARNING]
        what = type(game), game.settings()
        if learners and what not in self.tried and not kept.player(game, TABLE_EFFORT):
            self.tried.append(what)
            self.thread = Thread(target=self._train, args=(game.variant(),), daemon=True)
            self.thread.start()

    def is_busy(self) -> bool:
        return self.thread is not None and self.thread.is_alive()

    def _train(self, game: Game) -> None:
        from tabletop.bots.learning.training import player_for

        self.share = 0.0
        with suppress(Exception):  # a mistake in the rules is told when a player comes to it
            training = player_for(game, 0, TABLE_EFFORT, max(2, usable_cores()))
            finish(training, lambda share: setattr(self, "share", share))

    def blocks(self) -> Blocks:
        if not self.is_busy():
            return []
        return [b.text(f"The bots are learning this game as you play: {self.share:.0%}.", "quiet")]


LEARNER = Learning()
