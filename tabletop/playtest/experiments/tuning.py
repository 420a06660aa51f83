"""Searches ranges of options and card numbers for a version of a game that meets a target."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import inf, isfinite, prod
from numbers import Real
from typing import Any

from ...bots import BotLike
from ...cards.writing import export
from ...engine.chance import check_seed, derive
from ...engine.game import Game
from ...engine.pieces import Row, Rows
from ...games import load
from ...support.errors import TabletopError, quote, suggest, whole_number
from ...support.words import counted
from ...support.work import Progress
from ..report.findings import amount, columns, who_played
from ..simulation.measures import all_measures
from ..simulation.results import MAX_GAMES, caveat, line_up
from ..simulation.running import Cancel, Run
from ..simulation.tracing import games_for
from .parameters import cards_of, find_parameter, parameters, turned

FINALISTS = 3
FINAL_ROUND = 2  # times a trial's games, for each finalist
CONFIRMATION = 4  # and for the winner
MAX_TRIALS = 5000

Setting = tuple[Any, ...]  # a value for each knob


class Tuned:
    """What `tune` returns. `confirmed` has a row a target, from seeds that the search never saw."""

    def __init__(
        self, game: Game, settings: Row, confirmed: Rows, trials: Rows, about: str, cancelled: bool
    ) -> None:
        self.game = game
        self.note = caveat(game)
        self.settings = settings
        self.confirmed = confirmed
        self.trials = trials
        self.about = about
        self.cancelled = cancelled

    @property
    def met(self) -> bool:
        return bool(self.confirmed) and all(row["met"] for row in self.confirmed)

    @property
    def sheet(self) -> str:
        """The sheet that was tuned, or else the cards."""
        known = parameters(self.game)
        tuned = [find_parameter(known, name).sheet for name in self.settings]
        return next(filter(None, tuned), "cards")

    def export(self, path: str | os.PathLike[str], sheet: str | None = None) -> None:
        """Write the tuned sheet as CSV or XLSX. Options are in `settings`, and not in any sheet."""
        sheet = sheet or self.sheet
        if sheet not in self.game.sheets:
            nearest = suggest(sheet, self.game.sheets)
            raise TabletopError(f"{self.game.name} has no sheet {quote(sheet)}. {nearest}")
        export(self.game.sheets[sheet], os.fspath(path))

    def sentences(self) -> list[str]:
        found = ", ".join(f"{name} = {value}" for name, value in self.settings.items())
        lines = [f"Best found: {found}." if found else "Stopped before any setting was tried."]
        for row in self.confirmed:
            mean, low, high, target = (
                amount(row[key], row["is_rate"]) for key in ("mean", "low", "high", "target")
            )
            lines.append(
                f"{row['label']} in {row['games']:,} fresh games: {mean} (95% interval {low} to "
                f"{high}), which {'meets' if row['met'] else 'misses'} the target of {target}."
            )
        return lines + ["Stopped early, so it is not confirmed."] * (
            bool(found) and not self.confirmed
        )

    def __repr__(self) -> str:
        return "\n".join([*self.sentences(), self.about, "", self.note])


class _Tuner:
    def __init__(
        self, game: Game, ranges: Mapping[str, Any], target: Mapping[str, float], bots: Any
    ) -> None:
        if not isinstance(ranges, Mapping) or not ranges:
            raise TabletopError("ranges must name something to turn, such as {'events': (1, 9)}.")
        if not isinstance(target, Mapping) or not target:
            raise TabletopError("target must name a measure, such as {'turns': 30}.")
        self.game, self.target, self.bots = game, dict(target), bots
        self.cards = cards_of(game, ranges)
        self.choices = {name: _choices(game, name, given) for name, given in ranges.items()}
        measures = all_measures(game, line_up(game, bots), self.cards)
        for key, goal in target.items():
            if key not in measures:
                raise TabletopError(f"There is no measure {quote(key)}. {suggest(key, measures)}")
            if not isinstance(goal, Real) or not isfinite(goal):
                raise TabletopError(f"The target for {key} must be a number, not {quote(goal)}.")
            if measures[key].is_rate and not 0 <= float(goal) <= 1:
                raise TabletopError(f"{key} is a rate, so its target is from 0 to 1, such as 0.5.")
        self.refusal = ""

    def named(self, setting: Setting) -> Row:
        return dict(zip(self.choices, setting, strict=True))

    def measure(self, run: Run, setting: Setting, seed: int, n: int) -> Rows:
        """A row for each target. None at all if the game cannot be played so, or on a stop."""
        try:
            version = turned(self.game, self.named(setting))
        except TabletopError as error:
            self.refusal = str(error)
            run.play_all([], counts_as=n)
            return []
        players = line_up(version, self.bots)
        games = run.play(games_for(version, players, seed, self.cards), n)
        measures, rows = all_measures(version, players, self.cards), []
        for key, goal in self.target.items():
            if (
                run.cancelled
                or key not in measures
                or (size := measures[key].estimate(games)).n < 2
            ):
                return []
            close = measures[key].close(goal)
            miss = abs(size.value - goal) / close
            rows.append(
                {"measure": key, "target": goal, **columns(size, "mean"), "miss": miss}
                | {"met": miss <= 1 or size.low <= goal <= size.high}
                | {"label": measures[key].label, "is_rate": measures[key].is_rate}
            )
        return rows

    def settings(self, trials: int, seed: int, losses: dict[Setting, float]) -> Iterator[Setting]:
        """All of a small grid, or else Optuna's picks, given the `losses` of those so far."""
        if prod(map(len, self.choices.values())) <= trials:
            yield from product(*self.choices.values())
            return
        import optuna

        loudness = optuna.logging.get_verbosity()
        optuna.logging.set_verbosity(optuna.logging.WARNING)
        sampler = optuna.samplers.TPESampler(
            seed=seed % 2**32, n_startup_trials=max(3, trials // 3)
        )
        study = optuna.create_study(sampler=sampler)
        optuna.logging.set_verbosity(loudness)
        for _ in range(5 * trials):  # a setting that it picks again is not played again
            trial = study.ask()
            setting = tuple(
                values[trial.suggest_int(name, 0, len(values) - 1)]
                for name, values in self.choices.items()
            )
            if setting not in losses:
                yield setting
            study.tell(trial, losses[setting])
            if len(losses) == trials:
                return


def _choices(game: Game, name: str, given: Any) -> Sequence[Any]:
    if isinstance(given, tuple) and len(given) == 2:
        low, high = (whole_number(f"The range of {name}", end, -(10**9), 10**9) for end in given)
        step = game.OPTIONS[name].step if name in game.OPTIONS else 1
        given = range(low + -low % step, high + 1, step)
    if not isinstance(given, list | tuple | range) or not given:
        raise TabletopError(
            f"Give {name} a range such as (1, 9), lowest first, or a list of values."
        )
    return given


def _loss(rows: Rows) -> float:
    return sum(row["miss"] ** 2 for row in rows) if rows else inf


def tune(
    game: str | Game | type[Game],
    ranges: Mapping[str, Any],
    target: Mapping[str, float],
    bots: Sequence[BotLike] | None = None,
    n: int = 400,
    seed: int | None = None,
    jobs: int | None = None,
    *,
    trials: int = 30,
    scheduler: Any = None,
    progress: Progress = None,
    cancel: Cancel | None = None,
) -> Tuned:
    """Search `ranges`, such as `{"events": (1, 9)}`, for a `target` such as `{"turns": 30}`.

    Up to `trials` settings play the same `n` seeds. The best few play a final round on others,
    and the winner is then measured on fresh ones. The rest is as for `simulate`.
    """
    game = load(game)
    tuner = _Tuner(game, ranges, target, bots)
    n, seed = whole_number("n", n, 2, MAX_GAMES), check_seed(seed)
    trials = whole_number("trials", trials, 1, MAX_TRIALS)
    losses: dict[Setting, float] = {}
    tried: Rows = []
    with Run(jobs, scheduler, progress, cancel) as run:
        searched = min(trials, prod(map(len, tuner.choices.values())))
        run.total = n * (searched + min(searched, FINALISTS) * FINAL_ROUND + CONFIRMATION)
        for setting in tuner.settings(trials, seed, losses):
            rows = tuner.measure(run, setting, seed, n)
            if run.cancelled:
                break
            losses[setting] = _loss(rows)
            if rows:
                means = {row["measure"]: row["mean"] for row in rows}
                tried.append({"settings": tuner.named(setting), "means": means})
        best = sorted([one for one in losses if losses[one] < inf], key=losses.__getitem__)
        if not best and not run.cancelled:
            reason = tuner.refusal or "Too few of their games ended."
            raise TabletopError(f"No setting in these ranges could be measured. {reason}")
        final = {
            one: _loss(tuner.measure(run, one, derive(seed, "final"), FINAL_ROUND * n))
            for one in best[:FINALISTS]
        }
        winner, confirmed = min(final, key=final.__getitem__, default=None), []
        if winner is not None:
            winner = best[0] if run.cancelled else winner
            confirmed = tuner.measure(run, winner, derive(seed, "confirmation"), CONFIRMATION * n)
    settings = {} if winner is None else tuner.named(winner)
    who = who_played(line_up(game, bots))
    about = f"{counted(len(tried), 'setting')} tried, {n:,} games each, seed {seed}. Bots: {who}."
    tuned = Tuned(turned(game, settings), settings, confirmed, tried, about, run.cancelled)
    return run.outcome(tuned)
