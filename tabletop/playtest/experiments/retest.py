"""Answers whether a new version mends one finding of a report: yes, no or not yet known."""

from collections.abc import Sequence
from typing import NamedTuple

from ...bots.base import Bot, GreedyBot, RandomBot
from ...engine.chance import check_seed, derive
from ...engine.game import Game
from ...support.statistics import Estimate
from ...support.words import as_rate, counted, in_points, percent
from ...support.work import Progress
from ..report import balance
from ..report.ablation import Reruns, held_cards
from ..report.card_checks import NOTABLE
from ..report.card_use import ABSENT, DEAD, FEWEST, card_use
from ..report.findings import FINE, Finding, Report, Sample
from ..report.leads import FEW_CHANGES, FEW_COMEBACKS, RUNAWAY
from ..report.pairs import PairReruns, synergy
from ..report.reporting import overview
from ..report.sizing import usual_size
from ..report.strategies import CLEAR_SKILL, HOPELESS, Duel, round_robin, standing, style_name
from ..report.verdicts import games_to_settle
from ..simulation.results import line_up
from ..simulation.running import Cancel, Run
from ..simulation.tracing import Tracer, card_rows
from .worth import SHRUNK, Worth

YES, NO, UNKNOWN = "Yes", "No", "Not yet known"
STILL_DOMINANT = 0.55
BARS = {  # by kind: the bar, and whether the fault is to be above it
    "draws": (balance.MANY_DRAWS, True),
    "unfinished": (balance.MANY_UNFINISHED, True),
    "comebacks": (FEW_COMEBACKS, False),
    "lead-changes": (FEW_CHANGES, False),
}


class Answer(NamedTuple):
    verdict: str
    reason: str
    games: int = 0
    more_games: int = 0  # that would most likely settle it

    @property
    def text(self) -> str:
        more = f" About {self.more_games:,} more games would settle it." * bool(self.more_games)
        return f"{self.reason}{more}"


def retest(
    found: Report,
    finding: Finding,
    game: Game,
    n: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    *,
    progress: Progress = None,
    cancel: Cancel | None = None,
) -> Answer:
    """Plays `n` fresh games of the new version, with the finding's bots, and measures only that.

    It is yes or no only when the whole 95% interval is on one side of the bar.
    """
    bots = list(finding.example.bots)
    if len(bots) != len(game.sides):
        bots = line_up(game, None)
    with Run(jobs, None, progress, cancel) as run:
        seed = derive(check_seed(seed), "retest")
        test = _Retest(finding, game, bots, n or usual_size(game, bots), seed, run)
        if finding.kind.endswith("-card"):
            answer = test.card(found)
        elif finding.kind == "strong-pair":
            answer = test.pair(found)
        elif finding.kind in ("skill", "dominant-strategy", "weak-strategy"):
            answer = test.duels()
        else:
            answer = test.overall(found)
    return run.outcome(answer)


