"""Every registered game goes through these, at every player count."""

import os
import subprocess
import sys

import pytest

import tabletop as tt
from tabletop.playtest.conformance.checks import CHECKS, random_match

SETUPS = [(name, n) for name in tt.games() for n in tt.load(name).player_counts]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "players"), SETUPS)
def test_the_game_conforms(name, players):
    assert tt.check_game(tt.load(name, players), games=2, seed=players) == list(CHECKS)


@pytest.mark.parametrize("name", tt.games())
@pytest.mark.slow
def test_one_game_for_two_conforms(name):
    assert tt.check_game(name, games=1, seed=1) == list(CHECKS)


@pytest.mark.parametrize(("name", "players"), SETUPS)
def test_many_random_games_end(name, players):
    game = tt.load(name, players)
    results = tt.simulate(game, ["random"] * len(game.sides), n=30, seed=1, jobs=1)
    assert not any(one.unfinished for one in results.played)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "players"), SETUPS)
def test_a_seed_gives_the_same_game_in_another_process(name, players):
    program = (
        "import tabletop as tt; from tabletop.playtest.conformance.checks import random_match;"
        f"print(random_match(tt.load({name!r}, {players}), 11).dumps(), end='')"
    )
    here = random_match(tt.load(name, players), 11).dumps()
    for hash_seed in ("1", "2"):
        env = os.environ | {"PYTHONHASHSEED": hash_seed}
        assert subprocess.check_output([sys.executable, "-c", program], env=env, text=True) == here


@pytest.mark.parametrize("name", tt.games())
def test_greedy_beats_random(name):
    greedy, _ = tt.simulate(name, ["greedy", "random"], n=60, seed=1, jobs=1).rate_rows()
    assert greedy["low"] > 0.5
