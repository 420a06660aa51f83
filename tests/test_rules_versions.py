"""An old save is played by its old rules, or refused."""

import pickle

import pytest

import tabletop as tt
from tabletop.games import loads
from tabletop.playtest.conformance.checks import random_match

SCORE = tt.Move("score")


class OnePoint(tt.State):
    def setup(self, chance):
        self.points = [0, 0]

    def moves(self):
        return [SCORE]

    def apply(self, move, chance):
        self.points[self.seat] += 1 if self.game.rules_in_force == 1 else 5
        self.pass_turn()

    def scores(self):
        return self.points


class First(tt.Game):
    name = "points"
    RULES = OnePoint


class Second(First):
    rules_version = 2


class Both(Second):
    older_rules = (1,)


def saved(kind):
    match = kind().start(1)
    match.play(SCORE)
    return match.dumps()


def test_an_old_save_keeps_its_rules_through_more_play_and_another_save():
    match = loads(saved(First), Both)
    match.play(SCORE)
    assert match.scores == loads(match.dumps(), Both).scores == (1, 1)
    assert loads(saved(Both), Both).scores == (5, 0)


def test_a_game_that_does_not_say_that_it_can_play_old_rules_refuses_them():
    with pytest.raises(tt.TabletopError, match=r"version 1 .* now at version 2.*older_rules"):
        loads(saved(First), Second)
    with pytest.raises(tt.TabletopError, match="has rules version 2, not 1"):
        tt.load(Second, rules_version=1)


def test_old_rules_go_with_a_game_to_its_variants_and_to_workers():
    game = tt.load(Both, rules_version=1)
    assert game.variant().rules_in_force == pickle.loads(pickle.dumps(game)).rules_in_force == 1
    assert game.variant(rules_version=None).rules_in_force == 2


@pytest.mark.parametrize("name", tt.games())
def test_a_built_in_game_plays_every_version_of_its_rules(name):
    game = tt.load(name)
    assert list(game.older_rules) == list(range(1, game.rules_version))
    for version in range(1, game.rules_version + 1):
        match = random_match(game.variant(rules_version=version), seed=version)
        assert match.over and not match.unfinished
        opened = loads(match.dumps())
        assert (opened.game.rules_in_force, opened.scores) == (version, match.scores)
