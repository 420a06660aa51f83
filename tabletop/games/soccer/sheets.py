"""The sheet of player cards. A card is its zones and numbers, so it has no effect phrases."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from ...cards.reading.files import Text
from ...cards.sheet import Column, Sheet
from ...engine.pieces import Row, Rows
from ...support.errors import quote, suggest

ZONES = ("defence", "midfield", "attack")
HOME_ZONES = {
    "keeper": "defence",
    "defender": "defence",
    "midfielder": "midfield",
    "striker": "attack",
}
# The number that each kind of card has beside its defence.
SKILLS = {
    "keeper": "long_pass",
    "defender": "long_pass",
    "midfielder": "long_shots",
    "striker": "shot_power",
}
SKILL_COLUMNS = ("long_pass", "long_shots", "shot_power")
MAX_SKILL = 20


def zones_of(row: Row) -> list[str]:
    """The zones marked on a card. An empty cell means the usual zone of its kind."""
    named = [word for word in re.findall(r"\w+", row["zones"].lower()) if word != "and"]
    return named or [HOME_ZONES[row["kind"]]]


def check_card(row: Row, sheets: Mapping[str, Rows]) -> Iterator[tuple[str, str]]:
    kind, zones = row["kind"], zones_of(row)
    for zone in zones:
        if zone not in ZONES:
            yield "zones", f"{quote(zone)} is not a zone. {suggest(zone, ZONES)}"
        elif kind == "keeper" and zone != "defence":
            yield "zones", "A keeper plays in defence only."
    if HOME_ZONES[kind] not in zones and set(zones) <= set(ZONES):
        yield "zones", f"A {kind}'s zones must include {HOME_ZONES[kind]}."
    for column in SKILL_COLUMNS:
        if row[column] and column != SKILLS[kind]:
            yield column, f"A {kind} has {SKILLS[kind]}, not {column}. Leave this cell empty."


CARDS = Sheet(
    Text.shipped(Path(__file__).parent / "cards.csv"),
    [
        Column("zones", default=""),
        Column("defence", int, high=MAX_SKILL),
        *[Column(name, int, default=0, high=MAX_SKILL) for name in SKILL_COLUMNS],
        Column("star", int, default=0, high=1),
    ],
    kinds=tuple(HOME_ZONES),
    check=check_card,
)
