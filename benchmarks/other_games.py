"""Games of kinds that the learner was not designed on, each with a designer's rule of thumb."""

import tabletop as tt

SUITS = ("cups", "coins", "swords", "clubs")
POINTS = (0, 0, 0, 0, 0, 2, 3, 4, 10, 11)  # by rank
PACK = tt.Sheet(
    [
        {"name": f"{rank} of {suit}", "kind": suit, "rank": rank, "points": points}
        for suit in SUITS
        for rank, points in enumerate(POINTS, 1)
    ],
    [tt.Column("rank", int), tt.Column("points", int)],
    kinds=SUITS,
)


def takes(card, led, trumps):
    if card.kind == led["kind"]:
        return card.row["rank"] > led["rank"]
    return card.kind == trumps


class TrickRules(tt.State):
    stock = tt.Zone(seen_by="nobody")
    hands = tt.Zone(per="seat", seen_by="owner", source="stock", moves="play")
    trick = tt.Zone()
    taken = tt.Zone()
    points = tt.Counter(per="seat", score=True)

    def setup(self, chance):
        self.stock, self.trumps = self.game.pile(), SUITS[chance.pick(len(SUITS))]
        for hand in self.hands:
            self.deal(hand, 3, chance)

    def moves(self):
        return tt.choices("play", self.hands[self.seat])

    def play(self, card, chance):
        me = self.seat
        self.say(f"plays the {card}.")
        self.transfer(card, self.hands[me], self.trick)
        self.pass_turn()
        if len(self.trick) == 2:
            self.seat = me if takes(card, self.trick[0].row, self.trumps) else 1 - me
            for one in list(self.trick):
                self.points[self.seat] += one.row["points"]
                self.transfer(one, self.trick, self.taken)
            for hand in self.hands:
                self.deal(hand, 1, chance)
            if not self.hands[me]:
                self.finish_on_scores()


class Tricks(tt.Game):
    """Twenty tricks for points, with trumps and no need to follow suit, as in Briscola."""

    name, RULES, SHEETS = "tricks", TrickRules, {"cards": PACK}


def thrifty(view, moves, rng):
    """Takes a trick that has points in it, and otherwise throws its cheapest card."""

    def merit(move):
        card, trump = move.card, move.card.kind == view["trumps"]
        cost = 4 * trump + card.row["rank"] / 10
        at_stake = card.row["points"] + sum(led["points"] for led in view["trick"])
        if view["trick"] and takes(card, view["trick"][0], view["trumps"]):
            return at_stake - cost - card.row["points"] * trump
        return -at_stake - cost

    return max(moves, key=merit)


SIZE = 6
WAYS = [(down, on) for down in (-1, 0, 1) for on in (-1, 0, 1) if down or on]


def ray(cell, down, on):
    steps = [(cell // SIZE + n * down, cell % SIZE + n * on) for n in range(1, SIZE)]
    return [row * SIZE + column for row, column in steps if 0 <= row < SIZE and 0 <= column < SIZE]


RAYS = [[ray(cell, *way) for way in WAYS] for cell in range(SIZE * SIZE)]
PLACES = [tt.Move("place", target=cell) for cell in range(SIZE * SIZE)]


def flanked(board, cell, seat):
    cells = []
    for line in RAYS[cell]:
        for at, other in enumerate(line):
            if board[other] != 1 - seat:
                if board[other] == seat:
                    cells += line[:at]
                break
    return cells


class FlipRules(tt.State):
    board = tt.Grid(SIZE, SIZE, moves="place")

    def setup(self, chance):
        self.board[14] = self.board[21] = 1
        self.board[15] = self.board[20] = 0

    def moves(self):
        empty = [cell for cell, disc in enumerate(self.board) if disc is None]
        return [PLACES[cell] for cell in empty if flanked(self.board, cell, self.seat)]

    def place(self, cell):
        for turned in [cell, *flanked(self.board, cell, self.seat)]:
            self.board[turned] = self.seat
        for _ in range(2):  # a player with no move passes
            self.pass_turn()
            if self.moves():
                return
        self.finish_on_scores()

    def scores(self):
        return [self.board.count(0), self.board.count(1)]


class Flips(tt.Game):
    """Flank your rival's discs to turn them, as in Reversi, on a board of six by six."""

    name, RULES = "flips", FlipRules


def corners(view, moves, rng):
    """Corners first, then edges, and never next to a corner if that can be helped."""

    def merit(move):
        from_edges = sorted(min(at, SIZE - 1 - at) for at in divmod(move.target, SIZE))
        return {(0, 0): 9, (0, 2): 2, (0, 1): -2, (1, 1): -5}.get(tuple(from_edges), 0)

    return max(moves, key=lambda move: merit(move) + rng.random())


ROWS, COLUMNS = 6, 7
DROPS = [tt.Move("drop", target=column) for column in range(COLUMNS)]
FOURS = tt.Grid(ROWS, COLUMNS).lines(4)
THROUGH = [[line for line in FOURS if cell in line] for cell in range(ROWS * COLUMNS)]


class FourRules(tt.State):
    board = tt.Grid(ROWS, COLUMNS, moves="drop")

    def moves(self):
        return [drop for drop in DROPS if self.board[drop.target] is None]

    def drop(self, column):
        board, me = self.board, self.seat
        cell = max(at for at in range(column, len(board), COLUMNS) if board[at] is None)
        board[cell] = me
        if any(board[a] == board[b] == board[c] == board[d] for a, b, c, d in THROUGH[cell]):
            self.finish([me])
        elif None not in board:
            self.finish([])
        self.pass_turn()

    def scores(self):
        return [int(seat in self.winners) for seat in range(2)]


class Fours(tt.Game):
    """Connect Four."""

    name, RULES = "fours", FourRules


MARKS = [tt.Move("mark", target=cell) for cell in range(9)]
THREES = tt.Grid(3, 3).lines(3)


class ThreeRules(FourRules):
    board = tt.Grid(3, 3, moves="mark")

    def moves(self):
        return [mark for mark in MARKS if self.board[mark.target] is None]

    def mark(self, cell):
        self.board[cell] = self.seat
        if any(all(self.board[at] == self.seat for at in line) for line in THREES):
            self.finish([self.seat])
        elif None not in self.board:
            self.finish([])
        self.pass_turn()


class Threes(tt.Game):
    """Tic-tac-toe."""

    name, RULES = "threes", ThreeRules
