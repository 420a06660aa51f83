"""What a review measures: the chance of winning or, in a game for score, the mean final score."""

from typing import NamedTuple

from ...bots.unrated import SCALE, survey
from ...engine.game import Game
from ...support.words import percent, signed


class Scale(NamedTuple):
    score_unit: str = ""  # empty for a chance
    whole: float = 1.0  # what counts as a whole win

    @property
    def name(self) -> str:
        return "expected score" if self.score_unit else "chance of winning"

    @property
    def unit(self) -> str:
        """Of a change."""
        return self.score_unit or "percentage points"

    @property
    def places(self) -> int:
        return 0 if not self.score_unit else 1 if self.whole >= 10 else 2

    def number(self, reading: float) -> float:
        return reading if self.score_unit else 100 * reading

    def size(self, change: float) -> str:
        return f"{self.number(change):,.{self.places}f}"

    def change(self, change: float) -> str:
        return signed(self.number(change), self.places)

    def level(self, reading: float) -> str:
        if not self.score_unit:
            return percent(round(reading, 9))
        return self.change(reading).lstrip("+")

    def give_or_take(self, margin: float) -> str:
        least = 10**-self.places / self.number(1)
        return f"\u00a0±\u00a0{self.size(max(margin, least))}" if margin > 1e-9 else ""


def scale_of(game: Game) -> Scale:
    return Scale(game.unit, SCALE * survey(game).spread) if game.objective == "score" else Scale()
