"""Information-set Monte Carlo tree search, for any game.

Each simulation starts from a fresh deal of all that the seat cannot see. A few hundred of them
can tell close moves apart only if the noise is kept down, so the root tries every move on the
same deals and dice, and halves the field as it goes. The greedy judgement picks the field.
"""

from __future__ import annotations

from collections.abc import Generator
from math import sqrt
from typing import Any, Final, NamedTuple

from ..engine.chance import Seeded, derive
from ..engine.pieces import Move
from ..engine.state import State, sample
from ..support.statistics import Z95, mean_and_error
from .base import Bot
from .lookahead import PLACES, Lookahead
from .tree import Node

BUDGET: Final = 200
MAX_BUDGET: Final = 1_000_000
DOUBT: Final = 1.0  # standard errors by which a move must beat the greedy one
TRIFLE: Final = 0.002  # and the gain on top, as no estimate is exact
CLEARLY: Final = 3.0  # standard errors behind at which a move is given up early
FEWEST_DEALS: Final = 8  # before any move is given up


class Weighed(NamedTuple):
    """A move and its seat's estimated chance of winning after it. Margins are 95% ones."""

    move: Move
    chance: float
    margin: float
    behind: float  # the best move, on the deals that both were tried on
    behind_margin: float


class Line:
    """One move at the root: its tree, and its result on each deal so far."""

    def __init__(self, move: Move) -> None:
        self.move = move
        self.tree = Node()
        self.results: list[float] = []

    def lead(self, other: Line) -> tuple[float, float]:
        """The mean gain over another line on the same deals, and its standard error."""
        deals = min(len(self.results), len(other.results))
        gain, error = mean_and_error([self.results[at] - other.results[at] for at in range(deals)])
        return round(gain, PLACES), round(error, PLACES)

    def merit(self, greedy: Line) -> float:
        gain, error = self.lead(greedy)
        return gain - DOUBT * error


