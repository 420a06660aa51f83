"""A game of gems and tiers of cards, in the manner of Splendor, written with components."""

from itertools import combinations

import tabletop as tt

GEMS = ("white", "blue", "green", "red", "black")
PATRONS = [f"4 {GEMS[n]}, 4 {GEMS[n - 1]}" for n in range(5)]
PATRONS += [", ".join(f"3 {GEMS[n - back]}" for back in range(3)) for n in range(5)]
ROWS = [
    {"name": f"{kind.title()} {tier}{'abcd'[n]}", "kind": kind, "tier": tier}
    | {"points": 2 * tier - 2 + n // 3}
    | {gem: tier * ((at + n + GEMS.index(kind)) % 5 % 3) for at, gem in enumerate(GEMS)}
    for kind in GEMS
    for tier in (1, 2, 3)
    for n in range(4)
]
COLUMNS = [tt.Column(name, int) for name in ("tier", "points", *GEMS)]
FACE = tt.Face(colour="kind", corner="points", stats=GEMS, hide_zeros=True)


class Rules(tt.State):
    decks = tt.Zone(per=3, seen_by="nobody")
    market = tt.Zone(per=3, slots=4, refill="decks", moves=("buy", "reserve"))
    patrons = tt.Zone()
    bank = tt.Tokens(*GEMS, "gold", moves="take")
    gems = tt.Tokens(*GEMS, "gold", per="seat", source="bank")
    mines = tt.Tokens(*GEMS, per="seat")
    reserved = tt.Zone(per="seat", moves="buy")
    built = tt.Zone(per="seat")
    points = tt.Counter(per="seat", score=True)

    def setup(self, chance):
        self.decks = [self.game.pile(tier=tier) for tier in (1, 2, 3)]
        patrons, players = list(PATRONS), self.game.players
        self.patrons = [chance.draw(patrons) for _ in range(players + 1)]
        self.bank = dict.fromkeys(GEMS, {2: 4, 3: 5, 4: 7}[players]) | {"gold": 5}

    def price(self, card):
        gems, mines = self.gems[self.seat], self.mines[self.seat]
        owed = {gem: max(0, card.row[gem] - mines[gem]) for gem in GEMS}
        paid = {gem: min(owed[gem], gems[gem]) for gem in GEMS}
        return paid | {"gold": sum(owed.values()) - sum(paid.values())}

    def moves(self):
        offered, reserved = [card for row in self.market for card in row], self.reserved[self.seat]
        left, gold = [gem for gem in GEMS if self.bank[gem]], self.gems[self.seat]["gold"]
        takes = [*combinations(left, min(3, len(left)))] + [
            (g, g) for g in left if self.bank[g] > 3
        ]
        moves = tt.choices("buy", [c for c in offered + reserved if self.price(c)["gold"] <= gold])
        moves += tt.choices("take", filter(None, takes))
        moves += tt.choices("reserve", offered if len(reserved) < 3 else [])
        return moves or [tt.Move("pass_turn", "Pass")]

    def apply(self, move, chance):
        self.say(f"chooses: {move}.")
        super().apply(move, chance)

    def take(self, gems):
        for gem in gems:
            self.transfer(gem, self.bank, self.gems[self.seat])
        self.close()

    def reserve(self, card):
        self.transfer(card, self.market, self.reserved[self.seat])
        self.take(["gold"] if self.bank["gold"] else [])

    def buy(self, card):
        for gem, count in self.price(card).items():
            self.transfer(gem, self.gems[self.seat], self.bank, count)
        self.transfer(card, [self.reserved[self.seat], *self.market], self.built[self.seat])
        self.mines[self.seat][card.kind] += 1
        self.points[self.seat] += card.row["points"]
        self.close()

    def give_back(self, gem):
        self.transfer(gem, self.gems[self.seat], self.bank)
        self.close()

    def close(self):
        me = self.seat
        if sum(self.gems[me].values()) > 10:
            self.ask(me, "give back", self.gems[me])
            return
        for patron in self.patrons:
            if all(self.mines[me][want[2:]] >= int(want[0]) for want in patron.split(", ")):
                self.transfer(patron, self.patrons, self.built[me])
                self.points[me] += 3
                break
        self.pass_turn()
        if self.seat == 0 and max(self.points) >= 15:
            ranks = [(p, -sum(m.values())) for p, m in zip(self.points, self.mines, strict=True)]
            self.finish([seat for seat, rank in enumerate(ranks) if rank == max(ranks)])


class Jewellers(tt.Game):
    """Take gems, and reserve or buy mines, each of which is a discount. Race to 15 points."""

    name, title, RULES, player_counts = "jewellers", "Jewellers", Rules, (2, 3, 4)
    OPTIONS = {"max_turns": tt.Option(400, "Turn limit", low=10, high=999)}
    SHEETS = {"cards": tt.Sheet(ROWS, COLUMNS, kinds=GEMS, face=FACE)}


def builder(view, moves, rng):
    """Buys the best card that it can, or else takes what the nearest card on offer lacks."""
    gems, mines = view["gems"][view["seat"]], view["mines"][view["seat"]]
    lacks = [
        {gem: max(0, card[gem] - gems[gem] - mines[gem]) for gem in GEMS}
        for row in view["market"]
        for card in row
    ]
    lacking = min(lacks, key=lambda one: sum(one.values()), default={})

    def merit(move):
        if move.kind == "buy":
            return 9 + move.card.row["points"]
        if move.kind == "take":
            return 1 + sum(lacking.get(gem, 0) > 0 for gem in set(move.data))
        return -lacking.get(move.data, 0)

    return max(moves, key=lambda move: merit(move) + rng.random() / 2)
