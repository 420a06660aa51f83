"""Two ways of learning by self-play. No one way suits every game."""

from collections.abc import Generator
from math import sqrt

from ...engine.chance import Seeded, derive
from ...engine.game import Game
from ...engine.pieces import Move
from ...engine.state import State, sample
from ..base import Bot
from ..judging.judge import Judge, situation
from ..judging.knowledge import Knowledge
from ..trained import by_lot
from ..unrated import survey
from .habits import Habits
from .values import Critic, Diary, Values

WORK = 40e6  # for one way at an effort of 1, in the survey's units
MOST_GAMES = 8_000  # so that a small game is done sooner
ROUNDS, FEWEST_ROUNDS = 24, 8
STRAYING, CHOICES = 0.08, 5  # how often one of the next best few moves is made instead
TAUGHT = 0.2  # the share of the rounds that a bot to start from plays
AVERAGED = 0.25  # the last share of the rounds, whose mean habits are kept


class SelfPlay:
    """Each round plays a batch of games, and learns from them."""

    valuer = Values

    def __init__(
        self, game: Game, seed: int, effort: float, known: Knowledge, teacher: Bot | None
    ) -> None:
        self.game, self.effort, self.teacher, self.survey = game, effort, teacher, survey(game)
        self.first, self.games = derive(seed, type(self).__name__), 0
        self.count = max(FEWEST_ROUNDS, round(ROUNDS * sqrt(effort)))
        self.values = self.valuer(game, known)
        self.reading = self.values.reader.cost

    def choose(self, state: State, moves: list[Move], luck: Seeded, diary: Diary) -> Move:
        raise NotImplementedError

    def learn(self, diaries: list[Diary], done: int) -> None:
        self.values.learn(diaries)

    def found(self) -> Knowledge:
        return self.values.calibrated()._replace(habits={}, games=self.games)

    def rounds(self) -> Generator[float, None, Knowledge]:
        """Yields the share done after each game."""
        for done in range(self.count):
            diaries, share = list[Diary](), 0.0
            while share < 1:
                diaries.append(diary := self._play(taught=done < TAUGHT * self.count))
                share += max(diary.work / WORK, 1 / MOST_GAMES) * self.count / self.effort
                yield (done + min(1.0, share)) / self.count
            self.learn(diaries, done)
        return self.found()

    def _play(self, taught: bool) -> Diary:
        game, step, number = self.game, self.survey.step, self.first + 2 * self.games
        chance, luck, diary = Seeded(number), Seeded(number + 1), Diary(self.games)
        diary.teacher = self.teacher.reseeded(number) if self.teacher and taught else None
        state, self.games = game.deal(chance), self.games + 1
        for _ in range(int(3 * self.survey.decisions) + 100):
            if state.over:
                break
            moves = state.moves()
            if len(moves) > 1:
                seen = sample(state, state.seat, luck) if game.secrets else state
                self.values.note(diary, seen)
                moves = [self.choose(seen, moves, luck, diary)]
                diary.work += self.reading * game.seats + 2 * step * game.secrets
            state.apply(moves[0], chance)
            diary.work += step
        self.values.close(diary, state)
        return diary


class ByValues(SelfPlay):
    """Learns what positions are worth, and tries each move."""

    judge: Judge | None = None

    def choose(self, state: State, moves: list[Move], luck: Seeded, diary: Diary) -> Move:
        if diary.teacher:
            diary.work += 2 * self.reading
            return diary.teacher.decide(state, moves)
        self.judge = self.judge or Judge(self.game, self.values.known)
        ratings = self.judge.by_trying(state, moves, luck)
        order = sorted(range(len(moves)), key=lambda at: (-ratings[at], luck.pick(99)))
        diary.work += self.survey.trials(moves) * (
            self.survey.step + self.reading * self.game.seats
        )
        if luck.pick(1000) >= 1000 * STRAYING:
            return moves[order[0]]
        diary.strayed[-1] = True
        return moves[order[1 + luck.pick(min(CHOICES, len(moves) - 1))]]

    def learn(self, diaries: list[Diary], done: int) -> None:
        self.values.learn(diaries)
        self.judge = None


class ByHabits(SelfPlay):
    """Learns to rate a move at a glance, and so gets through many more games."""

    valuer = Critic

    def __init__(
        self, game: Game, seed: int, effort: float, known: Knowledge, teacher: Bot | None
    ) -> None:
        super().__init__(game, seed, effort, known, teacher)
        self.habits = Habits(known)

    def choose(self, state: State, moves: list[Move], luck: Seeded, diary: Diary) -> Move:
        choice = self.habits.weigh(situation(self.values.reader, self.values.known, state), moves)
        if diary.teacher:
            made = moves.index(diary.teacher.decide(state, moves))
        else:
            made = by_lot(choice.chances, luck)
        diary.choices.append((len(diary.rows) - 1, state.seat, choice, made))
        diary.work += 2 * self.reading
        return moves[made]

    def learn(self, diaries: list[Diary], done: int) -> None:
        self.values.learn(diaries)
        self.habits.learn(diaries, self.values, keep=done >= (1 - AVERAGED) * self.count)

    def found(self) -> Knowledge:
        return super().found()._replace(habits=self.habits.mean())
