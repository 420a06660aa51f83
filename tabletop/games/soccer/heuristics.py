"""The greedy bot's judgement, in goals: what a move may score or stop, less the cards it spends."""

from math import sqrt
from typing import Final

from ...engine.pieces import Move
from .components import (
    ATTACK,
    DEFENCE,
    DEFEND,
    LONG_PASS,
    LONG_SHOT,
    MIDFIELD,
    PASS,
    PlayerCard,
    strength,
)
from .duel import ROLLS, winning_rolls
from .position import DRAFT
from .rules import REACTION, RECEIVE, Fixture

NOBODY: Final = -99  # the defence of a team that cannot react
# What a signing adds to a team: a base, and so much for each point of defence and of skill.
WORTH: Final[dict[str, tuple[float, float, float]]] = {
    "keeper": (0.0, 0.15, 0.025),
    "defender": (-0.05, 0.045, 0.035),
    "midfielder": (-0.05, 0.055, 0.04),
    "striker": (-0.06, 0.055, 0.02),
}
SECOND_ZONE: Final = 0.02
CROWDING: Final = 0.02  # less for each team-mate of the same kind
# Playing a card now gives up its later tackles, and a forward's later attack and shot.
DEFENCE_COST: Final = 0.018
FORWARD_COST: Final = 0.14
SHOT_COST: Final = 0.15
POSSESSION: Final = 0.3  # for having the ball at all
BUILD_UP: Final = 0.3  # the share of a chance that is left when it is one more pass away
ROUT: Final = 2  # goals behind, beyond one for each forward left, at which a match is lost
STALEMATE: Final = 200  # turns
LIKING: Final = 0.3  # what a style adds to its own kind of move
FAVOURITES: Final[dict[str, str]] = {
    "passing": PASS,
    "long-ball": LONG_PASS,
    "shoot-on-sight": LONG_SHOT,
}


def chance(value: int, against: int) -> float:
    return winning_rolls(value - against) / ROLLS


def worth(card: PlayerCard) -> float:
    base, defence, skill = WORTH[card.kind]
    extra_zones = int(card.fits[DEFENCE]) + int(card.fits[MIDFIELD]) + int(card.fits[ATTACK]) - 1
    return base + defence * card.defence + skill * card.skill + SECOND_ZONE * extra_zones


def signing(team: list[PlayerCard], card: PlayerCard) -> float:
    return worth(card) - CROWDING * len([mate for mate in team if mate.kind == card.kind])


def average(bag: list[PlayerCard], offer: list[PlayerCard], keeper: bool) -> float:
    """The worth of a keeper or a field player still to come. The offer may hold the last."""
    cards = bag or [card for card in offer if card.keeper == keeper]
    return sum([worth(card) for card in cards]) / len(cards) if cards else 0.0


def rate_draft(state: Fixture, moves: list[Move]) -> list[float]:
    """Take a card if it beats the average of those that could fill its place later."""
    draft, mine, theirs = state.draft, state.teams[state.seat], state.teams[1 - state.seat]
    field_player = average(draft.outfield, draft.offer, False)
    field_player -= CROWDING * (len(mine) + len(theirs)) / 6  # both teams, three kinds each
    keeper = average(draft.keepers, draft.offer, True)
    ratings = []
    for move in moves:
        taken, left = draft.split(move)
        rating = 0.0
        for card in taken:
            rating += signing(mine, card) - (keeper if card.keeper else field_player)
        for card in left:
            rating -= signing(theirs, card) - (keeper if card.keeper else field_player)
        ratings.append(rating)
    return ratings


class Side:
    """What one team can still do, zone by zone."""

    def __init__(self, state: Fixture, seat: int) -> None:
        self.team = state.teams[seat]
        self.top = state.top(seat)
        self.rival_keeper = state.keeper(1 - seat).defence
        self.lead = state.goals[seat] - state.goals[1 - seat]
        self.tackle = [NOBODY, NOBODY, NOBODY]  # the best defence of a field player
        self.shot = [0.0, 0.0, 0.0]  # the best chance of a goal
        self.forwards = 0
        for card in self.team:
            if not card.keeper:
                self.forwards += int(card.forward)
                self.count(card)
        if self.top is not None:
            self.count(self.top)

    def count(self, card: PlayerCard) -> None:
        for zone in range(3):
            if card.fits[zone]:
                if card.defence > self.tackle[zone]:
                    self.tackle[zone] = card.defence
                if card.shots[zone] is not None:
                    self.shot[zone] = max(self.shot[zone], self.scoring(card))

    def scoring(self, card: PlayerCard) -> float:
        return chance(card.skill, self.rival_keeper) if card.forward else 0.0

    def stock(self, kind: str) -> float:
        """The goals to expect if each unplayed card of a kind had one shot."""
        return sum([self.scoring(card) for card in self.team if card.kind == kind])

    def cover(self, zone: int) -> float:
        """The depth of the field players' defence in a zone. The first few points count most."""
        return sqrt(sum([c.defence for c in self.team if c.fits[zone] and not c.keeper]))

    def cost(self, card: PlayerCard) -> float:
        if card.keeper:
            return 0.0
        cost = DEFENCE_COST * card.defence
        if card.forward:
            cost += FORWARD_COST + SHOT_COST * self.scoring(card)
        return cost

    def price(self, card: PlayerCard) -> float:
        return 0.0 if card is self.top else self.cost(card)

    def threat(self, zone: int) -> float:
        """What the ball is worth to this team in a zone, on its turn."""
        if zone == DEFENCE:
            return POSSESSION + BUILD_UP * max(self.shot[MIDFIELD], BUILD_UP * self.shot[ATTACK])
        return POSSESSION + max(self.shot[zone], BUILD_UP * self.shot[ATTACK])


