"""Learns to play by self-play, as a natural actor-critic.

Each round plays a batch of games. The critic, a chance of winning from `fitting`, then says how
much better than expected each choice turned out, and the policy moves towards what did well.
"""

from collections.abc import Callable, Generator
from math import sqrt
from typing import NamedTuple

import numpy as np

from ...engine.chance import Seeded, check_seed, derive
from ...engine.estimates import logistic
from ...engine.game import Game
from ...engine.state import State, result
from ...games import load
from ...support.errors import TabletopError, quote
from ...support.work import finish
from ..unrated import survey
from .features import FLAG
from .fitting import Floats, Record, chances, refit, targets
from .policy import Choice, Policy, TrainedBot, by_lot

WORK = 42e6  # at an effort of 1, in the survey's units
MOST_GAMES, MOST_CHOICES = 12_000, 340_000  # so that a small game is done sooner
ROUNDS, FEWEST_ROUNDS = 36, 12
MAX_EFFORT = 1000
MARGIN = 0.2  # the part of a result that is its margin, so that even a loss teaches something
CRITIC_FEATURES = 90
CRITIC_POSITIONS = 8000
REACH = 0.08  # the most that a round may change the policy, as a mean KL divergence
BOLDNESS = 5.0  # and the most that it may add to a merit, for each deviation of the advantage
DAMPING = 30.0  # choices' worth of doubt in each weight
DETAIL = 1.5  # how much all the view's features may matter, beside a move's usual merit
FADE = 0.02  # of the weights each round, so that no move is given up for good
AVERAGED = 0.25  # the last share of the rounds, whose mean is the player


class Made(NamedTuple):
    choice: Choice
    move: int
    turn: int
    to_go: int  # the same seat's later choices in that game
    won: float


def train(
    game: str | Game | type[Game],
    seed: int | None = None,
    effort: float = 1.0,
    *,
    progress: Callable[[float], object] | None = None,
) -> TrainedBot:
    """A bot that has learnt a game by playing itself. It sees only what its seat may.

    An `effort` of 1 takes about a minute, or less for a small game. It is counted work, so a
    seed fixes the bot. `progress` is told the share done.
    """
    if not isinstance(effort, int | float) or not 0 < effort <= MAX_EFFORT:
        raise TabletopError(f"effort must be above 0 and at most 1,000, not {quote(effort)}.")
    trainer = Trainer(load(game), check_seed(seed), effort)
    finish(trainer.rounds(), progress)
    return trainer.player()


