"""The greedy bot's judgement."""

from math import sqrt
from typing import Final

from ...engine.pieces import Move
from . import terms as t
from .cards import RaceCard
from .components import UNPLAYED_POINTS
from .outlook import TU, Outlook
from .position import Position
from .routes import Planner

ROUGHLY: Final = 5.0  # points: a character is judged no more finely, and a lot settles the rest
# For each rule: what one more of it is worth each time that it matters, and the TU between times.
WEIGHTS: Final = {
    t.TIME + t.BIKE: (-TU, 12),
    t.TIME + t.TRANSPORT: (-TU, 11),
    t.TIME + t.HITCHHIKE: (-TU, 20),
    t.TIME + t.TASTE: (-TU, 6),
    t.TIME + t.BUY: (-TU, 18),
    t.TIME + t.CHEESE: (-TU, 14),
    **{t.BANNED + action: (-1.5, 10) for action in range(t.EXCHANGE)},
    **{t.SORT_POINTS + sort: (1.0, 20) for sort in range(4)},
    t.BIKE_LIMIT: (0.2, 12),
    t.DELAY_FACES: (-TU / 3, 11),
    t.DELAY_TIME: (-TU / 6, 11),
    t.LIFT_FACES: (TU * 0.7, 20),
    t.WAIT_TIME: (-TU * 0.7, 20),
    t.TASTE_LEVEL: (-0.8, 6),
    t.CHEESE_LEVEL: (-0.8, 14),
    t.BUY_LIMIT: (0.4, 18),
    t.CAPACITY: (0.3, 18),
    t.NIGHT: (0.8, 40),
    t.LATE_START: (-TU, 27),
    t.VISIT_POINTS: (1.0, 4),
    t.FIRST_POINTS: (1.0, 6),
    t.TASTE_POINTS: (1.0, 6),
    t.CHEESE_POINTS: (1.0, 14),
    t.MEETING_POINTS: (1.0, 40),
    t.OBJECTIVE_POINTS: (1.0, 14),
    t.CHEESE_ANYWHERE: (0.8, 7),
}


def rate(race: Position, moves: list[Move], planner: Planner, style: str) -> list[float]:
    phase = race.phase
    if phase == t.WINDOW:
        return rate_cards(race, moves, planner, style)
    if phase == t.CHARACTER:
        return [character_worth(race, move.card) // ROUGHLY for move in moves]
    if phase == t.DRAFT:
        return [abs(card_worth(move.card, race.box.dusks[-1])) for move in moves]
    if phase == t.PARTNER:  # the meeting's points do least harm with whoever is last
        return [-float(sum(race.racers[move.target].points)) for move in moves]
    outlook = Outlook(race, race.racers[race.seat], planner, style)
    if phase == t.START:
        return [outlook.prospects(move.target) for move in moves]
    if phase == t.SWAP:
        return [0.0 if m.data is None else swap_worth(outlook, *m.data) for m in moves]
    racer = outlook.racer
    staying = -outlook.peril(racer.place, 0, racer.level)
    if phase == t.ABOARD:
        return [staying if move.data is None else outlook.worth(move.data) for move in moves]
    resting = -TU * outlook.left - 1 - outlook.peril(racer.place, outlook.left, racer.level)
    ratings = [resting if move.data is None else outlook.worth(move.data) for move in moves]
    # Whatever is worth doing here comes first, as the best trip will still be there afterwards.
    leaving = resting
    for at, move in enumerate(moves):
        if move.target >= 0:
            leaving = max(leaving, ratings[at])
    for at, move in enumerate(moves):
        if move.target < 0 and move.data is not None:
            gain = ratings[at] - staying
            spare = outlook.left <= 2 and not outlook.last_day  # too little time to go far
            ratings[at] = leaving + gain + (TU if spare else 0.0)
    return ratings


def swap_worth(outlook: Outlook, give: int, take: int) -> float:
    """Even out the backpack, counting what has been set aside."""
    held = outlook.racer.tally[t.CARRIED : t.CARRIED + 4]
    for _, taken in outlook.race.swaps:
        held[taken] += 1
    if give == take:
        return -0.1
    keen = outlook.keen[t.CARRIED + take] - outlook.keen[t.CARRIED + give]
    return (
        held[give] - held[take] - 1.2 + keen + 0.1 * (outlook.tastes[take] > outlook.tastes[give])
    )


def card_worth(card: RaceCard, to_go: int, action: int = -1) -> float:
    """What a Confrontation card does for the racer that it acts on, with `to_go` TU to race."""
    worth = -card.level * min(0.9, to_go / 20) - card.loses
    for rule, change in card.changes:
        each, every = WEIGHTS[rule]
        if len(card.moments) > 1 and rule <= t.HITCHHIKE:  # one way to travel at a time
            if rule != (card.moments[0] if action < 0 else action):
                continue
            every = 4
        more = min(card.tu, to_go) / every if card.tu else min(card.actions - 1, to_go / every)
        worth += each * change * (1 + more)
    return worth


def rate_cards(race: Position, moves: list[Move], planner: Planner, style: str) -> list[float]:
    if style == "peaceful":
        return [0.0 if move.card is None else -1.0 for move in moves]
    trip = 0.0
    if race.action.kind <= t.HITCHHIKE:
        trip = Outlook(race, race.racers[race.active], planner).trip(race.action)
    return [0.0 if m.card is None else play_worth(race, m.card, planner, trip) for m in moves]


def play_worth(race: Position, card: RaceCard, planner: Planner, trip: float) -> float:
    """Play a card when it beats the point for keeping it, and the chance of a better moment.

    `trip` is what the trip under way is worth without it.
    """
    target, action = race.racers[race.active], race.action
    to_go = race.box.dusks[-1] - target.clock
    worth = card_worth(card, to_go, action.kind)
    if card.level < 0:
        worth *= min(1.0, target.level / -card.level)
    if action.kind <= t.HITCHHIKE:
        changed = target.copy()
        changed.lasting.append((card, 1))
        changed.work_out_rules(race.box, race.today)
        now = Outlook(race, changed, planner).trip(action) - trip
        if changed.rules[t.BANNED + action.kind]:
            now = worth if not target.rules[t.BANNED + action.kind] else 0.0
        worth = now + (worth / 2 if card.actions != 1 else 0.0)
    if not card.helpful:
        worth = -worth / sqrt(race.box.players - 1)  # harming one rival helps the others too
    return worth - UNPLAYED_POINTS - min(0.6, to_go / 50)


def character_worth(race: Position, card: RaceCard) -> float:
    """Its powers over the whole race. A change to an action is no use on a day that bans it."""
    worth = 0.4 * card.points
    for day, length in enumerate(race.box.days):
        today = [rule for rule, _ in race.events[day].changes] if race.events else []
        for rule, change in card.changes:
            each, every = WEIGHTS[rule]
            if rule >= t.BANNED or t.BANNED + rule not in today:
                worth += each * change * length / every
    return worth
