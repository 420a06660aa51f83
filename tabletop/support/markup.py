"""Results as plain HTML, for a notebook's cell. All text stays text.

There are no styles or scripts, as GitHub and an untrusted notebook would strip them.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeVar

from .words import counted, percent

K = TypeVar("K")
Row = Mapping[Any, Any]

MOST_ROWS = 40
BAR = 20  # blocks in a full bar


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
    """Each part is a paragraph, or the rows of a table. Empty ones are left out."""
    from xml.etree.ElementTree import Element, SubElement, tostring

    root = Element("div", {"class": "tt-value"})
    if title:
        SubElement(SubElement(root, "p"), "b").text = title
    for part in filter(None, parts):
        if isinstance(part, str):
            SubElement(root, "p").text = part
            continue
        rows = part[:MOST_ROWS]
        columns = list(dict.fromkeys(name for row in rows for name in row))
        cells = [[written(row.get(name)) for name in columns] for row in rows]
        numbers = [
            all(one[:1] in "0123456789+−" for one in its) for its in zip(*cells, strict=True)
        ]
        table = SubElement(root, "table")
        head, body = SubElement(table, "thead"), SubElement(table, "tbody")
        for place, texts in [(head, map(str, columns)), *[(body, one) for one in cells]]:
            line = SubElement(place, "tr")
            for text, is_number in zip(texts, numbers, strict=True):
                side = {"style": f"text-align: {'right' if is_number else 'left'}"}
                SubElement(line, "th" if place is head and text else "td", side).text = text
        if len(part) > MOST_ROWS:
            SubElement(root, "p").text = f"And {counted(len(part) - MOST_ROWS, 'more row')}."
    # Jupyter would read what lies between two dollar signs as mathematics.
    return tostring(root, "unicode", method="html").replace("$", "<span>$</span>")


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
