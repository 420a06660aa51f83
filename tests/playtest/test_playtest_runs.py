"""Simulations on one core, on several, on a cluster, stopped, and written out."""

import csv
import json
import os
import signal
import subprocess
import sys
import threading
from importlib import import_module

import psutil
import pytest
from joblib.externals.loky import ProcessPoolExecutor

import tabletop as tt
from tabletop.apps.cli import main
from tabletop.support.processes import usable_cores
from tests.playtest.toys import DiceRace

NOTEBOOK_CELL = """
import tabletop as tt

DECK = [{"name": f"{n} points", "count": 9, "points": n} for n in (1, 2, 3)]

class Turning(tt.State):
    def setup(self, chance):
        self.pile, self.points = tt.copies(self.game.cards), [0, 0]
    def moves(self):
        return [tt.Move("draw"), tt.Move("pass")]
    def apply(self, move, chance):
        if move.kind == "draw":
            self.points[self.seat] += chance.draw(self.pile).row["points"]
        self.seat = 1 - self.seat
        self.end_turn()
        if self.turns == 2:
            self.finish([int(self.points[1] > self.points[0])])
    def scores(self):
        return self.points

class Turn(tt.Game):
    name = "turn"
    SHEETS = {"cards": tt.Sheet(DECK, [tt.Column("points", int)], kinds=["number"])}
    def prepare(self):
        self.cards = self.SHEETS["cards"].cards(self.sheets["cards"], self.sheets, tt.Card)
    def new_state(self):
        return Turning(self)

def keen(view, moves, rng):
    return moves[0]

one, two = (tt.report(Turn, [keen, keen], n=300, seed=1, jobs=jobs) for jobs in (1, 2))
assert one.json() == two.json()
print([(f.kind, f.subject) for f in two.findings])
"""


@pytest.mark.slow
def test_a_game_and_a_bot_from_a_notebook_cell_are_reported_on_all_cores():
    ran = subprocess.run([sys.executable, "-c", NOTEBOOK_CELL], capture_output=True, text=True)
    assert not ran.stderr
    assert "('strong-card', '3 points')" in ran.stdout
    assert "('seat-advantage', 'Seat 1')" in ran.stdout


