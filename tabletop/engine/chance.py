"""All of a game's luck. The same rules code plays, replays or counts, by the Chance it is given."""

import os
from collections.abc import Mapping, Sequence
from fractions import Fraction
from hashlib import blake2b
from math import lcm
from pathlib import Path
from typing import Any, Final, TypeVar

from ..support.errors import TabletopError, quote, suggest, whole_number
from .native import mypyc_attr

T = TypeVar("T")

MAX_SEED: Final = 2**63 - 1
DICE: Final = [f"dice {seat}" for seat in range(16)] + ["dice"]  # seat -1 is nobody's die

# Marsaglia's multiply-with-carry in base 2**30, with a period of about 2**59. It is plain
# integer arithmetic, so every Python gives the same numbers, and it fits a machine word.
MULTIPLIER: Final = 987_653_946
LOW_BITS: Final = 0x3FFFFFFF
NEW_HASH: Final = blake2b(digest_size=6).copy  # a third quicker than making one
FROM_BYTES: Final = int.from_bytes


def derive(seed: int, purpose: str) -> int:
    """A 48-bit seed for one purpose, unrelated to the seed of any other purpose."""
    hashed = NEW_HASH()
    hashed.update(f"{seed}/{purpose}".encode())
    return FROM_BYTES(hashed.digest(), "big")


def fresh_seed(below: int = 10**9) -> int:
    """The one source of luck that nobody chose: for a table, a room, a pupil's dice or a run.

    Tests fix it by naming a file, whose length counts the seeds that all their processes took.
    """
    from random import Random, SystemRandom

    if counter := os.environ.get("TABLETOP_TEST_SEEDS"):
        with Path(counter).open("ab", buffering=0) as file:
            file.write(b".")
            return Random(file.tell()).randrange(below)
    return SystemRandom().randrange(below)


def check_seed(seed: object) -> int:
    """The given seed, or a fresh one for None."""
    if seed is None:
        return fresh_seed()
    return whole_number("seed", seed, -MAX_SEED, MAX_SEED)


def whole_weights(weights: Any) -> tuple[list[Any], list[int]]:
    """The values of a mapping that can come up, and whole numbers in proportion to its weights."""
    try:
        # By its text, 0.1 is a tenth.
        pairs = [(v, w if type(w) is int else Fraction(str(w))) for v, w in weights.items()]
    except (AttributeError, ValueError):
        raise TabletopError(f"Give a mapping of values to weights, not {quote(weights)}.") from None
    if any([weight < 0 for _, weight in pairs]) or not any([weight for _, weight in pairs]):
        raise TabletopError(f"Weights cannot be negative or all 0, as in {quote(weights)}.")
    scale = lcm(*[weight.denominator for _, weight in pairs])
    return [v for v, w in pairs if w], [int(w * scale) for _, w in pairs if w]


def check_pool(count: int, sides: int) -> None:
    whole_number("The number of dice", count, 0, 1000)
    whole_number("The number of sides", sides, 1, 1000)


class Announced(Exception):  # noqa: N818 - a signal, not an error
    """Stops the rules at a named result, for whoever is watching for one."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Chance:
    """What rules code asks for luck. A subclass says how one of `n` things is picked."""

    def __init__(self) -> None:
        self.watching = False

    def pick(self, n: int, stream: str = "pick") -> int:
        """One of 0 to n - 1, each as likely. A roll-off that repeats until untied is one pick."""
        raise NotImplementedError

    def roll(self, sides: int = 6, seat: int = -1) -> int:
        """A die, from `seat`'s own stream, so one player's rolls never shift another's."""
        return self.pick(sides, DICE[seat]) + 1

    def draw(self, pile: list[T], stream: str = "pile") -> T:
        """Take one thing out of a bag. Name each pile's stream."""
        return pile.pop(self.pick(len(pile), stream))

    def total(self, count: int, sides: int = 6, seat: int = -1) -> int:
        """The sum of some dice. Exact odds take it as one step, however many there are."""
        check_pool(count, sides)
        return sum([self.roll(sides, seat) for _ in range(count)])

    def take(self, weights: Mapping[T, Any], seat: int = -1) -> T:
        """One of a mapping's values, as often as its weight says. An icepool die is one."""
        values, ways = whole_weights(weights)
        value: T = values[self.weighted(ways, DICE[seat])]
        return value

    def weighted(self, ways: list[int], stream: str) -> int:
        """A place in `ways`, each as likely as the number there."""
        every = sum(ways)
        if every <= LOW_BITS:
            ticket = self.pick(every, stream)
        else:  # more than one pick can tell apart
            ticket, span = 0, 1
            while span < every << 30:
                ticket, span = (ticket << 30) + self.pick(1 << 30, stream), span << 30
            ticket = ticket * every // span
        at = 0
        while ticket >= ways[at]:
            ticket -= ways[at]
            at += 1
        return at

    def announce(self, result: str) -> None:
        """Name how a contest ended. Exact odds stop here, before any draws that follow."""
        if self.watching:
            raise Announced(result)


