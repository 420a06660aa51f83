"""Charts of any deck."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from tabletop.cards.decks.deck import HAND, Deck
from tabletop.cards.decks.draws import MAX_DRAW, chances
from tabletop.cards.decks.wants import Wish, read_wants
from tabletop.support.charts import COLOURS, ChartSpec, chart, level, line
from tabletop.support.words import percent

__all__ = ["chance_by_turn", "copies_by"]

MAX_BARS = 24
TURNS = 12


def label(value: Any, room: int = 60) -> str:
    text = "(empty)" if value is None else " ".join(str(value).split())
    return text if len(text) <= room else f"{text[: room - 1]}…"


@chart
def copies_by(deck: Deck, column: str) -> ChartSpec:
    """How many copies have each value of a column."""
    tally = deck.tally(column)
    filled = {value: n for value, n in tally.items() if value is not None and n}
    numbers = {value: n for value, n in filled.items() if not isinstance(value, str)}
    reading = "No card has anything in this column."
    if filled:
        top = max(filled, key=filled.__getitem__)
        reading = f"The commonest is {label(top)}, on {filled[top]:,} of {deck.copies:,} copies."
    if numbers and len(numbers) == len(filled):
        mean = sum(value * n for value, n in numbers.items()) / sum(numbers.values())
        reading += f" The mean{' of those that have one' * (None in tally)} is {round(mean, 2):g}."
    table = [{column: label(value), "Copies ": n} for value, n in tally.items()]
    bar: dict[str, Any] = {"type": "bar", "marker": {"color": COLOURS[0]}}
    title = f"Copies by {label(column)}"
    if numbers and len(numbers) == len(filled):
        whole = all(isinstance(value, int) for value in numbers)
        ticks = {"dtick": 1} if whole and max(numbers) - min(numbers) < 16 else {}
        if len(numbers) > MAX_BARS:
            bar |= {"type": "histogram", "histfunc": "sum", "nbinsx": MAX_BARS}
        data = [bar | {"x": list(numbers), "y": list(numbers.values())}]
        return ChartSpec(
            title, reading, label(column), "Copies", data, {"xaxis": ticks}, table, 220
        )
    shown = list(filled.items())[:MAX_BARS]
    if len(filled) > MAX_BARS:
        reading += f" {MAX_BARS} of its {len(filled):,} values are drawn."
    places = list(range(len(shown)))
    data = [bar | {"orientation": "h", "y": places, "x": [n for _, n in shown], "hoverinfo": "x"}]
    names = [label(value, 22) for value, _ in shown]
    layout = {"yaxis": {"tickvals": places, "ticktext": names, "autorange": "reversed"}}
    height = max(220, 70 + 19 * len(shown))
    return ChartSpec(title, reading, "Copies", label(column), data, layout, table, height)


@chart
def chance_by_turn(
    deck: Deck,
    *wants: Wish,
    hand: int = HAND,
    turn: int = 0,
    per_turn: int = 1,
    separate: bool = False,
) -> ChartSpec:
    """The exact chance of a draw, as `Deck.chance` gives it, turn by turn."""
    sizes = hand_sizes(deck, hand, turn, per_turn)
    read = [want for wish in wants for want in read_wants(wish, deck.cards).values()]
    found = chances([card["count"] for card in deck.cards], read, sizes[-1], separate)
    return turn_chart(sizes, found, turn)


def hand_sizes(deck: Deck, hand: int, turn: int, per_turn: int) -> list[int]:
    """The cards drawn by each turn that a chart shows, from turn 0."""
    deck.drawn_by(hand, turn, per_turn)
    sizes = [hand + later * per_turn for later in range(max(TURNS, turn + 2) + 1)]
    return [size for size in sizes if size <= min(deck.copies, MAX_DRAW)]


def turn_chart(sizes: Sequence[int], by_size: Sequence[Fraction], turn: int) -> ChartSpec:
    found = [by_size[size] for size in sizes]
    likely = next((at for at, chance in enumerate(found) if chance >= 0.5), None)
    reading = f"It is {percent(found[0], 1)} in the opening hand, and "
    if likely:
        reading += f"reaches a half on turn {likely}."
    else:
        reading += f"{percent(found[-1], 1)} by turn {len(found) - 1}."
    table = [
        {"Turn": at, "Cards drawn": size, "Chance": percent(chance, 1)}
        for at, (size, chance) in enumerate(zip(sizes, found, strict=True))
    ]
    data = [line(0, "Chance", range(len(found)), [float(chance) for chance in found])]
    layout = {
        "yaxis": {"range": [0, 1.03], "tickformat": ".0%", "hoverformat": ".1%"},
        "shapes": [level("x", turn)],
        "showlegend": False,
    }
    return ChartSpec(
        "The chance, turn by turn",
        reading,
        "Turn (0 is the opening hand)",
        "Chance",
        data,
        layout,
        table,
    )
