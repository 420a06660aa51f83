"""All that a referee knows of a game, apart from its settings and moves."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from ..engine.pieces import Row
from .seats import GUEST, PERSON

CLOCKS = (0, 15, 30, 60, 120, 300)  # the seconds for a move that a host may allow; 0 is no limit
# How a move came to be made. STAND_IN is a bot's, for a person who asked it to finish the game.
CHOSEN, BOT, PASS, CLOCK, STAND_IN = "", "bot", "pass", "clock", "stand-in"


def clock_label(seconds: int) -> str:
    if seconds < 120:
        return f"{seconds} seconds" if seconds else "No limit"
    return f"{seconds // 60} minutes"


class Played(NamedTuple):
    key: str
    luck: list[int | str]
    how: str = CHOSEN


@dataclass
class Seat:
    kind: str  # "person" at the host's device, "guest", or a bot's level or name
    own_bot: str = ""  # the name of a bot from the page's code, which `kind` stands in for
    code: str = ""  # a guest's invitation
    device: str = ""
    name: str = ""  # as its person typed it. In a room, one is made up until then
    always_asked: bool = False  # even when there is nothing to do but pass
    sealed: list[str] = field(default_factory=list)
    ready: bool = False  # whether the sealed choices are all that it has to make this round
    agrees: bool = False  # to start, to the undo that is asked for, or at the end to a rematch
    earlier: str = ""  # the name of whoever played here in this game, before a bot took over

    @property
    def human(self) -> bool:
        return self.kind in (PERSON, GUEST)

    @property
    def vacant(self) -> bool:
        return self.human and not self.device


@dataclass
class Record:
    seats: list[Seat]
    seed: int
    luck: list[int | str]  # the set-up's
    number: int = 1  # of the game; a rematch adds one
    line: int = 0  # counts undos and rematches, so that no two positions have one ticket
    hints: bool = False
    clock: int = 0
    since: float = 0.0  # when the present move's time began
    undo: list[int] | None = None  # the seat that asks, and how many moves would be left
    asked_at: float = 0.0  # when that was
    news: str = ""  # the last thing that happened to the room, as against the game
    news_at: int = 0  # moves
    standing: Row = field(default_factory=dict)  # public, for lists of rooms
    lobby: bool = False  # whether the game waits until all are ready
    resigned: list[int] = field(default_factory=list)  # seats
    conceded_to: list[int] | None = None  # the winners, once resigning has ended the game

    def held_by(self, device: str) -> list[int]:
        return [at for at, seat in enumerate(self.seats) if device and seat.device == device]

    def dumps(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def loads(cls, text: str) -> "Record":
        fields: dict[str, Any] = json.loads(text)
        fields["seats"] = [Seat(**seat) for seat in fields["seats"]]
        return cls(**fields)
