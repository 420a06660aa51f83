"""What a card looks like: one description for the table, for paper and for pictures."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from ..support.errors import TabletopError, quote, suggest
from .reading.cells import HEADROOM, as_shown
from .reading.files import naming, read_tabs

SIZES = {  # in millimetres
    "poker": (63.5, 88.9),
    "bridge": (57.15, 88.9),
    "mini": (44.45, 63.5),
    "tarot": (69.85, 120.65),
    "square": (63.5, 63.5),
}
SMALLEST, LARGEST = 20, 200  # millimetres a side
UNITS = {"mm": 1, "cm": 10, "in": 25.4}
COLOUR = r"#(?:[0-9a-fA-F]{3}){1,2}|[A-Za-z ]{3,24}"
ANSWERS = {"yes": True, "true": True, "x": True, "1": True, "no": False, "false": False, "0": False}
HEADER = ["setting", "value"]
SPELLINGS = {"color": "colour", "flavor": "flavour"}


@dataclass(frozen=True, kw_only=True)
class Face:
    """Which column of a sheet goes where on its cards.

    Without `stats`, they are the other columns that have short cells. Without `text`, it is the
    other long ones, under their headings. `colours` gives a colour for each value of the `colour`
    column, and `icons` a picture or an emoji for each `{name}` in the text. `back` is a picture,
    some words, or a column of either.
    """

    colour: str = ""
    kind: str = ""
    corner: str = ""
    art: str = ""
    stats: Sequence[str] | None = None
    hide_zeros: bool = False
    text: Sequence[str] | None = None
    flavour: str = ""
    back: str = ""
    size: str = "poker"
    colours: Mapping[str, str] = field(default_factory=dict)
    icons: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name in ("stats", "text"):
            if (given := getattr(self, name)) is not None:
                object.__setattr__(self, name, (given,) if isinstance(given, str) else tuple(given))
        if not isinstance(self.colours, Mapping) or not isinstance(self.icons, Mapping):
            raise TabletopError("A Face's colours and icons are dicts, such as {'Sea': 'blue'}.")
        words = [*self.columns(), self.back, self.size, *self.icons, *self.icons.values()]
        for word in [*words, *self.colours, *self.colours.values()]:
            if not isinstance(word, str):
                raise TabletopError(f"A Face is described in text, and {quote(word)} is not.")
        for colour in self.colours.values():
            if not re.fullmatch(COLOUR, colour):
                raise TabletopError(f"{quote(colour)} is no colour. Write blue, or #1f5f9e.")
        millimetres(self.size)

    def columns(self) -> list[str]:
        """Those that it names."""
        single = [self.colour, self.kind, self.corner, self.art, self.flavour]
        return [*filter(None, single), *(self.stats or ()), *(self.text or ())]

    def rows(self) -> list[list[str]]:
        """As a Look tab holds it: a setting in each row, and then its values."""
        rows, plain = [], Face()
        for name in (one.name for one in fields(self)):
            value = getattr(self, name)
            if isinstance(value, Mapping):
                rows += [[name, *pair] for pair in value.items()]
            elif value != getattr(plain, name):
                values = ["yes"] if value is True else [value] if isinstance(value, str) else value
                rows.append([name.replace("_", " "), *values])
        return rows

    @classmethod
    def from_rows(cls, rows: Iterable[Sequence[str]]) -> "Face":
        known = [one.name for one in fields(cls)]
        given: dict[str, Any] = {"colours": {}, "icons": {}}
        for label, *values in filter(None, ([as_shown(c) for c in row if c] for row in rows)):
            name = "_".join(label.lower().split())
            for spelt, usual in SPELLINGS.items():
                name = name.replace(spelt, usual)
            if name == "setting":  # the header
                continue
            if name not in known:
                raise TabletopError(f"A look has no {quote(label)}. {suggest(name, known)}")
            if name in ("colours", "icons"):
                if len(values) != 2:
                    raise TabletopError(f"A row of {name} has two more cells: a name, and its own.")
                given[name][values[0].strip("{}")] = values[1]
            elif name in given:
                raise TabletopError(f"The look gives {quote(label)} twice. Remove one.")
            elif name in ("stats", "text"):
                given[name] = values
            elif len(values) > 1:
                raise TabletopError(f"{quote(label)} takes one value, and has {len(values)}.")
            elif name == "hide_zeros" and values:
                if values[0].lower() not in ANSWERS:
                    raise TabletopError(f"{quote(label)} is yes or no, not {quote(values[0])}.")
                given[name] = ANSWERS[values[0].lower()]
            elif values:
                given[name] = values[0]
        return cls(**given)


def millimetres(size: str) -> tuple[float, float]:
    """The width and height of `poker`, `70x120` or `2.5 x 3.5 in`."""
    typed = size.strip().lower().replace(",", ".")
    if typed in SIZES:
        return SIZES[typed]
    found = re.fullmatch(r"(\d+\.?\d*) ?(?:mm|cm|in)? ?[x×] ?(\d+\.?\d*) ?(mm|cm|in)?", typed)
    if not found:
        advice = f"Give one of {', '.join(SIZES)}, or millimetres, such as 70x120."
        raise TabletopError(f"There is no card size {quote(size)}. {advice}")
    wide, high = (float(side) * UNITS[found[3] or "mm"] for side in found.groups()[:2])
    if not SMALLEST <= min(wide, high) <= max(wide, high) <= LARGEST:
        raise TabletopError(f"A card's sides are from {SMALLEST} to {LARGEST} mm: {quote(size)}.")
    return wide, high


def look_in(source: Any) -> Face | None:
    """The face in a workbook's Look tab, or in a file whose header starts with `setting`."""
    name, tabs = read_tabs(source)
    for tab in tabs:
        tops = [[cell.lower() for cell in cells if cell][:2] for _, cells in tab.lines[:HEADROOM]]
        header = tops.index(HEADER) if HEADER in tops else None
        if tab.title.lower() == "look" or (len(tabs) == 1 and header is not None):
            with naming(f"The look in {name}"):
                return Face.from_rows(cells for _, cells in tab.whole().lines[header:])
    return None