class Search:
    """One decision. Call `step` until it returns False, then read `ranking`."""

    def __init__(
        self,
        state: State,
        moves: list[Move],
        budget: int,
        seed: int,
        also: Move | None = None,
        guide: Bot | None = None,
    ) -> None:
        """`also` is a move to be weighed to the end, however poor it looks."""
        self.seat = state.seat
        self.seed = seed
        self.style = "" if guide else state.game.search_style
        self.ahead = ahead = Lookahead(state.game, guide and guide.reseeded(seed))
        if ahead.judge:  # its simulations may be costly, so it gets fewer
            budget = max(min(budget, 4), int(budget * ahead.judge.affordable))
        self.budget = budget
        self.spent = 0
        luck = Seeded(seed)
        # The real secrets are dropped here, so nothing below can depend on them.
        self.state = sample(state, self.seat, luck)
        self.until = state.turns + ahead.horizon
        if also is None:
            moves = ahead.soundest(self.state, moves, budget)
        ratings = ahead.ratings(self.state, moves, self.style)
        if ahead.player:
            ratings[moves.index(ahead.player.decide(self.state, moves))] = max(ratings) + 1
        order = [
            (-round(ratings[at], PLACES), luck.pick(1 << 20, "ties"), at)
            for at in range(len(moves))
        ]
        width = max(2, min(budget // FEWEST_DEALS // 2, int(sqrt(budget / 3))))
        if ahead.judge and ahead.judge.stops:  # values differ little from deal to deal
            width = max(2, int(sqrt(budget / 2)))
        ranked = [moves[at] for _, _, at in sorted(order)]
        worthy = state.game.shortlist(self.state, moves)
        field = [move for move in ranked if move is ranked[0] or move in worthy][:width]
        if also is not None and also not in field:
            field.append(also)
        self.lines = [Line(move) for move in field]
        self.greedy = self.lines[0]
        self.kept = [line for line in self.lines if line is self.greedy or line.move == also]
        self.field = self.lines.copy()
        self.deals = 0
        # A large budget gives a poor-looking move's tree the time to find a good follow-up.
        self.patience = max(FEWEST_DEALS, budget // 25)
        self.next_cut = self.plan()

    def plan(self) -> int:
        """The deal after which the field is next halved. Each round gets an even share."""
        rounds = max(1, (len(self.field) - 1).bit_length())
        return self.deals + max(1, (self.budget - self.spent) // rounds // len(self.field))

    def step(self) -> bool:
        """Run one simulation. False once the search is done."""
        waiting = [line for line in self.field if len(line.results) == self.deals]
        waiting[0].results.append(self.simulate(waiting[0]))
        self.spent += 1
        if len(waiting) > 1:
            return True
        self.deals += 1
        if self.deals >= self.patience and self.deals % 4 == 0:
            self.field = [line for line in self.field if line in self.kept or self.hopeful(line)]
        if self.deals >= self.next_cut:
            self.halve()
        if len(self.field) == 1 and self.deals >= FEWEST_DEALS:
            return False
        return self.spent + len(self.field) <= self.budget

    def simulate(self, line: Line) -> float:
        chance = Seeded(self.seed + 1 + self.deals)
        state = sample(self.state, self.seat, chance)
        state.apply(line.move, chance)
        if self.ahead.player:
            self.ahead.player = self.ahead.player.reseeded(chance.seed)
        node, path = line.tree, []
        while not state.over and state.turns < self.until:
            node = node.seen(state)
            if not node.visit():
                break
            move = node.select(self.ahead, state, self.style if state.seat == self.seat else "")
            node = node.after(move)
            path.append((node, state.seat))
            state.apply(move, chance)
        if self.style:
            self.ahead.play_until(state, chance, self.until, self.seat, self.style)
        chances = self.ahead.payoffs(state, chance, self.until)
        for node, seat in path:
            node.record(chances[seat])
        return chances[self.seat]

    def hopeful(self, line: Line) -> bool:
        gain, error = line.lead(self.greedy)
        if not gain and not error:  # the same on every deal, but a rare one may yet tell
            return self.deals < 2 * self.patience
        return gain + CLEARLY * error > 0

    def halve(self) -> None:
        rivals = [line for line in self.field if line not in self.kept]
        rivals.sort(key=lambda line: -line.lead(self.greedy)[0])
        self.field = self.kept + rivals[: (len(rivals) + 1) // 2]
        self.next_cut = self.plan()

    def best(self) -> Line:
        best, most = self.greedy, TRIFLE
        for line in self.field:
            merit = line.merit(self.greedy)
            if merit > most:
                best, most = line, merit
        return best

    def ranking(self) -> list[Weighed]:
        """The moves that were tried: the one to play, and then the others, best first."""
        best = self.best()
        level, error = mean_and_error(best.results)
        least, most = self.state.game.played_for.limits
        weighed = []
        for line in [best] + [line for line in self.lines if line is not best]:
            behind, gap_error = (0.0, 0.0) if line is best else best.lead(line)
            chance = min(most, max(least, level - behind))
            margin = Z95 * max(error, mean_and_error(line.results)[1], gap_error)
            weighed.append(Weighed(line.move, chance, margin, behind, Z95 * gap_error))
        return weighed[:1] + sorted(weighed[1:], key=lambda one: one.behind)


class SearchBot(Bot):
    """Its budget counts simulations, never seconds, so a seed always gives the same move."""

    def __init__(self, seed: int, budget: int = BUDGET, guide: Bot | None = None) -> None:
        name = "search" if budget == BUDGET else f"search:{budget}"
        super().__init__(f"{name} over {guide.name}" if guide else name, seed)
        self.budget = budget
        self.guide = guide

    def search(self, state: State, moves: list[Move]) -> Search:
        # Seeded by the turn and not by a stream, so that asking twice gives the same answer.
        seed = derive(self.seed, f"turn {state.turns}")
        return Search(state, moves, self.budget, seed, guide=self.guide)

    def decide(self, state: State, moves: list[Move]) -> Move:
        if len(moves) == 1:
            return moves[0]
        search = self.search(state, moves)
        while search.step():
            pass
        return search.best().move

    def think(self, state: State, moves: list[Move]) -> Generator[float, None, Move]:
        if len(moves) == 1:
            return moves[0]
        search = self.search(state, moves)
        while search.step():
            yield search.spent / search.budget
        return search.best().move

    def reseeded(self, seed: int) -> Bot:
        return SearchBot(seed, self.budget, self.guide)

    def __reduce__(self) -> tuple[Any, ...]:
        return SearchBot, (self.seed, self.budget, self.guide)
