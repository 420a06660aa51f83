"""Lays out a position of the race by hand, for the rule tests."""

from functools import cache

import tabletop as tt
from tabletop.engine.chance import scripted
from tabletop.games.beer_race import terms as t

PLAIN = {"confrontation": False, "events": False, "characters": False}


@cache
def load(players=2, **options):
    return tt.load("beer-race", players, **(PLAIN | options))


class Table:
    """Blue is to act, with nothing in any hand and no objective open. Rivals are 20 TU on."""

    def __init__(self, at="Leuven", players=2, game=None, **options):
        self.game = game or load(players, **options)
        self.box = self.game.box
        self.race = race = self.game.start(1).state.copy()
        race.order, race.seat, race.active = list(range(self.game.players)), 0, 0
        race.open, race.queue, race.objective_pile = [], [], []
        self.blue, self.red = race.racers[:2]
        for racer in race.racers:
            racer.hand, racer.clock = [], 20
        self.blue.clock = 0
        self.put(self.blue, at)

    def card(self, name):
        return next(card for card in self.box.cards + self.box.objectives if card.name == name)

    def put(self, racer, place):
        racer.place = self.box.place_at[place]

    def where(self, racer):
        return self.box.places[racer.place].name

    def deal(self, racer, *names):
        racer.hand += [self.card(name) for name in names]

    def pack(self, racer, **sorts):
        for sort, amount in sorts.items():
            racer.pack(self.box, t.SORTS.index(sort), amount)

    def backpack(self, racer):
        held = {sort: racer.tally[t.CARRIED + at] for at, sort in enumerate(t.SORTS)}
        return {sort: amount for sort, amount in held.items() if amount}

    def event(self, name):
        self.race.today = [self.card(name)]
        for racer in self.race.racers:
            racer.work_out_rules(self.box, self.race.today)

    def character(self, racer, name):
        racer.character = [self.card(name)]
        racer.work_out_rules(self.box, self.race.today)

    def last_day(self):
        """Blue is at dawn on the last day, and the others have finished at home."""
        race = self.race
        race.day, race.dusk = self.box.last_day, self.box.dusks[-1]
        for racer in race.racers:
            racer.clock = race.dusk
        self.blue.clock = self.box.dusks[-2]

    def offered(self):
        return [move.key for move in self.race.moves()]

    def move(self, key):
        return self.race.moves()[self.offered().index(key)]

    def play(self, *keys, dice=()):
        chance = scripted(dice)
        for key in keys:
            self.race.apply(self.move(key), chance)

    def act(self, key, *cards, dice=()):
        """Take an action. Whoever holds one of `cards` plays it when asked, and all else pass."""
        self.play(key, dice=dice)
        while self.race.phase == t.WINDOW:
            wanted = [f"play:{name}" for name in cards if f"play:{name}" in self.offered()]
            self.play([*wanted, "pass"][0], dice=dice)

    def points(self, racer):
        return {source: vp for source, vp in zip(t.SOURCES, racer.points, strict=True) if vp}
