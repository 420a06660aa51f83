"""The parts of a view in words."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from tabletop.engine.pieces import Row

UNSEEN = "?"
UNSPOKEN = ("name", "text", "kind", "count", "source", "effect")


def cards(faces: Iterable[Row]) -> list[str]:
    """A line for each card, and one for all the copies of it."""
    lines = Counter(f"{face['name']}. {face['text']}".strip() for face in faces)
    return [line if copies == 1 else f"{copies} of {line}" for line, copies in lines.items()]


def spoken(value: Any) -> str:
    if isinstance(value, dict) and "name" in value and "text" in value:
        numbers = {k: cell for k, cell in value.items() if type(cell) is int and k not in UNSPOKEN}
        about = [spoken(numbers) if numbers else "", value["text"].rstrip(".")]
        about = list(filter(None, about))
        return f"{value['name']} ({'; '.join(about)})" if about else str(value["name"])
    if isinstance(value, dict):
        return ", ".join(f"{words(key)} {spoken(part)}" for key, part in value.items()) or "none"
    if isinstance(value, list):
        nested = any(isinstance(part, list | dict) for part in value)
        return ("; " if nested else ", ").join(map(spoken, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None or value == "":
        return "empty"
    return "face down" if value == UNSEEN else str(value)


def words(key: object) -> str:
    return str(key).replace("_", " ")


def component(label: str, shape: Row, value: Any, names: list[str]) -> list[str]:
    """One entry of a part of the plain board, in the shape that shapes.py gives it."""
    if shape["shape"] != "grid":
        count = " face down" if shape["shape"] == "pile" else ""
        return [f"{label}: {spoken(value)}{count}."]
    cells = [cell for row in value for cell in (row if isinstance(row, list) else [row])]
    if shape.get("seats"):
        cells = [names[c] if type(c) is int and 0 <= c < len(names) else c for c in cells]
    across = shape["across"]
    return [
        f"{label}, row {at // across + 1}: {spoken(cells[at : at + across])}."
        for at in range(0, len(cells), across)
    ]
