"""Trained players: what they start from, where they are kept, and who plays by them."""

import json
import subprocess
import sys

import pytest

import tabletop as tt
from tabletop.apps.cli import main
from tabletop.apps.own_notebooks import with_own_games
from tabletop.bots import kept
from tabletop.bots.learning import training
from tabletop.support import resources
from tabletop.support.work import finish
from tests.declared.test_audit import game_of
from widgets import Table
from widgets.table.learning import LEARNER

SAVING = '''
import tabletop as tt

CARDS = tt.Sheet("name,pays\\nBond,3\\n", [tt.Column("pays", int)], kinds=["bond"])


class Saving(tt.State):
    """Take 1 now, or a bond's worth at the end. There is no luck."""

    points = tt.Counter(per="seat", score=True)
    saved = tt.Counter(per="seat")

    def moves(self):
        return [tt.Move("spend"), tt.Move("save")]

    def apply(self, move, chance):
        (self.points if move.kind == "spend" else self.saved)[self.seat] += 1
        self.pass_turn()
        if self.turns == 10:
            pays = self.game.card("Bond")["pays"]
            self.points = [p + pays * s for p, s in zip(self.points, self.saved)]
            self.finish_on_scores()


class Thrift(tt.Game):
    name, RULES, SHEETS = "thrift", Saving, {"cards": CARDS}
'''


def saver(view, moves, rng):
    return moves[1]


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv(kept.PLACE, str(tmp_path / "players"))
    (tmp_path / "thrift.py").write_text(SAVING)
    return tmp_path / "thrift.py"


@pytest.mark.slow
@pytest.mark.compiled_too
def test_a_player_is_kept_until_the_rules_change_and_learns_on_from_other_cards(file, monkeypatch):
    game, starts, train = tt.load(tt.game_in(file)), [], training.training

    def noted(game, seed, effort, start, jobs):
        starts.append(start)
        return train(game, seed, effort, start, jobs)

    monkeypatch.setattr(training, "training", noted)
    first = finish(training.player_for(game, 1, 0.02))
    again = finish(training.player_for(tt.load(tt.game_in(file)), 2, 0.02))
    assert (again.knowledge, starts) == (first.knowledge, [None])
    finish(training.player_for(game.with_card("Bond", pays=4), 1, 0.02))
    assert starts[1].knowledge == first.knowledge
    file.write_text(SAVING.replace("== 10", "== 8"))
    assert kept.nearest(tt.load(tt.game_in(file))) is None
    for stored in kept.folder().iterdir():
        stored.write_text("{")
    assert kept.player(game) is None


def test_the_tables_bots_become_the_kept_player_in_the_middle_of_a_game(file):
    game = tt.load(tt.game_in(file))
    session = tt.Session(game.start(1), ["medium", "hard"])
    assert session.bots[0].choose(session.match).kind == "save"
    spender = tt.train(game, 1, 0.002)
    habits = {"kind spend": {"always": 9.0}}
    spender.knowledge = spender.knowledge._replace(habits=habits)
    kept.keep(game, spender, 1.0)
    assert session.bots[0].choose(session.match).kind == "spend"
    assert session.bots[1].choose(session.match).kind == "save"  # search sees further


@pytest.mark.slow
def test_a_table_trains_in_the_background_and_a_site_ships_the_player(file):
    table = Table(tt.game_in(file), ["medium", "person"])
    assert "learning this game" in table.frame
    LEARNER.thread.join()
    player = kept.player(table.match.game)
    assert player.choose(table.match.game.start(1)).kind == "save"
    with with_own_games(str(file), shipped=True):
        own = resources.folder("notebooks") / "own"
        assert json.loads((own / "thrift.player.json").read_bytes())["games"] == player.games
        program = (
            "import os, sys; os.environ['TABLETOP_PLAYERS'] = 'none'; import tabletop as tt\n"
            "from tabletop.bots import kept; game = tt.load(tt.game_in('thrift.py'))\n"
            "print(kept.player(game).choose(game.start(1)), 'numpy' in sys.modules)"
        )
        said = subprocess.check_output([sys.executable, "-c", program], cwd=own, text=True)
    assert said.split() == ["Save", "False"]


@pytest.mark.slow
def test_a_site_ships_a_workbooks_player_too(file):
    assert main(["new", str(file.with_name("river")), "--like", "duel"]) == 0
    book = file.with_name("river.xlsx")
    game = tt.load(tt.game_in(book))
    player = tt.train(game, 1, 0.002)
    kept.keep(game, player, 1.0)
    with with_own_games(str(book), shipped=True):
        program = (
            "import os; os.environ['TABLETOP_PLAYERS'] = 'none'; import tabletop as tt\n"
            "from tabletop.bots import kept\n"
            "print(kept.player(tt.load(tt.game_in('river.xlsx'))).games)"
        )
        own = resources.folder("notebooks") / "own"
        said = subprocess.check_output([sys.executable, "-c", program], cwd=own, text=True)
    assert int(said) == player.games


@pytest.mark.slow
def test_a_seed_fixes_the_player_on_any_number_of_cores(file):
    one, two = (tt.train(tt.game_in(file), 3, 0.1, jobs=jobs) for jobs in (1, 2))
    assert one.knowledge.values.keys() == two.knowledge.values.keys()
    for name, weights in one.knowledge.values.items():
        assert two.knowledge.values[name] == pytest.approx(weights, abs=1e-3)


class Combination(tt.State):
    """Only eight right digits running win, which play at random never finds."""

    dialled = tt.Zone()

    def moves(self):
        return tt.choices("dial", range(6))

    def dial(self, digit):
        self.dialled.append(digit)
        if len(self.dialled) == 8:
            self.finish([0] * (self.dialled == [4] * 8))

    def scores(self):
        return [0]


def test_training_and_search_can_start_from_a_designers_bot():
    def fours(view, moves, rng):
        return moves[4]

    game = game_of(Combination)
    players = [
        tt.train(game, 1, 0.01, start=fours),
        tt.bot("search:40", 1, over=fours),
        "search:40",
    ]
    rates = [tt.simulate(game, [one], 6, 1, 1).rate_rows()[0]["rate"] for one in players]
    assert rates[:2] == [1, 1]
    assert rates[2] < 0.5


@pytest.mark.parametrize(
    ("bots", "said"),
    [
        ([saver, saver], "Skill matters"),
        (["greedy", "greedy"], "too weak"),
        (None, "Skill matters"),
    ],
)
def test_skill_is_judged_by_the_strongest_player(file, bots, said):
    found = tt.report(tt.game_in(file), bots, n=100, seed=1, jobs=1, progress=False)
    (skill,) = [one for one in found.findings if one.kind == "skill"]
    assert said in skill.headline
