"""The playtest report: which games to play, and what to make of them."""

from collections.abc import Callable, Sequence
from typing import Any

from ...bots import BotLike
from ...bots.base import Bot, GreedyBot, RandomBot
from ...bots.search import SearchBot
from ...engine.chance import check_seed, derive
from ...engine.game import Game
from ...games import load
from ...support.errors import whole_number
from ...support.work import Progress
from ..simulation.failures import GameError
from ..simulation.journal import Journal, Place
from ..simulation.played import Played
from ..simulation.results import line_up
from ..simulation.running import Cancel, Run
from ..simulation.tracing import Trace, Tracer
from . import balance, first_look, recheck
from .ablation import Rerun, held_cards
from .card_checks import CardChecks
from .card_use import card_use, suspects
from .decks import decks
from .findings import Report, Sample, Section
from .inquiry import Inquiry
from .leads import leads
from .pairs import PairChecks, PairRerun, suspect_pairs
from .people import people
from .players import TRAINING, needs_training, train_players
from .real_games import RealGames, Saves, read_saves
from .sizing import SIMULATION_COST, game_cost, usual_size
from .strategies import Duel, round_robin, skill, strategies

MAX_GAMES = 100_000
# The other parts' work, as multiples of the main run's.
SKILL, STRATEGIES, CARDS, REMOVAL = 0.1, 0.5, 2.0, 0.2
MARKET, PAIRS = 0.25, 0.6  # of the work for the cards, and only where there are suspects
SEARCH_SKILL, SEARCH_CARDS = 8, 30
# With fewer, a strong card can drop out of the first round by luck. A small run gets up to twice
# its share to come near it.
ENOUGH_FOR_CARDS = 3000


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
    resume: Place | None = None,
    so_far: Callable[[Report], object] | None = None,
    saves: Saves | None = None,
) -> Report:
    """Playtest a game, and say what is wrong with it.

    `n` is the number of games in the main run, and the other parts grow with it. `thorough`
    rechecks the cards with search, and takes about ten times as long. `so_far` is shown the
    findings as they firm up. `saves` are people's games to set beside the bots'. With no `bots`, a
    game that has no `rate` gets players that are trained for it.

    The rest is as for `simulate`: a seed gives the same report for
    any `jobs`.
    """
    game = load(game)
    players = line_up(game, bots)
    real = None if saves is None else read_saves(game, saves)
    n = usual_size(game, players) if n is None else whole_number("n", n, 1, MAX_GAMES)
    journal = None
    if resume is not None:
        rows = [Played, Trace, Rerun, PairRerun]
        journal = Journal(resume, game, players, [n, thorough], seed, rows)
    seed = journal.seed if journal else check_seed(seed)
    with Run(jobs, scheduler, progress, cancel, journal) as run:
        study = _Study(Tracer(game, players, seed), n, run, so_far)
        study.real, study.trains = real, bots is None and needs_training(game)
        found = study.carry_out(thorough)
    return run.outcome(found)


