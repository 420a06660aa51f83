"""The greedy bot's judgement: a list of priorities on its turn, and a short look ahead in races."""

from typing import Final

from ...engine.pieces import Move
from .components import GARAGE, TOP_STAGE, ClutchCard
from .driver import Driver, worth
from .position import DRAW, DUEL, GIFT, LAUNCH, PAY, RIVAL, TURN, Position
from .race import GOOD_DRIVER_RANGE, LEVEL, VOID, Race, Racer

NEVER: Final = -10.0
BLOWUP: Final = 0.45  # what a forced rebuild costs, in races
LOOK_AHEAD: Final = 3  # cards played together to turn a race
WEAR_IN_HP: Final = 3.0  # the HP that is worth 1 more damage in every race


def rate(state: Position, moves: list[Move], style: str) -> list[float]:
    phase = state.phase
    if phase == DUEL:
        return rate_cards(state, moves)
    if phase == LAUNCH:
        return [rate_launch(state, move) for move in moves]
    if phase == GIFT:
        return [rate_gift(state, move) for move in moves]
    if phase == RIVAL:
        return [rate_rival(state, move.target) for move in moves]
    if phase == PAY:
        return [-float(abs(state.owed - move.card.cash) + move.card.stage) for move in moves]
    driver = state.drivers[state.seat]
    if phase == DRAW:  # a second card may be a race, which a worn engine cannot afford
        wary = style != "charger" and needs_rebuild(driver)
        return [float((move.data == 1) == wary) for move in moves]
    return [rate_turn(state, driver, move, style) for move in moves]


def shortlist(state: Position, moves: list[Move]) -> list[Move]:
    """Most of a turn's moves only shift a card about, and would use up a search's simulations."""
    if state.phase != TURN:
        return moves
    idle = ["fetch", "pick-cash", "remove"]
    if len(state.drivers[state.seat].hand) <= state.box.hand_size:
        idle.append("store")
    if state.box.players == 2:
        idle.append("gift")
    return [move for move in moves if move.kind not in idle]


# A turn. Ending it is rated 0, so a move above 0 is made first and one below is not made.


def rate_turn(state: Position, driver: Driver, move: Move, style: str) -> float:
    kind = move.kind
    crowded = len(driver.hand) > state.box.hand_size
    if kind == "store":  # cash can be spent from the garage, and race cards cannot be played
        card: ClutchCard = move.card
        if not crowded:
            return -1.0
        return 0.1 if card.after_dice or card.early else 1.0 + keeping(driver, card) / 10
    if kind == "end":
        return 0.0
    if kind == "gift":
        return -2.0
    if kind == "discard":
        return -keeping(driver, move.card)
    if kind == "fetch":
        card = move.card
        if state.stored_this_turn(card):
            return NEVER
        if not state.acted and driver.can_fit(card) and fitting(driver, card) > 0:
            return 9.0 if card not in driver.hand else -1.0
        wanted = card.after_dice or card.early
        return 0.5 if wanted and len(driver.hand) < state.box.hand_size else -1.0
    if kind == "buy":
        return rate_purchase(state, driver, move.target, style)
    if kind == "upgrade":
        gain = fitting(driver, move.card)
        return 2.0 + min(gain, 20.0) / 10 if gain > 0 else -1.0
    if kind == "repair":  # in a race it can wait for the dice, so only to free a place in the hand
        fits = driver.car.r - driver.r >= move.card.repair
        return 1.8 if fits and crowded else -0.5
    if kind == "rebuild":
        return 0.05 if style != "reckless" and needs_rebuild(driver) else -3.0
    return NEVER if kind == "pick-cash" else -4.0


def rate_purchase(state: Position, driver: Driver, pile: int, style: str) -> float:
    """Skip Stage 2 if Stage 3 is in sight, and buy the garage only with cash to spare."""
    prices, stage = state.box.prices, driver.car.stage
    cash = worth(driver.cash_for(TOP_STAGE))
    if pile == GARAGE:
        spare = stage == TOP_STAGE or (style == "tuner" and stage > 1)
        return 1.9 if spare and len(driver.workshop) < 2 else -1.5
    if style == "tuner" and pile == TOP_STAGE:
        return -1.5
    if style == "saver" and pile < TOP_STAGE and state.shop[TOP_STAGE]:
        return -1.5
    if style == "charger" and pile == 2 and state.shop[3] and cash >= 0.5 * prices[3]:
        return -1.5
    if not style and pile == 2 and state.shop[3] and cash >= 0.75 * prices[3]:
        return -0.2
    cars = state.shop[pile]
    gain = sum([car.hp for car in cars]) / len(cars) - driver.hp()
    return 5.0 + pile if gain > 0 or needs_rebuild(driver) else -0.2


def fitting(driver: Driver, card: ClutchCard) -> float:
    """What an upgrade is worth once it is fitted, in HP."""
    garage = card.storage - 3 * card.rebuild - 2 * card.forced_rebuild + 5 * card.service
    return card.hp + WEAR_IN_HP * card.r + garage


def keeping(driver: Driver, card: ClutchCard) -> float:
    """What a card is worth in the hand, in thousands of dollars."""
    if card.after_dice or card.early:
        return 12 * price(card)
    stage = driver.car.stage
    cash = card.cash / 1000 if stage < TOP_STAGE else card.cash / 20_000
    if driver.can_fit(card):
        return max(cash, fitting(driver, card) / 3)
    return cash + (0.5 if card.stage > stage else 0.0)


