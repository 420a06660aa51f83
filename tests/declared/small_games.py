"""Games with dice, a track or a grid, and steps. Their values are known another way."""

from collections import Counter
from itertools import combinations, product

import tabletop as tt

SHOE = {points: 4 if points == 10 else 1 for points in range(1, 11)}
HIT, STAND = tt.Move("hit"), tt.Move("stand")


def counted(hand):
    pips, has_ace = hand
    return pips + 10 * (has_ace and pips < 12)


class Twenties(tt.State):
    """Blackjack from an endless shoe, with no doubling, splitting or bonus."""

    won = tt.Counter(score=True)

    def setup(self, chance):
        self.hands = {"mine": (0, False), "dealer": (0, False)}
        for whose in ("dealer", "mine", "mine"):
            self.then(self.give, whose)

    def give(self, whose, chance):
        card, (pips, has_ace) = chance.take(SHOE), self.hands[whose]
        self.hands[whose] = pips + card, has_ace or card == 1
        if whose == "mine" and pips + card > 21:
            self.pay(-1)

    def moves(self):
        return [HIT, STAND]

    def hit(self):
        self.then(self.give, "mine")

    def stand(self):
        mine, dealer = counted(self.hands["mine"]), counted(self.hands["dealer"])
        if dealer < 17:
            self.then(self.give, "dealer")
            self.then(self.stand)
        else:
            self.pay(1 if dealer > 21 else (mine > dealer) - (mine < dealer))

    def pay(self, won):
        self.won = won
        self.finish([0] if won > 0 else [])


class Blackjack(tt.Game):
    name, RULES, player_counts, objective = "blackjack", Twenties, (1,), "score"


def is_run(dice):
    return len(set(dice)) == 5 and dice[-1] - dice[0] == 4


BOXES = {
    "five alike": lambda dice: 50 if dice[0] == dice[-1] else 0,
    "any": sum,
    "run": lambda dice: 40 * is_run(dice),
    "sixes": lambda dice: 6 * dice.count(6),
}
THROWS = [Counter(tuple(sorted(t)) for t in product(range(1, 7), repeat=n)) for n in range(6)]


class FiveDice(tt.State):
    """Yahtzee alone, with a short score card."""

    dice = tt.Zone(source=range(1, 7), moves="keep")
    total = tt.Counter(score=True)

    def setup(self, chance):
        self.boxes, self.throws = list(BOXES)[: self.game.options["boxes"]], 3
        self.then(self.throw)

    def throw(self, chance):
        self.dice = sorted([*self.dice, *chance.take(THROWS[5 - len(self.dice)])])
        self.throws -= 1

    def moves(self):
        kept = [one for n in range(5) for one in combinations(self.dice, n)] if self.throws else []
        return tt.choices("keep", kept) + tt.choices("fill", self.boxes)

    def keep(self, dice):
        self.dice = list(dice)
        self.then(self.throw)

    def fill(self, box):
        self.total += BOXES[box](self.dice)
        self.boxes.remove(box)
        self.dice, self.throws = [], 3
        self.end_turn()
        if self.boxes:
            self.then(self.throw)
        else:
            self.finish([0])

    def key(self):
        return self.key_without("total")


class Yacht(tt.Game):
    name, RULES, player_counts, objective = "yacht", FiveDice, (1,), "score"
    OPTIONS = {"boxes": tt.Option(4, "Boxes", low=1, high=4)}


HEIGHTS = {2: 2, 3: 4, 4: 2}


def climbs(safe, runners, dice):
    """Where the runners may stand after each way of pairing four dice."""
    found = set()
    for partner in (1, 2, 3):
        one = dice[0] + dice[partner]
        for columns in ((one, sum(dice) - one), (sum(dice) - one, one)):
            after = dict(runners)
            for column in columns:
                if after.get(column, safe[column]) < HEIGHTS[column]:
                    after[column] = after.get(column, safe[column]) + 1
            found.add(tuple(sorted(after.items())))
    return sorted(found - {tuple(sorted(runners))})


class Climbing(tt.State):
    """Can't Stop alone, with dice of two sides, in as few turns as may be."""

    score = tt.Counter(-1, score=True)

    def setup(self, chance):
        self.safe, self.runners = dict.fromkeys(HEIGHTS, 0), ()

    def moves(self):
        return [tt.Move("roll"), tt.Move("stop")][: 1 + bool(self.runners)]

    def roll(self, chance):
        ways = climbs(self.safe, self.runners, [chance.roll(2) for _ in range(4)])
        if ways:
            self.ask(0, "climb", ways)
        else:
            self.rest()

    def climb(self, runners):
        self.runners = runners

    def stop(self):
        self.safe.update(self.runners)
        if self.safe == HEIGHTS:
            self.finish([0])
        else:
            self.rest()

    def rest(self):
        self.runners, self.score = (), self.score - 1
        self.end_turn()

    def key(self):
        return self.key_without("score")


class CantStop(tt.Game):
    name, RULES, player_counts, objective = "cant-stop", Climbing, (1,), "score"


class Marking(tt.State):
    """Three in a row wins. So does a walker who gets to the end of the track first."""

    board = tt.Grid(3, 3, moves="mark")
    walkers = tt.Track(12, per="seat", score=True)

    def moves(self):
        free = [cell for cell, held in enumerate(self.board) if held is None]
        return [*(tt.Move("mark", target=cell) for cell in free), tt.Move("walk")]

    def mark(self, cell):
        self.board[cell] = self.seat
        lines = self.lines(self.board, 3)
        self.close(any(all(self.board[cell] == self.seat for cell in line) for line in lines))

    def walk(self, chance):
        self.walkers[self.seat] += chance.roll(6, self.seat)
        self.close(self.walkers[self.seat] >= 12)

    def close(self, has_won):
        if has_won:
            self.finish([self.seat])
        self.pass_turn()


class HexMarking(Marking):
    board = tt.Grid(5, 6, shape="hex", moves="mark")


class Squares(tt.Game):
    name, RULES = "squares", Marking


class Hexes(tt.Game):
    name, RULES = "hexes", HexMarking
