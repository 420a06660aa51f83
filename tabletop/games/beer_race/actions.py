"""What each action does, once every card has been played on it."""

from ...engine.chance import Chance
from ...support.words import counted
from . import narration, scoring
from .components import Action
from .position import Position
from .racer import Racer, between
from .terms import (
    BANNED,
    BIKE,
    BIKE_LIMIT,
    BUY,
    CARRIED,
    CHEESE_LEVEL,
    CHEESE_POINTS,
    CHEESES,
    DELAY_FACES,
    EXCHANGE,
    FOR_CHEESE,
    FOR_TASTINGS,
    FOR_VARIETY,
    HELD_UP,
    HITCHHIKE,
    LIFT_FACES,
    LOAD,
    TASTE,
    TASTED,
    TASTINGS,
    TRANSPORT,
    TRIPS,
)


def carry_out(race: Position, racer: Racer, action: Action, chance: Chance) -> bool:
    """Take an action. True if it brings the racer to another place."""
    kind = action.kind
    if kind == EXCHANGE:
        race.exchanges += 1
        scoring.meet(race, race.partner)
        race.partner = -1
        return False
    time = 0 if race.aboard else racer.time_for(action)
    if racer.rules[BANNED + kind] or (kind == BIKE and racer.level > racer.rules[BIKE_LIMIT]):
        cancel(race, racer, action, 0, chance)
    elif racer.clock + time > race.dusk:
        cancel(race, racer, action, racer.rules[HELD_UP + kind], chance)
    elif kind <= HITCHHIKE:
        return travel(race, racer, action, time, chance)
    else:
        racer.clock += time
        if kind == TASTE:
            taste(race, racer, action)
        elif kind == BUY:
            buy(race, racer, action.amount)
        else:
            buy_cheese(race, racer)
    return False


def cancel(race: Position, racer: Racer, action: Action, delay: int, chance: Chance) -> None:
    """An action is forbidden, or there is no time left for it. It costs its delay alone."""
    if action.kind == TRANSPORT or action.kind == HITCHHIKE:
        chance.announce("delayed" if action.kind == TRANSPORT else "no lift")
    racer.clock = min(race.dusk, racer.clock + delay)
    if race.log:
        why = f"has no time left to {{}}, and loses {delay} TU." if delay else "may no longer {}."
        narration.say(race, "cancel", why.format(narration.intent(race, action)))


def travel(race: Position, racer: Racer, leg: Action, time: int, chance: Chance) -> bool:
    box, face, late = race.box, 0, 0
    if leg.kind == BIKE:
        racer.pedalled += time
        if racer.pedalled >= box.pedal_time:
            racer.change_level(box, -(racer.pedalled // box.pedal_time))
            racer.pedalled %= box.pedal_time
    elif leg.kind == TRANSPORT:
        face = chance.roll(6, race.active)
        late = racer.delay_time() if face <= racer.rules[DELAY_FACES] else 0
        chance.announce("delayed" if late else "on time")
        race.delays += late > 0
        if racer.clock + time + late > race.dusk:
            if race.log:
                narration.say(race, "delay", f"rolls {face}, and the train is late.", face)
            cancel(race, racer, leg, late + racer.rules[HELD_UP + TRANSPORT], chance)
            return False
    else:
        face = chance.roll(6, race.active)
        offer = leg.amount and min(leg.amount, racer.tally[LOAD])  # a card may have taken some
        lift = face > 6 - racer.rules[LIFT_FACES] - offer
        chance.announce("lift" if lift else "no lift")
        if not lift:
            race.no_lifts += 1
            racer.clock = min(race.dusk, racer.clock + racer.wait_time())
            if race.log:
                text = f"rolls {face} and gets no lift to {box.places[leg.to].name}"
                narration.say(race, "hitchhike", f"{text}: {racer.wait_time()} TU lost.", face)
            return False
        if offer:
            racer.give_up(box, offer)
    racer.clock += time + late
    racer.place = leg.to
    racer.trail += (leg,)
    racer.tally[TRIPS + leg.kind] += 1
    if race.log:
        narration.trip(race, leg, time, late, face)
    scoring.visit(race, racer)
    return True


def taste(race: Position, racer: Racer, action: Action) -> None:
    box, place = race.box, race.box.places[racer.place]
    sort = action.amount if race.aboard else place.sort
    if not race.aboard:
        racer.tasted |= place.bit
    elif racer.tally[CARRIED + sort]:
        racer.pack(box, sort, -1)
    else:  # a card has just knocked it out of the backpack
        return
    racer.tally[TASTINGS] += 1
    racer.tally[TASTED + sort] += 1
    points = racer.taste_points(sort)
    variety = racer.sets(TASTED) * box.variety_points - racer.points[FOR_VARIETY]
    racer.points[FOR_TASTINGS] += points
    racer.points[FOR_VARIETY] += variety
    racer.change_level(box, racer.taste_level(box, sort))
    if race.log:
        text = f"tastes a {box.sorts[sort]}{' aboard' * race.aboard}: +{points} VP"
        text += f", and +{variety} for a set of all four" * (variety > 0)
        narration.say(race, "taste", f"{text}. {box.say('Alcohol level')} {racer.level}.")


def buy(race: Position, racer: Racer, wanted: int) -> None:
    box, place = race.box, race.box.places[racer.place]
    amount = between(0, wanted, racer.room())
    racer.bought |= place.bit
    racer.pack(box, place.sort, amount)
    if race.log:
        narration.say(race, "buy", f"buys {counted(amount, box.sorts[place.sort])}.")


def buy_cheese(race: Position, racer: Racer) -> None:
    points = max(0, racer.rules[CHEESE_POINTS])
    racer.cheeses |= 1 << racer.place
    racer.tally[CHEESES] += 1
    racer.points[FOR_CHEESE] += points
    racer.change_level(race.box, racer.rules[CHEESE_LEVEL])
    if race.log:
        narration.say(race, "cheese", f"buys cheese: +{points} VP.")
