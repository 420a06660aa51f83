"""A workbook as a whole game: its Rules tab names a family and settings, beside Cards and Look."""

import io
import re
from copy import copy
from pathlib import Path
from typing import Any

from ..cards.faces import HEADER, look_in
from ..cards.reading.cells import Tab, as_shown
from ..cards.reading.files import naming, read_tabs
from ..engine.game import Game
from ..support.errors import TabletopError, quote, suggest, whole_number
from . import FAMILIES, family

ENDINGS = (".xlsx", ".xlsm", ".ods")
RULES = "rules"
ABOUT = ("family", "title", "players")


def _rules_tab(tabs: list[Tab]) -> Tab | None:
    return next((tab for tab in tabs if tab.title.strip().casefold() == RULES), None)


def _settings(tab: Tab) -> dict[str, str]:
    found: dict[str, str] = {}
    for number, cells in tab.whole().lines:
        first = next((at for at, cell in enumerate(cells) if cell), 0)
        label, value, *_ = [*map(as_shown, cells[first:]), "", ""]
        name = "_".join(label.casefold().rstrip(": ").split())
        if name in found:
            raise TabletopError(f"Row {number} gives {quote(label)} again. Remove one.")
        if name != HEADER[0] and value:
            found[name] = value
    return found


def is_game(source: Any) -> bool:
    """Whether a workbook's Rules tab names a family."""
    tab = _rules_tab(read_tabs(source)[1])
    return tab is not None and "family" in _settings(tab)


def game_from(path: Path) -> type[Game]:
    name, tabs = read_tabs(path)
    tab = _rules_tab(tabs)
    with naming(f"The Rules tab of {name}"):
        settings = _settings(tab) if tab else {}
        if "family" not in settings:
            raise TabletopError(
                f"To be a game, a workbook needs this tab, with a row that gives its family: "
                f"{', '.join(FAMILIES)}. `tabletop new NAME --like duel` writes one."
            )
        kind = family("-".join(settings["family"].casefold().replace("-", " ").split()))
        options = {key: copy(option) for key, option in kind.OPTIONS.items()}
        for key in [key for key in settings if key not in ABOUT]:
            if key not in options:
                nearest = suggest(key, [*options, *ABOUT])
                raise TabletopError(f"A {kind.name} has no setting {quote(key)}. {nearest}")
            options[key].default = options[key].check(key, settings[key])
        counts = _player_counts(kind, settings.get("players", ""))
    sheet: Any = copy(kind.SHEETS["cards"])
    sheet.default, sheet.face = path.resolve(), look_in(path) or sheet.face
    words = re.findall(r"[^\W_]+", path.stem) or ["game"]
    about = {
        "__doc__": kind.__doc__,
        "name": "-".join(words).lower(),
        "title": settings.get("title", " ".join(words).title()),
        "player_counts": counts,
        "OPTIONS": options,
        "SHEETS": {"cards": sheet},
    }
    return type(kind.__name__, (kind,), about)


def _player_counts(kind: type[Game], typed: str) -> tuple[int, ...]:
    if not typed:
        return kind.player_counts
    least, most = min(kind.player_counts), max(kind.player_counts)
    ends = re.split(r"\s*(?:-|–|to)\s*", typed, maxsplit=1)
    numbers = [whole_number("players", end, least, most) for end in ends]
    return tuple(range(min(numbers), max(numbers) + 1))


def starter(name: str, title: str) -> bytes:
    """The workbook of a family's own small game."""
    from openpyxl import Workbook

    kind = family(name)
    game, book = kind(), Workbook()
    sheet: Any = kind.SHEETS["cards"]
    headings = [column.name for column in sheet.columns if column.name != "source"]
    players = " to ".join(
        map(str, dict.fromkeys((min(kind.player_counts), max(kind.player_counts))))
    )
    tabs = {
        "Cards": [headings, *[[row[key] for key in headings] for row in game.sheets["cards"]]],
        "Rules": [
            [*HEADER, "meaning"],
            ["family", name],
            ["title", title],
            ["players", players],
            *[[key, game.options[key], option.label] for key, option in kind.OPTIONS.items()],
        ],
        "Look": [HEADER, *sheet.face.rows()],
    }
    book.remove(book.active)
    for tab, rows in tabs.items():
        written = book.create_sheet(tab)
        for row in rows:
            written.append(row)
        for column in written.columns:
            width = max(len(str(cell.value or "")) for cell in column)
            written.column_dimensions[column[0].column_letter].width = min(60, width + 2)
    book.save(out := io.BytesIO())
    return out.getvalue()
