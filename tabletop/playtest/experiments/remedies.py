"""Finds the smallest change to one of a card's numbers that brings its worth within the bar."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import sqrt
from typing import Any, NamedTuple

from ...engine.chance import check_seed, derive
from ...engine.game import Game
from ...engine.pieces import Row
from ...support.errors import TabletopError, quote, suggest, whole_number
from ...support.markup import html
from ...support.statistics import Estimate
from ...support.words import counted, percent
from ...support.work import Progress
from ..report.ablation import Rerun, Reruns, held_cards
from ..report.card_checks import NOTABLE
from ..report.card_use import DEAD, FEWEST, card_use
from ..report.findings import Finding, Report
from ..report.reporting import MAX_GAMES
from ..report.sizing import usual_size
from ..simulation.failures import GameError
from ..simulation.results import line_up
from ..simulation.running import Cancel, Run
from ..simulation.tracing import Tracer, card_rows
from .parameters import Parameter, in_words, parameters, turned
from .worth import Worth

MENDABLE = ("strong-card", "weak-card")
CHECK_RERUNS = 1200  # which pin a worth down to about 3 points
FEWEST_GAMES, USUAL_SIZES = 400, 3  # what a check may cost, if the card is rare or the game slow
LOOKS = (1 / 16, 1 / 8, 1 / 4, 1 / 2)  # of a check's games, after which a trial may be settled
MOST_CHECKS = 4
STILL_USED = 0.25  # of its rate of use before the change
LEAST_REACH = 3  # how far past the sheet's own values a number may go, if it is itself smaller


class Change(NamedTuple):
    knob: str
    old: int
    new: int

    @property
    def size(self) -> int:
        return abs(self.new - self.old)

    def by(self, size: int) -> "Change":
        """The change of another size, in the same direction."""
        return self._replace(new=self.old + (size if self.new > self.old else -size))


@dataclass
class Remedy:
    """What `remedy` returns. With no `change`, `game` is the game as it was."""

    card: str
    game: Game = field(repr=False)
    headline: str
    detail: str = ""
    change: Change | None = None
    worth: Estimate | None = None  # with the change, on fresh seeds
    confirmed: bool = False  # whether that whole interval is within the bar
    games: int = 0
    cancelled: bool = False

    @property
    def text(self) -> str:
        return f"{self.headline} {self.detail}".strip()

    def json(self) -> Row:
        return {
            "card": self.card,
            "text": self.text,
            "change": self.change and self.change._asdict(),
            "worth": self.worth and self.worth._asdict(),
            "confirmed": self.confirmed,
            "games": self.games,
            "cancelled": self.cancelled,
        }

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return html(self.headline, self.detail, [])


def remedy(
    found: Report,
    card: str | Finding,
    game: Game | None = None,
    n: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    *,
    scheduler: Any = None,
    progress: Progress = None,
    cancel: Cancel | None = None,
) -> Remedy:
    """The smallest change to one number of a card that the report calls strong or weak.

    It is checked on `n` games that had no part in the search. `game` is the version to change,
    if that is no longer the report's. The rest is as for `simulate`.
    """
    finding, game = _finding(found, card), game or found.game
    if n is not None:
        n = whole_number("n", n, FEWEST, MAX_GAMES)
    name = finding.subject
    if not numbers_of(game, name):
        return Remedy(name, game, f"{name} has no number to change, other than its copies.")
    with Run(jobs, scheduler, progress, cancel) as run:
        search = _Search(found, finding, game, n, check_seed(seed), run)
        best = search.best()
        if run.cancelled:
            best = Remedy(name, game, f"Stopped before a change to {name} was checked.")
        best.games, best.cancelled = search.games, run.cancelled
    return run.outcome(best)


def _finding(found: Report, card: str | Finding) -> Finding:
    known = {one.subject: one for one in found.findings if one.kind in MENDABLE}
    name = card.subject if isinstance(card, Finding) else card
    if name not in known:
        nearest = suggest(name, known) if known else ""
        said = f"The report does not call {quote(name)} a strong or weak card. {nearest}"
        raise TabletopError(said.strip())
    return card if isinstance(card, Finding) and card.kind in MENDABLE else known[name]


def numbers_of(game: Game, card: str) -> dict[str, Parameter]:
    """Without its copies, which change how often it comes and not what it is worth."""
    if (place := card_rows(game).get(card)) is None:
        return {}
    return {
        knob: one
        for knob, one in parameters(game).items()
        if one.sheet == place[0] and game.sheets[one.sheet][one.row] is place[1]
        if one.column != "count"
    }


def _furthest(game: Game, card: str) -> Iterator[Change]:
    """Each number's largest change each way that the sheet allows, and is not absurd."""
    for knob, one in numbers_of(game, card).items():
        others = [one.value]
        if one.nth < 0:
            cells = [row[one.column] for row in game.sheets[one.sheet]]
            others = [cell for cell in cells if isinstance(cell, int)]
        reach = max(LEAST_REACH, abs(one.value))
        for end in (min(others) - reach, max(others) + reach):
            change = Change(knob, one.value, end)
            allowed, refused = 0, change.size + 1
            size = change.size
            while refused - allowed > 1:
                if _changed(game, change.by(size)):
                    allowed = size
                else:
                    refused = size
                size = (allowed + refused) // 2
            if allowed:
                yield change.by(allowed)


