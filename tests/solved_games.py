"""Games whose answers are published or can be found another way, written as a user would."""

from random import Random

import tabletop as tt

ROLL, HOLD = tt.Move("roll"), tt.Move("hold")


class PigRules(tt.State):
    def setup(self, chance):
        self.banked, self.pot = [0] * self.game.players, 0

    def moves(self):
        return [ROLL, HOLD]

    def apply(self, move, chance):
        if move == ROLL:
            die = chance.roll(6, self.seat)
            self.pot = 0 if die == 1 else self.pot + die
            if die > 1 and self.banked[self.seat] + self.pot < self.game.options["goal"]:
                return
        self.banked[self.seat] += self.pot
        self.pot = 0
        if self.banked[self.seat] >= self.game.options["goal"]:
            self.finish([self.seat])
        self.pass_turn()

    def scores(self):
        return self.banked


class Pig(tt.Game):
    name, RULES, player_counts = "pig", PigRules, (1, 2, 3)
    OPTIONS = {  # noqa: RUF012
        "goal": tt.Option(100, "Points to win", low=1),
        "max_turns": tt.Option(10_000, "Turns", low=1),
    }


class PokerRules(tt.State):
    """Kuhn's poker has one round, and Leduc's a second after a shared card."""

    def setup(self, chance):
        self.deck = list(self.game.deck)
        self.hands = [chance.draw(self.deck), chance.draw(self.deck)]
        self.board, self.bets, self.rounds, self.won = None, [1, 1], [""], [0, 0]

    def moves(self):
        kinds = ["call"] + ["fold"] * (self.bets[0] != self.bets[1])
        return [
            tt.Move(k) for k in kinds + ["raise"] * (self.rounds[-1].count("r") < self.game.raises)
        ]

    def apply(self, move, chance):
        me = self.seat
        self.rounds[-1] += move.kind[0]
        self.pass_turn()
        if move.kind == "fold":
            return self.pay(1 - me)
        self.bets[me] = self.bets[1 - me]
        if move.kind == "raise":
            self.bets[me] += self.game.stakes[len(self.rounds) - 1]
        elif len(self.rounds[-1]) > 1 and len(self.rounds) < len(self.game.stakes):
            self.board, self.seat = chance.draw(self.deck), 0
            self.rounds.append("")
        elif len(self.rounds[-1]) > 1:
            first, second = [(card == self.board, card) for card in self.hands]
            self.pay(None if first == second else int(second > first))
        return None

    def pay(self, winner):
        if winner is not None:
            self.won[winner], self.won[1 - winner] = self.bets[1 - winner], -self.bets[1 - winner]
        self.finish_on_scores()

    def scores(self):
        return self.won

    def view(self, seat):
        card = None if seat is None else self.hands[seat]
        return {"card": card, "shared": self.board, "rounds": list(self.rounds)}

    def redeal(self, seat, chance):
        others = [other for other in (0, 1) if other != seat]
        self.deck = sorted(self.deck + [self.hands[other] for other in others])
        for other in others:
            self.hands[other] = chance.draw(self.deck)


class Kuhn(tt.Game):
    name, RULES, secrets, objective = "kuhn", PokerRules, True, "score"
    deck, stakes, raises = (1, 2, 3), (1,), 1


class Leduc(Kuhn):
    name = "leduc"
    deck, stakes, raises = (1, 1, 2, 2, 3, 3), (2, 4), 2


JUMPS = {3: 22, 5: 8, 11: 26, 20: 29, 17: 4, 19: 7, 21: 9, 27: 1}


class Climb(tt.State):
    def setup(self, chance):
        self.square = 0

    def moves(self):
        return [ROLL]

    def apply(self, move, chance):
        to = self.square + chance.roll(6)
        self.square = self.square if to > 30 else JUMPS.get(to, to)
        self.end_turn()
        if self.square == 30:
            self.finish([0])

    def scores(self):
        return [self.square]


class Snakes(tt.Game):
    name, RULES, player_counts = "snakes", Climb, (1,)


class Wander(tt.State):
    def setup(self, chance):
        self.room = chance.pick(2)
        self.seat = self.game.owners[self.room]

    def moves(self):
        return [tt.Move("door", target=n) for n in range(len(self.game.doors[self.room]))]

    def apply(self, move, chance):
        to = chance.take(self.game.doors[self.room][move.target])
        self.end_turn()
        if to < 0:
            self.finish([[], [0], [1]][to + 3])
        else:
            self.room, self.seat = to, self.game.owners[to]

    def scores(self):
        return [0, 0]


class Rooms(tt.Game):
    """A random maze, with loops that either side may keep to. -3, -2 and -1 are the endings."""

    name, RULES = "rooms", Wander
    OPTIONS = {"plan": tt.Option(0, "Which maze")}  # noqa: RUF012

    def prepare(self):
        rng = Random(self.options["plan"])
        self.owners = [rng.randrange(2) for _ in range(5)]
        self.doors = [
            [
                {rng.randrange(-3 * (ways > 1), 5): rng.randint(1, 3) for _ in range(ways)}
                for ways in (rng.choice([1, 1, 2, 3]) for _ in range(2))
            ]
            for _ in range(5)
        ]
