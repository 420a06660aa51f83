"""Luck with no last path, as in "roll again until", followed until little chance is left.

Rolling until a 6 has 5**n paths of n rolls, which is too many. So here a die stays undecided while
the rules only add and compare it, and each comparison is one branch: a 6, or not.
"""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeVar
from weakref import ref

from ..engine.chance import Chance
from ..engine.odds import MAX_PATHS, alike, paths
from ..support.errors import EndlessError, TooLargeError

T = TypeVar("T")

MAX_WORLDS = 1296  # joint rolls that are kept undecided together
FACES_A_PATH = 4  # that may be looked at, for each path that a limit allows
AS_A_STEP = (
    "Write the loop as a step that rolls once, and ends with self.then(self.roll_again) if it must "
    "go on. Such a loop is summed exactly."
)
World = dict[int, int]  # by the number of a step of luck: how it fell


class UnlikelyError(Exception):
    """Ends a path that is too unlikely to follow."""


class Dice:
    """Some steps of luck, and the equally likely ways in which they may still have fallen."""

    def __init__(self, worlds: list[World]) -> None:
        self.worlds = worlds
        self.joined: Dice | None = None

    def now(self) -> "Dice":
        return self.joined.now() if self.joined else self


class Undecided:
    """A number that depends on dice. Any use but arithmetic or comparison decides it."""

    def __init__(self, luck: "Deferring", dice: Dice, read: Callable[[World], Any]) -> None:
        self._luck, self._dice = luck, dice
        self._read = read
        luck.made.append(ref(self))

    def decided(self) -> Any:
        return self._luck.split(self._dice.now(), self._read)

    def _with(self, other: Any, rule: Callable[[Any, Any], Any]) -> Any:
        mine, dice = self._read, self._dice.now()
        if type(other) is Undecided:
            theirs, more = other._read, other._dice.now()
            if more is not dice:
                if len(dice.worlds) * len(more.worlds) > MAX_WORLDS:
                    return rule(self.decided(), other)
                dice.worlds = [one | two for one in dice.worlds for two in more.worlds]
                more.joined = dice
            return Undecided(self._luck, dice, lambda world: rule(mine(world), theirs(world)))
        if type(other) is not int or len(dice.worlds) == 1:
            return rule(self.decided(), other)
        return Undecided(self._luck, dice, lambda world: rule(mine(world), other))

    def __bool__(self) -> bool:
        return bool(operator.ne(self, 0))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.decided(), name)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return int  # for isinstance


def _decided(value: Any) -> Any:
    return value.decided() if type(value) is Undecided else value


def _teach() -> None:
    def teach(name: str, method: Callable[..., Any]) -> None:
        setattr(Undecided, f"__{name}__", method)

    for name in ("add", "sub", "mul", "mod", "floordiv"):
        rule = getattr(operator, name)
        teach(name, lambda a, b, f=rule: a._with(b, f))
        teach(f"r{name}", lambda a, b, f=rule: a._with(b, lambda x, y: f(y, x)))
    for name in ("eq", "ne", "lt", "le", "gt", "ge"):
        teach(name, lambda a, b, f=getattr(operator, name): _decided(a._with(b, f)))  # noqa: B008
    for name in ("truediv", "pow", "lshift", "rshift", "and", "or", "xor", "divmod"):
        rule = divmod if name == "divmod" else getattr(operator, f"__{name}__")
        teach(name, lambda a, b, f=rule: f(a.decided(), _decided(b)))
        teach(f"r{name}", lambda a, b, f=rule: f(b, a.decided()))
    for name in ("index", "int", "float", "hash", "str", "repr", "format", "neg", "abs", "round"):
        teach(name, lambda a, *more, n=name: getattr(a.decided(), f"__{n}__")(*more))


_teach()


