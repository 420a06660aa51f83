"""Refuses rules that would give a wrong answer with no word, before their first deal.

Some random games are played twice, and then again with one roll, draw or choice changed. If a seat
is shown the same after the change, then what its bot imagines must be the same too.
"""

from __future__ import annotations

import io
import random
from collections import Counter
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from fractions import Fraction
from functools import partial
from itertools import product
from threading import RLock
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from ...support import watchdog
from ...support.errors import TooLargeError, UnsoundError
from ..chance import Chance, Seeded
from ..keys import frozen, objects_in
from ..log import Log
from ..odds import added_up, paths
from ..pieces import Move
from ..state import State, sample, view_of
from . import advice
from .copying import share
from .remembering import items_in

if TYPE_CHECKING:
    from ..game import Game

T = TypeVar("T")

GAMES, MOVES = 12, 300  # at most, and the moves are for all of those games
PROBES = 50  # moves that are played again with a change, shared among the kinds of move
SOLVERS_PROBES = 300  # more, of the first positions that a solve lists. Later ones grow sparse
PATHS = 300  # of a move whose odds are counted
AHEAD = 3000  # moves played on from states that differ, to see whether it matters

_passed: WeakKeyDictionary[type, set[str]] = WeakKeyDictionary()  # by rules: players and options
NEEDS_REDEAL: WeakKeyDictionary[type, str] = WeakKeyDictionary()
_lock = RLock()


class Probe(Chance):
    """Luck that falls as it did for an earlier probe where it can, except at one step."""

    def __init__(self, seed: int, earlier: Probe | None = None, change: int = -1) -> None:
        super().__init__()
        self.luck, self.change = Seeded(seed), change
        self.earlier = earlier.fallen if earlier else []
        self.fallen: list[Any] = []
        self.picks: dict[int, int] = {}  # by step: among how many, unless it was a draw

    def pick(self, n: int, stream: str = "pick") -> int:
        step, number = len(self.fallen), self.luck.pick(n)
        if step == self.change and n > 1:
            number = (number + 1 + Seeded(number + step).pick(n - 1)) % n
        self.picks[step] = n
        self.fallen.append(number)
        return number

    def weighted(self, ways: list[int], stream: str) -> int:
        return self.pick(len(ways))  # so that rare outcomes are met too

    def draw(self, pile: list[T], stream: str = "pile") -> T:
        step, at = len(self.fallen), self.luck.pick(len(pile))
        if step < len(self.earlier):
            wanted = step != self.change
            places = [*range(at, len(pile)), *range(at)]
            at = next((n for n in places if (pile[n] == self.earlier[step]) == wanted), at)
        self.fallen.append(pile[at])
        return pile.pop(at)


class Played(NamedTuple):
    """The set-up, or one move."""

    before: Any
    move: Move | None
    luck: Probe
    after: Any
    log: Log

    def shown_to(self, seat: int) -> tuple[Any, ...]:
        state = self.after
        choosing = seat == state.seat and not state.over
        moves = sorted(_name(move) for move in state.moves()) if choosing else []
        return frozen(view_of(state, seat)), self.log.read(seat), moves


def _name(move: Move) -> str:
    return move.kind if " at 0x" in move.key else move.key


def audit(game: Game, chance: Chance) -> None:
    """Once for each number of players and set of options."""
    rules, settings = game.RULES or type(game), repr((game.players, game.options, game.secrets))
    if isinstance(chance, Probe) or settings in _passed.get(rules, ()):
        return
    watchdog.start()
    with _lock, redirect_stdout(io.StringIO()):
        passed = _passed.setdefault(rules, set())
        passed.add(settings)
        try:
            Audit(game).run()
        except UnsoundError:
            passed.remove(settings)
            raise
        except Exception:  # any other mistake is told when play comes to it, with its seed
            return
        except BaseException:
            passed.remove(settings)
            raise