class Stream:
    """How far one sequence of random numbers has got."""

    __slots__ = ("x",)

    def __init__(self, x: int) -> None:
        self.x = x


class Seeded(Chance):
    """Luck from a seed, in separate named streams."""

    def __init__(self, seed: int) -> None:
        self.watching = False
        self.seed = seed
        self.begun: dict[str, Stream] = {}

    @property
    def streams(self) -> dict[str, int]:
        """Where each stream stands. Another Seeded that is given this goes on from there."""
        return {name: stream.x for name, stream in self.begun.items()}

    @streams.setter
    def streams(self, places: dict[str, int]) -> None:
        self.begun = {name: Stream(x) for name, x in places.items()}

    def begin(self, name: str) -> Stream:
        self.begun[name] = stream = Stream(derive(self.seed, name) + 1)
        return stream

    def pick(self, n: int, stream: str = "pick") -> int:
        luck = self.begun.get(stream) or self.begin(stream)
        luck.x = x = MULTIPLIER * (luck.x & LOW_BITS) + (luck.x >> 30)
        return x % n

    # These two write `pick` out, because in pure Python the call costs as much as the sum.

    def roll(self, sides: int = 6, seat: int = -1) -> int:
        luck = self.begun.get(DICE[seat]) or self.begin(DICE[seat])
        luck.x = x = MULTIPLIER * (luck.x & LOW_BITS) + (luck.x >> 30)
        return x % sides + 1

    def draw(self, pile: list[T], stream: str = "pile") -> T:
        luck = self.begun.get(stream) or self.begin(stream)
        luck.x = x = MULTIPLIER * (luck.x & LOW_BITS) + (luck.x >> 30)
        return pile.pop(x % len(pile))


class Recorded(Seeded):
    """Seeded luck that writes down each outcome, and can be held to given ones.

    `dice` replaces the rolls alone, and `replay` every outcome, as read from a save.
    """

    def __init__(
        self, seed: int, streams: dict[str, int], dice: Any = None, replay: Any = None
    ) -> None:
        super().__init__(seed)
        self.streams = streams
        self.dice: list[Any] | None = None if dice is None else list(dice)
        self.replay: list[Any] | None = None if replay is None else list(replay)
        self.outcomes: list[int | str] = []

    def pick(self, n: int, stream: str = "pick") -> int:
        return self._number(super().pick(n, stream), 0, n - 1)

    def roll(self, sides: int = 6, seat: int = -1) -> int:
        face = super().pick(sides, DICE[seat]) + 1  # the stream moves on, whoever rolls
        if self.dice is not None:
            if not self.dice:
                raise TabletopError("This move needs more dice than were given.")
            face = whole_number("A die", self.dice.pop(0), 1, sides)
        return self._number(face, 1, sides)

    def draw(self, pile: list[T], stream: str = "pile") -> T:
        at = super().pick(len(pile), stream)
        if self.replay is not None:
            name = self._next()
            if str(pile[at]) != name:
                names = [str(item) for item in pile]
                if name not in names:
                    raise TabletopError(f"{quote(name)} is not in the pile to be drawn.")
                at = names.index(name)
        self.outcomes.append(str(pile[at]))
        return pile.pop(at)

    def take(self, weights: Mapping[T, Any], seat: int = -1) -> T:
        values, ways = whole_weights(weights)
        unrecorded = Seeded(self.seed)
        unrecorded.begun = self.begun
        at, names = unrecorded.weighted(ways, DICE[seat]), [str(value) for value in values]
        if self.dice is not None and not self.dice:
            raise TabletopError("This move needs more dice than were given.")
        if self.dice or self.replay is not None:
            name = str(self.dice.pop(0) if self.dice else self._next())
            if name not in names:
                raise TabletopError(f"{quote(name)} cannot come up here. {suggest(name, names)}")
            at = at if names[at] == name else names.index(name)
        self.outcomes.append(names[at])
        value: T = values[at]
        return value

    def check_used_up(self) -> None:
        if self.replay:
            raise TabletopError("It holds more luck than the move uses.")

    def _number(self, number: int, low: int, high: int) -> int:
        if self.replay is not None:
            number = whole_number("A recorded roll", self._next(), low, high)
        self.outcomes.append(number)
        return number

    def _next(self) -> Any:
        if not self.replay:
            raise TabletopError("It holds less luck than the move needs.")
        return self.replay.pop(0)


def scripted(dice: Sequence[int], seed: int = 0) -> Chance:
    """Luck whose dice are given, for worked examples. Draws still follow the seed."""
    return Recorded(seed, {}, dice)
