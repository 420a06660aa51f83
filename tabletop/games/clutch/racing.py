"""The order of a race: who races whom, who is asked when, and what follows the result.

It lasts for as long as `state.race_card` is set. What the dice and cards do is in race.py.
"""

from ...engine.chance import Chance
from ...engine.pieces import Move, distinct
from . import handling, narration
from .components import PASS, ROLL, ClutchCard
from .driver import Driver
from .position import DUEL, GIFT, LAUNCH, RIVAL, TURN, Position
from .race import VOID, Race


def moves(state: Position, driver: Driver) -> list[Move]:
    race = state.race
    if race is None:
        return [state.box.challenges[seat] for seat in choice_of_rivals(state)]
    found: list[Move] = []
    rolled = state.phase != LAUNCH
    for card in distinct(driver.hand):
        if state.phase == GIFT:
            if card.is_sabotage:
                found += [card.gifts[race.challenger.seat], card.gifts[race.rival.seat]]
        elif card.after_dice if rolled else card.early:
            found.append(card.play)
    found.append(PASS if rolled else ROLL)
    return found


def apply(state: Position, driver: Driver, move: Move, chance: Chance) -> None:
    race, seat = state.race, state.seat
    if race is None:
        line_up(state, move.target)
    elif state.phase == GIFT:
        if move.card is None:
            ask_onlookers(state, race, seat, chance)
        else:
            handling.gift(state, driver, move.card, move.target)
            race.passes = 0
            ask_racers(state, race, move.target, chance)
    else:
        if move.card is None:
            race.passes += 1
        else:
            card: ClutchCard = move.card
            race.play(seat, card)
            state.sabotages += card.is_sabotage
            handling.lay_down(state, driver, "play", card, state.discards)
        opponent = race.rival.seat if seat == state.active else state.active
        if state.phase == DUEL:
            ask_racers(state, race, opponent, chance)
        elif race.passes < 2:
            state.seat = opponent
        else:
            roll(state, race, chance)


def call_race(state: Position, card: ClutchCard, chance: Chance) -> None:
    """Find the rival. If all are rebuilding, the race is void."""
    state.races += 1
    state.race_card = card
    if state.log:
        narration.moved(state.log, state, "race", state.active, card)
    rivals = choice_of_rivals(state)
    if not rivals:
        if state.log:
            state.log.say("void", -1, "Every rival is rebuilding, so the race is void.")
        award(state, VOID)
    elif len(rivals) == 1 or card.rival == "left":
        line_up(state, rivals[0])
    elif card.rival == "right":
        line_up(state, rivals[-1])
    elif card.rival == "across":
        line_up(state, across(state, rivals, chance))
    else:
        state.phase = RIVAL


def choice_of_rivals(state: Position) -> list[int]:
    """Who can be raced, from the left. For a race with the leader, those who lead them."""
    drivers = state.drivers
    rivals = [seat for seat in state.box.rivals[state.active] if not drivers[seat].rebuilding]
    if len(rivals) > 1 and state.race_card and state.race_card.rival == "leader":
        most = max([len(drivers[seat].won) for seat in rivals])
        return [seat for seat in rivals if len(drivers[seat].won) == most]
    return rivals


def across(state: Position, rivals: list[int], chance: Chance) -> int:
    """At an odd table two players sit across, and the higher roll races."""
    around, half = state.box.rivals[state.active], state.box.players // 2
    one, other = around[half - 1], around[-half]
    if one == other or one not in rivals or other not in rivals:
        return next(seat for seat in around[half - 1 :] + around if seat in rivals)
    dice = [chance.roll(6, one), chance.roll(6, other)]
    higher = chance.pick(2, "roll-off") == 1 if dice[0] == dice[1] else dice[1] > dice[0]
    rival = other if higher else one
    if state.log:
        narration.across(state.log, state, [one, other], dice, rival)
    return rival


def line_up(state: Position, rival: int) -> None:
    state.race = race = state.pair_off(rival)
    state.phase, state.seat = LAUNCH, race.slower().seat
    if state.log:
        narration.line_up(state.log, state, race)


def roll(state: Position, race: Race, chance: Chance) -> None:
    """Neither racer has a 100 Shot to add. After the dice, the one behind is asked first."""
    race.passes = 0
    race.roll(chance)
    if state.log:
        narration.rolled(state.log, state, race)
    ask_racers(state, race, race.behind(), chance)


def ask_racers(state: Position, race: Race, seat: int, chance: Chance) -> None:
    """They take turns until both pass in a row. Only an empty hand is not asked."""
    while race.passes < 2:
        if state.drivers[seat].hand:
            state.phase, state.seat = DUEL, seat
            return
        race.passes += 1
        seat = race.opponent(seat).seat
    ask_onlookers(state, race, state.active, chance)


def ask_onlookers(state: Position, race: Race, after: int, chance: Chance) -> None:
    """Before the race is judged, each of the others may reopen it with a gift."""
    for seat in state.box.rivals[after]:
        if seat == state.active:
            break
        if seat != race.rival.seat and state.drivers[seat].hand:
            state.phase, state.seat = GIFT, seat
            return
    finish(state, race, chance)


def finish(state: Position, race: Race, chance: Chance) -> None:
    race.winner = winner = race.judge(chance)
    chance.announce("void" if winner == VOID else state.box.wins[winner])
    state.race, state.last_race, state.phase = None, race, TURN
    award(state, winner)
    if state.log:
        narration.result(state.log, state, race)
    for racer in (race.challenger, race.rival):
        driver = state.drivers[racer.seat]
        driver.races += 1
        driver.r = racer.r()
        if driver.r <= 0:
            driver.r = 0
            driver.blowups += 1
            handling.rebuild(state, racer.seat, True)
    if winner != VOID and len(state.drivers[winner].won) == state.box.goal:
        state.finish((winner,))
        state.end_turn()


def award(state: Position, winner: int) -> None:
    assert state.race_card is not None
    (state.discards if winner == VOID else state.drivers[winner].won).append(state.race_card)
    state.void_races += winner == VOID
    state.race_card = None
