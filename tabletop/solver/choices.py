"""Which action to take, and the exact values that follow where Fractions are cheap."""

from fractions import Fraction

from .bounds import Bounds
from .cycles import components
from .equations import Equations

MAX_POSITIONS = 30_000
MAX_SUMS = 150_000
MAX_BITS = 1_500


def best_actions(bounds: Bounds, node: int) -> list[int]:
    """Those that secure the most, by the bound that the mover can count on."""
    graph = bounds.graph
    actions = graph.actions(node)
    if len(actions) < 2:
        return list(actions)
    sign, sure = (1, bounds.low) if graph.seats[node] in bounds.aim.raisers else (-1, bounds.high)
    worth = [sign * bounds.expected(sure, action) for action in actions]
    least = max(worth) - 1e-12 * bounds.scale
    return [action for action, value in zip(actions, worth, strict=True) if value >= least]


def choose(bounds: Bounds, node: int, chosen: dict[int, int]) -> int:
    """A best action that gets on with the game: of equal ones, some may go round for ever."""
    if node in chosen:
        return chosen[node]
    graph, part, raisers = bounds.graph, bounds.part, bounds.aim.raisers
    first = best_actions(bounds, node)
    if len(first) == 1:
        return first[0]
    best, waiting = {node: first}, [node]
    while waiting:
        for action in best[waiting.pop()]:
            for other in graph.after(action):
                if part[other] == part[node] and other not in best:
                    best[other] = best_actions(bounds, other)
                    waiting.append(other)
    side = graph.seats[node] in raisers
    stuck, size = set(best), -1
    while size != len(stuck):
        size = len(stuck)
        for one in sorted(stuck, reverse=True):
            onward = [a for a in best[one] if not stuck.issuperset(graph.after(a))]
            mine = (graph.seats[one] in raisers) == side
            if onward and mine:
                chosen.setdefault(one, onward[0])
            if onward and (mine or len(onward) == len(best[one])):
                stuck.remove(one)
    return chosen.setdefault(node, first[0])


def rational(bounds: Bounds, chosen: dict[int, int]) -> dict[int, Fraction] | None:
    """Each position's exact value, or None if that is dear or no best play can be proved."""
    graph = bounds.graph
    if not graph.complete or graph.size > MAX_POSITIONS or 0 in graph.targets:
        return None
    values = {node: bounds.aim.worth(end.payoff) for node, end in graph.endings.items()}
    equations = Equations(graph, values, bounds.exact_shifts, MAX_SUMS)
    for part in components(range(graph.size), graph.successors):
        if not graph.actions(part[0]):
            continue
        cyclic = len(part) > 1 or part[0] in graph.successors(part[0])
        if cyclic:
            actions = {node: choose(bounds, node, chosen) for node in sorted(part, reverse=True)}
            if not equations.solve(actions, bounds.endless):
                return None
        for node in part:
            best = max if graph.seats[node] in bounds.aim.raisers else min
            value = best(map(equations.expected, graph.actions(node)))
            if equations.budget < 0 or value.denominator.bit_length() > MAX_BITS:
                return None
            if values.setdefault(node, value) != value:
                return None
            if cyclic and abs(value - bounds.middle(node)) > bounds.error(node):
                return None
    return values
