"""A solve on several cores gives the very graph that one core does, or falls back to one."""

import os
import pickle
import random
from enum import Enum
from importlib import import_module
from itertools import product

import psutil
import pytest

import tabletop as tt
from tabletop.apps.cli import main
from tabletop.solver import sharing
from tabletop.solver.parcels import Parcels
from tests.declared.small_games import Blackjack
from tests.solved_games import ROLL, Pig, PigRules

pytestmark = pytest.mark.slow

PARTS = "seats first_action first_edge targets turns odds fractions known ends endings standing"
CARDS = tt.Sheet(
    [{"name": f"Card {n}", "kind": "plain", "points": n % 4, "count": 1 + n % 2} for n in range(6)],
    [tt.Column("points", int)],
    kinds=["plain"],
)


@pytest.fixture(autouse=True)
def joined(monkeypatch):
    """Shares even a small game, and lists the positions of each run that a worker opened."""
    for name, value in (("WORTH_SHARING", 100), ("RUN", 300), ("SHORTEST_RUN", 20)):
        monkeypatch.setattr(sharing, name, value)
    runs, join = [], sharing.SharedGraph._join

    def counted(graph, run, states):
        runs.append(len(run.first_action))
        join(graph, run, states)

    monkeypatch.setattr(sharing.SharedGraph, "_join", counted)
    before = workers()
    yield runs
    assert workers() <= before


def workers():
    children = psutil.Process().children()
    return {c.pid for c in children if c.status() != "zombie" and "popen_loky" in str(c.cmdline())}


def game_of(rules, **attributes):
    return type("Own", (Pig,), {"RULES": rules, **attributes})


def assert_alike(start, **limits):
    alone, shared = (tt.solve(start, jobs=jobs, **limits) for jobs in (1, 2))
    assert not [p for p in PARTS.split() if getattr(shared.graph, p) != getattr(alone.graph, p)]
    assert (shared.value, shared.error) == (alone.value, alone.error)
    return shared


class DraftRules(tt.State):
    def setup(self, chance):
        self.pile, self.points = list(self.game.cards), [0, 0]
        self.row = [chance.draw(self.pile) for _ in range(2)]

    def moves(self):
        return [tt.Move("take", card=card) for card in dict.fromkeys(self.row)]

    def apply(self, move, chance):
        self.row.remove(move.card)
        self.points[self.seat] += move.card.row["points"] + 2 * (move.card is self.game.cards[0])
        self.pass_turn()
        if not self.pile:
            return self.finish_on_scores()
        return self.row.append(chance.draw(self.pile))

    def scores(self):
        return self.points

    def key(self):
        return tuple(self.pile), frozenset(self.row), tuple(self.points)


class Draft(tt.Game):
    name, RULES, SHEETS = "draft", DraftRules, {"cards": CARDS}

    def prepare(self):
        self.cards = CARDS.pile(self.sheets)


class WalkRules(tt.State):
    """It has no end of positions."""

    def setup(self, chance):
        self.at = [2, 2, 2]

    def moves(self):
        return [tt.Move("step", data=way) for way in range(3)]

    def apply(self, move, chance):
        self.at[move.data] += 1 if chance.roll(6) == 6 else -1
        if chance.roll(2) == 1 or not min(self.at):
            self.finish([0] if min(self.at) else [])

    def scores(self):
        return [0]


def soccer_at_kick_off():
    match = tt.load("soccer", field_players=2).start(seed=2)
    while match.view()["phase"] == "draft":
        match.play(match.moves()[0])
    return match


def pig_under_way():
    match = tt.load(Pig, goal=12, max_turns=7).start(seed=1)
    match.play(match.moves()[1])
    return match


@pytest.mark.compiled_too
@pytest.mark.parametrize(
    "start",
    [
        lambda: tt.load(Pig, goal=15),
        lambda: tt.load(game_of(PigRules, objective="score"), goal=12),
        lambda: tt.load(Draft),
        lambda: Blackjack,
        pig_under_way,
        soccer_at_kick_off,
    ],
    ids=["dice", "for score", "cards", "steps", "timed", "hand-written"],
)
def test_workers_open_most_positions_and_change_nothing(start, joined):
    shared = assert_alike(start())
    assert sum(joined) > shared.positions / 2


def test_a_game_with_no_end_of_positions_stops_where_one_core_does(joined):
    shared = assert_alike(game_of(WalkRules, player_counts=(1,)))
    assert joined and not shared.graph.complete


def test_the_limit_holds(joined):
    with pytest.raises(tt.TabletopError, match="over 3,000 positions"):
        tt.solve(Pig, limit=3000, jobs=2)
    assert 0 < sum(joined) < 3000


