"""What is in the box: the cards, the prices and every move, built once and shared."""

from typing import Any, Final

from ...engine.pieces import Card, Effect, Fixed, Move, Row, Rows, copies
from ...support.errors import TabletopError
from .sheets import CARDS

GARAGE: Final = 0  # the shop's piles are the Advanced Garages, then the cars by stage
TOP_STAGE: Final = 4
OUT_OF_REACH: Final = 10**9  # dollars
# By the number of players: the rulebook's suggested and greatest number of races to win.
GOALS: Final = {2: (8, 16), 3: (6, 8), 4: (6, 8), 5: (4, 5), 6: (4, 5)}

DRAW_TWO: Final = Move("draw", "Draw two cards", data=2)
DRAW_ONE: Final = Move("draw", "Draw one card", data=1)
END: Final = Move("end", "End your turn")
REBUILD: Final = Move("rebuild", "Rebuild the engine")
ROLL: Final = Move("roll", "Ready for the dice")
PASS: Final = Move("pass", "Pass")


class ClutchCard(Card):
    """Any card, with its phrases added up into plain numbers."""

    __slots__ = (
        "after_dice", "cash", "damage", "defeats", "discard", "doubles", "early", "fetch",
        "fit", "forced_rebuild", "gifts", "gifts_from", "harms", "hp", "is_sabotage", "is_upgrade",
        "mend", "pay", "play", "r", "rebuild", "remove", "repair", "rival", "service", "shields",
        "slows", "stage", "storage", "store", "strips",
    )  # fmt: skip

    def __init__(self, number: int, row: Row, effects: tuple[Effect, ...]) -> None:
        super().__init__(number, row, effects)
        self.stage: int = row["stage"]
        self.cash: int = row["cash"]
        self.hp: int = row["hp"] + self.total("hp")
        self.r: int = row["r"] + self.total("r")
        self.rival = effects[0].word if self.kind == "race" else ""

        self.is_upgrade = self.stage > 0 or self.kind == "garage-upgrade"

        self.storage = self.total("storage")
        self.rebuild = self.total("rebuild")
        self.forced_rebuild = self.total("forced rebuild")
        self.service = self.total("service")

        self.early = self.times("early") > 0
        self.damage = self.total("damage")
        self.repair = self.total("repair")
        self.shields = self.times("no damage") > 0
        self.slows = -self.total("slow")
        self.harms = self.total("harm")
        self.doubles = self.times("double")
        self.defeats = self.times("lose") > 0
        self.strips = self.times("strip") > 0
        self.is_sabotage = self.kind == "sabotage"
        self.after_dice = self.is_sabotage or (self.kind == "boost" and not self.early)

        name = self.name
        self.play = Move("play", f"Play {name}", card=self)
        self.mend = Move("repair", f"Repair with {name}", card=self)
        self.fit = Move("upgrade", f"Fit {name}", card=self)
        self.remove = Move("remove", f"Take {name} off the car", card=self)
        self.store = Move("store", f"Store {name} in the garage", card=self)
        self.fetch = Move("fetch", f"Take {name} from the garage", card=self)
        self.pay = Move("pay", f"Pay ${self.cash:,} with {name}", card=self)
        self.discard = Move("discard", f"Discard {name}", card=self)
        self.gifts: list[Move] = []  # by the seat that receives it
        self.gifts_from: list[list[Move]] = []  # by the seat that gives it, to each rival

    def total(self, phrase: str) -> int:
        return sum([effect.n for effect in self.effects if effect.name == phrase])

    def times(self, phrase: str) -> int:
        return [effect.name for effect in self.effects].count(phrase)


class Components(Fixed):
    def __init__(self, players: int, options: dict[str, Any], sheets: dict[str, Rows]) -> None:
        self.players = players
        self.goal: int = options["races"] or GOALS[players][0]
        self.races_near_top: bool = options["races_near_top"]
        self.hand_size: int = options["hand_size"]
        self.garage_size: int = options["garage_size"]
        self.prices: list[int] = [options["garage_price"], 0]
        self.prices += [options[f"stage_{stage}_price"] for stage in range(2, TOP_STAGE + 1)]

        self.cards = CARDS.cards(sheets["cards"], sheets, ClutchCard)
        stages, cars = range(1, TOP_STAGE + 1), copies(self.cards, "car")
        self.shop = [copies(self.cards, "garage")]
        self.shop += [[car for car in cars if car.stage == stage] for stage in stages]
        self.races = copies(self.cards, "race")
        self.deck = [c for c in copies(self.cards) if c.kind not in ("car", "garage", "race")]
        self._check()

        seats = range(players)
        self.names = [f"Player {seat + 1}" for seat in seats]
        self.wins = [f"{name} wins" for name in self.names]
        self.rivals = [[(seat + step) % players for step in range(1, players)] for seat in seats]
        self.challenges = [Move("race", f"Race {self.names[s]}", target=s) for s in seats]
        self.goods = ["an Advanced Garage"] + [f"a Stage {stage} car" for stage in stages]
        self.orders = [
            [self._order("buy", pile, ""), self._order("pick-cash", pile, ", picking the cash")]
            for pile in range(len(self.shop))
        ]
        self.cheapest_above = [
            min(self.prices[stage + 1 :], default=OUT_OF_REACH) for stage in range(TOP_STAGE + 1)
        ]
        for card in self.cards:
            if card.is_sabotage:
                card.gifts = [
                    Move("gift", f"Give {card} to {self.names[s]}", card=card, target=s)
                    for s in seats
                ]
                card.gifts_from = [[card.gifts[s] for s in rivals] for rivals in self.rivals]

    def _order(self, kind: str, pile: int, how: str) -> Move:
        label = f"Buy {self.goods[pile]} for ${self.prices[pile]:,}{how}"
        return Move(kind, label, target=pile, key=f"{kind}:{pile or 'garage'}")

    def _check(self) -> None:
        players, most = self.players, GOALS[self.players][1]
        if self.goal > most:
            raise TabletopError(
                f"“Races to win” must be from 1 to {most} for {players} players, not {self.goal}."
            )
        for what, pile, needed, remedy in (
            ("race cards", self.races, players * (self.goal - 1) + 1, "“Races to win”"),
            ("Stage 1 cars", self.shop[1], players, "players"),
            ("cards to deal", self.deck, players * self.hand_size, "“Cards in a hand”"),
        ):
            if len(pile) < needed:
                raise TabletopError(
                    f"The deck is too small: it has {len(pile)} {what}, and this game needs "
                    f"{needed}. Add some, or lower {remedy}."
                )
