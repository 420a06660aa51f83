"""Clutch's sheet, and the phrases that its cards can use."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from ...cards.phrases import Phrase, Words
from ...cards.reading.files import Text
from ...cards.sheet import Column, Sheet
from ...engine.pieces import Row, Rows

STAGES = 4
KINDS = ("car", "garage", "cash", "upgrade", "garage-upgrade", "boost", "sabotage", "race")
RIVALS = {
    "left": "the player on your left",
    "right": "the player on your right",
    "across": "the player across from you",
    "leader": "the rival with the most races",
    "choice": "a rival of your choice",
}

GARAGE, BOOST, SABOTAGE = ["garage", "garage-upgrade"], ["boost"], ["sabotage"]
FITTED = ["upgrade", *GARAGE]

PHRASES = (
    Phrase("race", "race {rival}", "Race {rival}.", kinds=["race"]),
    Phrase("hp", "hp {n}", "{n:+} HP.", kinds=FITTED + BOOST, low=-999, high=999),
    Phrase("r", "r {n}", "{n:+} R each race.", kinds=FITTED),
    Phrase("storage", "storage {n}", "Stores {n} more card{s}.", kinds=GARAGE, low=1, high=10),
    Phrase("rebuild", "rebuild {n}", "Rebuilds: {n:+} turn{s}.", kinds=GARAGE, low=-9, high=9),
    Phrase(
        "forced rebuild",
        "forced rebuild {n}",
        "Forced rebuilds: {n:+} turn{s}.",
        kinds=GARAGE,
        low=-9,
        high=9,
    ),
    Phrase("service", "service {n}", "Repair {n} R as your turns start.", kinds=GARAGE, low=1),
    Phrase("early", "before the dice", "Play before the dice.", kinds=BOOST),
    Phrase("damage", "damage {n}", "Take {n} more damage.", kinds=BOOST, low=1),
    Phrase("repair", "repair {n}", "Repair {n} R.", kinds=BOOST, low=1),
    Phrase("no damage", "no damage", "You take no damage this race.", kinds=BOOST),
    Phrase("slow", "opponent hp {n}", "Opponent {n:+} HP.", kinds=SABOTAGE, low=-999, high=-1),
    Phrase("harm", "opponent damage {n}", "Opponent takes {n} more damage.", kinds=SABOTAGE, low=1),
    Phrase("double", "opponent doubles damage", "Double all their damage.", kinds=SABOTAGE),
    Phrase("lose", "opponent loses race", "They lose. Nothing stops it.", kinds=SABOTAGE),
    Phrase("strip", "opponent upgrades give no hp", "Their upgrades add no HP.", kinds=SABOTAGE),
)

# The columns that a kind of card must fill in. An upgrade may also have a cash value.
NEEDS = {"car": ("stage", "hp", "r"), "upgrade": ("stage",), "cash": ("cash",)}


def words(sheets: Mapping[str, Rows]) -> Words:
    return {"rival": RIVALS}


def check_card(row: Row, sheets: Mapping[str, Rows]) -> Iterator[tuple[str, str]]:
    kind = row["kind"]
    for column in ("stage", "hp", "r", "cash"):
        if column in NEEDS.get(kind, ()):
            if not row[column]:
                yield column, f"Every {kind} card needs a number above 0 here."
        elif row[column] and (kind, column) != ("upgrade", "cash"):
            advice = " Write it in the effect, such as 'hp +4; r -1'." * (column in ("hp", "r"))
            yield column, f"This column is not for {kind} cards.{advice}"
    phrases = [part for part in row["effect"].replace("\n", ";").split(";") if part.strip()]
    if kind == "race" and len(phrases) != 1:
        yield "effect", "A race card names one rival, such as 'race left'."
    elif kind not in ("car", "cash") and not phrases:
        yield "effect", f"Every {kind} card needs an effect."


CARDS = Sheet(
    Text.shipped(Path(__file__).parent / "cards.csv"),
    [
        Column("stage", int, default=0, high=STAGES),
        Column("hp", int, default=0, high=9_999),
        Column("r", int, default=0, high=99),
        Column("cash", int, default=0, high=100_000),
    ],
    kinds=KINDS,
    phrases=PHRASES,
    words=words,
    check=check_card,
)
