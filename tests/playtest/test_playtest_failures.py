"""Whatever ends a run, its finished games are kept, and it can go on to the same rows."""

import json
import logging
import os
import signal
import subprocess
import sys
import threading
import time
from types import FunctionType

import psutil
import pytest

import tabletop as tt
from tabletop.apps.cli import main
from tabletop.playtest.simulation import export
from tabletop.support import processes
from tests.playtest.toys import DiceRace, card, circus

ONE = {"seed": 1, "jobs": 1}


def sound(view, moves, rng):
    rng.random()
    return moves[0]


def fragile(view, moves, rng):
    if rng.random() < 0.001:
        raise ValueError("no plan")
    return moves[0]


def workers():
    return [one for one in psutil.Process().children() if "LokyProcess" in str(one.cmdline())]


def stop_after(games):
    stop = threading.Event()
    return {"cancel": stop, "progress": lambda done, _: done >= games and stop.set()}


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bot_that_raises_is_named_with_its_seed_and_the_games_before_are_kept(jobs):
    with pytest.raises(tt.TabletopError, match="ValueError: no plan, in fragile") as raised:
        tt.simulate(DiceRace, [fragile, sound], n=5000, seed=1, jobs=jobs)
    kept = raised.value.results.played
    whole = tt.simulate(DiceRace, [sound, sound], n=len(kept) + 1, **ONE).played
    assert kept
    assert kept == whole[:-1]
    assert f"seed {whole[-1].seed} failed" in str(raised.value)
    assert not workers()


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("file", "names", "place"),
    [
        ("/games/pig.py", {"__file__": "/games/pig.py"}, "pig.py"),
        ("/tmp/ipykernel_1/2.py", {}, "a cell"),
    ],
)
def test_a_bots_file_is_named_in_any_process(jobs, file, names, place):
    code = compile("def rash(view, moves, rng):\n    return moves[9]", file, "exec").co_consts[0]
    rash = FunctionType(code, {"__name__": "__main__", **names})
    with pytest.raises(tt.TabletopError, match=f"in rash at line 2 of {place}"):
        tt.simulate(DiceRace, [rash, sound], n=500, seed=1, jobs=jobs)


@pytest.mark.parametrize(
    "experiment",
    [
        lambda **run: tt.report(DiceRace, n=5000, **run),
        lambda **run: tt.compare(DiceRace, DiceRace, **run),
        lambda **run: tt.sweep(DiceRace, "rounds", [5, 6], **run),
        lambda **run: tt.tune(DiceRace, {"rounds": [5, 6]}, {"turns": 10}, n=5000, **run),
    ],
)
def test_every_experiment_hands_over_what_it_had_when_a_bot_raises(experiment):
    with pytest.raises(tt.TabletopError, match=r"seed \d+ failed") as raised:
        experiment(bots=[fragile, sound], **ONE)
    assert "Stopped" in repr(raised.value.results)


def test_a_killed_worker_costs_no_finished_game():
    def kill(done, _):
        if done > 100 and not killed:
            killed.append(done)
            workers()[0].kill()

    killed = []
    with pytest.raises(tt.TabletopError, match="worker process died") as raised:
        tt.simulate(DiceRace, n=10**6, seed=1, jobs=2, progress=kill)
    kept = raised.value.results.played
    assert len(kept) >= killed[0]
    assert kept == tt.simulate(DiceRace, n=len(kept), **ONE).played
    assert not workers()


def test_a_worker_that_dies_as_it_sends_a_long_result_leaves_nobody_waiting(tmp_path):
    def held():
        while not (tmp_path / "go").exists():
            time.sleep(0.01)

    def long_result_then_death():
        threading.Timer(0.3, os._exit, [1]).start()
        return bytes(1_000_000)

    def read_nothing_until_it_is_dead(_):
        wait_for(lambda: not alive(worker))

    pool = processes.Pool(1)
    worker = psutil.Process(pool.submit(os.getpid).result())
    pool.submit(held).add_done_callback(read_nothing_until_it_is_dead)
    last = pool.submit(long_result_then_death)
    (tmp_path / "go").touch()
    wait_for(last.done)
    pool.close()
    assert not pool.folder.exists()


