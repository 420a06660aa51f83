"""What a game has in its box, declared once on its state's class.

On a state, each is plain data: a zone is a list, tokens are a dict and a counter is a number.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ...support.errors import TabletopError, quote, whole_number
from ...support.words import listed

if TYPE_CHECKING:
    from ..game import Game

Per = str | int | None
Kinds = str | Iterable[str]

SEEN_BY = ("all", "nobody", "owner", "side", "others")
MOST = 10_000  # of slots, spaces or cells


class Component:
    """`per` makes it a list: with an entry for each "seat" or "side", or that many entries.

    `moves` are the kinds of move that are made by clicking on it.
    """

    def __init__(self, per: Per = None, moves: Kinds = ()) -> None:
        if per not in (None, "seat", "side") and not (type(per) is int and 0 < per <= MOST):
            raise TabletopError(f"per is 'seat', 'side' or a number, not {quote(per)}.")
        self.per = per
        self.moves = (moves,) if isinstance(moves, str) else tuple(moves)

    if TYPE_CHECKING:  # on a state, its name is plain data

        def __get__(self, state: object, kind: object = None) -> Any: ...
        def __set__(self, state: object, value: Any) -> None: ...

    def entries(self, game: Game) -> int:
        if self.per == "side":
            return len(game.rivals)
        return game.seats if self.per == "seat" else int(self.per or 1)

    def owners(self, game: Game, entry: int) -> tuple[int, ...]:
        if self.per == "side":
            return game.rivals[entry]
        return (entry,) if self.per == "seat" else ()

    def entry_of(self, game: Game, seat: int) -> int:
        return next(n for n in range(self.entries(game)) if seat in self.owners(game, n))

    def at_start(self, game: Game) -> Any:
        if self.per is None:
            return self.entry_at_start(game)
        return [self.entry_at_start(game) for _ in range(self.entries(game))]

    def entry_at_start(self, game: Game) -> Any:
        raise NotImplementedError


class Zone(Component):
    """A place where cards lie.

    One that nobody sees and that has no `source` is a pile to draw from. Any other secret zone
    names its `source`: the pile that its cards come from, or the values that they are rolled from.
    """

    loose = False  # whether the rules alone say what shape it has, and how it starts

    def __init__(
        self,
        *,
        per: Per = None,
        seen_by: str = "all",
        source: str | Iterable[Any] | None = None,
        slots: int = 0,
        refill: str | None = None,
        ordered: bool | None = None,
        moves: Kinds = (),
    ) -> None:
        super().__init__(per, moves)
        if seen_by not in SEEN_BY:
            allowed = listed(map(repr, SEEN_BY), "or")
            raise TabletopError(f"seen_by is {allowed}, not {quote(seen_by)}.")
        if seen_by not in ("all", "nobody") and per not in ("seat", "side"):
            raise TabletopError(f"A zone that is seen by {seen_by!r} needs per='seat'.")
        self.seen_by, self.refill = seen_by, refill
        self.slots = whole_number("slots", slots, 0, MOST)
        if source is None and self.slots:
            source = refill
        self.source = source if isinstance(source, str) else None
        self.faces = () if source is None or isinstance(source, str) else tuple(source)
        self.is_pile = seen_by == "nobody" and source is None
        self.ordered = not self.is_pile if ordered is None else ordered

    def entry_at_start(self, game: Game) -> Any:
        return []

    def is_seen(self, game: Game, entry: int, seat: int) -> bool:
        """Seat -1 is a spectator."""
        if self.seen_by in ("all", "nobody") or seat < 0:
            return self.seen_by == "all"
        owners = self.owners(game, entry)
        if self.seen_by == "side":
            return any(seat in side and owners[0] in side for side in game.rivals)
        return (seat in owners) == (self.seen_by == "owner")


def hidden(source: str | Iterable[Any] | None = None) -> Any:
    """A zone that nobody sees: a pile, a pile for each seat, or what lies face down."""
    zone = Zone(seen_by="nobody", source=source)
    zone.loose = True
    return zone


def private(source: str | Iterable[Any], seen_by: str = "owner") -> Any:
    """A zone with an entry for each seat, seen by its "owner", its "side" or "others"."""
    zone = Zone(per="seat", seen_by=seen_by, source=source)
    zone.loose = True
    return zone


def _number(start: int | str, game: Game) -> int:
    if isinstance(start, str) and start not in game.options:
        raise TabletopError(f"A component starts at the option {quote(start)}, which is missing.")
    return int(game.options[start]) if isinstance(start, str) else start


class Tokens(Component):
    """So many of each kind. With a `source`, none is ever made or lost between the two."""

    def __init__(
        self,
        *kinds: str,
        per: Per = None,
        start: int | str = 0,
        source: str | None = None,
        moves: Kinds = (),
    ) -> None:
        super().__init__(per, moves)
        if not kinds or not all(isinstance(kind, str) for kind in kinds):
            raise TabletopError("Name each kind of token, as in tt.Tokens('red', 'blue').")
        self.kinds, self.start, self.source = kinds, start, source

    def entry_at_start(self, game: Game) -> Any:
        return dict.fromkeys(self.kinds, _number(self.start, game))


class Counter(Component):
    """A number. `start` may name an option, and `score` makes it what `scores` gives."""

    def __init__(self, start: int | str = 0, *, per: Per = None, score: bool = False) -> None:
        super().__init__(per)
        self.start, self.score = start, score

    def entry_at_start(self, game: Game) -> Any:
        return _number(self.start, game)


class Track(Counter):
    """Where a piece stands, from space 0 to space `last`. A move's `target` is a space."""

    def __init__(
        self,
        last: int | str,
        *,
        per: Per = None,
        start: int | str = 0,
        score: bool = False,
        moves: Kinds = (),
    ) -> None:
        Component.__init__(self, per, moves)
        self.last, self.start, self.score = last, start, score

    def spaces(self, game: Game) -> int:
        return whole_number("A track's last space", _number(self.last, game), 1, MOST) + 1


