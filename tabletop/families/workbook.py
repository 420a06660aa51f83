"""A workbook as a whole game: its Rules tab names a family and settings, beside Cards and Look."""

import re
from copy import copy
from pathlib import Path
from typing import Any

from ..cards.faces import HEADER, Face, look_in
from ..cards.reading.cells import Tab, as_shown
from ..cards.reading.draft import Draft
from ..cards.reading.files import Upload, naming, read_tabs
from ..cards.reading.headings import key as heading_key
from ..cards.reading.headings import rank
from ..cards.writing import as_typed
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
    places: list[int] = []  # of the header's two columns. With none, a row's first two cells count
    for number, cells in tab.whole().lines:
        headings = [heading_key(cell) for cell in cells]
        if set(HEADER) <= set(headings):
            places = [headings.index(one) for one in HEADER]
            continue
        first = next((at for at, cell in enumerate(cells) if cell), 0)
        shown = dict(enumerate(map(as_shown, cells)))
        label, value = [shown.get(at, "") for at in places or (first, first + 1)]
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


def game_from(source: Path | Upload, own_cards: bool = True) -> type[Game]:
    """Without its `own_cards`, which may need mending first, it has the family's."""
    name, tabs = read_tabs(source)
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
    if own_cards:
        sheet.default = source.resolve() if isinstance(source, Path) else source
    sheet.face = look_in(source) or sheet.face
    words = re.findall(r"[^\W_]+", Path(name).stem) or ["game"]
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


def written(game: Game, title: str, cards: Draft | None = None, face: Face | None = None) -> bytes:
    """The workbook of a family's game, with its own cards or those of a designer's sheet."""
    from ..cards.reading.workbook import write

    sheet: Any = game.SHEETS["cards"]
    draft = cards or sheet.draft(None)
    layout = draft.lay_out(sheet.columns)
    # Each column takes the family's name for it, so that the file is read alike by anyone.
    names = {at: name for name, at in layout.places.items()}
    taken = {column.name for column in sheet.columns}
    headings = [
        names.get(at)
        or (f"own {one}" if any(rank(one, name) is not None for name in taken) else one)
        for at, one in enumerate(draft.headings)
    ]
    counts = game.player_counts
    players = " to ".join(map(str, dict.fromkeys((min(counts), max(counts)))))
    settings = [[key, game.options[key], option.label] for key, option in game.OPTIONS.items()]
    about = [["family", game.family], ["title", title], ["players", players]]
    return write(
        {
            "Cards": [headings, *[list(map(as_typed, cells)) for _, cells in layout.lines]],
            "Rules": [[*HEADER, "meaning"], *about, *settings],
            "Look": [HEADER, *(face or sheet.face).rows()],
        }
    )
