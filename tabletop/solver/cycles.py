"""The parts of a graph in which play can come round again."""

from collections.abc import Callable, Iterable, Iterator

from .graph import Graph


def components(
    nodes: Iterable[int], successors: Callable[[int], Iterable[int]]
) -> Iterator[list[int]]:
    """The strongly connected parts, each after all that it leads to (Tarjan's method)."""
    done = 1 << 62
    low: dict[int, int] = {}
    stack: list[int] = []
    for root in nodes:
        if root in low:
            continue
        low[root] = len(low)
        calls = [(root, low[root], len(stack), iter(successors(root)))]
        stack.append(root)
        while calls:
            node, number, height, rest = calls[-1]
            for other in rest:
                if other not in low:
                    low[other] = len(low)
                    calls.append((other, low[other], len(stack), iter(successors(other))))
                    stack.append(other)
                    break
                if low[other] < low[node]:
                    low[node] = low[other]
            else:
                calls.pop()
                if low[node] == number:
                    part = stack[height:]
                    del stack[height:]
                    for member in part:
                        low[member] = done
                    yield part
                elif low[node] < low[calls[-1][0]]:
                    low[calls[-1][0]] = low[node]


def end_components(graph: Graph, allowed: dict[int, list[int]]) -> Iterator[set[int]]:
    """The largest sets of positions that the `allowed` actions can keep play in for ever."""
    waiting = [set(allowed)]
    while waiting:
        inside = waiting.pop()
        size, leads = -1, {}
        while size != len(inside):
            size = len(inside)
            for node in sorted(inside, reverse=True):
                staying = [a for a in allowed[node] if inside.issuperset(graph.after(a))]
                leads[node] = [other for action in staying for other in graph.after(action)]
                if not staying:
                    inside.remove(node)
        parts = [set(part) for part in components(inside, leads.__getitem__)]
        if len(parts) == 1:
            yield inside
        else:
            waiting += parts