def needs_rebuild(driver: Driver) -> bool:
    """Whether the next race is as likely as not to blow the engine, whatever the hand can mend."""
    r = driver.r
    for card in driver.hand:
        r += 6 if card.shields else card.repair
    return r - driver.wear() <= 4 and driver.car.r - driver.r > 2


# A race. Values are in races won.


def price(card: ClutchCard) -> float:
    """What a boost or sabotage could do in a later race, which is the cost of playing it now."""
    hp = min(card.hp + card.slows, 20) - card.damage
    special = 0.25 * card.defeats + 0.1 * card.shields + 0.08 * card.doubles + 0.05 * card.strips
    return 0.08 + 0.01 * hp + 0.015 * (card.repair + card.harms) + special


def danger(state: Position, seat: int, rival: int) -> float:
    """What it costs `seat` if `rival` wins a race: more for a leader, and most for the last one."""
    theirs, goal = len(state.drivers[rival].won), state.box.goal
    if theirs == goal - 1:
        return 4.0
    if state.box.players == 2:
        return 1.0
    leads = theirs == max(state.scores()) and theirs > len(state.drivers[seat].won)
    return (0.3 + 0.7 * theirs / goal) if leads else 0.3 * theirs / goal


def standing(race: Race, seat: int, stake: float) -> float:
    """The value to a racer of the race as it stands, if losing it costs `stake`."""
    leader = race.leader()
    value = 1.0 if leader == seat else 0.0 if leader == VOID else -stake
    if leader == LEVEL:
        value = (1.0 - stake) / 2
    if race.racer(seat).blown():
        value -= BLOWUP
    return value + 0.1 * race.opponent(seat).blown()


def best_line(race: Race, seat: int, stake: float, cards: list[ClutchCard], depth: int) -> float:
    """The most that can be had by playing up to `depth` of the cards, less their price."""
    best = standing(race, seat, stake)
    if depth and best < 1.0:
        for at, card in enumerate(cards):
            if cards.index(card) == at:
                after = race.copy()
                after.play(seat, card)
                line = best_line(after, seat, stake, cards[at + 1 :], depth - 1)
                best = max(best, line - price(card))
    return best


def rate_cards(state: Position, moves: list[Move]) -> list[float]:
    """Play a card only as part of a line that turns the race or saves the engine."""
    race, seat = state.running(), state.seat
    stake = danger(state, seat, race.opponent(seat).seat)
    now = standing(race, seat, stake)
    cards = [card for card in state.drivers[seat].hand if card.after_dice]
    ratings = []
    for move in moves[:-1]:
        card: ClutchCard = move.card
        line = now
        if now < 1.0:
            after, rest = race.copy(), cards.copy()
            after.play(seat, card)
            rest.remove(card)
            line = best_line(after, seat, stake, rest, LOOK_AHEAD - 1)
        ratings.append(line - price(card) - now)
    return [*ratings, 0.0]


def blowup_chance(racer: Racer) -> float:
    if not racer.factor:
        return 0.0
    spare = (racer.start_r + racer.repaired - 1) // racer.factor - racer.harm
    return 1.0 if spare < 0 else min(6, max(0, 6 + racer.wear - spare)) / 6


def faster_chance(lead: int) -> float:
    """The chance that a car `lead` HP ahead is still ahead after the Good Driver Bonus."""
    if abs(lead) > GOOD_DRIVER_RANGE or not lead:
        return 0.5 if not lead else 1.0 if lead > 0 else 0.0
    holds = (abs(lead) - 0.5) / 6
    return holds if lead > 0 else 1 - holds


def prospects(race: Race, seat: int) -> float:
    """A racer's chance of winning if no more is played: quick, where `race_chances` is exact."""
    racer, opponent = race.racer(seat), race.opponent(seat)
    if racer.die:
        leader = race.leader()
        return 1.0 if leader == seat else 0.5 if leader == LEVEL else 0.0
    theirs = blowup_chance(opponent)
    faster = faster_chance(racer.hp - opponent.hp)
    return (1 - blowup_chance(racer)) * (theirs + (1 - theirs) * faster)


def rate_launch(state: Position, move: Move) -> float:
    if move.card is None:
        return 0.0
    race, seat = state.running(), state.seat
    after = race.copy()
    after.play(seat, move.card)
    swing = 1 + danger(state, seat, race.opponent(seat).seat)
    risk = blowup_chance(after.racer(seat)) - blowup_chance(race.racer(seat))
    gain = prospects(after, seat) - prospects(race, seat)
    return swing * (gain - 0.4) - BLOWUP * risk


def rate_gift(state: Position, move: Move) -> float:
    """Gang up: give a sabotage that takes the race away from a leader."""
    if move.card is None:
        return 0.0
    race = state.running()
    after = race.copy()
    after.play(move.target, move.card)
    return threat(state, race) - threat(state, after) - price(move.card) - 0.15


def threat(state: Position, race: Race) -> float:
    total = 0.0
    for racer in (race.challenger, race.rival):
        total += prospects(race, racer.seat) * danger(state, state.seat, racer.seat)
    return total


def rate_rival(state: Position, rival: int) -> float:
    """Pick the race that is likeliest to be won, and among those the leader."""
    race = state.pair_off(rival)
    lead = race.challenger.hp - race.rival.hp
    stake = danger(state, state.seat, rival)
    wins = 0.7 * prospects(race, state.seat) + 0.3 * lead / (abs(lead) + 10)
    return wins - 0.3 * stake * prospects(race, rival) + 0.01 * stake
