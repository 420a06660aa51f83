"""What a lesson puts before pupils to try out, as plain data that a page or a worksheet draws."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from ..engine.chance import Chance
from .words import in_full, over, product

FACES = range(1, 7)
DIE = tuple(map(str, FACES))


def _of(event: str) -> str:
    return f" of {event}" if event else ""


class Dial(NamedTuple):
    """A slider. It starts at the number that the class's scene has."""

    label: str
    low: int
    high: int
    start: int = 0
    experiment: int | None = None  # the only one that it changes, if it is not about the scene


class Experiment(NamedTuple):
    """One trial gives True or False if it is about a chance, and otherwise a number to average."""

    title: str
    trial: Callable[[Chance], int]
    exact: Fraction | None  # None if nobody can count it, so that it gets a margin of error
    is_chance: bool = True
    intro: str = ""


class Spread(NamedTuple):
    """Exact distributions to compare."""

    title: str
    reading: str
    x: str
    chances: Mapping[str, Mapping[int, Fraction]]


class Grid(NamedTuple):
    """The equally likely ways that two dice can fall. Pupils pick out the cells that count."""

    task: str
    rows: str
    columns: str
    label: Callable[[int, int], str]
    counts: Callable[[int, int], bool]
    event: str
    faces: tuple[tuple[str, ...], tuple[str, ...]] = (DIE, DIE)  # of the rows, and the columns
    possible: int = 36  # the cells that meet a condition, if there is one

    def cells(self) -> list[dict[str, tuple[int, int]]]:
        """Each row's, by key. Rows and columns count from 1."""
        rows, columns = (range(1, len(faces) + 1) for faces in self.faces)
        return [{f"{row:x}{column:x}": (row, column) for column in columns} for row in rows]

    def parts(self) -> list[str]:
        return [key for row in self.cells() for key in row]

    def wanted(self) -> list[str]:
        return [key for row in self.cells() for key, cell in row.items() if self.counts(*cell)]

    def chance(self) -> Fraction:
        return Fraction(len(self.wanted()), self.possible)

    def conclusion(self) -> str:
        count = f"{len(self.wanted())} of the {self.possible} equally likely cells"
        if self.possible < len(self.parts()):
            count += " that meet the condition"
        return f"{count}, so the chance{_of(self.event)} is {in_full(self.chance())}."


class Branch(NamedTuple):
    label: str
    chance: Fraction
    then: tuple["Branch", ...] = ()
    counts: bool = False  # of a branch that ends a path
    cases: int = 0  # its own denominator, if it is not the tree's
    ruled_out: bool = False  # by the question's condition


class Path(NamedTuple):
    key: str  # the number of each branch taken
    branches: tuple[Branch, ...]

    def chance(self) -> Fraction:
        chance = Fraction(1)
        for branch in self.branches:
            chance *= branch.chance
        return chance


class Tree(NamedTuple):
    """A tree diagram. Pupils pick out the paths that count."""

    task: str
    branches: tuple[Branch, ...]
    event: str
    cases: int = 1  # the denominator to write its chances over, where they allow it

    def paths(self) -> list[Path]:
        return [path for path in self.walk() if not path.branches[-1].then]

    def walk(self, so_far: Path = Path("", ())) -> Iterator[Path]:  # noqa: B008 - immutable
        """The way to every branch, top to bottom."""
        for at, branch in enumerate(so_far.branches[-1].then if so_far.key else self.branches):
            path = Path(f"{so_far.key}{at}", (*so_far.branches, branch))
            yield path
            yield from self.walk(path)

    def parts(self) -> list[str]:
        return [path.key for path in self.paths()]

    def wanted(self) -> list[str]:
        return [path.key for path in self.paths() if path.branches[-1].counts]

    def written(self, branch: Branch) -> str:
        return over(branch.chance, branch.cases or self.cases)

    def working(self, keys: list[str]) -> str:
        """Multiply along each of some paths, and add."""
        paths = [path for path in self.paths() if path.key in keys]
        terms = " + ".join(product(map(self.written, path.branches)) for path in paths)
        total = in_full(sum([path.chance() for path in paths], Fraction(0)))
        return total if total.partition(",")[0] == terms or not paths else f"{terms} = {total}"

    def chance(self) -> Fraction:
        counts = [path.chance() for path in self.paths() if path.branches[-1].counts]
        return sum(counts, Fraction(0)) / self._possible()

    def _possible(self) -> Fraction:
        return sum([p.chance() for p in self.paths() if not p.branches[-1].ruled_out], Fraction(0))

    def conclusion(self) -> str:
        if (possible := self._possible()) < 1:
            return (
                f"Those paths give {self.working(self.wanted())}. The paths that meet the "
                f"condition give {possible}. So the chance{_of(self.event)} is "
                f"{self.chance() * possible} ÷ {possible} = {in_full(self.chance())}."
            )
        return f"The chance{_of(self.event)} is {self.working(self.wanted())}."


Picture = Grid | Tree | Spread