def test_importing_and_the_quick_playtest_need_only_pure_python():
    code = (
        "import sys, tabletop as tt;"
        "assert 'tabletop.playtest.report.reporting' not in sys.modules;"
        "from tabletop.playtest.report.quick import QuickReport;"
        "g = QuickReport(tt.load('soccer'), 1);"
        "[_ for _, _ in zip(range(60), g.play())]; assert g.report().findings and g.cards();"
        "print({'numpy', 'scipy', 'pandas', 'joblib', 'multiprocessing'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_cancelled_run_keeps_the_first_games_and_leaves_no_worker(jobs):
    stop, told = threading.Event(), []

    def progress(done, total):
        told.append((done, total))
        if done >= 300:
            stop.set()

    some = tt.simulate(DiceRace, n=10**6, seed=1, jobs=jobs, progress=progress, cancel=stop)
    assert some.cancelled
    assert told == sorted(told)
    assert told[-1] == (len(some.played), 10**6)
    assert some.played == tt.simulate(DiceRace, n=len(some.played), seed=1, jobs=1).played
    assert not [one for one in psutil.Process().children() if "LokyProcess" in str(one.cmdline())]


@pytest.mark.slow
def test_ctrl_c_on_the_command_line_still_gives_the_finished_games(tmp_path):
    words = ["simulate", "soccer", "-n", "5000000", "--jobs", "2", "--json", "--csv", "games.csv"]
    with subprocess.Popen(
        [sys.executable, "-m", "tabletop", *words, "--bots", "random,random"],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        while process.stderr.readline().startswith("0 "):
            pass
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does
        out, err = process.communicate()
    result = json.loads(out)
    assert (process.returncode, result["cancelled"]) == (130, True)
    assert 0 < result["n"] == len((tmp_path / "games.csv").read_text().splitlines()) - 1
    assert "Traceback" not in err


@pytest.mark.slow
@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_ctrl_c_just_as_a_batch_is_handed_over_stops_quietly(monkeypatch):
    submit = ProcessPoolExecutor.submit

    def interrupted(pool, *work):
        submit(pool, *work).result()  # so that the pool is idle when the next one comes
        submit(pool, *work)
        raise KeyboardInterrupt

    monkeypatch.setattr(ProcessPoolExecutor, "submit", interrupted)
    for _ in range(3):
        assert tt.simulate(DiceRace, n=1000, seed=1, jobs=2).cancelled


def test_an_error_in_a_worker_reaches_the_caller():
    with pytest.raises(tt.TabletopError, match="not one of its moves"):
        tt.simulate(DiceRace, [lambda view, moves, rng: None] * 2, jobs=2)


def test_workers_follow_the_processors_that_we_may_use(monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    assert usable_cores() == 1


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_games_and_their_histories_export_to_csv(tmp_path, monkeypatch):
    monkeypatch.setattr("tabletop.playtest.simulation.export.PIECE", 3)
    results = tt.simulate("soccer", ["greedy", "random"], n=7, seed=1)
    results.to_csv(tmp_path / "games.csv")
    results.to_csv(tmp_path / "turns.csv", history=True)
    games, turns = read(tmp_path / "games.csv"), read(tmp_path / "turns.csv")
    assert [int(row["seed"]) for row in games] == list(results.games["seed"])
    assert [row["bot_0"] for row in games[:2]] == ["greedy", "random"]
    for number in range(7):
        about = {"game": str(number), "seed": games[number]["seed"]}
        history = results.replay(number).history_rows()
        expected = [about | {key: str(value) for key, value in row.items()} for row in history]
        assert [row for row in turns if row["game"] == str(number)] == expected


def test_the_report_command_gives_json_and_an_offline_page(tmp_path, capsys):
    words = ["report", "soccer", "-n", "30", "--seed", "1", "--jobs", "1", "--json"]
    assert main([*words, "--out", str(tmp_path / "report.html")]) == 0
    findings = json.loads(capsys.readouterr().out)["findings"]
    assert findings == tt.report("soccer", n=30, seed=1, jobs=1).json()["findings"]
    assert all({"kind", "subject", "text"} <= set(finding) for finding in findings)
    assert "say nothing about the balance" in (tmp_path / "report.html").read_text()


def test_a_file_that_cannot_be_written_is_refused_before_any_game(tmp_path, capsys):
    assert main(["report", "soccer", "-n", "50000", "--out", str(tmp_path / "no" / "r.html")]) == 2
    assert "there is no folder" in capsys.readouterr().err


@pytest.fixture(scope="module")
def cluster():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as started:
        yield started


@pytest.mark.slow
def test_a_cluster_gives_the_rows_of_one_core(cluster, capsys):
    there = tt.simulate("soccer", n=150, seed=1, scheduler=cluster.scheduler_address)
    assert there.games.equals(tt.simulate("soccer", n=150, seed=1, jobs=1).games)
    assert any(task.state_counts["memory"] for task in cluster.scheduler.task_prefixes.values())

    words = ["report", "soccer", "-n", "30", "--seed", "1", "--json"]
    assert main([*words, "--scheduler", cluster.scheduler_address]) == 0
    assert json.loads(capsys.readouterr().out) == tt.report("soccer", n=30, seed=1, jobs=1).json()


@pytest.mark.slow
def test_the_rows_are_the_same_when_a_worker_dies_midway(cluster):
    killed = []

    def kill_a_busy_worker(done, total):
        busy = [one for one in list(cluster.scheduler.workers.values()) if one.processing]
        if busy and not killed and 100 < done < total / 2:
            killed.append(pids[busy[0].address])
            os.kill(killed[0], signal.SIGKILL)

    with cluster.get_client() as client:
        pids = client.run(os.getpid)
        there = tt.simulate("soccer", n=1500, seed=1, scheduler=client, progress=kill_a_busy_worker)
        assert client.status == "running"
    assert killed
    assert there.played == tt.simulate("soccer", n=1500, seed=1, jobs=1).played


HANDICAP = """
import head_start
from tests.solved_games import Pig, PigRules


class Rules(PigRules):
    def setup(self, chance):
        super().setup(chance)
        self.banked[0] = head_start.POINTS


class Handicap(Pig):
    RULES = Rules
"""


@pytest.mark.slow
def test_workers_play_the_code_that_was_imported_and_not_its_edited_file(tmp_path, monkeypatch):
    (tmp_path / "handicap.py").write_text(HANDICAP)
    os.utime(tmp_path / "handicap.py", (0, 0))
    (tmp_path / "head_start.py").write_text("POINTS = 0")
    monkeypatch.syspath_prepend(tmp_path)
    game = tt.load(import_module("handicap").Handicap, goal=20)
    (tmp_path / "head_start.py").write_text("POINTS = 19")
    alone, shared = (tt.simulate(game, ["random"] * 2, 50, 1, jobs) for jobs in (1, 2))
    assert shared.game_rows() == alone.game_rows()
