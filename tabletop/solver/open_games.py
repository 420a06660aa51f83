"""Best play where nothing is hidden: one side raises a value, and any other lowers it."""

from __future__ import annotations

from fractions import Fraction
from functools import partial
from operator import itemgetter

from ..engine.chance import Chance
from ..engine.game import Game
from ..engine.pieces import Move
from ..engine.state import State
from ..support.errors import TooLargeError
from .bounds import Aim, Bounds
from .choices import choose, rational
from .distribution import Number
from .graph import NEGLIGIBLE, NOBODY, UNKNOWN, Graph, Payoff, is_timed, payoff
from .repeats import followed
from .solution import Solution
from .work import Limits, Work, drawn, explore, is_open, run, squeezed


class Measure:
    """One number's value in every position, as `offset + slope * x` of what the bounds hold."""

    def __init__(
        self, bounds: Bounds, exact: dict[int, Fraction] | None, offset: Number, slope: Number
    ) -> None:
        self.bounds, self.exact, self.offset, self.slope = bounds, exact, offset, slope

    def value(self, node: int) -> Number:
        x: Number = self.bounds.middle(node) if self.exact is None else self.exact[node]
        return self.offset + self.slope * x

    def error(self, node: int) -> Number:
        return 0 if self.exact is not None else abs(float(self.slope)) * self.bounds.error(node)


def lead(game: Game, pays: Payoff) -> Fraction:
    """What the first side plays for: its share of the win, its score, or its lead in score."""
    if not game.played_for.by_score:
        return pays[0]
    first, *rest = [sum(pays[s] for s in side) / Fraction(len(side)) for side in game.sides]
    return first - sum(rest)


def payoff_range(graph: Graph, limits: Limits) -> tuple[float, float] | None:
    """The least and the most that a seat can end with, if that is known."""
    if not graph.game.played_for.by_score:
        return 0.0, 1.0
    if limits.score_range is None and not is_open(graph):
        return 0.0, 0.0  # there is no frontier to put a value on
    return limits.score_range


def measures(graph: Graph, span: tuple[float, float], first: Measure | None) -> Work[list[Measure]]:
    """Each seat's payoff in a graph that has no choices left, or whose choices `first` makes."""
    game, found = graph.game, [first] if first else []
    pays = {end.payoff for end in graph.endings.values()} | set(graph.standing.values())
    if not game.played_for.by_score:  # the frontier may hold endings that have not been met
        pays |= {drawn(game)}
        pays |= {tuple(Fraction(s in side) for s in range(game.seats)) for side in game.rivals}
    seats, chain = [], None if first else graph
    for seat in range(game.seats):
        for known in found if not game.played_for.by_score or not is_open(graph) else ():
            if line := _line({(known.bounds.aim.worth(p), p[seat]) for p in pays}):
                seats.append(Measure(known.bounds, known.exact, *line))
                break
        else:
            if chain is None:
                assert first is not None
                chosen: dict[int, int] = {}
                nodes = range(graph.opened)
                chain = graph.following(
                    [choose(first.bounds, n, chosen) if graph.actions(n) else 0 for n in nodes]
                )
            bounds = yield from squeezed(
                chain, Aim(itemgetter(seat), frozenset(), drawn(game), span)
            )
            found.append(Measure(bounds, rational(bounds, {}), 0, 1))
            seats.append(found[-1])
    return seats


def _line(points: set[tuple[Fraction, Fraction]]) -> tuple[Fraction, Fraction] | None:
    """The offset and slope of a line through all the points, if there is one."""
    (x, y), (far_x, far_y) = min(points), max(points)
    slope = (far_y - y) / (far_x - x) if far_x != x else Fraction(0)
    return (y - slope * x, slope) if all(b == y + slope * (a - x) for a, b in points) else None


def best_play(
    game: Game, start: State | None, limits: Limits, fractions: bool = True
) -> Work[BestPlay]:
    graph = Graph(game, start, max_paths=limits.paths)
    graph.arrays = limits.arrays

    def aim() -> Aim | None:
        if (span := payoff_range(graph, limits)) is None:
            return None
        if game.played_for.by_score and len(game.sides) == 2:
            span = span[0] - span[1], span[1] - span[0]
        return Aim(partial(lead, game), frozenset({NOBODY, *game.sides[0]}), drawn(game), span)

    bounds = yield from explore(graph, aim(), limits)
    graph.seal()
    span, final = payoff_range(graph, limits), aim()
    if span is None or final is None:
        raise TooLargeError("One move can roll for ever, so its scores have no bound.")
    bounds = bounds or (yield from squeezed(graph, final))
    first = Measure(bounds, rational(bounds, {}) if fractions else None, 0, 1)
    return BestPlay(graph, first, (yield from measures(graph, span, first)), limits)


