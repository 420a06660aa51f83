"""Lists a large game's positions on several cores, and gets the very graph that one core would.

Workers open runs of the frontier ahead of time, each as a small graph of its own. A run that does
not come back is opened here, so a mistake in the rules is raised as it would be on one core.
"""

from __future__ import annotations

import gc
import pickle
import sys
from array import array
from collections import deque
from collections.abc import Hashable, Sequence
from concurrent.futures import Future
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, NamedTuple

from ..engine.chance import Seeded
from ..engine.declared.audit import Audit
from ..engine.game import Game
from ..engine.state import State
from ..support.errors import UnsoundError
from ..support.processes import IN_BROWSER, Pool, pack, usable_cores
from .graph import NOBODY, UNKNOWN, Ending, Graph, Payoff
from .guard import MAX_BYTES
from .parcels import Parcels

WORTH_SHARING = 250_000  # transitions, after which workers are likely to repay their start
RUN, SHORTEST_RUN = 40_000, 4_000  # transitions
RUN_BYTES = 100_000_000  # the most that a worker may grow by in one
MOST_JOBS = 8  # beyond which the parent cannot keep up
SPOT_CHECK = 200  # one position in so many is opened here as well
ENDED = -1  # in place of a seat, for a key of `Graph.ends`


class DisagreementError(Exception):
    """A worker has other rules, as when their module was changed from outside it."""


class Opened(NamedTuple):
    """A run of positions, numbered from 1, and after them all the others that they lead to."""

    keys: list[Hashable]  # of the others, as are the next two
    tables: list[int]  # the seat that each key is listed under, or ENDED
    seats: Sequence[int]
    endings: dict[int, Ending]
    standing: dict[int, Payoff]
    first_action: Sequence[int]
    first_edge: Sequence[int]
    targets: Sequence[int]
    turns: Sequence[int]
    odds: Sequence[int]
    chances: list[tuple[int, int]]  # to which `odds` points
    work: int


class Run(Graph):
    def __init__(self, game: Game, first_turn: int, max_paths: int, audit: Audit) -> None:
        start = game.new_state()
        start.turns = first_turn
        super().__init__(game, start, max_paths=max_paths)
        self._audit = audit

    def _begin(self, start: State | None) -> int:
        return UNKNOWN

    def open(self, states: list[State | None]) -> tuple[Opened, list[State | None]]:
        """Also gives the state of each of the other positions."""
        for state in states:
            if state is None:
                self._add(NOBODY, None)
            else:
                self.place(state)
        first = self.size
        if first != 1 + len(states):
            raise DisagreementError
        while self.opened < first:
            self._open_some(sys.maxsize, first)
            self._guard.check("A worker's positions", MAX_BYTES - RUN_BYTES)
        keys: list[Hashable] = [None] * self.size
        tables = [ENDED] * self.size
        for seat, known in (*enumerate(self.known), (ENDED, self.ends)):
            for key, node in known.items():
                keys[node], tables[node] = key, seat
        edges = self.first_action[2:], self.first_edge[1:], self.targets, self.turns, self.odds
        found = keys[first:], tables[first:], self.seats[first:], self.endings, self.standing
        return Opened(*found, *edges, list(self._odds), self.work), list(self._waiting)


class Opener:
    """What a process keeps between runs."""

    def __init__(self, game: Game, first_turn: int, max_paths: int) -> None:
        game.deal(Seeded(0))  # which learns what copies of a state may share
        self.plan = game, first_turn, max_paths, Audit(game)
        self.parcels = Parcels(game)

    def open(self, run: Sequence[bytes | None]) -> tuple[Opened, list[bytes | None]]:
        parcels = self.parcels
        opened, states = Run(*self.plan).open([parcels.state(one) if one else None for one in run])
        return opened, [None if state is None else parcels.packed(state) for state in states]

    def sample(self, run: Sequence[bytes | None]) -> Opened:
        return self.open(run[::SPOT_CHECK])[0]


@lru_cache(maxsize=1)
def _opener(plan: bytes) -> Opener:
    gc.set_threshold(10 * RUN)  # states are freed by their counts, so a search finds little
    return Opener(*pickle.loads(plan))


def _open_there(plan: bytes, run: list[bytes | None]) -> tuple[bytes, list[bytes | None]]:
    opener = _opener(plan)
    opened, states = opener.open(run)
    return opener.parcels.dumps((opener.sample(run), opened)), states


