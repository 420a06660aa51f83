"""The inner loop of every simulation: bots play one game, with no match around it."""

from collections.abc import Sequence
from typing import Final

from ..engine.chance import Seeded
from ..engine.game import Game
from ..engine.log import Log
from ..engine.state import State
from .base import Bot

MAX_DECISIONS: Final = 200_000  # stops a game whose turns never end


def seat_bots(game: Game, bots: Sequence[Bot], seed: int) -> list[Bot]:
    """A bot for each player's seat, given one for each side, seeded for the game `seed`."""
    seated = [bots[0]] * game.players
    for side, seats in enumerate(game.sides):
        bot = bots[side].reseeded(seed * 16 + side)
        for seat in seats:
            seated[seat] = bot
    return seated


def play_out(
    game: Game, bots: Sequence[Bot], seed: int, log: Log | None = None
) -> tuple[State, int]:
    """The final state of the game that `game.start(seed)` begins, and the decisions made."""
    seated = seat_bots(game, bots, seed)
    chance = Seeded(seed)
    state = game.deal(chance, log)
    for decisions in range(MAX_DECISIONS):
        if state.over:
            return state, decisions
        state.apply(seated[state.seat].decide(state, state.moves()), chance)
    if not state.over:
        state.over = state.unfinished = True
    return state, MAX_DECISIONS
