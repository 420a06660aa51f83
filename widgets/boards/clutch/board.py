from operator import itemgetter
from pathlib import Path
from typing import Any, ClassVar, cast

from tabletop.engine.pieces import Move, Row, Rows
from tabletop.games.clutch.game import Clutch
from tabletop.games.clutch.rules import Meet
from tabletop.sessions.views import SeatView
from tabletop.support.words import counted

from ...kit.frames import Panel
from ...table.board import Board, OpenPass
from ...table.spoken import cards
from .charts import hp_r_curves, trade_off
from .describing import blowup_risk, describe
from .explorer import Explorer, top_hp

PROMPTS = {
    "draw": "draw one card or two",
    "rival": "pick who to race",
    "launch": "a race! Get ready for the dice",
    "duel": "boost, sabotage or pass",
    "gift": "give a racer a sabotage, or pass",
}
TIPS = {
    "draw": "A fast car may draw two cards. Either may be a race, so draw one if your engine is "
    "nearly worn out.",
    "turn": "You have drawn for this turn. Now do one big thing, or none: buy a car in the shop, "
    "or click an upgrade to fit it. Save cash for a faster car, as HP wins races. Then end your "
    "turn.",
    "acted": "That was your one significant action. Storing cards in your garage is still free. "
    "End your turn when you are ready.",
    "pay": "Click cash until the price is covered. There is no change. Cancel takes it back.",
    "discard": "Your hand is over the limit. Store cards in your garage, or click one to discard.",
    "rival": "You choose the rival. Each one shows your exact chance of beating them.",
    "launch": "A race! The higher HP wins, but a car within 5 HP adds a die. Then both roll for "
    "damage, and a car that reaches 0 R blows up and loses. The bar shows the exact chances.",
    "duel": "The dice are down, and cards can still turn the race. Each card says what it would "
    "do. Keep them if they cannot change the result.",
    "gift": "You are not in this race, but you can hand a racer a sabotage to stop the leader.",
}


def _cards(faces: Rows) -> list[str]:
    def text(face: Row) -> str:
        stage = f"For Stage {face['stage']}. " if face["stage"] else ""
        cash = f" Worth ${face['cash']:,}." if face["cash"] else ""
        return f"{stage}{face['text']}{cash}".strip()

    return cards(face | {"text": text(face)} for face in faces)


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
            extra = len(view["hand"]) - view["hand_size"]
            return f"discard or store {counted(extra, 'card')}"
        if view["phase"] == "turn":
            return "end it when you are ready" if view["acted"] else "buy, upgrade or end it"
        return PROMPTS[view["phase"]]

    def guide(self, view: Row) -> str:
        return TIPS["acted" if view["phase"] == "turn" and view["acted"] else view["phase"]]

    def in_words(self, view: Row) -> dict[str, list[str]]:
        names = view["names"]
        told = {
            "The race": [
                f"{names[racer['seat']]} has {racer['hp']} HP and {racer['r']} R."
                for racer in (view["race"]["racers"] if view["race"] else ())
            ],
            "Your hand": [f"${view['cash']:,} to spend.", *_cards(view["hand"])]
            if view["hand"]
            else [],
            "Your garage": _cards(view["stored"]),
        }
        for name, won, driver in zip(names, view["scores"], view["drivers"], strict=True):
            car = driver["car"]
            told[name] = [
                f"{won} of {view['goal']} races won. {counted(driver['hand'], 'card')} in hand.",
                f"{car['name']}, Stage {car['stage']}: {driver['hp']} HP, and {driver['r']} of "
                f"{car['r']} R.",
                *cards(driver["upgrades"] + driver["garage_upgrades"]),
            ]
            if driver["rebuilding"]:
                told[name].append(f"Rebuilding for {counted(driver['rebuilding'], 'turn')}.")
        told["The shop"] = [f"You have ${view['cash']:,}."] if view["seat"] is not None else []
        told["The shop"] += [
            f"{f'Stage {at} car' if at else 'Advanced Garage'}: ${price:,}, {left} left."
            for at, price, left in map(itemgetter("pile", "price", "left"), view["shop"])
        ]
        return told

    def skippable(self, view: Row) -> tuple[object, str] | None:
        if view["phase"] in ("duel", "gift"):
            return view["race_number"], "Pass for the rest of this race"
        return None

    def open_pass(self, view: Row) -> OpenPass | None:
        if view["phase"] == "launch":
            return OpenPass("roll", "is ready", "Roll the dice", view["race_number"])
        if view["phase"] in ("duel", "gift"):
            return OpenPass("pass", "passes", "Nobody plays a card", view["race_number"])
        return None

    def cancellable(self, view: Row) -> str:
        return "pick-cash" if view["phase"] == "pay" else ""

    def notes(self, seen: SeatView) -> Row:
        """`risks`: by seat, the chance that the damage die alone blows up the car's next race."""
        risks = [blowup_risk(driver) for driver in cast(Meet, seen.state).drivers]
        return {
            "top_hp": top_hp(cast(Clutch, self.game)),
            "risks": [[risk.numerator, risk.denominator] for risk in risks],
        }

    def describe(self, seen: SeatView, move: Move) -> Row:
        return describe(cast(Meet, seen.state), move)

    def explorer(self) -> Panel:
        return Explorer(cast(Clutch, self.game))