class BestPlay(Solution):
    def __init__(self, graph: Graph, first: Measure, seats: list[Measure], limits: Limits) -> None:
        value = tuple(seat.value(graph.root) for seat in seats)
        error = max(seat.error(graph.root) for seat in seats)
        super().__init__(graph.game, value, error, sum(map(len, graph.known)))
        self._graph, self._first, self._seats, self._limits = graph, first, seats, limits
        self._chosen: dict[int, int] = {}
        self._other: BestPlay | None = None  # the last solve of a position that this one lacks

    def covers(self, state: State) -> bool:
        """Whether the value of each move here is known as closely as was asked."""
        graph, bounds = self._graph, self._first.bounds
        node = graph.find(state)
        if node is None or node >= graph.opened:
            return False
        if is_timed(self.game, state.turns) and not graph.timed:
            return False
        return graph.complete or bounds.doubt(node) <= 10 * self._limits.tolerance * bounds.scale

    def worth(self, state: State) -> list[Number]:
        """Each seat's value in any position."""
        if state.over:
            return list(payoff(state))
        solved, node = self._at(state)
        return [seat.value(node) for seat in solved._seats]

    def after(self, state: State, move: Move) -> list[Number]:
        """Each seat's value once a move is chosen, before its luck falls."""
        solved, _ = self._at(state)
        totals: list[Number] = [Fraction(0)] * self.game.seats
        for to, p in solved._reached(state, move):
            values = to if isinstance(to, tuple) else [seat.value(to) for seat in solved._seats]
            totals = [total + p * value for total, value in zip(totals, values, strict=True)]
        return totals

    def _values(self, state: State) -> dict[Move, Number]:
        return {move: self.after(state, move)[state.seat] for move in state.moves()}

    def _policy(self, state: State) -> dict[Move, Number]:
        solved, node = self._at(state)
        graph, moves = solved._graph, state.moves()
        action = choose(solved._first.bounds, node, solved._chosen)
        # Positions with one key may order their moves differently, so go by where each leads.
        wanted: dict[int | Payoff, Fraction] = {}
        for edge in graph.edges(action):
            to = graph.targets[edge]
            name = graph.endings[to].payoff if to in graph.endings else to
            wanted[name] = wanted.get(name, 0) + graph.fractions[graph.odds[edge]]
        at = action - graph.actions(node).start
        for move in moves[at:] + moves[:at]:
            if len(moves) == 1 or dict(solved._reached(state, move)) == wanted:
                return {move: Fraction(1)}
        values = self._values(state)
        return {max(values, key=values.__getitem__): Fraction(1)}

    def _reached(self, state: State, move: Move) -> list[tuple[int | Payoff, Fraction]]:
        def play(chance: Chance) -> State:
            after = state.copy()
            after.apply(move, chance)
            return after

        ends, lost = followed(play, NEGLIGIBLE)
        found: dict[int | Payoff, Fraction] = {UNKNOWN: lost} if lost else {}
        for after, weight, ways in ends:
            to = payoff(after) if after.over else self._graph.find(after)
            if to is None:
                raise TooLargeError(
                    "Two positions with one key have different futures. See check_game."
                )
            found[to] = found.get(to, 0) + Fraction(weight, ways)
        return list(found.items())

    def _at(self, state: State) -> tuple[BestPlay, int]:
        """A solve that has this position. One near the frontier, or never met, gets its own."""
        solved = self if self.covers(state) else self._other
        if solved is None or not (solved is self or solved.covers(state) or solved._is_root(state)):
            limits = self._limits._replace(transitions=Limits().transitions, paths=Limits().paths)
            solved = self._other = run(best_play(state.game, state, limits))
        node = solved._graph.find(state)
        assert node is not None
        return solved, node

    def _is_root(self, state: State) -> bool:
        return self._graph.find(state) == self._graph.root
