"""Ordinary ways of writing a game give the right answer, or are refused with what to write."""

import random
import secrets
import signal
from array import array
from collections import Counter, defaultdict, deque, namedtuple
from dataclasses import dataclass, field
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest

import tabletop as tt
from tabletop.support import watchdog
from tabletop.support.errors import UnsoundError


def game_of(rules, players=1, **more):
    return type(
        "Trial", (tt.Game,), {"name": "trial", "RULES": rules, "player_counts": (players,), **more}
    )


class Guessing(tt.State):
    """Name one of three. Whatever hides the answer, the truth is 1/3."""

    def moves(self):
        return tt.choices("guess", (1, 2, 3))

    def guess(self, number, chance):
        self.finish([0] if number == self.answer(chance) else [])

    def scores(self):
        return [0] * self.game.players


class Burning(Guessing):
    deck = tt.hidden()

    def setup(self, chance):
        self.deck = [1, 2, 3]
        chance.draw(self.deck), chance.draw(self.deck)

    def answer(self, chance):
        return chance.draw(self.deck)


class Boxed(Burning):
    box = tt.Zone(seen_by="nobody", source="deck")

    def setup(self, chance):
        self.deck = [1, 2, 3]
        self.deal(self.box, 2, chance)

    def answer(self, chance):
        return self.deal(self.box, 1, chance)[0]


class Shuffled(Guessing):
    deck = tt.hidden()

    def setup(self, chance):
        cards = [1, 2, 3]
        self.deck = [chance.draw(cards) for _ in range(3)]

    def answer(self):
        return self.deck.pop()

    def guess(self, number):
        self.finish([0] if number == self.answer() else [])


class Stacked(Shuffled):
    deck = tt.Zone(seen_by="nobody", ordered=True)

    def answer(self):
        return self.deck[-1]


class PickedOut(Guessing):
    deck = tt.hidden()

    def setup(self, chance):
        self.deck = [1, 2, 3]

    def answer(self, chance):
        return self.deck.pop(chance.pick(len(self.deck)))


class Underscored(Guessing):
    def setup(self, chance):
        self._die = chance.roll(3)

    def answer(self, chance):
        return self._die


class Cupped(Underscored):
    _die = tt.hidden(range(1, 4))


class InAnObject(Guessing):
    def setup(self, chance):
        self.cup = SimpleNamespace(_die=chance.roll(3))

    def answer(self, chance):
        return self.cup._die


class LeftOut(Guessing):
    def setup(self, chance):
        self.die = chance.roll(3)

    def answer(self, chance):
        return self.die

    def view(self, seat):
        return {}


class ChosenUnseen(Guessing):
    def setup(self, chance):
        self.seat = 1

    def guess(self, number):
        if self.seat == 1:
            self._hidden, self.seat = number, 0
        else:
            self.finish([int(number != self._hidden)])


class Carried(Guessing):
    def setup(self, chance):
        self.ask(0, "name", (1, 2, 3), then=self.note)
        self.then(self.judge, chance.roll(3))

    def note(self, number):
        self.named = number

    def judge(self, die):
        self.finish([0] if die == self.named else [])


class ByRandom(Guessing):
    def answer(self, chance):
        return random.randint(1, 3)


class BySystem(Guessing):
    def answer(self, chance):
        return secrets.randbelow(2) + 1

    def moves(self):
        return tt.choices("guess", (1, 2))

    def guess(self, number, chance):
        self.last = secrets.randbelow(10**9)
        super().guess(number, chance)


class OwnGenerator(Guessing):
    def setup(self, chance):
        self.rng = random.Random(4)

    def answer(self, chance):
        return self.rng.randint(1, 3)


class FromTheMiddle(Shuffled):
    def guess(self, number, chance):
        chance.roll(3)
        self.finish([0] if number == self.deck[1] else [])


class OnTheGame(Guessing):
    def setup(self, chance):
        self.game.die = chance.roll(3)

    def answer(self, chance):
        return self.game.die


class OnTheClass(Guessing):
    tried = []

    def answer(self, chance):
        self.tried.append(1)
        return chance.roll(3)


class Enclosed(Guessing):
    def setup(self, chance):
        die = chance.roll(3)
        self.peek = lambda: die

    def answer(self, chance):
        return self.peek()