class Audit:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.picker = Seeded(0)
        self.ahead = AHEAD
        self.met = self.due = self.probed = 0

    def run(self) -> None:
        rules = type(self.game.new_state())
        lists = advice.class_lists(rules)
        self._share_what_games_share()
        steps: list[Played] = []
        for seed in range(GAMES):
            if len(steps) < MOVES:
                steps += self._played_twice(seed, MOVES // 2)
        if changed := [
            name for name, now in advice.class_lists(rules).items() if now != lists[name]
        ]:
            raise UnsoundError(advice.shared_list(changed[0]))
        for step in _spread(steps, PROBES):  # again, now that other games have been played
            again = self.play(step.before, step.move, Probe(step.luck.luck.seed))
            if again.shown_to(0) != step.shown_to(0):
                raise UnsoundError(advice.outside_luck(advice.differences(step.after, again.after)))
        if self._is_in_doubt(steps[0].after, "redeal") and any(
            advice.hides(one.after) for one in steps
        ):
            for step in _spread(steps, PROBES):
                self._probe(step)

    def meet(self, state: State, moves: list[Move]) -> None:
        """Look at a position that a solve has listed, and that random play may never reach."""
        self.met += 1
        if self.met < self.due or not self._is_in_doubt(state, "redeal", "view"):
            return
        self.due = self.met + 1 + self.met * (self.probed > SOLVERS_PROBES) // 16
        self.ahead = AHEAD // 30
        for move in moves[:: len(moves) // 8 + 1]:
            self.probed += 1
            step = self.play(state, move, Probe(self.probed))
            if advice.hides(step.after):
                self._probe(step)

    def _is_in_doubt(self, state: State, *methods: str) -> bool:
        """Whoever sets `secrets` and writes one of these has said what is secret."""
        own = any(advice.is_own(type(state), method) for method in methods)
        return hasattr(state, "DECLARED") and not (self.game.secrets and own)

    def _probe(self, step: Played) -> None:
        self._shuffle_bags(step)
        for other in self._changed(step):
            self._compare(step, other)

    def play(self, before: Any, move: Move | None, luck: Any) -> Played:
        log = Log()
        if move is None:
            after = self.game.deal(luck, log)
        else:
            after = before.copy()
            after.log = log
            after.apply(move, luck)
        after.log = None
        return Played(before, move, luck, after, log)

    def _pick(self, state: State) -> Move:
        moves = state.moves()
        return moves[self.picker.pick(len(moves))]

    def _share_what_games_share(self) -> None:
        """An object that is in two separate games was made once, and must not be copied."""
        ends = []
        for _ in range(2):
            state, luck, picker = self.game.deal(Probe(0)), Probe(1), Seeded(0)
            for _ in range(MOVES // 10):
                if not state.over:
                    moves = state.moves()
                    state.apply(moves[picker.pick(len(moves))], luck)
            ends.append(objects_in(state))
        for key in ends[0].keys() & ends[1].keys():
            share(type(ends[0][key]))
        if makers := [one for one in ends[0].values() if isinstance(one, random.Random)]:
            raise UnsoundError(advice.outside_luck(advice.holding(state, type(makers[0]))))

    def _played_twice(self, seed: int, most: int) -> list[Played]:
        steps: list[Played] = []
        before, move = None, None
        with suppress(LookupError, ArithmeticError):  # the steps so far are still worth a look
            while len(steps) < most:
                number, outside = 1000 * seed + len(steps), random.getstate()
                step, again = (self.play(before, move, Probe(number)) for _ in range(2))
                same = step.shown_to(0) == again.shown_to(0)
                if not same or random.getstate() != outside:
                    fields = advice.differences(step.after, again.after)
                    line = advice.line_of_random(partial(self.play, before, move, Probe(number)))
                    raise UnsoundError(advice.outside_luck(fields, line))
                steps.append(step)
                if step.after.over:
                    break
                before, move = step.after, self._pick(step.after)
        return steps

    def _shuffle_bags(self, step: Played) -> None:
        """A zone that is declared to have no order must play the same in any."""
        if step.before is None:
            return
        layout = step.before.DECLARED
        for name, reorder in product(layout.bags, (list.reverse, _cut)):
            before = step.before.copy()
            bags = [bag for bag in layout.entries(before, name) if len(items_in(bag)) > 1]
            for bag in bags:
                reorder(bag)
            if bags and not self._plays_alike(step, before):
                raise UnsoundError(advice.order_matters(name, layout.zones[name]))

    def _plays_alike(self, step: Played, before: State) -> bool:
        if set(map(_name, before.moves())) != set(map(_name, step.before.moves())):
            return False
        other = self.play(before, step.move, Probe(step.luck.luck.seed, step.luck))
        if _outcome(other) == _outcome(step):
            return True
        if not step.luck.picks:
            return False

        def chances(state: State) -> dict[Any, Fraction]:
            return added_up(paths(lambda luck: _outcome(self.play(state, step.move, luck)), PATHS))

        try:  # a pick may be a draw, written another way
            return chances(before) == chances(step.before)
        except TooLargeError:
            return True

    def _changed(self, step: Played) -> Iterator[Played]:
        """The same step with other luck, and with another move."""
        seed, count = step.luck.luck.seed, len(step.luck.fallen)
        most = 2 if step.before else 12
        first = self.picker.pick(count) if count else 0
        for change in {
            (first + n * max(1, count // most)) % count for n in range(min(most, count))
        }:
            yield self.play(step.before, step.move, Probe(seed, step.luck, change))
        if step.before and self.game.players > 1:
            moves = [move for move in step.before.moves() if move != step.move]
            alike = [move for move in moves if step.move and move.kind == step.move.kind]
            if pool := alike if alike and self.picker.pick(2) else moves:
                yield self.play(
                    step.before, pool[self.picker.pick(len(pool))], Probe(seed, step.luck)
                )

    def _compare(self, step: Played, other: Played) -> None:
        """Refuse two outcomes of one position that a seat cannot tell apart, but its bot can."""
        game, chose = self.game, step.move != other.move
        if step.after.over or other.after.over or type(step.after) in NEEDS_REDEAL:
            return
        for seat in range(game.players):
            if (chose and seat == step.before.seat) or step.shown_to(seat) != other.shown_to(seat):
                continue
            pair = [step.after, other.after]
            if game.secrets:
                pair = [sample(state, seat, Seeded(0)) for state in pair]
            fields = advice.differences(*pair)
            if fields and self._matters(pair[0], pair[1], seat):
                sides = other.luck.picks.get(other.luck.change, 6)
                fault = advice.unseen(step.after, fields, chose, sides)
                if self._is_in_doubt(step.after, "view"):
                    raise UnsoundError(fault)
                # People and the solver go by its views, so only looking ahead is refused.
                NEEDS_REDEAL[type(step.after)] = fault

    def _matters(self, one: State, other: State, seat: int) -> bool:
        """Whether `seat` comes to be shown different things, with the same moves and luck."""
        firsts = one.moves()
        if set(map(_name, firsts)) != set(map(_name, other.moves())):
            return True
        for trial in range(max(4, len(firsts))):
            pair = [one, other]
            for depth in range(100 if trial < 4 else 4 if len(firsts) < 100 else 1):
                if pair[0].over or self.ahead <= 0:
                    break
                self.ahead -= 1
                move = self._pick(pair[0]) if depth else firsts[trial % len(firsts)]
                if depth and _name(move) not in map(_name, pair[1].moves()):
                    return True
                first = self.play(pair[0], move, Probe(self.ahead))
                second = self.play(pair[1], move, Probe(self.ahead, first.luck))
                if first.shown_to(seat) != second.shown_to(seat):
                    return True
                pair = [first.after, second.after]
        return False


def _cut(bag: list[Any]) -> None:
    bag.append(bag.pop(0))


def _outcome(step: Played) -> Any:
    """With no list's order, as a whole pile may be tipped into another."""
    state = step.after
    fields = {name: _unordered(value) for name, value in vars(state).items() if name[0] != "_"}
    return state.winners, state.seat, frozenset(fields.items())


def _unordered(value: Any) -> Any:
    if type(value) is not list:
        return frozen(value)
    if all(type(entry) is list for entry in value):
        return tuple(map(_unordered, value))
    return frozenset(Counter(map(frozen, value)).items())


def _spread(steps: list[Played], most: int) -> list[Played]:
    """Some of each kind of move, with luck and without, so that a rare kind is not passed over."""
    kinds: dict[Any, list[Played]] = {}
    for step in steps:
        kind = step.move and (step.move.kind, getattr(step.move.card, "name", None))
        kinds.setdefault((kind, min(len(step.luck.fallen), 3)), []).append(step)
    each = max(2, most // len(kinds))
    return [step for alike in kinds.values() for step in alike[:: -(-len(alike) // each)]]
