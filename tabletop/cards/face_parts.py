"""Puts each card's cells, as they were typed, where its face says. plain_card.js draws them."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..engine.game import Game
from ..engine.pieces import Card, Row, Rows
from ..support.errors import TabletopError, quote, suggest
from ..support.words import listed
from .decks.deck import Deck
from .faces import Face
from .pictures import is_picture_name
from .reading import headings
from .reading.cells import as_shown
from .reading.draft import Draft
from .reading.numbers import measure
from .sheet import MODELLED, Sheet, is_modelled

LONGEST_STAT = 14  # characters
COLOURS = {
    "red": "#b3261e", "blue": "#1f5f9e", "green": "#23703d", "yellow": "#f2c500",
    "orange": "#e07b12", "purple": "#6f3fb8", "pink": "#e86aa6", "brown": "#6d4426",
    "black": "#1b1b1f", "white": "#f4f1e8", "grey": "#6b7280", "gray": "#6b7280",
    "gold": "#c9a227", "silver": "#b8bec7", "teal": "#0c6779", "violet": "#7f4fc9",
}  # fmt: skip
OTHERS = ("#3b4a6b", "#a8431f", "#0c6779", "#6f3fb8", "#875600", "#9c2462", "#23703d", "#1f5f9e")


class TypedCard(NamedTuple):
    name: str
    copies: int
    cells: dict[str, str]  # by heading, in the sheet's order
    row: Row = {}  # noqa: RUF012 - a game's card, as a view has it


class Cards(NamedTuple):
    """One sheet's cards."""

    cards: list[TypedCard]
    face: Face | None = None
    folder: Path | None = None  # of its pictures


def of_list(deck: Deck, face: Face | None = None, folder: Path | None = None) -> Cards:
    pairs = zip(deck.cards, deck.typed, strict=True)
    return Cards([TypedCard(c["name"], c["count"], cells) for c, cells in pairs], face, folder)


def of_game(game: Game, drafts: Mapping[str, Draft] | None = None) -> dict[str, Cards]:
    """Each card sheet's. The typed cells are those of `drafts`, or of the game's own files."""
    found = {}
    for key, sheet in game.SHEETS.items():
        if isinstance(sheet, Sheet) and sheet.kinds:
            try:
                draft = (drafts or {}).get(key) or sheet.draft(None)
            except TabletopError:  # the game was given other cards, and its own file has gone
                draft = sheet.draft(game.sheets[key])
            folder = sheet.default.parent if isinstance(sheet.default, Path) else None
            cards = sheet.cards(game.sheets[key], game.sheets, Card)
            found[key] = Cards(_as_typed(cards, sheet, draft), sheet.face, folder)
    return found


def _as_typed(cards: Sequence[Card], sheet: Sheet, draft: Draft) -> list[TypedCard]:
    layout = draft.lay_out(sheet.columns)
    places, labels = layout.places, draft.distinct_labels()
    lines = {" ".join(as_shown(c[places.get("name", 0)]).split()): c for _, c in layout.lines}
    names = {at: name for name, at in places.items()}
    order = [names.get(at, label) for at, label in enumerate(labels)]
    typed = []
    for card in cards:
        line = lines.get(card.name, [""] * len(labels))
        cells = {name: as_shown(cell) for name, cell in zip(order, line, strict=True)}
        for column in sheet.columns:
            cell, value = line[places[column.name]] if column.name in places else "", None
            with suppress(TabletopError):
                value = column.parse(cell, draft.separator)
            if is_modelled(card.row) and (value != card.row[column.name] or not cell):  # changed
                cells[column.name] = str(card.row[column.name])
        texts = [effect.text for effect in card.all_effects]
        if not is_modelled(card.row):
            cells = dict.fromkeys(card.row, "") | cells
            texts = [f"{k.capitalize()}: {cells[k]}" for k in sheet.effects[1:] if cells[k]]
            texts = [cells["effect"], *texts] if cells["effect"] else texts
        cells["effect"] = "\n".join(texts)
        unseen = ("name", "count", "source", MODELLED.name, *sheet.effects[1:])
        own = {k: cell for k, cell in cells.items() if k not in unseen}
        typed.append(TypedCard(card.name, card.count, own, card.face()))
    return typed


def column_of(wanted: str, columns: Sequence[str]) -> str:
    fits = [columns[at] for at in headings.named(wanted, columns)] if wanted else [""]
    if len(fits) > 1:
        raise TabletopError(f"The look's {quote(wanted)} may be {listed(map(quote, fits), 'or')}.")
    if not fits:
        nearest = suggest(wanted, columns)
        raise TabletopError(f"The look names {quote(wanted)}, which is no column. {nearest}")
    return fits[0]


