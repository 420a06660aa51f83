"""A deck-building duel in the manner of Star Realms, with steps, triggers and conditions."""

import tabletop as tt

CARDS = tt.Sheet(
    """name,kind,count,faction,cost,defence,effect,ally,scrap
    Tug,starter,8,none,0,0,trade 1,,
    Dart,starter,2,none,0,0,combat 1,,
    Hornet,ship,4,green,2,0,combat 4,draw 1,
    Barge,ship,4,blue,3,0,trade 3; heal 2,combat 2,draw 1
    Picket,ship,4,yellow,3,0,combat 3; discard 1,discard 1,
    Wrecker,ship,4,red,2,0,trade 2; purge,combat 2,
    Envoy,ship,3,blue,4,0,trade 2; if bases >= 1: draw 2,,
    Dock,base,3,yellow,4,4,when you play a ship: combat 1,trade 1,trade 3
    Bastion,outpost,3,red,4,4,combat 2,purge,""",
    [tt.Column("faction"), tt.Column("cost", int), tt.Column("defence", int)],
    kinds=["starter", "ship", "base", "outpost"],
    effects=["ally", "scrap"],
    phrases=[
        tt.Phrase("trade", "trade {n}", "+{n} trade."),
        tt.Phrase("combat", "combat {n}", "+{n} combat."),
        tt.Phrase("authority", "heal {n}", "+{n} authority."),
        tt.Phrase("draw_cards", "draw {n}", "Draw {n} card{s}."),
        tt.Phrase("raid", "discard {n}", "Your rival discards {n} card{s}."),
        tt.Phrase("may_purge", "purge", "You may scrap a discard."),
    ],
    triggers=[tt.Phrase("ship", "when you play a ship", "Whenever you play a ship")],
    counts=["bases"],
    face=tt.Face(colour="faction", corner="cost", hide_zeros=True),
)


class Rules(tt.State):
    supply = tt.Zone(seen_by="nobody")
    market = tt.Zone(slots=5, refill="supply", moves="buy")
    decks = tt.Zone(per="seat", seen_by="nobody", refill="discards")
    hands = tt.Zone(per="seat", seen_by="owner", source="decks", moves="play")
    discards = tt.Zone(per="seat")
    in_play = tt.Zone(per="seat", moves=("scrap", "destroy"))
    scrapped = tt.Zone()
    authority = tt.Counter("authority", per="seat", score=True)
    trade, combat = tt.Counter(), tt.Counter()

    def setup(self, chance):
        self.supply, self._lonely = self.game.pile(kind=("ship", "base", "outpost")), []
        for seat, cards in enumerate((3, 5)):
            self.decks[seat] = self.game.pile(kind="starter")
            self.deal(self.hands[seat], cards, chance)

    def moves(self):
        me, rival = self.seat, 1 - self.seat
        moves = tt.choices("buy", [card for card in self.market if card.row["cost"] <= self.trade])
        moves += tt.choices("scrap", [card for card in self.in_play[me] if card.row["scrap"]])
        for card in dict.fromkeys(self.outposts() or self.in_play[rival]):
            if card.row["defence"] <= self.combat:
                moves.append(tt.Move("destroy", f"Destroy {card}", card=card, target=rival))
        return tt.choices("play", self.hands[me]) or [*moves, tt.Move("end", "Attack and end turn")]

    def apply(self, move, chance):
        self.say(f"chooses: {move}.")
        super().apply(move, chance)

    def outposts(self):
        return [card for card in self.in_play[1 - self.seat] if card.kind == "outpost"]

    def bases(self):
        return sum(card.row["defence"] > 0 for card in self.in_play[self.seat])

    def play(self, card):
        self.transfer(card, self.hands[self.seat], self.in_play[self.seat])
        for other in () if card.row["defence"] else self.in_play[self.seat]:
            self.carry_out(other.effects, "ship")
        self.activate(card)

    def activate(self, card):
        self.carry_out(card.effects)
        factions = [other.row["faction"] for other in self.in_play[self.seat]]
        waiting, self._lonely = [*self._lonely, card], []
        for one in waiting:
            if factions.count(one.row["faction"]) > 1:
                self.carry_out(one.effects_in("ally"))
            else:
                self._lonely.append(one)

    def buy(self, card):
        self.trade -= card.row["cost"]
        self.transfer(card, self.market, self.discards[self.seat])

    def scrap(self, card):
        self.transfer(card, self.in_play[self.seat], self.scrapped)
        self._lonely = [one for one in self._lonely if one is not card]
        self.carry_out(card.effects_in("scrap"))

    def destroy(self, card, rival):
        self.combat -= card.row["defence"]
        self.transfer(card, self.in_play[rival], self.discards[rival])

    def draw_cards(self, count, chance):
        self.deal(self.hands[self.seat], count, chance)

    def raid(self, count):
        for _ in range(count):
            self.ask(1 - self.seat, "discard", self.hands[1 - self.seat])

    def discard(self, card):
        self.transfer(card, self.hands[self.seat], self.discards[self.seat])

    def may_purge(self):
        self.ask(self.seat, "purge", self.discards[self.seat], optional=True)

    def purge(self, card):
        self.transfer(card, self.discards[self.seat], self.scrapped)

    def end(self, chance):
        me = self.seat
        self.authority[1 - me] -= 0 if self.outposts() else self.combat
        if self.authority[1 - me] <= 0:
            self.finish([me])
            return
        for ship in [card for card in self.in_play[me] if not card.row["defence"]]:
            self.transfer(ship, self.in_play[me], self.discards[me])
        self.trade, self.combat, self._lonely = 0, 0, []
        self.draw_cards(5, chance)
        self.pass_turn()
        for base in self.in_play[self.seat]:
            self.activate(base)


class Fleets(tt.Game):
    """Play your hand, buy ships and bases, and bring your rival's authority down to 0."""

    name, title, unit, RULES = "fleets", "Fleets", "authority", Rules
    OPTIONS = {"authority": tt.Option(30, "Authority", low=5, high=100)}
    SHEETS = {"cards": CARDS}


def dearest(view, moves, rng):
    """Buys the dearest card that it can, sheds its cheapest, and never scraps what is in play."""

    def merit(move):
        cost = move.card.row["cost"] if move.card else 0
        return {"buy": 9 + cost, "destroy": 4, "scrap": -1, "decline": 0, "end": 0}.get(
            move.kind, 1 - cost
        )

    return max(moves, key=merit)
