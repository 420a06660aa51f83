"""How long a game between fixed players lasts, and where it ends, by pushing its chance along."""

from collections.abc import Sequence
from typing import Any

from .bounds import ULP, wants_arrays
from .cycles import components
from .distribution import Distribution
from .graph import Graph
from .work import Work, is_open

SPENT = 1e-15  # a chance so small is not followed
MAX_STEPS = 200_000
FRACTIONS_TO = 30_000  # edges

Mass = dict[int, Any]  # the chance of being in each position


class Flow:
    def __init__(self, graph: Graph, chances: Sequence[Any]) -> None:
        self.graph, self.chances = graph, chances
        self.start: Mass = {graph.root: 1}

    def total(self, mass: Mass) -> Any:
        return sum(mass.values())

    def add(self, mass: Mass, more: Mass) -> Mass:
        return mass | {node: mass.get(node, 0) + p for node, p in more.items()}

    def stopped(self, mass: Mass) -> Mass:
        return {node: p for node, p in mass.items() if not self.graph.actions(node)}

    def step(self, mass: Mass) -> dict[int, Mass]:
        """Where the chance goes in one move, by the number of turns that the move takes."""
        graph = self.graph
        after: dict[int, Mass] = {}
        for node, p in mass.items():
            for action in graph.actions(node):
                for edge in graph.edges(action):
                    to, there = graph.targets[edge], after.setdefault(graph.turns[edge], {})
                    there[to] = there.get(to, 0) + p * self.chances[graph.odds[edge]]
        return after


def _is_finite(graph: Graph) -> bool:
    return not is_open(graph) and all(
        len(part) == 1 and part[0] not in graph.successors(part[0])
        for part in components([graph.root], graph.successors)
    )


def distributions(graph: Graph) -> Work[tuple[Distribution[int], list[Distribution[int]]]]:
    """Of the turns played, and of each seat's final score."""
    exact = len(graph.targets) <= FRACTIONS_TO and _is_finite(graph)
    flow: Any = Flow(graph, graph.fractions if exact else graph.floats)
    if wants_arrays(graph):
        from .arrays import ArrayFlow

        flow = ArrayFlow(graph)
    waiting, last, steps = {graph.first_turn: flow.start}, graph.game.max_turns, 0
    turns: Mass = {}
    ends: Mass = {}
    while waiting and steps < MAX_STEPS:
        turn, steps = min(waiting), steps + 1
        mass = waiting.pop(turn)
        stopped = flow.stopped(mass)
        for node in stopped.keys() & graph.endings.keys():
            turns[turn] = turns.get(turn, 0) + stopped[node]
            ends[node] = ends.get(node, 0) + stopped[node]
        if turn >= last:  # the game is stopped here, with scores that are not known
            if (going := flow.total(mass) - sum(stopped.values())) > SPENT:
                turns[last] = turns.get(last, 0) + going
        elif exact or flow.total(mass) > SPENT:
            for taken, after in flow.step(mass).items():
                later = turn + taken
                waiting[later] = flow.add(waiting[later], after) if later in waiting else after
        yield graph.size

    def made(chances: Mass, name: str) -> Distribution[int]:
        missing = abs(1 - sum(chances.values()))
        error = missing if exact else missing + 16 * steps * ULP
        return Distribution(dict(sorted(chances.items())), error, name)

    scores: list[Mass] = [{} for _ in range(graph.game.seats)]
    for node, p in ends.items():
        for chances, score in zip(scores, graph.endings[node].scores, strict=True):
            chances[score] = chances.get(score, 0) + p
    return made(turns, "Turns"), [made(chances, "Final score") for chances in scores]
