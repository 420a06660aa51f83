"""Two tiny games whose true numbers are known, written as a user would write them."""

from typing import ClassVar

import tabletop as tt

ROLL = tt.Move("roll")


class Rolling(tt.State):
    def setup(self, chance):
        self.points = [self.game.options["head_start"]] + [0] * (self.game.players - 1)
        self.seat = self.starter = chance.pick(self.game.players, "starter")

    def moves(self):
        return [ROLL]

    def apply(self, move, chance):
        options, points = self.game.options, self.points
        leading = points[self.seat] == max(points) and points.count(max(points)) == 1
        points[self.seat] += chance.roll(6, self.seat) + options["snowball"] * leading
        self.seat = (self.seat + 1) % self.game.players
        self.end_turn()
        level = self.turns == options["rounds"] * self.game.players
        if max(points) >= options["target"] if options["target"] else level:
            best = [seat for seat, score in enumerate(points) if score == max(points)]
            self.finish(best if len(best) < len(points) else [])

    def scores(self):
        return self.points


class DiceRace(tt.Game):
    """Equal turns of one die each, or with a `target` the first to reach it."""

    name = "dice-race"
    player_counts = (2, 3)
    OPTIONS: ClassVar = {
        "rounds": tt.Option(6, "Rounds", low=1),
        "target": tt.Option(0, "Points that end the game at once"),
        "head_start": tt.Option(0, "Seat 1's head start", low=-50),
        "snowball": tt.Option(0, "Extra points for whoever leads"),
        "max_turns": tt.Option(1000, "Turn limit"),
    }

    def new_state(self):
        return Rolling(self)


def card(name, points, count=2, later=0, kind="stunt", effect=""):
    row = {"name": name, "kind": kind, "count": count, "points": points, "later": later}
    return row | {"effect": effect}


# Greedy plays for `points` and is blind to `later`. `Encore` and `Bow` do the same.
DECK = [card(name, 3, 4) for name in ("Juggle", "Tumble", "Mime", "Encore", "Bow", "Jig", "Wave")]


class Performing(tt.State):
    def setup(self, chance):
        self.pile = tt.copies(self.game.cards, "stunt")
        self.hands = [[chance.draw(self.pile) for _ in range(2)] for _ in range(2)]
        self.points, self.later = [0, 0], [0, 0]

    def moves(self):
        offered = list(dict.fromkeys(self.hands[self.seat]))
        offered += tt.copies(self.game.cards, "prop")
        if self.turns >= 4 and self.points[self.seat] > self.points[1 - self.seat] + 3:
            offered += tt.copies(self.game.cards, "trophy")
        return [self.game.plays[one.name] for one in offered] + [ROLL]

    def apply(self, move, chance):
        seat, played = self.seat, move.card
        self.points[seat] += chance.roll(6, seat)
        if played:
            self.points[seat] += played.row["points"] + sum(e.n for e in played.effects)
            self.later[seat] += played.row["later"]
            if played.kind == "stunt":
                self.hands[seat].remove(played)
                self.hands[seat].append(chance.draw(self.pile))
        self.seat = 1 - seat
        self.end_turn()
        if self.turns == 6:
            self.points = [now + later for now, later in zip(self.points, self.later, strict=True)]
            self.finish([] if len(set(self.points)) == 1 else [self.points.index(max(self.points))])

    def scores(self):
        return self.points


class Circus(tt.Game):
    """It never tells the log about its cards. Anyone may use a prop, and a leader a trophy."""

    name = "circus"
    styles = ("idle",)
    SHEETS: ClassVar = {
        "cards": tt.Sheet(
            DECK,
            [tt.Column("points", int, low=-99), tt.Column("later", int, low=-99)],
            kinds=["stunt", "prop", "trophy"],
            phrases=[tt.Phrase("cheer", "cheer {n}", "{n:+} points.")],
        )
    }

    def prepare(self):
        self.cards = self.SHEETS["cards"].cards(self.sheets["cards"], self.sheets, tt.Card)
        self.plays = {one.name: tt.Move("play", card=one) for one in self.cards}

    def new_state(self):
        return Performing(self)

    def rate(self, state, moves, style=""):
        if style == "idle":
            return [float(not move.card) for move in moves]
        return [
            move.card.row["points"] + 0.5 * (move.card.kind == "trophy") if move.card else 0.0
            for move in moves
        ]


def circus(*extra):
    return tt.load(Circus, cards=[*DECK, *extra])
