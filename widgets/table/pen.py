"""Shapes for a board that is drawn in Python."""

from collections.abc import Iterable
from typing import Any

from tabletop.engine.pieces import Move, Row, Rows
from tabletop.support.errors import TabletopError, quote

Colour = str | int | None  # any CSS colour, or a seat for that seat's colour

INK = "#1d2433"


class Pen:
    """Draws on a board of `Board.size`, from its top left. Later shapes lie over earlier ones.

    A shape that is given a `move` plays it when clicked. Other moves become buttons.
    """

    def __init__(self) -> None:
        self.shapes: Rows = []

    def rect(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: Colour = "white",
        *,
        text: object = "",
        move: Move | None = None,
    ) -> None:
        self._add("rect", move, x=x, y=y, width=width, height=height, fill=fill, text=str(text))

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        fill: Colour = "white",
        *,
        text: object = "",
        move: Move | None = None,
    ) -> None:
        self._add("circle", move, x=x, y=y, radius=radius, fill=fill, text=str(text))

    def polygon(
        self,
        corners: Iterable[tuple[float, float]],
        fill: Colour = "white",
        *,
        text: object = "",
        move: Move | None = None,
    ) -> None:
        self._add("polygon", move, points=[list(c) for c in corners], fill=fill, text=str(text))

    def line(
        self, points: Iterable[tuple[float, float]], colour: Colour = INK, width: float = 2
    ) -> None:
        self._add("line", None, points=[list(p) for p in points], fill=colour, width=width)

    def text(
        self, x: float, y: float, text: object, size: float = 16, colour: Colour = INK
    ) -> None:
        """Centred on that point."""
        self._add("text", None, x=x, y=y, text=str(text), size=size, fill=colour)

    def die(self, x: float, y: float, face: int, size: float = 40) -> None:
        self._add("die", None, x=x, y=y, face=face, size=size)

    def _add(self, shape: str, move: Any, **look: Any) -> None:
        if move is not None and not isinstance(move, Move):
            raise TabletopError(f"A shape's move is one of `moves`, or None, not {quote(move)}.")
        drawn: Row = {"shape": shape, "move": move and move.key, **look}
        self.shapes.append(drawn)
