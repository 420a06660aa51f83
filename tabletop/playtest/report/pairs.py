"""Finds two cards that are far stronger together than apart.

The games so far only pick the suspects, as winners have more of every pair. Fresh games then rerun
each card when the side already has the other, and when it has not. Both are settled before the
card comes, so what the side goes on to afford cannot flatter either.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from math import hypot
from typing import NamedTuple

from ...engine.chance import derive
from ...engine.objective import Objective
from ...engine.pieces import Row
from ...support.statistics import Estimate
from ..simulation.playing import Recorder
from ..simulation.running import Run
from ..simulation.tracing import Record, Trace, Tracer, Use
from .ablation import Rerun, Reruns
from .card_checks import NOTABLE
from .card_use import FEWEST, usual_payoffs
from .findings import NOTE, PROBLEM, Finding, Sample, Section, columns
from .inquiry import STRONG
from .verdicts import weigh

Pair = tuple[str, str]

MOST_PAIRS = 3
SUSPICIOUS = 3.0  # standard errors
MOST_CARDS, MOST_GAMES = 300, 20_000  # that are looked through for suspects
ROUNDS = (0.3, 0.7)  # of the work
APART_EVERY = 3  # games. A card comes without the other far more often than with it


def owner(use: Use, held: bool) -> int:
    """The first side to draw a held card or to use any other. -1 if there is none."""
    return use.finder if held else use.first


def suspect_pairs(sample: Sample, watched: Sequence[Trace], held: Collection[str]) -> list[Pair]:
    """Those whose owner does much better than the two cards' own lifts add up to."""
    import numpy as np

    games = [one for one in watched[:MOST_GAMES] if not one.played.unfinished]
    owners = [{c: owner(use, c in held) for c, use in one.cards.items()} for one in games]
    owned = Counter(card for sides in owners for card, side in sides.items() if side >= 0)
    names = sorted(card for card, times in owned.most_common(MOST_CARDS) if times >= 2 * FEWEST)
    if len(names) < 2:
        return []
    game, sides = sample.game, range(len(sample.game.sides))
    usual = usual_payoffs(game, [one.played for one in games])
    lifts = np.array(
        [
            game.played_for.payoff(one.played, side) - usual[one.played.rotation][side]
            for one in games
            for side in sides
        ]
    )
    whose = np.array([[found.get(card, -1) for card in names] for found in owners])
    has = np.stack([whose == side for side in sides], axis=1).reshape(len(lifts), -1).astype(float)
    contrast, spread, enough = 0.0, 0.0, True
    for one, other, sign in (
        (has, has, 1),
        (has, 1 - has, -1),
        (1 - has, has, -1),
        (1 - has, 1 - has, 1),
    ):
        counts = one.T @ other
        enough = enough & (counts >= FEWEST)
        contrast = contrast + sign * ((one.T * lifts) @ other) / np.maximum(1, counts)
        spread = spread + 1 / np.maximum(1, counts)
    # Rounded, so that every machine ranks them alike.
    scores = np.triu(enough * contrast / np.sqrt(spread) / (lifts.std() or 1.0), 1).round(6)
    ranked = sorted(np.argwhere(scores > SUSPICIOUS).tolist(), key=lambda at: -scores[*at])
    return [(names[one], names[other]) for one, other in ranked[:MOST_PAIRS]]


class PairRerun(NamedTuple):
    rerun: Rerun
    after: list[list[str]]  # a card, and the one of a pair with it that its owner already had


class PairReruns(Reruns):
    """Reruns a card whenever its owner already has its partner, and now and then when not."""

    def __init__(self, tracer: Tracer, pairs: Sequence[Pair], held: Collection[str]) -> None:
        super().__init__(tracer, {}, held)
        self.pairs = pairs

    def play(self, numbers: range) -> list[PairRerun]:
        recorder = Recorder(self.game)

        def one(number: int) -> PairRerun:
            watched, record = self.tracer.watch(number, recorder)
            after = self._after(watched, record)
            cards = [card for card, _ in after]
            if number % APART_EVERY == 0:
                cards = [card for pair in self.pairs for card in pair if card in watched.cards]
            return PairRerun(self.without(cards, watched, record), after)

        return self.tracer.each(one, numbers)

    def _after(self, watched: Trace, record: Record) -> list[list[str]]:
        def came(card: str) -> tuple[int, int]:
            """To which side, and at which step."""
            side = owner(watched.cards[card], card in self.held) if card in watched.cards else -1
            if side < 0:
                return -1, 0
            steps = record.first_seen[card]
            return side, steps[side] if card in self.held else record.first_use[card]

        after = []
        for pair in self.pairs:
            first, second = sorted(pair, key=came)
            if came(first)[0] == came(second)[0] >= 0:
                after.append([second, first])
        return after


class Synergy(NamedTuple):
    gain: Estimate  # together, less apart
    together: float  # the worth of whichever comes second
    apart: float


