"""Deck against deck, in a game whose two players each have one of several."""

from collections import defaultdict

from ...support.statistics import rate
from ...support.words import as_rate, listed, percent
from ..simulation.played import Played
from .findings import FINE, NOTE, PROBLEM, Finding, Sample, Section, columns

UNEVEN = 0.05  # from a half, at which a deck's advantage is a problem


def decks(sample: Sample) -> Section:
    """The game has `deck_names`, and gives each player's by its number among its stats."""
    names: list[str] = getattr(sample.game, "deck_names", [])
    met: dict[tuple[str, str], list[tuple[Played, float]]] = defaultdict(list)
    for one in sample.finished if len(names) > 1 else ():
        own = [names[one.stats[stat] - 1] for stat in ("first_deck", "second_deck")]
        for side in (0, 1) if own[0] != own[1] else ():
            met[own[side], own[1 - side]].append((one, one.shares[side]))
    if not met:
        return Section([], {})
    sizes = {pair: rate([won for _, won in met[pair]], len(met) // 2) for pair in sorted(met)}
    rows = [{"deck": a, "against": b, **columns(size, "wins")} for (a, b), size in sizes.items()]
    pair = max(sizes, key=lambda one: sizes[one].low)
    size = sizes[pair]
    level = PROBLEM if size.low > 0.5 + UNEVEN else NOTE if size.low > 0.5 else FINE
    headline = "No deck clearly beats another."
    if level != FINE:
        headline = f"The deck {pair[0]} beats the deck {pair[1]}."
    detail = f"{pair[0]} wins {as_rate(size)} against {pair[1]}."
    rest = [
        f"{a} wins {percent(one.value)} against {b}"
        for (a, b), one in sizes.items()
        if a < b and {a, b} != set(pair)
    ]
    if rest:
        detail += f" Of the others, {listed(rest[:10])}."
    example = sample.example(one for one, won in met[pair] if won > 0.5)
    finding = Finding("decks", pair[0], level, headline, detail, size, sample.who, example, 0.25)
    return Section([finding], {"decks": rows})
