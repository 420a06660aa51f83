"""Trains a player in each way, and keeps the one that wins between them."""

import pickle
from collections.abc import Callable, Generator

from ...engine.chance import Seeded, check_seed, derive
from ...engine.game import Game
from ...engine.state import State
from ...games import load
from ...support import processes
from ...support.errors import TabletopError, quote, whole_number
from ...support.work import finish, mapped
from .. import BotLike, bot, kept
from ..base import Bot
from ..judging.judge import untrained
from ..judging.knowledge import Knowledge
from ..playout import MAX_DECISIONS, seat_bots
from ..trained import TrainedBot
from ..unrated import survey
from .self_play import ByHabits, ByValues

WAYS = (ByValues, ByHabits)
MAX_EFFORT = 1000
WORTH_SHARING = 0.1  # the effort from which a process for each way repays its start
FINAL, FEWEST_FINAL = 300, 20  # games between the two ways
OPENING = 0.2  # of a game

Training = Generator[float, None, TrainedBot]  # yields the share done


def train(
    game: str | Game | type[Game],
    seed: int | None = None,
    effort: float = 1.0,
    *,
    start: BotLike | None = None,
    jobs: int = 1,
    progress: Callable[[float], object] | None = None,
) -> TrainedBot:
    """A bot that has learnt a game by playing itself. It sees only what its seat may.

    An `effort` of 1 takes about two minutes, or less for a small game, and half that with `jobs=2`.
    It is counted work, so a seed fixes the bot. It learns on from `start`: a trained player, or any
    other bot, which it first watches. `progress` is told the share done.
    """
    if not isinstance(effort, int | float) or not 0 < effort <= MAX_EFFORT:
        raise TabletopError(f"effort must be above 0 and at most 1,000, not {quote(effort)}.")
    first = None if start is None else bot(start, 0)
    jobs = whole_number("jobs", jobs, 1, processes.MAX_JOBS)
    return finish(training(load(game), check_seed(seed), effort, first, jobs), progress)


def player_for(game: Game, seed: int, effort: float, jobs: int = 1) -> Training:
    """The kept player, if it had as much effort. Or else one that learns on from the nearest."""
    if player := kept.player(game, effort):
        return player
    player = yield from training(game, seed, effort, kept.nearest(game), jobs)
    kept.keep(game, player, effort)
    return player


def training(game: Game, seed: int, effort: float, start: Bot | None, jobs: int) -> Training:
    known = start.knowledge if isinstance(start, TrainedBot) else untrained(game).knowledge
    if not survey(game).choices:
        return TrainedBot(game.name, known)
    plan = game, seed, effort, known, None if isinstance(start, TrainedBot) else start
    found = []
    if jobs > 1 and (effort >= WORTH_SHARING or processes.IN_BROWSER):
        plans = [(processes.pack(plan), way) for way in range(len(WAYS))]
        found = yield from mapped(processes.side_by_side(_learn, plans), lambda share: 0.9 * share)
    for at in range(len(found), len(WAYS)):
        rounds = WAYS[at](*plan).rounds()
        found.append((yield from mapped(rounds, lambda share, at=at: 0.45 * (at + share))))  # type: ignore[misc]
    best = yield from mapped(_better(game, found, seed), lambda share: 0.9 + 0.1 * share)
    return TrainedBot(game.name, best._replace(games=sum(one.games for one in found)))


def _learn(plan: bytes, way: int) -> Generator[float, None, Knowledge]:
    return WAYS[way](*pickle.loads(plan)).rounds()


def _better(game: Game, found: list[Knowledge], seed: int) -> Generator[float, None, Knowledge]:
    pair, sides = [TrainedBot(game.name, known) for known in found], range(len(game.sides))
    pairs = max(FEWEST_FINAL, min(FINAL, found[0].games // 6)) // 2
    first, lead = derive(seed, "final"), 0.0
    for number in range(2 * pairs):
        end = _final(game, [pair[(side + number) % 2] for side in sides], first + number // 2)
        pays = game.played_for.payoffs(end)
        lead += sum((-1) ** (side + number) * pays[game.sides[side][0]] for side in sides)
        yield (number + 1) / (2 * pairs)
    return found[0] if lead >= 0 else found[1]


def _final(game: Game, bots: list[TrainedBot], seed: int) -> State:
    """A game with no luck begins with moves by lot, or the two would play one game over again."""
    found, chance, seated = survey(game), Seeded(seed), seat_bots(game, bots, seed)
    state, by_lot = game.deal(chance), 0 if found.has_luck else OPENING * found.decisions
    for made in range(MAX_DECISIONS):
        if state.over:
            break
        moves = state.moves()
        if made < by_lot:
            state.apply(moves[chance.pick(len(moves), "bot")], chance)
        else:
            state.apply(seated[state.seat].decide(state, moves), chance)
    return state
