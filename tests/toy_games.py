"""Games so small that the right answer of a search or a review is known."""

import tabletop as tt

ENVELOPES = [tt.Move("open", target=number) for number in range(4)]
SETTLE, ENTER, LEFT, RIGHT = map(tt.Move, ("settle", "enter", "left", "right"))
EASY, HARD = tt.Move("easy", data=3), tt.Move("hard", data=6)


class Toy(tt.State):
    def setup(self, chance):
        self.depth = 0

    def scores(self):
        return [int(seat in self.winners) for seat in (0, 1)]

    def end(self, won):
        self.finish([0 if won else 1])
        self.end_turn()


class Guess(Toy):
    def setup(self, chance):
        self.prize = chance.pick(4)

    def redeal(self, seat, chance):
        if seat != 1:
            self.prize = chance.pick(4, "afresh")

    def view(self, seat):
        return {"prize": self.prize if seat == 1 else None}

    def moves(self):
        return ENVELOPES

    def apply(self, move, chance):
        self.end(move.target == self.prize)


class Envelopes(tt.Game):
    """Seat 0 guesses which of four envelopes holds the prize. Only seat 1 knows."""

    name, secrets = "envelopes", True

    def new_state(self):
        return Guess(self)


class Walk(Toy):
    def moves(self):
        return [LEFT, RIGHT] if self.depth else [SETTLE, ENTER]

    def apply(self, move, chance):
        self.depth += 1
        if move == SETTLE:
            self.finish([])
        elif move != ENTER:
            self.end(move == RIGHT)


class Maze(tt.Game):
    """Settle for a draw, or enter and turn right to win. The greedy bot would turn left."""

    name = "maze"

    def new_state(self):
        return Walk(self)

    def rate(self, state, moves, style=""):
        return [1.0, 0.0]


class Throw(Toy):
    def moves(self):
        return [EASY, HARD]

    def apply(self, move, chance):
        self.end(chance.roll(6) >= move.data)


class Dare(tt.Game):
    """Seat 0 wins by rolling 3 or more or, if it prefers, by rolling a 6."""

    name = "dare"

    def worth_solving(self, state):
        return False  # so that a review has to sample it

    def new_state(self):
        return Throw(self)

    def rate(self, state, moves, style=""):
        return [-move.data for move in moves]
