"""The numbers that experiments follow, each read from one game, and the change in one of them."""

from collections.abc import Callable, Sequence
from functools import partial
from math import fsum, sqrt
from typing import NamedTuple

from ...bots.base import Bot
from ...engine.game import Game
from ...support.statistics import Estimate, mean, rate, student
from .played import Played
from .tracing import Trace, rivals

CLOSE_RATE = 0.02  # differences smaller than these are not worth a designer's time
CLOSE_MEAN = 0.03  # of the mean


class Measure(NamedTuple):
    label: str
    is_rate: bool
    read: Callable[[Trace], float | None]  # None where a game says nothing about it

    def values(self, games: Sequence[Trace]) -> list[float]:
        return [value for value in map(self.read, games) if value is not None]

    def estimate(self, games: Sequence[Trace], tests: int = 1) -> Estimate:
        return (rate if self.is_rate else mean)(self.values(games), tests)

    def close(self, level: float) -> float:
        return CLOSE_RATE if self.is_rate else max(CLOSE_MEAN * abs(level), CLOSE_RATE)


def _finished(read: Callable[[Played], float | None]) -> Callable[[Trace], float | None]:
    return lambda one: None if one.played.unfinished else read(one.played)


def overall_measures(game: Game, bots: Sequence[Bot] = ()) -> dict[str, Measure]:
    sides, seats = len(game.sides), rivals(game)

    def share(side: int, one: Played) -> float:
        return one.shares[side]

    def bot_share(at: int, one: Played) -> float:
        return one.shares[(at - one.rotation) % sides]

    def score(side: int, one: Played) -> float:
        return one.scores[game.sides[side][0]]

    def bot_score(at: int, one: Played) -> float:
        return score((at - one.rotation) % sides, one)

    def margin(one: Played) -> float:
        best, second = sorted([one.scores[seat] for seat in seats], reverse=True)[:2]
        return best - second

    found = {}
    if sides > 1:
        first = _finished(lambda one: one.shares[one.starter])
        found["first_player"] = Measure("First player's wins", True, first)
    for side in range(sides if sides > 2 else 1):  # of two, the second wins the rest
        read = _finished(partial(share, side))
        whose = "The team's" if game.cooperative else f"Seat {side + 1}'s"
        found[f"seat_{side + 1}"] = Measure(f"{whose} wins", True, read)
    for side in range(sides * (game.played_for.by_score)):
        read = _finished(partial(score, side))
        whose = "The team's" if game.cooperative else f"Seat {side + 1}'s"
        found[f"score_{side + 1}"] = Measure(f"{whose} {game.unit}", False, read)
    if len({one.name for one in bots}) > 1:
        for at in range(sides if sides > 2 else 1):
            read = _finished(partial(bot_share, at))
            found[f"bot_{at + 1}"] = Measure(f"Wins of bot {at + 1}, {bots[at].name}", True, read)
            if game.played_for.by_score:
                read, whose = _finished(partial(bot_score, at)), f"bot {at + 1}, {bots[at].name}"
                found[f"bot_score_{at + 1}"] = Measure(f"Score of {whose}", False, read)
    found["turns"] = Measure("Turns", False, _finished(lambda one: one.stats["turns"]))
    if len(seats) > 1:
        found["margin"] = Measure(f"Winning margin in {game.unit}", False, _finished(margin))
    if not game.one_side:
        found["draws"] = Measure("Draws", True, _finished(lambda one: not one.winners))
    found["unfinished"] = Measure("Unfinished games", True, lambda one: one.played.unfinished)
    return found


def all_measures(game: Game, bots: Sequence[Bot], cards: Sequence[str] = ()) -> dict[str, Measure]:
    """The overall ones, those of some cards, and the game's own counts."""

    def count(name: str, one: Played) -> float | None:
        return one.stats.get(name)

    def used(name: str, one: Trace) -> float | None:
        return None if one.played.unfinished else name in one.cards and one.cards[name].used > 0

    def wins(name: str, one: Trace) -> float | None:
        return one.played.shares[one.cards[name].holder] if used(name, one) else None

    found = overall_measures(game, bots)
    for name in cards:
        found[f"used:{name}"] = Measure(f"Games in which {name} is used", True, partial(used, name))
        found[f"wins:{name}"] = Measure(f"Wins with {name}", True, partial(wins, name))
    for name in game.start(0).stats:
        if name != "starter":
            label = name.replace("_", " ").capitalize()
            found.setdefault(name, Measure(label, False, _finished(partial(count, name))))
    return found


def difference(
    readings: Sequence[Sequence[float | None]], is_rate: bool, paired: bool, tests: int = 1
) -> Estimate | None:
    """The second run's mean minus the first's. None if either has under two values.

    Each game's pull on its own mean is worked out first, so that a measure that only some games
    have can still be paired by seed.
    """
    means, pulls, counts = [], [], []
    for values in readings:
        known = [value for value in values if value is not None]
        if len(known) < 2:
            return None
        counts.append(len(known))
        means.append(fsum(known) / len(known))
        pulls.append([0.0 if v is None else (v - means[-1]) / len(known) for v in values])
    if paired:
        variance = fsum([(b - a) ** 2 for a, b in zip(*pulls, strict=True)])
    else:
        variance = fsum([pull**2 for side in pulls for pull in side])
    fewest = min(counts)
    variance *= fewest / (fewest - 1)
    if is_rate:  # a rare event that neither run met may still differ
        variance += 1 / fewest**2
    change, half = means[1] - means[0], student(fewest, tests) * sqrt(variance)
    return Estimate(change, change - half, change + half, len(readings[0]))