class Deferring(Chance):
    """Follows one path of the rules' questions about the dice, and then steps to the next."""

    def __init__(self, floor: float, defer: bool) -> None:
        super().__init__()
        self.floor, self.defer = floor, defer
        self.path: list[list[int]] = []  # each branch taken, and how many there were
        self.begin()

    def begin(self) -> None:
        self.depth, self.weight, self.ways = 0, 1, 1
        self.faces = 0
        self.steps: list[Dice] = []
        self.made: list[ref[Undecided]] = []

    def branch(self, ways: list[int]) -> int:
        if len(ways) == 1:
            return 0
        if self.depth == len(self.path):
            if self.weight / self.ways < self.floor:
                raise UnlikelyError
            self.path.append([0, len(ways)])
        at = self.path[self.depth][0]
        self.depth += 1
        self.weight, self.ways = self.weight * ways[at], self.ways * sum(ways)
        return at

    def split(self, dice: Dice, read: Callable[[World], Any]) -> Any:
        answers: dict[Any, list[World]] = {}
        for world in dice.worlds:
            answers.setdefault(read(world), []).append(world)
        answer = list(answers)[self.branch([len(worlds) for worlds in answers.values()])]
        dice.worlds = answers[answer]
        return answer

    def step(self, faces: range) -> Dice:
        if len(self.steps) > 100 * (self.depth + 10):
            raise TooLargeError("The rules roll again and again, whatever comes up.")
        self.faces += len(faces)
        self.steps.append(Dice([{len(self.steps): face} for face in faces]))
        return self.steps[-1]

    def pick(self, n: int, stream: str = "pick") -> Any:
        read = operator.itemgetter(len(self.steps))
        number = Undecided(self, self.step(range(n)), read)
        return number if self.defer else number.decided()

    def roll(self, sides: int = 6, seat: int = -1) -> Any:
        return self.pick(sides) + 1

    def total(self, count: int, sides: int = 6, seat: int = -1) -> Any:
        return sum(self.roll(sides) for _ in range(count))

    def weighted(self, ways: list[int], stream: str) -> int:
        at = self.branch(ways)
        self.step(range(at, at + 1))
        return at

    def draw(self, pile: list[T], stream: str = "pile") -> T:
        places, counts = alike(pile)
        at = places[self.branch(counts)]
        self.step(range(at, at + 1))
        return pile.pop(at)

    def example(self) -> list[int]:
        """Decide each number that is still held, and give one way in which this path can fall."""
        for made in self.made:
            if (number := made()) is not None:
                number.decided()
        return [dice.now().worlds[0][at] for at, dice in enumerate(self.steps)]

    def next_path(self) -> bool:
        self.begin()
        while self.path and self.path[-1][0] + 1 == self.path[-1][1]:
            self.path.pop()
        if self.path:
            self.path[-1][0] += 1
        return bool(self.path)


class Fallen(Chance):
    """Plays an example again, in plain numbers."""

    def __init__(self, steps: list[int]) -> None:
        super().__init__()
        self.steps = iter(steps)

    def pick(self, n: int, stream: str = "pick") -> int:
        return next(self.steps)

    def weighted(self, ways: list[int], stream: str) -> int:
        return next(self.steps)


def followed(
    experiment: Callable[[Chance], T], tolerance: float, limit: int = MAX_PATHS
) -> tuple[list[tuple[T, int, int]], Fraction]:
    """Like `paths`, and the chance of all that it left out, which is within `tolerance`."""
    try:
        return list(paths(experiment, limit)), Fraction(0)
    except EndlessError:
        return endless(experiment, tolerance, limit)


def endless(
    experiment: Callable[[Chance], T], tolerance: float, limit: int
) -> tuple[list[tuple[T, int, int]], Fraction]:
    floor, defer, work = tolerance, True, 0
    while True:
        chance, lost, more = Deferring(floor, defer), Fraction(0), True
        found: list[tuple[T, int, int]] = []
        try:
            while more:
                try:
                    held = experiment(chance)  # while it is held, its numbers stay alive
                    example = chance.example()
                    del held
                    found.append((experiment(Fallen(example)), chance.weight, chance.ways))
                except UnlikelyError:
                    lost += Fraction(chance.weight, chance.ways)
                work += chance.faces
                if work > FACES_A_PATH * limit:
                    raise TooLargeError(
                        f"The rolling goes on in too many ways to follow to within {tolerance:g}. "
                        "Give a larger tolerance, or make the repeated roll one, as in "
                        f"chance.take(icepool.d6.reroll([1], depth='inf')). In a game: {AS_A_STEP}"
                    )
                more = chance.next_path()
        except TypeError:  # compiled rules take only real numbers
            if not defer:
                raise
            defer = False
            continue
        if lost <= tolerance:
            return found, lost
        floor *= tolerance / lost / 4
