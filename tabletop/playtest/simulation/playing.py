"""Plays the games of a run by their numbers, and notes how each ended."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from ...bots.base import Bot
from ...bots.playout import play_out, seat_bots
from ...engine.chance import Seeded, derive
from ...engine.game import Game
from ...engine.match import Match
from ...engine.state import State, shares
from .failures import each_game
from .played import Played

T = TypeVar("T")


def rotated(items: Sequence[T], by: int) -> list[T]:
    return [*items[by:], *items[:by]]


def side_of(game: Game, seat: int) -> int:
    """-1 for nobody, or for an automatic seat."""
    for side, seats in enumerate(game.sides):
        if seat in seats:
            return side
    return -1


def first_seed(seed: int) -> int:
    """Game k of a run has this seed plus k."""
    return derive(seed, "games")


def play_games(game: Game, bots: Sequence[Bot], seed: int, numbers: range) -> list[Played]:
    """Games by their number in a run. A game depends on the seed and its number alone."""
    first, record = first_seed(seed), Recorder(game)
    lineups = [rotated(bots, by) for by in range(len(bots))]

    def play(number: int) -> Played:
        rotation = number % len(bots)
        state, decisions = play_out(game, lineups[rotation], first + number)
        return record(state, first + number, rotation, decisions)

    return each_game(play, numbers, first.__add__, bots)


class Recorder:
    """Makes the row of a game that has ended. Rows that end alike share their parts."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.sides = [max(0, side_of(game, seat)) for seat in range(game.seats)]
        self.endings: dict[tuple[int, ...], tuple[tuple[int, ...], tuple[float, ...]]] = {}

    def __call__(self, state: State, seed: int, rotation: int, decisions: int) -> Played:
        if state.winners not in self.endings:
            won = shares(state)[: len(self.game.sides)]
            self.endings[state.winners] = state.winners, tuple(won)
        winners, split = self.endings[state.winners]
        stats = {"turns": state.turns, **state.stats()}
        # A game that does not say who started is taken to start with its first decision.
        starter = stats["starter"] if "starter" in stats else self.game.deal(Seeded(seed)).seat
        scores, side = tuple(state.scores()), self.sides[starter]
        return Played(
            seed, rotation, winners, scores, state.unfinished, decisions, split, stats, side
        )


def play_match(game: Game, bots: Sequence[Bot], seed: int, decisions: int) -> Match:
    """A simulated game again, as a match. `bots` are by side."""
    seated, match = seat_bots(game, bots, seed), game.start(seed)
    while not match.over and len(match.steps) <= decisions:
        match.play(seated[match.state.seat].choose(match))
    return match