def test_a_mistake_in_the_rules_is_raised_from_its_own_line(joined):
    class Faulty(PigRules):
        def moves(self):
            return [ROLL][self.banked == [14, 15]] and super().moves()

    with pytest.raises(IndexError) as raised:
        tt.solve(tt.load(game_of(Faulty), goal=20), jobs=2)
    assert joined and raised.traceback[-1].name == "moves"


def test_rules_that_a_worker_finds_unsound_are_refused():
    parent = os.getpid()

    class Lucky(PigRules):
        def apply(self, move, chance):
            if self.banked == [14, 15] and os.getpid() != parent:
                random.random()
            super().apply(move, chance)

    with pytest.raises(tt.TabletopError, match="random"):
        tt.solve(tt.load(game_of(Lucky), goal=20), jobs=2)


def test_the_solve_outlives_a_worker(joined):
    parent = os.getpid()

    class Fatal(PigRules):
        def moves(self):
            if self.banked == [14, 15] and os.getpid() != parent:
                os._exit(1)
            return super().moves()

    assert_alike(tt.load(game_of(Fatal), goal=20))
    assert joined


def test_a_run_that_would_fill_a_workers_memory_is_given_up(monkeypatch):
    class Wordy(PigRules):
        def apply(self, move, chance):
            super().apply(move, chance)
            self.story = f"{self.pot:02}" * 25_000

    monkeypatch.setattr(sharing, "RUN_BYTES", 10_000_000)
    game = tt.load(game_of(Wordy))
    opener, state, run = sharing.Opener(game, 0, 1000), game.start(1).state, []
    for banked in product(range(30), repeat=2):
        state.banked = list(banked)
        run.append(opener.parcels.packed(state))
    assert opener.open(run[:10])
    with pytest.raises(tt.TabletopError, match="worker's positions fill"):
        opener.open(run)


def test_ctrl_c_ends_the_workers(joined):
    def interrupt(*_):
        if joined:
            assert workers()
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as kept:
        tt.solve(Pig, jobs=2, progress=interrupt)
    assert kept.traceback and not workers()


def test_a_state_that_cannot_travel_is_solved_here(joined):
    class Mood(Enum):
        CALM = 1

    class Moody(PigRules):
        def setup(self, chance):
            super().setup(chance)
            self.mood = Mood.CALM

    assert_alike(tt.load(game_of(Moody), goal=12))
    assert not joined


def test_a_card_that_is_not_the_games_own_is_never_copied():
    game = tt.load(Draft)
    parcels, state = Parcels(game), game.start(1).state
    assert parcels.state(parcels.packed(state)).pile == state.pile
    with pytest.raises(pickle.PicklingError):
        parcels.dumps(tt.load(Draft).cards[0])


EDITED = """
from tests.solved_games import HOLD, Pig, PigRules

NEAR = 99


class Rules(PigRules):
    def moves(self):
        return [HOLD] if self.pot >= NEAR else super().moves()


class Edited(Pig):
    RULES = Rules
"""


def test_rules_that_were_changed_after_their_import_are_the_ones_solved(tmp_path, monkeypatch):
    (tmp_path / "edited_pig.py").write_text(EDITED)
    os.utime(tmp_path / "edited_pig.py", (0, 0))  # so that workers import it
    monkeypatch.syspath_prepend(tmp_path)
    module = import_module("edited_pig")
    module.NEAR = 14
    assert_alike(tt.load(module.Edited, goal=20))


MOODY = """
from enum import Enum

from tests.solved_games import Pig, PigRules


class Mood(Enum):
    CALM = 1


class Rules(PigRules):
    def setup(self, chance):
        super().setup(chance)
        self.mood = Mood.CALM


class Moody(Pig):
    RULES = Rules
"""


def test_a_class_from_a_fresh_file_is_never_taken_for_its_twin(tmp_path, monkeypatch, joined):
    (tmp_path / "moody_pig.py").write_text(MOODY)
    monkeypatch.syspath_prepend(tmp_path)
    assert_alike(tt.load(import_module("moody_pig").Moody, goal=12))
    assert not joined


def test_the_command_takes_jobs(tmp_path, joined, capsys):
    soccer_at_kick_off().save(path := tmp_path / "match.json")
    main(["solve", "soccer", "--save", str(path), "--jobs", "1"])
    alone = capsys.readouterr().out
    assert not joined
    main(["solve", "soccer", "--save", str(path), "--jobs", "2"])
    assert joined and capsys.readouterr().out == alone
    with pytest.raises(tt.TabletopError, match="jobs"):
        tt.solve(Pig, jobs=0)
