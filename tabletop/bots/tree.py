"""The search tree below the root. Its nodes are information sets, shared by all the deals."""

from __future__ import annotations

from collections.abc import Hashable
from math import sqrt
from typing import Final

from ..engine.pieces import Move
from ..engine.state import State
from .lookahead import PLACES, ROUNDING, Lookahead

RIPE: Final = 24  # visits before a node has the evidence to stray from greedy play
BRANCHES: Final = 4
PRIOR: Final = 0.25  # each move's prior, as a share of that of the move rated just above it
EXPLORATION: Final = 1.0


class Node:
    """A position as far as the moves and the scores tell, or a move made from one."""

    __slots__ = ("below", "total", "visits")

    def __init__(self) -> None:
        self.below: dict[Hashable, Node] = {}
        self.visits = 0
        self.total = 0.0  # of the chances of the seat that made the move

    def child(self, key: Hashable) -> Node:
        node = self.below.get(key)
        if node is None:
            node = self.below[key] = Node()
        return node

    def seen(self, state: State) -> Node:
        """The position that this move has led to."""
        return self.child((state.seat, state.turns, tuple(state.scores())))

    def after(self, move: Move) -> Node:
        return self.child(move.key)

    def visit(self) -> bool:
        """Count a visit to a position. True if the tree goes on below it."""
        self.visits += 1
        return self.visits > RIPE

    def record(self, chance: float) -> None:
        self.visits += 1
        self.total += chance

    def select(self, ahead: Lookahead, state: State, style: str = "") -> Move:
        """The PUCT rule, among the moves that are legal on this deal, with greedy priors."""
        moves = state.game.shortlist(state, state.moves())
        if len(moves) == 1:
            return moves[0]
        ratings = ahead.ratings(state, moves, style)
        order = sorted([(-round(ratings[at], PLACES), at) for at in range(len(moves))])[:BRANCHES]
        edges = [self.after(moves[at]) for _, at in order]
        tried = sum([edge.visits for edge in edges])
        usual = sum([edge.total for edge in edges]) / max(1, tried)
        best, most, prior = 0, -1.0, EXPLORATION * sqrt(tried + 1)
        for rank, edge in enumerate(edges):
            score = (edge.total + usual + prior) / (edge.visits + 1)
            if score > most + ROUNDING:
                best, most = rank, score
            prior *= PRIOR
        return moves[order[best][1]]
