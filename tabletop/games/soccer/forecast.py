"""Each team's rough chance of winning, with a draw as half. Fitted to simulated games."""

from math import exp, sqrt
from typing import Final

from .box import ATTACK, Footballer, strength
from .judgement import Side, average, chance, rate_draft, worth
from .rules import DRAFT, REACTION, RECEIVE, Fixture

DRAFT_SLOPE: Final = 1.0
SPREAD: Final = 0.5  # how much more a match can swing for each forward of the thinner team
WEIGHTS: Final[list[float]] = [1.0] * 14


def estimate(state: Fixture) -> list[float]:
    blues = blues_chance(state)
    return [blues, 1 - blues]


def blues_chance(state: Fixture) -> float:
    if state.over:
        return 0.5 if not state.winners else float(state.winners[0] == 0)
    if state.phase == DRAFT:
        return logistic(DRAFT_SLOPE * draft_edge(state))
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
    signs, forwards = open_play(state)
    edge = sum([weight * sign for weight, sign in zip(WEIGHTS, signs, strict=True)])
    holder = logistic(edge / sqrt(1 + SPREAD * forwards))
    return 1 - holder if state.holder else holder


def logistic(x: float) -> float:
    return 1 / (1 + exp(-max(-30.0, min(30.0, x))))


def draft_edge(state: Fixture) -> float:
    """How much better the Blues should end up, with each empty place filled by an average card."""
    draft = state.draft
    keeper = average(draft.keepers or [card for card in draft.offer if card.keeper])
    field_player = average(draft.outfield or [card for card in draft.offer if not card.keeper])
    best = max(rate_draft(state, state.moves()))
    edge = -best if state.seat else best
    for seat, sign in enumerate((1, -1)):
        edge += sign * sum([worth(card) for card in state.teams[seat]])
        edge += sign * (
            draft.keeper_places[seat] * keeper + draft.field_places[seat] * field_player
        )
    return edge


def best_defence(cards: list[Footballer]) -> int:
    return max([card.defence for card in cards]) if cards else -99


def open_play(state: Fixture) -> tuple[list[float], int]:
    """What `WEIGHTS` weighs, for the team with the ball, and the thinner team's forwards."""
    holder = state.holder
    us, them, zone = Side(state, holder), Side(state, 1 - holder), state.zone(holder)
    tackle = chance(them.tackle[ATTACK - zone], best_defence(state.available(holder)))
    lost = 0.0 if state.seat == holder else tackle
    lead = (us.lead > 0) - (us.lead < 0)
    signs = [
        float(us.lead),
        float(lead > 0 and not tackle),  # the clock can be run down
        (1 - lost) * us.shot[zone],
        lost * them.shot[ATTACK - zone],
        lost,
        float(zone == 0),
        float(zone == 1),
        float(zone == 2),
        us.stock("midfielder") - them.stock("midfielder"),
        us.stock("striker") - them.stock("striker"),
        sqrt(us.forwards) - sqrt(them.forwards),
        us.cover(0) - them.cover(0),
        us.cover(1) - them.cover(1),
        us.cover(2) - them.cover(2),
    ]
    return signs, min(us.forwards, them.forwards)
