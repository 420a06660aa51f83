"""One simulation: greedy play from a sampled state, cut short by the game's own estimate."""

from collections.abc import Sequence
from typing import Final

from ..engine.chance import Chance
from ..engine.pieces import Move
from ..engine.state import State, result
from .unrated import survey

MAX_DECISIONS: Final = 5_000  # stops a simulation of a game that greedy play would never end
# Python versions differ in the last bit of a sum of floats, and that must never decide a move.
PLACES: Final = 9
ROUNDING: Final = 1e-9


def outlook(state: State) -> Sequence[float] | None:
    """Each seat's chance of winning, if the game is over or can estimate it."""
    return result(state) if state.over else state.game.estimate(state)


def quick_ratings(state: State, moves: list[Move], style: str = "") -> list[float]:
    """The greedy judgement inside a simulation, where the default `rate` would cost too much."""
    game = state.game
    return game.rate(state, moves, style) if game.writes_rate else survey(game).rate(state, moves)


def best_moves(state: State, moves: list[Move], style: str = "") -> list[Move]:
    """Those that the game's greedy judgement rates highest."""
    return moves if len(moves) == 1 else _top(moves, state.game.rate(state, moves, style))


def _top(moves: list[Move], ratings: list[float]) -> list[Move]:
    top = max(ratings) - ROUNDING
    return [moves[at] for at in range(len(moves)) if ratings[at] >= top]


def greedy_move(state: State, chance: Chance, style: str = "") -> Move:
    moves = state.moves()
    best = moves if len(moves) == 1 else _top(moves, quick_ratings(state, moves, style))
    return best[0] if len(best) == 1 else best[chance.pick(len(best), "ties")]


def play_until(state: State, chance: Chance, until: int, seat: int = -1, style: str = "") -> None:
    """Play on greedily, and `seat` in a style, until `until` turns are done or the game is."""
    for _ in range(MAX_DECISIONS):
        if state.over or state.turns >= until:
            break
        state.apply(greedy_move(state, chance, style if state.seat == seat else ""), chance)


def roll_out(state: State, chance: Chance, until: int) -> Sequence[float]:
    """Each seat's chance once `until` turns are done, or at the end if there is no estimate."""
    play_until(state, chance, until)
    if not state.game.writes_rate and outlook(state) is None:
        survey(state.game).play_on(state, chance)
        return survey(state.game).chances(state)
    for _ in range(MAX_DECISIONS):
        if (chances := outlook(state)) is not None:
            return chances
        state.apply(greedy_move(state, chance), chance)
    return result(state)


def payoffs(state: State, chance: Chance, until: int) -> Sequence[float]:
    """What each seat plays for: as `roll_out`, or the scores on that scale in a game for score."""
    game = state.game
    if not game.played_for.by_score:
        return roll_out(state, chance, until)
    if game.writes_rate:
        play_until(state, chance, game.max_turns)
    else:
        play_until(state, chance, until)
        survey(game).play_on(state, chance)
    return survey(game).scaled(state)
