"""The sums of bounds.py and flow.py again, in NumPy and SciPy, for a large graph."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import connected_components

from .graph import Graph

if TYPE_CHECKING:
    from .bounds import Bounds

MAX_SWEEPS = 200_000


def _layout(graph: Graph) -> tuple[Any, Any, Any, Any]:
    """Each position's first action, each action's first edge, and each edge's end and chance."""
    first_action = np.pad(np.array(graph.first_action), (0, graph.size - graph.opened), "edge")
    chances = np.array(graph.floats)[np.array(graph.odds)]
    return first_action, np.array(graph.first_edge), np.array(graph.targets), chances


def _levels(links: Any) -> tuple[Any, Any]:
    """Each position's strongly connected part, and a level above those of all that it leads to."""
    count, part = connected_components(links, connection="strong")
    tails, heads = np.repeat(part, np.diff(links.indptr)), part[links.indices]
    out = tails != heads
    before = csr_matrix((np.ones(out.sum(), bool), (heads[out], tails[out])), (count, count))
    left = np.bincount(before.indices, minlength=count)
    level, ready, height = np.zeros(count, np.int32), np.flatnonzero(left == 0), 0
    while len(ready):
        level[ready], height = height, height + 1
        parents, times = np.unique(before[ready].indices, return_counts=True)
        left[parents] -= times
        ready = parents[left[parents] == 0]
    return part, level[part]


def squeeze(bounds: Bounds) -> Iterator[None]:
    """Sweep all the parts of one level together, from the end of the game back."""
    graph = bounds.graph
    first_action, first_edge, targets, chances = _layout(graph)
    moves = csr_matrix((chances, targets, first_edge), (len(first_edge) - 1, graph.size))
    links = csr_matrix((chances, targets, first_edge[first_action]), (graph.size,) * 2, copy=True)
    links.sum_duplicates()
    bounds.part, level = _levels(links)
    del links
    yield
    both = np.array([bounds.low, bounds.high])
    bounds.low, bounds.high = both
    bounds.widest = int(np.diff(first_edge).max())
    signs = np.where(np.isin(np.array(graph.seats), list(bounds.aim.raisers)), 1.0, -1.0)
    counts = np.diff(first_action)
    order = np.flatnonzero(counts)
    order = order[np.argsort(level[order], kind="stable")]
    shifts = np.zeros(len(first_edge) - 1)
    shifts[list(bounds.shifts)] = list(bounds.shifts.values())
    place = np.full(graph.size, -1)
    for nodes in np.split(order, np.flatnonzero(np.diff(level[order])) + 1):
        widths, sign = counts[nodes], signs[nodes]
        starts = np.cumsum(widths) - widths
        actions = np.repeat(first_action[nodes] - starts, widths) + np.arange(widths.sum())
        rows = moves[actions]
        rows.data *= np.repeat(
            np.repeat(sign, widths), np.diff(rows.indptr)
        )  # so all take the most
        place[nodes] = np.arange(len(nodes))
        within = place[rows.indices] >= 0
        kept = np.concatenate([[0], np.cumsum(within)])[rows.indptr]
        shape = rows.shape[0], len(nodes)
        inner = csr_matrix((rows.data[within], place[rows.indices[within]], kept), shape)
        place[nodes] = -1
        rows.data[within] = 0
        outer = [rows @ bound + shifts[actions] * np.repeat(sign, widths) for bound in both]
        few = widths.max() <= 4  # then a few passes beat reduceat
        nth = [starts + np.minimum(n, widths - 1) for n in range(widths.max() if few else 0)]
        now = [bound[nodes] for bound in both]
        for sweep in range(1, MAX_SWEEPS):
            moved = 0.0
            for at, tighter in enumerate((np.maximum, np.minimum)):
                worth = inner @ now[at] + outer[at]
                if few:
                    best = worth[nth[0]]
                    for others in nth[1:]:
                        np.maximum(best, worth[others], out=best)
                else:
                    best = np.maximum.reduceat(worth, starts)
                best = tighter(best * sign, now[at])
                moved, now[at] = max(moved, float(np.abs(best - now[at]).max())), best
            if not inner.nnz or bounds.is_still(moved, sweep):
                both[:, nodes] = now
                cycling = np.add.reduceat(np.diff(kept), starts) > 0
                loose = nodes[cycling & (now[1] - now[0] > 1e-10 * bounds.scale)]
                if not inner.nnz or not bounds.unstick(loose.tolist(), moved):
                    break
                now = [bound[nodes] for bound in both]
            if sweep % 32 == 0:
                yield
        both[:, nodes] = now
        bounds.sweeps += sweep
        yield


class ArrayFlow:
    """Moves the chance of being in each position on by one move. See `flow.Flow`."""

    def __init__(self, graph: Graph) -> None:
        first_action, first_edge, targets, chances = _layout(graph)
        tails = np.repeat(np.arange(graph.size), np.diff(first_edge[first_action]))
        turns, shape = np.array(graph.turns), (graph.size, graph.size)
        self.steps = {
            int(n): csr_matrix(
                (chances[turns == n], (targets[turns == n], tails[turns == n])), shape
            )
            for n in np.unique(turns)
        }
        self.stops = np.flatnonzero(np.diff(first_action) == 0)
        self.start = np.zeros(graph.size)
        self.start[graph.root] = 1

    def total(self, mass: Any) -> float:
        return float(mass.sum())

    def add(self, mass: Any, more: Any) -> Any:
        return mass + more

    def stopped(self, mass: Any) -> dict[int, float]:
        nodes = self.stops[mass[self.stops] > 0]
        return dict(zip(nodes.tolist(), mass[nodes].tolist(), strict=True))

    def step(self, mass: Any) -> dict[int, Any]:
        return {turns: matrix @ mass for turns, matrix in self.steps.items()}
