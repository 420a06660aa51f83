"""Best play with secrets: the sequence form of a two-sided zero-sum game, as a linear program.

A seat remembers its own moves, and each view and line of the log that it was shown. The error is
measured afterwards, as what a best reply could gain against each side's strategy.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import partial
from hashlib import blake2b
from importlib.util import find_spec
from itertools import islice
from typing import Any, NamedTuple

from ..bots.base import Bot
from ..engine.chance import Chance, Seeded
from ..engine.declared.copying import plain
from ..engine.game import Game
from ..engine.log import Log
from ..engine.odds import MAX_PATHS, paths
from ..engine.pieces import Move
from ..engine.state import State, view_of
from ..support.errors import TabletopError, TooLargeError
from .distribution import Number
from .graph import payoff
from .guard import Guard
from .solution import Solution
from .work import Limits, Work

MAX_HISTORIES = 200_000
MAX_MOVES = 300  # in one play
DIVES, HOPELESS = 9, 8  # a game is refused at once if most dives find so many times the limit
GLANCE = 200  # paths of one move that a dive looks at
FRACTIONS_TO = 5_000  # entries of the payoff matrix

Mix = list[list[Any]]  # for each of a seat's decisions, how often it makes each move


class Decision(NamedTuple):
    """All the histories that a seat cannot tell apart. Its moves are sequences `first` on."""

    parent: int  # the sequence of the seat's own moves that leads here; 0 is the empty one
    first: int
    moves: tuple[str, ...]
    view: Hashable
    reach: dict[int, Fraction]  # by the rival's sequence: the chance that luck leads here

    @property
    def sequences(self) -> range:
        return range(self.first, self.first + len(self.moves))


def seen(state: State) -> Hashable:
    """All that a bot is given. Nothing else decides its move, so it cannot peek."""
    return _digest(view_of(state, state.seat), sorted(move.key for move in state.moves()))


def _digest(*shown: Any) -> bytes:
    """Views are large, and only ever compared."""
    return blake2b(repr(plain(shown)).encode(), digest_size=16).digest()


class Tree:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.decisions: list[list[Decision]] = [[], []]  # by seat, each after its parent
        self.sequences = [1, 1]
        self.pays: dict[tuple[int, int], Fraction] = {}  # to seat 0, times the chance
        self.totals: set[Fraction] = set()
        self.size = 0
        self._places: dict[tuple[int, bytes], Decision] = {}
        self._guard, self._made = Guard(), 0

    def grow(self, limit: int) -> Work[None]:
        too_many = TooLargeError(f"With secrets each history counts, and it has over {limit:,}.")
        hopeless = HOPELESS * limit
        if sum(self._dive(seed, hopeless) > hopeless for seed in range(DIVES)) > DIVES // 2:
            raise too_many
        deal = self._branches(self.game.deal, (0, 0), limit)
        waiting = [(state, p, memory, (0, 0), 0) for state, p, memory in deal]
        while waiting:
            state, p, memory, played, depth = waiting.pop()
            self.size += 1
            if self.size + len(waiting) > limit:
                raise too_many
            if depth > MAX_MOVES:
                raise TooLargeError(f"With secrets, play must end within {MAX_MOVES} moves.")
            if self.size % 100 == 0:
                self._check()
                yield self.size
                self._guard.resume()
            if state.over:
                pays = payoff(state)
                self.totals.add(sum(pays[1:], pays[0]))
                self.pays[played] = self.pays.get(played, 0) + p * pays[0]
                continue
            seat, moves = state.seat, {move.key: move for move in state.moves()}
            decision = self._decision(state, memory[seat], played[seat])
            decision.reach[played[1 - seat]] = decision.reach.get(played[1 - seat], 0) + p
            for sequence, key in zip(decision.sequences, decision.moves, strict=True):
                now = (sequence, played[1]) if seat == 0 else (played[0], sequence)
                knows = [(memory[s], now[s]) for s in (0, 1)]
                for after, q, then in self._branches(
                    partial(_play, state, moves[key]), knows, limit
                ):
                    waiting.append((after, p * q, then, now, depth + 1))

    def _dive(self, seed: int, enough: int) -> int:
        """Knuth's estimate of the number of histories, from one random play. It errs low."""
        luck, size, width = Seeded(seed), 0, 1
        play: Callable[[Chance, Log], State] = self.game.deal
        for _ in range(MAX_MOVES):
            branches = self._branches(play, (0, 0), MAX_PATHS, most=GLANCE)
            state, width = branches[luck.pick(len(branches))][0], width * len(branches)
            size += width
            if state.over or size > enough or not (moves := state.moves()):
                break
            play, width = partial(_play, state, moves[luck.pick(len(moves))]), width * len(moves)
        return size

    def _check(self) -> None:
        self._guard.check(f"With secrets each history counts, and its first {self._made:,}")

    def _decision(self, state: State, memory: bytes, parent: int) -> Decision:
        seat, moves = state.seat, tuple(move.key for move in state.moves())
        if not moves:
            raise TabletopError("A game that is not over has no legal move. Try tt.check_game.")
        decision = self._places.get((seat, memory))
        if decision is None:
            decision = Decision(parent, self.sequences[seat], moves, seen(state), {})
            self._places[seat, memory] = decision
            self.decisions[seat].append(decision)
            self.sequences[seat] += len(moves)
        return decision

    def _branches(
        self, play: Callable[[Chance, Log], State], knows: Any, limit: int, most: int | None = None
    ) -> list[tuple[State, Fraction, tuple[bytes, ...]]]:
        states: dict[Hashable, State] = {}

        def branch(chance: Chance) -> tuple[Hashable, tuple[bytes, ...]]:
            self._made += 1
            if self._made % 400 == 0:
                self._check()
            log = Log()
            state = play(chance, log)
            state.log = None
            memory = [b"", b""]
            for seat in range(0 if state.over else self.game.players):
                shown = seen(state) if seat == state.seat else view_of(state, seat)
                memory[seat] = _digest(knows[seat], shown, log.read(seat))
            key = payoff(state) if state.over else (state.key(), state.turns), tuple(memory)
            states.setdefault(key, state)
            return key

        chances: dict[tuple[Hashable, tuple[bytes, ...]], Fraction] = {}
        for key, weight, ways in islice(paths(branch, limit), most):
            chances[key] = chances.get(key, 0) + Fraction(weight, ways)
        return [(states[key], p, key[1]) for key, p in chances.items()]

    def plan(self, seat: int, mix: Mix) -> list[Any]:
        """How often a seat would play each of its sequences."""
        plan: list[Any] = [1]
        for decision, shares in zip(self.decisions[seat], mix, strict=True):
            plan += [plan[decision.parent] * share for share in shares]
        return plan

    def best_reply(self, seat: int, rival: list[Any]) -> list[Any]:
        """For each of a seat's sequences, what seat 0 gets from there on if it replies best."""
        worth: list[Any] = [0] * self.sequences[seat]
        for played, pays in self.pays.items():
            worth[played[seat]] += pays * rival[played[1 - seat]]
        for decision in reversed(self.decisions[seat]):
            worth[decision.parent] += (min if seat else max)(worth[s] for s in decision.sequences)
        return worth

    def bounds(self, mixes: list[Mix]) -> tuple[Any, Any]:
        """What each side's strategy makes sure of, as payoffs to seat 0."""
        low, high = (self.best_reply(1 - s, self.plan(s, mixes[s]))[0] for s in (0, 1))
        return low, high


