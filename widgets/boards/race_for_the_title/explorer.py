"""The odds explorer: one match on a grid of 36 rolls, and what thinning does to a Line-Up."""

from collections import Counter
from fractions import Fraction
from math import comb

from tabletop.games.race_for_the_title.components import LINE_UP
from tabletop.games.race_for_the_title.matchday import (
    DECISIVE,
    RESULTS,
    expected_points,
    match_odds,
    result_of,
)
from tabletop.support.charts import COLOURS, GREY, ChartSpec, bars, chart, level, line
from tabletop.support.errors import whole_number

from ...kit import blocks as b
from ...kit.frames import Block, Blocks
from ...kit.rolls import ROLLS, Mark, roll_grid

MARKS = {
    "win": Mark("Win", "circle", COLOURS[2], 22),
    "draw": Mark("Draw", "square", GREY, 15),
    "loss": Mark("Loss", "x", COLOURS[1], 12),
}


@chart
def match_grid(attack: int, defence: int) -> ChartSpec:
    """Which of the 36 rolls win, draw and lose a match."""
    results = {(x, y): RESULTS[result_of(attack + x, defence + y)] for x, y in ROLLS}
    counts = Counter(results.values())
    reading = (
        f"Attack {attack} against defence {defence} wins on {counts['win']} of the 36 rolls, "
        f"draws on {counts['draw']} and loses on {counts['loss']}."
    )
    return roll_grid(attack, defence, results, MARKS, reading)


@chart
def points_by_margin(margin: int = 0) -> ChartSpec:
    """The points that each club expects from a match, by attack less defence. Marks `margin`."""
    reach = max(DECISIVE + 1, min(abs(margin), 30))
    margins = range(-reach, reach + 1)
    traces = [
        line(seat, name, margins, [float(expected_points(sign * gap)) for gap in margins])
        for seat, (name, sign) in enumerate((("You", 1), ("Your rival", -1)))
    ]
    gain = expected_points(margin + 1) - expected_points(margin)
    reading = f"From here, one more attack is worth {float(gain):.2f} points a match."
    layout = {"shapes": [level("x", margin, "this match")], "yaxis": {"range": [-0.1, 3.5]}}
    x = "Your attack less their defence"
    return ChartSpec("Is it worth playing?", reading, x, "Expected points", traces, layout)


def star_odds(cards: int, stars: int) -> list[Fraction]:
    """The chance of no star in a Line-Up from a freshly shuffled deck, of one, and so on."""
    cards = whole_number("cards", cards, LINE_UP, 1000)
    stars = whole_number("stars", stars, 0, cards)
    return [
        Fraction(comb(stars, n) * comb(cards - stars, LINE_UP - n), comb(cards, LINE_UP))
        for n in range(LINE_UP + 1)
    ]


@chart
def stars_in_line_up(cards: int, stars: int, scrapped: int = 0) -> ChartSpec:
    """How many of a deck's star players turn up in five cards, before and after scrapping."""
    sizes = dict.fromkeys([cards, cards - scrapped])
    traces = [
        bars(at, f"{size} cards", range(LINE_UP + 1), map(float, star_odds(size, stars)))
        for at, size in enumerate(sizes)
    ]
    means = [f"{LINE_UP * stars / size:.2f} from {size} cards" for size in sizes]
    reading = f"The average number of stars is {', and '.join(means)}."
    layout = {"xaxis": {"dtick": 1}, "yaxis": {"tickformat": ".0%"}, "showlegend": True}
    return ChartSpec(
        "Stars on the pitch", reading, "Stars in the Line-Up", "Chance", traces, layout
    )


class Explorer:
    def __init__(self) -> None:
        self.attack, self.defence = 5, 8
        self.stars, self.others, self.scrapped = 3, 12, 4

    def blocks(self) -> Blocks:
        margin = self.attack - self.defence
        points = expected_points(margin)
        match = b.stack(
            b.heading("One match"),
            b.slider("Your attack", self, "attack", 0, 20),
            b.slider("Their defence", self, "defence", 0, 20),
            b.odds(dict(zip(RESULTS, match_odds(margin), strict=True))),
            b.figure("Expected points", str(points), f"3 × win + 1 × draw = {float(points):.2f}"),
        )
        grid = b.chart(match_grid.chart(self.attack, self.defence))
        return [b.columns(match, grid, b.chart(points_by_margin.chart(margin))), self._thinning()]

    def _thinning(self) -> Block:
        cards = self.stars + self.others
        scrapped = min(self.scrapped, self.others, cards - LINE_UP)
        some = {
            f"a star, from {size} cards": 1 - star_odds(size, self.stars)[0]
            for size in (cards, cards - scrapped)
        }
        controls = b.stack(
            b.heading("Why scrap a card?"),
            b.slider("Star players in your deck", self, "stars", 0, 10),
            b.slider("Other cards", self, "others", LINE_UP, 30),
            b.slider("Other cards scrapped", self, "scrapped", 0, 10),
            b.odds(some),
            b.text(f"A deck never falls below {LINE_UP} cards.", "quiet"),
        )
        return b.columns(controls, b.chart(stars_in_line_up.chart(cards, self.stars, scrapped)))