class Trainer:
    def __init__(self, game: Game, seed: int, effort: float) -> None:
        self.game, self.effort = game, effort
        self.survey = survey(game)
        self.policy = Policy(game)
        self.first, self.games = derive(seed, "training"), 0
        self.critic = np.zeros((self.policy.weights.shape[1], 2))
        self.recent: list[Made] = []
        self.latest: list[Floats] = []

    def player(self) -> TrainedBot:
        self.policy.fix(np.mean(self.latest or [self.policy.weights], axis=0))
        return TrainedBot(self.policy, self.games)

    def rounds(self) -> Generator[float, None, None]:
        """Yields the share done after each game."""
        count = max(FEWEST_ROUNDS, round(ROUNDS * sqrt(self.effort))) * self.survey.choices
        for done in range(count):
            batch, share = list[Made](), 0.0
            while share < 1:
                made, work = self._play()
                batch += made
                spent = max(work / WORK, len(made) / MOST_CHOICES, 1 / MOST_GAMES)
                share += spent * count / self.effort
                yield (done + min(1.0, share)) / count
            if batch:
                self._learn(batch)
            if done >= (1 - AVERAGED) * count:
                self.latest.append(self.policy.weights.copy())

    def _play(self) -> tuple[list[Made], float]:
        """Each seat's choices in one game, and what that game cost."""
        found, number = self.survey, self.first + 2 * self.games
        chance, luck = Seeded(number), Seeded(number + 1)
        state, steps = self.game.deal(chance), 1
        seats: dict[int, list[tuple[Choice, int, int]]] = {}
        self.games += 1
        for _ in range(int(3 * found.decisions) + 100):
            if state.over:
                break
            moves, at = state.moves(), 0
            if len(moves) > 1:
                choice = self.policy.weigh(state, moves, luck)
                at = by_lot(choice.chances, luck)
                seats.setdefault(state.seat, []).append((choice, at, state.turns))
                steps += found.trials(moves) + 6  # for the view, and its features
            state.apply(moves[at], chance)
            steps += 1
        made = []
        for seat, own in seats.items():
            won = self._payoff(state, seat)
            made += [Made(*one, len(own) - 1 - at, won) for at, one in enumerate(own)]
        return made, steps * found.step

    def _payoff(self, state: State, seat: int) -> float:
        lead = self.game.played_for.lead(state, seat)
        if self.game.played_for.by_score:
            return lead
        margin = logistic((lead - self.survey.middle) / self.survey.spread * 2)
        return (1 - MARGIN) * result(state)[seat] + MARGIN * margin

    def _learn(self, batch: list[Made]) -> None:
        keep = max(0, CRITIC_POSITIONS - len(batch))
        self.recent = recent = (self.recent[-keep:] if keep else []) + batch
        names = list(self.policy.columns)
        views = np.zeros((len(recent), len(names)))
        for at, made in enumerate(recent):
            views[at, : len(made.choice.view)] = made.choice.view
        # Learning is done on centred features of like size. A rare flag stays small.
        middle, spread = views.mean(axis=0), views.std(axis=0)
        flags = np.array([FLAG in name for name in names])
        scale = np.where(flags, 1.0, 1 / np.maximum(spread, 0.3)) * (spread > 1e-9)
        views = (views - middle) * scale
        views[:, 0] = 1
        gains = self._advantages(recent, views, flags)[-len(batch) :]
        detail = DETAIL / sqrt(max(4.0, float(views[:, 1:].var(axis=0).sum())))
        views = views[-len(batch) :]
        views[:, 1:] *= detail
        step = _natural_step(batch, views, gains, len(self.policy.rows))
        change = step * (scale * detail)
        change[:, 0] = step[:, 0] - change @ middle
        self.policy.weights *= 1 - FADE
        self.policy.weights[: len(change), : len(names)] += change

    def _advantages(self, recent: list[Made], views: Floats, flags: Floats) -> Floats:
        """How much better each choice turned out than its position promised."""
        won = np.array([made.won for made in recent], float)
        if self.game.played_for.by_score:
            won = (won - won.min()) / (np.ptp(won) or 1)
        telling = views.var(axis=0) + ~flags.astype(bool)
        telling[0] = np.inf
        used = np.argsort(-telling, kind="stable")[:CRITIC_FEATURES]
        rows = np.zeros((len(recent), 2, len(used)), np.float32)  # the seat, against all the rest
        rows[:, 0] = 0.3 * views[:, used]
        rows[:, 0, 0] = 1
        turns = np.array([made.turn for made in recent], float)
        late = np.minimum(turns / (2 * turns.mean() + 1), 1.2) - 0.5
        record = Record(
            rows,
            np.stack([np.ones(len(late)), 2 * late], axis=1).astype(np.float32),
            np.zeros(len(recent), bool),
            np.array([made.to_go for made in recent]),
            np.stack([won, 1 - won], axis=1),
        )
        self.critic[used] = weights = refit(record, self.critic[used])
        called = chances(record, weights)
        gains: Floats = (targets(record, called) - called)[:, 0]
        return gains


def _natural_step(batch: list[Made], views: Floats, gains: Floats, size: int) -> Floats:
    """The change of weights that best explains the advantages, by damped least squares."""
    count = len(batch)
    offered = [one for made in batch for one in made.choice.moves]
    widths = np.array([len(made.choice.moves) for made in batch])
    choice_of = np.repeat(np.arange(count), widths)
    move_of = np.repeat(np.arange(len(offered)), [len(one) for one in offered])
    row, value = np.array([pair for one in offered for pair in one]).T
    cell = choice_of[move_of] * size + row.astype(int)
    likely = np.array([p for made in batch for p in made.choice.chances])

    def pull(on_moves: Floats) -> Floats:
        cells = np.bincount(cell, value * on_moves[move_of], count * size)
        pulled: Floats = cells.reshape(count, size).T @ views
        return pulled

    def fisher(change: Floats) -> Floats:
        merits = np.bincount(move_of, value * (views @ change.T).ravel()[cell], len(offered))
        usual = np.bincount(choice_of, likely * merits, count)
        return pull(likely * (merits - usual[choice_of]))

    gains = (gains - gains.mean()) / (gains.std() or 1)
    surprise = -likely
    surprise[np.cumsum(widths) - widths + [made.move for made in batch]] += 1
    step = _solve(lambda x: fisher(x) + DAMPING * x, pull(surprise * gains[choice_of]))
    divergence = float((step * fisher(step)).sum()) / count / 2
    return step * min(BOLDNESS, sqrt(REACH / (divergence + 1e-12)))


def _solve(times: Callable[[Floats], Floats], wanted: Floats) -> Floats:
    """The x for which `times(x)` is near `wanted`, by conjugate gradients."""
    from scipy.sparse.linalg import LinearOperator, cg

    def flat(x: Floats) -> Floats:
        return times(x.reshape(wanted.shape)).ravel()

    operator = LinearOperator((wanted.size, wanted.size), flat, dtype=float)
    found: Floats = cg(operator, wanted.ravel(), maxiter=12)[0].reshape(wanted.shape)
    return found