def _play(state: State, move: Move, chance: Chance, log: Log) -> State:
    after = state.copy()
    after.log = log
    after.apply(move, chance)
    return after


def _plans(tree: Tree) -> list[list[float]]:
    """Seat 0's plan is the program's answer, and seat 1's is its dual."""
    from scipy.optimize import linprog
    from scipy.sparse import coo_matrix, hstack

    def matrix(entries: dict[tuple[int, int], Any], shape: tuple[int, int]) -> Any:
        return coo_matrix(([*map(float, entries.values())], [*zip(*entries, strict=True)]), shape)

    def flows(seat: int) -> Any:
        entries = {(0, 0): 1}
        for row, decision in enumerate(tree.decisions[seat], 1):
            entries |= {(row, decision.parent): -1} | {(row, s): 1 for s in decision.sequences}
        return matrix(entries, (len(tree.decisions[seat]) + 1, tree.sequences[seat]))

    mine, theirs = flows(0), flows(1)
    (rows, plays), (values, replies) = mine.shape, theirs.shape
    answer = linprog(
        [0] * plays + [-1] + [0] * (values - 1),
        hstack([-matrix(tree.pays, (plays, replies)).T, theirs.T]),
        [0] * replies,
        hstack([mine, coo_matrix((rows, values))]),
        [1] + [0] * (rows - 1),
        [(0, None)] * plays + [(None, None)] * values,
    )
    if not answer.success:
        raise TabletopError(f"The linear program failed: {answer.message}")
    return [answer.x[:plays].tolist(), (-answer.ineqlin.marginals).tolist()]