class Sent(NamedTuple):
    first: int
    run: list[bytes | None]
    future: Future[tuple[bytes, list[bytes | None]]]


class SharedGraph(Graph):
    """Its frontier holds a state from a worker as bytes. `close` ends the workers."""

    def __init__(self, game: Game, start: State | None, max_paths: int, jobs: int | None) -> None:
        super().__init__(game, start, max_paths=max_paths)
        self._asked, self._alone = jobs, IN_BROWSER
        self._pool: Pool | None = None
        self._sent: deque[Sent] = deque()

    @cached_property
    def _jobs(self) -> int:
        return min(self._asked or usable_cores(), MOST_JOBS)

    @cached_property
    def _here(self) -> Opener:
        return Opener(self.game, self.first_turn, self.max_paths)

    def close(self) -> None:
        if self._pool:
            self._pool.close()
        self._pool, self._alone = None, True
        self._sent.clear()

    def _advance(self, size: int) -> None:
        if not self._alone and self.work > WORTH_SHARING and self._jobs > 1:
            try:
                self._send()
                came = self._collect()
            except UnsoundError:  # the audit here may never come to the same position
                raise
            except Exception:  # whatever else went wrong there can be done, or told, here
                self.close()
                came = None
            if came:
                run, sample, opened, states = came
                if sample != self._here.sample(run):
                    raise DisagreementError
                # One core stops at `size`, and a solve should not depend on the number of cores.
                if self.size + len(states) <= size:
                    self._join(opened, states)
                    return
        self._open_some(size, self._sent[0].first if self._sent else size + 1)

    def _open(self, state: Any) -> None:
        super()._open(self._here.parcels.state(state) if type(state) is bytes else state)

    def _send(self) -> None:
        """Keep each worker a run ahead, while the frontier is wide enough."""
        parcels, each = self._here.parcels, self.work / self.opened
        while len(self._sent) < 2 * self._jobs:
            first = self._sent[-1].first + len(self._sent[-1].run) if self._sent else self.opened
            count = min(int(RUN / each) + 1, (self.size - first) // self._jobs)
            if count * each < SHORTEST_RUN:
                return
            if self._pool is None:
                self._plan = pack((self.game, self.first_turn, self.max_paths))
                self._pool = Pool(self._jobs)
            skipped = first - self.opened
            states = islice(self._waiting, skipped, skipped + count)
            run = [parcels.packed(one) if isinstance(one, State) else one for one in states]
            future = self._pool.submit(_open_there, self._plan, run)
            self._sent.append(Sent(first, run, future))

    def _collect(self) -> tuple[Any, ...] | None:
        if not self._sent or self._sent[0].first > self.opened:
            return None
        _, run, future = self._sent.popleft()
        opened, states = future.result()
        return run, *self._here.parcels.loads(opened), states

    def _join(self, run: Opened, states: list[bytes | None]) -> None:
        count, tables = len(run.first_action), [*self.known, self.ends]
        nodes = [UNKNOWN, *range(self.opened, self.opened + count)]
        for _ in range(count):
            self._waiting.popleft()
        size = self.size
        for key, table, seat, state in zip(run.keys, run.tables, run.seats, states, strict=True):
            node = tables[table].setdefault(key, size)
            if node == size:
                self.seats.append(seat)
                self._waiting.append(state)
                size += 1
            nodes.append(node)
        for node, ending in run.endings.items():
            self.endings.setdefault(nodes[node], ending)
        for node, pays in run.standing.items():
            self.standing.setdefault(nodes[node], pays)
        odds = [self._odds_of(*chance) for chance in run.chances]
        self.first_action += _raised(run.first_action, len(self.first_edge) - 1)
        self.first_edge += _raised(run.first_edge, len(self.targets))
        self.targets += _looked_up(run.targets, nodes)
        self.odds += _looked_up(run.odds, odds)
        self.turns.extend(run.turns)
        self.work += run.work


def _raised(numbers: Sequence[int], by: int) -> array[int]:
    import numpy as np

    return array("i", (np.asarray(numbers, np.intc) + by).tobytes())


def _looked_up(numbers: Sequence[int], table: list[int]) -> array[int]:
    import numpy as np

    return array("i", np.array(table, np.intc)[np.asarray(numbers)].tobytes())
