"""Every position that play can reach, each once, in flat arrays."""

from __future__ import annotations

import sys
from array import array
from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from copy import copy
from fractions import Fraction
from gc import get_referents
from typing import Any, NamedTuple

from ..engine.chance import Chance, Seeded
from ..engine.game import Game
from ..engine.keys import SAFETY_STOP
from ..engine.odds import MAX_PATHS, SURVEY_AFTER, Enumerating
from ..engine.pieces import Fixed, Move
from ..engine.state import State
from ..support.errors import EndlessError, TabletopError, TooLargeError
from .repeats import followed

MAX_BYTES = 1_400_000_000
NOBODY = -1  # the seat of a position in which nobody chooses
UNKNOWN = 0  # the position that stands for luck too unlikely to follow
NEGLIGIBLE = 1e-13  # how much of one move's luck that may be
SLICE = 400  # transitions between two reports of progress

Payoff = tuple[Fraction, ...]  # by seat
Edges = dict[tuple[int, int, int], int]  # by position, turns taken and denominator: the numerator
Policy = Callable[[State], Sequence[tuple[Move, Fraction]]]


class Ending(NamedTuple):
    payoff: Payoff
    scores: tuple[int, ...]


def payoff(state: State) -> Payoff:
    """What each seat has if the game stops here."""
    pays = state.game.played_for.payoffs(state)
    return tuple(Fraction(pay).limit_denominator(1000) for pay in pays)


def is_timed(game: Game, turns: int) -> bool:
    """Whether `max_turns` is near enough to count as a rule."""
    return game.max_turns < SAFETY_STOP or game.max_turns - turns < SAFETY_STOP // 2


