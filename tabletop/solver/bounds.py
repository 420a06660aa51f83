"""A lower and an upper bound on each position's value, squeezed together (interval iteration).

Both hold at every step, so the error is known even if the frontier is never reached.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from importlib.util import find_spec
from operator import mul
from typing import Any, NamedTuple

from .cycles import components, end_components
from .equations import Equations
from .graph import UNKNOWN, Graph, Payoff

ARRAYS_FROM = 40_000  # edges, from which NumPy repays the time that it takes to load
STILL = 1e-14  # of the range of values: a smaller change is none
MAX_SWEEPS = 200_000
SLOW = 100  # sweeps, after which a small part is solved as equations
SMALL, MAX_SUMS = 400, 100_000
REACH = 64  # how many of its largest shift a position is taken to be from the others, at most
ULP = 2.0**-52


class Aim(NamedTuple):
    """What is being measured, and who wants it high. The other seats want it low."""

    worth: Callable[[Payoff], Fraction]
    raisers: frozenset[int]
    endless: Payoff  # what play that never ends pays, unless it is for score
    frontier: tuple[float, float]  # the least and most that an unopened position can be worth


def wants_arrays(graph: Graph) -> bool:
    return graph.arrays and len(graph.targets) >= ARRAYS_FROM and find_spec("scipy") is not None


class Bounds:
    def __init__(self, graph: Graph, aim: Aim) -> None:
        self.graph, self.aim = graph, aim
        ends = {node: float(aim.worth(end.payoff)) for node, end in graph.endings.items()}
        stops = [float(aim.worth(one)) for one in {aim.endless, *graph.standing.values()}]
        every = [*ends.values(), *stops, *aim.frontier]
        least, most = min(every), max(every)
        self.scale = max(abs(least), abs(most), 1.0)
        self.exact_shifts = {action: aim.worth(shift) for action, shift in graph.shifts.items()}
        self.shifts = {action: float(shift) for action, shift in self.exact_shifts.items() if shift}
        # With shifts no bounds are known. If these are too tight, the two will not meet.
        reach = REACH * max(map(abs, self.shifts.values()), default=0.0)
        frontier = graph.size - graph.opened
        self.low: Any = [least - reach] * graph.opened + [least] * frontier
        self.high: Any = [most + reach] * graph.opened + [most] * frontier
        self.low[UNKNOWN], self.high[UNKNOWN] = least, most
        for node, value in ends.items():
            self.low[node] = self.high[node] = value
        self.part: Any = [-1] * graph.size  # positions that can lead to each other share one
        self.sweeps = 0  # of the longest chain of sums, for the rounding error
        self.widest = 1

    @property
    def rounding(self) -> float:
        return (self.sweeps + 1) * (self.widest + 2) * ULP * self.scale

    def middle(self, node: int) -> float:
        return float(self.low[node] + self.high[node]) / 2

    def error(self, node: int) -> float:
        return abs(float(self.high[node] - self.low[node])) / 2 + self.rounding

    def doubt(self, node: int) -> float:
        """The largest error in the value of any of a position's moves."""
        low, high, actions = self.low, self.high, self.graph.actions(node)
        widths = [self.expected(high, a) - self.expected(low, a) for a in actions]
        return float(max([*widths, high[node] - low[node]])) / 2

    def endless(self, node: int) -> Fraction:
        return self.aim.worth(self.graph.standing.get(node, self.aim.endless))

    def expected(self, values: Sequence[float], action: int) -> float:
        graph = self.graph
        terms = [
            graph.floats[graph.odds[e]] * values[graph.targets[e]] for e in graph.edges(action)
        ]
        return sum(terms, self.shifts.get(action, 0.0))

    def squeeze(self) -> Iterator[None]:
        graph = self.graph
        if wants_arrays(graph):
            from .arrays import squeeze

            yield from squeeze(self)
            return
        depth = [0] * graph.size
        for number, part in enumerate(components(range(graph.opened), graph.successors)):
            for node in part:
                self.part[node] = number
            if graph.actions(part[0]):
                sweeps = yield from self._squeeze_part(sorted(part, reverse=True))
                sweeps += max([depth[other] for node in part for other in graph.successors(node)])
                self.sweeps = max(self.sweeps, sweeps)
                for node in part:
                    depth[node] = sweeps
            if number % 500 == 0:
                yield

    def _squeeze_part(self, part: list[int]) -> Any:
        graph, low, high = self.graph, self.low, self.high
        rows, shift = [], self.shifts.get
        for node in part:
            actions = [
                (
                    graph.after(a),
                    [graph.floats[graph.odds[e]] for e in graph.edges(a)],
                    shift(a, 0.0),
                )
                for a in graph.actions(node)
            ]
            self.widest = max(self.widest, *[len(odds) for _, odds, _ in actions])
            rows.append((node, max if graph.seats[node] in self.aim.raisers else min, actions))
        cyclic = len(part) > 1 or part[0] in graph.successors(part[0])
        lows, highs, work = low.__getitem__, high.__getitem__, 0
        for sweep in range(1, MAX_SWEEPS):
            moved = 0.0
            for node, best, actions in rows:
                least = best([sum(map(mul, odds, map(lows, to)), s) for to, odds, s in actions])
                most = best([sum(map(mul, odds, map(highs, to)), s) for to, odds, s in actions])
                if least > low[node]:
                    moved, low[node] = max(moved, least - low[node]), least
                if most < high[node]:
                    moved, high[node] = max(moved, high[node] - most), most
            if not cyclic or (self.is_still(moved, sweep) and not self.unstick(part, moved)):
                break
            if sweep == SLOW and len(part) <= SMALL and self._solve_part(part):
                break
            if (work := work + len(rows)) > 2000:
                work = 0
                yield
        return sweep * min(len(part), 64)

    def _solve_part(self, part: list[int]) -> bool:
        """Sweeps are slow where play seldom leaves a loop, as in rolling eight sixes running."""
        graph = self.graph
        if any(end_components(graph, {node: list(graph.actions(node)) for node in part})):
            return False
        for bound in (self.low, self.high):
            values = {to: Fraction(bound[to]) for node in part for to in graph.successors(node)}
            equations = Equations(graph, values, self.exact_shifts, MAX_SUMS)
            if not equations.solve_best(part, self.aim.raisers):
                return False
            for node in part:
                bound[node] = float(values[node])
        return True

    def is_still(self, moved: float, sweep: int) -> bool:
        """Whether to look for endless play: when nothing moves, and now and then in case."""
        return moved <= STILL * self.scale or sweep % 1024 == 0

    def unstick(self, nodes: Sequence[int], moved: float) -> bool:
        """Tighten bounds that only hold each other up. Returns whether to go on sweeping.

        Where one side can keep play in a set of positions, the other gets no more than its best
        way out, or what endless play pays.
        """
        graph, still = self.graph, STILL * self.scale
        loose = [n for n in nodes if self.high[n] - self.low[n] > 1000 * still]
        for sign, bound, other in ((1, self.high, self.low), (-1, self.low, self.high)):
            leavers = {n for n in loose if (graph.seats[n] in self.aim.raisers) == (sign > 0)}
            allowed = {node: list(graph.actions(node)) for node in loose}
            for node in loose:
                if node not in leavers and len(allowed[node]) > 1:
                    worth = {a: sign * self.expected(other, a) for a in allowed[node]}
                    best = min(worth.values())
                    allowed[node] = [a for a in worth if worth[a] <= best + 100 * still]
            free = {n: [a for a in allowed[n] if a not in self.shifts] for n in allowed}
            for trap in end_components(graph, free):
                ways = [sign * float(self.endless(node)) for node in trap]
                for node in trap & leavers:
                    staying = [a for a in free[node] if trap.issuperset(graph.after(a))]
                    exits = [a for a in allowed[node] if a not in staying]
                    ways += [sign * self.expected(bound, action) for action in exits]
                most = max(ways)
                for node in trap:
                    if sign * bound[node] > most:
                        moved, bound[node] = max(moved, sign * bound[node] - most), sign * most
        return moved > still
