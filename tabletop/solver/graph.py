"""Every position that play can reach, each once, in flat arrays."""

from __future__ import annotations

from array import array
from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from copy import copy
from fractions import Fraction
from functools import lru_cache, partial
from operator import sub
from typing import Any, NamedTuple

from ..engine.chance import Chance, Seeded
from ..engine.declared.audit import Audit
from ..engine.game import Game
from ..engine.keys import SAFETY_STOP
from ..engine.odds import MAX_PATHS, SURVEY_AFTER, Enumerating
from ..engine.pieces import Move
from ..engine.state import State
from ..support.errors import EndlessError, TabletopError
from .guard import Guard
from .repeats import followed

NOBODY = -1  # the seat of a position in which nobody chooses
UNKNOWN = 0  # the position that stands for luck too unlikely to follow
NEGLIGIBLE = 1e-13  # how much of one move's luck that may be
SLICE = 400  # transitions between two reports of progress

Payoff = tuple[Fraction, ...]  # by seat
Gap = tuple[int, ...] | None  # by seat: how far some scores are above those listed for their key
Edges = dict[tuple[int, int, int, Gap], int]  # by position, turns taken, denominator: the numerator
Policy = Callable[[State], Sequence[tuple[Move, Fraction]]]


class Ending(NamedTuple):
    payoff: Payoff
    scores: tuple[int, ...]


def payoff(state: State) -> Payoff:
    """What each seat has if the game stops here."""
    return _in_fractions(tuple(state.game.played_for.payoffs(state)))


@lru_cache(maxsize=4096)
def _in_fractions(pays: tuple[float, ...]) -> Payoff:
    return tuple(Fraction(pay).limit_denominator(1000) for pay in pays)


def played_on(game: Game, state: State | None, move: Move | None, chance: Chance) -> State:
    """After the deal, a move or else the step that is due, and before any further step."""
    after = game.new_state() if state is None else state.copy()
    after.stepwise = True
    if state is None:
        after.setup(chance)
    elif move is None:
        after.take_due_step(chance)
    else:
        after.apply(move, chance)
    return after


def is_timed(game: Game, turns: int) -> bool:
    """Whether `max_turns` is near enough to count as a rule."""
    return game.max_turns < SAFETY_STOP or game.max_turns - turns < SAFETY_STOP // 2


