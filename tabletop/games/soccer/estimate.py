"""Each team's rough chance of winning, with a draw as half."""

from math import sqrt
from typing import Final

from ...engine.estimates import Features, logistic, weigh
from ...engine.state import result
from .components import ATTACK, DEFENCE, MIDFIELD, strength
from .heuristics import Side, average, chance, guard, rate_draft, worth
from .position import DRAFT
from .rules import REACTION, RECEIVE, Fixture

DRAFT_SLOPE: Final = 1.6
KICK_OFF: Final = 0.25  # the Reds' edge for starting with the ball
SPREAD: Final = 0.5  # how much more a match can swing for each forward of the thinner team


def chances(state: Fixture) -> list[float]:
    blues = blues_chance(state)
    return [blues, 1 - blues]


def blues_chance(state: Fixture) -> float:
    if state.over:
        return result(state)[0]
    if state.phase == DRAFT:
        return logistic(DRAFT_SLOPE * draft_edge(state) - KICK_OFF)
    if state.phase == REACTION:
        reactor = state.best_reactor()
        success = chance(strength(state.action), reactor.defence)
        won, lost = state.copy(), state.copy()
        won.carry_out(reactor, True)
        lost.carry_out(reactor, False)
        return success * blues_chance(won) + (1 - success) * blues_chance(lost)
    if state.phase == RECEIVE:
        chances = []
        for card in state.receivers(state.seat, state.zone(state.seat)):
            after = state.copy()
            after.receive(card)
            chances.append(blues_chance(after))
        return min(chances) if state.seat else max(chances)
    return weigh(open_play(state), state.game.WEIGHTS, 2)[0]


def features(state: Fixture) -> Features | None:
    return None if state.phase in (DRAFT, REACTION, RECEIVE) else open_play(state)


def draft_edge(state: Fixture) -> float:
    """How much better the Blues should end up, with each empty place filled by an average card."""
    draft = state.draft
    keeper = average(draft.keepers, draft.offer, True)
    field_player = average(draft.outfield, draft.offer, False)
    best = max(rate_draft(state, state.moves()))
    edge = -best if state.seat else best
    for seat, sign in enumerate((1, -1)):
        edge += sign * sum([worth(card) for card in state.teams[seat]], 0.0)
        edge += sign * (
            draft.keeper_places[seat] * keeper + draft.field_places[seat] * field_player
        )
    return edge


def penned_in(state: Fixture, seat: int, us: Side, them: Side) -> float:
    """The goals that it costs to get out of defence when only a long pass can do it."""
    if not us.forwards or state.receivers(seat, MIDFIELD):
        return 0.0
    long_pass = max([card.skill for card in us.team if not card.forward])
    arrives = chance(long_pass, them.tackle[ATTACK])
    return them.shot[ATTACK] * (1 - arrives) / max(arrives, 0.2)


def open_play(state: Fixture) -> Features:
    """All of them are the features of the team with the ball."""
    holder = state.holder
    us, them, zone = Side(state, holder), Side(state, 1 - holder), state.zone(holder)
    tackle = chance(them.tackle[ATTACK - zone], guard(state))
    lost = 0.0 if state.seat == holder else tackle
    row = [
        float(us.lead),
        float(us.lead > 0 and not tackle),  # the clock can be run down
        (1 - lost) * us.shot[zone],
        lost * them.shot[ATTACK - zone],
        lost,
        float(zone == DEFENCE),
        float(zone == MIDFIELD),
        float(zone == ATTACK),
        us.stock("midfielder") - them.stock("midfielder"),
        us.stock("striker") - them.stock("striker"),
        sqrt(us.forwards) - sqrt(them.forwards),
        us.cover(DEFENCE) - them.cover(DEFENCE),
        us.cover(MIDFIELD) - them.cover(MIDFIELD),
        us.cover(ATTACK) - them.cover(ATTACK),
        penned_in(state, 1 - holder, them, us) - penned_in(state, holder, us, them),
    ]
    rows = [[0.0] * len(row), row] if holder else [row, [0.0] * len(row)]
    return Features(rows, [1 / sqrt(1 + SPREAD * min(us.forwards, them.forwards))])
