"""What a playtest found: findings in plain sentences, and the tables behind its charts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ...bots import bot
from ...bots.base import Bot
from ...bots.playout import MAX_DECISIONS
from ...engine.game import Game
from ...engine.match import Match
from ...engine.pieces import Row, Rows
from ...support.markup import html
from ...support.statistics import Estimate
from ...support.words import counted, percent
from ..simulation.played import Played
from ..simulation.playing import play_match, rotated
from ..simulation.results import caveat

if TYPE_CHECKING:
    import pandas as pd

FORMAT = 1
PROBLEM, NOTE, FINE = LEVELS = ("problem", "note", "fine")
CARD_COLUMNS = (
    *("card", "kind", "seen", "used", "taken", "lift", "lift_low", "lift_high"),
    *("worth", "worth_low", "worth_high", "ordinary", "verdict", "sure", "for_everyone"),
)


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
    more_games: int = 0  # for a borderline one: those that would most likely settle it
    real: Match | None = field(default=None, repr=False)  # people's game, if it is about those

    @property
    def doubt(self) -> str:
        more = f" That is borderline: about {self.more_games:,} more games would settle it."
        return more if self.more_games else ""

    @property
    def text(self) -> str:
        return f"{self.headline} {self.detail}{self.doubt} Bots: {self.bots}."

    def replay(self) -> Match:
        """A finished game that shows the finding."""
        return self.real.rewound(self.real.moves_made) if self.real else play_match(*self.example)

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
            "headline": self.headline,
            "detail": self.detail,
            "borderline": bool(self.more_games),
            "more_games": self.more_games,
        }


class Section(NamedTuple):
    findings: list[Finding]
    tables: dict[str, Rows]
    notes: Sequence[str] = ()  # on what could not be checked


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
        self.player: Bot | None = None  # the one that was trained for it, if that played
        self.running = False  # if so, these are the findings so far
        self.skipped: list[str] = []
        self.findings: list[Finding] = []
        self.tables: dict[str, Rows] = {}
        for section in sections:
            self.findings += section.findings
            self.tables |= section.tables
            self.skipped += section.notes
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
        games = counted(self.games, "game") + " so far" * self.running
        return f"{players}{''.join(changed)}. {games}, seed {self.seed}.{stopped}"

    @cached_property
    def cards(self) -> pd.DataFrame:
        """A row a card: how often it is seen and used, and what it does to winning."""
        import pandas as pd

        return pd.DataFrame(self.tables.get("cards") or {name: [] for name in CARD_COLUMNS})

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
            "skipped": self.skipped,
            "findings": [finding.row() for finding in self.findings],
            "tables": self.tables,
        }

    def _repr_html_(self) -> str:
        rows = [
            {
                "Level": one.level.capitalize(),
                "Finding": one.headline,
                "Evidence": one.detail + one.doubt,
            }
            for one in self.findings
        ]
        title = f"A playtest of {self.game.heading()}"
        return html(title, self.summary, rows, *self.skipped, self.note)

    def __repr__(self) -> str:
        lines = [f"{self.game.heading()}, {self.summary}", ""]
        lines += [
            f"[{one.level}] {one.text} Replay: seed {one.example.seed}." for one in self.findings
        ]
        return "\n".join([*lines, "", *self.skipped, self.note])


def read_report(game: Game, stored: Row) -> Report:
    """A report from its `json()`, given the version that it was made of by built-in bots."""
    findings = []
    for at, row in enumerate(stored["findings"]):
        # The first reports have only `text`.
        first, _, rest = row["text"].rpartition(" Bots: ")[0].partition(". ")
        words = row.get("headline", f"{first}."), row.get("detail", rest)
        size = Estimate(row["size"], row["low"], row["high"], row["games"])
        bots = tuple(bot(name, 0) for name in row["replay"]["bots"])
        example = Example(game, bots, row["replay"]["seed"], MAX_DECISIONS)
        about, more = (row["kind"], row["subject"], row["level"]), row.get("more_games", 0)
        findings.append(
            Finding(*about, *words, size, row["bots"], example, -at, row["recheck"], more)
        )
    section = Section(findings, stored["tables"], stored.get("skipped", ()))
    return Report(game, stored["seed"], [section], stored["games"], stored["cancelled"])


def who_played(bots: Sequence[Bot]) -> str:
    names = list(dict.fromkeys(one.name for one in bots))
    if len(names) == 1 and len(bots) > 1:
        return f"{names[0]} in every seat"
    return " against ".join(names)


def amount(value: float, is_rate: bool) -> str:
    return percent(value) if is_rate else f"{value:,.{1 if abs(value) >= 10 else 2}f}"


def columns(size: Estimate, name: str) -> Row:
    return {name: size.value, "low": size.low, "high": size.high, "games": size.n}