REFUSED = {
    FromTheMiddle: "order of deck",
    OnTheGame: "Keep all that changes on the state",
    OnTheClass: r"tried belongs to the class.*self.tried =",
    Enclosed: "^peek decides",
    Burning: r"left deck.*box = tt.Zone\(seen_by='nobody', source='deck'\)",
    Shuffled: r"order of deck.*chance.draw\(self.deck\).*ordered=True",
    Underscored: r"^_die decides.*die = tt.hidden\(range\(1, 4\)\)",
    InAnObject: "^cup decides",
    LeftOut: r"^die decides.*die = tt.hidden\(range\(1, 4\)\)",
    ChosenUnseen: r"^_hidden decides.*self.choose_together\(\)",
    Carried: "^A step carries",
    ByRandom: r"line \d+ of test_audit.py.*none from `random`",
    BySystem: "same game, in last",
    OwnGenerator: "same game, in rng",
}
USES = {
    "solve": tt.solve,
    "exact": lambda game: tt.exact(game, ["random"] * game.player_counts[0]),
    "simulate": lambda game: tt.simulate(game, n=4, seed=1, jobs=1),
    "a table": lambda game: tt.Session(tt.load(game).start(1)),
    "report": lambda game: tt.report(game, seed=1, jobs=1),
}


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("rules", REFUSED, ids=lambda rules: rules.__name__)
def test_a_secret_that_is_not_declared_is_refused_with_its_field_and_a_line(rules, use):
    game = game_of(rules, players=1 + (rules is ChosenUnseen))
    for _ in range(2):  # and it is not forgotten
        with pytest.raises(UnsoundError, match=REFUSED[rules]):
            USES[use](game)


@pytest.mark.parametrize("rules", [Boxed, Stacked, PickedOut, Cupped])
def test_written_as_advised_it_is_right_and_no_bot_cheats(rules):
    game = game_of(rules)
    assert tt.solve(game).value == (Fraction(1, 3),)
    for bot in ("greedy", "search:16"):
        (row,) = tt.simulate(game, [bot], n=150, seed=1, jobs=1).rate_rows()
        assert 0.2 < row["rate"] < 0.47
    tt.check_game(game)


def test_a_view_by_hand_with_no_redeal_is_solved_but_no_bot_looks_ahead():
    game = game_of(type("Unsampled", (LeftOut,), {}), secrets=True)
    assert tt.solve(game).value == (Fraction(1, 3),)
    with pytest.raises(UnsoundError, match="die decides"):
        tt.simulate(game, ["search:8"], n=2, seed=1, jobs=1)


def test_a_field_that_only_remembers_what_was_shown_is_no_secret():
    class Told(Underscored):
        def setup(self, chance):
            super().setup(chance)
            self._unused = chance.roll(6)
            self.say(f"rolls {self._die}.")

    assert tt.solve(game_of(Told)).value == (1,)


def test_a_whole_pile_may_be_tipped_into_another():
    class Tipping(Guessing):
        decks = tt.Zone(per="seat", seen_by="nobody")
        discards = tt.Zone(per="seat")

        def setup(self, chance):
            self.decks = [[1, 2, 3]]

        def answer(self, chance):
            self.discards[0] += self.decks[0]
            self.decks[0].clear()
            return chance.roll(3)

    assert tt.solve(game_of(Tipping)).value == (Fraction(1, 3),)


def test_a_solve_finds_a_secret_that_random_play_never_reaches():
    class Locked(Guessing):
        def setup(self, chance):
            self.opened = 0

        def guess(self, number, chance):
            if self.opened == 12:
                self.finish([0] if number == self._die else [])
            elif number != 1 + self.opened % 3:
                self.finish([])
            self.opened += 1
            if self.opened == 12:
                self._die = chance.roll(3)

    tt.load(game_of(Locked)).start(1)
    with pytest.raises(UnsoundError, match="_die"):
        tt.solve(game_of(Locked))


class Reserving(tt.State):
    decks = tt.Zone(per=3, seen_by="nobody", moves="reserve")
    reserved = tt.Zone(per="seat", seen_by="owner", source="decks")
    points = tt.Counter(per="seat", score=True)

    def setup(self, chance):
        self.decks = [list(range(10 * tier, 10 * tier + 7)) for tier in range(3)]
        self.reserved = [[chance.draw(self.decks[2])] for _ in range(self.game.players)]

    def moves(self):
        return [tt.Move("reserve", target=tier) for tier in range(3) if self.decks[tier]]

    def reserve(self, tier, chance):
        self.reserved[self.seat].append(chance.draw(self.decks[tier]))
        self.pass_turn()
        if self.turns == 6:
            self.finish_on_scores()


