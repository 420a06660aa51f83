"""What every solve shares: its start, its limits, growing until the bounds meet, and progress."""

import sys
from collections.abc import Generator
from fractions import Fraction
from math import isfinite
from typing import Any, NamedTuple, TypeVar

from ..engine.declared.advice import is_own
from ..engine.game import Game
from ..engine.keys import reads_turns
from ..engine.match import Match
from ..engine.odds import MAX_PATHS
from ..engine.state import State
from ..games import load
from ..support.errors import TabletopError, TooLargeError, quote, whole_number
from ..support.work import Meter, Progress, finish
from .bounds import Aim, Bounds
from .distribution import TOLERANCE, Number, check_tolerance
from .graph import UNKNOWN, Graph, Payoff
from .repeats import AS_A_STEP

T = TypeVar("T")
Work = Generator[int, None, T]  # yields the number of positions found so far
Solvable = str | Game | type[Game] | Match

LIMIT = 2_000_000
SETTLED = 1e-6  # of the range of values: a wider error is no answer, unless it was asked for
FIRST_LOOK = 4_000  # positions, after which a graph that is still growing is first bounded


class Limits(NamedTuple):
    positions: int = LIMIT
    tolerance: float = TOLERANCE
    score_range: tuple[float, float] | None = None
    transitions: int = sys.maxsize
    paths: int = MAX_PATHS  # of one move
    arrays: bool = True
    jobs: int | None = 1  # None for every core


def check_limits(limit: Any, tolerance: Any, score_range: Any) -> Limits:
    if score_range is not None:
        try:
            least, most = map(float, score_range)
        except (TypeError, ValueError):
            least, most = 1, 0
        if not (least <= most and isfinite(most - least)):
            raise TabletopError(f"score_range must be (least, most), not {quote(score_range)}.")
        score_range = least, most
    return Limits(whole_number("limit", limit, 1, 10**9), check_tolerance(tolerance), score_range)


def start_of(what: Solvable) -> tuple[Game, State | None]:
    return (what.game, what.state) if isinstance(what, Match) else (load(what), None)


def drawn(game: Game) -> Payoff:
    """What a game that never ends pays: the same as one that is stopped."""
    rivals = len(game.rivals)
    if game.one_side:
        return tuple(Fraction(s >= game.players, max(1, rivals - 1)) for s in range(game.seats))
    return (Fraction(1, rivals),) * game.seats


def is_open(graph: Graph) -> bool:
    return not graph.complete or UNKNOWN in graph.targets


def squeezed(graph: Graph, aim: Aim) -> Work[Bounds]:
    bounds = Bounds(graph, aim)
    for _ in bounds.squeeze():
        yield graph.size
    return bounds


def explore(graph: Graph, aim: Aim | None, limits: Limits) -> Work[Bounds | None]:
    """Grow a graph until it is whole, or the frontier moves `aim` by less than the tolerance.

    In the second case it returns the bounds. With no aim, only a whole graph will do.
    """
    look, looks, found = FIRST_LOOK, 0, ""
    while True:
        for _ in graph.grow(min(look, limits.positions)):
            if graph.work > limits.transitions:
                raise TooLargeError(f"It takes over {limits.transitions:,} transitions.")
            yield graph.size
        if graph.complete:
            return None
        # Random play is no guide where only bad play goes on for ever, so look anyway at times.
        if aim and (looks in (0, 3) or graph.seems_closed()):
            bounds = yield from squeezed(graph, aim)
            gap = bounds.doubt(graph.root)
            if gap <= limits.tolerance * bounds.scale:
                return bounds
            if gap < 0.05 * bounds.scale:
                found = f" A tolerance of {2 * gap / bounds.scale:.1g} would be met."
        if graph.size > limits.positions:
            raise TooLargeError(f"It has over {limits.positions:,} positions.{found}")
        look, looks = 2 * graph.size, looks + 1


def check_settled(settled: bool, graph: Graph, error: Number) -> None:
    if settled:
        return
    found = f"{graph.game.heading()} can be solved only to within {float(error):.1g}"
    if UNKNOWN in graph.targets:
        raise TabletopError(f"{found}, as one move can roll again for ever. {AS_A_STEP}")
    raise TabletopError(
        f"{found}, as play can go round a loop too long. Give a larger tolerance, or end such a "
        "game with the option max_turns, below 1,000."
    )


def too_large(game: Game, error: TooLargeError, limits: Limits) -> TooLargeError:
    endgame = "" if game.secrets else "a match near its end, "
    advice = [f"Try smaller options, {endgame}a higher limit, or tt.simulate."]
    rules = type(game.new_state())
    if not is_own(rules, "key"):
        advice.append(
            "A key() that leaves out statistics and needless order makes fewer positions."
        )
        if reads_turns(game, rules):
            advice.append("The rules read `turns`, so each turn's positions count apart.")
    if game.played_for.by_score and limits.score_range is None:
        advice.append("If positions have no end, give score_range=(least, most) to bound the rest.")
    return TooLargeError(f"{game.heading()} is too large to solve. {error} {' '.join(advice)}")


def run(work: Work[T], progress: Progress = False) -> T:
    with Meter(progress, "positions") as meter:
        return finish(work, meter)
