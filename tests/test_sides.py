"""Who has won, in games that are not one player against another."""

import pytest

import tabletop as tt
from tabletop.engine.state import result


class Flip(tt.State):
    def setup(self, chance):
        pass

    def moves(self):
        return [tt.Move("win"), tt.Move("lose"), tt.Move("count")]

    def apply(self, move, chance):
        if move.kind == "count":
            self.finish_on_scores()
        else:
            self.finish([0] if move.kind == "win" else [])

    def scores(self):
        return [0] * self.game.seats


class Rivals(tt.Game):
    name, RULES, player_counts = "flip", Flip, (1, 2, 3)


class Together(Rivals):
    cooperative = True


class AgainstTheHouse(Rivals):
    def prepare(self):
        self.seats = self.players + 1


@pytest.mark.parametrize(
    ("kind", "players", "move", "expected"),
    [
        (Rivals, 1, "lose", [0]),
        (Rivals, 1, "win", [1]),
        (Rivals, 2, "lose", [0.5, 0.5]),
        (Rivals, 2, "count", [0.5, 0.5]),
        (Together, 3, "lose", [0, 0, 0]),
        (Together, 3, "win", [1, 1, 1]),
        (Together, 2, "count", [1, 1]),
        (AgainstTheHouse, 1, "lose", [0.5, 0.5]),
    ],
)
def test_no_winner_is_a_loss_only_where_there_is_no_rival(kind, players, move, expected):
    match = tt.load(kind, players).start(seed=1)
    match.play(move)
    assert result(match.state) == expected


def test_an_unknown_objective_is_refused():
    with pytest.raises(tt.TabletopError, match="'win' or 'score', not 'points'"):
        tt.load(type("Odd", (Rivals,), {"objective": "points"}))
