"""The values of positions that lead to each other, solved in Fractions for one choice in each."""

from collections.abc import Callable, Mapping
from fractions import Fraction

from .graph import Graph

CONSTANT = -1  # in a row, in place of a position


class Equations:
    """`values` has those of the positions that are settled. Each sum costs some of `budget`."""

    def __init__(
        self,
        graph: Graph,
        values: dict[int, Fraction],
        shifts: Mapping[int, Fraction],
        budget: int,
    ) -> None:
        self.graph, self.values, self.shifts, self.budget = graph, values, shifts, budget

    def expected(self, action: int) -> Fraction:
        graph, edges = self.graph, self.graph.edges(action)
        self.budget -= len(edges)
        terms = [graph.fractions[graph.odds[e]] * self.values[graph.targets[e]] for e in edges]
        return sum(terms, self.shifts.get(action, Fraction(0)))

    def solve(self, actions: dict[int, int], endless: Callable[[int], Fraction]) -> bool:
        """Settle the positions that `actions` has a choice for. False if the budget runs out."""
        graph, values, part = self.graph, self.values, sorted(actions, reverse=True)
        rows: dict[int, dict[int, Fraction]] = {}
        for node in part:
            row = {CONSTANT: self.shifts.get(actions[node], Fraction(0))}
            for edge in graph.edges(actions[node]):
                other, p = graph.targets[edge], graph.fractions[graph.odds[edge]]
                name, term = (other, p) if other in actions else (CONSTANT, p * values[other])
                row[name] = row.get(name, 0) + term
            while (earlier := max(row)) > node:  # the part is taken from its highest number down
                share = row.pop(earlier)
                for name, term in rows[earlier].items():
                    row[name] = row.get(name, 0) + share * term
                self.budget -= 2 * len(rows[earlier])
                if self.budget < 0:
                    return False
            leaves = Fraction(1) - row.pop(node, 0)
            if leaves:
                rows[node] = {name: term / leaves for name, term in row.items()}
            else:
                rows[node] = {CONSTANT: endless(node)}
        for node in reversed(part):
            terms = [p * values[name] for name, p in rows[node].items() if name != CONSTANT]
            values[node] = sum(terms, rows[node][CONSTANT])
        return True

    def solve_best(self, part: list[int], raisers: frozenset[int]) -> bool:
        """Improve each side's choices in turn, in a part that play cannot stay in for ever."""
        graph = self.graph
        actions = {node: graph.actions(node)[0] for node in part}
        while self.budget > 0 and self.solve(actions, lambda _: Fraction(0)):
            better: dict[int, dict[int, int]] = {1: {}, -1: {}}
            for node in part:
                sign = 1 if graph.seats[node] in raisers else -1
                worth = {action: sign * self.expected(action) for action in graph.actions(node)}
                best = max(worth, key=worth.__getitem__)
                if worth[best] > worth[actions[node]]:
                    better[sign][node] = best
            if not (changes := better[-1] or better[1]):
                return True
            actions |= changes
        return False
