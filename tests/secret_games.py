"""Games that declare their secrets, and write neither `view` nor `redeal`."""

import tabletop as tt


class Bidding(tt.SecretState):
    """All bid a number at once for each prize. The highest bid that nobody matched takes it."""

    prizes = tt.hidden()

    def setup(self, chance):
        numbers = range(1, self.game.options["prizes"] + 1)
        self.prizes, self.points = list(numbers), [0] * self.game.players
        self.bids = [list(numbers) for _ in self.points]
        self.offer(chance)

    def offer(self, chance):
        self.prize = chance.draw(self.prizes)
        self.choose_together()

    def moves(self):
        return [tt.Move("bid", data=number) for number in self.bids[self.seat]]

    def resolve(self, moves, chance):
        made = [move.data for move in moves.values()]
        for seat, move in moves.items():
            self.bids[seat].remove(move.data)
            if move.data == max(made) and made.count(move.data) == 1:
                self.points[seat] += self.prize
        self.end_turn()
        if self.prizes:
            self.offer(chance)
        else:
            self.finish_on_scores()

    def scores(self):
        return self.points


class Bids(tt.Game):
    name, RULES, player_counts = "bids", Bidding, (2, 3, 4)
    OPTIONS = {"prizes": tt.Option(4, "Prizes", low=1, high=9)}


class Throwing(tt.SecretState):
    """Rock, paper, scissors, where a win with rock scores double."""

    def setup(self, chance):
        self.points = [0, 0]
        self.choose_together()

    def moves(self):
        return [tt.Move(name, data=at) for at, name in enumerate(("rock", "paper", "scissors"))]

    def resolve(self, moves, chance):
        for seat in (0, 1):
            if (moves[seat].data - moves[1 - seat].data) % 3 == 1:
                self.points[seat] = 1 + (moves[seat].kind == "rock")
                self.points[1 - seat] = -self.points[seat]
        self.end_turn()
        self.finish_on_scores()

    def scores(self):
        return self.points


class Throws(tt.Game):
    name, RULES, objective = "throws", Throwing, "score"


class Spying(tt.SecretState):
    """Play, bury or trade numbers from a hand of three, or look at the next hand."""

    deck = tt.hidden()
    buried = tt.hidden("deck")
    hands = tt.private("deck")
    dice = tt.private(range(1, 7))

    def setup(self, chance):
        seats = range(self.game.players)
        self.deck, self.buried, self.played = [1, 2, 3, 4] * 6, [], []
        self.hands = [[chance.draw(self.deck) for _ in range(3)] for _ in seats]
        self.dice = [chance.roll(6, seat) for seat in seats]
        self.points = [0 for _ in seats]

    def moves(self):
        cards = sorted(set(self.hands[self.seat]))
        uses = [tt.Move(kind, card=card) for kind in ("play", "bury") for card in cards]
        return uses + [tt.Move(kind) for kind in ("look", "trade", "boast", "reroll")]

    def apply(self, move, chance):
        me, other = self.seat, (self.seat + 1) % self.game.players
        hands = self.hands
        if move.card:
            hands[me].remove(move.card)
            hands[me].append(chance.draw(self.deck))
            (self.played if move.kind == "play" else self.buried).append(move.card)
            self.points[me] += move.card * (move.kind == "play")
        elif move.kind == "look":
            self.show("hands", of=other, to=me)
        elif move.kind == "trade":
            self.show("hands", of=me, to=me)
            hands[me], hands[other] = hands[other], hands[me]
        elif move.kind == "boast":
            self.show("hands", of=me, card=max(hands[me]))
            self.show("dice", of=me)
        else:
            self.dice[me] = chance.roll(6, me)
        self.pass_turn()
        if self.turns == 12:
            self.finish_on_scores()

    def scores(self):
        return self.points

    def all_cards(self):
        return self.deck + self.buried + self.played + [c for hand in self.hands for c in hand]


class Spies(tt.Game):
    name, RULES, player_counts = "spies", Spying, (2, 3)
