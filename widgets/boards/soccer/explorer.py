"""The odds explorer: one contest on a grid of 36 rolls, and whether to shoot or to pass."""

from fractions import Fraction

from tabletop.games.soccer.duel import beats, winning_rolls
from tabletop.support.charts import COLOURS, GREY, ChartSpec, chart

from ...kit import blocks as b
from ...kit.frames import Block, Blocks
from ...kit.rolls import ROLLS, Mark, roll_grid

MARKS = {
    "win": Mark("The action wins", "circle", COLOURS[0], 22),
    "lose": Mark("The reaction wins", "x", GREY, 12),
}


def winning(value: int, defence: int) -> Fraction:
    return Fraction(winning_rolls(value - defence), len(ROLLS))


@chart
def duel_grid(value: int, defence: int) -> ChartSpec:
    """Which of the 36 rolls win, for an action's number against a reaction's defence."""
    results = {(x, y): "win" if beats(value + x, defence + y) else "lose" for x, y in ROLLS}
    reading = f"{value} against {defence} wins on {winning_rolls(value - defence)} of the 36 rolls."
    return roll_grid(value, defence, results, MARKS, reading)


class Explorer:
    def __init__(self) -> None:
        self.value, self.defence = 6, 5
        self.long_shots, self.keeper = 4, 5
        self.shot_power, self.striker, self.defender = 7, 3, 4

    def blocks(self) -> Blocks:
        wins = winning(self.value, self.defence)
        duel = b.stack(
            b.heading("One contest"),
            b.text("Shots, long passes and tackles all work alike. Only the gap matters.", "quiet"),
            b.slider("The number for your action", self, "value", 0, 10),
            b.slider("Their defence", self, "defence", 0, 10),
            b.odds({"you win": wins, "they win": 1 - wins}),
        )
        grid = b.chart(duel_grid.chart(self.value, self.defence))
        return [b.columns(duel, grid), self._shoot_or_pass()]

    def _shoot_or_pass(self) -> Block:
        now = winning(self.long_shots, self.keeper)
        held = 1 - winning(self.defender, self.striker)
        shot = winning(self.shot_power, self.keeper)
        controls = b.stack(
            b.heading("Shoot now, or pass to a striker?"),
            b.row(
                b.slider("Your midfielder's long shots", self, "long_shots", 0, 10),
                b.slider("Their keeper's defence", self, "keeper", 0, 10),
                b.slider("Your striker's shot power", self, "shot_power", 0, 10),
                b.slider("Your striker's defence", self, "striker", 0, 10),
                b.slider("Their defender's defence", self, "defender", 0, 10),
            ),
        )
        answer = b.stack(
            b.heading("The chance of a goal"),
            b.odds({"long shot": now, "pass, then shoot": held * shot}),
            b.text(
                f"The striker must hold off one tackle ({held}) and then beat the keeper ({shot}), "
                "so the two chances are multiplied. The pass also uses up one more card."
            ),
        )
        return b.columns(controls, answer)