def _changed(game: Game, change: Change) -> Game | None:
    try:
        return turned(game, {change.knob: change.new})
    except Exception:  # a user's own rules may refuse a number in any way
        return None


def _playable(reruns: Reruns, first: int, numbers: range) -> Sequence[Rerun | None]:
    """A number that the rules cannot play is no remedy, and no reason to stop looking."""
    try:
        return reruns(range(first + numbers.start, first + numbers.stop))
    except GameError:
        return [None] * len(numbers)


class _Measured(NamedTuple):
    worth: Estimate
    taken: float  # of the sides that could
    games: int
    shunned: bool  # which hides a fault, and does not mend it


class _Search:
    def __init__(
        self, found: Report, finding: Finding, game: Game, n: int | None, seed: int, run: Run
    ) -> None:
        self.game, self.card, self.seed, self.run = game, finding.subject, seed, run
        self.worth, self.games = Worth(found, finding), 0
        self.bots = list(finding.example.bots)
        if len(self.bots) != len(game.sides):
            self.bots = line_up(game, None)
        tracer = Tracer(game, self.bots, derive(seed, "remedy pilot"))
        self.held = held_cards(tracer)
        most = max(FEWEST_GAMES, USUAL_SIZES * usual_size(game, self.bots))
        self.ends = list(_furthest(game, self.card))
        # A guess, for the progress bar. It grows if more is played.
        run.total = (n or min(most, 2 * CHECK_RERUNS)) * (12 + len(self.ends)) // 4
        pilot = run.play(tracer, min(most, n or most, 100))
        self.games += len(pilot)
        self.stakes = game.played_for.seen_in([one.played for one in pilot])
        use = card_use(game, pilot, self.held).get(self.card)
        self.n = n or min(most, round(CHECK_RERUNS / (use.rerunnable if use else 1)))
        self.sign = 1 if self.worth.before > 0 else -1
        self.bar = self.sign * self.worth.bar(self.stakes)
        self.far_bar = -self.sign * NOTABLE * self.stakes.whole
        taken = use.taken().value if use else 0.0
        self.least_use = max(STILL_USED * taken, DEAD if taken > 2 * DEAD else 0.0)
        self.trials: dict[Change, _Measured | None] = {}

    def best(self) -> Remedy:
        """Checks the smallest change that looks enough. If that fails, it goes on from there."""
        # For each way to go: the size that is known to be too little, and the largest change.
        ways = dict.fromkeys(self.ends, 0)
        nearest: Remedy | None = None
        for attempt in range(MOST_CHECKS):
            if not (smallest := self._smallest(ways)):
                break
            end, change = smallest
            got = self._measure(change, f"remedy check {attempt}", [self.n], MOST_CHECKS // 2)
            if got and self._is_short(got):
                ways[end] = change.size
            else:
                del ways[end]
            if got and not got.shunned and self._is_within(got.worth.value):
                offer = self._offer(change, got)
                if offer.confirmed:
                    return offer
                nearest = nearest or offer
        name, numbers = self.card, counted(len(numbers_of(self.game, self.card)), "number")
        return nearest or Remedy(
            name,
            self.game,
            f"No change to one number was found that brings {name} within the bar.",
            f"It has {numbers}. Each change that was tried did too little, went too far, or left "
            "it little used. Try two numbers together, or another effect.",
        )

    def _smallest(self, ways: dict[Change, int]) -> tuple[Change, Change] | None:
        """By bisection. Once one way has an answer, the rest are tried only at smaller sizes."""
        best: tuple[Change, Change] | None = None
        for end in sorted(ways, key=lambda end: end.size):
            enough = min(end.size, best[1].size - 1) if best else end.size
            if enough <= ways[end]:
                continue
            if not self._is_enough(end.by(enough)):
                ways[end] = enough
                continue
            while enough - ways[end] > 1:
                middle = (ways[end] + enough) // 2
                if self._is_enough(end.by(middle)):
                    enough = middle
                else:
                    ways[end] = middle
            if self._is_too_much(end.by(enough)):
                del ways[end]
            else:
                best = end, end.by(enough)
        return best

    def _trial(self, change: Change) -> _Measured | None:
        """Every trial plays the same seeds."""
        if change not in self.trials:
            looks = [max(FEWEST, round(share * self.n)) for share in LOOKS]
            self.trials[change] = self._measure(change, "remedy", looks)
        return self.trials[change]

    def _is_too_much(self, change: Change) -> bool:
        got = self._trial(change)
        return got is None or got.shunned or self.sign * (got.worth.value - self.far_bar) < 0

    def _is_enough(self, change: Change) -> bool:
        """Too much is enough, as the answer may then lie on the way there."""
        got = self._trial(change)
        if got is None or got.shunned:
            return True
        # That of the check, which it will have to pass.
        margin = (got.worth.high - got.worth.low) / 2 * sqrt(got.games / self.n)
        return self.sign * (self.bar - got.worth.value) > margin

    def _is_short(self, got: _Measured) -> bool:
        worst = got.worth.high if self.sign > 0 else got.worth.low
        return not got.shunned and self.sign * (worst - self.bar) >= 0

    def _is_within(self, worth: float) -> bool:
        return min(self.bar, self.far_bar) < worth < max(self.bar, self.far_bar)

    def _measure(
        self, change: Change, stream: str, looks: Sequence[int], tests: int = 1
    ) -> _Measured | None:
        """Plays on to each number of games in turn, until the worth is clear of the bar."""
        if self.run.cancelled or (game := _changed(self.game, change)) is None:
            return None
        try:
            tracer = Tracer(game, self.bots, derive(self.seed, stream))
        except Exception:  # it plays a few games to see how the cards are used
            return None
        reruns, played = self.worth.reruns(tracer, looks[-1], self.held), list[Rerun]()
        for games in looks:
            work: Any = partial(_playable, reruns, len(played))
            batch: list[Rerun] = self.run.play(work, games - len(played))
            self.games += len(batch)
            if None in batch or self.run.cancelled:
                return None
            played += batch
            worth = self.worth.size(played, self.stakes, tests)
            if worth.n >= FEWEST and not worth.low <= self.bar <= worth.high:
                break
        use = card_use(game, [one.watched for one in played], self.held).get(self.card)
        taken = use.taken().value if use else 0.0
        return _Measured(worth, taken, len(played), not worth.n or taken < self.least_use)

    def _offer(self, change: Change, got: _Measured) -> Remedy:
        stakes, worth = self.stakes, got.worth
        confirmed = self._is_within(worth.low) and self._is_within(worth.high)
        what = in_words(self.game, change.knob, parameters(self.game)[change.knob])
        detail = (
            f"In {got.games:,} fresh games it is then {self.worth.words(worth, stakes)}. "
            f"The bar is {stakes.amount(self.bar)}. "
            f"It is used by {percent(got.taken)} of the sides that could."
        )
        if not confirmed:
            detail += " That is too close to the bar to be sure."
        headline = f"{'Change' if confirmed else 'Try changing'} {what} "
        headline += f"from {change.old} to {change.new}."
        game = turned(self.game, {change.knob: change.new})
        return Remedy(self.card, game, headline, detail, change, worth, confirmed)
