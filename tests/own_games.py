"""Games as a designer would write them, with no hints for the bots."""

import tabletop as tt
from widgets import Board

GOODS = tt.Sheet(
    """name,count,cost,coins,points,effect
    Penny,40,0,1,0,
    Florin,30,3,2,0,
    Crown,20,6,3,0,
    Hut,8,2,0,1,
    Farm,8,5,0,3,
    Castle,8,8,0,6,
    Cart,8,4,0,0,draw 3""",
    [tt.Column("cost", int), tt.Column("coins", int), tt.Column("points", int)],
    phrases=[tt.Phrase("draw", "draw {n}", "Draw {n} more.", low=1)],
)
DONE = tt.Move("pass", "Buy nothing")


class Buying(tt.SecretState):
    """A deck-builder: spend a hand of five on one card, until the Castles or three piles go."""

    decks = tt.hidden()
    hands = tt.private("decks")

    def setup(self, chance):
        goods = self.game.goods
        self.supply = {name: card.count for name, card in goods.items()}
        self.owned = [{"Penny": 7, "Hut": 3}, {"Penny": 7, "Hut": 3}]
        self.decks = [[goods["Penny"]] * 7 + [goods["Hut"]] * 3 for _ in range(2)]
        self.hands, self._spent, self.points = [[], []], [[], []], [3, 3]
        self.take_hand(chance)

    def draw(self, count, chance):
        me = self.seat
        for _ in range(count):
            if not self.decks[me]:
                self.decks[me], self._spent[me] = self._spent[me], []
            if self.decks[me]:
                self.hands[me].append(chance.draw(self.decks[me]))

    def take_hand(self, chance):
        self.draw(5, chance)
        self.draw(max([e.n for c in self.hands[self.seat] for e in c.effects] or [0]), chance)
        self.coins = sum(card.row["coins"] for card in self.hands[self.seat])

    def moves(self):
        goods = [card for name, card in self.game.goods.items() if self.supply[name]]
        return [tt.Move("buy", card=c) for c in goods if c.row["cost"] <= self.coins] + [DONE]

    def apply(self, move, chance):
        me, card = self.seat, move.card
        self.say(f"buys {card or 'nothing'}.")
        if card:
            self.supply[card.name] -= 1
            self.owned[me][card.name] = self.owned[me].get(card.name, 0) + 1
            self.points[me] += card.row["points"]
        self._spent[me] += self.hands[me] + [card] * bool(card)
        self.hands[me] = []
        self.pass_turn()
        if self.supply["Castle"] and list(self.supply.values()).count(0) < 3:
            self.take_hand(chance)
        else:
            self.finish_on_scores()

    def scores(self):
        return self.points


class Estates(tt.Game):
    name, title, RULES, SHEETS = "estates", "Estates", Buying, {"cards": GOODS}

    def prepare(self):
        self.goods = {card.name: card for card in GOODS.pile(self.sheets)}


def money(view, moves, rng):
    """The best coin that it can buy, a Castle whenever it can, and any land near the end."""
    left = view["supply"]["Castle"]
    wants = ["Castle", *["Farm"] * (left <= 4), *["Hut"] * (left <= 2), "Crown", "Florin"]
    offers = {move.card.name: move for move in moves if move.card}
    return next((offers[name] for name in wants if name in offers), DONE)


def hold_at(view, moves, rng, k=20):
    """For the Pig of solved_games.py."""
    return moves[view["pot"] >= k]


class Bailing(tt.State):
    """Row to the shore together before the boat fills. Bailing is safe, and a dash is not."""

    def setup(self, chance):
        self.rowed = self.water = 0

    def moves(self):
        return [tt.Move("row"), tt.Move("drift")]

    def apply(self, move, chance):
        self.rowed += move.kind == "row"
        self.water += chance.roll(2, self.seat) - 1
        self.pass_turn()
        if self.water == 3:
            self.finish([])
        elif self.rowed == 5:
            self.finish(range(self.game.players))

    def scores(self):
        return [self.rowed] * self.game.players


class Lifeboat(tt.Game):
    name, RULES, player_counts, cooperative = "lifeboat", Bailing, (1, 2, 3), True


class Betting(tt.State):
    """The long shot wins one time in three, and pays best."""

    def setup(self, chance):
        self.chips = [0, 0]

    def moves(self):
        return [tt.Move("safe"), tt.Move("long")]

    def apply(self, move, chance):
        won = 1 if move.kind == "safe" else 20 if chance.roll(3) == 3 else -1
        self.chips = [won, -won]
        self.end_turn()
        self.finish_on_scores()

    def scores(self):
        return self.chips


class Wager(tt.Game):
    name, RULES, objective, unit = "wager", Betting, "score", "chips"


LINES = [range(a, a + 3 * d, d) for a, d in ((0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3))]
LINES += [(0, 4, 8), (2, 4, 6)]


class Marking(tt.State):
    """Three in a row. Nudging a rival has a seat as its target, and no square."""

    def setup(self, chance):
        self.board = [""] * 9

    def moves(self):
        marks = [tt.Move("mark", target=at) for at in range(9) if not self.board[at]]
        return [*marks, tt.Move("nudge", target=1 - self.seat)]

    def apply(self, move, chance):
        if move.kind == "mark":
            self.board[move.target] = mark = "XO"[self.seat]
            if any(all(self.board[at] == mark for at in line) for line in LINES):
                self.finish([self.seat])
            elif all(self.board):
                self.finish([])
        self.pass_turn()

    def scores(self):
        return [int(seat in self.winners) for seat in (0, 1)]


class Noughts(tt.Game):
    name, RULES = "noughts", Marking


class Discs(Board):
    size = (300, 300)

    def draw(self, pen, view, moves):
        free = {move.target: move for move in moves if move.kind == "mark"}
        pen.line([(0, 0), (300, 0)])
        for at, mark in enumerate(view["board"]):
            x, y = 50 + at % 3 * 100, 50 + at // 3 * 100
            pen.circle(
                x, y, 44, "XO".index(mark) if mark else "white", text=mark, move=free.get(at)
            )


class DrawnNoughts(Noughts):
    name, BOARD = "drawn-noughts", Discs
