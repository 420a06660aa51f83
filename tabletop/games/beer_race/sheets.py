"""The race's sheets, and the phrases that its cards can use."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from ...cards.phrases import Phrase, Words
from ...cards.reading.files import Text
from ...cards.sheet import Column, Sheet
from ...engine.pieces import Row, Rows
from .terms import ADJUSTABLE, REGIONS, SORT_NAMES, SORTS, TALLIES

HERE = Path(__file__).parent
CONFRONTATION = ["helpful", "harmful"]
DAILY = ["event", "character"]
POWERS = CONFRONTATION + DAILY
GOALS = ["character", "race", "final"]

ADJUSTMENTS = {
    "bike time": "Time by bike {n:+} TU.",
    "transport time": "Time by public transport {n:+} TU.",
    "hitchhike time": "Time for a lift {n:+} TU.",
    "travel time": "Time for any trip {n:+} TU.",
    "taste time": "Time to taste {n:+} TU.",
    "buy time": "Time to buy beer {n:+} TU.",
    "cheese time": "Time to buy cheese {n:+} TU.",
    **{
        f"{sort} points": f"{{n:+}} VP for each {name} beer tasted."
        for sort, name in zip(SORTS, SORT_NAMES, strict=True)
    },
    "bike limit": "Alcohol limit for cycling {n:+}.",
    "delay faces": "Chance of a delay {n:+}/6.",
    "delay time": "Length of a delay {n:+} TU.",
    "lift faces": "Chance of a lift {n:+}/6.",
    "wait time": "Time lost with no lift {n:+} TU.",
    "taste level": "Alcohol from each tasting {n:+}.",
    "cheese level": "Alcohol level {n:+} for each cheese.",
    "buy limit": "Beers sold at each stop {n:+}.",
    "backpack": "Room in the backpack {n:+}.",
    "night": "Alcohol cleared at night {n:+}.",
    "visit points": "{n:+} VP for each new brewery.",
    "first points": "{n:+} VP for being first at a brewery.",
    "taste points": "{n:+} VP for each tasting.",
    "cheese points": "{n:+} VP for each cheese.",
    "meeting points": "{n:+} VP for meeting a rival.",
    "objective points": "{n:+} VP for each objective.",
}
PHRASES = (
    *[
        Phrase(name, f"{name} {{n}}", text, kinds=POWERS, low=-9, high=9)
        for name, text in ADJUSTMENTS.items()
    ],
    Phrase("late start", "late start {n}", "The day starts {n} TU late.", kinds=DAILY, low=1),
    Phrase("ban", "no {action}", "No {action}.", kinds=POWERS),
    Phrase("anywhere", "cheese anywhere", "Every brewery sells cheese.", kinds=POWERS),
    Phrase("on", "on {moment}", "When {moment}:", kinds=CONFRONTATION),
    Phrase("actions", "for {n} actions", "Lasts {n} such action{s}.", kinds=CONFRONTATION, low=1),
    Phrase("tu", "for {n} TU", "Lasts {n} TU.", kinds=CONFRONTATION, low=1),
    Phrase("level", "level {n}", "Alcohol level {n:+}.", kinds=CONFRONTATION, low=-9, high=9),
    Phrase("lose", "lose {n}", "The backpack loses {n} beer{s}.", kinds=CONFRONTATION, low=1),
    Phrase("majority", "majority {tally}", "Most {tally}.", kinds=["character"]),
    Phrase("need", "need {n} {tally}", "At least {n} {tally}.", kinds=GOALS, low=1),
    Phrase("visit", "visit {place}", "Visit {place}.", kinds=GOALS),
)

# The numbers that no card changes, each with its least and greatest value.
FIXED = {
    **dict.fromkeys(["day 1", "day 2", "day 3", "short day 1", "short day 2"], (4, 48)),
    **{f"{sort} level": (0, 9) for sort in SORTS},
    "pedal time": (1, 48),
    "offer limit": (0, 5),
    "late level": (1, 99),
    "late time": (0, 48),
    "top level": (1, 30),
    "variety points": (0, 99),
    "carried points": (0, 99),
    "carried set points": (0, 99),
    "track length": (1, 30),
    "open objectives": (1, 8),
    "queued objectives": (0, 8),
    "away penalty": (0, 99),
    "loner penalty": (0, 99),
}
LIMITS = dict.fromkeys(ADJUSTABLE, (0, 20)) | FIXED


def words(sheets: Mapping[str, Rows]) -> Words:
    return {
        "place": {row["name"]: row["name"] for row in sheets["places"][1:]},
        "tally": TALLIES,
        "action": {
            "bike": "cycling",
            "public-transport": "public transport",
            "hitchhike": "hitchhiking",
            "taste": "tasting",
            "buy": "buying beer",
            "cheese": "buying cheese",
        },
        "moment": {
            "travel": "travelling",
            "bike": "cycling",
            "public-transport": "taking public transport",
            "hitchhike": "hitchhiking",
            "taste": "tasting",
            "buy": "buying beer",
            "cheese": "buying cheese",
            "exchange": "exchanging",
        },
    }


def check_number(row: Row, sheets: Mapping[str, Rows]) -> Iterator[tuple[str, str]]:
    low, high = LIMITS[row["name"]]
    if not low <= row["value"] <= high:
        yield "value", f"{row['name']} must be from {low} to {high}."


def check_route(row: Row, sheets: Mapping[str, Rows]) -> Iterator[tuple[str, str]]:
    for end in ("from", "to"):
        if not any(place["name"] == row[end] for place in sheets["places"]):
            yield end, "The places sheet has no place of this name."
    if row["from"] == row["to"]:
        yield "to", "A route must join two different places."
    if not (row["bike"] or row["transport"] or row["hitchhike"]):
        yield "bike", "Give a time for at least one way to travel."


def check_card(row: Row, sheets: Mapping[str, Rows]) -> Iterator[tuple[str, str]]:
    # Every phrase is known to be sound by now, so its first letters tell what it is.
    phrases = [part.strip() for part in re.split(r"[;\n]", row["effect"].lower())]
    moments = sum(phrase.startswith("on") for phrase in phrases)
    lengths = sum(phrase.startswith("for") for phrase in phrases)
    if sum(bool(phrase.strip(".")) for phrase in phrases) == moments + lengths:
        yield "effect", "This card does nothing. Give it an effect."
    if row["kind"] in CONFRONTATION and moments != 1:
        yield "effect", "Say once when the card is played, such as 'on bike'."
    if lengths > 1:
        yield "effect", "A card lasts some actions or some TU. Give one length."


POINTS = Column("points", int, default=0, high=99)

NUMBERS = Sheet(
    Text.shipped(HERE / "numbers.csv"),
    [Column("name", choices=list(LIMITS)), Column("value", int), Column("meaning", default="")],
    check=check_number,
)
PLACES = Sheet(
    Text.shipped(HERE / "places.csv"),
    [
        Column("name"),
        Column("region", choices=REGIONS),
        Column("sort", choices=SORTS, default=SORTS[1]),
        POINTS,
        Column("cheese", int, default=0, high=1),
        Column("east", int, low=2_400, high=6_500),
        Column("north", int, low=49_400, high=51_600),
    ],
)
ROUTES = Sheet(
    Text.shipped(HERE / "routes.csv"),
    [
        Column("route", int),
        Column("from"),
        Column("to"),
        *[Column(way, int, default=0, high=48) for way in ("bike", "transport", "hitchhike")],
    ],
    check=check_route,
)
OBJECTIVES = Sheet(
    Text.shipped(HERE / "objectives.csv"),
    [POINTS],
    kinds=["race", "final"],
    phrases=[phrase for phrase in PHRASES if "race" in phrase.kinds],
    words=words,
    check=check_card,
)
CARDS = Sheet(
    Text.shipped(HERE / "cards.csv"),
    [POINTS],
    kinds=POWERS,
    phrases=PHRASES,
    words=words,
    check=check_card,
)
