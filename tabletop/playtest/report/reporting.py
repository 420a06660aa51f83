"""The playtest report: which games to play, and what to make of them."""

from collections.abc import Sequence
from typing import Any

from ...bots import BotLike
from ...bots.base import GreedyBot, RandomBot
from ...bots.search import SearchBot
from ...engine.chance import check_seed, derive
from ...engine.errors import whole_number
from ...engine.game import Game
from ...games import load
from ..simulation.results import line_up
from ..simulation.running import Cancel, Progress, Run
from ..simulation.tracing import Trace, Tracer
from . import balance, recheck
from .card_checks import check_cards
from .findings import Report, Sample, Section
from .leads import leads
from .sizing import SIMULATION_COST, game_cost
from .strategies import Duel, round_robin, skill, strategies

MAIN_WORK = 400_000  # decisions in the main run, which is about a third of the report
FEWEST_GAMES, MOST_GAMES = 30, 6000
MAX_GAMES = 50_000
# The other parts' work, as multiples of the main run's.
SKILL, STRATEGIES, CARDS = 0.1, 0.45, 1.35
SEARCH_SKILL, SEARCH_CARDS = 6, 24


def report(
    game: str | Game | type[Game],
    bots: Sequence[BotLike] | None = None,
    n: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    *,
    thorough: bool = False,
    scheduler: Any = None,
    progress: Progress = None,
    cancel: Cancel | None = None,
) -> Report:
    """Playtest a game, and say what is wrong with it.

    `n` is the number of games in the main run, and the other parts grow with it. `thorough`
    rechecks the cards with search, and takes about ten times as long. The rest is as for
    `simulate`: a seed gives the same report for any `jobs`.
    """
    game = load(game)
    players, seed = line_up(game, bots), check_seed(seed)
    if n is None:
        n = max(FEWEST_GAMES, min(MOST_GAMES, round(MAIN_WORK / game_cost(game, players))))
    n = whole_number("n", n, 1, MAX_GAMES)
    duels = round_robin(game, derive(seed, "strategies"))
    ladder = Duel(game, GreedyBot(0), RandomBot(0), derive(seed, "skill"))
    works: list[tuple[Any, int]] = [(Tracer(game, players, seed), n), (ladder, _even(SKILL * n))]
    works += [(duel, _even(STRATEGIES * n / len(duels))) for duel in duels]
    with Run(jobs, scheduler, progress, cancel) as run:
        confirming = round(CARDS * n)
        run.total = sum(games for _, games in works) + confirming
        run.total += (SEARCH_SKILL + SEARCH_CARDS) * n * thorough
        watched, against_random, *paired = run.play_all(works)
        if not watched:
            return Report(game, seed, [], 0, cancelled=True)
        sample = Sample(game, players, [one.played for one in watched])
        cards, games = check_cards(sample, watched, seed, run, confirming)
        games += len(watched) + len(against_random) + sum(map(len, paired))
        rungs = [(ladder, against_random)]
        if thorough:
            cost = game_cost(game, [GreedyBot(0)] * len(players))
            work = SEARCH_CARDS * n * cost
            games += recheck.recheck(game, cards.findings, seed, run, work, cost)
            search = SearchBot(0, recheck.BUDGET)
            rung = Duel(game, search, GreedyBot(0), derive(seed, "search skill"))
            count = _even(SEARCH_SKILL * n / (search.budget * SIMULATION_COST / 2))
            rungs.append((rung, run.play_all([(rung, count)], SEARCH_SKILL * n)[0]))
            games += len(rungs[-1][1])
    sections = [skill(rungs), strategies(list(zip(duels, paired, strict=True))), cards]
    return Report(game, seed, [*overview(sample, watched), *sections], games, run.cancelled)


def overview(sample: Sample, watched: Sequence[Trace]) -> list[Section]:
    """The parts that need only the main run, and only pure Python."""
    parts = balance.seats, balance.length, balance.endings
    return [*[part(sample) for part in parts], leads(sample, watched)]


def _even(games: float) -> int:
    """So that each bot has each side equally often."""
    return 2 * max(1, round(games / 2))
