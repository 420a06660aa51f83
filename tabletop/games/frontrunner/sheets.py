"""Frontrunner's sheets, and the phrases that its cards can use."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from ...cards.phrases import Phrase, Words
from ...cards.reading.files import Text
from ...cards.sheet import Column, Sheet
from ...engine.pieces import Row, Rows

HERE = Path(__file__).parent
PARTIES = ("Democrat", "Republican")
ZONES = ("blue", "swing", "red")
SQUARES = 10

STRATEGY, EVENT, MATE = ["strategy"], ["event"], ["running-mate"]

PHRASES = (
    Phrase("move", "{place} {n}", "{place} {n:+}.", kinds=STRATEGY + MATE),
    Phrase("yours", "{place} {n} on your colour", "Your colour: {place} {n:+}.", kinds=STRATEGY),
    Phrase("theirs", "{place} {n} on their colour", "Their colour: {place} {n:+}.", kinds=STRATEGY),
    Phrase("campaign", "campaign {n}", "{n:+} campaign{s} this turn.", kinds=STRATEGY, high=9),
    Phrase("next", "next campaign {n}", "{n:+} campaign{s} next turn.", kinds=STRATEGY, high=9),
    Phrase(
        "opponent",
        "opponent campaign {n}",
        "Your rival gets {n:+} campaign{s} next turn.",
        kinds=STRATEGY,
        high=9,
    ),
    Phrase("swing", "{place} {n} for {party}", "{place} {n:+} {party}.", kinds=EVENT),
    Phrase("each turn", "each turn {place} {n}", "As your turns start, {place} {n:+}.", kinds=MATE),
    Phrase(
        "bonus", "campaign bonus {place} {n}", "Your campaigns in {place} move {n:+}.", kinds=MATE
    ),
    Phrase(
        "shield",
        "shield {place} {n}",
        "Events move {place} {n} less against you.",
        kinds=MATE,
        low=0,
    ),
    Phrase("election", "election day {place} {n}", "On election day, {place} {n:+}.", kinds=MATE),
    Phrase(
        "last turn",
        "last turn campaign {n}",
        "{n:+} campaign{s} on your last turn.",
        kinds=MATE,
        high=9,
    ),
)


def words(sheets: Mapping[str, Rows]) -> Words:
    places = {row[key]: row["name"] for key in ("code", "name") for row in sheets["board"]}
    groups = [f"{group} states" for group in (*ZONES, "all")]
    return {
        "place": places
        | {group: group for group in groups}
        | {"your states": "your party's zone", "their states": "your rival's zone"},
        "party": {party: party for party in PARTIES}
        | {
            "the die": "by the die",
            "the leader": "for the leader",
            "the trailer": "for the trailer",
        },
    }


def check_card(row: Row, sheets: Mapping[str, Rows]) -> Iterator[tuple[str, str]]:
    if row["kind"] == "running-mate" and not row["party"]:
        yield "party", "A running mate needs a party: Democrat or Republican."


def check_blank(row: Row, sheets: Mapping[str, Rows]) -> Iterator[tuple[str, str]]:
    if any(row["name"].casefold() == card["name"].casefold() for card in sheets["cards"]):
        yield "name", "The deck already has a card of this name."
    if not row["effect"]:
        yield "effect", "Write an effect, such as 'FL +3; OH -1'."


def _places(*columns: Column) -> list[Column]:
    side = Column("side", choices=PARTIES)
    return [Column("code"), Column("name"), Column("votes", int, high=1000), side, *columns]


STATES = Sheet(
    Text.shipped(HERE / "states.csv"),
    _places(Column("row", int, high=30), Column("column", int, high=30)),
)
BOARD = Sheet(
    Text.shipped(HERE / "board.csv"),
    _places(Column("zone", choices=ZONES), Column("square", int, low=1, high=SQUARES)),
)
CARDS = Sheet(
    Text.shipped(HERE / "cards.csv"),
    [Column("party", default="", choices=PARTIES)],
    kinds=STRATEGY + EVENT + MATE,
    phrases=PHRASES,
    words=words,
    check=check_card,
)
BLANKS = Sheet(
    [], kinds=STRATEGY + EVENT, phrases=PHRASES, words=words, check=check_blank, blanks=4
)
