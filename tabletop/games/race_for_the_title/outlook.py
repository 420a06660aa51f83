"""Each club's rough chance of the title, from its points, its deck and the match in hand."""

from math import exp, sqrt
from typing import Final

from .box import LINE_UP
from .judgement import Scouting, Squad, odds_at
from .matchday import POINTS
from .rules import SPEND, Season

# Fitted by maximum likelihood to the winners of greedy games. A row is one of `prospects`, and a
# column one of `seasons`.
WEIGHTS: Final[list[tuple[float, float, float]]] = [
    (1.052, -0.138, -0.046), (0.344, 0.232, -0.004), (-0.34, 0.22, 0.019),
    (-0.029, 0.028, -0.053), (0.025, -0.058, 0.067), (1.663, 3.282, -2.486),
    (-0.089, -0.119, 0.226), (-0.098, 0.13, 0.163), (0.521, 0.771, -0.228),
    (-0.466, 0.259, -0.038),
]  # fmt: skip
SOLO_WEIGHTS: Final[list[tuple[float, float, float]]] = [
    (0.417, -0.088, 0.029), (0.379, 0.065, -0.212), (0.232, -0.067, 0.049),
    (-0.098, 0.011, 0.033), (0.019, 0.275, 0.087), (0.974, 0.651, 0.069), (-0.009, 0.009, 0.674),
    (0.661, 1.357, 0.509), (0.665, 0.497, 0.009), (-0.18, -0.417, 0.069),
]  # fmt: skip


def seasons(state: Season) -> list[float]:
    """How much it is the run-in, the body of the season, and its start."""
    left = max(0.0, (state.box.target - max(state.scores())) / 3)
    return [1 / sqrt(left + 1), left / (left + 8), min(1.5, left / 23) ** 2]


def usual_line_up(squad: Squad) -> tuple[float, float, float]:
    """The share of a deck that is in a Line-Up, and an average one's attack and defence."""
    share, formation = LINE_UP / max(LINE_UP, squad.size), squad.formation
    attack = squad.attack * share + (formation.attack if formation else 0)
    return share, attack, squad.defence * share + (formation.defence if formation else 0)


def prospects(state: Season, scouting: Scouting) -> list[list[float]]:
    """For each club, the things that make it likely to win."""
    squads = [Squad(club, scouting) for club in state.clubs]
    usual = [usual_line_up(squad) for squad in squads]
    next_up = (state.active + (state.step == SPEND)) % len(squads)
    rows = []
    for seat, club in enumerate(state.clubs):
        squad, (share, attack, defence) = squads[seat], usual[seat]
        rivals = [other for other in range(len(squads)) if other != seat]
        gap = attack - min([usual[rival][2] for rival in rivals])
        coming = 0.0
        if not (seat == state.active and state.step == SPEND):
            margin = club.attack() - min([state.clubs[rival].defence() for rival in rivals])
            win, _, loss = odds_at(margin)
            coming = max(0.0, win - loss) * POINTS[0]
        first = coming * (seat == next_up)
        row = [
            float(club.points),
            first,
            coming - first,
            attack,
            defence,
            gap / sqrt(gap * gap + 64),
        ]
        if seat < state.box.players:
            scraps = min(2.0, squad.scraps) * share
            rows.append([*row, squad.income * share, float(squad.gate), share, scraps])
        else:  # an automatic club neither buys nor scraps
            rows.append([*row, 0.0, 0.0, 0.0, 0.0])
    return rows


def estimate(state: Season, scouting: Scouting) -> list[float]:
    seats = range(state.box.seats)
    if state.over:
        winners = state.winners or tuple(seats)
        return [(seat in winners) / len(winners) for seat in seats]
    late, middle, early = seasons(state)
    table = SOLO_WEIGHTS if state.box.solo else WEIGHTS
    weights = [a * late + b * middle + c * early for a, b, c in table]
    strengths = [
        sum([weight * row[at] for at, weight in enumerate(weights)])
        for row in prospects(state, scouting)
    ]
    top = max(strengths)
    odds = [exp(strength - top) for strength in strengths]
    total = sum(odds)
    return [each / total for each in odds]
