"""Which action to take, and the exact values that follow where Fractions are cheap."""

from fractions import Fraction

from .bounds import Bounds
from .cycles import components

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
    budget = MAX_SUMS

    def expected(action: int) -> Fraction:
        edges = graph.edges(action)
        terms = [graph.fractions[graph.odds[e]] * values[graph.targets[e]] for e in edges]
        return sum(terms[1:], terms[0])

    for part in components(range(graph.size), graph.successors):
        if not graph.actions(part[0]):
            continue
        cyclic = len(part) > 1 or part[0] in graph.successors(part[0])
        if cyclic:
            budget -= _eliminate(bounds, sorted(part, reverse=True), chosen, values, budget)
        for node in part:
            budget -= len(graph.successors(node))
            if budget < 0:
                return None
            best = max if graph.seats[node] in bounds.aim.raisers else min
            value = best(map(expected, graph.actions(node)))
            if values.setdefault(node, value) != value or value.denominator.bit_length() > MAX_BITS:
                return None
            if cyclic and abs(value - bounds.middle(node)) > bounds.error(node):
                return None
    return values


def _eliminate(
    bounds: Bounds,
    part: list[int],
    chosen: dict[int, int],
    values: dict[int, Fraction],
    budget: int,
) -> int:
    """Solve one part's equations for the chosen actions, into `values`. Returns the work done."""
    graph, constant, work = bounds.graph, -1, 0
    rows: dict[int, dict[int, Fraction]] = {}
    for node in part:
        row = {constant: Fraction(0)}
        for edge in graph.edges(choose(bounds, node, chosen)):
            other, p = graph.targets[edge], graph.fractions[graph.odds[edge]]
            name, term = (constant, p * values[other]) if other in values else (other, p)
            row[name] = row.get(name, 0) + term
        while (earlier := max(row)) > node:  # the part is taken from its highest number down
            share = row.pop(earlier)
            for name, term in rows[earlier].items():
                row[name] = row.get(name, 0) + share * term
            work += 2 * len(rows[earlier])
            if work > budget:
                return work
        leaves = Fraction(1) - row.pop(node, 0)
        rows[node] = (
            {name: term / leaves for name, term in row.items()}
            if leaves
            else {constant: bounds.endless(node)}
        )
    for node in reversed(part):
        terms = [p * values[name] for name, p in rows[node].items() if name != constant]
        values[node] = sum(terms, rows[node][constant])
    return work
