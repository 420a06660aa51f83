"""Forced wins and losses in a game with no luck or secrets, which random play-outs can miss."""

from typing import Final

from ..engine.chance import Seeded
from ..engine.pieces import Move
from ..engine.state import State

DEEPEST: Final = 40  # moves


class Tactics:
    """Looks ever deeper, until it has made `effort` moves. What it has not seen is not forced."""

    def __init__(self, effort: int) -> None:
        self.effort = effort
        self.chance = Seeded(0)
        self.goes_deeper = False

    def soundest(self, state: State, moves: list[Move]) -> list[Move]:
        """The quickest forced win, or else the moves that put off a forced loss for longest."""
        ours, theirs = state.game.sides
        if state.seat in theirs:
            ours, theirs = theirs, ours
        for depth in range(1, DEEPEST + 1):
            self.goes_deeper = False
            for move in moves:
                if self.wins(ours, state, move, depth):
                    return [move]
            safe = [move for move in moves if not self.wins(theirs, state, move, depth)]
            if not safe:
                break
            moves = safe
            if len(moves) == 1 or self.effort <= 0 or not self.goes_deeper:
                break
        return moves

    def wins(self, side: tuple[int, ...], state: State, move: Move, depth: int) -> bool:
        """Whether `side` can force a win within `depth` moves, of which `move` is the first."""
        self.effort -= 1
        after = state.copy()
        after.apply(move, self.chance)
        if self.chance.streams:  # luck too rare for the survey to have met
            self.effort = 0
            return False
        if after.over:
            return bool(after.winners) and set(after.winners) <= set(side)
        if depth == 1 or self.effort <= 0:
            self.goes_deeper = True
            return False
        chooses = after.seat in side
        for reply in after.moves():
            if self.wins(side, after, reply, depth - 1) == chooses:
                return chooses
        return not chooses
