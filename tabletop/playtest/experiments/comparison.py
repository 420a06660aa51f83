"""Compares two versions of a game on the same seeds."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ...bots import BotLike
from ...engine.chance import check_seed, derive
from ...engine.game import Game
from ...engine.pieces import Row, Rows
from ...games import load
from ...support.errors import whole_number
from ...support.markup import html
from ...support.statistics import Estimate, possible, student
from ...support.words import counted, signed
from ...support.work import Progress
from ..report.findings import amount, who_played
from ..report.verdicts import POWER, roughly
from ..simulation.measures import Measure, all_measures, difference
from ..simulation.results import MAX_GAMES, Results, caveat, line_up
from ..simulation.running import Cancel, Run
from ..simulation.tracing import Trace, card_rows, games_for

if TYPE_CHECKING:
    import pandas as pd

MOST_CARDS = 6  # changed cards that get measures of their own
FEWEST_GAMES = 30  # with fewer, finding no change says nothing
COLUMNS = (
    *("measure", "base", "variant", "difference", "low", "high"),
    *("verdict", "more_games", "label", "is_rate"),
)


class Comparison:
    """What `compare` returns. `base` and `variant` hold each version's games."""

    def __init__(self, base: Results, variant: Results, rows: Rows) -> None:
        self.base = base
        self.note = caveat(base.game, variant.game)
        self.variant = variant
        self.rows = rows
        self.cancelled = base.cancelled

    @cached_property
    def differences(self) -> pd.DataFrame:
        """A row a measure: both versions, the difference, its interval and a verdict."""
        import pandas as pd

        return pd.DataFrame(self.rows or {name: [] for name in COLUMNS})

    @property
    def changed(self) -> list[str]:
        """The measures that really differ."""
        return [row["measure"] for row in self.rows if row["verdict"] in ("higher", "lower")]

    @property
    def headline(self) -> str:
        if self.changed:
            return f"{counted(len(self.changed), 'real difference')}."
        few = self.cancelled or len(self.base.played) < FEWEST_GAMES
        return "Too few games to tell whether anything changed." if few else "No clear difference."

    @property
    def summary(self) -> str:
        base, stopped = self.base, " Stopped early." * self.cancelled
        games, who = counted(len(base.played), "game"), who_played(base.bots)
        return f"{games} of each version, seed {base.seed}. Bots: {who}.{stopped}"

    def _repr_html_(self) -> str:
        rows = [
            {"Measure": row["label"]}
            | dict(zip(("Before", "After", "Difference"), shown(row), strict=True))
            | {"Verdict": verdict(row)}
            for row in self.rows
        ]
        return html(self.headline, self.summary, rows, self.note)

    def __repr__(self) -> str:
        return "\n".join(
            [self.headline, self.summary, "", *map(sentence, self.rows), "", self.note]
        )


def shown(row: Row) -> tuple[str, str, str]:
    """A row's two levels, and its difference with the interval, in words."""
    scale, unit = (100, " points") if row["is_rate"] else (1, "")
    places = 1 if row["is_rate"] or abs(row["base"]) >= 10 else 2
    before, after = (amount(row[key], row["is_rate"]) for key in ("base", "variant"))
    change, low, high = (signed(scale * row[key], places) for key in ("difference", "low", "high"))
    return before, after, f"{change}{unit} (95% interval {low} to {high})"


def verdict(row: Row) -> str:
    if row["verdict"] == "open":
        return f"Open: about {row['more_games']:,} more games would settle it"
    return "Much the same" if row["verdict"] == "same" else str(row["verdict"]).capitalize()


def sentence(row: Row) -> str:
    before, after, change = shown(row)
    return f"{row['label']}: from {before} to {after}, {change}. {verdict(row)}."


def compare(
    game: str | Game | type[Game],
    variant: str | Game | type[Game],
    bots: Sequence[BotLike] | None = None,
    n: int = 2000,
    seed: int | None = None,
    jobs: int | None = None,
    *,
    paired: bool = True,
    scheduler: Any = None,
    progress: Progress = None,
    cancel: Cancel | None = None,
) -> Comparison:
    """Play `n` games of each version, and give the variant's difference in every measure.

    The intervals hold all together 95% of the time, so two versions that are the same raise any
    alarm at all in at most one comparison of twenty. Without `paired`, the variant gets seeds of
    its own. The rest is as for `simulate`.
    """
    versions = [load(game), load(variant)]
    n, seed = whole_number("n", n, 2, MAX_GAMES), check_seed(seed)
    seeds = [seed, seed if paired else derive(seed, "variant")]
    players = [line_up(version, bots) for version in versions]
    cards = changed_cards(*versions)[:MOST_CARDS]
    works = [games_for(*one, cards) for one in zip(versions, players, seeds, strict=True)]
    with Run(jobs, scheduler, progress, cancel) as run:
        runs = run.play_all([(work, n) for work in works])
    before, after = (games[: min(map(len, runs))] for games in runs)
    first, second = (all_measures(*one, cards) for one in zip(versions, players, strict=True))
    if len(versions[0].sides) != len(versions[1].sides):  # an even share is then another number
        first = {key: one for key, one in first.items() if not key.startswith(("seat_", "bot_"))}
    measures = {key: (one, second[key]) for key, one in first.items() if key in second}
    results = [
        Results(version, who, its_seed, [one.played for one in games], run.cancelled)
        for version, who, its_seed, games in zip(
            versions, players, seeds, (before, after), strict=True
        )
    ]
    return run.outcome(Comparison(results[0], results[1], _rows(measures, before, after, paired)))


def changed_cards(game: Game, variant: Game) -> list[str]:
    old, new = card_rows(game), card_rows(variant)

    def rules(rows: dict[str, tuple[str, Row]], name: str) -> Row | None:
        return rows[name][1] | {"source": ""} if name in rows else None

    return [name for name in old | new if rules(old, name) != rules(new, name)]


def _rows(
    measures: dict[str, tuple[Measure, Measure]],
    before: list[Trace],
    after: list[Trace],
    paired: bool,
) -> Rows:
    readings = {
        key: ([one.read(g) for g in before], [other.read(g) for g in after])
        for key, (one, other) in measures.items()
    }
    # What never varies cannot raise a false alarm, and what repeats another raises no new one.
    varying = {(*old, *new) for old, new in readings.values() if len({*old, *new} - {None}) > 1}
    rows = []
    for key, (measure, other) in measures.items():
        change = difference(readings[key], measure.is_rate, paired, len(varying))
        if change is None:
            continue
        level = measure.estimate(before).value
        outcome, more = _judge(change, measure.close(level), len(varying))
        change = possible(change) if measure.is_rate else change
        rows.append(
            {"measure": key, "base": level, "variant": other.estimate(after).value}
            | {"difference": change.value, "low": change.low, "high": change.high}
            | {"verdict": outcome, "more_games": more}
            | {"label": measure.label, "is_rate": measure.is_rate}
        )
    return rows


def _judge(change: Estimate, close: float, tests: int) -> tuple[str, int]:
    """A verdict, and for an open one the further games that would most likely settle it.

    It is settled once the interval leaves out zero, or lies within `close` of zero.
    """
    if change.low > 0 or change.high < 0:
        return "higher" if change.value > 0 else "lower", 0
    if -close <= change.low and change.high <= close:
        return "same", 0
    quantile = student(change.n, tests)
    error, room = (change.high - change.value) / quantile, abs(change.value)
    needed = change.n * ((quantile + POWER) * error / max(room, close - room)) ** 2
    return "open", roughly(needed - change.n)
