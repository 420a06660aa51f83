"""An experiment's exact answer, and its grid or tree, from the paths that its luck can take."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from numbers import Real
from typing import Any, NamedTuple, TypeVar

from ..engine.chance import Chance, Seeded
from ..engine.odds import added_up, paths
from ..support.errors import TabletopError, TooLargeError, quote
from ..support.words import listed
from .answers import exactly
from .pictures import Branch, Grid, Picture, Spread, Tree
from .words import in_full

T = TypeVar("T")
Trial = Callable[[Chance], Any]

MOST_PATHS = 50_000  # every pupil's page counts them, so this is well under the engine's limit
MOST_DRAWN = 1_300  # paths that are looked at for a picture
MOST_SIDES, MOST_ENDS, MOST_LEVELS, MOST_BRANCHES, MOST_BARS = 12, 12, 3, 9, 60
MOST_REPEATS = 100_000  # of a trial whose condition is not met
NEVER_MET = "The experiment gives None every time, so nothing is counted. Does it lack a return?"


class Counted(NamedTuple):
    chances: dict[Any, Fraction]  # of each result, given that it is not None
    is_chance: bool

    @property
    def value(self) -> Fraction:
        return sum([exactly(one + 0) * p for one, p in self.chances.items()], Fraction(0))


def is_yes_or_no(result: Any) -> bool:
    """Raises for what is not a number either. NumPy has a bool of its own."""
    if type(result).__name__ in ("bool", "bool_"):
        return True
    if not isinstance(result, Real):
        raise TabletopError(
            f"An experiment gives True or False, a number or None, and not {quote(result)}."
        )
    return False


def count(trial: Trial) -> Counted:
    try:
        found = [one for one in paths(trial, MOST_PATHS) if one[0] is not None]
    except TooLargeError:
        raise TooLargeError(
            f"The luck can fall in over {MOST_PATHS:,} ways, which is too many to count. Give a "
            "formula as well, and `tabletop check` will test it by simulation."
        ) from None
    if not found:
        raise TabletopError(NEVER_MET)
    kinds = {type(result): result for result, _, _ in found}
    is_chance = all([is_yes_or_no(result) for result in kinds.values()])
    chances = added_up(found)
    met = sum(chances.values())
    return Counted({result: p / met for result, p in chances.items()}, is_chance)


def until_met(trial: Trial) -> Trial:
    """For a simulator: a trial that gives None is run again."""

    def met(chance: Chance) -> Any:
        for _ in range(MOST_REPEATS):
            if (result := trial(chance)) is not None:
                return result
        raise TabletopError(NEVER_MET)

    return met


def sample(trial: Trial, size: int, seed: int = 0) -> list[Any]:
    met, luck = until_met(trial), Seeded(seed)
    return [met(luck) for _ in range(size)]


class Noting(Chance):
    """Another's luck, with a note of what each roll, draw or spin showed."""

    def __init__(self, luck: Chance) -> None:
        super().__init__()
        self.luck = luck
        self.shown: list[str] = []
        self.ways = 1  # about how many paths there are, if all are like this one

    def _note(self, value: T, ways: int) -> T:
        self.ways *= ways
        self.shown.append(str(value))
        return value

    def pick(self, n: int, stream: str = "pick") -> int:
        return self._note(self.luck.pick(n, stream), n)

    def roll(self, sides: int = 6, seat: int = -1) -> int:
        return self._note(self.luck.roll(sides, seat), sides)

    def draw(self, pile: list[T], stream: str = "pile") -> T:
        different = len(set(map(str, pile)))
        return self._note(self.luck.draw(pile, stream), different)

    def total(self, count: int, sides: int = 6, seat: int = -1) -> int:
        return self._note(self.luck.total(count, sides, seat), count * (sides - 1) + 1)

    def take(self, weights: Mapping[T, Any], seat: int = -1) -> T:
        return self._note(self.luck.take(weights, seat), len(weights))


class Way(NamedTuple):
    shown: tuple[str, ...]
    result: Any
    chance: Fraction


