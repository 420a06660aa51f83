"""Lead changes, comebacks, and whether a leader runs away.

Even in a game of pure chance the leader at half-time usually wins, as the points are already in
hand. So the baseline is made-up games in which each turn's points come from that turn of another
real game, picked at random: they score like the real ones, but a lead can earn nothing more.
"""

from collections.abc import Sequence
from itertools import pairwise
from operator import add, sub
from typing import NamedTuple

from ...engine.chance import Seeded
from ...support.statistics import Estimate, gap, rate
from ...support.words import as_points, as_rate, percent
from ..simulation.played import Played
from ..simulation.tracing import Trace
from .findings import FINE, NOTE, PROBLEM, Finding, Sample, Section
from .verdicts import weigh

Trail = Sequence[tuple[int, ...]]

STAGES = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
HALF, LATE = 0.5, 0.75
RUNAWAY = 0.05  # above pure chance, at which a lead that grows by itself is a problem
FEW_COMEBACKS, FEW_CHANGES = 0.05, 0.1
FEWEST = 20


class Course(NamedTuple):
    trail: Trail
    shares: Sequence[float]  # of the win, by rival

    def leader(self, stage: float) -> int:
        return sole_leader(self.trail[round(stage * (len(self.trail) - 1))])


def sole_leader(scores: tuple[int, ...]) -> int:
    top = max(scores)
    return scores.index(top) if scores.count(top) == 1 else -1


def lead_changes(trail: Trail) -> int:
    """How often the lead passes from one to another, through a tie or not."""
    leaders = [leader for leader in map(sole_leader, trail) if leader >= 0]
    return sum(one != other for one, other in pairwise(leaders))


def leader_wins(courses: Sequence[Course], stage: float) -> Estimate:
    return rate([one.shares[at] for one in courses if (at := one.leader(stage)) >= 0])


def by_chance(trails: Sequence[Trail], seed: int) -> list[Course]:
    """One made-up game for each real one. Every trail has its starter's score first."""
    gains: list[list[tuple[int, ...]]] = [[] for _ in range(max(map(len, trails)) - 1)]
    for trail in trails:
        for turn, (before, after) in enumerate(pairwise(trail)):
            gains[turn].append(tuple(map(sub, after, before)))
    # In a race to a target, a game's length is a result of its luck, so it is not copied.
    target = min(max(trail[-1]) for trail in trails)
    is_race = all(max(map(max, trail[:-1])) < target for trail in trails)
    luck, courses = Seeded(seed), []
    for trail in trails:
        made = [trails[luck.pick(len(trails))][0]]
        for turn in range(len(gains) if is_race else len(trail) - 1):
            made.append(tuple(map(add, made[-1], gains[turn][luck.pick(len(gains[turn]))])))
            if is_race and max(made[-1]) >= target:
                break
        top = max(made[-1])
        courses.append(Course(made, [(score == top) / made[-1].count(top) for score in made[-1]]))
    return courses


def _course(one: Trace) -> Course:
    shares, trail = one.played.shares, one.trail
    automatic = len(trail[0]) - len(shares)
    return Course(trail, [*shares, *[(1 - sum(shares)) / max(1, automatic)] * automatic])


def _starter_first(one: Trace) -> Trail:
    by, sides = one.played.starter, len(one.played.shares)
    return [scores[by:sides] + scores[:by] + scores[sides:] for scores in one.trail]


def leads(sample: Sample, watched: Sequence[Trace]) -> Section:
    kept = [one for one in watched if len(one.trail) > 2 and len(one.trail[0]) > 1]
    games = [(one.played, _course(one)) for one in kept]
    courses = [course for _, course in games]
    if (
        sample.game.played_for.by_score
        or len(kept) < FEWEST
        or leader_wins(courses, HALF).n < FEWEST
    ):
        return Section([], {})
    made_up = by_chance([_starter_first(one) for one in kept], kept[0].played.seed)
    rows = []
    for stage in STAGES:
        real, chance = leader_wins(courses, stage), leader_wins(made_up, stage)
        if min(real.n, chance.n) >= FEWEST:
            rows.append(
                {"stage": stage, "leader wins": real.value, "low": real.low, "high": real.high}
                | {"by chance": chance.value, "games": real.n}
            )
    changes = [lead_changes(course.trail) for course in courses]
    counts = [{"changes": at, "games": changes.count(at)} for at in range(max(changes) + 1)]
    findings = [
        _runaway(sample, games, leader_wins(made_up, HALF)),
        _comebacks(sample, games),
        _changes(sample, games, changes),
    ]
    return Section(findings, {"leads": rows, "lead changes": counts})


def _runaway(sample: Sample, games: list[tuple[Played, Course]], chance: Estimate) -> Finding:
    real = leader_wins([course for _, course in games], HALF)
    size = gap(real, chance)
    kind, level, headline = "leads", FINE, "No sign that a leader runs away."
    more = 0
    if size.low > 0:
        past, more = weigh(size, RUNAWAY, True, RUNAWAY / 4)
        kind, level = "runaway-leader", PROBLEM if past else NOTE
        headline = "Leaders may run away." if more else "A lead helps itself a little."
        headline = "Leaders run away." if past else headline
    elif size.high < 0:
        headline = "Leads are less safe than chance would make them."
    detail = (
        f"The leader at half-time wins {percent(real.value)}. If each turn's points fell by pure "
        f"chance that would be {percent(chance.value)}, so the gap is {as_points(size)}."
    )
    held = (g for g, c in games if c.leader(HALF) >= 0 and c.shares[c.leader(HALF)] == 1)
    example, weight = sample.example(held), 0.05 + max(0, size.value)
    who = sample.who
    return Finding(kind, "leader", level, headline, detail, size, who, example, weight, "", more)


def _comebacks(sample: Sample, games: list[tuple[Played, Course]]) -> Finding:
    def came_back(course: Course) -> bool:
        scores = course.trail[round(LATE * (len(course.trail) - 1))]
        return any(
            share == 1 and scores[at] < max(scores) for at, share in enumerate(course.shares)
        )

    size = rate([came_back(course) for _, course in games])
    level = NOTE if size.high < FEW_COMEBACKS else FINE
    often = "rare" if size.value < 0.05 else "possible" if size.value < 0.2 else "common"
    detail = f"In {as_rate(size)} of games the winner was behind with a quarter still to play."
    example = sample.example(played for played, course in games if came_back(course))
    headline = f"Late comebacks are {often}."
    return Finding(
        "comebacks", "comebacks", level, headline, detail, size, sample.who, example, 0.04
    )


def _changes(sample: Sample, games: list[tuple[Played, Course]], changes: list[int]) -> Finding:
    size = rate([count > 0 for count in changes])
    often = "most" if size.value > 0.5 else "some" if size.value > 0.1 else "few"
    return Finding(
        "lead-changes",
        "lead changes",
        NOTE if size.high < FEW_CHANGES else FINE,
        f"The lead changes hands in {often} games.",
        f"It does so in {as_rate(size)}, and {sum(changes) / len(changes):.1f} times in an "
        "average game.",
        size,
        sample.who,
        sample.example([games[changes.index(max(changes))][0]]),
        0.03,
    )
