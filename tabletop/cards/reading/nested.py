"""JSON and YAML: lists of cards, however they are wrapped, as tabs."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ...support.errors import TabletopError, quote
from ..problems import Doubt
from . import labels
from .cells import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_DEPTH,
    MAX_TABS,
    Figure,
    Tab,
    cell_of,
    check_length,
    filled_lines,
    grid_of,
)
from .headings import is_common, rank
from .numbers import is_number

TOO_DEEP = f"It is nested over {MAX_DEPTH} deep, the most allowed."
TOO_MANY = f"It has over {MAX_CELLS:,} values, the most allowed."
JSON_START = r'\s*(?:\{\s*["}]|\[\s*[{\]]|\[\s*\[|\[\s*"[^"\n]*"\s*[,\]])'
YAML_START = (
    r"(?:[ \t]*(?:#.*)?\r?\n|---.*\n)*+(?:[\w ]+:[ \t]*\r?\n\s*)*+"
    r"(?:- +\{?[\w\"']+:\s+[^\d\s]|(?:- +|(?<= ))[\w\"']+:[ \t].*\n +[\w\"']+:\s)"
)


def read(text: str, ending: str) -> list[Tab] | None:
    """None if the text is in neither format, by its file's ending or by its look."""
    if ending in (".yaml", ".yml") or re.match(YAML_START, text[:5000]):
        from .yaml_documents import documents

        found = documents(text)
    elif ending in (".json", ".jsonl", ".ndjson") or re.match(JSON_START, text[:5000]):
        found = _json_documents(text)
    else:
        return None
    whole = found[0] if len(found) == 1 else found
    _check_size(whole)
    lists = list(_lists("", whole))
    if len(lists) > MAX_TABS:
        raise TabletopError(f"It has over {MAX_TABS} lists, the most allowed.")
    if whole and not lists:
        raise TabletopError("It holds no list of cards, such as [{name: Imp, count: 2}].")
    return _joined(lists) or [_tab(title, rows) for title, rows in lists]


def _json_documents(text: str) -> list[Any]:
    """One, or one a line. Numbers stay as they were written."""
    decoder = json.JSONDecoder(
        object_pairs_hook=_unique, parse_float=Figure, parse_int=Figure, parse_constant=str
    )
    if text.count(",") + text.count("[") + text.count("{") > 4 * MAX_CELLS:
        raise TabletopError(TOO_MANY)
    found, at, gap = [], 0, re.compile(r"\S")
    try:
        while start := gap.search(text, at):
            document, at = decoder.raw_decode(text, start.start())
            found.append(document)
            check_length(len(found))
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise TabletopError(f"Its JSON is faulty at {where}: {error.msg}.") from None
    except RecursionError:
        raise TabletopError(TOO_DEEP) from None
    return found


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if found.setdefault(name, value) != value:
            raise TabletopError(f"It gives {quote(name)} twice in one place. Remove one.")
    return found


def _check_size(whole: Any) -> None:
    level, seen = [whole], 0
    for _ in range(MAX_DEPTH + 1):
        level = [inner for value in level for inner in _inside(value)]
        if (seen := seen + len(level)) > MAX_CELLS:
            raise TabletopError(TOO_MANY)
    if level:
        raise TabletopError(TOO_DEEP)


def _inside(value: Any) -> list[Any]:
    return list(value.values()) if isinstance(value, dict) else value if _is_nest(value) else []


def _is_nest(value: Any) -> bool:
    return isinstance(value, dict | list)


def _has_name(value: Any) -> bool:
    return isinstance(value, dict) and any(
        rank(str(field), "name") is not None and not _is_nest(cell) for field, cell in value.items()
    )


def _is_count(value: Any) -> bool:
    return isinstance(value, str) and is_number(value.strip("x×"))


def _lists(title: str, value: Any) -> Iterator[tuple[str, list[Any]]]:
    """Each collection of cards, under the key that holds it."""
    if isinstance(value, list):
        if value:
            yield title, [_card(item) for item in value if item is not None]
    elif isinstance(value, dict) and value:
        nests = {str(name): inner for name, inner in value.items() if _is_nest(inner)}
        wraps = any(
            labels.is_main(name) or labels.is_group(name) or isinstance(inner, list)
            for name, inner in nests.items()
        )
        if _has_name(value) and not wraps:
            yield title, [value]
        elif wraps or (nests and all(all(map(_is_nest, _inside(n))) for n in nests.values())):
            for name, inner in nests.items():
                yield from _lists(name, inner)
        elif all(_is_nest(inner) or inner is None or _is_count(inner) for inner in value.values()):
            yield title, [_named(name, inner) for name, inner in value.items()]


def _card(item: Any) -> Any:
    """`- Imp: 2` and `- Imp: {count: 2}` name a card by their key."""
    if isinstance(item, dict) and len(item) == 1 and not _has_name(item):
        [(name, inner)] = item.items()
        if isinstance(inner, dict) or (_is_count(inner) and not is_common(str(name))):
            return _named(name, inner)
    return item


def _named(name: Any, inner: Any) -> dict[Any, Any]:
    if not isinstance(inner, dict):
        return {"name": name, "count": inner}
    return inner if _has_name(inner) else {"name": name, **inner}


def _joined(lists: list[tuple[str, list[Any]]]) -> list[Tab]:
    """Lists such as `creatures` and `lands` are one deck, if none claims to be the whole."""
    parts = [(t, rows) for t, rows in lists if not labels.is_outside(t) and _are_cards(rows)]
    if len(parts) < 2 or any(labels.is_main(title) for title, _ in lists):
        return []
    rows = [
        {**row, "list": title} if _is_nest(row) else row for title, part in parts for row in part
    ]
    titles = [title for title, _ in parts]
    note = Doubt(f"The lists {', '.join(map(quote, titles))} were read as one deck.")
    others = [_tab(title, rows) for title, rows in lists if title not in titles]
    return [_tab("cards", rows)._replace(notes=(note,)), *others]


def _are_cards(rows: list[Any]) -> bool:
    return all(
        _has_name(row) or (isinstance(row, str) and re.match(r"\d+x? ", row)) for row in rows
    )


def _tab(title: str, rows: list[Any]) -> Tab:
    """Rows are numbered as the cards are, from 1, with a header as row 0."""
    check_length(len(rows))
    if not any(isinstance(row, dict) for row in rows):
        grid = ([_cell(cell) for cell in _inside(row) or [row]] for row in rows)
        return Tab(title, filled_lines(enumerate(grid, 1)))
    cards = [dict(_fields(row)) if isinstance(row, dict) else {"name": _cell(row)} for row in rows]
    if len({field for card in cards for field in card}) > MAX_COLUMNS:
        raise TabletopError(f"Its cards have over {MAX_COLUMNS} fields, the most allowed.")
    headings, values = grid_of(cards)
    grid = ([cell_of(cell) for cell in row] for row in (headings, *values))
    return Tab(title, filled_lines(enumerate(grid)), header=0)


def _fields(card: dict[Any, Any], within: str = "") -> Iterator[tuple[str, str]]:
    """`stats: {hp: 3}` is the column `stats hp`."""
    for name, value in card.items():
        field = f"{within} {cell_of(name)[:200]}".strip()
        if isinstance(value, dict):
            yield from _fields(value, field)
        else:
            yield field, _cell(value)


def _cell(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {cell}" for name, cell in _fields(value))
    return "; ".join(map(_cell, value)) if isinstance(value, list) else cell_of(value)
