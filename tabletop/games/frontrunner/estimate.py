"""The features of a party's chance: its likely lead in votes, over how far that can swing."""

from functools import cache
from math import sqrt
from typing import Final

from ...engine.estimates import Features
from .components import DEMOCRAT, EDGE, REPUBLICAN
from .heuristics import campaign_worths, card_worth, holding, mate_worth, normal, usual_campaign
from .position import CONVENTION, PLAY
from .rules import Election, on_board

DRIFT: Final = 0.9  # the variance of a marker's move in a turn


@cache
def keeping(turns_left: int) -> list[float]:
    """The Democrat's chance of ending with a state, by its marker plus `EDGE`."""
    drift = sqrt(DRIFT * max(1, turns_left))
    return [normal((marker + 0.5) / drift) for marker in range(-EDGE, EDGE)]


def own_turns(state: Election, party: int) -> int:
    """The party's turns that have not begun."""
    return (state.turns_left() - (state.active % 2 == party)) // 2


def promised_markers(state: Election) -> list[int]:
    """The markers, with what the running mates have yet to do."""
    markers = state.markers.copy()
    for party, mate in enumerate(state.mates):
        for at, squares in mate.lasting["each turn"]:
            markers[at] = on_board(markers[at] + squares * own_turns(state, party))
        for at, squares in mate.lasting["election"]:
            markers[at] = on_board(markers[at] + squares)
    return markers


def prospects(state: Election, party: int) -> list[float]:
    """In votes: what a party has in hand, for this turn, for its next, and for later."""
    left, turns = state.turns_left(), own_turns(state, party)
    moving = state.active % 2 == party
    playing = moving and state.phase == PLAY
    chances, usual = holding(left - 1), usual_campaign(state)
    cards = [
        card_worth(state, party, card, chances)
        for seat in range(party, state.box.players, 2)
        for card in state.hands[seat]
    ]
    cards.sort()
    now = cards.pop() if playing and cards else 0.0
    coming = [cards.pop() if cards and turn < turns else 0.0 for turn in range(3)]
    campaigns = max(0, state.campaigns) if moving else 0
    targets = sorted(campaign_worths(state, party, left - 1), reverse=True) if campaigns else []
    owed = state.extra_campaigns[party] if turns else 0
    mate = 0.0
    if state.mates:
        running = state.mates[party]
        mate = usual * (running.last_campaigns * (turns > 0) + len(running.bonus) * turns / 24)
    elif state.phase == CONVENTION:
        choice = state.picks[party] or state.offers[party]
        mate = max([mate_worth(state, party, card, chances) for card in choice] + [0.0])
    return [
        now,
        coming[0],
        coming[1] + coming[2],
        sum(targets[:campaigns]),
        usual * campaigns,
        usual * max(-1, owed),
        usual * turns,
        usual * max(0, turns - 3),
        mate,
    ]


def features(state: Election) -> Features:
    box, left = state.box, state.turns_left()
    chances = keeping(left)
    lead, variance = box.safe[DEMOCRAT] - box.total_votes / 2, 0.0
    for at, marker in enumerate(promised_markers(state)):
        p = chances[marker + EDGE]
        lead += box.votes[at] * p
        variance += box.votes[at] * box.votes[at] * p * (1 - p)
    swing = sqrt(0.375 * variance + (24 + 4.3 * left) * (box.total_votes / 538) ** 2)
    rows = [[lead, *prospects(state, DEMOCRAT)], [0.0, *prospects(state, REPUBLICAN)]]
    return Features(rows, [1 / swing])
