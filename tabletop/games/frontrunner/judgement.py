"""The greedy bot's judgement: a state is worth its votes times the chance of holding it."""

from functools import cache
from math import erf, sqrt

from ...engine.pieces import Move
from .box import EDGE, TOWARDS, Politics, Shifts
from .rules import CAMPAIGN, DISCARD, PLAY, Election, on_board


@cache
def holding(turns_left: int) -> list[float]:
    """The Democrat's rough chance of ending with a state, by its marker plus `EDGE`."""
    drift = sqrt(0.6 + 0.5 * turns_left)  # how far markers tend to move from here on
    return [normal((marker + 0.5) / drift) for marker in range(-EDGE, EDGE)]


def normal(z: float) -> float:
    return 0.5 + 0.5 * erf(z / sqrt(2))


def gain(state: Election, shifts: Shifts, chances: list[float]) -> float:
    """The votes that some shifts are worth to the Democrat."""
    total = 0.0
    for at, squares in shifts:
        marker = state.markers[at]
        change = chances[on_board(marker + squares) + EDGE] - chances[marker + EDGE]
        total += state.box.votes[at] * change
    return total


def campaign_worth(state: Election, party: int, at: int, chances: list[float]) -> float:
    marker, bonus = state.markers[at], state.campaign_shift(party, at, 0)
    after = 0.0
    for rolled in range(1, 4):
        after += chances[on_board(marker + bonus + rolled * TOWARDS[party]) + EDGE]
    return TOWARDS[party] * state.box.votes[at] * (after / 3 - chances[marker + EDGE])


def card_worth(state: Election, party: int, card: Politics, chances: list[float]) -> float:
    blue, red = card.shifts[party]
    worth = gain(state, blue, chances)
    if card.rolls:
        worth = (worth + gain(state, red, chances)) / 2
    campaigns = card.campaigns
    if state.turns_left() > 2:
        campaigns += card.next_campaigns
    if state.turns_left() > 1:
        campaigns -= card.opponent_campaigns
    return TOWARDS[party] * worth + campaigns * usual_campaign(state)


def usual_campaign(state: Election) -> float:
    """What one more campaign tends to be worth: more as the markers have less time to drift."""
    return state.box.total_votes / 538 * (3.0 + 6.0 / (1 + state.turns_left() / 3))


def mate_worth(state: Election, party: int, mate: Politics, chances: list[float]) -> float:
    own_turns = state.turns_left() // 2
    steady = tuple([(at, squares * own_turns) for at, squares in mate.lasting["each turn"]])
    worth = gain(state, mate.shifts[party][0] + mate.lasting["election"] + steady, chances)
    reach = (len(mate.lasting["bonus"]) * own_turns + len(mate.lasting["shield"])) / 24
    return TOWARDS[party] * worth + (mate.last_campaigns + reach) * usual_campaign(state)


def rate(state: Election, moves: list[Move], style: str) -> list[float]:
    """Play the card that gains most, discard the one that gains least, campaign where it pays."""
    party = state.seat % 2
    chances = holding({"flipper": 0, "builder": 60}.get(style, state.turns_left() - 1))
    if state.phase == CAMPAIGN:
        return [campaign_worth(state, party, move.target, chances) for move in moves]
    if state.phase == PLAY:
        return [card_worth(state, party, move.card, chances) for move in moves]
    if state.phase == DISCARD:
        return [-card_worth(state, party, move.card, chances) for move in moves]
    return [mate_worth(state, party, move.card, chances) for move in moves]


def estimate(state: Election) -> list[float]:
    """Each seat's chance, taking the Democrat's final votes to be roughly normal."""
    box, left = state.box, state.turns_left()
    chances = holding(left)
    lead, variance = box.safe[0] - box.total_votes / 2, 1.0
    for at, marker in enumerate(state.markers):
        p = chances[marker + EDGE]
        lead += box.votes[at] * p
        variance += box.votes[at] ** 2 * p * (1 - p)
    owed = state.extra_campaigns[0] - state.extra_campaigns[1] if left > 1 else 0
    to_come = max(0, state.campaigns) + (1.5 if state.phase == PLAY else 0.0)
    if left % 2 == 0:  # the other party has the last word
        to_come -= 2.5
    lead += (owed + TOWARDS[state.active % 2] * to_come) * usual_campaign(state)
    democrat = normal(lead / sqrt(variance))
    return [democrat, 1 - democrat] * (box.players // 2)
