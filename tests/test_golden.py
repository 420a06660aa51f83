"""Recorded games, which catch any change to the rules, the luck or the save format.

`python -m tests.test_golden GAME` records those of a game that are missing. A save that has been
released stays for good: it is the proof that users' saves still open.
"""

import json
import sys
from pathlib import Path

import pytest

import tabletop as tt

GOLDEN = Path(__file__).parent / "golden"
SAVES = sorted(GOLDEN.glob("*.save.json"))


def ending(match):
    return {"scores": list(match.scores), "winners": list(match.winners), "stats": match.stats}


def ending_file(save):
    return save.with_name(save.name.replace(".save.", ".ending."))


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.name)
def test_a_golden_save_opens_and_ends_as_it_did(path):
    match = tt.resume(path)
    assert match.over
    assert ending(match) == json.loads(ending_file(path).read_text())


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.name)
def test_its_seed_still_gives_the_same_luck(path):
    saved = tt.resume(path)
    again = saved.game.start(saved.seed)
    for step in saved.steps[1:]:
        again.play(step.move)
    assert [step.luck for step in again.steps] == [step.luck for step in saved.steps]


@pytest.mark.parametrize("name", tt.games())
def test_every_game_has_golden_saves(name):
    for version in range(1, tt.load(name).rules_version + 1):
        assert list(GOLDEN.glob(f"{name}-*-v{version}.save.json"))


def record(name):
    counts = tt.load(name).player_counts
    for players in {*counts[:2], counts[-1]}:
        game = tt.load(name, players)
        bots = ["greedy", "random", "greedy", "greedy", "random", "greedy"][: len(game.sides)]
        match = tt.simulate(game, bots, n=1, seed=players).replay(0)
        path = GOLDEN / f"{name}-{players}-v{game.rules_version}.save.json"
        if not path.exists():
            match.save(path)
            ending_file(path).write_text(json.dumps(ending(match)) + "\n")


if __name__ == "__main__":
    record(sys.argv[1])
