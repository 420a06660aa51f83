"""What a playtest found: findings in plain sentences, and the tables behind its charts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ...bots.base import Bot
from ...engine.game import Game
from ...engine.match import Match
from ...engine.pieces import Row, Rows
from ...words import counted, percent, signed
from ..intervals import Estimate
from ..simulation.playing import Played, play_match, rotated
from ..simulation.results import caveat

if TYPE_CHECKING:
    import pandas as pd

FORMAT = 1
PROBLEM, NOTE, FINE = LEVELS = ("problem", "note", "fine")


class Example(NamedTuple):
    """A game that shows a finding."""

    game: Game
    bots: tuple[Bot, ...]  # by side
    seed: int
    decisions: int


@dataclass
class Finding:
    kind: str
    subject: str
    level: str  # "problem", "note" or "fine"
    headline: str
    detail: str
    size: Estimate
    bots: str
    example: Example = field(repr=False)
    weight: float = 0.0  # orders the findings of one level
    recheck: str = ""  # with search: "agrees", "depends on the player" or "cannot tell"

    @property
    def text(self) -> str:
        return f"{self.headline} {self.detail} Bots: {self.bots}."

    def replay(self) -> Match:
        """A finished game that shows the finding."""
        return play_match(*self.example)

    def row(self) -> Row:
        example = self.example
        return {
            "kind": self.kind,
            "subject": self.subject,
            "text": self.text,
            "level": self.level,
            "size": self.size.value,
            "low": self.size.low,
            "high": self.size.high,
            "games": self.size.n,
            "bots": self.bots,
            "recheck": self.recheck,
            "replay": {"seed": example.seed, "bots": [one.name for one in example.bots]},
        }


class Section(NamedTuple):
    findings: list[Finding]
    tables: dict[str, Rows]


class Sample(NamedTuple):
    """Games of one line-up, and how to speak of them."""

    game: Game
    bots: Sequence[Bot]
    played: Sequence[Played]

    @property
    def finished(self) -> list[Played]:
        return [one for one in self.played if not one.unfinished]

    @property
    def who(self) -> str:
        return who_played(self.bots)

    def example(self, fitting: Iterable[Played] = ()) -> Example:
        """The first of some games, or else any."""
        one = next(iter(fitting), self.played[0])
        return Example(self.game, tuple(rotated(self.bots, one.rotation)), one.seed, one.decisions)


class Report:
    """What `report` returns. `findings` come most important first."""

    def __init__(
        self,
        game: Game,
        seed: int,
        sections: Iterable[Section],
        games: int,
        cancelled: bool = False,
    ) -> None:
        self.game = game
        self.note = caveat(game)
        self.seed = seed
        self.games = games  # played in all, without the reruns from the middle of one
        self.cancelled = cancelled
        self.findings: list[Finding] = []
        self.tables: dict[str, Rows] = {}
        for section in sections:
            self.findings += section.findings
            self.tables |= section.tables
        self.findings.sort(key=lambda one: (LEVELS.index(one.level), -one.weight))

    @property
    def summary(self) -> str:
        game = self.game
        players = counted(game.players, "player")
        changed = [
            f", {key} {value}"
            for key, value in game.options.items()
            if value != game.OPTIONS[key].default
        ]
        stopped = " Stopped early: what was not finished or confirmed is left out." * self.cancelled
        return f"{players}{''.join(changed)}. {self.games:,} games, seed {self.seed}.{stopped}"

    @cached_property
    def cards(self) -> pd.DataFrame:
        """A row a card: how often it is seen and used, and what it does to winning."""
        import pandas as pd

        return pd.DataFrame(self.tables.get("cards", []))

    def json(self) -> Row:
        return {
            "format": FORMAT,
            "game": self.game.name,
            "players": self.game.players,
            "options": self.game.options,
            "seed": self.seed,
            "games": self.games,
            "cancelled": self.cancelled,
            "note": self.note,
            "findings": [finding.row() for finding in self.findings],
            "tables": self.tables,
        }

    def __repr__(self) -> str:
        lines = [f"{self.game.heading()}, {self.summary}", ""]
        lines += [
            f"[{one.level}] {one.text} Replay: seed {one.example.seed}." for one in self.findings
        ]
        return "\n".join([*lines, "", self.note])


def who_played(bots: Sequence[Bot]) -> str:
    names = list(dict.fromkeys(one.name for one in bots))
    if len(names) == 1 and len(bots) > 1:
        return f"{names[0]} in every seat"
    return " against ".join(names)


def amount(value: float, is_rate: bool) -> str:
    return percent(value) if is_rate else f"{value:,.{1 if abs(value) >= 10 else 2}f}"


def as_rate(size: Estimate) -> str:
    return f"{percent(size.value)} (95% interval {percent(size.low)} to {percent(size.high)})"


def as_points(size: Estimate) -> str:
    value, low, high = (signed(100 * number) for number in size[:3])
    return f"{value} point{'s' * (value[1:] != '1')} (95% interval {low} to {high})"


def columns(size: Estimate, name: str) -> Row:
    return {name: size.value, "low": size.low, "high": size.high, "games": size.n}