class Graph:
    """Position `n` has the actions `actions(n)`, and action `a` the edges `edges(a)`.

    Positions are opened in the order found, and those from `opened` on are the frontier.
    With a `policy`, each has one action: the mixture of moves that its player makes. So has the
    deal, and each step of a move.

    With `merge_scores`, one position stands for all that differ only in score, and has the scores
    of the first that was met. `shifts` then has what an action gains beyond that, on average.
    """

    def __init__(
        self,
        game: Game,
        start: State | None,
        policy: Policy | None = None,
        detail: Callable[[State], Hashable] | None = None,
        max_paths: int = MAX_PATHS,
        merge_scores: bool = False,
    ) -> None:
        self.game, self.policy, self.detail, self.max_paths = game, policy, detail, max_paths
        self.first_turn = start.turns if start else 0
        self.timed = is_timed(game, self.first_turn)
        self.known: list[dict[Hashable, int]] = [{} for _ in range(game.seats)]
        self.ends: dict[Hashable, int] = {}
        self.endings: dict[int, Ending] = {}
        self.standing: dict[int, Payoff] = {}  # in a game for score, what endless play would pay
        self.merge_scores = merge_scores
        self.shifts: dict[int, Payoff] = {}
        self.seats = array("b", [NOBODY])
        self.first_action, self.first_edge = array("i", [0]), array("i", [0])
        self.targets, self.turns, self.odds = array("i"), array("i"), array("i")
        self.fractions: list[Fraction] = []  # the few different chances, to which `odds` points
        self.floats: list[float] = []
        self.arrays = True  # whether NumPy and SciPy may do its sums
        self.work = 0  # transitions made
        self._odds: dict[tuple[int, int], int] = {}
        self._waiting: deque[Any] = deque([None])
        self._chance = Enumerating()
        self._few_paths = range(1, min(SURVEY_AFTER, max_paths))
        self._guard, self._audit = Guard(), Audit(game)
        self._scores: dict[int, Sequence[int]] = {}
        self._for_score = game.played_for.by_score
        self._scores_count = self._for_score and not merge_scores
        self._plain = not (self.timed or detail or self._scores_count)  # the state's key will do
        self.root = self._begin(start)

    def _begin(self, start: State | None) -> int:
        if start is not None:
            return self.place(start)
        deal = self._add(NOBODY, None)
        self._waiting.clear()
        self.first_action.append(0)
        self._close_action(self._any_luck(None, None))
        self.first_action.append(1)
        return deal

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
        scores = tuple(state.scores()) if self._scores_count else None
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
            seat = NOBODY if state.is_before_step() else state.seat
            node = known[key] = self._add(seat, state)
            if self._for_score:
                self.standing[node] = payoff(state)
            if self.merge_scores:
                self._scores[node] = tuple(state.scores())
        return node

    def gap(self, state: State, node: int) -> Gap:
        if node not in self._scores:
            return None
        gap = tuple(map(sub, state.scores(), self._scores[node]))
        return gap if any(gap) else None

    def grow(self, size: int) -> Iterator[None]:
        """Open positions until more than `size` are known, or all are open."""
        while self._waiting and self.size <= size:
            self._guard.resume()
            self._advance(size)
            self._check()
            yield

    def close(self) -> None:
        """Called once it has stopped growing, for whatever reason."""

    def _advance(self, size: int) -> None:
        self._open_some(size, size + 1)

    def _open_some(self, size: int, until: int) -> None:
        """A slice of the positions before `until`, unless more than `size` come to be known."""
        waiting, due = self._waiting, self.work + SLICE
        for _ in range(until - self.opened):
            state = waiting.popleft()
            if state is not None:
                self._open(state)
            self.first_action.append(len(self.first_edge) - 1)
            if self.work >= due or not waiting or len(self.seats) > size:
                return

    def _check(self) -> None:
        sums = 60 * len(self.odds) + 100 * self.size  # the bytes that finding the values will take
        self._guard.check(f"Its first {self.size:,} positions", sums)

    def seal(self) -> None:
        """Let go of the frontier's states. It cannot grow after this."""
        self._waiting.clear()
        del self._chance, self._guard, self._audit

    def following(self, choices: Sequence[int]) -> Graph:
        """The same positions, each with only the action that `choices` gives it."""
        other = copy(self)
        other.first_action, other.first_edge = array("i", [0]), array("i", [0])
        other.targets, other.odds = array("i"), array("i")
        other.shifts = {}
        for node in range(self.opened):
            if self.actions(node):
                if choices[node] in self.shifts:
                    other.shifts[len(other.first_edge) - 1] = self.shifts[choices[node]]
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
        if state.is_before_step():
            self._close_action(self._play(state, None))
            return
        moves = state.moves()
        if not moves:
            raise TabletopError("A game that is not over has no legal move. Try tt.check_game.")
        self._audit.meet(state, moves)
        if self.policy is None:
            for move in moves:
                self._close_action(self._play(state, move))
            return
        mixed: Edges = {}
        for move, share in self.policy(state):
            for (node, turns, ways, gap), weight in self._play(state, move).items():
                edge = node, turns, ways * share.denominator, gap
                mixed[edge] = mixed.get(edge, 0) + weight * share.numerator
        self._close_action(mixed)

    def _play(self, state: State, move: Move | None) -> Edges:
        """`_any_luck`, written out for the usual move, which has little luck."""
        chance, place, merges = self._chance, self.place, self.merge_scores
        found: Edges = {}
        try:
            for made in self._few_paths:
                after = state.copy()
                after.stepwise = True
                if move is None:
                    after.take_due_step(chance)
                else:
                    after.apply(move, chance)
                node = place(after)
                gap = self.gap(after, node) if merges else None
                edge = node, after.turns - state.turns, chance.ways, gap
                found[edge] = found[edge] + chance.weight if edge in found else chance.weight
                if not chance.next_path():
                    self.work += made
                    return found
        except EndlessError:
            pass
        self._chance = Enumerating()
        return self._any_luck(state, move)

    def _any_luck(self, state: State | None, move: Move | None) -> Edges:
        play = partial(played_on, self.game, state, move)

        def counted(chance: Chance) -> State:
            self.work += 1
            if self.work % SLICE == 0:
                self._guard.check("The outcomes of one move or deal")
            return play(chance)

        ends, lost = followed(counted, NEGLIGIBLE, self.max_paths)
        found: Edges = {(UNKNOWN, 0, lost.denominator, None): lost.numerator} if lost else {}
        for after, weight, ways in ends:
            node, turns = self.place(after), after.turns - (state.turns if state else 0)
            edge = node, turns, ways, self.gap(after, node)
            found[edge] = found.get(edge, 0) + weight
        return found

    def _close_action(self, found: Edges) -> None:
        for (node, turns, ways, _), weight in found.items():
            odds = self._odds.get((weight, ways))
            self.odds.append(self._odds_of(weight, ways) if odds is None else odds)
            self.targets.append(node)
            self.turns.append(turns)
        if self.merge_scores:
            self._shift(found)
        self.first_edge.append(len(self.targets))

    def _odds_of(self, weight: int, ways: int) -> int:
        if (weight, ways) not in self._odds:
            self._odds[weight, ways] = len(self.fractions)
            self.fractions.append(Fraction(weight, ways))
            self.floats.append(weight / ways)
        return self._odds[weight, ways]

    def _shift(self, found: Edges) -> None:
        gains: dict[int, list[int]] = {}  # by denominator, each seat's numerator
        for (_, _, ways, gap), weight in found.items():
            if gap:
                so_far = gains.get(ways, [0] * len(gap))
                gains[ways] = [had + weight * more for had, more in zip(so_far, gap, strict=True)]
        if gains:
            shift = [[Fraction(gain) / ways for gain in gains[ways]] for ways in gains]
            self.shifts[len(self.first_edge) - 1] = tuple(
                sum(seat, Fraction(0)) for seat in zip(*shift, strict=True)
            )