class _Retest(NamedTuple):
    finding: Finding
    game: Game
    bots: Sequence[Bot]
    n: int
    seed: int
    run: Run

    def card(self, found: Report) -> Answer:
        game, name, worth = self.game, self.finding.subject, Worth(found, self.finding)
        if answer := self._gone(name):
            return answer
        tracer, dead = Tracer(game, self.bots, self.seed), self.finding.kind == "dead-card"
        held = held_cards(tracer)
        work = Reruns(tracer, {}, held) if dead else worth.reruns(tracer, self.n, held)
        reruns = self.run.play(work, self.n)
        watched, games = [one.watched for one in reruns], len(reruns)
        if (card := card_use(game, watched).get(name)) is None:
            return Answer(UNKNOWN, f"{name} did not come up in {counted(games, 'game')}.", games)
        if dead and len(card.seen) >= FEWEST:
            said = f"{name} is now used by {as_rate(card.taken())} of the sides that could"
            return _answer(card.taken(), DEAD, False, games, said, percent(DEAD))
        if dead:
            said = f"{name} is now used in {as_rate(card.appears())} of games"
            return _answer(card.appears(), ABSENT, False, games, said, percent(ABSENT))
        stakes = game.played_for.seen_in([one.played for one in watched])
        size = worth.size(reruns, stakes)
        if card.appears().high < DEAD and not card.lifts:
            return Answer(YES, f"{name} is now never used, which may be too far.", games)
        if size.n < FEWEST:
            few = counted(size.n, "game")
            return Answer(UNKNOWN, f"{name} could be rerun in only {few}.", games, games)
        above = (size.value if card.befalls else worth.before) > 0
        bar = worth.bar(stakes) * (1 if above else -1)
        said = f"{name} is now {worth.words(size, stakes)}"
        if size.high < -abs(bar) if above else size.low > abs(bar):
            said += ", so the change may go too far"
        return _answer(size, bar, above, games, said, stakes.amount(bar))

    def pair(self, found: Report) -> Answer:
        game, before = self.game, self.finding.size
        row = next(row for row in found.tables["pairs"] if row["pair"] == self.finding.subject)
        pair = row["card"], row["partner"]
        if answer := self._gone(pair[0]) or self._gone(pair[1]):
            return answer
        tracer = Tracer(game, self.bots, self.seed)
        played = self.run.play(PairReruns(tracer, [pair], held_cards(tracer)).play, self.n)
        stakes = game.played_for.seen_in([one.rerun.watched.played for one in played])
        gain, games = synergy(pair, played, stakes).gain, len(played)
        if gain.n < FEWEST:
            few = f"One side had both in only {gain.n} of {counted(games, 'game')}."
            return Answer(UNKNOWN, few, games, games)
        bar = min(NOTABLE * stakes.whole, SHRUNK * before.value)
        said = f"Together they now gain {stakes.words(gain)}, and did {stakes.amount(before.value)}"
        return _answer(gain, bar, True, games, said, stakes.amount(bar))

    def _gone(self, name: str) -> Answer | None:
        old, new = card_rows(self.finding.example.game), card_rows(self.game)
        if name not in old or name in new:
            return None
        if added := [other for other in new if other not in old]:  # it may only be renamed
            return Answer(UNKNOWN, f"{name} is gone, but {added[0]} is new. Run the report.")
        return Answer(YES, f"The game has no card called {name} any more.")

    def duels(self) -> Answer:
        game, name, kind = self.game, self.finding.subject, self.finding.kind
        player = next((one for one in self.bots if one.name == name), GreedyBot(0))
        duels = [Duel(game, player, RandomBot(0), self.seed)]
        if kind != "skill":
            duels = [d for d in round_robin(game, self.seed) if name in map(style_name, d.pair)]
        runs = self.run.play_all([(d, 2 * max(1, self.n // (2 * len(duels)))) for d in duels])
        games = sum(map(len, runs))
        if not runs or min(map(len, runs)) < 2:
            return Answer(UNKNOWN, "Too few games were played.", games)
        stakes = game.played_for.seen_in(runs[0])
        shares = [
            [1 - s if style_name(duel.pair[1]) == name else s for s in duel.shares(played, stakes)]
            for duel, played in zip(duels, runs, strict=True)
        ]
        if kind == "dominant-strategy":
            size = min(standing(one, stakes) for one in shares)
            said = f"Against its hardest rival, {name} now takes {as_rate(size)}"
            return _answer(size, STILL_DOMINANT, True, games, said, percent(STILL_DOMINANT))
        size = standing([share for one in shares for share in one], stakes)
        bar, rival = (CLEAR_SKILL, "random") if kind == "skill" else (HOPELESS, "the others")
        said = f"Against {rival}, {name} now takes {as_rate(size)}"
        return _answer(size, bar, False, games, said, percent(bar))

    def overall(self, found: Report) -> Answer:
        game, kind, before = self.game, self.finding.kind, self.finding.size
        watched = self.run.play(Tracer(game, self.bots, self.seed), self.n)
        sample, games = Sample(game, self.bots, [one.played for one in watched]), len(watched)
        sections = overview(sample, watched) if watched else []
        findings = [one for section in sections for one in section.findings]
        same = [one for one in findings if one.subject == self.finding.subject]
        if kind in ("seat-advantage", "first-player-advantage") and sections:
            seats = sections[0].findings  # with no finding on the starter, one seat always starts
            same = seats[:1] if kind == "seat-advantage" else seats[-1:]
        if not same:
            return Answer(UNKNOWN, f"It could not be measured in {counted(games, 'game')}.", games)
        size, said = same[0].size, same[0].detail.removesuffix(".")
        if kind in BARS:
            return _answer(size, *BARS[kind], games, said, percent(BARS[kind][0]))
        if kind == "runaway-leader":
            bar = min(RUNAWAY, SHRUNK * before.value)
            return _answer(size, bar, True, games, said, in_points(bar))
        if kind == "length":  # its spread has no interval, so a stopped run says nothing
            verdict = UNKNOWN if self.run.cancelled else YES if same[0].level == FINE else NO
            return Answer(verdict, f"{same[0].headline} {same[0].detail}", games)
        stakes = game.played_for.seen_in(sample.played)
        even, was = (
            t["seats"][0]["even"] if "seats" in t else 0 for t in (sections[0].tables, found.tables)
        )
        room = min(balance.UNFAIR * stakes.whole, SHRUNK * abs(before.value - was))
        room = balance.LOPSIDED if kind == "solo" else room
        above = size.value > even
        bar = even + room * (1 if above else -1)
        answer = _answer(
            size, bar, above, games, said, f"{stakes.amount(room).lstrip('+')} from even"
        )
        if answer.verdict == YES and not even - room < size.low <= size.high < even + room:
            return answer._replace(verdict=UNKNOWN, more_games=games)  # it may lean the other way
        return answer


def _answer(size: Estimate, bar: float, above: bool, games: int, said: str, limit: str) -> Answer:
    reason = f"{said}. The bar is {limit}, and this is from {games:,} fresh games."
    if size.low > bar or size.high < bar:
        return Answer(NO if (size.low > bar) == above else YES, reason, games)
    return Answer(UNKNOWN, reason, games, games_to_settle(size, bar, games))