@pytest.mark.slow
def test_a_lost_scheduler_costs_no_finished_game(caplog, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(logging.getLogger("distributed"), "propagate", True)
    with distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=1,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as cluster:

        def close(done, _):
            if done > 20 and cluster.status.name == "running":
                cluster.close()

        with pytest.raises(tt.TabletopError, match="Dask scheduler was lost") as raised:
            tt.simulate(
                DiceRace, n=10**6, seed=1, scheduler=cluster.scheduler_address, progress=close
            )
    kept = raised.value.results.played
    assert len(kept) > 20
    assert not [one for one in caplog.records if one.name == "distributed.client" and one.exc_info]
    assert kept == tt.simulate(DiceRace, n=len(kept), **ONE).played


@pytest.mark.parametrize("after", [100, 450, 700])
def test_a_report_goes_on_to_the_same_findings_from_any_stage(tmp_path, after):
    game, run = circus(card("Cannon", 6), card("Sulk", -1)), {"n": 200, "jobs": 1}
    stopped = tt.report(game, seed=3, resume=tmp_path / "kept", **run, **stop_after(after))
    assert stopped.cancelled
    with (tmp_path / "kept").open("a") as file:
        file.write('[0, 9999, "Pla')  # torn by a kill
    whole = tt.report(game, seed=3, **run).json()
    assert tt.report(game, resume=tmp_path / "kept", **run).json() == whole
    assert tt.report(game, resume=tmp_path / "kept", **run).json() == whole


def test_kept_games_are_not_played_again_nor_mixed_with_another_run(tmp_path):
    def counting(view, moves, rng):
        calls.append(1)
        return moves[choice]

    calls, choice, game, kept = [], 0, circus(), tmp_path / "kept"
    tt.simulate(game, [counting] * 2, n=100, resume=kept, **ONE)
    calls.clear()
    tt.simulate(game, [counting] * 2, n=100, resume=kept, **ONE)
    assert len(calls) == 6  # one game, to check it
    choice, before = -1, kept.read_bytes()
    with pytest.raises(tt.TabletopError, match="have changed since"):
        tt.simulate(game, [counting] * 2, n=100, resume=kept, **ONE)
    with pytest.raises(tt.TabletopError, match="not the record of this run"):
        tt.simulate(game, n=100, resume=kept, **ONE)
    assert kept.read_bytes() == before
    kept.write_text("name,count\n")
    with pytest.raises(tt.TabletopError, match="nor of any other"):
        tt.simulate(game, n=100, resume=kept, **ONE)
    assert kept.read_text() == "name,count\n"


def wait_for(condition):
    patience = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < patience
        time.sleep(0.01)


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.slow
@pytest.mark.parametrize(("number", "code"), [(signal.SIGTERM, 143), (signal.SIGKILL, -9)])
@pytest.mark.compiled_too
def test_a_command_that_is_ended_leaves_no_process_and_resumes(
    number, code, runs, tmp_path, capsys
):
    games = tmp_path / "games.csv"
    words = ["simulate", "soccer", "-n", "3000", "--bots", "random,random", "--csv", str(games)]
    command = [sys.executable, "-m", "tabletop", *words, "--jobs", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        wait_for(lambda: any(path.stat().st_size for path in runs.glob("*")))
        children = psutil.Process(process.pid).children()
        os.kill(process.pid, number)
        said = process.communicate()[1].decode()
    assert process.returncode == code
    assert children
    wait_for(lambda: not any(map(alive, children)))
    if number == signal.SIGTERM:
        assert "SIGTERM" in said
        assert "--resume" in said
        assert "Traceback" not in said
        assert 1 < len(games.read_text().splitlines()) < 3001
    seed = json.loads(next(runs.glob("*")).read_text().splitlines()[0])["seed"]
    assert main([*words, "--jobs", "1", "--resume"]) == 0
    assert f"seed {seed}" in capsys.readouterr().out
    tt.simulate("soccer", ["random"] * 2, 3000, seed, 1).to_csv(tmp_path / "whole.csv")
    assert games.read_bytes() == (tmp_path / "whole.csv").read_bytes()
    assert not list(runs.glob("*"))


def test_ctrl_c_while_a_history_is_written_leaves_no_short_file(tmp_path, monkeypatch, capsys):
    histories, turns = export._histories, tmp_path / "turns.csv"

    def interrupted(*work):
        if work[-1].start:
            raise KeyboardInterrupt
        return histories(*work)

    turns.write_text("old")
    words = ["simulate", "soccer", "-n", "20", "--jobs", "1", "--history", str(turns)]
    with monkeypatch.context() as patch:
        patch.setattr(export, "_histories", interrupted)
        assert main(words) == 130
    assert "turns.csv was not written" in capsys.readouterr().err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("turns.csv", "old")]
    assert main([*words, "--resume"]) == 0
    assert "afresh" not in capsys.readouterr().err
    assert turns.read_text().splitlines()[-1].startswith("19,")
