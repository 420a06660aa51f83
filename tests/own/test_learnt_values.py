"""What training finds a position to be worth."""

from itertools import product
from typing import ClassVar

import numpy as np
import pytest

import tabletop as tt
from tabletop.bots.judging.judge import Judge, untrained
from tabletop.bots.learning import values
from tabletop.bots.learning.fitting import Forecast, calibration
from tabletop.bots.learning.self_play import ByHabits, ByValues
from tabletop.engine.chance import Seeded
from tabletop.support.work import finish


class Growing(tt.State):
    """Chores change nothing. The prize goes to the owner of one tree, picked by lot."""

    def setup(self, chance):
        self.trees, self.chores = [chance.roll(6), chance.roll(6)], 0

    def moves(self):
        return [tt.Move("weed"), tt.Move("water")]

    def apply(self, move, chance):
        self.chores += 1
        if self.chores % self.game.options["chores"] == 0:
            self.pass_turn()
        if self.chores == 24:
            self.finish([int(chance.roll(sum(self.trees)) > self.trees[0])])

    def scores(self):
        return [0, 0]


class Orchard(tt.Game):
    name, title, RULES = "orchard", "Orchard", Growing
    OPTIONS: ClassVar = {"chores": tt.Option(6, "Chores in a turn", low=1, high=24)}


def diary_of(game, learner, seed):
    diary, chance = values.Diary(seed), Seeded(seed)
    state = game.deal(chance)
    while not state.over:
        learner.note(diary, state)
        state.apply(state.moves()[0], chance)
    learner.close(diary, state)
    return diary


@pytest.mark.slow
@pytest.mark.parametrize("way", [ByValues, ByHabits])
def test_a_favourite_wins_about_as_often_as_the_learnt_values_say(way):
    game, called, true = tt.load(Orchard), [], []
    state = game.start(1).state.copy()
    for seed in range(3):
        judge = Judge(game, finish(way(game, seed, 0.15, untrained(game).knowledge, None).rounds()))
        for state.turns, *state.trees in product(range(4), range(1, 7), range(1, 7)):
            state.seat, state.chores = state.turns % 2, 6 * state.turns
            chances = judge.chances(state)
            called.append(max(chances))
            true.append(state.trees[np.argmax(chances)] / sum(state.trees))
    assert np.mean(true) > 0.6
    assert np.mean(called) == pytest.approx(np.mean(true), abs=0.05)


@pytest.mark.parametrize("factor", [0.7, 1, 3])
def test_calibration_finds_how_far_off_the_strengths_are(factor):
    won = 1 / (1 + np.exp(-factor))
    forecast = Forecast(np.array([[1.0, 0.0]]), [won, 1 - won])
    assert calibration([forecast] * 500) == pytest.approx(factor, rel=0.05)


@pytest.mark.parametrize("shares", [[1.0, 0.0], [0.0, 1.0]])
def test_one_long_game_hardly_moves_the_calibration(shares):
    assert calibration([]) == 1
    assert 0.7 < calibration([Forecast(np.array([[1.0, 0.0]] * 500), shares)]) < 1.4


@pytest.mark.parametrize("chores, kept", [(6, [0, 6, 12, 18]), (24, [0, 10, 20])])
def test_a_critic_thins_old_games_before_it_forgets_any(monkeypatch, chores, kept):
    monkeypatch.setattr(values, "POSITIONS", 100)
    game = tt.load(Orchard, chores=chores)
    critic = values.Critic(game, untrained(game).knowledge)
    diaries = [diary_of(game, critic, seed) for seed in range(40)]
    for diary in diaries[:12]:
        critic.learn([diary])
    assert critic.recent == diaries[:12]
    at = critic.columns["chores"]
    assert [max(row[at] for row in rows if at < len(row)) for rows in diaries[0].rows] == kept
    assert len(diaries[11].rows) == len(critic.gains) == 24
    for diary in diaries[12:]:
        critic.learn([diary])
    assert 100 < sum(len(diary.rows) for diary in critic.recent) <= 100 + len(kept)
