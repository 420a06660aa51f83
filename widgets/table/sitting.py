"""Who sits where, whose eyes are on the screen, and whose move the table makes by itself."""

from collections.abc import Sequence

from tabletop.bots import BotLike, bot
from tabletop.bots.base import Bot
from tabletop.engine.chance import derive
from tabletop.engine.errors import TabletopError
from tabletop.engine.match import Match
from tabletop.engine.pieces import Move

from .board import Board

PERSON = "person"
LEVELS = {"easy": "random", "medium": "greedy", "hard": "search"}
USUAL = "medium"
DECLINING = ("pass", "decline")


class Sitting:
    """One match at the table."""

    def __init__(self, match: Match, board: Board, seats: Sequence[BotLike]) -> None:
        players = match.game.players
        if isinstance(seats, str) or len(seats) != players:
            raise TabletopError(
                f"Give {players} seats, each 'person' or a bot, such as ['person', 'greedy']."
            )
        self.match = match
        self.board = board
        self.seats = list(seats)
        self.people = [seat for seat, who in enumerate(seats) if who == PERSON]
        self.bots: dict[int, Bot] = {
            seat: bot(LEVELS.get(who, who) if isinstance(who, str) else who, self._seed(seat))
            for seat, who in enumerate(seats)
            if who != PERSON
        }
        self.shared = len(self.people) > 1 and match.game.secrets
        # On a shared device nobody's secrets show until they say that they are there.
        self.viewer = self.people[0] if self.people and not self.shared else None
        self.skipping: dict[int, object] = {}  # by seat: the scope in which it always passes
        self.chosen: list[int] = []  # the steps at which a person chose, for undo

    def _seed(self, seat: int) -> int:
        return derive(self.match.seed, f"bot {seat}")

    def automatic(self) -> Move | None:
        """The pass of a person who has no choice, or who asked not to be asked."""
        match, seat = self.match, self.match.to_move
        if seat not in self.people:
            return None
        moves = match.moves()
        declined = next((move for move in moves if move.kind in DECLINING), None)
        if declined and seat in self.skipping:
            scope = self.board.skippable(match.view(seat))
            if scope and scope[0] == self.skipping[seat]:
                return declined
        # On a shared device a skipped hand-over would tell the others that there was no choice.
        return declined if len(moves) == 1 and not self.shared else None

    def asked(self) -> int | None:
        """The person whose choice the table is waiting for."""
        seat = self.match.to_move
        return seat if seat in self.people and not self.automatic() else None

    def seen_by(self) -> int | None:
        """The seat whose view is on the screen. None is a spectator's."""
        asked = self.asked()
        if asked is not None and not self.shared:
            self.viewer = asked
        elif asked is not None and asked != self.viewer:
            self.viewer = None
        return self.viewer

    def needs_hand_over(self) -> bool:
        return self.asked() is not None and self.seen_by() is None

    def play(self, move: Move) -> None:
        self.match.play(move)
        self.chosen.append(len(self.match.steps) - 1)

    def skip(self) -> None:
        seat = self.asked()
        if seat is not None and (scope := self.board.skippable(self.match.view(seat))):
            self.skipping[seat] = scope[0]

    def last_choice(self) -> int:
        """The step of the last move that a person chose, or 0."""
        self.chosen = [at for at in self.chosen if at < len(self.match.steps)]
        if self.chosen:
            return self.chosen[-1]
        steps = self.match.steps  # a loaded match has no record of who chose
        for at in range(len(steps) - 1, 0, -1):
            if steps[at].seat in self.people and len(steps[at - 1].state.moves()) > 1:
                return at
        return 0

    def undo(self) -> None:
        """Back to before a person's last choice."""
        if last := self.last_choice():
            while len(self.match.steps) > last:
                self.match.undo()
            self.skipping.clear()
