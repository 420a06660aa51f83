from fractions import Fraction
from pathlib import Path
from typing import Any, ClassVar, cast

from tabletop.engine.match import Match
from tabletop.engine.pieces import Move, Row
from tabletop.games.clutch.box import GARAGE
from tabletop.games.clutch.chances import race_chances, survival
from tabletop.games.clutch.driver import Driver, least_wasteful, worth
from tabletop.games.clutch.game import Clutch
from tabletop.games.clutch.race import LEVEL, VOID, Race
from tabletop.games.clutch.rules import Meet
from tabletop.games.clutch.telling import turns

from ...kit import blocks as b
from ...kit.page import Panel
from ...table.board import Board
from .charts import hp_r_curves, trade_off
from .explorer import Explorer

PROMPTS = {
    "rival": "pick who to race",
    "launch": "a race! Get ready for the dice",
    "duel": "boost, sabotage or pass",
    "gift": "give a racer a sabotage, or pass",
}
TIPS = {
    "turn": "You have drawn for this turn. Now do one big thing, or none: buy a car in the shop, "
    "or click an upgrade to fit it. Save cash for a faster car, as HP wins races. Then end your "
    "turn.",
    "acted": "That was your one significant action. Storing cards in your garage is still free. "
    "End your turn when you are ready.",
    "pay": "Click cash until the price is covered. There is no change.",
    "discard": "Your hand is over the limit. Store cards in your garage, or click one to discard.",
    "rival": "You choose the rival. Each one shows your exact chance of beating them.",
    "launch": "A race! The higher HP wins, but a car within 5 HP adds a die. Then both roll for "
    "damage, and a car that reaches 0 R blows up and loses. The bar shows the exact chances.",
    "duel": "The dice are down, and cards can still turn the race. Each card says what it would "
    "do. Keep them if they cannot change the result.",
    "gift": "You are not in this race, but you can hand a racer a sabotage to stop the leader.",
}
NOTES = {
    "store": "It stops counting towards your hand, but is out of reach until your next turn.",
    "fetch": "A card must be in your hand to be fitted or played in a race.",
    "remove": "It goes to your hand. Fitting it again takes a significant action.",
    "discard": "It goes to the discard pile, face up.",
    "gift": "It becomes theirs to use, even against you.",
    "pick-cash": "Choose the cards yourself, one at a time.",
}


class ClutchBoard(Board):
    script = Path(__file__).with_suffix(".js")
    charts = (hp_r_curves, trade_off)
    blurb = "Save for a faster car, bolt on a turbo, and win the drag race before the engine blows."
    minutes = 12
    presets: ClassVar[dict[str, dict[str, Any]]] = {"First to 3 races": {"races": 3}}

    def goal(self) -> str:
        races = cast(Clutch, self.game).box.goal
        target = "a race" if races == 1 else f"{races} races"
        return f"Be first to win {target}: horsepower (HP) wins, while reliability (R) lasts."

    def prompt(self, view: Row) -> str:
        if view["phase"] == "pay":
            return f"pay ${view['owed']:,}"
        if view["phase"] == "discard":
            return f"discard or store {len(view['hand']) - view['hand_size']}"
        if view["phase"] == "turn":
            return "end it when you are ready" if view["acted"] else "buy, upgrade or end your turn"
        return PROMPTS[view["phase"]]

    def guide(self, view: Row) -> str:
        return TIPS["acted" if view["phase"] == "turn" and view["acted"] else view["phase"]]

    def skippable(self, view: Row) -> tuple[object, str] | None:
        if view["phase"] in ("duel", "gift"):
            return view["race_number"], "Pass for the rest of this race"
        return None

    def notes(self, match: Match, seat: int | None) -> Row:
        """The top of the HP dials: a round number with room for the fastest car's upgrades."""
        cars = [row["hp"] for row in self.game.sheets["cards"] if row["kind"] == "car"]
        return {"top_hp": 20 * (max(cars) // 20 + 2)}

    def describe(self, match: Match, move: Move) -> Row:
        state = cast(Meet, match.state)
        if move.kind == "race":
            return {"odds": race_odds(state, state.pair_off(move.target))}
        if state.race:
            return describe_in_race(state, state.race, move)
        return {"note": NOTES.get(move.kind) or describe_on_turn(state, move)}

    def explorer(self) -> Panel:
        return Explorer(cast(Clutch, self.game))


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
        return {"odds": race_odds(state, after), "note": "If they play it:"}
    changes = [
        f"{state.name(old.seat)}: {old.hp} → {new.hp} HP."
        if old.hp != new.hp
        else f"{state.name(old.seat)}: {old.r()} → {new.r()} R."
        for old, new in ((race.challenger, after.challenger), (race.rival, after.rival))
        if (old.hp, old.r()) != (new.hp, new.r())
    ]
    shown = {"odds": race_odds(state, after), "note": " ".join(changes)}
    return shown | {"verdict": verdict(race, after, seat) if race.challenger.die else ""}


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
    if move.kind == "pay":
        left = state.owed - move.card.cash
        return f"Leaves ${left:,} to pay." if left > 0 else "This completes the purchase."
    if move.kind == "rebuild":
        skipped = turns(driver.rebuild_turns(False))
        return f"End this turn, skip {skipped} with no races, and come back with {driver.car.r} R."
    if move.kind == "upgrade":
        driver.upgrades.append(move.card)
    elif move.kind == "repair":
        driver.repair(move.card.repair)
    return f"You will race with {driver.hp()} HP and {driver.r} R. {risk(driver)}"


def risk(driver: Driver) -> str:
    blowup = Fraction(1) - survival(driver.r, driver.wear(), 1)[0]
    if blowup in (0, 1):
        return f"The dice alone {'will' if blowup else 'cannot'} blow you up in the next race."
    return f"Your chance of blowing up in the next race is {blowup}."
