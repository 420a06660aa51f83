"""One seat's side of a match: all that a board, or a chart beside it, is given."""

from fractions import Fraction
from functools import cached_property

from ..engine.match import Match
from ..engine.pieces import Move, Row, Rows
from ..engine.state import State
from ..support.errors import TabletopError


class SeatView:
    """A position as `seat` may know it, read like a match. None is a spectator.

    It stays at that position when the match moves on. It has no seed, no save and no way to move.
    """

    def __init__(self, match: Match, seat: int | None) -> None:
        self._match = match.rewound(match.moves_made)
        self.seat = seat
        self.game = match.game
        self.moves_made = match.moves_made
        self.to_move = match.to_move
        self.over = match.over
        self.unfinished = match.unfinished
        self.winners = match.winners
        self.scores = match.scores

    @cached_property
    def state(self) -> State:
        """For working out what a move would do. All that the seat cannot see is dealt afresh."""
        return self._match.sample(self.seat, 0) if self.game.secrets else self._match.state

    @property
    def stats(self) -> dict[str, int]:
        return self._match.stats

    def view(self, seat: int | None = None) -> Row:
        return self._match.view(self._own(seat))

    def log(self, seat: int | None = None, since: int = 0) -> Rows:
        return self._match.log(self._own(seat), since)

    def events(self, kind: str) -> Rows:
        return self._match.events(kind)

    def latest(self, lines: int, since: int) -> Rows:
        """The end of the seat's log: that many lines or so, and all from step `since` on.

        Each entry has its `step`, and an `id` that stays its own.
        """
        found: Rows = []
        steps = self._match.steps
        narrated = any(step.log.entries for step in steps)
        for at in range(self.moves_made, -1, -1):
            if at < since and len(found) >= lines:
                break
            entries = enumerate(steps[at].log.read(self.seat) if narrated else self._by_label(at))
            found[:0] = [entry | {"step": at, "id": f"{at}.{nth}"} for nth, entry in entries]
        return found

    def moves(self) -> list[Move]:
        """Empty unless it is this seat's move, as another's choices would show their hand."""
        return self._match.moves() if self.to_move == self.seat else []

    def odds(self, move: Move) -> dict[str, Fraction]:
        self._own(self.to_move)
        return self._match.odds(move)

    def forecast(self) -> dict[str, Fraction]:
        return self._match.forecast()

    def history_rows(self) -> Rows:
        return self._match.history_rows()

    def rows_by_step(self) -> list[Rows]:
        return self._match.rows_by_step()

    def _by_label(self, at: int) -> Rows:
        """A step of a game whose rules say nothing. A label may tell of a secret."""
        seat, move, _, log, state, _ = self._match.steps[at]
        if seat is None or move is None:
            return []
        name, own = state.name(seat), seat == self.seat
        if not own and self._match.steps[at - 1].state.secret_choosers():
            return []
        text = f"{name}: {move.label}." if own or not self.game.secrets else f"{name} makes a move."
        return [{"turn": log.turn, "kind": "move", "seat": seat, "text": text}]

    def _own(self, seat: int | None) -> int | None:
        if seat not in (None, self.seat):
            raise TabletopError(f"This view does not have the secrets of seat {seat}.")
        return seat


MatchLike = Match | SeatView  # what a chart of a game takes