class Grid(Component):
    """Cells numbered along the rows, each holding None, a seat's number, a card or some text.

    In a grid of hexes, each odd row lies half a cell to the right.
    """

    def __init__(
        self, rows: int, columns: int, *, shape: str = "square", per: Per = None, moves: Kinds = ()
    ) -> None:
        super().__init__(per, moves)
        if shape not in ("square", "hex"):
            raise TabletopError(f"shape is 'square' or 'hex', not {quote(shape)}.")
        self.rows = whole_number("rows", rows, 1, 100)
        self.columns = whole_number("columns", columns, 1, 100)
        self.shape = shape

    def entry_at_start(self, game: Game) -> Any:
        return [None] * (self.rows * self.columns)

    def neighbours(self, cell: int, diagonal: bool = False) -> list[int]:
        ways = [(0, 1), (1, 0)]
        if self.shape == "hex" or diagonal:
            ways = self._directions()
        near = [self._beyond(cell, sign * down, sign * on) for down, on in ways for sign in (1, -1)]
        return sorted(other for other in near if other is not None)

    def lines(self, length: int) -> list[tuple[int, ...]]:
        """Every straight run of so many cells, slanting ones too."""
        runs = [
            tuple(self._beyond(cell, n * down, n * on) for n in range(length))
            for cell in range(self.rows * self.columns)
            for down, on in self._directions()
        ]
        whole: list[Any] = [run for run in dict.fromkeys(runs) if None not in run]
        return whole

    def _directions(self) -> list[tuple[int, int]]:
        return [(0, 1), (1, 0), (1, -1)] + [(1, 1)] * (self.shape == "square")

    def _beyond(self, cell: int, down: int, on: int) -> int | None:
        row, column = divmod(cell, self.columns)
        column += on
        if self.shape == "hex":  # `on` is counted along the slant
            column += (row + down) // 2 - row // 2
        if 0 <= row + down < self.rows and 0 <= column < self.columns:
            return (row + down) * self.columns + column
        return None
