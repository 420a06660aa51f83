"""Clutch in words: the sentences of its log."""

from typing import Final

from ...engine.log import Log
from ...support.words import counted
from .components import ClutchCard
from .position import Position
from .race import LEVEL, VOID, Race

# What everyone reads as a card moves, by the kind of move.
OPEN: Final = {
    "race": "{who} draws a race, {card}, against {text}.",
    "play": "{who} plays {card}. {text}",
    "upgrade": "{who} fits {card}. {text}",
    "remove": "{who} takes {card} off the car.",
    "repair": "{who} uses {card}, and is back to {r} R.",
    "service": "{card} brings {who} back to {r} R.",
    "discard": "{who} discards {card}.",
}
RIVALS: Final = {
    "left": "the player on their left",
    "right": "the player on their right",
    "across": "the player across from them",
    "leader": "their leading rival",
    "choice": "a rival of their choice",
}
# A card in a race says "you" and "they", so the log names the players. By the effect's phrase.
PLAYED: Final = {
    "hp": "{who} gets {n:+} HP.",
    "damage": "{who} takes {n} more damage.",
    "repair": "{who} repairs {n} R.",
    "no damage": "{who} takes no damage in this race.",
    "slow": "{other} loses {size} HP.",
    "harm": "{other} takes {n} more damage.",
    "double": "{other} takes double damage.",
    "lose": "{other} loses the race.",
    "strip": "{other} gets no HP from upgrades.",
}
# These read "a card" to all but their owner.
SECRET: Final = {
    "draw": "{who} draws {card}.",
    "store": "{who} stores {card} in the garage.",
    "fetch": "{who} takes {card} from the garage.",
}


def dealt(log: Log, state: Position, seat: int) -> None:
    driver = state.drivers[seat]
    car = driver.car
    log.say("car", seat, f"{state.name(seat)} drives the {car}: {car.hp} HP and {car.r} R.")
    for card in [car, *driver.hand]:
        log.seen(seat, card)
    log.used(seat, car)
    for garage in dict.fromkeys(state.shop[0]):
        log.seen(seat, garage)


def moved(log: Log, state: Position, kind: str, seat: int, card: ClutchCard) -> None:
    if kind in ("draw", "race"):
        log.seen(seat, card)
    if kind in ("race", "play", "upgrade", "repair"):
        log.used(seat, card)
    if log.silent:
        return
    who = state.name(seat)
    if kind in SECRET:
        name = f"${card.cash:,} ({card})" if card.kind == "cash" else card.name
        own, others = [SECRET[kind].format(who=who, card=it) for it in (name, "a card")]
        log.whisper(kind, seat, own, others)
    else:
        about = effects(state, seat, card)
        text = OPEN[kind].format(who=who, card=card, text=about, r=state.drivers[seat].r)
        log.say(kind, seat, text, card=card.face())


def effects(state: Position, seat: int, card: ClutchCard) -> str:
    if card.rival:
        return RIVALS[card.rival]
    if state.race is None:
        return card.text.replace("your", "their")
    who, other = state.name(seat), state.name(state.race.opponent(seat).seat)
    sentences = [
        PLAYED[effect.name].format(who=who, other=other, n=effect.n, size=abs(effect.n))
        for effect in card.effects
        if effect.name in PLAYED
    ]
    return " ".join(sentences).replace(" -", " −")


def gift(log: Log, state: Position, card: ClutchCard, to: int) -> None:
    seat = state.seat
    lead = f"{state.name(seat)} gives {state.name(to)}"
    log.whisper("gift", seat, f"{lead} {card}.", f"{lead} a sabotage.", to=(seat, to))
    log.seen(to, card)


def paid(log: Log, state: Position, cards: list[ClutchCard]) -> None:
    notes = [f"${card.cash:,}" + (f" ({card})" if card.stage else "") for card in cards]
    change = f" That is ${-state.owed:,} too much, and there is no change." * (state.owed < 0)
    log.say("pay", state.seat, f"{state.name(state.seat)} pays {' + '.join(notes)}.{change}")
    for card in cards:
        log.used(state.seat, card)


def bought(log: Log, state: Position, card: ClutchCard) -> None:
    seat = state.seat
    about = f", a Stage {card.stage} car with {card.hp} HP and {card.r} R" if card.stage else ""
    log.say("buy", seat, f"{state.name(seat)} buys the {card}{about}.", card=card.face())
    if card.stage:
        log.seen(seat, card)
    log.used(seat, card)


def rebuild(log: Log, state: Position, seat: int, forced: bool) -> None:
    who, length = state.name(seat), counted(state.drivers[seat].rebuilding, "turn")
    if forced:
        log.say("blowup", seat, f"{who} blows up, and must rebuild for {length}.")
    else:
        log.say("rebuild", seat, f"{who} chooses to rebuild for {length}.")


def skipped(log: Log, state: Position, seat: int) -> None:
    who, driver = state.name(seat), state.drivers[seat]
    if driver.rebuilding:
        left = counted(driver.rebuilding, "turn")
        log.say("skip", seat, f"{who} is rebuilding, with {left} to go.")
    else:
        log.say("rebuilt", seat, f"{who} finishes the rebuild, and is back to {driver.r} R.")


def across(log: Log, state: Position, seats: list[int], dice: list[int], rival: int) -> None:
    rolls = " and ".join([f"{state.name(seats[at])} rolls {dice[at]}" for at in (0, 1)])
    again = f" They roll again, and {state.name(rival)} is higher." * (dice[0] == dice[1])
    log.say("across", rival, f"Two sit across the table: {rolls}.{again}", dice=dice)


def line_up(log: Log, state: Position, race: Race) -> None:
    cars = [f"{state.name(r.seat)} ({r.hp} HP)" for r in (race.challenger, race.rival)]
    log.say("line-up", state.active, f"Race {state.races}: {' against '.join(cars)}.")


def rolled(log: Log, state: Position, race: Race) -> None:
    racers = [race.challenger, race.rival]
    for racer in racers:
        if racer.bonus:
            text = f"Good Driver Bonus: {state.name(racer.seat)} rolls {racer.bonus}"
            log.say("bonus", racer.seat, f"{text}, for {racer.hp} HP.", dice=[racer.bonus])
    losses = [f"{state.name(r.seat)} rolls {r.die} and loses {r.damage()} R" for r in racers]
    log.say("damage", -1, f"Damage: {'; '.join(losses)}.", dice=[racer.die for racer in racers])


def result(log: Log, state: Position, race: Race) -> None:
    if race.winner == VOID:
        log.say("void", -1, "Both cars lose, so the race is void.")
        return
    winner, loser = race.racer(race.winner), race.opponent(race.winner)
    how = f"by {winner.hp} HP to {loser.hp}"
    if loser.defeated:
        how = "by sabotage"
    elif loser.blown():
        how = "as the only car with R left"
    elif race.leader() == LEVEL:
        how = f"in a roll-off, level on {winner.hp} HP"
    tally = f"{len(state.drivers[race.winner].won)} of {state.box.goal}"
    log.say("win", race.winner, f"{state.name(race.winner)} wins the race {how}. That is {tally}.")
