"""All HTML that Python writes: templates, in which users' text stays text, and Markdown."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from .words import counted, percent

if TYPE_CHECKING:
    from jinja2 import Environment

K = TypeVar("K")
Row = Mapping[Any, Any]

MOST_ROWS = 40
BAR = 20  # blocks in a full bar


@cache
def _environment(folder: Path) -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    return Environment(
        loader=FileSystemLoader(folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def render(template: Path, /, **values: object) -> str:
    return _environment(template.parent).get_template(template.name).render(values)


def markdown(source: str, *, from_notebook: bool = False) -> str:
    """A notebook's own prose may hold HTML, as it may in Jupyter. In any other it stays text."""
    import mistune

    plugins = ["table", "strikethrough"]
    return str(mistune.create_markdown(escape=not from_notebook, plugins=plugins)(source))


def _chance(chance: Any) -> str:
    short = isinstance(chance, Fraction) and 1 < chance.denominator < 10_000
    return f"{chance} = {percent(float(chance))}" if short else percent(float(chance))


def written(value: Any) -> str:
    """A table's cell. A Fraction from 0 to 1 is taken for a chance."""
    if isinstance(value, Fraction):
        return _chance(value) if 0 <= value <= 1 else written(float(value))
    if isinstance(value, float):
        return (f"{value:,.0f}" if abs(value) >= 1000 else f"{value + 0:.3g}").replace("-", "−")
    return "" if value is None else str(value)


def chance_rows(chances: Mapping[Any, Any], heading: str = "Result") -> list[Row]:
    """A row for each result, with a bar. Of very many, only the likeliest are kept."""
    kept = set(sorted(chances, key=lambda one: -chances[one])[:MOST_ROWS])
    tallest = max(chances.values(), default=0) or 1
    return [
        {heading: str(one), "Chance": _chance(p), "": "█" * round(BAR * p / tallest)}
        for one, p in chances.items()
        if one in kept
    ]


def html(title: str, *parts: str | Sequence[Row]) -> str:
    """A result for a notebook's cell. Each part is a paragraph, or the rows of a table."""
    shown = [part if isinstance(part, str) else _table(part) for part in parts if part]
    page = render(Path(__file__).with_name("value.html.j2"), title=title, parts=shown)
    # Jupyter would read what lies between two dollar signs as mathematics.
    return page.replace("$", "<span>$</span>")


def _table(every: Sequence[Row]) -> Row:
    rows, more = every[:MOST_ROWS], len(every) - MOST_ROWS
    columns = list(dict.fromkeys(name for row in rows for name in row))
    cells = [[written(row.get(name)) for name in columns] for row in rows]
    numbers = [all(one[:1] in "0123456789+−" for one in its) for its in zip(*cells, strict=True)]
    return {
        "headings": list(map(str, columns)),
        "cells": cells,
        "sides": ["right" if is_number else "left" for is_number in numbers],
        "more": f"And {counted(more, 'more row')}." if more > 0 else "",
    }


class Odds(dict[K, Any]):
    """A dict of results to their chances, which a notebook shows as bars."""

    def _repr_html_(self) -> str:
        return html("", chance_rows(self) or "No die decides it.")


class Tabulated(list[Row]):
    """A list of rows, which a notebook shows as a table."""

    def _repr_html_(self) -> str:
        return html("", self or "There are no rows.")


def tabulate(rows: Iterable[Row]) -> Tabulated:
    """Dicts as a list that a notebook shows as a table. It needs no pandas, so any browser can."""
    made = Tabulated(rows)
    if not all(isinstance(row, Mapping) for row in made):
        raise TypeError("tabulate takes a dict for each row, such as [{'bot': 'greedy'}].")
    return made
