"""The odds explorer: any two cars head to head, and how many races each will last."""

from fractions import Fraction
from pathlib import Path

from tabletop.games.clutch.duel import Build
from tabletop.games.clutch.game import Clutch
from tabletop.support.words import percent

from ...kit import blocks as b
from ...kit.frames import Block, Blocks
from .charts import survival_curves

RACES = 8
RESULTS = {
    "win": "A wins",
    "loss": "B wins",
    "void": "Void",
    "blowup": "A blows up",
    "rival_blowup": "B blows up",
}


def exactly(chance: Fraction) -> str:
    """A percentage that is 0 or 100 only when it is certain, and the fraction."""
    if chance.denominator == 1:
        return f"{100 * chance}%"
    return f"{percent(chance, 1)} ({chance})"


def top_hp(game: Clutch) -> int:
    """The top of an HP dial: a round number, with room for the fastest car's upgrades."""
    return 20 * (max(card.hp for card in game.box.cards if card.kind == "car") // 20 + 2)


class Bay:
    """The controls for one car."""

    def __init__(self, game: Clutch, seat: int, car: str) -> None:
        self.game = game
        self.seat = seat
        self.title = f"Car {'AB'[seat]}"
        self.cars = {card.name: card for card in game.box.cards if card.kind == "car"}
        self.car = car
        self.strip_down()

    def strip_down(self) -> None:
        """A newly picked car has full R and no upgrades."""
        car = self.cars[self.car]
        self.r = car.r
        self.parts = [
            card
            for card in self.game.box.cards
            if (card.kind == "upgrade" and card.stage == car.stage)
            or (card.kind == "garage-upgrade" and (card.hp or card.r))
        ]
        self.fitted = {card.name: False for card in self.parts}

    def build(self) -> Build:
        return self.game.build(self.car, [name for name, on in self.fitted.items() if on], self.r)

    def block(self) -> Block:
        labels = {
            name: f"Stage {car.stage}: {name}, {car.hp} HP, {car.r} R"
            for name, car in self.cars.items()
        }
        build, car = self.build(), self.cars[self.car]
        dials = {"hp": build.hp, "r": build.r, "max_r": car.r, "wear": build.wear}
        picture = {"seat": self.seat, "stage": car.stage, "top_hp": top_hp(self.game), **dials}
        return b.stack(
            b.custom(Path(__file__).with_name("bay.js"), **picture),
            b.choice(self.title, self, "car", labels, self.strip_down),
            b.row(
                *[b.switch(f"{card}: {card.text}", self.fitted, card.name) for card in self.parts]
            ),
            b.slider(f"{self.title}'s R left", self, "r", 1, car.r),
            boxed=True,
        )


class Explorer:
    def __init__(self, game: Clutch) -> None:
        starters = game.box.shop[1]
        self.bays = [
            Bay(game, 0, starters[(len(starters) - 1) // 2].name),
            Bay(game, 1, starters[-1].name),
        ]

    def blocks(self) -> Blocks:
        one, other = builds = [bay.build() for bay in self.bays]
        chances = one.against(other)
        lasting = [
            {"Races": count, "Car A": exactly(first), "Car B": exactly(second)}
            for count, (first, second) in enumerate(
                zip(one.survival(RACES), other.survival(RACES), strict=True), 1
            )
        ]
        race = b.stack(
            b.heading(f"One race: {one.hp} HP against {other.hp} HP"),
            b.odds({label: chances[key] for key, label in RESULTS.items()}),
            b.text("With no boosts or sabotages. A race is void when both cars blow up.", "quiet"),
            b.table(lasting, "The chance of surviving"),
        )
        return [
            b.columns(*[bay.block() for bay in self.bays]),
            b.columns(race, b.chart(survival_curves.chart(*builds, races=RACES))),
        ]
