"""Race for the Title's card sheet, and the phrases that its cards can use."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from ...cards.phrases import Phrase
from ...cards.reading.files import Text
from ...cards.sheet import Column, Sheet
from ...engine.pieces import Row, Rows

CLUBS = ("United", "Sporting", "Dynamo", "Rovers")
POSITIONS = ("goalkeeper", "defender", "midfielder", "forward")
# The columns that mean something on each kind of card.
NUMBERS = {
    "player": ("cost", "attack", "defence", "income"),
    "action": ("cost",),
    "income": ("cost", "income"),
    "stadium": ("cost", "income"),
    "formation": ("cost", "attack", "defence"),
    "incident": (),
}

ACTION, INCIDENT = ["action"], ["incident"]
EITHER = ACTION + INCIDENT

PHRASES = (
    Phrase("attack", "attack {n}", "{n:+} attack this turn.", kinds=ACTION),
    Phrase("money", "money {n}", "{n:+} money.", kinds=ACTION),
    Phrase("draw", "draw {n}", "Draw {n} card{s}.", kinds=EITHER, low=1, high=9),
    Phrase("scrap", "scrap {n}", "Scrap up to {n} from your Line-Up.", kinds=EITHER, low=1, high=9),
    Phrase(
        "release",
        "release {n}",
        "Scrap up to {n} from your Changing Room.",
        kinds=EITHER,
        low=1,
        high=9,
    ),
    Phrase("sign", "sign {n}", "Take a player costing up to {n}, free.", kinds=ACTION, low=0),
    Phrase("scout", "scout", "Deal new players to the Marketplace.", kinds=ACTION),
    Phrase("yellow", "yellow card", "Book a rival player: −2 to both scores.", kinds=ACTION),
    Phrase("injury", "injury", "Injure a rival player: both scores are halved.", kinds=ACTION),
    Phrase("red", "red card", "Send off a rival player: both scores are 0.", kinds=ACTION),
    Phrase(
        "next attack",
        "next attack {n}",
        "{n:+} attack in the next match you choose to play.",
        kinds=INCIDENT,
    ),
    Phrase(
        "next defence",
        "next defence {n}",
        "{n:+} defence in the next match played against you.",
        kinds=EITHER,
    ),
    Phrase("next money", "next money {n}", "{n:+} money on your next turn.", kinds=INCIDENT),
    Phrase("own injury", "best player injured", "Your best player is injured.", kinds=INCIDENT),
    Phrase("own red", "best player sent off", "Your best player is sent off.", kinds=INCIDENT),
)


def check_card(row: Row, sheets: Mapping[str, Rows]) -> Iterator[tuple[str, str]]:
    kind = row["kind"]
    for column in NUMBERS["player"]:
        if row[column] and column not in NUMBERS[kind]:
            yield column, f"Cards of the kind {kind} have no {column}. Leave this cell empty."
    for column in ("club", "position"):
        if row[column] and kind != "player":
            yield column, f"Only a player has a {column}. Leave this cell empty."
    if kind == "player" and not row["position"]:
        yield "position", f"A player needs a position: {', '.join(POSITIONS)}."
    if kind in EITHER and not row["effect"]:
        yield "effect", f"An {kind} card needs an effect, such as 'draw 1'."
    if kind == "incident" and row["pile"] != "market":
        yield "pile", "Incidents have a pile of their own. Leave this cell empty."
    if row["pile"] == "start" and row["count"] % len(CLUBS):
        yield "count", "Starting cards are shared among 4 managers, so give a multiple of 4."


CARDS = Sheet(
    Text.shipped(Path(__file__).parent / "cards.csv"),
    [
        *[Column(name, int, default=0, high=99) for name in NUMBERS["player"]],
        Column("club", default="", choices=CLUBS),
        Column("position", default="", choices=POSITIONS),
        Column("pile", default="market", choices=("market", "start", "solo")),
    ],
    kinds=list(NUMBERS),
    phrases=PHRASES,
    check=check_card,
)
