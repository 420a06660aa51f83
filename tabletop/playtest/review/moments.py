"""Why a game went as it did: each swing in the chance of winning, as decision and as luck."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from math import hypot
from typing import TYPE_CHECKING, NamedTuple

from ...bots import kept
from ...bots.lookahead import best_moves
from ...bots.unrated import stakes_in
from ...engine.chance import check_seed
from ...engine.match import Match
from ...engine.pieces import Rows
from ...solver.endgames import endgame
from ...support.errors import TabletopError, quote, whole_number
from ...support.markup import html
from ...support.statistics import wilson
from ...support.words import counted
from ...support.work import finish
from .evaluation import PLAYOUTS, Evaluator, Reading, SolvedEvaluator, Verdict, total

if TYPE_CHECKING:
    import pandas as pd

CHECKS = 8  # positions from which the game is played out, to check the estimate
NOTABLE = 0.01  # a smaller cost or swing is not worth naming


class Moment(NamedTuple):
    """The deal (step 0) or one move."""

    step: int
    turn: int
    seat: int | None
    move: str  # empty for the deal, and for another seat's move while cards are hidden
    story: str
    before: Reading
    after: Reading
    decision: Reading | None  # these two add up to the swing, or are None for a hidden move
    luck: Reading | None
    rolled: bool  # whether any die or draw came into it
    forced: bool = False
    verdict: Verdict | None = None
    notable: float = NOTABLE

    def swing(self, seat: int) -> float:
        return self.after.chances[seat] - self.before.chances[seat]

    @property
    def mistake(self) -> Verdict | None:
        """The verdict, if another move was better by more than the margin of error."""
        verdict = self.verdict
        return verdict if verdict and verdict.cost > max(verdict.margin, self.notable) else None


class Review:
    """What `review` returns. Chances count a draw or a shared win as a share.

    In a game for score, each chance is a mean final score.
    """

    def __init__(self, match: Match, seat: int | None = None, seed: int = 0) -> None:
        if not isinstance(match, Match):
            raise TabletopError(f"A review needs a match, not {quote(match)}.")
        game = match.game
        self.match = match.rewound(len(match.steps) - 1)
        self.seat = None if seat is None else whole_number("seat", seat, 0, game.seats - 1)
        self.hidden = game.secrets and not match.over
        self.sides = game.rivals
        self.stakes = stakes_in(game)
        self._notable = NOTABLE * self.stakes.whole
        self.names = [match.state.name(seat) for seat in range(game.seats)]
        self.stood_in: frozenset[int] = frozenset()  # steps where a bot moved for a person
        self.moments: list[Moment] = []
        self.checks: dict[int, list[float]] = {}  # by step: each seat's wins in the playouts
        self._sizes: list[float] = []  # of the swings so far, as a page asks again and again
        eyes = -1 if self.seat is None else self.seat
        self._evaluator = Evaluator(
            eyes if self.hidden else None, check_seed(seed), kept.player(game)
        )
        self.solved_from = len(self.match.steps)  # the step from which the chances are exact
        self._solved = self._evaluator

    @property
    def doubt(self) -> str:
        """Why its chances cannot be trusted as they usually can, if that is so."""
        game = self.match.game
        if self.solved_from == 0:
            return ""
        if not game.writes_rate and not kept.player(game):
            return "No player has learnt this game yet, so these chances are only rough."
        if game.WEIGHTS and game.sheets != type(game)(game.players).sheets:
            return (
                "The estimates were fitted to the game's own cards. With yours, the review cannot "
                "tell how near its chances are. The checks on its chart are played to the end."
            )
        return ""

    # The work, in three stages. Each yields the share of it that is done.

    def _trace(self) -> Iterator[float]:
        steps = self.match.steps
        self.solved_from, best = yield from endgame(self.match)
        if best:
            self._solved = SolvedEvaluator(best, self._evaluator.seed)
        for at in range(len(steps)):
            for _ in self._add_moment(at):
                yield at / len(steps)
            yield at / len(steps)

    def _judge(self) -> Iterator[float]:
        for moment in self.moments:
            for _ in self._add_verdict(moment):
                yield moment.step / len(self.moments)

    def _check(self) -> Iterator[float]:
        if self.stakes.by_score:  # its readings are whole games already
            return
        positions = len(self.match.steps) - self.match.over
        for at in sorted({positions * number // CHECKS for number in range(CHECKS)}):
            for _ in self._add_check(at):
                yield at / len(self.moments)

    def work(self) -> Generator[float, None, None]:
        """Fills in the review, a little at a time."""
        yield from (0.3 * share for share in self._trace())
        yield from (0.3 + 0.15 * share for share in self._check())
        yield from (0.45 + 0.55 * share for share in self._judge())

    def _reader(self, at: int) -> Evaluator:
        return self._solved if at >= self.solved_from else self._evaluator

    def _add_moment(self, at: int) -> Generator[None, None, None]:
        step, evaluator = self.match.steps[at], self._reader(at)
        known = not self.hidden or step.seat in (None, self.seat)
        if step.move is None:
            turn, forced = 0, False
            before = chosen = yield from evaluator.before_the_deal(self.match.game)
            after = yield from evaluator.position(step.state)
            if at >= self.solved_from and not step.luck:
                before = chosen = after
        else:
            earlier, before = self.match.steps[at - 1].state, self.moments[-1].after
            turn, forced = earlier.turns + 1, known and len(earlier.moves()) == 1
            # The reading before took the greedy move for granted, so that move changes nothing.
            sampled = at < self.solved_from
            foreseen = sampled and known and best_moves(earlier, earlier.moves()) == [step.move]
            if foreseen and not step.luck and not self.hidden and not step.state.over:
                after = before
            else:
                after = yield from evaluator.position(step.state)
            chosen = before if foreseen else after
            if not step.luck:
                chosen = after
            elif known and not foreseen:
                chosen = yield from self._reader(at - 1).before_the_luck(earlier, step.move)
        reader = self.seat if self.hidden else step.seat
        self.moments.append(
            Moment(
                step=at,
                turn=turn,
                seat=step.seat,
                move=str(step.move) if step.move and known else "",
                story=" ".join(entry["text"] for entry in step.log.read(reader)),
                before=before,
                after=after,
                decision=chosen - before if known else None,
                luck=after - chosen if known else None,
                rolled=known and bool(step.luck),
                forced=forced,
                notable=self._notable,
            )
        )

    def _add_verdict(self, moment: Moment) -> Generator[None, None, None]:
        at, steps = moment.step, self.match.steps
        move = steps[at].move
        if move and moment.move and not moment.forced and at not in self.stood_in:
            verdict = yield from self._reader(at - 1).judge(
                steps[at - 1].state, move, f"judge {at}"
            )
            self.moments[at] = moment._replace(verdict=verdict)

    def _add_check(self, at: int) -> Generator[None, None, None]:
        self.checks[at] = yield from self._evaluator.playouts(
            self.match.steps[at].state, f"check {at}"
        )

    # What it found.

    def turning_points(self, count: int = 3) -> list[Moment]:
        """The moments that swung some side's chance most, beyond the margin, in playing order."""

        def size(moment: Moment) -> float:
            swing = moment.after - moment.before
            return max(abs(swing.chances[seat]) - swing.margins[seat] for seat, *_ in self.sides)

        self._sizes += [size(moment) for moment in self.moments[len(self._sizes) :]]
        largest = sorted(range(len(self._sizes)), key=lambda at: -self._sizes[at])[:count]
        return [self.moments[at] for at in sorted(largest) if self._sizes[at] > self._notable]

    def costliest(self, count: int = 3, seat: int | None = None) -> list[Moment]:
        """The worst decisions, of all seats or of one. Each one's `mistake` has the better move."""
        costs = [
            (moment.mistake.cost, -moment.step)
            for moment in self.moments
            if moment.mistake and seat in (None, moment.seat)
        ]
        return [self.moments[-step] for _, step in sorted(costs, reverse=True)[:count]]

    def total_rows(self) -> Rows:
        """For each side: its luck, and what its clear mistakes cost, each with its 95% margin."""
        rows, luck = [], total([moment.luck for moment in self.moments if moment.luck])
        for side in self.sides:
            seat = side[0]
            judged = [m for m in self.moments if m.seat in side and m.verdict]
            mistakes = [moment.mistake for moment in judged if moment.mistake]
            rows.append(
                {
                    "seat": seat,
                    "name": self.names[seat],
                    "luck": luck.chances[seat],
                    "luck_margin": luck.margins[seat],
                    "decisions": len(judged),
                    "mistakes": len(mistakes),
                    "cost": sum(mistake.cost for mistake in mistakes),
                    "cost_margin": hypot(*[mistake.margin for mistake in mistakes]),
                }
            )
        return rows

    def swing_rows(self) -> Rows:
        """For each step and side: its chance, and the swing to it as decision plus luck."""
        return [
            {
                "step": moment.step,
                "turn": moment.turn,
                "mover": moment.seat,
                "move": moment.move,
                "seat": seat,
                "name": self.names[seat],
                "chance": moment.after.chances[seat],
                "margin": moment.after.margins[seat],
                "swing": moment.swing(seat),
                "decision": moment.decision.chances[seat] if moment.decision else None,
                "luck": moment.luck.chances[seat] if moment.luck else None,
            }
            for moment in self.moments
            for seat, *_ in self.sides
        ]

    def check_rows(self) -> Rows:
        """For some steps: the estimate, beside the share of playouts won and its 95% interval."""
        return [
            {
                "step": at,
                "seat": seat,
                "name": self.names[seat],
                "chance": self.moments[at].after.chances[seat],
                "won": wins[seat] / PLAYOUTS,
                **dict(zip(("low", "high"), wilson(wins[seat], PLAYOUTS), strict=True)),
            }
            for at, wins in self.checks.items()
            for seat, *_ in self.sides
        ]

    @property
    def totals(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.total_rows())

    @property
    def swings(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.swing_rows())

    def _repr_html_(self) -> str:
        change = self.stakes.change
        totals = [
            {"Player": row["name"], f"Luck, in {self.stakes.unit}": change(row["luck"])}
            | {"Clear mistakes": row["mistakes"], "Their cost": change(-row["cost"])}
            for row in self.total_rows()
        ]
        swings = [
            {"Turn": moment.turn, "Turning point": moment.story or moment.move or "The deal"}
            | {f"Swing to {self.names[0]}": change(moment.swing(0))}
            for moment in self.turning_points()
        ]
        return html(f"A review of {counted(self.match.moves_made, 'move')}", totals, swings)

    def __repr__(self) -> str:
        change = self.stakes.change
        luck = ", ".join(f"{row['name']} {change(row['luck'])}" for row in self.total_rows())
        return f"<Review of {self.match.moves_made} moves. Luck, in {self.stakes.unit}: {luck}>"


def review(match: Match, seat: int | None = None, seed: int = 0) -> Review:
    """Split a match into luck and decisions.

    While a game with secrets is in play, it is reviewed as `seat` sees it, or as a spectator does.
    """
    made = Review(match, seat, seed)
    finish(made.work())
    return made
