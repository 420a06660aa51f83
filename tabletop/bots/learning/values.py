"""Learns what each feature of a position is worth, from the games of a round and those before."""

from statistics import fmean
from typing import Any

import numpy as np

from ...engine.estimates import logistic
from ...engine.game import Game
from ...engine.state import State, shares
from ..base import Bot
from ..judging.features import FLAG, REMEMBERED, Part
from ..judging.judge import reader_for
from ..judging.knowledge import SCORE, Knowledge
from ..unrated import survey
from .fitting import (
    LAMBDA,
    Floats,
    Forecast,
    Record,
    calibration,
    chances,
    refit,
    strengths_in,
    targets,
)

MOST_MET, MOST_USED = 1500, 150  # features
POSITIONS = 12_000  # that are kept
MARGIN = 0.2  # the part of a result that is its margin, so that even a loss teaches something
FORETOLD = 1 / 3  # the last share of the games, by whose winners the values are calibrated
LONG_TURN = 10  # decisions. A thinned game keeps one position in so many, even within a turn

Sparse = tuple[list[int], list[float]]


class Diary:
    """One game of training."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.teacher: Bot | None = None
        self.rows: list[Any] = []  # for each decision, each rival's features
        self.stages: list[float] = []
        self.strayed: list[bool] = []
        self.into_turn: list[int] = []  # decisions since its turn began
        self.choices: list[Any] = []
        self.won: list[float] = []  # with a part for the margin
        self.shares: list[float] = []  # of the win alone, unless the game is for score
        self.turns = 0
        self.work = 0.0

    def thin(self) -> None:
        """Keeps the start of each turn."""
        kept = [at for at, made in enumerate(self.into_turn) if made % LONG_TURN == 0]
        self.rows = [self.rows[at] for at in kept]
        self.stages = [self.stages[at] for at in kept]
        self.strayed = [self.strayed[at] for at in kept]
        self.into_turn = [0] * len(kept)
        self.choices = []


class Values:
    shrink = 0.1  # features are scaled to this deviation, so the less, the more the ridge holds
    trace = LAMBDA

    def __init__(self, game: Game, known: Knowledge) -> None:
        self.game, self.known, self.reader = game, known, reader_for(game)
        self.alone = game.one_side or game.played_for.by_score
        self.columns = {name: at for at, name in enumerate(dict.fromkeys([SCORE, *known.values]))}
        self.recent: list[Diary] = []
        self.gains: Floats = np.zeros((0, 2))
        self.forecasts: list[Forecast] = []
        self._parts: dict[Part, Sparse] = {}

    def sides(self, diary: Diary) -> list[tuple[int, ...]]:
        """Where each plays for itself, a game tells of one side, beside a rival with nothing."""
        sides = self.game.sides
        return [sides[diary.number % len(sides)], ()] if self.alone else self.game.rivals

    def note(self, diary: Diary, state: State) -> None:
        scores, rows = state.scores(), []
        for side in self.sides(diary):
            places, amounts = [0], [float(sum([scores[seat] for seat in side]))]
            for seat in side:
                for part in self.reader.parts(state, seat):
                    found = self._parts.get(part) or self._read(part)
                    places += found[0]
                    amounts += found[1]
            rows.append(np.bincount(places, amounts).astype(np.float32))
        diary.rows.append(rows)
        diary.stages.append(self.known.stage(state))
        diary.strayed.append(False)
        same_turn = diary.into_turn and diary.turns == state.turns
        diary.into_turn.append(diary.into_turn[-1] + 1 if same_turn else 0)
        diary.turns = state.turns

    def _read(self, part: Part) -> Sparse:
        if len(self._parts) > REMEMBERED:
            self._parts.clear()
        named, columns = self.reader.named(part), self.columns
        for name in named:
            if name not in columns and len(columns) < MOST_MET:
                columns[name] = len(columns)
        kept = [name for name in named if name in columns]
        self._parts[part] = found = [columns[name] for name in kept], [named[n] for n in kept]
        return found

    def close(self, diary: Diary, end: State) -> None:
        game, found, sides = self.game, survey(self.game), self.sides(diary)
        margins = [logistic(found.standard(game.played_for.lead(end, s[0]))) for s in sides if s]
        if game.played_for.by_score:
            diary.won = [margins[0], 1 - margins[0]]
        elif self.alone:
            won = (1 - MARGIN) * shares(end)[0] + MARGIN * margins[0]
            diary.won, diary.shares = [won, 1 - won], [shares(end)[0], 1 - shares(end)[0]]
        else:
            pairs = zip(shares(end), margins, strict=True)
            diary.won = [(1 - MARGIN) * won + MARGIN * m / sum(margins) for won, m in pairs]
            diary.shares = shares(end)
        diary.turns = end.turns

    def learn(self, diaries: list[Diary]) -> Knowledge:
        """Refits the values. `gains` then has how much better than promised each position did."""
        self.recent += [diary for diary in diaries if diary.rows]
        self.make_room(len(diaries))
        if not self.recent:
            return self.known
        names, rows = list(self.columns), self._table()
        gaps = rows[:, 0] - rows[:, 1:].mean(axis=1)
        spread = np.sqrt((gaps.astype(float) ** 2).mean(axis=0))
        flags = np.array([FLAG in name for name in names])
        telling = np.minimum(spread, 0.3) + ~flags * (spread > 1e-6)
        used = np.argsort(-telling, kind="stable")[: min(MOST_USED, int((spread > 1e-6).sum()))]
        if not len(used):
            self.gains = np.zeros(rows.shape[:2])
            return self.known
        scale = self.shrink / np.maximum(spread[used], np.where(flags[used], 1.0, 0.02))
        stages = np.array([[1.0, stage] for one in self.recent for stage in one.stages], np.float32)
        record = Record(
            rows.take(used, axis=2) * scale.astype(np.float32),  # indexing gives a slow layout
            stages,
            np.array([strayed for one in self.recent for strayed in one.strayed]),
            np.concatenate([np.arange(len(one.rows))[::-1] for one in self.recent]),
            np.array([one.won for one in self.recent for _ in one.rows]),
        )
        before = np.array([self.known.values.get(names[at], [0.0, 0.0]) for at in used])
        self._foretell(diaries, strengths_in(record, before / scale[:, None]))
        weights = refit(record, before / scale[:, None], self.trace)
        called = chances(record, weights)
        gains = targets(record, called, self.trace) - called
        self.gains = gains[len(called) - self._size(diaries) :]
        table = (weights * scale[:, None]).tolist()
        values = {names[at]: [float(f"{w:.4g}") for w in table[n]] for n, at in enumerate(used)}
        turns = 0.7 * self.known.turns + 0.3 * max(1.0, fmean(one.turns for one in diaries))
        self.known = Knowledge(round(float(turns), 2), values, games=1)
        return self.known

    def _foretell(self, diaries: list[Diary], strengths: Floats) -> None:
        first = len(strengths) - self._size(diaries)
        for diary in diaries:
            own = strengths[first : first + len(diary.rows)]
            first += len(own)
            if len(own) and diary.shares:
                self.forecasts.append(Forecast(own.copy(), diary.shares))

    def calibrated(self) -> Knowledge:
        factor = calibration(self.forecasts[int((1 - FORETOLD) * len(self.forecasts)) :])
        values = {
            name: [float(f"{factor * weight:.4g}") for weight in weights]
            for name, weights in self.known.values.items()
        }
        return self.known._replace(values=values)

    def make_room(self, new: int) -> None:
        """Forgets the oldest games, but none of the last `new`."""
        size = self._size(self.recent)
        while len(self.recent) > new and size - len(self.recent[0].rows) > POSITIONS:
            size -= len(self.recent.pop(0).rows)

    def _size(self, diaries: list[Diary]) -> int:
        return sum(len(diary.rows) for diary in diaries)

    def _table(self) -> Any:
        rivals = len(self.recent[0].rows[0])
        table = np.zeros((self._size(self.recent), rivals, len(self.columns)), np.float32)
        for at, rows in enumerate(rows for diary in self.recent for rows in diary.rows):
            for rival, row in enumerate(rows):
                table[at, rival, : len(row)] = row
        return table


class Critic(Values):
    """The values beside habits, which never compare moves, and are read only as a turn begins.

    So older games are thinned before any is forgotten. Several times as many games then fit, and a
    card's worth is carried back a turn at a time, where it would fade a decision at a time.
    """

    shrink = 0.17
    trace = 0.85

    def make_room(self, new: int) -> None:
        size = self._size(self.recent)
        for diary in self.recent[:-new]:
            if size <= POSITIONS:
                break
            size -= len(diary.rows)
            diary.thin()
            size += len(diary.rows)
        super().make_room(new)
