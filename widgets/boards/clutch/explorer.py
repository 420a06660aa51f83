"""The odds explorer: any two cars head to head, and how many races each will last."""

from tabletop.games.clutch.duel import Build
from tabletop.games.clutch.game import Clutch

from ...kit import blocks as b
from ...kit.page import Block, Blocks
from .charts import survival_curves

RACES = 6


class Bay:
    """The controls for one car."""

    def __init__(self, game: Clutch, title: str, car: str) -> None:
        self.game = game
        self.title = title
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
        return b.stack(
            b.choice(self.title, self, "car", labels, self.strip_down),
            b.row(
                *[b.switch(f"{card}: {card.text}", self.fitted, card.name) for card in self.parts]
            ),
            b.slider(f"{self.title}'s R left", self, "r", 1, self.cars[self.car].r),
            boxed=True,
        )


class Explorer:
    def __init__(self, game: Clutch) -> None:
        starters = game.box.shop[1]
        self.bays = [
            Bay(game, "Car A", starters[(len(starters) - 1) // 2].name),
            Bay(game, "Car B", starters[-1].name),
        ]

    def blocks(self) -> Blocks:
        one, other = builds = [bay.build() for bay in self.bays]
        chances = one.against(other)
        lasting = [
            {"Races": count}
            | {"Car A": f"{float(first):.1%}", "Car B": f"{float(second):.1%}"}
            | {"A exactly": str(first), "B exactly": str(second)}
            for count, (first, second) in enumerate(
                zip(one.survival(RACES), other.survival(RACES), strict=True), 1
            )
        ]
        race = b.stack(
            b.heading(f"One race: {one.hp} HP against {other.hp} HP"),
            b.odds({"A wins": chances["win"], "B wins": chances["loss"], "void": chances["void"]}),
            b.odds({"A blows up": chances["blowup"], "B blows up": chances["rival_blowup"]}),
            b.text("With no boosts or sabotages.", "quiet"),
            b.table(lasting, "The chance of surviving"),
        )
        return [
            b.columns(*[bay.block() for bay in self.bays]),
            b.columns(race, b.chart(survival_curves.chart(*builds))),
        ]
