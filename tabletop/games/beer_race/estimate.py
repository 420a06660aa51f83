"""The features of a racer's chance of winning, which add up to a likely final score."""

from math import sqrt
from typing import Final

from ...engine.estimates import Features
from . import scoring
from . import terms as t
from .components import MAJORITY_POINTS, UNPLAYED_POINTS
from .heuristics import card_worth, character_worth
from .outlook import CAUTION, Outlook
from .position import Position
from .racer import Racer
from .routes import Planner

LAST_SPREAD: Final = 0.3  # of the lead in VP, at the end
SPREAD: Final = 1.65  # and more for each root of the TU to go


def holdings(race: Position, racer: Racer, to_go: int) -> list[float]:
    """What a racer's character, cards and goals seem likely to bring."""
    met = near = majorities = powers = lasting = 0.0
    for goal in racer.character + race.open * (race.day == race.box.last_day):
        missing = racer.missing(goal)
        if missing:
            near += goal.points * max(0.0, 0.5 - 3 * missing / (to_go + 1))
        else:
            met += goal.points
    for card in racer.character:
        powers += (character_worth(race, card) - 0.4 * card.points) * to_go / race.box.dusks[-1]
        for tally in card.majorities:
            doubt = min(0.4, to_go / 100)
            leads = scoring.leads(race, racer, tally)
            majorities += MAJORITY_POINTS * (1 - doubt if leads else doubt)
    for card, _ in racer.lasting:
        lasting += card_worth(card, to_go) * (card.actions != 1)
    loner = 0.0 if racer.tally[t.MEETINGS] else float(race.box.loner_penalty)
    cards = float(len(racer.hand) * UNPLAYED_POINTS)
    return [met, near, majorities, powers, lasting, loner, cards, float(racer.tally[t.LOAD])]


def whereabouts(race: Position, seat: int, planner: Planner) -> list[float]:
    """What a racer's place and level are worth."""
    if race.phase == t.CHARACTER or race.phase == t.DRAFT:
        return [0.0] * 4
    outlook = Outlook(race, race.racers[seat], planner)
    racer, level = outlook.racer, outlook.level_cost(-outlook.racer.level)
    onward = outlook.prospects(racer.place) if outlook.to_go else 0.0
    here = outlook.pastimes(race.box.places[racer.place]) if outlook.left > 0 else 0.0
    peril = outlook.peril(racer.place, 0, racer.level) / CAUTION
    return [level, onward, here, peril]


def standing(race: Position, seat: int, planner: Planner) -> list[float]:
    racer = race.racers[seat]
    to_go = race.box.dusks[-1] - racer.clock
    so_far = [float(sum(racer.points)), float(to_go)]
    return so_far + holdings(race, racer, to_go) + whereabouts(race, seat, planner)


def time_left(race: Position) -> float:
    return race.box.dusks[-1] - sum([racer.clock for racer in race.racers]) / len(race.racers)


def features(race: Position, planner: Planner) -> Features:
    """Each has a fixed weight in VP, and one that is scaled by how early it is."""
    to_go = max(0.0, time_left(race))
    early, spread = to_go / (to_go + 15), LAST_SPREAD + SPREAD * sqrt(to_go)
    rows = [standing(race, seat, planner) for seat in range(race.box.players)]
    return Features(rows, [1 / spread, early / spread])
