"""The odds explorer: where does a marker end after some campaigns by each side?"""

from fractions import Fraction
from functools import partial
from typing import cast

from tabletop.engine.chance import Chance, Seeded
from tabletop.engine.game import Game
from tabletop.engine.odds import outcomes
from tabletop.games.frontrunner.rules import Election
from tabletop.support.charts import COLOURS, ChartSpec, bars, level

from ...kit import blocks as b
from ...kit.frames import Blocks


def final_markers(game: Game, behind: int, yours: int, theirs: int) -> dict[int, Fraction]:
    start = cast(Election, game.deal(Seeded(0)))

    def campaign(seat: int, marker: int, chance: Chance) -> int:
        state = start.copy()
        state.seat, state.markers[0] = seat, marker
        state.campaign(0, chance)
        return state.markers[0]

    chances = {-behind: Fraction(1)}
    for seat in [0] * yours + [1] * theirs:
        before, chances = chances, {}
        for marker, p in before.items():
            for after, q in outcomes(partial(campaign, seat, marker)).items():
                chances[after] = chances.get(after, Fraction(0)) + p * q
    return dict(sorted(chances.items()))


def _spread(chances: dict[int, Fraction]) -> ChartSpec:
    squares = [f"Yours {marker + 1}" if marker >= 0 else f"Theirs {-marker}" for marker in chances]
    held = sum(p for marker, p in chances.items() if marker >= 0)
    sides = {"color": [COLOURS[marker < 0] for marker in chances]}
    trace = bars(0, "Chance", squares, map(float, chances.values()), marker=sides)
    middle = sum(marker < 0 for marker in chances) - 0.5
    layout = {"yaxis": {"tickformat": ".0%"}, "shapes": [level("x", middle, "The middle")]}
    reading = f"It ends on your side with a chance of {held}."
    return ChartSpec("Where the marker ends", reading, "Final square", "Chance", [trace], layout)


class Explorer:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.behind, self.yours, self.theirs = 3, 2, 0

    def blocks(self) -> Blocks:
        chances = final_markers(self.game, self.behind, self.yours, self.theirs)
        held = sum((p for marker, p in chances.items() if marker >= 0), Fraction(0))
        controls = b.stack(
            b.heading("Can you flip it?"),
            b.slider("Squares into your rival's half", self, "behind", 1, 10),
            b.slider("Your campaigns there", self, "yours", 1, 6),
            b.slider("Then your rival's", self, "theirs", 0, 6),
            b.odds({"yours": held, "theirs": 1 - held}),
        )
        return [b.columns(controls, b.chart(_spread(chances)))]