class Graph:
    """Position `n` has the actions `actions(n)`, and action `a` the edges `edges(a)`.

    Positions are opened in the order found, and those from `opened` on are the frontier.
    With a `policy`, each has one action: the mixture of moves that its player makes.
    """

    def __init__(
        self,
        game: Game,
        start: State | None,
        policy: Policy | None = None,
        detail: Callable[[State], Hashable] | None = None,
        max_paths: int = MAX_PATHS,
    ) -> None:
        self.game, self.policy, self.detail, self.max_paths = game, policy, detail, max_paths
        self.first_turn = start.turns if start else 0
        self.timed = is_timed(game, self.first_turn)
        self.known: list[dict[Hashable, int]] = [{} for _ in range(game.seats)]
        self.ends: dict[Hashable, int] = {}
        self.endings: dict[int, Ending] = {}
        self.standing: dict[int, Payoff] = {}  # in a game for score, what endless play would pay
        self.seats = array("b", [NOBODY])
        self.first_action, self.first_edge = array("i", [0]), array("i", [0])
        self.targets, self.turns, self.odds = array("i"), array("i"), array("i")
        self.fractions: list[Fraction] = []  # the few different chances, to which `odds` points
        self.floats: list[float] = []
        self.arrays = True  # whether NumPy and SciPy may do its sums
        self.work = 0  # transitions made
        self._odds: dict[tuple[int, int], int] = {}
        self._waiting: deque[State | None] = deque([None])
        self._chance = Enumerating()
        self._few_paths = range(1, min(SURVEY_AFTER, max_paths))
        self._sizes = (0, 0)  # the bytes of a typical state and its key
        self._for_score = game.played_for.by_score
        self._plain = not (self.timed or detail or self._for_score)  # the state's key will do
        if start is None:
            self.root = self._add(NOBODY, None)
            self._waiting.clear()
            self.first_action.append(0)
            self._close_action(self._any_luck(game.deal, 0))
            self.first_action.append(1)
        else:
            self.root = self.place(start)

    @property
    def opened(self) -> int:
        return len(self.first_action) - 1

    @property
    def size(self) -> int:
        return len(self.seats)

    @property
    def complete(self) -> bool:
        return self.opened == self.size

    def actions(self, node: int) -> range:
        if node >= self.opened:
            return range(0)
        return range(self.first_action[node], self.first_action[node + 1])

    def edges(self, action: int) -> range:
        return range(self.first_edge[action], self.first_edge[action + 1])

    def after(self, action: int) -> Sequence[int]:
        return self.targets[self.first_edge[action] : self.first_edge[action + 1]]

    def successors(self, node: int) -> Sequence[int]:
        actions = self.actions(node)
        return self.targets[self.first_edge[actions.start] : self.first_edge[actions.stop]]

    def key(self, state: State) -> Hashable:
        if self._plain:
            return state.key()
        scores = tuple(state.scores()) if self._for_score else None
        return state.key(), self.timed and state.turns, self.detail and self.detail(state), scores

    def find(self, state: State) -> int | None:
        """The number of a position in play, if it has been met."""
        return self.known[state.seat].get(self.key(state))

    def place(self, state: State) -> int:
        """The number of a position, which joins the frontier if it is new."""
        if state.over:
            scores = tuple(state.scores()) if self.policy or self._for_score else ()
            node = self.ends.get((state.winners, scores))
            if node is None:
                node = self.ends[state.winners, scores] = self._add(NOBODY, None)
                self.endings[node] = Ending(payoff(state), scores)
            return node
        key, known = state.key() if self._plain else self.key(state), self.known[state.seat]
        try:
            node = known.get(key)
        except TypeError:
            raise TabletopError("A key must be hashable: use tuples in place of lists.") from None
        if node is None:
            node = known[key] = self._add(state.seat, state)
            if self._for_score:
                self.standing[node] = payoff(state)
            if node & (node - 1) == 0 or node % 50_000 == 0:
                self._sizes = _bytes(state), _bytes(key)
        return node

    def grow(self, size: int) -> Iterator[None]:
        """Open positions until more than `size` are known, or all are open."""
        waiting, due = self._waiting, self.work + SLICE
        while waiting and len(self.seats) <= size:
            state = waiting.popleft()
            if state is not None:
                self._open(state)
            self.first_action.append(len(self.first_edge) - 1)
            if self.work >= due:
                due = self.work + SLICE
                self._check_memory()
                yield

    def seal(self) -> None:
        """Let go of the frontier's states. It cannot grow after this."""
        self._waiting.clear()
        self._chance = None  # type: ignore[assignment]

    def following(self, choices: Sequence[int]) -> Graph:
        """The same positions, each with only the action that `choices` gives it."""
        other = copy(self)
        other.first_action, other.first_edge = array("i", [0]), array("i", [0])
        other.targets, other.odds = array("i"), array("i")
        for node in range(self.opened):
            if self.actions(node):
                edges = self.edges(choices[node])
                other.targets += self.targets[edges.start : edges.stop]
                other.odds += self.odds[edges.start : edges.stop]
                other.first_edge.append(len(other.targets))
            other.first_action.append(len(other.first_edge) - 1)
        return other

    def seems_closed(self, walks: int = 40) -> bool:
        """Whether random play keeps off the frontier, so that bounds are worth working out."""
        luck = Seeded(self.size)
        for _ in range(walks):
            node = self.root
            for _ in range(2000):
                if not (actions := self.actions(node)):
                    break
                ticket = luck.pick(1 << 30) / (1 << 30)
                for edge in self.edges(actions[luck.pick(len(actions))]):
                    node, ticket = self.targets[edge], ticket - self.floats[self.odds[edge]]
                    if ticket < 0:
                        break
            if node >= self.opened and node not in self.endings:
                return False
        return True

    def _add(self, seat: int, state: State | None) -> int:
        self.seats.append(seat)
        self._waiting.append(state)
        return len(self.seats) - 1

    def _open(self, state: State) -> None:
        moves = state.moves()
        if not moves:
            raise TabletopError("A game that is not over has no legal move. Try tt.check_game.")
        if self.policy is None:
            for move in moves:
                self._close_action(self._play(state, move))
            return
        mixed: Edges = {}
        for move, share in self.policy(state):
            for (node, turns, ways), weight in self._play(state, move).items():
                edge = node, turns, ways * share.denominator
                mixed[edge] = mixed.get(edge, 0) + weight * share.numerator
        self._close_action(mixed)

    def _play(self, state: State, move: Move) -> Edges:
        """The engine's `transitions`, written out for the usual move, which has little luck."""
        chance, place, before = self._chance, self.place, state.turns
        found: Edges = {}
        try:
            for made in self._few_paths:
                after = state.copy()
                after.apply(move, chance)
                edge = place(after), after.turns - before, chance.ways
                found[edge] = found[edge] + chance.weight if edge in found else chance.weight
                if not chance.next_path():
                    self.work += made
                    return found
        except EndlessError:
            pass
        self._chance = Enumerating()

        def play(luck: Chance) -> State:
            after = state.copy()
            after.apply(move, luck)
            return after

        return self._any_luck(play, before)

    def _any_luck(self, play: Callable[[Chance], State], before: int) -> Edges:
        held = 0

        def counted(chance: Chance) -> State:
            nonlocal held
            state = play(chance)
            held += 1
            if held % SURVEY_AFTER == 1 and held * _bytes(state) > MAX_BYTES // 2:
                raise TooLargeError("One move or deal has too many outcomes to hold in memory.")
            return state

        ends, lost = followed(counted, NEGLIGIBLE, self.max_paths)
        self.work += held
        found: Edges = {(UNKNOWN, 0, lost.denominator): lost.numerator} if lost else {}
        for state, weight, ways in ends:
            edge = self.place(state), state.turns - before, ways
            found[edge] = found.get(edge, 0) + weight
        return found

    def _close_action(self, found: Edges) -> None:
        for (node, turns, ways), weight in found.items():
            odds = self._odds.get((weight, ways))
            if odds is None:
                odds = self._odds[weight, ways] = len(self.fractions)
                self.fractions.append(Fraction(weight, ways))
                self.floats.append(weight / ways)
            self.targets.append(node)
            self.turns.append(turns)
            self.odds.append(odds)
        self.first_edge.append(len(self.targets))

    def _check_memory(self) -> None:
        state, key = self._sizes
        if len(self._waiting) * state + self.size * (key + 200) + len(self.odds) * 60 > MAX_BYTES:
            raise TooLargeError(
                f"Its first {self.size:,} positions fill the {MAX_BYTES / 1e9:g} GB that a solve "
                "may use."
            )


def _bytes(thing: Any) -> int:
    """Roughly the memory that a state or a key does not share with others."""
    seen, waiting, size = set(), [thing], 0
    while waiting:
        one = waiting.pop()
        if id(one) not in seen and not isinstance(one, Fixed | type | str) and not callable(one):
            seen.add(id(one))
            size += 0 if isinstance(one, int) and abs(one) < 256 else sys.getsizeof(one)
            waiting += get_referents(one)
    return size
