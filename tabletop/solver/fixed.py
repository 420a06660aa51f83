"""`exact`: how a game goes between players whose choices are known."""

from collections.abc import Sequence
from fractions import Fraction
from math import inf
from typing import NamedTuple

from ..bots import BotLike
from ..engine.game import Game
from ..engine.state import State
from ..support.errors import TooLargeError
from ..support.markup import html
from ..support.work import Progress
from .bounds import Aim
from .distribution import TOLERANCE, Distribution, Number
from .flow import distributions
from .graph import Graph
from .open_games import measures, payoff_range
from .policies import Players, ReadMoreError
from .solution import accuracy, summary, value_rows
from .work import (
    LIMIT,
    SETTLED,
    Limits,
    Solvable,
    Work,
    check_limits,
    check_settled,
    drawn,
    explore,
    run,
    start_of,
    too_large,
)


class Exact(NamedTuple):
    """`value` and `scores` are by seat, and the truth is within `error` of each value."""

    value: tuple[Number, ...]
    error: Number
    positions: int
    turns: Distribution[int]
    scores: list[Distribution[int]]

    def _repr_html_(self) -> str:
        rows = [
            row | {"Mean score": float(scores.mean)}
            for row, scores in zip(value_rows(self.value), self.scores, strict=True)
        ]
        length = f"A game lasts {float(self.turns.mean):.3g} turns on average."
        return html("Exact play", rows, f"{length} {accuracy(self.error, self.positions)}")

    def __repr__(self) -> str:
        return f"<Exact play: {summary(self.value, self.error, self.positions)}>"


def exact(
    game: Solvable,
    bots: Sequence[BotLike],
    *,
    limit: int = LIMIT,
    tolerance: float = TOLERANCE,
    score_range: tuple[float, float] | None = None,
    progress: Progress = None,
) -> Exact:
    """What simulating for ever would find, with a bot for each seat and no rotation."""
    limits = check_limits(limit, tolerance, score_range)
    rules, start = start_of(game)
    players = Players(rules, bots)
    while True:
        try:
            return run(_count(rules, start, players, limits), progress)
        except ReadMoreError:
            continue
        except TooLargeError as error:
            refusal = too_large(rules, error, limits)
        raise refusal


def _count(game: Game, start: State | None, players: Players, limits: Limits) -> Work[Exact]:
    graph = Graph(game, start, players.policy, players.detail)
    reach_frontier = Aim(lambda _: Fraction(0), frozenset(), drawn(game), (0.0, 1.0))
    yield from explore(graph, reach_frontier, limits._replace(tolerance=limits.tolerance / 2))
    graph.seal()
    turns, scores = yield from distributions(graph)
    positions = sum(map(len, graph.known))
    span = payoff_range(graph, limits)
    if span is None:  # however unlikely the rest is, nothing says how much it pays
        return Exact(tuple(one.mean for one in scores), inf, positions, turns, scores)
    seats = yield from measures(graph, span, None)
    value = tuple(seat.value(graph.root) for seat in seats)
    error, scale = max(seat.error(graph.root) for seat in seats), seats[0].bounds.scale
    check_settled(error <= max(SETTLED, 10 * limits.tolerance) * scale, graph, error)
    return Exact(value, error, positions, turns, scores)