def picture_of(trial: Trial, title: str) -> Picture | None:
    """A grid for two fair dice, a tree for a few steps, or bars for a mean. None if it is large."""

    def noted(chance: Chance) -> tuple[tuple[str, ...], Any]:
        noting = Noting(chance)
        result = trial(noting)
        return tuple(noting.shown), result

    scouts = [Noting(Seeded(seed)) for seed in range(3)]
    for scout in scouts:
        trial(scout)
    if min(scout.ways for scout in scouts) > MOST_PATHS:
        return None
    try:
        counted = count(trial)
        found = paths(noted, MOST_DRAWN) if counted.is_chance else ()
        ways = [Way(*path, Fraction(top, bottom)) for path, top, bottom in found]
    except TooLargeError:
        return None
    if not counted.is_chance:
        if len(counted.chances) > MOST_BARS:
            return None
        bars: dict[Any, Fraction] = {float(one): p for one, p in sorted(counted.chances.items())}
        reading = f"The mean is {in_full(counted.value, is_chance=False)}."
        return Spread(title, reading, "Result", {"Chance": bars})
    return _grid(ways, title) or _tree(ways, title)


def _grid(ways: list[Way], title: str) -> Grid | None:
    if any(len(way.shown) != 2 or way.chance != ways[0].chance for way in ways):
        return None
    rows, columns = (tuple(dict.fromkeys(way.shown[at] for way in ways)) for at in (0, 1))
    results = {way.shown: way.result for way in ways}
    whole = len(ways) == len(results) == len(rows) * len(columns)
    if not whole or len(ways) <= 4 or max(len(rows), len(columns)) > MOST_SIDES:
        return None

    def cell(row: int, column: int) -> tuple[str, str]:
        return rows[row - 1], columns[column - 1]

    return Grid(
        f"{title} Pick every cell that counts.",
        "First",
        "Second",
        lambda row, column: ",".join(cell(row, column)),
        lambda row, column: bool(results[cell(row, column)]),
        "",
        (rows, columns),
        sum([way.result is not None for way in ways]),
    )


def _tree(ways: list[Way], title: str) -> Tree | None:
    for stops_early in (False, True):
        branches = _branches(ways, 0, stops_early)
        tree = Tree(f"{title} Pick every path that counts.", branches, "")
        if branches and _fits(branches, 1) and len(tree.paths()) <= MOST_ENDS:
            return tree
    return None


def _fits(branches: Sequence[Branch], level: int) -> bool:
    deeper = all(not one.then or _fits(one.then, level + 1) for one in branches)
    return level <= MOST_LEVELS and len(branches) <= MOST_BRANCHES and deeper


def _branches(ways: list[Way], at: int, stops_early: bool) -> tuple[Branch, ...]:
    """Faces that lead to just the same are one branch, as in "6" and "1–5"."""
    by_face: dict[str, list[Way]] = {}
    for way in ways:
        if len(way.shown) <= at:
            return ()
        by_face.setdefault(way.shown[at], []).append(way)
    whole = sum([way.chance for way in ways])
    alike: dict[object, list[Branch]] = {}
    for face, its in by_face.items():
        results = {way.result for way in its}
        settled = len(results) == 1
        then = () if stops_early and settled else _branches(its, at + 1, stops_early)
        if not then and not settled:  # two different things look the same
            return ()
        share = Fraction(sum([way.chance for way in its]) / whole)
        ends = None if then else its[0].result
        branch = Branch(face, share, then, bool(ends), ruled_out=not then and ends is None)
        alike.setdefault((then, ends) if len(by_face) > 2 else face, []).append(branch)
    return tuple(
        same[0]._replace(
            label=_together([one.label for one in same]),
            chance=sum([one.chance for one in same], Fraction(0)),
        )
        for same in alike.values()
    )


def _together(faces: list[str]) -> str:
    if len(faces) > 2 and all(face.isdecimal() for face in faces):
        low = int(faces[0])
        if list(map(int, faces)) == list(range(low, low + len(faces))):
            return f"{faces[0]}–{faces[-1]}"
    return listed(faces, "or") if len(faces) < 3 else ",".join(faces)


def working_for(trial: Trial) -> str:
    """A worked solution, for a question that has none of its own."""
    picture = picture_of(trial, "")
    if isinstance(picture, Tree):
        return f"Draw a tree. Multiply along each path that counts, and add. {picture.conclusion()}"
    if isinstance(picture, Grid):
        return f"Draw a grid. What counts is {picture.conclusion()}"
    if picture and len(chances := count(trial).chances) <= MOST_ENDS:
        terms = " + ".join(f"{one} × {p}" for one, p in sorted(chances.items()))
        return f"Weigh each result by its chance, and add: {terms}."
    return ""