def synergy(pair: Pair, games: Sequence[PairRerun], stakes: Objective, tests: int = 1) -> Synergy:
    """Each card counts in `apart` as often as it came second, so one that is strong alone is not
    taken for half of a pair."""
    together: list[float] = []
    gains: list[float] = []
    doubts = []
    for card, other in (pair, pair[::-1]):
        worths: dict[bool, list[float]] = {True: [], False: []}
        for at, one in enumerate(games):
            follows = [card, other] in one.after
            # A rerun that was made for another pair is no fair sample of this card alone.
            if card in one.rerun.worth and (follows or at % APART_EVERY == 0):
                worths[follows].append(one.rerun.worth[card])
        if len(worths[False]) >= FEWEST:
            alone = stakes.mean_change(worths[False], tests)
            together += worths[True]
            gains += [worth - alone.value for worth in worths[True]]
            doubts.append(len(worths[True]) * (alone.high - alone.low) / 2)
    if not together:
        return Synergy(Estimate(0.0, -stakes.whole, stakes.whole, 0), 0.0, 0.0)
    both, gain = stakes.mean_change(together, tests), sum(gains) / len(gains)
    half = hypot(max(both.high - both.value, both.value - both.low), hypot(*doubts) / both.n)
    return Synergy(Estimate(gain, gain - half, gain + half, both.n), both.value, both.value - gain)


class PairChecks:
    def __init__(
        self, sample: Sample, suspects: list[Pair], stakes: Objective, held: Collection[str]
    ) -> None:
        self.sample, self.suspects, self.stakes, self.held = sample, suspects, stakes, held
        self.reruns: dict[Pair, list[PairRerun]] = {pair: [] for pair in suspects}
        self.tests = len(suspects) * len(ROUNDS)
        self.games = 0

    def confirm(self, run: Run, seed: int, games: int) -> None:
        """Spends the work of about `games` games. A pair leaves once it is settled or unlikely."""
        game, bots, _ = self.sample
        pairs = self.suspects
        for at, share in enumerate(ROUNDS):
            work = round(share * games)
            if run.cancelled or not pairs:
                run.play_all([], counts_as=work)
                continue
            tracer = Tracer(game, bots, derive(seed, f"pairs {at}"))
            n = APART_EVERY * (1 + round(work / (1 + len(pairs) / 2) / APART_EVERY))
            (played,) = run.play_all([(PairReruns(tracer, pairs, self.held).play, n)], work)
            self.games += len(played)
            for pair in pairs:
                self.reruns[pair] += played
            pairs = [pair for pair in pairs if self._is_in_doubt(pair)]

    def _is_in_doubt(self, pair: Pair) -> bool:
        gain, scale = self._synergy(pair).gain, self.stakes.whole
        unsettled = weigh(gain, STRONG * scale, True, 0.03 * scale, self.tests).more_games
        return gain.n < FEWEST or (bool(unsettled) and gain.value > NOTABLE * scale / 2)

    def _synergy(self, pair: Pair) -> Synergy:
        return synergy(pair, self.reruns[pair], self.stakes, self.tests)

    def section(self) -> Section:
        findings, rows = [], list[Row]()
        for pair in self.suspects:
            found = self._synergy(pair)
            if found.gain.n < FEWEST:
                continue
            about = {"pair": " + ".join(pair), "card": pair[0], "partner": pair[1]}
            worths = {"together": found.together, "apart": found.apart}
            rows.append(about | worths | columns(found.gain, "gain"))
            if found.gain.low > 0 and found.gain.value >= NOTABLE * self.stakes.whole:
                findings.append(self._finding(pair, found))
        return Section(findings, {"pairs": rows} if rows else {})

    def _finding(self, pair: Pair, found: Synergy) -> Finding:
        stakes, games, (gain, together, apart) = self.stakes, self.reruns[pair], found
        scale, (card, other) = stakes.whole, pair
        verdict = weigh(gain, STRONG * scale, True, 0.03 * scale, self.tests, len(games))
        how = "are far" if verdict.past else "may be far" if verdict.more_games else "are a little"
        detail = (
            f"To a side that has one, the other is worth {stakes.amount(together)} of "
            f"{stakes.mean_name}, and otherwise {stakes.amount(apart)}: a gain of "
            f"{stakes.words(gain)}. One side had both in {gain.n:,} of {len(games):,} fresh games."
        )
        telling = (
            one.rerun.watched.played
            for one in games
            for second, first in one.after
            if {first, second} == {card, other} and one.rerun.worth.get(second, 0) > 0
        )
        fresh = self.sample._replace(played=[one.rerun.watched.played for one in games])
        return Finding(
            "strong-pair",
            " + ".join(pair),
            PROBLEM if verdict.past else NOTE,
            f"{card} and {other} {how} stronger together.",
            detail,
            gain,
            fresh.who,
            fresh.example(telling),
            gain.value / scale,
            more_games=verdict.more_games,
        )