class _Study:
    """One report in the making. It can say what it has found at any moment."""

    def __init__(
        self, tracer: Tracer, n: int, run: Run, so_far: Callable[[Report], object] | None
    ) -> None:
        self.tracer, self.n, self.run, self.so_far = tracer, n, run, so_far
        self.game, self.seed = game, seed = tracer.game, tracer.seed
        self.duels = round_robin(game, derive(seed, "strategies"))
        # Skill is judged by the strongest of these.
        own = [one for one in tracer.bots if not isinstance(one, GreedyBot | RandomBot | SearchBot)]
        players = {one.name: one for one in (GreedyBot(0), *own)}.values()
        self.rungs = [Duel(game, one, RandomBot(0), derive(seed, "skill")) for one in players]
        self.sections: list[Section] = []
        self.glimpsed: list[Section] = []  # of the cards, until the inquiry has its own
        self.cards: CardChecks | None = None
        self.games = self.pair_games = 0
        self.real: RealGames | None = None
        self.trains = False
        self.player: Bot | None = None
        self.more: list[Section] = []  # on the trained bot, people, and pairs of cards

    def _first_look(self) -> None:
        """A run of its own, so that it is in no journal, and its pace is not taken for the rest."""
        run = self.run
        with Run(run.jobs, run.scheduler, run.meter.progress, run.cancel) as look:
            self.sections, self.games = first_look.length_and_endings(self.tracer, self.n, look)
            self._show()
            self.glimpsed, games = first_look.plainly_strong(self.tracer, self.n, look)
            self.games += games
            self._show()
        self.sections, self.games = [], 0
        run.cancelled |= look.cancelled and not look.failure  # which its own games will meet

    def _train(self) -> None:
        player, about = train_players(self.game, self.n, self.seed, self.run)
        self.more.append(about)
        if not isinstance(player, GreedyBot):
            self.player, self.tracer.bots = player, [player] * len(self.game.sides)
            self.rungs[0].pair = player, RandomBot(0)

    def carry_out(self, thorough: bool) -> Report:
        n, run, tracer = self.n, self.run, self.tracer
        ladder = max(SKILL * n, min(n / 2, 100))
        works: list[tuple[Any, int]] = [(tracer, n), *[(one, _even(ladder)) for one in self.rungs]]
        works += [(duel, _even(STRATEGIES * n / len(self.duels))) for duel in self.duels]
        for_cards = round(max(CARDS * n, min(2 * CARDS * n, ENOUGH_FOR_CARDS)))
        run.total = sum(games for _, games in works) + for_cards + round(REMOVAL * n)
        run.total += round(MARKET * for_cards) + round(PAIRS * for_cards)
        run.total += (SEARCH_SKILL + SEARCH_CARDS) * n * thorough + TRAINING * n * self.trains
        if self.trains and self.so_far:
            self._first_look()
        if self.trains:
            self._train()
        played = run.play_all(works, so_far=self._glimpse if self.so_far else None)
        self._read(played)
        if self.real:
            self.more.append(people(self.real, tracer, played[0]))
        if not (watched := played[0]):
            return self._report()
        sample = Sample(self.game, tracer.bots, [one.played for one in watched])
        try:
            held = held_cards(tracer)
        except GameError:  # these are the run's own first games, so it has the failure already
            held = frozenset()
        stakes, cards = (
            self.game.played_for.seen_in(sample.played),
            card_use(self.game, watched, held),
        )
        inquiry = Inquiry(sample, suspects(cards, stakes), stakes, held)
        self.cards = CardChecks(inquiry, cards)
        self._show()
        for _ in inquiry.rounds(run, self.seed, for_cards):
            self.glimpsed = []
            self._show()
        self.glimpsed = []
        self.cards.remove_dead(run, self.seed, round(REMOVAL * n))
        self.cards.compare_market(run, self.seed, round(MARKET * for_cards))
        self._show()
        so_far = [*watched, *[rerun.watched for rerun in inquiry.reruns]]
        pairs = PairChecks(sample, suspect_pairs(sample, so_far, held), stakes, held)
        pairs.confirm(run, self.seed, round(PAIRS * for_cards))
        self.more.append(pairs.section())
        self.pair_games = pairs.games
        found = self._report()
        return self._with_search(found, inquiry, played) if thorough else found

    def _with_search(self, found: Report, inquiry: Inquiry, played: list[list[Any]]) -> Report:
        assert self.cards
        self._show()
        game, n, cards = self.game, self.n, self.cards.section()
        cost = game_cost(game, [GreedyBot(0)] * len(game.sides))
        work = SEARCH_CARDS * n * cost
        games = found.games + recheck.recheck(
            inquiry, cards.findings, self.seed, self.run, work, cost
        )
        search = SearchBot(0, recheck.BUDGET)
        self.rungs.append(Duel(game, search, GreedyBot(0), derive(self.seed, "search skill")))
        count = _even(SEARCH_SKILL * n / (search.budget * SIMULATION_COST / 2))
        (searched,) = self.run.play_all([(self.rungs[-1], count)], SEARCH_SKILL * n)
        self._read([*played[: len(self.rungs)], searched, *played[len(self.rungs) :]])
        return self._made([*self.sections, cards], games + len(searched))

    def _read(self, played: list[list[Any]]) -> None:
        """The main run, each rung of the ladder, and each pair of strategies."""
        watched, *rest = played
        self.games = sum(map(len, played))
        if watched:
            sample = Sample(self.game, self.tracer.bots, [one.played for one in watched])
            stakes = self.game.played_for.seen_in(sample.played)
            duels, rungs = list(zip(self.rungs + self.duels, rest, strict=True)), len(self.rungs)
            self.sections = overview(sample, watched)
            self.sections += [skill(duels[:rungs], stakes), strategies(duels[rungs:], stakes)]

    def _report(self, more: Sequence[Section] = ()) -> Report:
        sections, games = [*self.sections, *more], self.games + self.pair_games
        if self.cards:
            sections, games = [*sections, self.cards.section()], games + self.cards.games
        return self._made(sections, games)

    def _made(self, sections: list[Section], games: int) -> Report:
        found = Report(self.game, self.seed, [*sections, *self.more], games, self.run.cancelled)
        found.player = self.player
        return found

    def _glimpse(self, played: list[list[Any]]) -> None:
        self._read(played)
        self._show()

    def _show(self) -> None:
        if self.so_far and not self.run.cancelled:
            found = self._report(self.glimpsed)
            found.running = True
            self.so_far(found)


def overview(sample: Sample, watched: Sequence[Trace]) -> list[Section]:
    """The parts that need only the main run, and only pure Python."""
    parts = balance.seats, balance.length, balance.endings, decks
    return [*[part(sample) for part in parts], leads(sample, watched)]


def _even(games: float) -> int:
    """So that each bot has each side equally often."""
    return 2 * max(1, round(games / 2))
