"""The greedy bot's judgement: a state is worth its votes times the chance of holding it."""

from functools import cache
from math import erf, sqrt

from ...engine.pieces import Move
from .components import EDGE, TOWARDS, ElectionCard, Shifts
from .position import CAMPAIGN, DISCARD, PLAY
from .rules import Election, on_board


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


@cache
def campaigning(turns_left: int, party: int, bonus: int) -> list[float]:
    """What a campaign adds to a party's chance of ending with a state, by marker plus `EDGE`."""
    chances, way = holding(turns_left), TOWARDS[party]
    gains = []
    for marker in range(-EDGE, EDGE):
        after = [chances[on_board(marker + bonus + rolled * way) + EDGE] for rolled in (1, 2, 3)]
        gains.append(way * (sum(after) / 3 - chances[marker + EDGE]))
    return gains


def campaign_worths(state: Election, party: int, turns_left: int) -> list[float]:
    """By state, in votes."""
    gains, markers, votes = campaigning(turns_left, party, 0), state.markers, state.box.votes
    worths = [votes[at] * gains[markers[at] + EDGE] for at in range(len(markers))]
    if state.mates:
        for at, bonus in state.mates[party].bonus.items():
            worths[at] = votes[at] * campaigning(turns_left, party, bonus)[markers[at] + EDGE]
    return worths


def card_worth(state: Election, party: int, card: ElectionCard, chances: list[float]) -> float:
    blue, red = card.shifts[party]
    worth = gain(state, blue, chances)
    if card.rolls:
        worth = (worth + gain(state, red, chances)) / 2
    campaigns = card.campaigns
    if not (campaigns or card.next_campaigns or card.opponent_campaigns):
        return TOWARDS[party] * worth
    if state.turns_left() > 2:
        campaigns += card.next_campaigns
    if state.turns_left() > 1:
        campaigns -= card.opponent_campaigns
    return TOWARDS[party] * worth + campaigns * usual_campaign(state)


def usual_campaign(state: Election) -> float:
    """What one more campaign tends to be worth: more as the markers have less time to drift."""
    return state.box.total_votes / 538 * (3.0 + 6.0 / (1 + state.turns_left() / 3))


def mate_worth(state: Election, party: int, mate: ElectionCard, chances: list[float]) -> float:
    own_turns = state.turns_left() // 2
    steady = tuple([(at, squares * own_turns) for at, squares in mate.lasting["each turn"]])
    worth = gain(state, mate.shifts[party][0] + mate.lasting["election"] + steady, chances)
    reach = (len(mate.lasting["bonus"]) * own_turns + len(mate.lasting["shield"])) / 24
    return TOWARDS[party] * worth + (mate.last_campaigns + reach) * usual_campaign(state)


def rate(state: Election, moves: list[Move], style: str) -> list[float]:
    """Play the card that gains most, discard the one that gains least, campaign where it pays."""
    party = state.seat % 2
    ahead = 0 if style == "flipper" else 60 if style == "builder" else state.turns_left() - 1
    if state.phase == CAMPAIGN:
        worths = campaign_worths(state, party, ahead)
        return [worths[move.target] for move in moves]
    chances = holding(ahead)
    if state.phase == PLAY:
        return [card_worth(state, party, move.card, chances) for move in moves]
    if state.phase == DISCARD:
        return [-card_worth(state, party, move.card, chances) for move in moves]
    return [mate_worth(state, party, move.card, chances) for move in moves]