def settled(face: Face, cards: Sequence[TypedCard]) -> Face:
    """The same face, with each column under the sheet's own heading, and nothing left open."""
    first = cards[0]
    columns = list(first.cells)
    colour, kind, corner, art, flavour = (
        column_of(one, columns)
        for one in (face.colour, face.kind, face.corner, face.art, face.flavour)
    )
    back = next((columns[at] for at in headings.named(face.back, columns)), face.back)
    stats, text = ([column_of(one, columns) for one in x or ()] for x in (face.stats, face.text))
    if first.row:  # a game prints only the columns that it uses, unless its face names others
        kind, columns = kind or "kind", [one for one in columns if one in first.row]
    placed = [colour, kind, corner, art, flavour, back, *stats, *text]
    rest = [one for one in columns if one not in placed]
    long = [one for one in rest if any(len(c.cells[one]) > LONGEST_STAT for c in cards)]
    long = [one for one in rest if one in long or (first.row and one == "effect")]
    said = (one for one in text if re.fullmatch("flavou?r(text)?", headings.key(one)))
    return Face(
        colour=colour or _colour_column(cards) or kind,
        kind=kind,
        corner=corner,
        art=art,
        stats=[one for one in rest if one not in long] if face.stats is None else stats,
        hide_zeros=face.hide_zeros,
        text=long if face.text is None else text,
        flavour=flavour or next(said, ""),
        back=back,
        size=face.size,
        colours=face.colours,
        icons=face.icons,
    )


def _colour_column(cards: Sequence[TypedCard]) -> str:
    """One that says that it is, or that mostly holds colours."""
    for column in cards[0].cells:
        cells = [card.cells[column].lower() for card in cards if card.cells[column]]
        named = sum(cell in COLOURS for cell in cells)
        if headings.key(column) in ("colour", "color") or named > len(cells) / 2:
            return column
    return ""


def parts_of(cards: Sequence[TypedCard], declared: Face | None) -> Rows:
    if not cards:
        return []
    declared = declared or Face()
    face = settled(declared, cards)
    given = {value.casefold(): colour for value, colour in face.colours.items()}
    values = sorted({"", *(card.cells.get(face.colour, "").casefold() for card in cards)})
    spare = {value: OTHERS[at % len(OTHERS)] for at, value in enumerate(values)}
    paragraphs = dict.fromkeys([*(face.text or ()), *filter(None, [face.flavour])])
    parts = []
    for name, _, cells, row in cards:
        value = cells.get(face.colour, "").casefold()
        colour = given.get(value, value).lower().replace(" ", "")
        stats = [
            [column.replace("_", " "), cells[column]]
            for column in face.stats or ()
            if cells[column] and not (face.hide_zeros and _is_zero(cells[column]))
        ]
        text = []
        for column in filter(cells.get, paragraphs):
            flavour, effect = column == face.flavour, bool(row) and column == "effect"
            label = "" if declared.text is not None or flavour or effect else column
            text.append({"label": label, "words": cells[column], "flavour": flavour})
        # The colour's value is written too, so that nothing rests on colour alone.
        kinds = dict.fromkeys([face.kind, declared.colour and face.colour])
        kind = [cells[one] for one in kinds if cells.get(one, "#")[:1] not in ("#", "")]
        corner, source = cells.get(face.corner, ""), row.get("source", "")
        parts.append(
            {
                "name": name,
                "kind": " · ".join(kind),
                "colours": [COLOURS.get(colour, colour), spare[value]],
                "corner": corner,
                "art": cells.get(face.art, ""),
                "stats": stats,
                "text": text,
                "back": cells.get(face.back, face.back),
                "mark": source if source == "stand-in" else "",
                "icons": _icons_in(" ".join([name, *cells.values()]), face),
            }
        )
    return parts


def _is_zero(cell: str) -> bool:
    with suppress(TabletopError):
        return bool((found := measure(cell)) and found[0] == 0)
    return False


def _icons_in(words: str, face: Face) -> dict[str, str]:
    icons = {name.casefold(): icon for name, icon in face.icons.items()}
    asked = re.findall(r"\{([^{}]+)\}", words)
    return {name: icons[name.casefold()] for name in asked if name.casefold() in icons}


def pictures_in(parts: Rows, backs: bool = False) -> list[str]:
    """The names of the pictures that some cards show."""
    names = [one["art"] for one in parts if one["art"]]
    names += [icon for one in parts for icon in one["icons"].values() if is_picture_name(icon)]
    return names + [one["back"] for one in parts if backs and is_picture_name(one["back"])]