@pytest.mark.parametrize("players", [2, 3])
def test_a_card_is_never_imagined_in_another_tier(players):
    game = game_of(Reserving, players)
    tt.check_game(game)
    match, imagined = tt.load(game).start(1), set()
    for tier in (0, 1, 2, 1):
        match.play(f"reserve:{tier}")
    for seed in range(20):
        state = match.sample(0, seed)
        assert all(card // 10 == tier for tier in range(3) for card in state.decks[tier])
        assert list(map(len, state.decks)) == list(map(len, match.state.decks))
        imagined.add(tuple(state.reserved[1]))
    assert len(imagined) > 5

    loose = type("Loose", (Reserving,), {"decks": tt.hidden(), "reserved": tt.private("decks")})
    with pytest.raises(UnsoundError, match=r"decks = tt.Zone\(per=3, seen_by='nobody'\)"):
        tt.load(game_of(loose, players)).start(1)


@dataclass
class Fighter:
    lives: list = field(default_factory=lambda: [1, 1, 1])


class Slotted:
    __slots__ = ("left", "lives")

    def __init__(self):
        self.lives = [1, 1, 1]


def ring():
    one, other = Slotted(), Slotted()
    one.left, other.left = other, one
    return [one, other]


Pair = namedtuple("Pair", "lives")
HOLDERS = {
    "dataclasses": (lambda: [Fighter(), Fighter()], lambda one: one.lives),
    "objects that name each other": (ring, lambda one: one.lives),
    "a tuple of lists": (lambda: ([1, 1, 1], [1, 1, 1]), lambda one: one),
    "named tuples": (lambda: [Pair([1, 1, 1]), Pair([1, 1, 1])], lambda one: one.lives),
    "deques": (lambda: deque([deque([1, 1, 1]), deque([1, 1, 1])]), lambda one: one),
    "a NumPy array": (lambda: np.ones((2, 3), int), lambda one: one),
    "arrays": (lambda: [array("i", [1, 1, 1]) for _ in range(2)], lambda one: one),
    "bytes": (lambda: [bytearray([1, 1, 1]) for _ in range(2)], lambda one: one),
    "counters": (
        lambda: defaultdict(list, {s: Counter(range(3)) for s in (0, 1)}),
        lambda one: one,
    ),
}


@pytest.mark.parametrize("kind", HOLDERS)
def test_whatever_holds_the_players_is_copied(kind):
    make, lives_of = HOLDERS[kind]

    class Fight(tt.State):
        def setup(self, chance):
            self.people = make()

        def moves(self):
            return [tt.Move("hit"), tt.Move("hit", "Kick", data=1)]

        def apply(self, move, chance):
            left = self.scores()[1 - self.seat]
            if chance.roll(2) == 1:
                lives_of(self.people[1 - self.seat])[left - 1] = 0
                if left == 1:
                    self.finish([self.seat])
            self.pass_turn()

        def scores(self):
            return [int(sum(lives_of(self.people[s])[n] for n in range(3))) for s in (0, 1)]

    game = game_of(Fight, players=2)
    assert tt.solve(game).value[0] == Fraction(46, 81)
    tt.check_game(game, games=1)


def test_moves_may_carry_a_states_own_objects_and_cards_that_are_made_once():
    class Rune:
        def __init__(self, power):
            self.power = power

        def __str__(self):
            return f"rune {self.power}"

    runes = [Rune(1), Rune(2)]

    class Casting(tt.State):
        def setup(self, chance):
            self.hand, self.targets = list(runes), [Fighter(), Fighter([1, 1])]
            self.weakest = self.targets[1]

        def moves(self):
            return [tt.Move("cast", card=r, data=t) for r in self.hand for t in self.targets]

        def cast(self, rune, target):
            self.hand.remove(rune)
            del target.lives[: 1 + (rune is runes[1])]
            if not self.hand:
                self.finish([0])

        def scores(self):
            return [-len(self.weakest.lives)]

    assert tt.solve(game_of(Casting, objective="score")).value == (0,)


def test_a_games_own_names_do_not_get_in_the_engines_way():
    class Named(Guessing):
        def setup(self, chance):
            self._queue = self._count = self.paused = self.deal = self.then = 1

        def resolve(self, card, chance):
            return chance.roll(3)

        def answer(self, chance):
            return self.resolve(None, chance)

    game = tt.load(game_of(Named, stakes=(1, 2), prepare=lambda self: setattr(self, "pile", [])))
    assert not game.secrets
    assert tt.solve(game).value == (Fraction(1, 3),)


def test_a_distribution_always_adds_up():
    bag = ["red"] * 3 + ["blue"] * 7
    dice = [1, 2, 3]
    for experiment in (
        lambda chance: chance.draw(bag),
        lambda chance: dice.pop(chance.pick(len(dice))),
        lambda chance: random.randint(1, 6),
        lambda chance: chance.roll(6) + secrets.randbelow(10**6),
    ):
        with pytest.raises(UnsoundError, match="inside the experiment"):
            tt.outcomes(experiment)
    full = ["red"] * 3 + ["blue"] * 7
    assert tt.outcomes(lambda chance: chance.draw(list(full)))["red"] == Fraction(3, 10)


@pytest.mark.parametrize("in_steps", [False, True])
@pytest.mark.slow
def test_a_rule_that_loops_for_ever_is_told_with_its_seed_and_line(monkeypatch, in_steps):
    monkeypatch.setattr(watchdog, "PATIENCE", 0.2)

    class Stuck(Guessing):
        def guess(self, number):
            while not in_steps:
                number += 1
            self.then(self.guess, number + sum(n for n in range(99)))

    with pytest.raises(tt.TabletopError, match=r"seed 77: .* at line \d+ of test_audit.py"):
        tt.load(game_of(Stuck)).start(77).play("guess:1")


def test_one_ctrl_c_stops_a_rule_that_loops():
    class Stuck(Guessing):
        def guess(self, number):
            signal.raise_signal(signal.SIGINT)
            while True:
                number += 1

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        results = tt.simulate(game_of(Stuck), ["random"], 5, 1, 1, progress=False)
    finally:
        signal.signal(signal.SIGINT, before)
    assert results.cancelled and not results.played
