"""One simulation: greedy play from a sampled state, cut short by the game's own estimate."""

from collections.abc import Sequence
from typing import Final

from ..engine.chance import Chance
from ..engine.pieces import Move
from ..engine.state import State

MAX_DECISIONS: Final = 5_000  # stops a simulation of a game that greedy play would never end
# Python versions differ in the last bit of a sum of floats, and that must never decide a move.
PLACES: Final = 9
ROUNDING: Final = 1e-9


def result(state: State) -> list[float]:
    """Each seat's share of the win as things stand. Team-mates each hold their side's share."""
    game = state.game
    winners = state.winners or tuple(range(game.seats))
    shares = [0.0] * game.seats
    sides = [*game.sides, *[(seat,) for seat in range(game.players, game.seats)]]
    won = [side for side in sides if any(seat in winners for seat in side)]
    for side in won:
        for seat in side:
            shares[seat] = 1 / len(won)
    return shares


def outlook(state: State) -> Sequence[float] | None:
    """Each seat's chance of winning, if the game is over or can estimate it."""
    return result(state) if state.over else state.game.estimate(state)


def best_moves(state: State, moves: list[Move], style: str = "") -> list[Move]:
    """Those that the game's greedy judgement rates highest."""
    if len(moves) == 1:
        return moves
    ratings = state.game.rate(state, moves, style)
    top = max(ratings) - ROUNDING
    return [moves[at] for at in range(len(moves)) if ratings[at] >= top]


def greedy_move(state: State, chance: Chance) -> Move:
    best = best_moves(state, state.moves())
    return best[0] if len(best) == 1 else best[chance.pick(len(best), "ties")]


def roll_out(state: State, chance: Chance, until: int) -> Sequence[float]:
    """Play on greedily until `until` turns are done, or to the end if there is no estimate."""
    for _ in range(MAX_DECISIONS):
        if state.over:
            break
        if state.turns >= until:
            chances = state.game.estimate(state)
            if chances is not None:
                return chances
        state.apply(greedy_move(state, chance), chance)
    return outlook(state) or result(state)
