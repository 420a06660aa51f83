"""Best play where nothing is hidden: one side raises a value, and any other lowers it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing, suppress
from fractions import Fraction
from functools import partial
from operator import add, itemgetter
from typing import Any, NamedTuple

from ..engine.chance import Seeded
from ..engine.declared.advice import is_own
from ..engine.game import Game
from ..engine.pieces import Move
from ..engine.state import State
from ..support.errors import TabletopError, TooLargeError
from .bounds import Aim, Bounds
from .choices import choose, rational
from .distribution import Number
from .graph import NEGLIGIBLE, NOBODY, UNKNOWN, Graph, Payoff, is_timed, payoff, played_on
from .repeats import AS_A_STEP, followed
from .sharing import DisagreementError, SharedGraph
from .solution import Solution
from .work import SETTLED, Limits, Work, check_settled, drawn, explore, is_open, run, squeezed

TRIAL_GAMES, TRIAL_MOVES = 8, 200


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
            worth = known.bounds.aim.worth
            line = _line({(worth(p), p[seat]) for p in pays})
            if line and all(line[1] * worth(one) == one[seat] for one in graph.shifts.values()):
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
    rules = type(start or game.new_state())
    if game.played_for.by_score and is_own(rules, "key"):  # which may leave out the scores
        best = yield from _best_play(game, start, limits, fractions, merge_scores=True)
        if best.is_settled() and best.plays_alike_at_any_score(start):
            return best
        del best
    with suppress(DisagreementError):
        best = yield from _best_play(game, start, limits, fractions)
        check_settled(best.is_settled(), best.graph, best.error)
        return best
    # Out here, nothing holds on to the positions that were listed.
    return (yield from best_play(game, start, limits._replace(jobs=1), fractions))


def _best_play(
    game: Game, start: State | None, limits: Limits, fractions: bool, merge_scores: bool = False
) -> Work[BestPlay]:
    if limits.jobs != 1 and not merge_scores:  # a worker could not tell which scores are listed
        graph: Graph = SharedGraph(game, start, limits.paths, limits.jobs)
    else:
        graph = Graph(game, start, max_paths=limits.paths, merge_scores=merge_scores)
    graph.arrays = limits.arrays

    def aim() -> Aim | None:
        if (span := payoff_range(graph, limits)) is None:
            return None
        if game.played_for.by_score and len(game.sides) == 2:
            span = span[0] - span[1], span[1] - span[0]
        return Aim(partial(lead, game), frozenset({NOBODY, *game.sides[0]}), drawn(game), span)

    with closing(graph):
        bounds = yield from explore(graph, aim(), limits)
    graph.seal()
    span, final = payoff_range(graph, limits), aim()
    if span is None or final is None:
        raise TabletopError(f"One move can roll for ever, so its scores have no bound. {AS_A_STEP}")
    bounds = bounds or (yield from squeezed(graph, final))
    first = Measure(bounds, rational(bounds, {}) if fractions else None, 0, 1)
    return BestPlay(graph, first, (yield from measures(graph, span, first)), limits)


class Prospect(NamedTuple):
    """Where a move leads: the chance of each position or final payoff, and its shift."""

    chances: frozenset[tuple[int | Payoff, Any]]
    shift: Payoff


def _plus(values: Sequence[Any], more: Sequence[Any] | None) -> list[Any]:
    return list(map(add, values, more)) if more else list(values)


class BestPlay(Solution):
    def __init__(self, graph: Graph, first: Measure, seats: list[Measure], limits: Limits) -> None:
        value = tuple(seat.value(graph.root) for seat in seats)
        error = max(seat.error(graph.root) for seat in seats)
        super().__init__(graph.game, value, error, sum(map(len, graph.known)))
        self.graph, self._first, self._seats, self._limits = graph, first, seats, limits
        self._chosen: dict[int, int] = {}
        self._other: BestPlay | None = None  # the last solve of a position that this one lacks

    def covers(self, state: State) -> bool:
        """Whether the value of each move here is known as closely as was asked."""
        graph, bounds = self.graph, self._first.bounds
        node = graph.find(state)
        if node is None or node >= graph.opened:
            return False
        if is_timed(self.game, state.turns) and not graph.timed:
            return False
        return graph.complete or bounds.doubt(node) <= 10 * self._limits.tolerance * bounds.scale

    def is_settled(self) -> bool:
        """Whether the bounds have met, as nearly as was asked."""
        graph, bounds = self.graph, self._first.bounds
        near = max(SETTLED, 10 * self._limits.tolerance) * bounds.scale
        if graph.shifts and graph.complete and self._first.exact is None:
            return all(bounds.error(node) <= near for node in range(UNKNOWN + 1, graph.size))
        return self.error <= near

    def plays_alike_at_any_score(self, start: State | None) -> bool:
        """Tries, in some games, the key's word that the scores so far make no difference."""
        graph = self.graph
        for seed in range(TRIAL_GAMES if graph.shifts else 0):
            luck = Seeded(seed)
            state = start or played_on(self.game, None, None, luck)
            for _ in range(TRIAL_MOVES):
                if state.over:
                    break
                if (node := graph.find(state)) is None:
                    return False
                if not graph.actions(node):
                    break
                moves: list[Move | None] = [None] if state.is_before_step() else [*state.moves()]
                if graph.gap(state, node):
                    prospects = {self._prospect(state, move) for move in moves}
                    if prospects != set(map(self._listed, graph.actions(node))):
                        return False
                if moves[0] and seed % 2 and self.covers(state):
                    moves = [*self._policy(state)]
                state = played_on(self.game, state, moves[luck.pick(len(moves))], luck)
        return True

    def worth(self, state: State) -> list[Number]:
        """Each seat's value in any position."""
        if state.over:
            return list(payoff(state))
        solved, node = self._at(state)
        return _plus([seat.value(node) for seat in solved._seats], solved.graph.gap(state, node))

    def after(self, state: State, move: Move) -> list[Number]:
        """Each seat's value once a move is chosen, before its luck falls."""
        solved, node = self._at(state)
        if (prospect := solved._prospect(state, move)) is None:
            raise TooLargeError(
                "Two positions with one key have different futures. See check_game."
            )
        totals = _plus(prospect.shift, solved.graph.gap(state, node))
        for to, p in prospect.chances:
            values = to if isinstance(to, tuple) else [seat.value(to) for seat in solved._seats]
            totals = _plus(totals, [p * value for value in values])
        return totals

    def _values(self, state: State) -> dict[Move, Number]:
        return {move: self.after(state, move)[state.seat] for move in state.moves()}

    def _policy(self, state: State) -> dict[Move, Number]:
        solved, node = self._at(state)
        graph, moves = solved.graph, state.moves()
        action = choose(solved._first.bounds, node, solved._chosen)
        # Positions with one key may order their moves differently, so go by where each leads.
        wanted, at = solved._listed(action), action - graph.actions(node).start
        for move in moves[at:] + moves[:at]:
            if len(moves) == 1 or solved._prospect(state, move) == wanted:
                return {move: Fraction(1)}
        values = self._values(state)
        return {max(values, key=values.__getitem__): Fraction(1)}

    def _listed(self, action: int) -> Prospect:
        graph, chances = self.graph, dict[int | Payoff, Fraction]()
        for edge in graph.edges(action):
            to = graph.targets[edge]
            name = graph.endings[to].payoff if to in graph.endings else to
            chances[name] = chances.get(name, 0) + graph.fractions[graph.odds[edge]]
        nothing = (Fraction(0),) * self.game.seats
        return Prospect(frozenset(chances.items()), graph.shifts.get(action, nothing))

    def _prospect(self, state: State, move: Move | None) -> Prospect | None:
        """As it would be listed, with the scores of `state`'s key. None if it could not be."""
        graph, node = self.graph, self.graph.find(state)
        back = [-points for points in graph.gap(state, node or UNKNOWN) or ()]
        ends, lost = followed(partial(played_on, self.game, state, move), NEGLIGIBLE)
        chances: dict[int | Payoff, Fraction] = {UNKNOWN: lost} if lost else {}
        shift: list[Any] = [Fraction(0)] * self.game.seats
        for after, weight, ways in ends:
            p, to = Fraction(weight, ways), None if after.over else graph.find(after)
            if to is None and not after.over:
                return None
            name = tuple(_plus(payoff(after), back)) if to is None else to
            chances[name] = chances.get(name, 0) + p
            if to is not None and graph.merge_scores:
                gap = _plus(graph.gap(after, to) or [0] * len(shift), back)
                shift = _plus(shift, [p * points for points in gap])
        return Prospect(frozenset(chances.items()), tuple(shift))

    def _at(self, state: State) -> tuple[BestPlay, int]:
        """A solve that has this position. One near the frontier, or never met, gets its own."""
        solved = self if self.covers(state) else self._other
        if solved is None or not (solved is self or solved.covers(state) or solved._is_root(state)):
            limits = self._limits._replace(transitions=Limits().transitions, paths=Limits().paths)
            solved = self._other = run(best_play(state.game, state, limits))
        node = solved.graph.find(state)
        assert node is not None
        return solved, node

    def _is_root(self, state: State) -> bool:
        return self.graph.find(state) == self.graph.root
