"""What a move would do, in words and odds, from public facts and the mover's own cards."""

from fractions import Fraction

from tabletop.engine.pieces import Move, Row
from tabletop.games.clutch.chances import race_chances, survival
from tabletop.games.clutch.components import GARAGE
from tabletop.games.clutch.driver import Driver, least_wasteful, worth
from tabletop.games.clutch.race import LEVEL, VOID, Race
from tabletop.games.clutch.rules import Meet
from tabletop.support.words import counted

from ...kit import blocks as b

SURE = {True: "Puts you ahead", False: "You would still lose"}
NOTES = {
    "store": "It stops counting towards your hand, but cannot be played in a race.",
    "fetch": "A card must be in your hand to be fitted or played in a race.",
    "remove": "It goes to your hand. Fitting it again takes a significant action.",
    "discard": "It goes to the discard pile, face up.",
    "gift": "It becomes theirs to use, even against you.",
    "pick-cash": "Choose the cards yourself, one at a time.",
}


def describe(state: Meet, move: Move) -> Row:
    if move.kind == "race":
        return {"odds": race_odds(state, state.pair_off(move.target))}
    if state.race:
        return describe_in_race(state, state.race, move)
    return {"note": NOTES.get(move.kind) or describe_on_turn(state, move)}


def race_odds(state: Meet, race: Race) -> list[Row]:
    chances, wins = race_chances(race), state.box.wins
    named = {wins[race.challenger.seat]: "win", wins[race.rival.seat]: "loss", "void": "void"}
    return b.odds_rows({name: chances[key] for name, key in named.items()})


def describe_in_race(state: Meet, race: Race, move: Move) -> Row:
    """`verdict`: what a card would do to the race, in a few words for its foot."""
    if move.card is None:
        return {"note": "Keep your cards."} if move.kind == "pass" else {}
    seat = move.target if move.kind == "gift" else state.seat
    after = race.copy()
    after.play(seat, move.card)
    if move.kind == "gift":
        turned = "Turns the race" if after.leader() != race.leader() else ""
        return {"odds": race_odds(state, after), "note": "If they play it:", "verdict": turned}
    changes = [
        f"{state.name(old.seat)}: {old.hp} → {new.hp} HP."
        if old.hp != new.hp
        else f"{state.name(old.seat)}: {old.r()} → {new.r()} R."
        for old, new in ((race.challenger, after.challenger), (race.rival, after.rival))
        if (old.hp, old.r()) != (new.hp, new.r())
    ]
    shown = {"odds": race_odds(state, after), "note": " ".join(changes)}
    if race.challenger.die:
        return shown | {"verdict": verdict(race, after, seat)}
    wins = race_chances(after)["win" if seat == race.challenger.seat else "loss"]
    return shown | {"verdict": f"Chance to win: {wins}" if 0 < wins < 1 else SURE[wins == 1]}


def verdict(before: Race, after: Race, seat: int) -> str:
    if after.leader() != before.leader():
        outcomes = {seat: "Puts you ahead", LEVEL: "Draws you level", VOID: "Voids the race"}
        return outcomes.get(after.leader(), "Loses you the race")
    for racer, whose in ((after.racer(seat), "your"), (after.opponent(seat), "their")):
        if racer.blown() != before.racer(racer.seat).blown():
            return f"{'Blows' if racer.blown() else 'Saves'} {whose} engine"
    return "Same result"


def describe_on_turn(state: Meet, move: Move) -> str:
    driver = state.drivers[state.seat].copy()
    if move.kind == "buy":
        price = state.box.prices[move.target]
        cards = least_wasteful(driver.cash_for(move.target), price)
        notes = " + ".join(f"${card.cash:,}" + f" ({card})" * bool(card.stage) for card in cards)
        waste = f", which is ${worth(cards) - price:,} too much" * (worth(cards) > price)
        old = driver.workshop if move.target == GARAGE else driver.upgrades
        lost = ", ".join(card.name for card in old if not card.cash)
        return f"Pays {notes}{waste}." + f" You lose {lost}." * bool(lost)
    if move.kind == "draw":
        return f"Any card drawn may start a race. {risk(driver)}"
    if move.kind == "pay":
        left = state.owed - move.card.cash
        return f"Leaves ${left:,} to pay." if left > 0 else "This completes the purchase."
    if move.kind == "rebuild":
        skipped = counted(driver.rebuild_turns(False), "turn")
        return f"End this turn, skip {skipped} with no races, and come back with {driver.car.r} R."
    if move.kind == "upgrade":
        driver.upgrades.append(move.card)
    elif move.kind == "repair":
        driver.repair(move.card.repair)
    return f"You will race with {driver.hp()} HP and {driver.r} R. {risk(driver)}"


def blowup_risk(driver: Driver) -> Fraction:
    return 1 - survival(driver.r, driver.wear(), 1)[0]


def risk(driver: Driver) -> str:
    blowup = blowup_risk(driver)
    if blowup in (0, 1):
        return f"The dice alone {'will' if blowup else 'cannot'} blow you up in the next race."
    return f"Your chance of blowing up in the next race is {blowup}."
