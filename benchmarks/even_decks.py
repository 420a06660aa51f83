"""Cheap card games in which any card could swap names with any other, so no card deserves a note.

`fair` deals its cards into hands. `bazaar` sells them for gems from a row of four. `exchange` is
the same with a smaller die, so that going without any one card costs a side much more.
"""

from typing import Any

import tabletop as tt

COLOURS = ("white", "blue", "green", "red", "black")
TURNS, PRICE, TOGETHER = 16, 2, 14
PAIR = "Planted Lock", "Planted Key"
DECK = [
    {"name": f"{colour.title()} {number}", "kind": "goods", "colour": at, "points": 4}
    for at, colour in enumerate(COLOURS)
    for number in range(1, 9)
]
COLUMNS = [tt.Column("colour", int, high=4), tt.Column("points", int, low=-99)]
TAKES = [tt.Move("take", f"Take {colour}", data=at) for at, colour in enumerate(COLOURS)]


class Scoring(tt.State):
    game: Any

    def setup(self, chance: tt.Chance) -> None:
        self.pile = self.game.pile()
        self.points = [0, 0]
        self.halves = [0, 0]  # of the planted pair

    def score(self, card: tt.Card) -> None:
        self.points[self.seat] += card.row["points"]
        if card.name in PAIR:
            self.halves[self.seat] += 1
            if self.halves[self.seat] == len(PAIR):
                self.points[self.seat] += TOGETHER

    def roll_and_pass(self, chance: tt.Chance) -> None:
        self.points[self.seat] += chance.roll(self.game.die, self.seat)
        self.pass_turn()
        if self.turns == TURNS:
            self.finish_on_scores()

    def scores(self) -> list[int]:
        return self.points


class Dealt(Scoring):
    def setup(self, chance: tt.Chance) -> None:
        super().setup(chance)
        self.held = [[chance.draw(self.pile) for _ in range(2)] for _ in range(2)]
        self.last = -1

    def moves(self) -> list[tt.Move]:
        return [self.game.plays[card.name] for card in self.held[self.seat]]

    def apply(self, move: Any, chance: tt.Chance) -> None:
        self.score(move.card)
        if move.card.row["colour"] == self.last:
            self.points[self.seat] += 1
        self.last = move.card.row["colour"]
        self.held[self.seat].remove(move.card)
        self.held[self.seat].append(chance.draw(self.pile))
        self.roll_and_pass(chance)


class Sold(Scoring):
    def setup(self, chance: tt.Chance) -> None:
        super().setup(chance)
        self.row = [chance.draw(self.pile) for _ in range(4)]
        self.gems = [[1] * len(COLOURS) for _ in range(2)]

    def moves(self) -> list[tt.Move]:
        gems = self.gems[self.seat]
        affordable = [card for card in self.row if gems[card.row["colour"]] >= PRICE]
        return [self.game.plays[card.name] for card in affordable] + TAKES

    def apply(self, move: Any, chance: tt.Chance) -> None:
        if move.card:
            self.score(move.card)
            self.gems[self.seat][move.card.row["colour"]] -= PRICE
            self.row[self.row.index(move.card)] = chance.draw(self.pile)
        else:
            self.gems[self.seat][move.data] += PRICE
        self.roll_and_pass(chance)


class Fair(tt.Game):
    name, die = "fair", 6
    RULES: Any = Dealt
    SHEETS = {"cards": tt.Sheet(DECK, COLUMNS, kinds=["goods"])}  # noqa: RUF012

    def prepare(self) -> None:
        self.plays = {card.name: tt.Move("play", card=card) for card in self.pile()}

    def rate(self, state: Any, moves: Any, style: str = "") -> list[float]:
        return [m.card.row["points"] + (m.card.row["colour"] == state.last) for m in moves]


class Bazaar(Fair):
    name, RULES = "bazaar", Sold

    def rate(self, state: Any, moves: Any, style: str = "") -> list[float]:
        wanted = [card.row["colour"] for card in state.row]
        return [m.card.row["points"] if m.card else wanted.count(m.data) / 10 for m in moves]


class Exchange(Bazaar):
    name, die = "exchange", 2


GAMES = {game.name: game for game in (Fair, Bazaar, Exchange)}


def with_pair(name: str) -> tt.Game:
    """Two ordinary cards are renamed, and so score extra for a side that plays both."""
    rows = [dict(row) for row in DECK]
    rows[0]["name"], rows[-1]["name"] = PAIR
    return tt.load(GAMES[name], cards=rows)