def guard(state: Fixture) -> int:
    """The best defence with which the team in possession can hold off a tackle."""
    return max([card.defence for card in state.available(state.holder)] + [NOBODY])


def reception(us: Side, them: Side, card: PlayerCard, zone: int) -> float:
    """A pass to `card`, who must get through one tackle before doing anything with it."""
    lost = chance(them.tackle[ATTACK - zone], card.defence)
    if us.lead > 0 and not lost:
        return 2.0  # nobody can take the ball, so the clock can be run down
    prospect = us.scoring(card) if card.shots[zone] is not None else 0.0
    if zone == MIDFIELD:
        prospect = max(prospect, BUILD_UP * us.shot[ATTACK])
    danger = them.threat(ATTACK - zone) - them.threat(DEFENCE)
    return (1 - lost) * prospect - lost * danger - us.cost(card)


def best_reception(us: Side, them: Side, passer: PlayerCard, zone: int) -> float:
    best = -1.0
    for card in us.team:
        if card.fits[zone] and card is not passer:
            best = max(best, reception(us, them, card, zone))
    return best


def rate_action(state: Fixture, us: Side, them: Side, move: Move) -> float:
    zone = state.zone(state.seat)
    card: PlayerCard | None = move.card
    if card is None:
        # A keeper and a top card can act for ever, so both teams let a rout or a stalemate end.
        behind = them if us.lead > 0 else us
        if abs(us.lead) > behind.forwards + ROUT or state.turns > STALEMATE:
            return 3.0
        if state.seat != state.holder:  # if they are stuck, standing off ends the match
            stuck = us.lead > 0 and not state.ball_moves(state.available(state.holder))
            return 3.0 if stuck else 0.0
        safe = not chance(them.tackle[ATTACK - zone], guard(state))
        return 3.0 if safe and us.lead > 0 else -3.0
    if move.kind == DEFEND:
        won = chance(card.defence, guard(state))
        shot = us.scoring(card) if card.shots[zone] is not None else 0.0
        gain = won * (them.threat(ATTACK - zone) + shot) if won else -1.0
        if state.idle > 1 and us.lead < 0:
            gain += won  # standing off would let the clock run out
    elif move.kind == PASS:
        gain = best_reception(us, them, card, move.target)
    elif move.kind == LONG_PASS:
        arrives = chance(card.skill, them.tackle[ATTACK])
        gain = arrives * best_reception(us, them, card, ATTACK) - (1 - arrives) * them.shot[ATTACK]
    else:
        gain = us.scoring(card)
    return gain - us.price(card)


def rate_reaction(state: Fixture, us: Side, them: Side, move: Move) -> float:
    card: PlayerCard | None = move.card
    if card is None:
        return 0.0
    zone = state.zone(state.seat)
    stake = us.threat(zone) + them.threat(ATTACK - zone)
    return (1 - chance(strength(state.action), card.defence)) * stake - us.price(card)


def rate(state: Fixture, moves: list[Move], style: str) -> list[float]:
    if state.phase == DRAFT:
        return rate_draft(state, moves)
    seat = state.seat
    us, them = Side(state, seat), Side(state, 1 - seat)
    if state.phase == RECEIVE:
        return [reception(us, them, move.card, state.zone(seat)) for move in moves]
    if state.phase == REACTION:
        return [rate_reaction(state, us, them, move) for move in moves]
    ratings = [rate_action(state, us, them, move) for move in moves]
    if style:
        for at, move in enumerate(moves):
            backwards = move.kind == PASS and move.target < state.zone(seat)
            if move.kind == FAVOURITES[style] and not backwards:
                ratings[at] += LIKING
    return ratings