def _mix(tree: Tree, seat: int, plans: list[list[float]], by_view: bool) -> Mix:
    """A plan as shares of each move. Where the plan never goes, it makes the best reply."""
    worth = tree.best_reply(seat, plans[1 - seat])
    names = [d.view if by_view else d.first for d in tree.decisions[seat]]
    pooled: dict[Hashable, dict[str, float]] = {}
    replies: dict[Hashable, str] = {}
    for name, decision in zip(names, tree.decisions[seat], strict=True):
        shares = pooled.setdefault(name, dict.fromkeys(decision.moves, 0.0))
        for key, sequence in zip(decision.moves, decision.sequences, strict=True):
            shares[key] += plans[seat][sequence] if plans[seat][sequence] > 1e-12 else 0.0
        best = (min if seat else max)(decision.sequences, key=worth.__getitem__)
        replies.setdefault(name, decision.moves[best - decision.first])
    mix = []
    for name, decision in zip(names, tree.decisions[seat], strict=True):
        every = sum(pooled[name].values())
        mix.append(
            [
                pooled[name][k] / every if every else float(k == replies[name])
                for k in decision.moves
            ]
        )
    return mix


def _tidied(shares: list[float]) -> list[Fraction]:
    near = [Fraction(share).limit_denominator(10_000) for share in shares]
    return [share / sum(near) for share in near]


def equilibrium(game: Game, limits: Limits) -> Work[Equilibrium]:
    if find_spec("scipy") is None:
        raise TabletopError("A game with secrets needs SciPy, which this Python does not have.")
    tree = Tree(game)
    yield from tree.grow(min(limits.positions, MAX_HISTORIES))
    if game.seats > 1 and len(tree.totals) > 1:
        raise TabletopError(
            "With secrets, one side must gain what the other loses, and these scores do not add "
            "up to a constant. Score each side's lead, or play for the win."
        )
    return Equilibrium(tree, _plans(tree))


class Equilibrium(Solution):
    def __init__(self, tree: Tree, plans: list[list[float]]) -> None:
        self._total = min(tree.totals)
        scale = max(1.0, float(sum(map(abs, tree.pays.values()))))
        low, high = tree.bounds([_mix(tree, seat, plans, False) for seat in (0, 1)])
        value, error = (low + high) / 2, abs(high - low) / 2 + 1e-13 * scale
        mixes = [_mix(tree, seat, plans, True) for seat in (0, 1)]
        low, high = tree.bounds(mixes)
        self._playable = high - low <= 2 * error + 1e-7
        if len(tree.pays) <= FRACTIONS_TO:
            tidy: list[Mix] = [[_tidied(shares) for shares in mix] for mix in mixes]
            low, high = tree.bounds(tidy)
            if low == high:
                value, error, mixes = Fraction(low), 0, tidy
        super().__init__(
            tree.game, (value, self._total - value)[: tree.game.seats], error, tree.size
        )
        self._mixes: dict[Hashable, dict[str, Number]] = {}
        self._worth: dict[Hashable, tuple[Number, dict[str, Number]]] = {}
        for seat in (0, 1):
            self._tabulate(tree, seat, mixes)

    def _tabulate(self, tree: Tree, seat: int, mixes: list[Mix]) -> None:
        """Note each view's mix and its moves' values. Where the rival never goes, it slipped."""
        slipping = [[s + 1e-9 for s in shares] for shares in mixes[1 - seat]]
        for mix in (mixes[1 - seat], slipping):
            rival, settled = tree.plan(1 - seat, mix), set(self._worth)
            worth = tree.best_reply(seat, rival)
            for decision, shares in zip(tree.decisions[seat], mixes[seat], strict=True):
                view = decision.view
                self._mixes[view] = dict(zip(decision.moves, shares, strict=True))
                reach = sum(p * rival[sequence] for sequence, p in decision.reach.items())
                if reach and view not in settled:
                    so_far, sums = self._worth.get(view, (0, {}))
                    for key, sequence in zip(decision.moves, decision.sequences, strict=True):
                        sums[key] = sums.get(key, 0) + worth[sequence]
                    self._worth[view] = so_far + reach, sums

    @property
    def bot(self) -> Bot:
        self._check_playable()
        return super().bot

    def _check_playable(self) -> None:
        if not self._playable:
            raise TabletopError(
                "This best play remembers things that the view no longer shows, and a bot has only "
                "the view. Put the moves so far in view(), and solve it again."
            )

    def _view(self, state: State) -> Hashable:
        self._check_playable()
        if (view := seen(state)) not in self._mixes:
            raise TabletopError("This position cannot be reached from the game's own set-up.")
        return view

    def _values(self, state: State) -> dict[Move, Number]:
        reach, sums = self._worth[self._view(state)]
        first = {move: sums[move.key] / reach for move in state.moves()}
        return {move: self._total - v if state.seat else v for move, v in first.items()}

    def _policy(self, state: State) -> dict[Move, Number]:
        mix = self._mixes[self._view(state)]
        return {move: mix[move.key] for move in state.moves() if mix[move.key]}
